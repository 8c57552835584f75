"""Every row's values, stored, so that a table of the whole study needs no report opened."""

import zlib
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from abstractor.codebook.model import Codebook
from abstractor.study.review.report import Review

_BETWEEN = "\t"  # no key or value holds one


class RowValues(NamedTuple):
    report_id: int
    row_id: int
    report: str
    values: tuple[str, ...]  # in the codebook's order
    status_codes: str  # a `StatusCode` for each value
    noted: tuple[str, ...]  # the keys of fields with a note


def row_values(review: Review) -> list[RowValues]:
    return [
        RowValues(
            review.report_id,
            row.id,
            review.name,
            tuple(state.value for state in row.fields.values()),
            "".join(state.status_code for state in row.fields.values()),
            tuple(key for key, state in row.fields.items() if state.note),
        )
        for row in sorted(review.rows, key=lambda row: row.id)
    ]


def save_values(db: Connection, review: Review) -> None:
    layout = _layout(review.codebook) if review.codebook else ""
    rows = [
        (row.report_id, row.row_id, layout, _BETWEEN.join(row.values), row.status_codes, _BETWEEN.join(row.noted))
        for row in row_values(review)
    ]
    query = "SELECT * FROM row_values WHERE report_id = ? ORDER BY row_id"
    if db.execute(query, (review.report_id,)).fetchall() != rows:
        db.execute("DELETE FROM row_values WHERE report_id = ?", (review.report_id,))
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


def _layout(codebook: Codebook) -> str:
    keys = _BETWEEN.join(field.key for field in codebook.fields)
    return f"{codebook.name} {zlib.crc32(keys.encode()):x}"
