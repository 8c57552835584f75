"""Everything that the study was taught: to look over, remove, and carry to the next study."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFileDialog, QWidget

from abstractor.codebook.model import Codebook
from abstractor.errors import AbstractorError
from abstractor.learning.applying import apply_lessons
from abstractor.learning.lesson import Lesson, describe, fits
from abstractor.learning.lesson_file import read_lessons, write_lessons
from abstractor.learning.reports import Reports
from abstractor.learning.thresholds import FEWEST_TRIALS, tuned
from abstractor.similarity.vectors import Vectors
from abstractor.ui.editing.changes import ChangesDialog, Preview
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.lanes import Lane, stop_lanes, until
from abstractor.ui.widgets.plain_text import counted, label, set_or_hide
from abstractor.ui.widgets.text_table import SPARE, TextTable

_FILES = "Lessons (*.json)"
_TUNE = "&Tune similarity"


@dataclass(frozen=True, slots=True)
class Shelf:
    """Where lessons are kept. Any of these may raise an `AbstractorError`."""

    codebooks: Callable[[], Sequence[Codebook]]  # as written, without lessons
    lessons: Callable[[], Sequence[Lesson]]
    keep: Callable[[Sequence[Lesson]], object]
    forget: Callable[[Lesson], object]
    fixes: Callable[[], dict[str, str]]
    keep_fix: Callable[[str, str], object]  # raises for a fix that is not safe in every report
    forget_fix: Callable[[str], object]


class _Line(NamedTuple):
    lesson: str
    use: str
    remove: Callable[[], object]


class LessonsDialog(Dialog):
    changed = Signal()

    def __init__(self, parent: QWidget, shelf: Shelf, reports: Reports, vectors: Vectors) -> None:
        super().__init__(parent, "Lessons", "These hold for every report of the study, future ones too.")
        self._shelf = shelf
        self._reports = reports
        self._vectors = vectors
        self._tuning = Lane(self)
        self._is_tuning = False
        self._preview = Preview(self, reports, vectors)
        self.table = TextTable[_Line]("Lessons", {"Lesson": SPARE, "For": 190}, lambda line: (line.lesson, line.use))
        self.column.addWidget(self.table, 1)
        self.status = label(wrap=True)
        self.problem = problem_label()
        self.column.addWidget(self.status)
        self.column.addWidget(self.problem)
        actions = {"&Remove": self._remove, "&Export…": self._choose_export, "&Import…": self._choose_import}
        buttons = [button(text, action) for text, action in (*actions.items(), (_TUNE, self._tune))]
        self.remove_button, self.export_button, _, self.tune_button = buttons
        self.tune_button.setToolTip("Sets how like a choice an unlisted answer must be, from the decided values")
        QShortcut(QKeySequence.StandardKey.Delete, self, self.remove_button.click)
        self.end_with("Close", *buttons, can_cancel=False)
        self.resize(980, 480)
        self._list()

    def done(self, result: int) -> None:
        stop_lanes(self)
        super().done(result)

    def export_to(self, path: Path) -> None:
        def export() -> str:
            write_lessons(path, list(self._shelf.lessons()), self._shelf.fixes())
            return f"Exported to {path.name}."

        self._attempt(export)

    def import_from(self, path: Path) -> None:
        def propose() -> str:
            found, known, fixed = read_lessons(path), set(self._shelf.lessons()), self._shelf.fixes()
            lessons = [lesson for lesson in found.lessons if lesson not in known]
            fixes = {wrong: mended for wrong, mended in found.fixes.items() if fixed.get(wrong) != mended}
            if not (lessons or fixes):
                return f"The study already has all that is in {path.name}."
            self._propose(lessons, fixes)
            return ""

        self._attempt(propose)

    def _attempt(self, action: Callable[[], str]) -> None:
        try:
            self._list(action())
        except AbstractorError as error:
            self._list(problem=str(error))

    def _list(self, status: str = "", problem: str = "") -> None:
        codebooks, lines = {codebook.name: codebook for codebook in self._shelf.codebooks()}, []
        for lesson in self._shelf.lessons():
            codebook = codebooks.get(lesson.codebook)
            use = codebook.title if codebook and fits(lesson, codebook) else f"Unused: not in {lesson.codebook}"
            lines.append(_Line(describe(lesson, codebook), use, partial(self._shelf.forget, lesson)))
        for wrong, mended in self._shelf.fixes().items():
            fix = f"“{wrong}” is a misreading of “{mended}”."
            lines.append(_Line(fix, "Every report", partial(self._shelf.forget_fix, wrong)))
        self.table.load(lines)
        for each in (self.remove_button, self.export_button):
            each.setEnabled(bool(lines))
        hint = "No lessons yet. Correct a value and take the offer to learn from it, or import another study's."
        set_or_hide(self.status, status or ("" if lines else hint))
        set_or_hide(self.problem, problem)

    def _remove(self) -> None:
        def remove() -> str:
            self.table.lines[self.table.current_row].remove()
            self.changed.emit()
            return ""

        self._attempt(remove)

    def _taught(self) -> list[Codebook]:
        lessons = self._shelf.lessons()
        return [apply_lessons(codebook, lessons) for codebook in self._shelf.codebooks()]

    def _propose(self, lessons: Sequence[Lesson], fixes: dict[str, str]) -> None:
        teachings = [(book, own) for book in self._taught() if (own := [one for one in lessons if fits(one, book)])]
        notes = [f"Also {counted(len(fixes), 'misread word')} to mend, not previewed here."] if fixes else []
        if unused := len(lessons) - sum(len(own) for _, own in teachings):
            notes.append(f"{counted(unused, 'lesson')} will wait for a codebook or field that this study lacks.")
        self._preview.start(teachings)
        dialog = ChangesDialog(self, self._preview, " ".join(notes))
        dialog.finished.connect(self._preview.lane.cancel)
        dialog.accepted.connect(partial(self._attempt, partial(self._keep, lessons, fixes)))
        dialog.open()

    def _keep(self, lessons: Sequence[Lesson], fixes: dict[str, str]) -> str:
        self._shelf.keep(lessons)
        refusals = []
        for wrong, mended in fixes.items():
            try:
                self._shelf.keep_fix(wrong, mended)
            except AbstractorError:
                refusals.append(f"“{wrong}”")
        self.changed.emit()
        unsafe = f" Left out, as they could be right in a report: {', '.join(refusals[:10])}." if refusals else ""
        return f"Kept {counted(len(lessons) + len(fixes) - len(refusals), 'lesson')}.{unsafe}"

    def _tune(self) -> None:
        codebooks = self._taught()
        found: list[Lesson] = []

        def work(cancelled: Event) -> Iterator[list[Lesson]]:
            for codebook in codebooks:
                yield tuned(codebook, until(cancelled, self._reports(codebook.name)), self._vectors)

        def finish() -> None:
            self._set_tuning(False)
            if found:
                self._propose(found, {})
            else:
                self._list(f"Nothing to change. A field is tuned once {FEWEST_TRIALS} unlisted answers are decided.")

        self._set_tuning(not self._is_tuning)
        if self._is_tuning:
            self._tuning.stream(work, found.extend, finish)
        else:
            self._tuning.cancel()

    def _set_tuning(self, is_tuning: bool) -> None:
        self._is_tuning = is_tuning
        self.tune_button.setText("S&top tuning" if is_tuning else _TUNE)
        self._list("Going through the decided values…" if is_tuning else "")

    def _choose_export(self) -> None:
        if name := QFileDialog.getSaveFileName(self, "Export lessons", "Lessons.json", _FILES)[0]:
            self.export_to(Path(name))

    def _choose_import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Import lessons", "", _FILES)[0]:
            self.import_from(Path(name))
