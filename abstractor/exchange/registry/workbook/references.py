"""Cell references in formulas and ranges: reading them, copying them down, and following rows that are added."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from openpyxl.utils.cell import column_index_from_string, get_column_letter

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_COLUMN, _ROW = r"\$?[A-Z]{1,3}", r"\$?\d{1,7}"
_QUOTED = r"'(?:[^']|'')*'"
_TOKEN = re.compile(
    rf"(?<![\w.$\\])(?:(?P<sheet>{_QUOTED}|(?:\[\d+\])?[\w.]+(?::[\w.]+)?)!)?"
    rf"(?P<area>{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w.(!\[])"
    rf'|"(?:[^"]|"")*"|{_QUOTED}|\[(?:\'.|[^\[\]\'])*\]'  # text and the names of table columns hold no references
)
_CORNER = re.compile(r"(?:(\$?)([A-Z]+))?(?:(\$?)(\d{1,9}))?")


class Corner(NamedTuple):
    column: int  # from 1; 0 in a reference to whole rows
    row: int  # likewise
    column_lock: str = ""
    row_lock: str = ""

    def __str__(self) -> str:
        column = self.column_lock + get_column_letter(self.column) if self.column else ""
        return f"{column}{self.row_lock}{self.row or ''}"


class Area(NamedTuple):
    start: Corner
    end: Corner
    is_cell: bool

    def __str__(self) -> str:
        return str(self.start) if self.is_cell else f"{self.start}:{self.end}"

    @property
    def rows(self) -> range:
        return range(self.start.row or 1, (self.end.row or LAST_ROW) + 1)

    @property
    def columns(self) -> range:
        return range(self.start.column or 1, (self.end.column or LAST_COLUMN) + 1)

    def on_rows(self, start: int, end: int) -> "Area":
        return Area(self.start._replace(row=start), self.end._replace(row=end), self.is_cell and start == end)


@lru_cache(4096)
def area(text: str) -> Area:
    corners = [
        Corner(column_index_from_string(column) if column else 0, int(row or 0), column_lock, row_lock)
        for part in text.split(":")
        for column_lock, column, row_lock, row in _CORNER.findall(part)[:1]
    ]
    return Area(corners[0], corners[-1], len(corners) == 1)


def areas(text: str | None) -> list[Area]:
    return [area(each) for each in (text or "").split()]


def references(formula: str) -> Iterator[tuple[str, Area]]:
    """Each with the name of its sheet, which is empty for the formula's own."""
    return ((_sheet_of(match), area(match["area"])) for match in _TOKEN.finditer(formula) if match["area"])


def sole_reference(text: str) -> tuple[str, Area] | None:
    """Where the text is one reference and nothing else."""
    match = _TOKEN.fullmatch(text)
    return (_sheet_of(match), area(match["area"])) if match and match["area"] else None


def copied(formula: str, down: int, right: int = 0) -> str:
    """As Excel's fill handle would copy it."""

    def move(corner: Corner) -> Corner:
        row = corner.row if corner.row_lock or not corner.row else (corner.row + down - 1) % LAST_ROW + 1
        is_fixed = corner.column_lock or not corner.column
        return Corner(corner.column if is_fixed else (corner.column + right - 1) % LAST_COLUMN + 1, row, *corner[2:])

    return _rewritten(formula, lambda _, old: Area(move(old.start), move(old.end), old.is_cell))


def _rewritten(formula: str, change: Callable[[str, Area], Area]) -> str:
    def rewrite(match: re.Match[str]) -> str:
        if not match["area"]:
            return match[0]
        return match[0].removesuffix(match["area"]) + str(change(_sheet_of(match), area(match["area"])))

    return _TOKEN.sub(rewrite, formula)


def _sheet_of(match: re.Match[str]) -> str:
    name = match["sheet"] or ""
    return name[1:-1].replace("''", "'") if name.startswith("'") else name


@dataclass(frozen=True, slots=True)
class Growth:
    """New rows on one sheet. Where there is too little room above its totals or notes, those move down."""

    sheet: str
    first: int  # of the data
    last: int  # of the data so far; `first` where there is none
    new_last: int
    moved_from: int
    moved_by: int

    def row(self, row: int) -> int:
        return min(row + self.moved_by, LAST_ROW) if row >= self.moved_from else row

    def moved(self, old: Area) -> Area:
        return old.on_rows(self.row(old.start.row), self.row(old.end.row))

    def stretched(self, old: Area) -> Area:
        """An area that reached the end of the data takes in the new rows."""
        new = self.moved(old)
        return new.on_rows(new.start.row, self.new_last) if self.last <= new.end.row < self.new_last else new

    def ends_within(self, formula: str, is_on_sheet: bool) -> bool:
        """Whether it has a range that stops short of the data's end, as the top of a running total does."""
        return any(
            self._is_ours(sheet, is_on_sheet) and not cells.is_cell and 0 < cells.end.row < self.last
            for sheet, cells in references(formula)
            if not cells.end.row_lock
        )

    def _is_ours(self, sheet: str, is_on_sheet: bool) -> bool:
        return sheet.casefold() == self.sheet.casefold() if sheet else is_on_sheet

    def formula(self, formula: str, is_on_sheet: bool = False, is_per_row: bool = False) -> str:
        """A range over all the data goes on covering all of it. A running total or a row's own sum does not grow."""

        def follow(sheet: str, old: Area) -> Area:
            if not self._is_ours(sheet, is_on_sheet):
                return old
            is_one_row = len(old.rows) == 1 and len(old.columns) > 1 and not old.start.row_lock
            slides = not old.end.row_lock and (is_per_row or is_one_row)
            return self.moved(old) if old.is_cell or slides or old.start.row > self.first else self.stretched(old)

        return _rewritten(formula, follow)
