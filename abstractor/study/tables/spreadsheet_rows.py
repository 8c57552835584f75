"""Which row of a spreadsheet each report came from, by a digest of all its cells."""

from sqlite3 import Connection
from typing import Any


def note(db: Connection, report_id: int, digest: str, replacing: bool = False) -> None:
    verb = "REPLACE" if replacing else "INSERT OR IGNORE"
    db.execute(f"{verb} INTO spreadsheet_rows VALUES (?, ?)", (report_id, digest))


def report_of(db: Connection, digest: str) -> tuple[int, str] | None:
    query = "SELECT id, name FROM spreadsheet_rows JOIN reports ON id = report_id WHERE sha256 = ?"
    found = db.execute(query, (digest,)).fetchone()
    return (found[0], found[1]) if found else None


def identities(db: Connection) -> list[Any]:
    query = "SELECT report_id, study_id, record_number FROM given_identities JOIN spreadsheet_rows USING (report_id)"
    return db.execute(f"{query} ORDER BY report_id").fetchall()


def stored_row(db: Connection, report_id: int) -> list[tuple[str, bytes]]:
    """The report's name and the file of its first page, unless it has no pages."""
    query = (
        "SELECT name, content FROM reports r JOIN report_pages p ON p.report_id = r.id AND p.position = 0 "
        "JOIN pages ON pages.id = page_id JOIN files ON files.id = file_id WHERE r.id = ?"
    )
    return db.execute(query, (report_id,)).fetchall()
