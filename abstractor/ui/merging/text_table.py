"""A table of plain text, whose lines are put into words only when they are shown."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QTableView

from abstractor.exchange.registry.preview import Listing
from abstractor.ui.plain_text import tooltip

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_WIDEST = 520
_ROWS_MEASURED = 30


class _Model(QAbstractTableModel):
    listing = Listing("", (), (), tuple)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.listing.items)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.listing.headings)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self.listing.line(self.listing.items[index.row()])[index.column()]
        return text if role == Qt.ItemDataRole.DisplayRole else tooltip(text)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        is_heading = side == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self.listing.headings[section] if is_heading else None


class TextTable(QTableView):
    def __init__(self, listing: Listing) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName(listing.title)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setStyleSheet("QTableView::item { padding-left: 5px; }")  # in line with the headings
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setResizeContentsPrecision(_ROWS_MEASURED)
        self.set_listing(listing)

    @property
    def selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return [row for span in spans for row in range(span.top(), span.bottom() + 1)]

    def set_listing(self, listing: Listing) -> None:
        row = max(self.currentIndex().row(), 0)
        self._model.beginResetModel()
        self._model.listing = listing
        self._model.endResetModel()
        for column in range(len(listing.headings) - 1):
            wanted = max(self.sizeHintForColumn(column) + 16, self.horizontalHeader().sectionSizeHint(column))
            self.setColumnWidth(column, min(wanted, _WIDEST))
        self.selectRow(min(row, len(listing.items) - 1))

    def refresh(self) -> None:
        self.viewport().update()
