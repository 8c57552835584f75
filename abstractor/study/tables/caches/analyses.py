"""What the machine made of each report, packed, under the stamp of all that it was made from."""

from sqlite3 import Connection


def stored(db: Connection, report_id: int, stamp: str) -> bytes | None:
    found = db.execute("SELECT analysis FROM analyses WHERE report_id = ? AND stamp = ?", (report_id, stamp)).fetchone()
    return found[0] if found else None


def save(db: Connection, report_id: int, stamp: str, packed: bytes) -> None:
    db.execute("REPLACE INTO analyses VALUES (?, ?, ?)", (report_id, stamp, packed))
