"""Writing a study and its automatic backups under a new passphrase."""

import os
from contextlib import closing, suppress
from pathlib import Path

from abstractor.errors import AbstractorError
from abstractor.study.storage.backups import BACKUP_SUFFIX, automatic_backups, backups_left, check_backup
from abstractor.study.storage.connecting import address, connect, format_of, is_encrypted, journal_of, key_of, new_key
from abstractor.study.storage.file_errors import NotAStudy, StorageFailed, storage_errors
from abstractor.study.storage.rewriting import rewriting
from abstractor.study.storage.schema import APPLICATION_ID


def copy_under_key(source: Path, source_key: str, empty: Path, key: str) -> None:
    """Of a study that nobody is saving to. Its format stays."""
    with storage_errors(source), closing(connect(address(empty), key)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("ATTACH ? AS source KEY ?", (address(source, untouched=True), source_key))
        db.execute("SELECT sqlcipher_export('main', 'source')")
        db.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {format_of(db, 'source')}")


def cover_backups(study: Path, former: str | None, passphrase: str) -> list[Path]:
    """Returns those that still open without the passphrase. A damaged one that anybody could read is deleted."""
    covered = set()
    for backup in (each for each in automatic_backups(study) if each.suffix == BACKUP_SUFFIX):
        try:
            check_backup(backup, former)
        except AbstractorError as error:
            if _has_passphrase(backup, passphrase):  # from a change that was cut short
                covered.add(backup)
            elif (
                isinstance(error, StorageFailed | NotAStudy) and os.access(backup, os.R_OK) and not is_encrypted(backup)
            ):
                journal_of(backup).unlink(missing_ok=True)
                backup.unlink()
        else:
            with rewriting(backup, like=study) as partial:
                copy_under_key(backup, key_of(backup, former), partial, new_key(passphrase))
            covered.add(backup)
    return [each for each in backups_left(study) if each not in covered]


def _has_passphrase(backup: Path, passphrase: str) -> bool:
    with suppress(AbstractorError):
        return bool(key_of(backup, passphrase))
    return False
