"""A Word file's paragraphs and tables as lines that stand as those of a scan do: columns line up, two spaces apart."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from abstractor.reading.formats.word.placeholders import padded, width_of

TWIPS_A_CHARACTER = 100
_GAP = 2
_TAB = 8
_WIDEST_COLUMN = 60
_MOST_COLUMNS = 63  # as in Word
_FARTHEST_COLUMN = 160
_STATEMENT = re.compile(r":\s*\S")


class Cell(NamedTuple):
    column: int
    span: int
    lines: list[str]


def paragraph_lines(text: str, indent: int, stops: Sequence[int]) -> list[str]:
    """`indent` and the tab `stops` are in characters."""
    lines = []
    for line in text.split("\n"):
        first, *others = line.split("\t")
        laid = " " * min(max(indent, 0), _WIDEST_COLUMN) + first
        for part in others:
            usual = (width_of(laid) // _TAB + 1) * _TAB
            stop = min((stop for stop in stops if width_of(laid) < stop < _FARTHEST_COLUMN), default=usual)
            laid = padded(laid, max(stop, width_of(laid) + _GAP)) + part
        lines.append(laid.rstrip())
    return lines


def table_lines(rows: Sequence[Sequence[Cell]]) -> Iterator[list[str]]:
    """The lines of each row."""
    widths: dict[int, int] = {}
    for row in rows:
        for cell in [] if _is_layout(row) else row[:-1]:
            width = max(map(width_of, cell.lines), default=0)
            if cell.span == 1 and cell.column < _MOST_COLUMNS and width <= _WIDEST_COLUMN:
                widths[cell.column] = max(widths.get(cell.column, 0), width + _GAP)
    for row in rows:
        if _is_layout(row):
            yield [line for cell in row for line in (*cell.lines, "")]
            continue
        starts = [sum(width for column, width in widths.items() if column < cell.column) for cell in row]
        lines = []
        for parts in zip_longest(*(cell.lines for cell in row), fillvalue=""):
            line = ""
            for start, part in zip(starts, parts, strict=True):
                if part:
                    line = padded(line, max(start, width_of(line) + _GAP if line else 0)) + part
            lines.append(line)
        yield lines


def _is_layout(row: Sequence[Cell]) -> bool:
    """Two columns of text are read one after the other, but a column of labels stays beside its values."""
    long = [cell for cell in row if len(cell.lines) > 1]
    return len(long) > 1 and any(len(line) > _WIDEST_COLUMN or _STATEMENT.search(line) for line in long[0].lines)
