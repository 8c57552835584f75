"""The reports that lessons would change, gathered while the reviewer goes on."""

from collections.abc import Iterator, Sequence
from threading import Event

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from abstractor.codebook.model import Codebook
from abstractor.codebook.values import display
from abstractor.extraction.rows.specimen_keys import row_name
from abstractor.learning.applying import apply_lessons
from abstractor.learning.lesson import Lesson, describe
from abstractor.learning.preview import Change, changes, likely_first
from abstractor.learning.reports import Reports
from abstractor.similarity.vectors import Vectors
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.lanes import Lane, until
from abstractor.ui.widgets.plain_text import counted, label
from abstractor.ui.widgets.text_table import SPARE, TextTable, Tone

_LESSONS_NAMED = 6
EMPTY = "Empty"

Teaching = tuple[Codebook, Sequence[Lesson]]  # a codebook with its earlier lessons in it, and the new ones


class Preview(QObject):
    grew = Signal()

    def __init__(self, parent: QObject, reports: Reports, vectors: Vectors) -> None:
        super().__init__(parent)
        self._reports = reports
        self._vectors = vectors
        self.lane = Lane(self)
        self.start([])

    def start(self, teachings: Sequence[Teaching], leaving_out: str | None = None) -> None:
        def work(cancelled: Event) -> Iterator[tuple[Codebook, list[Change]]]:
            for codebook, lessons in teachings:
                others = (report for report in self._reports(codebook.name) if report.name != leaving_out)
                ordered = likely_first(until(cancelled, others), lessons)
                for found in changes(codebook, apply_lessons(codebook, lessons), ordered, self._vectors):
                    yield codebook, found

        self.sentences = [describe(lesson, codebook) for codebook, lessons in teachings for lesson in lessons]
        self.changes: list[tuple[Codebook, Change]] = []
        self.is_complete = not teachings
        self._noun = "report" if leaving_out is None else "other report"
        self.checked = self._changed = self.contradicted = 0
        if teachings:
            self.lane.stream(work, self._add, self._finish)
        else:
            self.lane.cancel()

    @property
    def summary(self) -> str:
        changed = counted(self._changed, self._noun) if self._changed else f"no {self._noun}"
        against = f", against {counted(self.contradicted, 'decided value')}" if self.contradicted else ""
        if self.is_complete:
            return f"Changes {changed}{against}."
        return f"Changes {changed} so far{against}; {self.checked:,} checked…"

    def _add(self, found: tuple[Codebook, list[Change]]) -> None:
        codebook, own = found
        self.checked += 1
        self._changed += bool(own)
        self.contradicted += sum(change.contradicts for change in own)
        self.changes += [(codebook, change) for change in own]
        self.grew.emit()

    def _finish(self) -> None:
        self.is_complete = True
        self.grew.emit()


class ChangesDialog(Dialog):
    """Accepted where the lessons are to be kept."""

    def __init__(self, parent: QWidget, preview: Preview, also: str = "") -> None:
        named = preview.sentences[:_LESSONS_NAMED]
        if more := len(preview.sentences) - len(named):
            named.append(f"And {counted(more, 'more lesson')}.")
        super().__init__(parent, "What this would change")
        self._preview = preview
        self.column.addWidget(label("\n".join(filter(None, [*named, also])), wrap=True))
        columns = {"Report": 130, "Field": 200, "Now": 90, "Would be": 100, "Decided": 120, "From the words": SPARE}
        self.table = TextTable("Changes", columns, _texts, lambda line: Tone(is_bold=line[1].contradicts))
        self.column.addWidget(self.table, 1)
        self.summary = label(style="title")
        self.column.addWidget(self.summary)
        standing = "Decisions stand. A decided field whose suggestion changes is put up for a second look."
        self.column.addWidget(label(standing, "muted", wrap=True))
        self.end_with("Keep").setFocus()
        self.resize(1040, 500)
        preview.grew.connect(self._catch_up)
        self._catch_up()

    def _catch_up(self) -> None:
        self.summary.setText(self._preview.summary)
        for codebook, change in self._preview.changes[len(self.table.lines) :]:
            self.table.add((codebook, change), on_top=change.contradicts)


def _texts(line: tuple[Codebook, Change]) -> list[str]:
    codebook, change = line
    field = codebook.field(change.field)
    before, after = (display(field, found.value) or EMPTY for found in (change.before, change.after))
    decided = "" if change.decided is None else display(field, change.decided) or EMPTY
    decided = f"{decided} (differs)" if change.contradicts else decided
    return [report_name(change), field.label, before, after, decided, change.words]


def report_name(change: Change) -> str:
    return f"{change.report}, {row_name(change.side)}" if change.side else change.report
