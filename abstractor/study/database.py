"""The study's file: making it, recognising it, holding it, and saving to it."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection

import sqlcipher3

from abstractor.study.connecting import address, connect, key_of, new_key
from abstractor.study.file_errors import StorageFailed, storage_errors
from abstractor.study.schema import FORMAT_VERSION, upgrade_script

SUFFIX = ".abstractor"


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def create_file(path: Path, passphrase: str | None = None) -> None:
    """Makes an empty study, and never overwrites anything."""
    try:
        path.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise StorageFailed(f"{path.name} exists already. Open it, or give the new study another name.") from None
    except OSError as error:
        raise StorageFailed(f"{path.name} cannot be created: {error.strerror}. Choose another folder.") from error
    try:
        with storage_errors(path), closing(connect(address(path), new_key(passphrase))) as connection:
            connection.executescript(upgrade_script(0))
    except StorageFailed:
        path.unlink()
        raise


class Database:
    """The one connection to a study. Threads take turns at it, a short transaction each."""

    def __init__(self, path: Path, passphrase: str | None = None) -> None:
        key = key_of(path, passphrase)
        self.passphrase = passphrase if key else None
        self.path = path
        self._turn = threading.RLock()
        with storage_errors(path):
            self._connection = connect(address(path), key)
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
            except sqlcipher3.Error:
                self._connection.close()
                raise

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Saves all or nothing. One inside another is part of the outer one."""
        with self._turn, storage_errors(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN")
            with self._connection:
                yield self._connection

    def close(self) -> None:
        with self._turn, closing(self._connection), suppress(sqlcipher3.Error):  # everything is saved already
            self._connection.execute("PRAGMA journal_mode = DELETE")  # takes the empty journal away
