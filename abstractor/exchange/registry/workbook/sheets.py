"""A workbook's cells as they will be after a merge, and the blocks of them that names and tables stand for."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from openpyxl.utils.escape import unescape

from abstractor.exchange.registry.workbook.book import Element
from abstractor.exchange.registry.workbook.formula_functions import ExcelError, counted_as
from abstractor.exchange.registry.workbook.formula_syntax import Unknown
from abstractor.exchange.registry.workbook.grid import Grid, Stored
from abstractor.exchange.registry.workbook.references import area

_TABLE_PART = re.compile(r"\[((?:'.|[^\[\]'])+)\]")
_TALLIES_KEPT = 32


class Block(NamedTuple):
    sheet: str
    rows: range
    columns: range


class Sheets:
    def __init__(self, own: Grid) -> None:
        self.own = own
        self._grids = {own.name: own}
        self._written: dict[int, dict[int, Stored]] = {}
        self._new_rows: set[int] = set()
        self._tallies: dict[Block, Counter[object]] = {}

    def grid(self, name: str) -> Grid:
        if name not in self._grids:
            self._grids[name] = Grid(self.own.book, name)
        return self._grids[name]

    def named(self, name: str) -> str:
        """The sheet's own spelling. One in another workbook is unknown."""
        if not (found := [each for each in self.own.book.sheets if each.casefold() == name.casefold()]):
            raise Unknown
        return found[0]

    def add_row(self, row: int) -> None:
        """Totals or notes that stand there now will have moved."""
        for column in self.own.rows.get(row, ()):
            self.put(row, column, None)
        self._new_rows.add(row)

    def put(self, row: int, column: int, value: Stored) -> None:
        old = self._written.get(row, {}).get(column, self.own.cell(row, column).value)
        for block, tally in self._tallies.items():
            if block.sheet == self.own.name and row in block.rows and column in block.columns:
                tally[counted_as(old)] -= 1
                tally[counted_as(value)] += 1
        self._written.setdefault(row, {})[column] = value

    def value(self, sheet: str, row: int, column: int) -> Stored:
        """A formula's stored result counts unless its row is being changed."""
        content = self.grid(sheet).cell(row, column)
        written = self._written.get(row) if sheet == self.own.name else None
        if written is not None and column in written and (written[column] is not None or not content.formula):
            return written[column]
        is_new = written is not None and row in self._new_rows
        if content.formula and (written is not None or not content.has_result):
            raise Unknown
        if is_new and self.own.cell(row - 1, column).formula:
            raise Unknown
        return content.value

    def filled(self, block: Block) -> Iterator[tuple[int, int, Stored]]:
        """In reading order, each with its row and column."""
        stored, written = self.grid(block.sheet).rows, self._written if block.sheet == self.own.name else {}
        is_short = len(block.rows) < len(stored)
        for row in block.rows if is_short else sorted(filter(block.rows.__contains__, {*stored, *written})):
            for column in sorted(filter(block.columns.__contains__, {*stored.get(row, ()), *written.get(row, ())})):
                if (value := self.value(block.sheet, row, column)) is not None:
                    yield row, column, value

    def count(self, block: Block, wanted: Stored) -> int:
        """From a tally, for a rule against duplicates asks this of every new row."""
        if block not in self._tallies:
            if len(self._tallies) >= _TALLIES_KEPT:
                self._tallies.popitem()
            self._tallies[block] = Counter(counted_as(value) for *_, value in self.filled(block))
        return self._tallies[block][counted_as(wanted)]

    def table_block(self, text: str, row: int) -> Block:
        """For `Types`, `Types[Type]` or `Types[[#This Row],[Type]]`. Without its name, the table is this sheet's."""
        name, bracket, rest = text.casefold().partition("[")
        found = [
            (sheet, table)
            for sheet, table in self._tables
            if (table.get("displayName", "").casefold() == name if name else sheet == self.own.name)
        ]
        if len(found) != 1:
            raise ExcelError if name and not bracket else Unknown
        ((sheet, table),) = found
        cells, parts = area(table.get("ref", "")), _TABLE_PART.findall(bracket + rest)
        head, foot = int(table.get("headerRowCount", 1)), len(cells.rows) - int(table.get("totalsRowCount", 0))
        bands = {"#all": cells.rows, "#headers": cells.rows[:head], "#data": cells.rows[head:foot]}
        bands |= {"#totals": cells.rows[foot:], "#this row": range(row, row + 1)}
        chosen = [bands[part] for part in parts if part in bands] or [bands["#this row" if "@" in rest else "#data"]]
        headings = [unescape(each.get("name", "")).casefold() for each in table.iter("{*}tableColumn")]
        wanted = [re.sub("'(.)", r"\1", part.removeprefix("@")) for part in parts if part not in bands]
        if not set(wanted) <= set(headings):
            raise ExcelError
        places = [headings.index(each) for each in wanted or headings]
        return Block(sheet, range(chosen[0].start, chosen[-1].stop), cells.columns[min(places) : max(places) + 1])

    @cached_property
    def _tables(self) -> list[tuple[str, Element]]:
        book = self.own.book
        return [(name, table) for name, part in book.sheets.items() for table in book.trees(part, "table")]
