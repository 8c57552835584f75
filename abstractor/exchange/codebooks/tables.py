"""A codebook's rows in a spreadsheet, found by their headings."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from abstractor.codebook.faults import Place
from abstractor.codebook.loading import CodebookError, whole_settings
from abstractor.codebook.model import Codebook
from abstractor.codebook.parts import ExpansionError
from abstractor.codebook.settings import Settings
from abstractor.exchange.codebooks.problems import problem_of, problems
from abstractor.exchange.codebooks.source import codebook_of
from abstractor.tables import Table, find_headings, plain_heading

_PROBLEMS_NAMED = 10
_LIKE_A_HEADING = 0.8


class Record(NamedTuple):
    where: str
    cells: dict[str, str]  # the filled ones, by setting

    def error(self, message: str) -> CodebookError:
        return CodebookError(f"{self.where}: {message}")


class Imported(NamedTuple):
    codebook: Codebook
    notes: tuple[str, ...] = ()  # what was left out or guessed


def find_records(
    tables: Sequence[Table], settings: Mapping[str, str], needed: Collection[str], notes: list[str] | None = None
) -> list[Record] | None:
    """The rows of the first table with the needed columns. `settings` gives the setting that each heading means.

    With `notes`, other columns are noted there, and one that looks like a misspelt setting is refused.
    """
    meanings = {plain_heading(heading): setting for heading, setting in settings.items()}

    def columns_of(headings: Sequence[str]) -> list[str]:
        return [meanings.get(plain_heading(heading), "") for heading in headings]

    for table in tables:
        if (at := find_headings(table.rows, lambda row: set(needed) <= set(columns_of(row)))) is None:
            continue
        heading_row, columns = Record(f"{table.name}, row {at + 1}", {}), columns_of(table.rows[at])
        for heading, column in zip(table.rows[at], columns, strict=True):
            if column and columns.count(column) > 1:
                raise heading_row.error(f"There are two columns for “{heading}”. Remove one.")
            if notes is not None and plain_heading(heading) and not column:
                if meant := get_close_matches(plain_heading(heading), meanings, 1, _LIKE_A_HEADING):
                    remedy = f"Write “{meanings[meant[0]].replace('_', ' ')}”, or name it something else."
                    raise heading_row.error(f"“{heading}” is not a setting. {remedy}")
                notes.append(f"{heading_row.where}: The column “{heading}” is no setting, and is left out.")
        return list(_records(table, at, columns))
    return None


def _records(table: Table, heading_row: int, columns: Sequence[str]) -> Iterator[Record]:
    for number, row in enumerate(table.rows[heading_row + 1 :], heading_row + 2):
        cells = {column: text.strip() for column, text in zip(columns, row, strict=False) if column and text.strip()}
        if cells and row != table.rows[heading_row]:
            yield Record(f"{table.name}, row {number}", cells)


def whole_number(record: Record, text: str, what: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,15}([.,]0+)?", text := text.replace("−", "-")):
        raise record.error(f"{what} must be a whole number, not “{text}”.")
    return int(re.split("[.,]", text)[0])


def checked_codebook(settings: Settings, origins: Mapping[Place, str], name: str) -> Codebook:
    """`origins` gives the sheet and row that each part came from, for the errors."""
    try:
        settings = whole_settings(settings)
        found = problems(settings)
    except ExpansionError as error:
        found = [problem_of(error.fault)]
    messages = []
    for place, message, *_ in found[:_PROBLEMS_NAMED]:
        known = (origins[place[:end]] for end in range(len(place), 0, -1) if place[:end] in origins)
        messages.append(f"{next(known, name)}: {message}")
    if messages:
        raise CodebookError("\n".join(messages))
    return codebook_of(settings, name)
