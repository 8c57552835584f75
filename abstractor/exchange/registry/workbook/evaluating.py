"""Working out a validation's formula for one cell. Whatever is not understood is `Unknown`, never guessed."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import TypeAlias

from abstractor.exchange.registry.workbook.formula_functions import (
    OF_VALUES,
    ExcelError,
    as_number,
    as_text,
    as_truth,
    criterion,
    rank,
)
from abstractor.exchange.registry.workbook.formula_syntax import Call, Node, Reference, Unknown, parse
from abstractor.exchange.registry.workbook.grid import Stored
from abstractor.exchange.registry.workbook.references import LAST_COLUMN, LAST_ROW, copied, sole_reference
from abstractor.exchange.registry.workbook.sheets import Block, Sheets

Result: TypeAlias = Block | Stored
_MOST_STEPS = 2_000  # names may refer to each other without end
_TOTALS: dict[str, Callable[[list[float]], float]] = {"SUM": sum, "MIN": min, "MAX": max, "COUNT": len}


class Evaluation:
    def __init__(self, sheets: Sheets, row: int, column: int) -> None:
        self._sheets, self._row, self._column = sheets, row, column
        self._epoch = sheets.own.book.epoch.date()
        self._steps = 0
        self.reads_own_row = False  # so the result holds for no other row

    def result(self, formula: str) -> Result:
        """Raises `Unknown` or `ExcelError`."""
        try:
            return self._of(parse(formula))
        except (RecursionError, TypeError):  # the latter for arguments that are not provided for
            raise Unknown from None

    def single(self, result: Result) -> Stored:
        if not isinstance(result, Block):
            return result
        if len(result.rows) * len(result.columns) != 1:
            raise Unknown
        return self._sheets.value(result.sheet, result.rows[0], result.columns[0])

    def _of(self, node: Node) -> Result:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Unknown
        if isinstance(node, Reference):
            return self._referred_to(node.text)
        if not isinstance(node, Call):
            return node
        try:
            return self._call(node.name, node.arguments)
        except (ArithmeticError, ValueError, IndexError):
            raise ExcelError from None

    def _value(self, node: Node) -> Stored:
        return self.single(self._of(node))

    def _number(self, node: Node, default: int = 0) -> int:
        return default if node is None else int(as_number(self._value(node)))

    def _block(self, node: Node) -> Block:
        if not isinstance(found := self._of(node), Block):
            raise ExcelError
        return found

    def _all(self, nodes: tuple[Node, ...]) -> Iterator[Stored]:
        for found in map(self._of, nodes):
            yield from (value for *_, value in self._sheets.filled(found)) if isinstance(found, Block) else [found]

    def _referred_to(self, text: str) -> Result:
        own = self._sheets.own
        if found := sole_reference(text):
            sheet, cells = found
            self.reads_own_row |= any(corner.row and not corner.row_lock for corner in (cells.start, cells.end))
            return Block(self._sheets.named(sheet or own.name), cells.rows, cells.columns)
        sheet, _, name = ("", "", text) if "[" in text else text.rpartition("!")
        if formula := own.book.defined(name, sheet.strip("'") or own.name):
            return self._of(parse(copied(formula, self._row - 1, self._column - 1)))  # it is stored as for A1
        self.reads_own_row |= bool(re.search("(?i)#this row|@", text))
        return self._sheets.table_block(text, self._row)

    def _call(self, name: str, given: tuple[Node, ...]) -> Result:
        match name, given:
            case "IF", (test, then, *otherwise):
                return self._of(then if as_truth(self._value(test)) else otherwise[0] if otherwise else False)
            case "CHOOSE", (index, *options):
                return self._of(options[_place(self._number(index))])
            case "IFERROR" | "IFNA", (tried, otherwise):
                return self._of(otherwise if self._fails(tried) else tried)
            case "ISERROR" | "ISNA", (tried,):
                return self._fails(tried)
            case "ISNUMBER" | "ISTEXT", (tried,) if self._fails(tried):
                return False
            case "AND" | "OR", _:
                return (all if name == "AND" else any)([as_truth(each) for each in self._all(given)])
            case "COUNTA", _:
                return float(sum(1 for _ in self._all(given)))
            case "SUM" | "MIN" | "MAX" | "COUNT", _:
                amounts = [each for each in self._all(given) if isinstance(each, float)]
                return float(_TOTALS[name](amounts)) if amounts else 0.0
            case "COUNTIF" | "COUNTIFS", (_, _, *_):
                return self._count_if(list(map(self._block, given[::2])), list(map(self._value, given[1::2])))
            case "TODAY" | "NOW", ():
                return float((date.today() - self._epoch).days)
            case "DATE", (year, month, day):
                years, months = divmod(self._number(month) - 1, 12)
                first = date(self._number(year) + years, months + 1, 1)
                return float((first - self._epoch).days + self._number(day) - 1)
            case "YEAR" | "MONTH" | "DAY", (serial,):
                return float(getattr(self._epoch + timedelta(self._number(serial)), name.lower()))
        if name in OF_VALUES:
            return OF_VALUES[name](*map(self._value, given))
        return self._look_up(name, given)

    def _look_up(self, name: str, given: tuple[Node, ...]) -> Result:
        match name, given:
            case "INDIRECT", (text,):
                address = as_text(self._value(text))
                if sole_reference(address):  # which no copying down changes
                    was_own, found = self.reads_own_row, self._referred_to(address)
                    self.reads_own_row = was_own
                    return found
                return self._referred_to(address)
            case "OFFSET", (start, down, right, *size) if len(size) <= 2:
                block, (height, width) = self._block(start), (*size, None, None)[:2]
                top, left = block.rows[0] + self._number(down), block.columns[0] + self._number(right)
                rows = range(top, top + self._number(height, len(block.rows)))
                columns = range(left, left + self._number(width, len(block.columns)))
                if min(top, left) < 1 or rows[-1] > LAST_ROW or columns[-1] > LAST_COLUMN:
                    raise ExcelError
                return Block(block.sheet, rows, columns)
            case "INDEX", (within, first, *second) if len(second) <= 1:
                block, places = self._block(within), [self._number(each) for each in (first, *second)]
                down, across = places if second else (0, *places) if len(block.rows) == 1 else (*places, 0)
                return Block(block.sheet, _part(block.rows, down), _part(block.columns, across))
            case ":", (start, end):
                one, other = self._block(start), self._block(end)
                return Block(one.sheet, _span(one.rows, other.rows), _span(one.columns, other.columns))
            case "ANCHORARRAY", (start,):  # the cells that a formula spills into, written A1#
                block = self._block(start)
                for each in self._sheets.grid(block.sheet).arrays:
                    if (each.start.row, each.start.column) == (block.rows[0], block.columns[0]):
                        return Block(block.sheet, each.rows, each.columns)
                return block
            case "MATCH", (wanted, within, kind) if not self._value(kind):
                return self._match(self._value(wanted), self._block(within)) + 1.0
            case "VLOOKUP", (wanted, within, place, kind) if not self._value(kind):
                block = self._block(within)
                row = block.rows[self._match(self._value(wanted), block._replace(columns=block.columns[:1]))]
                return self._sheets.value(block.sheet, row, block.columns[_place(self._number(place))])
            case "ROWS" | "COLUMNS", (within,):
                return float(len(getattr(self._block(within), name.lower())))
            case "ROW" | "COLUMN", ():
                self.reads_own_row = True
                return float(self._row if name == "ROW" else self._column)
        raise Unknown

    def _fails(self, node: Node) -> bool:
        try:
            self._of(node)
        except ExcelError:
            return True
        return False

    def _match(self, wanted: Stored, block: Block) -> int:
        for row, column, value in self._sheets.filled(block):
            if wanted is not None and rank(value) == rank(wanted):
                return row - block.rows[0] + column - block.columns[0]
        raise ExcelError

    def _count_if(self, blocks: list[Block], wanted: list[Stored]) -> float:
        if len(blocks) == 1 and not re.search(r"^[<>=]|[*?~]|^$", as_text(wanted[0])):
            return float(self._sheets.count(blocks[0], wanted[0]))
        tests = list(zip(blocks, map(criterion, wanted), strict=True))
        if tests[0][1](None):  # it would count the empty cells too
            raise Unknown
        top, left = blocks[0].rows[0], blocks[0].columns[0]
        return float(
            sum(
                all(
                    holds(self._sheets.value(block.sheet, block.rows[row - top], block.columns[column - left]))
                    for block, holds in tests
                )
                for row, column, _ in self._sheets.filled(blocks[0])
            )
        )


def _place(number: int) -> int:
    if number < 1:
        raise ExcelError
    return number - 1


def _part(whole: range, number: int) -> range:
    """All of it for 0."""
    return range(whole[_place(number)], whole[_place(number)] + 1) if number else whole


def _span(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))
