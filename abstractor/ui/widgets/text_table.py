"""A table of plain text, whose lines are put into words only when they are on show."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QMetaMethod, QModelIndex, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from abstractor.ui.widgets.painted_list import Grid, Index
from abstractor.ui.widgets.plain_text import tooltip

T = TypeVar("T")
SPARE, FIT = 0, -1  # in place of a width: a share of the spare room; as wide as its texts
NO_ROW = -1
_ROLE = Qt.ItemDataRole
_WIDEST = 520
_ROWS_MEASURED = 60
_PADDING = 5  # brings the texts in line with their headings


@dataclass(frozen=True)
class Tone:
    """How a line stands out."""

    ink: str = ""
    ground: str = ""
    is_bold: bool = False


class _Model(QAbstractTableModel, Generic[T]):
    def __init__(self, headings: Sequence[str], cells: Callable[[T], Sequence[str]], tone: Callable[[T], Tone]) -> None:
        super().__init__()
        self._headings, self.cells, self._tone = headings, cells, tone
        self.lines: list[T] = []

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        is_heading = role == _ROLE.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._headings[section] if is_heading else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        line = self.lines[index.row()]
        match role:
            case _ROLE.DisplayRole:
                return self.cells(line)[index.column()]
            case _ROLE.ToolTipRole:
                return tooltip(self.cells(line)[index.column()])
            case _ROLE.ForegroundRole if ink := self._tone(line).ink:
                return QColor(ink)
            case _ROLE.BackgroundRole if ground := self._tone(line).ground:
                return QColor(ground)
            case _ROLE.FontRole if self._tone(line).is_bold:
                font = QFont()
                font.setBold(True)
                return font
        return None


class TextTable(Grid, Generic[T]):
    def __init__(
        self,
        name: str,
        widths: dict[str, int],
        cells: Callable[[T], Sequence[str]],
        tone: Callable[[T], Tone] = lambda line: Tone(),
    ) -> None:
        """`widths` by heading. Where none is SPARE, the last column takes the spare room."""
        self._model = _Model(list(widths), cells, tone)
        super().__init__(name, self._model)
        self._fitted = [column for column, width in enumerate(widths.values()) if width == FIT]
        self.setStyleSheet(f"QTableView::item {{ padding-left: {_PADDING}px; }} QTableView {{ outline: none; }}")
        self.setSelectionBehavior(Grid.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(Grid.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setStretchLastSection(SPARE not in list(widths.values())[:-1])
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setResizeContentsPrecision(_ROWS_MEASURED)
        for column, width in enumerate(widths.values()):
            if width == SPARE:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
            elif width != FIT:
                self.setColumnWidth(column, width)

    @property
    def lines(self) -> Sequence[T]:
        return self._model.lines

    @property
    def current_row(self) -> int:
        return self.currentIndex().row()

    @property
    def current(self) -> T | None:
        return None if self.current_row == NO_ROW else self.lines[self.current_row]

    def texts(self) -> list[list[str]]:
        return [list(self._model.cells(line)) for line in self.lines]

    def load(self, lines: Iterable[T], row: int | None = None) -> None:
        """The cursor goes to `row`, or keeps its height in the list."""
        row, column = max(self.current_row, 0) if row is None else row, max(self.currentIndex().column(), 0)
        self._model.beginResetModel()
        self._model.lines = list(lines)
        self._model.endResetModel()
        for each in self._fitted:
            wanted = max(self.sizeHintForColumn(each) + _PADDING, self.horizontalHeader().sectionSizeHint(each))
            self.setColumnWidth(each, min(wanted, _WIDEST))
        self.setCurrentIndex(self._model.index(min(row, len(self.lines) - 1), column))

    def add(self, line: T, on_top: bool = False) -> None:
        row = 0 if on_top else len(self.lines)
        self._model.beginInsertRows(QModelIndex(), row, row)
        self._model.lines.insert(row, line)
        self._model.endInsertRows()

    def refresh(self) -> None:
        """After a change to what its lines say."""
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isSignalConnected(QMetaMethod.fromSignal(self.entered_at)):
            super().keyPressEvent(event)
        else:  # Enter is then the dialog's
            QTableView.keyPressEvent(self, event)
