"""The study's file: making it, holding it, and saving to it."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from enum import Enum, auto
from pathlib import Path
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

import sqlcipher3

from abstractor.study.storage.backups import BACKUP_SUFFIX, keep_automatic_backup, share_backups
from abstractor.study.storage.compacting import compacted, delete_backups_if_due, is_compacting_due
from abstractor.study.storage.connecting import address, connect, format_of, is_key_of, journal_of, new_key, recognise
from abstractor.study.storage.file_errors import (
    NotEncrypted,
    OnlyReadable,
    ScrapsLeft,
    StorageFailed,
    storage_errors,
    writing,
)
from abstractor.study.storage.lock import Lock
from abstractor.study.storage.passphrases import copy_under_key, cover_backups
from abstractor.study.storage.rewriting import delete_former, put_back_former, rewriting
from abstractor.study.storage.schema import FORMAT_VERSION, upgrade_script
from abstractor.study.storage.snapshot import take_snapshot
from abstractor.study.storage.untrusted import check_journal, check_schema
from abstractor.system.files import copy_whole, replacing_path
from abstractor.system.leftovers import delete_leftovers, delete_noted_leftovers

P = ParamSpec("P")
T = TypeVar("T")
SUFFIX = ".abstractor"


class Access(Enum):
    WORK = auto()
    TAKE_OVER = auto()  # from whoever has it, who can then save no more
    NO_UPGRADE = auto()  # for work, but one of an older format only for reading
    READ = auto()  # as it stands now, whoever has it


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def check_name_is_free(path: Path) -> None:
    put_back_former(path)
    if os.path.lexists(path):
        raise StorageFailed(f"{path.name} exists already. Open it, or give the new study another name.")


def create_file(path: Path, passphrase: str | None = None) -> None:
    """Makes an empty study, and never overwrites anything."""
    check_name_is_free(path)
    with writing(f"{path.name} cannot be created"), replacing_path(path) as partial:
        partial.touch(mode=0o600, exist_ok=False)
        with storage_errors(path), closing(connect(address(partial), new_key(passphrase))) as db:
            db.executescript(f"PRAGMA journal_mode = OFF; {upgrade_script(0)}")
        check_name_is_free(path)
        journal_of(path).unlink(missing_ok=True)  # of an earlier study of that name


class Database:
    """The one connection to a study. Threads take turns at it, a short transaction each."""

    def __init__(self, path: Path, reviewer: str, passphrase: str | None = None, access: Access = Access.WORK) -> None:
        self._key, version = recognise(path, passphrase)
        if passphrase and not self._key:
            raise NotEncrypted(
                f"A passphrase was given, but {path.name} has none, and is not encrypted. "
                "Add one in the window, with Study ▸ Passphrase, or open the study without."
            )
        self.path = path = path.resolve()  # one lock, by whichever link it is reached
        self.passphrase = passphrase or None
        self.awaits_upgrade = access is Access.NO_UPGRADE and version < FORMAT_VERSION
        self.is_read_only = access is Access.READ or self.awaits_upgrade
        self.upgrade_notice = ""  # for whoever opened it to pass on
        self._turn = threading.RLock()
        self._lock: Lock | None = None
        self._has_failed = False
        delete_noted_leftovers()
        with storage_errors(path), ExitStack() as opened:
            if self.is_read_only:
                self._connection = opened.enter_context(closing(take_snapshot(path, self._key)))
            else:
                _check_fit_for_work(path)
                self._lock = opened.enter_context(closing(Lock(path, reviewer, access is Access.TAKE_OVER)))
                self._connect()
                opened.callback(self._disconnect)
                delete_leftovers(path.parent)
                with suppress(OSError):
                    delete_former(path)
                share_backups(path)
                if format_of(self._connection) > 1 and is_compacting_due(self._connection):  # 1 has no settings
                    with suppress(StorageFailed):  # a full disk must not keep the study shut
                        self.compact()
                if (version := format_of(self._connection)) < FORMAT_VERSION:
                    self._upgrade(version)
            self._opened = opened.pop_all()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Saves all or nothing. One inside another is part of the outer one."""
        with self._turn, storage_errors(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            with self._recovering():
                changes = self._connection.total_changes
                self._connection.execute("BEGIN")
                try:
                    yield self._connection
                    if self._lock and self._connection.total_changes != changes:
                        self._lock.check()
                    self._connection.commit()
                finally:
                    self._connection.rollback()  # nothing, after a commit

    def run(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs) -> T:
        """One call, as a transaction: `database.run(reports.name_of, report_id)`."""
        with self.transaction() as db:
            return work(db, *args, **named)

    def back_up(self, target: Path) -> None:
        if target.suffix != BACKUP_SUFFIX:  # which also keeps it from replacing a study
            raise StorageFailed(f"A backup's name ends in {BACKUP_SUFFIX}.")
        if not self._lock:
            raise StorageFailed("Only the person who has the study open for work can back it up.")
        with self.transaction() as db, writing(f"{target.name} could not be written"):
            self._lock.check()
            format_of(db)  # any read keeps other programs from writing until the transaction ends
            copy_whole(self.path, target)

    def compact(self) -> None:
        """Leaves no byte in the file of what has been deleted."""
        try:
            with self._turn, self._recovering(), writing(f"{self.path.name} could not be written afresh"):
                delete_backups_if_due(self._connection, self.path)
                try:
                    with compacted(self._connection, self.path, self._key):
                        if self._lock:
                            self._lock.check()
                        self._disconnect()
                finally:
                    self._reconnect()
        except StorageFailed as error:
            cause = "The records are deleted, but scraps of them may stay in the file until it is next opened."
            raise ScrapsLeft(f"{cause} {error}") from error

    def change_passphrase(self, passphrase: str) -> list[Path]:
        """Or adds one. Returns the automatic backups that could not be given it."""
        if not (self._lock and passphrase):
            raise StorageFailed("Only the person who has the study open for work can give it a passphrase.")
        key = new_key(passphrase)
        with self._turn, self._recovering(), writing(f"The passphrase of {self.path.name} could not be set"):
            self._lock.check()
            try:
                with rewriting(self.path) as partial:
                    copy_under_key(self.path, self._key, partial, key)
                    # Before the study, so that after a crash no backup is easier to read than it is.
                    uncovered = cover_backups(self.path, self.passphrase, passphrase)
                    self._lock.check()
                    self._disconnect()
            finally:
                if is_key_of(key, self.path):
                    self._key, self.passphrase = key, passphrase
                self._reconnect()
        return uncovered

    def close(self) -> None:
        with self._turn:
            self._opened.close()

    def _upgrade(self, version: int) -> None:
        backup = keep_automatic_backup(self.path, "before upgrading")
        self._connection.executescript(upgrade_script(version))
        self.upgrade_notice = (
            f"{self.path.name} has been upgraded, and earlier versions of Abstractor no longer open it. "
            f"It is kept as it was in {backup}"
        )

    def _connect(self) -> None:
        self._connection = _connect_for_work(self.path, self._key)
        with writing(f"{self.path.name} cannot be opened"):
            self._file = self.path.stat()

    def _disconnect(self) -> None:
        with closing(self._connection) as db, suppress(sqlcipher3.Error):  # everything is saved already
            db.rollback()
            if not self._is_replaced():
                db.execute("PRAGMA journal_mode = DELETE")  # takes the empty journal away

    def _is_replaced(self) -> bool:
        """As by whoever took over, then erased or restored. SQLite would play their journal back into our file."""
        with suppress(OSError):
            return not os.path.samestat(self._file, self.path.stat())
        return False

    def _reconnect(self) -> None:
        former, self._connection = self._connection, connect(":memory:")  # a stand-in, should the drive be away
        former.close()
        self._has_failed = True
        self._connect()
        self._has_failed = False

    @contextmanager
    def _recovering(self) -> Iterator[None]:
        """A file that was open when its share went away stays dead after the share is back."""
        if self._lock and (self._has_failed or self._is_replaced()):
            self._lock.check()
            self._reconnect()
        try:
            with storage_errors(self.path):
                yield
        except StorageFailed:
            self._has_failed = True
            if self._lock:
                self._lock.check()  # which can tell the cause better
            raise


def _connect_for_work(path: Path, key: str) -> Connection:
    check_journal(path)
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(connect(address(path), key)))
        check_schema(db, path)
        # The first steps delete the journal, where a kill may have left text. TRUNCATE empties it after each save.
        db.executescript(
            "PRAGMA journal_mode = TRUNCATE; PRAGMA journal_mode = DELETE; PRAGMA journal_mode = TRUNCATE;"
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN IMMEDIATE; COMMIT;"
        )
        on_failure.pop_all()
    return db


def _check_fit_for_work(path: Path) -> None:
    if path.suffix == BACKUP_SUFFIX:
        raise OnlyReadable(f"{path.name} is a backup. To work on it, restore it.")
    if not os.access(path, os.W_OK):
        raise OnlyReadable(f"{path.name} cannot be opened for work: it or its folder is read-only for you.")
