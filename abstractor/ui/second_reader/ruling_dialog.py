"""The frame for going through a list of cells, and deciding each with its evidence on show."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from abstractor.ui.context import StudyContext
from abstractor.ui.navigation.field_order import Position
from abstractor.ui.second_reader.evidence_pane import EvidencePane
from abstractor.ui.second_reader.parts import WideDialog
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.pane_frame import splitter
from abstractor.ui.widgets.plain_text import label, problems_shown_in
from abstractor.ui.widgets.text_table import TextTable

T = TypeVar("T")


class RulingDialog(WideDialog, Generic[T]):
    def __init__(self, context: StudyContext, title: str, table: TextTable[T], voices: int) -> None:
        super().__init__(context, title)
        self.context = context
        self._place: tuple[int, Position | None] | None = None
        self._wants_report = False
        self.state = label(style="muted", wrap=True)
        self.list = table
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.evidence = EvidencePane(context, voices)
        self.below = self.evidence.column
        self.problem = problem_label()
        self.column.addWidget(self.state)
        self.column.addWidget(splitter((self.list, 480, 2), (self.evidence, 800, 3)), 1)
        self.list.selectionModel().currentRowChanged.connect(self._follow)
        self.list.entered_at.connect(self.accept)
        self.bind("Down", lambda: self.go_to(self.at + 1))
        self.bind("Up", lambda: self.go_to(self.at - 1))
        self.finished.connect(self._leave)

    @property
    def at(self) -> int:
        return self.list.current_row

    def finish_with(self, verb: str, *others: QPushButton) -> None:
        self.below.addWidget(self.problem)
        self.end_with(verb, button("&Open in the report", self._open_report), *others, cancel="Close")  # all is saved

    def bind(self, key: str, act: Callable[[], object], within: QWidget | None = None) -> None:
        shortcut = QShortcut(QKeySequence(key), within or self)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.setAutoRepeat(key in ("Down", "Up"))
        shortcut.activated.connect(act)

    def go_to(self, line: int) -> None:
        if count := len(self.list.lines):
            self.list.selectRow(min(max(line, 0), count - 1))

    def go_to_next(self, is_open: list[bool], start: int) -> None:
        """The first open line from `start` on, or else from the top. With none, it stays where it was."""
        lines = [*range(start, len(is_open)), *range(min(start, len(is_open)))]
        self.go_to(next((line for line in lines if is_open[line]), start - 1))

    def attempt(self, act: Callable[[], object]) -> None:
        with problems_shown_in(self.problem):
            act()

    def show_line(self, line: int) -> tuple[int, Position | None]:
        """Returns its place in the study."""
        raise NotImplementedError

    def _follow(self) -> None:
        self.problem.hide()
        if self.at >= 0:
            self._place = self.show_line(self.at)

    def _open_report(self) -> None:
        self._wants_report = True
        self.reject()

    def _leave(self) -> None:
        self.context.follow_study()
        if self._wants_report and self._place:
            self.context.open_report(*self._place)
