"""Every row's values, stored, so that a table of the whole study needs no report opened."""

import zlib
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any, NamedTuple

from abstractor.codebook.model import Codebook

_BETWEEN = "\t"  # no key or value holds one


class RowValues(NamedTuple):
    report_id: int
    row_id: int
    report: str
    values: tuple[str, ...]  # in the codebook's order
    status_codes: str  # a `StatusCode` for each value
    noted: tuple[str, ...]  # the keys of fields with a note


def save_values(db: Connection, report_id: int, codebook: Codebook | None, values: Iterable[RowValues]) -> None:
    layout = _layout(codebook) if codebook else ""
    rows = [
        (row.report_id, row.row_id, layout, _BETWEEN.join(row.values), row.status_codes, _BETWEEN.join(row.noted))
        for row in values
    ]
    query = "SELECT * FROM row_values WHERE report_id = ? ORDER BY row_id"
    if db.execute(query, (report_id,)).fetchall() != rows:
        db.execute("DELETE FROM row_values WHERE report_id = ?", (report_id,))
        db.executemany("INSERT INTO row_values VALUES (?, ?, ?, ?, ?, ?)", rows)


def stored_values(db: Connection, codebook: Codebook, report_ids: range) -> Iterable[RowValues]:
    """A row saved under other fields is left out until it has been brought up to date."""
    found = db.execute(
        "SELECT report_id, row_id, name, cells, standings, noted FROM row_values JOIN reports ON id = report_id "
        "WHERE report_id >= ? AND report_id < ? AND +codebook = ? AND layout = ?",
        (report_ids.start, report_ids.stop, codebook.name, _layout(codebook)),
    )
    for report_id, row_id, name, cells, status_codes, noted in found:
        notes = tuple(noted.split(_BETWEEN)) if noted else ()
        yield RowValues(report_id, row_id, name, tuple(cells.split(_BETWEEN)), status_codes, notes)


def hidden_decisions(db: Connection, report_ids: range, hiding: str, empty: str) -> list[Any]:
    """Row, field, verdict and reason: all of a row with any `hiding` status code, and those that give a reason."""
    return db.execute(
        "SELECT d.row_id, field, verdict, empty_reason FROM actions_in_force a JOIN decisions d ON action_id = a.id "
        "JOIN row_values v ON v.report_id = a.report_id AND v.row_id = d.row_id "
        "WHERE a.report_id >= ?1 AND a.report_id < ?2 AND standings GLOB ?3 "
        "AND (empty_reason NOT NULL OR standings GLOB ?4) ORDER BY a.id",
        (report_ids.start, report_ids.stop, f"*[{empty}{hiding}]*", f"*[{hiding}]*"),
    ).fetchall()


def _layout(codebook: Codebook) -> str:
    keys = _BETWEEN.join(field.key for field in codebook.fields)
    return f"{codebook.name} {zlib.crc32(keys.encode()):x}"
