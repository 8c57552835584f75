"""A study's rows for people outside it. They are built anew from what is known to be safe, and never filtered."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from abstractor.codebook.model import Codebook, Field
from abstractor.exchange.destination import ExportError
from abstractor.exchange.operations import OperationRow, Operations
from abstractor.exchange.records import Cell, ExportOptions, Record
from abstractor.exchange.sheets.operations_sheet import FROM_LINKING, Key, operations_sheet, row_keys
from abstractor.exchange.sheets.sheet import Sheet, Value, unused_name

_SHORTEST_RECORD_NUMBER = 5
_DAYS = "days from the first operation"


def shared_sheet(operations: Operations, options: ExportOptions) -> tuple[Sheet, list[tuple[Value, ...]]]:
    """The sheet, and its rows for the dictionary. The caller has made sure of the study ids."""
    firsts = {row.study_id: row.date for row in operations.rows if row.operation == 1}
    books = [_SafeCodebook(codebook, operations.rows) for codebook in operations.codebooks]
    if not (books := [book for book in books if book.codebook.fields]):
        raise ExportError("Every field of these reports is free text, which may name a patient. Nothing can be shared.")
    rows = [
        replace(row, records={book.name: book.record(row, firsts) for book in books if book.name in row.records})
        for row in operations.rows
    ]
    keys = [
        *(key for key in row_keys(rows) if key.name in ("study_id", "operation", "side")),
        Key("year", "Year of the operation", FROM_LINKING, "number", [_year(row.date) for row in rows]),
        Key("days", _DAYS.capitalize(), FROM_LINKING, "number", [_days(row.date, row, firsts) for row in rows]),
    ]
    safe = Operations([book.codebook for book in books], rows, [])
    return operations_sheet(safe, keys, "operations", options, names_reports=False)


def withheld_fields(codebook: Codebook, rows: Sequence[OperationRow]) -> list[Field]:
    """Free text, and any number that is the patient's record number."""

    def identifies(field: Field) -> bool:
        return any(
            len(value := row.records[codebook.name].cells[field.key].value) >= _SHORTEST_RECORD_NUMBER
            and value == number_in(row.record_number)
            for row in rows
            if codebook.name in row.records
        )

    return [
        field
        for field in codebook.fields
        if field.kind not in ("choice", "length", "number", "date") or (field.kind == "number" and identifies(field))
    ]


def number_in(identifier: str) -> str:
    """Its digits, without leading zeros."""
    return re.sub(r"\D", "", identifier).lstrip("0")


class _SafeCodebook:
    def __init__(self, codebook: Codebook, rows: Sequence[OperationRow]) -> None:
        self.name = codebook.name
        withheld = {field.key for field in withheld_fields(codebook, rows)}
        taken = {field.key.casefold() for field in codebook.fields}
        self._parts = {
            field.key: list(_date_fields(field, taken)) if field.kind == "date" else [field]
            for field in codebook.fields
            if field.key not in withheld
        }
        fields = tuple(part for parts in self._parts.values() for part in parts)
        keys = {field.key for field in fields}
        joined = tuple(each for each in codebook.joined if keys.issuperset(each.field_keys))
        self.codebook = codebook.model_copy(update={"fields": fields, "joined": joined})

    def record(self, row: OperationRow, firsts: dict[str, str]) -> Record:
        cells = {}
        for key, parts in self._parts.items():
            cell = row.records[self.name].cells[key]
            values = [cell.value] if len(parts) == 1 else [_year(cell.value), _days(cell.value, row, firsts)]
            for part, value in zip(parts, values, strict=True):
                text = "" if value is None else str(value)
                cells[part.key] = Cell(
                    text, cell.status, empty_reason=cell.empty_reason, needs_second_look=cell.needs_second_look
                )
        return Record(row.study_id, cells)


def _date_fields(field: Field, taken: set[str]) -> Iterator[Field]:
    for ending, meaning in (("year", "year"), ("days", _DAYS)):
        key = unused_name(f"{field.key}_{ending}", taken, 64)
        yield Field(key=key, label=f"{field.label}: {meaning}", kind="number", group=field.group)


def _year(day: str) -> int | None:
    return date.fromisoformat(day).year if day else None


def _days(day: str, row: OperationRow, firsts: dict[str, str]) -> int | None:
    first = firsts.get(row.study_id)
    return (date.fromisoformat(day) - date.fromisoformat(first)).days if day and first else None
