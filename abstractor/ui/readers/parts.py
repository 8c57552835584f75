"""What the dialogs on accuracy share."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QHeaderView, QLineEdit, QPushButton, QSpinBox, QWidget

from abstractor.study.readers.samples import LARGEST_SEED, new_seed
from abstractor.ui.desk import Desk
from abstractor.ui.dialogs import Dialog
from abstractor.ui.painted_list import Grid, Index
from abstractor.ui.plain_text import tooltip

T = TypeVar("T")
_ROWS_MEASURED = 60


class Rows(QAbstractTableModel, Generic[T]):
    def __init__(
        self, headings: Sequence[str], texts: Callable[[T], Sequence[str]], ink: Callable[[T], str] = lambda item: ""
    ) -> None:
        super().__init__()
        self.headings, self._texts, self._ink = headings, texts, ink
        self.items: list[T] = []

    def load(self, items: list[T]) -> None:
        self.beginResetModel()
        self.items = items
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_heading = orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self.headings[section] if is_heading else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        item = self.items[index.row()]
        if role == Qt.ItemDataRole.ForegroundRole:
            return QColor(ink) if (ink := self._ink(item)) else None
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self._texts(item)[index.column()])
        return self._texts(item)[index.column()] if role == Qt.ItemDataRole.DisplayRole else None


def table_of(name: str, rows: Rows[Any], stretched: Sequence[int]) -> Grid:
    grid = Grid(name, rows)
    grid.setSelectionBehavior(Grid.SelectionBehavior.SelectRows)
    header = grid.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setHighlightSections(False)
    header.setResizeContentsPrecision(_ROWS_MEASURED)
    header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    for column in stretched:
        header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
    return grid


def in_a_row(*parts: QWidget | None) -> QHBoxLayout:
    """None takes the spare room."""
    row = QHBoxLayout()
    for part in parts:
        if part:
            row.addWidget(part)
        else:
            row.addStretch()
    return row


def button(text: str, press: Callable[[], object]) -> QPushButton:
    result = QPushButton(text, autoDefault=False)
    result.clicked.connect(lambda: press())
    return result


def line_edit(name: str, text: str = "") -> QLineEdit:
    edit = QLineEdit(text)
    edit.setAccessibleName(name)
    return edit


def ticked(text: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(True)
    return box


def number_box(name: str, value: int, most: int) -> QSpinBox:
    box = QSpinBox(minimum=1, maximum=max(most, 1))
    box.setValue(value)
    box.setAccessibleName(name)
    return box


def seed_box() -> QSpinBox:
    box = number_box("Seed", new_seed(), LARGEST_SEED)
    box.setToolTip("It is recorded, and gives the same sample again.")
    return box


class WideDialog(Dialog):
    """Nearly fills the window, for work that needs the evidence beside it."""

    def __init__(self, desk: Desk, title: str, intro: str = "") -> None:
        super().__init__(desk.parent, title, intro)
        room = desk.parent.window().size()
        self.resize(min(max(room.width() - 50, 900), 1500), min(max(room.height() - 30, 560), 900))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():  # an Enter that is held down must not decide
            super().keyPressEvent(event)
