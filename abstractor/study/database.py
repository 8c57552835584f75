"""The study's file: making it, recognising it, holding it, and saving to it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from abstractor.errors import AbstractorError
from abstractor.study.schema import APPLICATION_ID, FORMAT_VERSION, upgrade_script

SUFFIX = ".abstractor"


class NotAStudy(AbstractorError):
    pass


class NewerStudy(AbstractorError):
    pass


class StudyInUse(AbstractorError):
    pass


class StorageFailed(AbstractorError):
    pass


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def create_file(path: Path) -> None:
    """Makes an empty study, and never overwrites anything."""
    try:
        path.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise StorageFailed(f"{path.name} exists already. Open it, or give the new study another name.") from None
    except OSError as error:
        raise StorageFailed(f"{path.name} cannot be created: {error.strerror}. Choose another folder.") from error
    try:
        with _storage_errors(path), closing(sqlite3.connect(path)) as connection:
            connection.executescript(upgrade_script(0))
    except StorageFailed:
        path.unlink()
        raise


class Database:
    """The one connection to a study. Threads take turns at it, a short transaction each."""

    def __init__(self, path: Path) -> None:
        _check_header(path)
        self.path = path
        self._turn = threading.RLock()
        with _storage_errors(path):
            self._connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
            try:
                # The lock lasts until closing, and the system frees it after a crash. Under that lock only
                # TRUNCATE empties the journal, which holds report text, after each save.
                self._connection.executescript(
                    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL;"
                    "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
                    "PRAGMA trusted_schema = OFF; BEGIN EXCLUSIVE; COMMIT;"
                )
                (version,) = self._connection.execute("PRAGMA user_version").fetchone()
                if version < FORMAT_VERSION:
                    self._connection.executescript(upgrade_script(version))
            except sqlite3.Error:
                self._connection.close()
                raise

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Saves all or nothing. One inside another is part of the outer one."""
        with self._turn, _storage_errors(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN")
            with self._connection:
                yield self._connection

    def close(self) -> None:
        with self._turn, closing(self._connection), suppress(sqlite3.Error):  # everything is saved already
            self._connection.execute("PRAGMA journal_mode = DELETE")  # takes the empty journal away


def _check_header(path: Path) -> None:
    # Read as plain bytes, because SQLite may write to a file that it merely opens, to finish a journal.
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise StorageFailed(f"{path.name} cannot be opened: {error.strerror}. Check that it is still there.") from error
    if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise NotAStudy(f"{path.name} is not an Abstractor study. To read a report, add it to a study.")
    if int.from_bytes(header[60:64]) > FORMAT_VERSION:
        raise NewerStudy(f"{path.name} was saved by a newer Abstractor. Update Abstractor to open it.")


@contextmanager
def _storage_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # faults of the program, which no remedy of the user's would mend
    except sqlite3.DatabaseError as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            raise StudyInUse(
                f"{path.name} is open in another window or on another computer. Close it there."
            ) from error
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise StorageFailed(f"{path.name} is damaged. Go back to a copy of it.") from error
        raise StorageFailed(
            f"{path.name} could not be read or saved ({error}). Earlier work is kept. "
            "Check that its drive is connected, has room and can be written to, then try again."
        ) from error
