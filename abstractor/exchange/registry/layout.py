"""Where a registry's data ends, what stands under it, and what a new row inherits."""

import re
from collections.abc import Collection
from functools import cached_property
from itertools import dropwhile, takewhile

from abstractor.exchange.registry.columns import RECENT_ROWS, usual_style
from abstractor.exchange.registry.workbook.book import RegistryError
from abstractor.exchange.registry.workbook.grid import Content, Formula, Grid
from abstractor.exchange.registry.workbook.references import LAST_ROW, Area, Growth, area, references
from abstractor.ids import loose_id

_SUMMARY = re.compile(r"(?i)(grand |sub)?totals?\b|(sum|count|mean|median|average|notes?|legend|key|updated)\b|.*[:=]")
_IDENTIFIER = re.compile(r"\S+( \S+)?")


def _shape(identifier: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", identifier))


class Layout:
    def __init__(
        self,
        grid: Grid,
        header: int,
        headed: Collection[int],
        patient: int,
        keys: Collection[int],
        ids: Collection[str],
    ) -> None:
        """`headed`, `patient` and `keys` are columns; `ids` are those of the study."""
        self._headed = set(headed)
        self.grid, self.header, self.patient, self.keys = grid, header, patient, keys
        self._ids = set(map(loose_id, ids))
        self.first = max([header, *(each.end.row for each in grid.merged if header in each.rows)]) + 1
        tables = [(area(table.get("ref", "")), int(table.get("totalsRowCount", 0))) for table in grid.tables]
        self._totals = {cells.end.row for cells, totals in tables if totals and patient in cells.columns}
        below = sorted(row for row in grid.rows if row >= self.first)
        self.last = self._last_of_data(below)
        for each in sorted(grid.merged, key=lambda each: each.start.row):
            self.last = max(self.last, each.end.row) if self.holds_data(each.start.row) else self.last
        taken = [each.start.row for each in grid.merged if self.joins_values(each) or patient in each.columns]
        taken += [*self._totals, *(row for row in below if row > self.last and not self._is_free(row))]
        self.foot = min((row for row in taken if row > self.last), default=None)
        self._recent = [row for row in below if row <= max(self.last, self.first)][-RECENT_ROWS:]

    def holds_data(self, row: int) -> bool:
        return self.first <= row <= self.last

    def joins_values(self, merged: Area) -> bool:
        """Whether one value would stand for several rows or headings, unlike a wide cell of remarks."""
        return len(merged.rows) > 1 or not self._headed.isdisjoint(merged.columns[1:])

    @cached_property
    def moved_from(self) -> int:
        """An empty row above the totals or notes stays there, unless it was prepared for data."""
        if not self.foot:
            return LAST_ROW + 1
        is_prepared = any(cell.formula for cell in self.grid.rows.get(self.foot - 1, {}).values())
        return self.foot if is_prepared or self.foot in self._totals else max(self.foot - 1, self.last + 1)

    def growth(self, rows: int) -> Growth:
        new_last, moved_from = self.last + rows, self.moved_from
        moved_by = max(new_last + 1 - moved_from, 0)
        if max(new_last, max(self.grid.rows, default=0) + moved_by) > LAST_ROW:
            raise RegistryError(
                f"The sheet {self.grid.name} has no room for {rows:,} more rows. Delete its unused rows in Excel."
            )
        return Growth(self.grid.name, self.first, max(self.last, self.first), new_last, moved_from, moved_by)

    @cached_property
    def styles(self) -> dict[int, int]:
        """By column."""
        return {column: usual_style(cells) for column, cells in self._recent_cells.items()}

    @cached_property
    def formula_rows(self) -> dict[int, int]:
        """For each column that is worked out, the row whose formula new rows take. A typed =12+3 is none."""
        found = {}
        for column, cells in self._recent_cells.items():
            rows = [row for row in self._recent if self._is_row_formula(row, column)]
            if rows and len(rows) >= sum(cell.is_typed for cell in cells):
                found[column] = rows[-1]
        for row in range(self.last + 1, self.foot or max(self.grid.rows, default=0) + 1):
            found = {column: row for column, cell in self.grid.rows.get(row, {}).items() if cell.formula} | found
        return found

    @cached_property
    def table_formulas(self) -> dict[int, Formula]:
        """By column. An Excel table knows its formulas even while no cell holds one."""
        found = {}
        for table in self.grid.tables:
            columns = area(table.get("ref", "")).columns
            for column, each in zip(columns, table.iter("{*}tableColumn"), strict=False):
                if self.patient in columns and (text := each.findtext("{*}calculatedColumnFormula")):
                    found[column] = Formula(text, self.first, column)
        is_typed = {column for column, cells in self._recent_cells.items() if any(cell.is_typed for cell in cells)}
        return {column: formula for column, formula in found.items() if column not in is_typed}

    def obstacle(self, row: int, column: int) -> str:
        """Why nothing can be typed into a cell of the data; empty if something can."""
        if self.grid.cell(row, column).formula or (row, column) in self._array_cells:
            return "holds a formula"
        merged = self.grid.merge_at(row, column)
        return (
            "is merged with another" if merged and (self.joins_values(merged) or column != merged.start.column) else ""
        )

    def is_worked_out(self, column: int) -> bool:
        return (
            column in self.formula_rows
            or column in self.table_formulas
            or any(column in each.columns and each.end.row >= self.last >= each.start.row for each in self.grid.arrays)
        )

    @cached_property
    def _array_cells(self) -> set[tuple[int, int]]:
        return {(row, column) for each in self.grid.arrays for row in each.rows for column in each.columns}

    @cached_property
    def _recent_cells(self) -> dict[int, list[Content]]:
        rows = [self.grid.rows[row] for row in self._recent if row != self.foot]
        return {column: [row[column] for row in rows if column in row] for column in set().union(*rows)}

    def _is_row_formula(self, row: int, column: int) -> bool:
        formula = self.grid.cell(row, column).formula
        is_array = (row, column) in self._array_cells
        if not formula or row == self.foot or is_array or not re.search(r"[^\W\d]", formula.text):
            return False
        spans = [len(cells.rows) for _, cells in references(formula.at(row, column))]
        is_summary = bool(spans) and min(spans) > 1 and not self._repeats(row, column)  # beside the data
        return not is_summary

    def _last_of_data(self, below: list[int]) -> int:
        """Past a gap or a totals row, only an id like those above, or one of the study's, shows more data."""
        rows = range(self.first, max(below, default=0) + 1)
        block = list(takewhile(self._is_data, dropwhile(lambda row: not self._is_data(row), rows)))
        shapes = {_shape(self.grid.shown_at(row, self.patient).text) for row in block}
        for row in reversed(below if block else ()):
            name = self.grid.shown_at(row, self.patient).text
            if (row <= block[-1] or _shape(name) in shapes - {""} or loose_id(name) in self._ids) and self._is_data(
                row
            ):
                return row
        return self.first - 1

    def _is_data(self, row: int) -> bool:
        name = self.grid.shown_at(row, self.patient)
        is_known = name.is_typed and loose_id(name.text) in self._ids
        if row in self._totals or row not in self.grid.rows or (not is_known and _SUMMARY.match(name.text)):
            return False
        has_other_keys = any(self.grid.cell(row, key).is_typed for key in self.keys if key != self.patient)
        if name.is_typed and has_other_keys:
            return True
        is_id = _IDENTIFIER.fullmatch(name.text) and (
            any(map(str.isdigit, name.text)) or sum(cell.is_typed for cell in self.grid.rows[row].values()) > 1
        )
        return bool(is_known or is_id or has_other_keys) and not self._sums_up(row)

    def _is_free(self, row: int) -> bool:
        """Formats, row formulas and a running number may be there already."""

        def counts_on(column: int, cell: Content) -> bool:
            above = self.grid.cell(row - 1, column).value
            return column not in self.keys and isinstance(above, float) and cell.value == above + 1 == row - offset

        def is_blank(column: int, cell: Content) -> bool:
            if cell.formula:
                return self._repeats(row, column) or row == self.first
            return not cell.is_typed or counts_on(column, cell)

        offset = self.first - 1
        return all(is_blank(column, cell) for column, cell in self.grid.rows[row].items()) and not self._sums_up(row)

    def _sums_up(self, row: int) -> bool:
        return any(
            not sheet and not cells.is_cell and self.first <= cells.end.row < row
            for column, cell in self.grid.rows[row].items()
            if cell.formula and not self._repeats(row, column)
            for sheet, cells in references(cell.formula.at(row, column))
        )

    def _repeats(self, row: int, column: int) -> bool:
        """Whether its formula is that of a row just above, copied down."""
        own = self.grid.cell(row, column).formula
        above = (self.grid.cell(row - up, column).formula for up in range(1, RECENT_ROWS))
        return any(own and each and (each == own or each.at(row, column) == own.at(row, column)) for each in above)
