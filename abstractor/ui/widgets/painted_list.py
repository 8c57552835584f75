"""The table and the list that reports, fields and values are shown in."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractItemModel, QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from abstractor.ui.widgets.plain_text import tooltip
from abstractor.ui.widgets.theme import Colours

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex


class Grid(QTableView):
    """Its lines have one height, so that their number costs nothing."""

    entered_at = Signal(int, int)  # a line and a column, by Enter or a double click

    def __init__(self, name: str, model: QAbstractItemModel, lines: int = 1) -> None:
        super().__init__()
        self.when_empty = ""
        self.setAccessibleName(name)
        model.setParent(self)
        self.setModel(model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(lines * (self.fontMetrics().height() + 3) + 6)
        self.doubleClicked.connect(self.enter)

    @property
    def selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return [row for span in spans for row in range(span.top(), span.bottom() + 1)]

    def enter(self) -> None:
        if (index := self.currentIndex()).isValid():
            self.entered_at.emit(index.row(), index.column())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.enter()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, self.when_empty)


class PaintedList(Grid):
    """A table of one column, because Qt's own list view lays out every row again at each change."""

    def __init__(self, name: str, model: QAbstractItemModel, delegate: QStyledItemDelegate, lines: int) -> None:
        super().__init__(name, model, lines)
        delegate.setParent(self)
        self.setItemDelegate(delegate)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)


class Lines(QAbstractListModel, Generic[T]):
    """For a list whose delegate paints the lines. `describe` gives a screen reader's words for one."""

    def __init__(self, describe: Callable[[T], str]) -> None:
        super().__init__()
        self._describe = describe
        self.lines: list[T] = []

    def load(self, lines: list[T]) -> None:
        self.beginResetModel()
        self.lines = lines
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self._describe(self.lines[index.row()])
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


def draw_text(
    painter: QPainter,
    place: QRect,
    text: str,
    colour: str,
    font: QFont,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, elide, place.width())
    painter.drawText(place, align | Qt.AlignmentFlag.AlignVCenter, fitted)


def draw_ground(painter: QPainter, option: QStyleOptionViewItem, colours: Colours, is_marked: bool = False) -> None:
    if option.state & QStyle.StateFlag.State_Selected:
        painter.fillRect(option.rect, QColor(colours.selected))
        painter.fillRect(option.rect.adjusted(0, 0, 3 - option.rect.width(), 0), QColor(colours.accent))
    elif is_marked:
        painter.fillRect(option.rect, QColor(colours.marked_ground))


def styled(font: QFont, bold: bool = False, italic: bool = False) -> QFont:
    result = QFont(font)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    result.setItalic(italic)
    return result
