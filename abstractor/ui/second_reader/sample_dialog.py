"""Who gets which reports to read a second time."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QVBoxLayout

from abstractor.study.second_reader.samples import Draw, check_sample, draw_reports, samples
from abstractor.study.storage.database import SUFFIX
from abstractor.study.tables.caches.progress import ReportSummary
from abstractor.ui.context import StudyContext
from abstractor.ui.second_reader.parts import number_box, seed_box
from abstractor.ui.widgets.controls import choice_box, in_a_row, line_edit, problem_label, ticked
from abstractor.ui.widgets.destination import Destination
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import counted, label, problems_shown_in
from abstractor.ui.widgets.study_files import STUDIES

_USUAL_SIZE = 20


class SampleDialog(Dialog):
    confirmed = Signal(Path, object, str, bool)  # where, the Draw, the reader, and whether they are blind

    def __init__(self, context: StudyContext) -> None:
        intro = "They get a study file with these reports alone, and none of your decisions, notes, edits or lessons."
        super().__init__(context.parent, "Send a sample to a second reader", intro)
        self.setMinimumWidth(640)
        earlier = samples(context.study)
        self._pools = _pools([report for report in context.study.summaries() if report.type_title])
        self._chosen = [e.id for e in context.reports.selected if isinstance(e, ReportSummary) and e.type_title]
        self.reader = line_edit("Second reader's name")
        self.reader.setMaxLength(80)
        self.at_random = QRadioButton("At &random:")
        self.size_box, self.seed = number_box("Number of reports", _USUAL_SIZE, 1_000_000), seed_box()
        self.pool = choice_box("Drawn from", (f"{title} ({len(ids):,})" for title, ids in self._pools.items()))
        self.by_choice = QRadioButton(f"&Selected in the list: {counted(len(self._chosen), 'report')}")
        self.by_choice.setEnabled(bool(self._chosen))
        (self.by_choice if len(self._chosen) > 1 else self.at_random).setChecked(True)
        self.blind = ticked("&Hide the machine's suggestions from them too")
        name = f"{context.study.path.stem} sample {len(earlier) + 1}{SUFFIX}"
        self.destination = Destination(context.study.path.with_name(name), STUDIES)
        self.problem = problem_label()
        self._part("Second reader's name").addWidget(self.reader)
        self._part("Reports")
        self.column.addLayout(
            in_a_row(self.at_random, self.size_box, label("of"), self.pool, None, label("Seed"), self.seed)
        )
        self.column.addWidget(self.by_choice)
        self._part("Blinding").addWidget(self.blind)
        self._part("Save as").addWidget(self.destination)
        guard = "has this study's passphrase" if context.study.database.passphrase else "is not encrypted"
        self.column.addWidget(label(f"The file holds patient data, and {guard}.", "muted", wrap=True))
        if waiting := [f"{each.reader} ({each.sent_at[:10]})" for each in earlier if not each.merged_at]:
            self.column.addWidget(label(f"Not back yet: {', '.join(waiting)}.", "muted", wrap=True))
        self.column.addWidget(self.problem)
        self.end_with("Make the file")
        for part in (self.size_box, self.pool, self.seed):
            part.setEnabled(self.at_random.isChecked())
            self.at_random.toggled.connect(part.setEnabled)
        self.pool.currentIndexChanged.connect(self._limit_size)
        self._limit_size()
        self.reader.setFocus()

    def accept(self) -> None:
        path = self.destination.path
        path = path if path.suffix == SUFFIX else path.with_name(path.name + SUFFIX)
        pools = list(self._pools.values())
        if self.by_choice.isChecked():
            draw = Draw(self._chosen, len(pools[0]))
        else:
            draw = draw_reports(pools[self.pool.currentIndex()], self.size_box.value(), self.seed.value())
        with problems_shown_in(self.problem):
            check_sample(path, draw, self.reader.text())
            self.confirmed.emit(path, draw, self.reader.text().strip(), self.blind.isChecked())
            super().accept()

    def _part(self, title: str) -> QVBoxLayout:
        self.column.addSpacing(4)
        self.column.addWidget(label(title, "title"))
        return self.column

    def _limit_size(self) -> None:
        self.size_box.setMaximum(max(len(list(self._pools.values())[self.pool.currentIndex()]), 1))


def _pools(reports: list[ReportSummary]) -> dict[str, list[int]]:
    pools = {"all reports": [report.id for report in reports]}
    if done := [report.id for report in reports if report.is_done]:
        pools["reviewed reports"] = done
    titles = sorted({report.type_title for report in reports})
    for title in titles if len(titles) > 1 else ():
        pools[title] = [report.id for report in reports if report.type_title == title]
    return pools
