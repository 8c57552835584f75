"""How far each report has come. The counts are stored, so that a list of thousands needs no report opened."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from abstractor.study.review.report import Review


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


def summarise(review: Review) -> ReportSummary:
    states = [state for row in review.rows for state in row.fields.values()]
    return ReportSummary(
        review.report_id,
        review.name,
        review.codebook.title if review.codebook else "",
        len(states),
        sum(state.is_settled for state in states),
        sum(bool(state.reasons_to_check) and state.is_due for state in states),
        sum(state.is_postponed for state in states),
        len(review.text.problems),
    )


def save_counts(db: Connection, summary: ReportSummary, program: str) -> None:
    counts = (
        summary.id,
        program,
        summary.fields,
        summary.settled,
        summary.marked,
        summary.postponed,
        summary.unread_pages,
    )
    # Merely looking at a report must not wait for the disk.
    if db.execute("SELECT * FROM report_counts WHERE report_id = ?", (summary.id,)).fetchone() != counts:
        db.execute("INSERT OR REPLACE INTO report_counts VALUES (?, ?, ?, ?, ?, ?, ?)", counts)


def outdate_counts(db: Connection, report_ids: Iterable[int]) -> None:
    db.executemany("UPDATE report_counts SET program = '' WHERE report_id = ?", ((id_,) for id_ in report_ids))


def outdated_reports(db: Connection, program: str) -> list[int]:
    query = "SELECT id FROM listed_reports LEFT JOIN report_counts ON report_id = id WHERE program IS NOT ? ORDER BY id"
    return [report_id for (report_id,) in db.execute(query, (program,))]


def summaries(db: Connection, report_id: int | None = None) -> list[ReportSummary]:
    query = (
        "SELECT r.id, r.name, coalesce(title, ''), coalesce(fields, 0), coalesce(settled, 0), coalesce(marked, 0), "
        "coalesce(postponed, 0), coalesce(unread_pages, 0) FROM listed_reports r "
        "LEFT JOIN report_counts ON report_id = r.id "
        "LEFT JOIN (SELECT name, title, max(id) FROM codebooks_in_force GROUP BY name) c ON c.name = r.codebook"
    )
    rows = db.execute(query) if report_id is None else db.execute(f"{query} WHERE r.id = ?", (report_id,))
    return [ReportSummary(*row) for row in rows]
