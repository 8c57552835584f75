"""Searching the text and notes of every report."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from abstractor.study.study import Study
from abstractor.study.tables.caches.search import Hit
from abstractor.ui.document.excerpts import draw_quotation
from abstractor.ui.widgets.lanes import Lane
from abstractor.ui.widgets.painted_list import Index, Lines, PaintedList, draw_ground, draw_text, styled
from abstractor.ui.widgets.pane_frame import fill, tool_row
from abstractor.ui.widgets.plain_text import counted, label
from abstractor.ui.widgets.theme import Theme

_PAUSE_MS = 150  # in typing, after which the search runs
_NAME_WIDTH = 220


class _HitPainter(QStyledItemDelegate):
    def __init__(self, model: Lines[Hit], theme: Theme) -> None:
        super().__init__()
        self._model = model
        self._theme = theme

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, place, hit = self._theme.colours, option.rect, self._model.lines[index.row()]
        draw_ground(painter, option, colours)
        name = place.adjusted(12, 0, _NAME_WIDTH - place.width() - 40, 0)
        draw_text(painter, name, hit.report, colours.text, styled(option.font, bold=True))
        times = f"{hit.times:,}×" if hit.times > 1 else ""
        draw_text(painter, name.adjusted(0, 0, 28, 0), times, colours.muted, option.font, Qt.AlignmentFlag.AlignRight)
        draw_quotation(painter, place.adjusted(_NAME_WIDTH, 0, -8, 0), hit.context, hit.span, colours)


class SearchView(QWidget):
    hit_opened = Signal(int, str)  # a report, and the words to find in it

    def __init__(self, study: Study, theme: Theme) -> None:
        super().__init__()
        self._study = study
        self._found_for: str | None = None
        self.lane = Lane(self)
        self.words = QLineEdit(placeholderText="Search all reports", clearButtonEnabled=True)
        self.words.setMinimumWidth(420)
        self.words.setAccessibleName("Search all reports")
        self.count = label(style="muted")
        self.model: Lines[Hit] = Lines(lambda hit: f"{hit.report}: {hit.context}")
        self.list = PaintedList("Reports found", self.model, _HitPainter(self.model, theme), lines=1)
        fill(self, tool_row(self.words, self.count, None), self.list)
        self.setFocusProxy(self.words)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._search)
        self.words.textChanged.connect(lambda: self._pause.start())
        self.words.returnPressed.connect(self._enter)
        self.list.entered_at.connect(self._open)

    @property
    def is_current(self) -> bool:
        return self._found_for == self.words.text() and not self.lane.is_busy

    def begin(self) -> None:
        self.words.selectAll()
        self._search()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows that the box has no use for move in the list."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.list.keyPressEvent(event)
        else:
            event.ignore()

    def _enter(self) -> None:
        (self.list.enter if self._found_for == self.words.text() else self._search)()

    def _search(self) -> None:
        self._pause.stop()
        if not self.lane.is_busy:
            words = self.words.text()
            self.lane.start(lambda _: self._study.search(words), lambda hits: self._show(words, hits))

    def _show(self, words: str, hits: list[Hit]) -> None:
        if words != self.words.text():
            self._search()
            return
        at = min(self.list.currentIndex().row(), len(hits) - 1) if words == self._found_for else 0
        self._found_for = words
        self.model.load(hits)
        self.list.setCurrentIndex(self.model.index(max(at, 0)))
        self.count.setText(counted(len(hits), "report") if words.strip() else "")
        self.list.when_empty = (
            "No report's text holds that. A misread word, or a page that was not read, cannot be found."
            if words.strip()
            else "Type words as they stand in a report or a note. Case and spacing do not count."
        )

    def _open(self, line: int) -> None:
        self.hit_opened.emit(self.model.lines[line].report_id, self._found_for or "")
