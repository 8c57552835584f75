"""Two sources compared: scores, a chart, each difference with its evidence, and what was left out."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QComboBox, QFileDialog, QPlainTextEdit, QScrollArea, QTabWidget
from shiboken6 import isValid

from abstractor.agreement.comparison import Comparison
from abstractor.agreement.pairing import Pair, PairedRow
from abstractor.agreement.scores import MEASURES, Score
from abstractor.agreement.workbook import write_comparison
from abstractor.codebook.dates import Order
from abstractor.errors import AbstractorError
from abstractor.exchange.destination import write_whole
from abstractor.study.batches import Watcher
from abstractor.study.second_reader.comparing import answers_behind, check_output, compare
from abstractor.study.second_reader.sources import Kind, Source, sources
from abstractor.ui.context import StudyContext
from abstractor.ui.second_reader.chart import ScoreChart
from abstractor.ui.second_reader.evidence_pane import EvidencePane, Voice, shown
from abstractor.ui.second_reader.parts import WideDialog
from abstractor.ui.second_reader.score_table import score_table
from abstractor.ui.second_reader.unit_questions import UnitQuestions
from abstractor.ui.widgets.controls import button, choice_box, data_box, in_a_row, problem_label
from abstractor.ui.widgets.destination import ending_in
from abstractor.ui.widgets.lanes import LaneProgress
from abstractor.ui.widgets.pane_frame import headed, splitter, tool_row
from abstractor.ui.widgets.plain_text import counted, label, set_or_hide
from abstractor.ui.widgets.text_table import SPARE, TextTable

_SPREADSHEETS = "Spreadsheets (*.xlsx *.ods *.csv *.tsv);;All files (*)"
_ORDERS: dict[str, Order | None] = {
    "Dates: as the sheet shows": None,
    "Dates: day first": "day first",
    "Dates: month first": "month first",
}
Difference = tuple[PairedRow, Pair]


class CompareDialog(WideDialog):
    def __init__(self, context: StudyContext) -> None:
        super().__init__(context, "Compare")
        self._context, self._lane = context, context.lane(self)
        self._sources = sources(context.study)
        self.comparison: Comparison | None = None
        self._sheets: set[int] = set()  # the sources that the chosen units are for
        titles = [*(source.title for source in self._sources), "A spreadsheet…"]
        self.reference, self.other = choice_box("Taken as right", titles), choice_box("Judged", titles)
        kinds = [source.kind for source in self._sources]
        self.reference.setCurrentIndex(kinds.index(Kind.FIRST))
        self.other.setCurrentIndex(kinds.index(Kind.SECOND if Kind.SECOND in kinds else Kind.MACHINE))
        self._picked = {box: box.currentIndex() for box in (self.reference, self.other)}
        self.order = data_box("Order of day and month", _ORDERS)
        self.units = UnitQuestions()
        self.state, self.problem = label(style="muted", wrap=True), problem_label()
        pickers = label("Taken as right"), self.reference, label("   Judged"), self.other, self.order
        self.column.addLayout(in_a_row(*pickers, None))
        for part in (self.units, self.state, self.problem, LaneProgress(self._lane, "Comparing")):
            self.column.addWidget(part)
        self.column.addWidget(self._make_tabs(), 1)
        self.save = button("&Save as a workbook…", self._ask_where)
        self.end_with("Close", self.save, can_cancel=False)
        for box in self._picked:
            box.activated.connect(partial(self._pick, box))
        self.order.activated.connect(self._compare)
        self.units.answered.connect(self._compare)
        self._compare()
        self.scores.setFocus()

    def _make_tabs(self) -> QTabWidget:
        self.scores = score_table(self._context.theme)
        self.scores.entered_at.connect(lambda line: self._show_differences(self.scores.lines[line]))
        self.chart, self.measure = ScoreChart(self._context.theme), choice_box("Measure", MEASURES)
        self.measure.currentIndexChanged.connect(lambda at: self.chart.show_scores(self.scores.lines, at))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(self.chart)
        picture = button("Save as a &picture…", self._save_chart)
        widths = dict.fromkeys(("Report", "Field", "Taken as right", "Judged"), SPARE)
        self.differences = TextTable("Differences", widths, _texts)
        self.differences.when_empty = "No differences."
        self.differences.selectionModel().currentRowChanged.connect(self._show_evidence)
        self.differences.entered_at.connect(self._open_report)
        self.only, self.evidence = label(style="muted"), EvidencePane(self._context, voices=2)
        self.show_all = button("Show &all fields", partial(self._show_differences, None))
        listed = headed(tool_row(self.only, None, self.show_all), self.differences)
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.scores, "&Table")
        self.tabs.addTab(headed(tool_row(self.measure, None, picture), scroller), "&Chart")
        self.tabs.addTab(splitter((listed, 550, 1), (self.evidence, 730, 1)), "&Differences")
        self.tabs.addTab(self.notes, "&Notes")
        self.tabs.currentChanged.connect(self._focus_tab)
        return self.tabs

    def use_spreadsheet(self, box: QComboBox, path: Path) -> None:
        if (source := Source(Kind.SPREADSHEET, str(path))) not in self._sources:
            for each in self._picked:
                each.insertItem(len(self._sources), source.title)
            self._sources.append(source)
        self._picked[box] = self._sources.index(source)
        if box is self.reference and self._sources[self._picked[self.other]].kind is Kind.SECOND:
            self._picked[self.other] = 0
        self._compare()

    @property
    def _compared(self) -> list[Source]:
        order, units = self.order.currentData(), tuple(self.units.units.items())
        chosen = (self._sources[at] for at in self._picked.values())
        return [replace(each, order=order, units=units) if each.kind is Kind.SPREADSHEET else each for each in chosen]

    def _pick(self, box: QComboBox, at: int) -> None:
        folder = str(self._context.study.path.parent)
        if at < len(self._sources):
            self._picked[box] = at
            self._compare()
        elif name := QFileDialog.getOpenFileName(self, "Spreadsheet", folder, _SPREADSHEETS)[0]:
            self.use_spreadsheet(box, Path(name))
        else:
            box.setCurrentIndex(self._picked[box])

    def _compare(self) -> None:
        for box, at in self._picked.items():
            box.setCurrentIndex(at)
        sheets = {at for at in self._picked.values() if self._sources[at].kind is Kind.SPREADSHEET}
        if sheets != self._sheets:
            self._sheets = sheets
            self.units.forget()
        study, compared = self._context.study, self._compared
        self.order.setVisible(bool(sheets))
        self._show(None)

        def work(watcher: Watcher) -> Comparison | AbstractorError | None:
            try:
                return compare(study, compared[0], compared[1], watcher)
            except AbstractorError as error:
                return error

        self._lane.start_latest(work, self._show)

    def _show(self, result: Comparison | AbstractorError | None) -> None:
        self.comparison = found = result if isinstance(result, Comparison) else None
        set_or_hide(self.problem, str(result) if isinstance(result, AbstractorError) else "")
        set_or_hide(self.state, _summary(found) if found else "")
        if found:
            self.units.ask(found.unit_questions, self.order)
        self.scores.load(found.scores if found else [], 0)
        self.chart.show_scores(self.scores.lines, self.measure.currentIndex())
        self.notes.setPlainText("\n".join(found.notes if found else ()))
        self.tabs.setTabText(3, f"&Notes ({len(found.notes):,})" if found else "&Notes")
        self.save.setEnabled(bool(found and found.scores))
        self._list_differences(None)

    def _focus_tab(self, at: int) -> None:
        (self.scores, self.measure, self.differences, self.notes)[at].setFocus()

    def _show_differences(self, of: Score | None) -> None:
        self._list_differences(of)
        self.tabs.setCurrentIndex(2)
        self.differences.setFocus()

    def _list_differences(self, of: Score | None) -> None:
        found = self.comparison.pairing.differences() if self.comparison else []
        if of and of.codebook:
            found = [(row, pair) for row, pair in found if row.codebook.name == of.codebook.name]
            found = [(row, pair) for row, pair in found if not of.field or pair.field.key == of.field.key]
        self.show_all.setVisible(bool(of and of.codebook))
        self.only.setText(f"{counted(len(found), 'difference')}. Enter opens the report.")
        self.evidence.setVisible(bool(found))
        self.differences.load(found, 0)

    def _show_evidence(self, current: QModelIndex) -> None:
        if current.isValid():
            row, pair = self.differences.lines[current.row()]
            row_id, answers = answers_behind(self._context.study, row, pair, self._compared)
            voices = [Voice(source.title, answer) for source, answer in zip(self._compared, answers, strict=True)]
            self.evidence.show_cell(row.entry.report_id, row_id, pair.field, voices)
            self.evidence.subject.setText(f"{row.name}  ·  {pair.field.label}")

    def _open_report(self, line: int) -> None:
        row, pair = self.differences.lines[line]
        row_id, _ = answers_behind(self._context.study, row, pair, self._compared)
        self.accept()
        self._context.open_report(row.entry.report_id, (row_id, pair.field.key) if row_id else None)

    def _ask_where(self) -> None:
        if path := self._destination("comparison.xlsx", "Excel workbook (*.xlsx)"):
            self.save_workbook(path)

    def save_workbook(self, path: Path) -> None:
        if found := self.comparison:
            check_output(path, *self._compared)

            def tell(_: None) -> None:
                self._context.banner.tell(saved := f"Saved the comparison as {path.name}.")
                if isValid(self):  # it may have closed meanwhile
                    self.state.setText(saved)

            self._context.tasks.exporting.start(lambda _: write_comparison(found, path), tell)

    def _save_chart(self) -> None:
        if path := self._destination(f"{self.measure.currentText()}.png", "Picture (*.png)"):
            write_whole({path: lambda file: file.write(self.chart.as_png())})

    def _destination(self, name: str, kinds: str) -> Path | None:
        study = self._context.study.path
        chosen = QFileDialog.getSaveFileName(self, "Save as", str(study.with_name(f"{study.stem} {name}")), kinds)[0]
        return ending_in(self, chosen, Path(chosen).suffix or Path(name).suffix) if chosen else None


def _summary(comparison: Comparison) -> str:
    notes = f" See Notes for {counted(len(comparison.notes), 'remark')}." if comparison.notes else ""
    if not comparison.scores:
        return f"These two have no cell in common yet.{notes}"
    overall = comparison.scores[0]
    return (
        f"{counted(overall.cells, 'cell')} of {counted(overall.reports, 'report')}; {overall.differences:,} differ. "
        f"Brackets hold 95% intervals. Enter on a field lists its differences.{notes}"
    )


def _texts(difference: Difference) -> tuple[str, ...]:
    row, pair = difference
    return row.name, pair.field.label, shown(pair.field, pair.reference), shown(pair.field, pair.other)
