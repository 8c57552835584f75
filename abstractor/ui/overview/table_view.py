"""The whole study as a table to sort and filter. Enter on a cell opens its field in its report."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QWidget

from abstractor.codebook.model import Codebook, Field
from abstractor.codebook.values import display
from abstractor.study.review.field_state import TO_CHECK, UNSETTLED, StatusCode
from abstractor.study.review.filtering import GROUPS, sorted_by, value_filter
from abstractor.study.study import Study
from abstractor.study.tables.caches.row_values import RowValues
from abstractor.ui.navigation.field_order import Position
from abstractor.ui.overview.study_rows import StudyRows, TypeBox
from abstractor.ui.widgets.chips import Chip, Chips
from abstractor.ui.widgets.controls import choice_box, data_box
from abstractor.ui.widgets.painted_list import Grid, Index
from abstractor.ui.widgets.pane_frame import fill, flat_button, tool_row
from abstractor.ui.widgets.plain_text import label, tooltip
from abstractor.ui.widgets.status_styles import style_for
from abstractor.ui.widgets.theme import Theme

_DONE, _NOTED = range(2)
_ROLE = Qt.ItemDataRole


class _TableModel(QAbstractTableModel):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.fields: tuple[Field, ...] = ()
        self.rows: list[RowValues] = []

    def load(self, fields: tuple[Field, ...], rows: list[RowValues]) -> None:
        self.beginResetModel()
        self.fields, self.rows = fields, rows
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.fields)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if role != _ROLE.DisplayRole:
            return None
        return self.fields[section].label if orientation == Qt.Orientation.Horizontal else self.rows[section].report

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role not in _ANSWERED:
            return None
        row, field, colours = self.rows[index.row()], self.fields[index.column()], self._theme.colours
        value, status_code = display(field, row.values[index.column()]), row.status_codes[index.column()]
        if role == _ROLE.DisplayRole:
            return value
        if role == _ROLE.DecorationRole:
            return style_for(status_code).icon(colours) if value or status_code != StatusCode.SUGGESTED else None
        if role == _ROLE.BackgroundRole:
            return QColor(colours.marked_ground) if status_code in TO_CHECK else None
        text = f"{row.report}, {field.label}: {value or 'empty'}. {style_for(status_code).title}."
        text += " It has a note." if field.key in row.noted else ""
        return tooltip(text) if role == _ROLE.ToolTipRole else text


_ANSWERED = frozenset(
    (_ROLE.DisplayRole, _ROLE.DecorationRole, _ROLE.BackgroundRole, _ROLE.ToolTipRole, _ROLE.AccessibleTextRole)
)


class TableView(QWidget):
    cell_opened = Signal(int, object)  # a report, and a position in it

    def __init__(self, study: Study, theme: Theme) -> None:
        super().__init__()
        self.rows = StudyRows(study, self)
        self._filters: dict[int, str] = {}  # by column
        self.types = TypeBox(self.rows)
        self.group = data_box("Show", {"All rows": None, "Done": _DONE, **GROUPS, "With a note": _NOTED})
        self.fields = choice_box("Field to filter or sort by")
        self.filter = QLineEdit(clearButtonEnabled=True)
        self.filter.setMinimumWidth(220)
        self.filter.setAccessibleName("Filter")
        self.sort_button = flat_button()
        self.sort_button.setText("Sor&t")
        self.count = label(style="muted")
        self.filters = Chips(theme, "Filters in force")
        self.model = _TableModel(theme)
        self.grid = Grid("The study", self.model)
        self.grid.when_empty = "No rows. Reports appear here once they have a type."
        self.grid.setAlternatingRowColors(True)
        self.grid.setHorizontalScrollMode(Grid.ScrollMode.ScrollPerPixel)
        self.grid.verticalHeader().show()
        self.grid.verticalHeader().setFixedWidth(170)
        self._heads = self.grid.horizontalHeader()
        self._heads.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self._heads.setSortIndicatorShown(True)
        self._heads.setSortIndicatorClearable(True)
        self._heads.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._filter_row = tool_row(self.filters)
        self._filter_row.hide()
        name = label("  &Field", "muted")
        name.setBuddy(self.fields)
        tools = self.types, self.group, name, self.fields, self.filter, self.sort_button
        fill(self, tool_row(*tools, None, self.count), self._filter_row, self.grid)
        self.setFocusProxy(self.grid)

        self.rows.loaded.connect(self._take_rows)
        self.group.activated.connect(self._apply_filter)
        self.fields.activated.connect(self._go_to_column)
        self.fields.currentIndexChanged.connect(self._show_filter)
        self.filter.textEdited.connect(lambda typed: self._set_filter(self.fields.currentIndex(), typed))
        self.filter.returnPressed.connect(self.grid.setFocus)
        self.filters.clicked.connect(lambda at: self._set_filter(list(self._filters)[at], ""))
        self.sort_button.clicked.connect(self._sort_by_field)
        self._heads.sortIndicatorChanged.connect(self._apply_filter)
        self.grid.selectionModel().currentColumnChanged.connect(self._follow_column)
        self.grid.entered_at.connect(self._open)

    @property
    def current_cell(self) -> tuple[int, Position] | None:
        """A report, and a position in it."""
        index = self.grid.currentIndex()
        return self._cell(index.row(), index.column()) if index.isValid() else None

    def begin(self, codebook: Codebook | None) -> None:
        self.types.begin_with(codebook)

    def _take_rows(self) -> None:
        fields = self.rows.fields
        is_other_type = [field.key for field in fields] != [field.key for field in self.model.fields]
        if is_other_type:
            self._filters.clear()
            self.model.load(fields, [])
            self.fields.clear()
            self.fields.addItems([field.label for field in fields])
            self._heads.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._apply_filter()
        if is_other_type:
            for column, field in enumerate(fields):
                names = [field.label, *(choice.label for choice in field.choices)]
                width = min(max(map(self.fontMetrics().horizontalAdvance, names)) + 44, 230)
                self.grid.setColumnWidth(column, 280 if field.kind == "text" else width)

    def _apply_filter(self) -> None:
        fields, current = self.rows.fields, self.grid.currentIndex()
        here = self.model.rows[current.row()].row_id if current.isValid() else None
        rows = self._of_group(self.rows.rows)
        for column, typed in self._filters.items():
            fits = value_filter(fields[column], typed)
            rows = [row for row in rows if fits(row.values[column])]
        if 0 <= (column := self._heads.sortIndicatorSection()) < len(fields):
            descending = self._heads.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            rows = sorted_by(rows, fields[column], column, descending)
        bars = [(bar, bar.value()) for bar in (self.grid.horizontalScrollBar(), self.grid.verticalScrollBar())]
        self.model.load(fields, rows)
        at = next((at for at, row in enumerate(rows) if row.row_id == here), 0)
        self.grid.setCurrentIndex(self.model.index(at, self.fields.currentIndex()))
        for bar, value in bars:
            bar.setValue(value)
        self.grid.when_empty = "No row passes these filters."
        self.count.setText(f"{len(rows):,} of {len(self.rows.rows):,} rows{self.rows.caveat}")
        self.filters.set_chips([Chip("✕", f"{fields[at].label}: {typed}") for at, typed in self._filters.items()])
        self._filter_row.setVisible(bool(self._filters))

    def _of_group(self, rows: list[RowValues]) -> list[RowValues]:
        group = self.group.currentData()
        if isinstance(group, str):
            return [row for row in rows if any(status_code in row.status_codes for status_code in group)]
        if group == _DONE:
            return [row for row in rows if not any(status_code in row.status_codes for status_code in UNSETTLED)]
        return [row for row in rows if row.noted] if group == _NOTED else rows

    def _set_filter(self, column: int, typed: str) -> None:
        if typed.strip() and column >= 0:
            self._filters[column] = typed
        else:
            self._filters.pop(column, None)
        self._apply_filter()
        if not self.filter.hasFocus():
            self._show_filter(self.fields.currentIndex())

    def _show_filter(self, column: int) -> None:
        if column >= 0:
            field = self.model.fields[column]
            examples = {"text": "a word", "choice": field.choices and field.choices[0].label.lower(), "date": "2024-03"}
            self.filter.setText(self._filters.get(column, ""))
            self.filter.setPlaceholderText(f"Filter: {examples.get(field.kind, '>10, 5..20')}, empty, not…")

    def _follow_column(self, current: QModelIndex) -> None:
        if current.isValid():
            self.fields.setCurrentIndex(current.column())

    def _go_to_column(self, column: int) -> None:
        self.grid.setCurrentIndex(self.model.index(self.grid.currentIndex().row(), column))

    def _sort_by_field(self) -> None:
        column, order = self.fields.currentIndex(), Qt.SortOrder
        is_ascending = (self._heads.sortIndicatorSection(), self._heads.sortIndicatorOrder()) == (
            column,
            order.AscendingOrder,
        )
        self._heads.setSortIndicator(column, order.DescendingOrder if is_ascending else order.AscendingOrder)

    def _open(self, line: int, column: int) -> None:
        self.cell_opened.emit(*self._cell(line, column))

    def _cell(self, line: int, column: int) -> tuple[int, Position]:
        row = self.model.rows[line]
        return row.report_id, (row.row_id, self.model.fields[column].key)
