"""How far each report has come. The counts are stored, so that a list of thousands needs no report opened."""

from collections.abc import Collection, Iterable
from sqlite3 import Connection
from typing import NamedTuple

from abstractor.study.storage.queries import column, listed
from abstractor.study.storage.schema import CACHES


class ReportSummary(NamedTuple):
    id: int
    name: str
    type_title: str  # empty where no codebook is set
    fields: int
    settled: int
    marked: int
    postponed: int
    unread_pages: int

    @property
    def is_done(self) -> bool:
        return 0 < self.fields == self.settled

    @property
    def due(self) -> int:
        """Fields that are neither settled nor put off."""
        return self.fields - self.settled - self.postponed


def save_counts(db: Connection, summary: ReportSummary, program: str) -> None:
    counts = summary.id, program, *summary[ReportSummary._fields.index("fields") :]
    # Merely looking at a report must not wait for the disk.
    if db.execute("SELECT * FROM report_counts WHERE report_id = ?", (summary.id,)).fetchone() != counts:
        db.execute("INSERT OR REPLACE INTO report_counts VALUES (?, ?, ?, ?, ?, ?, ?)", counts)


def outdate_counts(db: Connection, report_ids: Iterable[int]) -> None:
    db.executemany("UPDATE report_counts SET program = '' WHERE report_id = ?", ((id_,) for id_ in report_ids))


def clear_caches(db: Connection, report_ids: Collection[int]) -> None:
    """The counts stay on show until they are brought up to date."""
    for table in CACHES:
        db.execute(f"DELETE FROM {table} WHERE report_id IN {listed(report_ids)}")
    outdate_counts(db, report_ids)


def worked_on(db: Connection) -> set[int]:
    return set(column(db, "SELECT report_id FROM report_counts WHERE settled + postponed"))


def outdated_reports(db: Connection, program: str) -> list[int]:
    query = "SELECT id FROM listed_reports LEFT JOIN report_counts ON report_id = id WHERE program IS NOT ? ORDER BY id"
    return column(db, query, program)


def summaries(db: Connection, report_id: int | None = None) -> list[ReportSummary]:
    query = (
        "SELECT r.id, r.name, coalesce(title, ''), coalesce(fields, 0), coalesce(settled, 0), coalesce(marked, 0), "
        "coalesce(postponed, 0), coalesce(unread_pages, 0) FROM listed_reports r "
        "LEFT JOIN report_counts ON report_id = r.id "
        "LEFT JOIN (SELECT name, title, max(id) FROM codebooks_in_force GROUP BY name) c ON c.name = r.codebook"
    )
    rows = db.execute(query) if report_id is None else db.execute(f"{query} WHERE r.id = ?", (report_id,))
    return [ReportSummary(*row) for row in rows]
