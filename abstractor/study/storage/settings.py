"""Small choices that a study remembers. They are outside its history, and undo leaves them alone."""

from sqlite3 import Connection

from abstractor.linking.date_order import DATE_ORDER

BACKUPS = "backups"  # the paths of those that a person asked for, one a line


def setting(db: Connection, name: str) -> str | None:
    found = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return found[0] if found else None


def all_settings(db: Connection) -> dict[str, str]:
    return dict(db.execute("SELECT name, value FROM settings"))


def keep_setting(db: Connection, name: str, value: str) -> None:
    db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


def hospital_orders(db: Connection) -> dict[str, str]:
    """The settings that answer for one letterhead: each one's name, with that letterhead's plain code."""
    names = sorted(all_settings(db))
    return {name: name.removeprefix(f"{DATE_ORDER} ") for name in names if name.startswith(f"{DATE_ORDER} ")}
