"""Small choices that a study remembers. They are outside its history, and undo leaves them alone."""

from sqlite3 import Connection


def setting(db: Connection, name: str) -> str | None:
    found = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return found[0] if found else None


def keep_setting(db: Connection, name: str, value: str) -> None:
    db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))
