"""A study as it stands at one moment, copied to memory for someone who may only read it.

No lock is taken, so the holder's saves never wait. Instead, whatever was read during a save is read again.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

import sqlcipher3

from abstractor.study.storage.connecting import address, connect, format_of, journal_of, read_header
from abstractor.study.storage.file_errors import NotAStudy, StorageFailed
from abstractor.study.storage.schema import CACHES, FORMAT_VERSION, upgrade_script
from abstractor.study.storage.untrusted import check_schema

T = TypeVar("T")

# What merely looking at a report writes. Here it is written to memory.
_WRITABLE = {*CACHES, "report_counts", "report_programs", "report_rows", "sqlite_sequence"}
_WRITABLE |= {"date_orders", "made_ids", "row_instances", "highest_instances"}
# Most of the bytes. They are copied in pieces, each short enough to fit between two saves.
_BULKY = ("pages", "analyses")
_ROWS_A_PIECE = 500
_PATIENCE_SECONDS = 20
_WRITES = (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE)


def take_snapshot(path: Path, key: str) -> Connection:
    db = connect(":memory:")
    between_saves = partial(_between_saves, db, path, key)
    version = between_saves(lambda: format_of(db, "live"))
    db.executescript(upgrade_script(0, version))
    triggers = db.execute("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'").fetchall()
    for name, _ in triggers:
        db.execute(f"DROP TRIGGER {name}")
    for table in _BULKY:
        while between_saves(partial(_copy_piece, db, table)):
            pass
    between_saves(partial(_copy_rest, db))
    for _, definition in triggers:
        db.execute(definition)
    if version < FORMAT_VERSION:
        db.executescript(upgrade_script(version))
    # The original files would not fit in memory. This view hides their table, and fetches one when it is wanted.
    db.create_function("original", 1, partial(_original, path, key, version))
    db.execute("CREATE TEMP VIEW files AS SELECT id, path, sha256, added_at, original(sha256) content FROM main.files")
    db.set_authorizer(_allow_only_caches)
    return db


def _copy_piece(db: Connection, table: str) -> bool:
    (last,) = db.execute(f"SELECT coalesce(max(rowid), 0) FROM main.{table}").fetchone()
    piece = f"INSERT OR REPLACE INTO main.{table} SELECT * FROM live.{table} WHERE rowid > ? ORDER BY rowid LIMIT ?"
    return db.execute(piece, (last, _ROWS_A_PIECE)).rowcount == _ROWS_A_PIECE


def _copy_rest(db: Connection) -> None:
    columns = "id, file_id, position"  # which an index holds; an outdated analysis is known by its stamp
    db.execute(f"DELETE FROM main.pages WHERE ({columns}) NOT IN (SELECT {columns} FROM live.pages)")
    missing = "SELECT id FROM live.pages EXCEPT SELECT id FROM main.pages"
    db.execute(f"INSERT INTO main.pages SELECT * FROM live.pages WHERE id IN ({missing})")
    db.execute("INSERT INTO main.files SELECT id, path, sha256, added_at, x'' FROM live.files")
    query = "SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name != 'files'"
    for (table,) in db.execute(f"{query} ORDER BY name = 'sqlite_sequence'").fetchall():
        if table not in (*_BULKY, "keyword_model_files"):  # a reader sees the tags, and never runs the model
            db.execute(f"DELETE FROM main.{table}")
            db.execute(f"INSERT INTO main.{table} SELECT * FROM live.{table}")


def _original(path: Path, key: str, version: int, sha256: str) -> bytes:
    """As an upgrade would leave it."""
    with closing(connect(":memory:")) as db:
        db.executescript(upgrade_script(0, version))
        copy = "INSERT INTO main.files SELECT * FROM live.files WHERE sha256 = ?"
        _between_saves(db, path, key, lambda: db.execute(copy, (sha256,)))
        db.executescript(upgrade_script(version))
        (content,) = db.execute("SELECT content FROM files").fetchone()
    return bytes(content)


def _between_saves(db: Connection, path: Path, key: str, read: Callable[[], T]) -> T:
    """Does `read` on the schema `live`, until no save has overlapped it."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        before = _stamp(path)
        if not _is_saving(path):
            try:
                db.execute("ATTACH ? AS live KEY ?", (address(path, untouched=True), key))
                db.execute("BEGIN")
                check_schema(db, path, "live")
                result = read()
                if not _is_saving(path) and _stamp(path) == before:
                    db.commit()
                    return result
            except (
                sqlcipher3.DatabaseError,
                NotAStudy,
                MemoryError,
            ):  # a torn page can give any of these
                if not _is_saving(path) and _stamp(path) == before:
                    raise
            finally:
                db.rollback()
                with suppress(sqlcipher3.OperationalError):  # it was never attached
                    db.execute("DETACH live")
        time.sleep(0.01)
    raise StorageFailed(
        f"{path.name} cannot be read just now: it is being saved to without a pause, or a crash cut a save short. "
        "Try again later, or open it for work."
    )


def _stamp(path: Path) -> tuple[bytes, int]:
    """Each save changes the header, and one that was taken back changes the time."""
    return read_header(path), path.stat().st_mtime_ns


def _is_saving(path: Path) -> bool:
    """SQLite writes to a file only while its journal begins with a signature."""
    if not journal_of(path).is_file():
        return False
    with suppress(FileNotFoundError), journal_of(path).open("rb") as journal:
        return any(journal.read(8))
    return False


def _allow_only_caches(action: int, table: str | None, *_: str | None) -> int:
    return sqlite3.SQLITE_DENY if action in _WRITES and table not in _WRITABLE else sqlite3.SQLITE_OK
