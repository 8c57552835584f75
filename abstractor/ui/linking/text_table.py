"""A table whose cells are plain text, made only when they are on show."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor

from abstractor.ui.painted_list import Grid, Index
from abstractor.ui.plain_text import tooltip

T = TypeVar("T")
_ROLE = Qt.ItemDataRole


class _Model(QAbstractTableModel, Generic[T]):
    def __init__(
        self, headings: Sequence[str], cells: Callable[[T], Sequence[str]], ground: Callable[[T], str]
    ) -> None:
        super().__init__()
        self._headings, self._cells, self._ground = headings, cells, ground
        self.lines: Sequence[T] = ()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        return (
            self._headings[section] if role == _ROLE.DisplayRole and orientation == Qt.Orientation.Horizontal else None
        )

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        line = self.lines[index.row()]
        if role == _ROLE.BackgroundRole:
            return QColor(ground) if (ground := self._ground(line)) else None
        if role not in (_ROLE.DisplayRole, _ROLE.ToolTipRole):
            return None
        text = self._cells(line)[index.column()]
        return text if role == _ROLE.DisplayRole else tooltip(text)


class TextTable(Grid, Generic[T]):
    def __init__(
        self,
        name: str,
        widths: dict[str, int],
        cells: Callable[[T], Sequence[str]],
        ground: Callable[[T], str] = lambda line: "",
    ) -> None:
        """`widths` by heading; the last column takes the spare room. `ground` gives a line's colour, if it has one."""
        self._model = _Model(list(widths), cells, ground)
        super().__init__(name, self._model)
        self.setStyleSheet("QTableView::item { padding-left: 5px; } QTableView { outline: none; }")
        self.setSelectionBehavior(Grid.SelectionBehavior.SelectRows)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for column, width in enumerate(widths.values()):
            self.setColumnWidth(column, width)

    @property
    def lines(self) -> Sequence[T]:
        return self._model.lines

    @property
    def current(self) -> T | None:
        index = self.currentIndex()
        return self.lines[index.row()] if index.isValid() else None

    def load(self, lines: Sequence[T]) -> None:
        """The cursor keeps its height in the list."""
        row, column = max(self.currentIndex().row(), 0), max(self.currentIndex().column(), 0)
        self._model.beginResetModel()
        self._model.lines = lines
        self._model.endResetModel()
        self.setCurrentIndex(self._model.index(min(row, len(lines) - 1), column))
