"""The decided values that a new version of the program disputes, stored, so that listing them opens no report."""

from collections.abc import Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple


class DisputedValue(NamedTuple):
    """Values are as the window shows them."""

    report: str
    report_id: int
    row_id: int
    side: str  # or specimen; empty where the report has one row
    field: str  # its key; empty for a row that only the new version finds
    label: str
    decided: str
    suggested: str
    evidence: str


def save_disputed(db: Connection, report_id: int, disputed: Sequence[DisputedValue]) -> None:
    rows = [each[1:] for each in disputed]
    if db.execute("SELECT * FROM disputed_values WHERE report_id = ? ORDER BY rowid", (report_id,)).fetchall() != rows:
        db.execute("DELETE FROM disputed_values WHERE report_id = ?", (report_id,))
        db.executemany("INSERT INTO disputed_values VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def stored_disputed(db: Connection, report_ids: range) -> Iterator[DisputedValue]:
    found = db.execute(
        "SELECT name, d.* FROM disputed_values d JOIN listed_reports ON id = report_id "
        "WHERE report_id >= ? AND report_id < ? ORDER BY report_id, d.rowid",
        (report_ids.start, report_ids.stop),
    )
    return map(DisputedValue._make, found)
