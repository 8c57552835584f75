"""A list of the study's patients: study ids, with record numbers, dates of operation, or both."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from abstractor.codebook.dates import Reading, date_readings
from abstractor.errors import AbstractorError
from abstractor.ids import plain_code
from abstractor.linking.headers.wording import spelt_out, wording
from abstractor.linking.identifiers import Fault, cause_of, fault_of, unwrapped
from abstractor.tables import Table, cell_at, date_text, find_headings, plain_heading


class CohortError(AbstractorError):
    pass


class Member(NamedTuple):
    study_id: str
    record_number: str = ""
    days: tuple[str, ...] = ()  # ISO; two where the list leaves the order of day and month open


class _Columns(NamedTuple):
    study_id: int
    record_number: int | None
    date: int | None


def read_cohort(tables: Sequence[Table], name: str) -> list[Member]:
    """One member for each patient and date."""
    found = [each for table in tables if (each := _headed(table))]
    if not found:
        raise CohortError(f"{name} has no column headed “Study id”. Others may be “Record number” and “Surgery date”.")
    lines = list(_lines(*max(found, key=lambda each: _count(each[2]))))
    orders = {readings[0].order: where for where, _, _, readings in lines if len(readings) == 1}
    if "day first" in orders and "month first" in orders:
        raise CohortError(
            f"{orders['day first']} has the day first, and {orders['month first']} the month. Write all dates alike."
        )
    members: dict[Member, None] = {}
    ids: dict[str, str] = {}
    for where, study_id, number, readings in lines:
        if number and (other := ids.setdefault(plain_code(number), study_id)).casefold() != study_id.casefold():
            raise CohortError(f"{where}: record number {number} has two study ids, {other} and {study_id}. Keep one.")
        days = [reading for reading in readings if reading.order in orders] or readings
        members[Member(study_id, number, tuple(reading.day.isoformat() for reading in days))] = None
    if not members:
        raise CohortError(f"{name} lists no patient under its headings.")
    return list(members)


def _headed(table: Table) -> tuple[Table, int, _Columns] | None:
    rows = (_columns(headings, f"{table.name}, row {at + 1}") for at, headings in enumerate(table.rows))
    at = find_headings(rows, _count)
    return (table, at, columns) if at is not None and (columns := _columns(table.rows[at], table.name)) else None


def _count(columns: _Columns | None) -> int:
    return sum(column is not None for column in columns or ())


def _columns(headings: Sequence[str], where: str) -> _Columns | None:
    words = wording()
    plain = [plain_heading(re.sub(r"\(.*\)", "", heading.replace("#", "no"))) for heading in headings]
    taken: set[int] = set()

    def find(*ranked: tuple[str, ...]) -> int | None:
        for labels in ranked:
            names = {plain_heading(label.replace("#", "no")) for label in spelt_out(labels)}
            columns = [at for at, heading in enumerate(plain) if heading in names and at not in taken]
            if len(columns) > 1:
                raise CohortError(
                    f"{where}: “{headings[columns[0]]}” and “{headings[columns[1]]}” mean the same. Keep one."
                )
            if columns:
                taken.update(columns)
                return columns[0]
        return None

    if (study_id := find(*words.study_ids)) is None:
        return None
    return _Columns(study_id, find(*words.record_numbers), find(*words.operation_dates, words.plain_dates))


def _lines(table: Table, heading_row: int, columns: _Columns) -> Iterator[tuple[str, str, str, list[Reading]]]:
    for line, row in enumerate(table.rows[heading_row + 1 :], heading_row + 2):
        where = f"{table.name}, row {line}"
        cells = [" ".join(cell_at(row, at).split()) for at in columns]
        study_id, number, date = ("" if fault_of(cell) is Fault.NO_VALUE else cell for cell in cells)
        study_id, number = unwrapped(study_id), unwrapped(number)
        is_remark = not (number or date) and (" " in study_id or not any(map(str.isdigit, study_id)))
        if row == table.rows[heading_row] or is_remark:
            continue
        if not study_id:
            cause = f": {cause_of(cells[0])}" if cells[0] else ""
            raise CohortError(f"{where} has no study id{cause}. Give it one, or remove the row.")
        for code, is_needed in ((study_id, True), (number, False)):
            if (fault := fault_of(code, is_cell=True)) is Fault.ROUNDED:
                remedy = "Format the column as text and retype it."
                raise CohortError(f"{where}: a spreadsheet has rounded “{code}”. {remedy}")
            if fault:
                remedy = "remove the row" if is_needed else "empty the cell"
                raise CohortError(f"{where}: {cause_of(code)}. Type the real one, or {remedy}.")
        readings = date_readings(date_text(date))
        if date and not readings:
            raise CohortError(f"{where}: “{date}” is not a date. Write it as 2024-03-27 or 27 Mar 2024.")
        yield where, study_id, number, readings
