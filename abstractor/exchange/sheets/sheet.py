"""A rectangle of typed values, which the workbook and CSV writers both take."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

Value = str | int | float | date | None  # None is an empty cell

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LONGEST_TEXT = 16_000  # Excel's cells hold 32,767 UTF-16 units, and a character can take two
_CUT = " […]"


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    values: Sequence[Value]
    meaning: str = ""
    unreviewed: bool = False
    status_column: int | None = None  # the index of the column that says which of these cells need checking


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    columns: Sequence[Column]

    @classmethod
    def from_rows(cls, name: str, header: Sequence[str], rows: Sequence[Sequence[Value]]) -> "Sheet":
        return cls(name, [Column(title, [row[index] for row in rows]) for index, title in enumerate(header)])


def cell_text(text: str) -> str:
    """Text that any spreadsheet program can hold."""
    if len(text) > _LONGEST_TEXT:
        text = text[: _LONGEST_TEXT - len(_CUT)] + _CUT
    return _UNPRINTABLE.sub(" ", text)


def unused_name(wanted: str, taken: set[str], longest: int) -> str:
    """`wanted`, shortened and numbered as needed, and added to `taken`. Excel and Windows both ignore case."""
    name, number = wanted[:longest], 1
    while name.casefold() in taken:
        number += 1
        name = f"{wanted[: longest - len(str(number)) - 1]}_{number}"
    taken.add(name.casefold())
    return name
