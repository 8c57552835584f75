"""One row for each patient, operation and side, with the fields of its reports side by side."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from abstractor.codebook.model import Codebook
from abstractor.exchange.operations import OperationRow, Operations
from abstractor.exchange.records import ExportOptions, Table
from abstractor.exchange.sheets.data_sheet import LONGEST_COLUMN_NAME, data_sheet
from abstractor.exchange.sheets.sheet import Column, Sheet, Value, unused_name

_REVIEW, _UNREVIEWED = "review_", "unreviewed_"
FROM_LINKING = "From the linking of its reports, whether or not their fields are reviewed"


class Key(NamedTuple):
    """A column that tells the rows apart."""

    name: str
    label: str
    holds: str
    type: str
    values: Sequence[Value]


class _Described(NamedTuple):
    column: Column
    description: tuple[Value, ...]  # its line of the dictionary, after the sheet and the column
    status: str = ""  # the name of the column that says which of its cells need checking


def row_keys(rows: Sequence[OperationRow]) -> list[Key]:
    dates = [date.fromisoformat(row.date) if row.date else None for row in rows]
    numbers = [row.record_number or None for row in rows]
    return [
        Key("study_id", "Study id", "The patient", "text", [row.study_id or None for row in rows]),
        Key("record_number", "Record number", FROM_LINKING, "text", numbers),
        Key("operation", "Operation", "From 1, in the patient's order", "number", [row.operation for row in rows]),
        Key("side", "Side", FROM_LINKING, "text", [row.side or None for row in rows]),
        Key("date", "Date of the operation", FROM_LINKING, "date", dates),
    ]


def operations_sheet(
    operations: Operations, keys: Sequence[Key], name: str, options: ExportOptions, names_reports: bool = True
) -> tuple[Sheet, list[tuple[Value, ...]]]:
    """The sheet, and its rows for the dictionary."""
    entries = [
        _Described(Column(key.name, key.values, f"{key.label}. {key.holds}."), (*key[1:4], *[""] * 5)) for key in keys
    ]
    taken = {key.name for key in keys}
    for codebook, prefix in zip(operations.codebooks, prefixes(operations.codebooks), strict=True):
        entries += _of_codebook(operations.rows, codebook, prefix, options, taken, names_reports)
    entries.sort(key=lambda entry: entry.column.name.startswith(_REVIEW))
    places = {entry.column.name: index for index, entry in enumerate(entries)}
    sheet = Sheet(name, [replace(entry.column, status_column=places.get(entry.status)) for entry in entries])
    return sheet, [(name, entry.column.name, *entry.description) for entry in entries]


def prefixes(codebooks: Sequence[Codebook]) -> list[str]:
    """The last word of each name, as in pathology_procedure, or all of it where two end alike."""
    words = [re.findall(r"[^\W_]+", codebook.name.lower()) for codebook in codebooks]
    uses = Counter(own[-1] for own in words)
    return [own[-1] if uses[own[-1]] == 1 and own[-1][0].isalpha() else "_".join(own) for own in words]


def _of_codebook(
    rows: Sequence[OperationRow],
    codebook: Codebook,
    prefix: str,
    options: ExportOptions,
    taken: set[str],
    names_reports: bool,
) -> Iterator[_Described]:
    records = {at: row.records[codebook.name] for at, row in enumerate(rows) if codebook.name in row.records}
    if not records:
        return
    sheet, dictionary = data_sheet(Table(codebook, list(records.values())), "", options)
    titles = [unused_name(_prefixed(column, prefix), taken, LONGEST_COLUMN_NAME) for column in sheet.columns]
    for column, title, line in zip(sheet.columns, titles, dictionary, strict=True):
        if column.name == "row" or (column.name == "report" and not names_reports):
            continue
        own = dict(zip(records, column.values, strict=True))
        absent, description = None, line[2:]
        if column.name == "review":
            absent, description = "no report", (*line[2:6], f"{line[6]}; no report", *line[7:])
        values = [own.get(at, absent) for at in range(len(rows))]
        status = "" if column.status_column is None else titles[column.status_column]
        yield _Described(replace(column, name=title, values=values), description, status)


def _prefixed(column: Column, prefix: str) -> str:
    """What says that a column holds no reviewed value stays in front."""
    lead = _UNREVIEWED if column.unreviewed else _REVIEW if column.name.startswith(_REVIEW) else ""
    return f"{lead}{prefix}_{column.name.removeprefix(lead)}"
