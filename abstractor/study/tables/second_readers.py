"""Samples sent to second readers, what they read, adjudications and audits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from abstractor.study.storage.database import timestamp
from abstractor.study.storage.queries import column
from abstractor.study.tables import arrangements
from abstractor.study.tables.history import last_action

_Cell = tuple[int | None, int | None, str]  # the first reader's row, the second's, and the field


@dataclass(frozen=True, slots=True)
class Sample:
    id: int
    reader: str
    is_blind: bool
    seed: int | None
    drawn_from: int
    sent_at: str
    merged_at: str | None
    reports: int


class SentSample(NamedTuple):
    id: int
    reader: str
    last_action: tuple[int, str]  # of the reader's file that was merged last


class StoredAudit(NamedTuple):
    id: int
    seed: int
    drawn_from: int
    with_empty: bool
    cells: list[Any]  # report and its name, row, codebook, field, value, any later value, and whether the row is there


def samples(db: Connection) -> list[Sample]:
    found = db.execute(
        "SELECT id, reader, is_blind, seed, drawn_from, sent_at, merged_at, "
        "(SELECT count(*) FROM sample_reports WHERE sample_id = id) FROM samples ORDER BY id"
    )
    return [Sample(*row) for row in found]


def page_list(db: Connection, report_id: int) -> str:
    """As a sample stores it. It changes when a report is split or joined."""
    return " ".join(map(str, arrangements.page_ids(db, report_id)))


def add_sample(
    db: Connection,
    token: str,
    reader: str,
    is_blind: bool,
    seed: int | None,
    drawn_from: int,
    sent_by: str,
    sent: Iterable[tuple[str, int, str, int]],
) -> None:
    """`sent` has each report's pages, its id and pages in the reader's file, and its id here."""
    query = "INSERT INTO samples (token, reader, is_blind, seed, drawn_from, sent_by, sent_at) VALUES (?,?,?,?,?,?,?)"
    sample_id = db.execute(query, (token, reader, is_blind, seed, drawn_from, sent_by, timestamp())).lastrowid
    query = "INSERT INTO sample_reports SELECT id, ?, ?, ?, ?, NULL, NULL FROM reports WHERE id = ?"
    db.executemany(query, ((sample_id, *report) for report in sent))


def sample_with(db: Connection, token: str) -> SentSample | None:
    query = "SELECT id, reader, last_action, last_action_at FROM samples WHERE token = ?"
    found = db.execute(query, (token,)).fetchone()
    return SentSample(found[0], found[1], found[2:]) if found else None


def reports_sent(db: Connection, sample_id: int) -> list[tuple[int, str, int, str]]:
    query = "SELECT report_id, name, copy_id, copy_pages FROM sample_reports JOIN reports ON id = report_id"
    return db.execute(f"{query} WHERE sample_id = ? ORDER BY name", (sample_id,)).fetchall()


def keep_readings(db: Connection, sample_id: int, newest: tuple[int, str], readings: Mapping[int, str | None]) -> None:
    query = "UPDATE samples SET merged_at = ?, last_action = ?, last_action_at = ? WHERE id = ?"
    db.execute(query, (timestamp(), *newest, sample_id))
    db.executemany(
        "UPDATE sample_reports SET reading = ?1, seen_after = coalesce(seen_after, iif(?1 IS NULL, NULL, ?2)) "
        "WHERE report_id = ?3 AND sample_id = ?4",
        [(reading, last_action(db)[0], report_id, sample_id) for report_id, reading in readings.items()],
    )


def merged_readers(db: Connection) -> list[str]:
    return column(db, "SELECT reader FROM samples WHERE merged_at IS NOT NULL GROUP BY reader ORDER BY min(id)")


def reports_read_by(db: Connection, reader: str | None) -> set[int]:
    """By any second reader, if none is named."""
    query = "SELECT report_id FROM sample_reports JOIN samples ON id = sample_id WHERE reading IS NOT NULL"
    return {report_id for (report_id,) in db.execute(f"{query} AND reader = coalesce(?, reader)", (reader,))}


def newest_reading(db: Connection, report_id: int, reader: str) -> tuple[int, str, str, str | None] | None:
    found = db.execute(
        "SELECT sample_id, pages, reading, codebook FROM sample_reports JOIN samples s ON s.id = sample_id "
        "JOIN reports r ON r.id = report_id WHERE report_id = ? AND reader = ? AND reading IS NOT NULL "
        "ORDER BY sample_id DESC",
        (report_id, reader),
    )
    return next(iter(found.fetchall()), None)


def seen_after(db: Connection, report_id: int) -> int | None:
    """The last action before a second reading came in. None too where the first reader began only afterwards."""
    query = (
        "SELECT min(seen_after) FROM sample_reports WHERE report_id = ?1 AND seen_after >= "
        "(SELECT min(a.id) FROM actions_in_force a JOIN decisions ON action_id = a.id WHERE report_id = ?1)"
    )
    return next(iter(column(db, query, report_id)), None)


def row_actions(db: Connection, report_id: int, codebook: str) -> list[Any]:
    return db.execute(
        "SELECT a.id, kind, a.row_id, found_as, j.action_id, reviewer, d.field, value, verdict, empty_reason, "
        "selection FROM actions_in_force a JOIN report_rows r ON r.id = a.row_id "
        "LEFT JOIN decisions d ON d.action_id = a.id LEFT JOIN adjudications j ON j.action_id = a.id "
        "WHERE a.report_id = ? AND codebook = ? ORDER BY a.id",
        (report_id, codebook),
    ).fetchall()


def rows_added_by_adjudication(db: Connection, report_id: int) -> set[int]:
    query = "SELECT first_row FROM adjudications WHERE report_id = ? AND field = '' AND first_value = ''"
    return set(column(db, query, report_id))


def adjudications(db: Connection, report_id: int, sample_id: int) -> dict[_Cell, tuple[str, str]]:
    """For each cell, the second reader's value that was ruled on, and the reason."""
    found = db.execute(
        "SELECT first_row, second_row, field, second_value, reason FROM adjudications j "
        "JOIN actions_in_force a ON a.id = action_id WHERE j.report_id = ? AND sample_id = ? ORDER BY a.id",
        (report_id, sample_id),
    )
    return {row[:3]: row[3:] for row in found}


def add_adjudication(
    db: Connection, report_id: int, sample_id: int, cell: _Cell, values: tuple[str, str], reason: str
) -> None:
    """To the last action, which carried it out."""
    record = last_action(db)[0], report_id, sample_id, *cell, *values, reason
    db.execute("INSERT INTO adjudications VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", record)


def add_audit(
    db: Connection,
    seed: int,
    drawn_from: int,
    with_empty: bool,
    drawn_by: str,
    cells: Iterable[tuple[int, int, str, str]],
) -> None:
    record = seed, drawn_from, with_empty, last_action(db)[0], drawn_by, timestamp()
    audit_id = db.execute("INSERT INTO audits VALUES (NULL, ?, ?, ?, ?, ?, ?)", record).lastrowid
    rows = ((audit_id, position, *cell) for position, cell in enumerate(cells))
    db.executemany("INSERT INTO audit_cells VALUES (?, ?, ?, ?, ?, ?)", rows)


def latest_audit(db: Connection) -> StoredAudit | None:
    query = "SELECT id, seed, drawn_from, with_empty, after_action FROM audits ORDER BY id DESC LIMIT 1"
    if not (audit := db.execute(query).fetchone()):
        return None
    drawn = db.execute(
        "SELECT c.report_id, name, c.row_id, r.codebook, c.field, c.value, "
        "(SELECT d.value FROM actions_in_force a JOIN decisions d ON action_id = a.id "
        " WHERE a.report_id = c.report_id AND a.id > ?2 AND d.row_id = c.row_id AND d.field = c.field "
        " AND verdict != 'bulk_accept' ORDER BY a.id DESC LIMIT 1), "
        "EXISTS (SELECT 1 FROM row_values v WHERE v.report_id = c.report_id AND v.row_id = c.row_id) "
        "FROM audit_cells c JOIN reports r ON r.id = c.report_id WHERE audit_id = ?1 ORDER BY position",
        (audit[0], audit[4]),
    )
    return StoredAudit(audit[0], audit[1], audit[2], bool(audit[3]), drawn.fetchall())
