"""Copies of a study. They are the same bytes, so a passphrase covers them too."""

import shutil
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from abstractor.errors import AbstractorError
from abstractor.study.storage.connecting import address, connect, format_of, is_encrypted, journal_of, key_of
from abstractor.study.storage.file_errors import StorageFailed, storage_errors, writing
from abstractor.study.storage.lock import Lock
from abstractor.study.storage.permissions import copy_permissions
from abstractor.study.storage.rewriting import rewriting
from abstractor.study.storage.untrusted import check_journal, check_schema
from abstractor.system.files import patiently
from abstractor.system.leftovers import delete_leftovers

BACKUP_SUFFIX = ".abstractor-backup"  # not a study's, so that nobody goes on working in one


def backups_folder(study: Path) -> Path:
    real = study.resolve()  # one folder, by whichever link the study is reached
    return real.with_name(f"{real.name}-backups")


def backup_name(study: Path, occasion: str = "") -> str:
    return f"{study.stem} {datetime.now():%Y-%m-%d %H.%M} {occasion}".strip() + BACKUP_SUFFIX


def automatic_backups(study: Path) -> list[Path]:
    """Not through a link, which in a folder from someone else could lead to another study's."""
    folder = backups_folder(study)
    delete_leftovers(folder)
    with suppress(PermissionError):
        return [] if folder.is_symlink() else sorted(folder.glob(f"*{BACKUP_SUFFIX}*"))
    return []


def delete_automatic_backups(study: Path) -> None:
    """All that can be. `backups_left` names the others."""
    for backup in automatic_backups(study):
        with suppress(OSError):
            patiently(backup.unlink)
    with suppress(OSError):  # it holds something else
        backups_folder(study).rmdir()


def backups_left(study: Path) -> list[Path]:
    """With folders whose backups are not known: one that is closed to this user, or was left by a renamed study."""
    own, left = backups_folder(study), automatic_backups(study)
    for folder in sorted({own, *own.parent.glob("*.abstractor-backups")}):
        try:
            is_orphan = not folder.with_name(folder.name.removesuffix("-backups")).exists()
            left += [folder] if any(folder.iterdir()) and (is_orphan or (folder == own and not left)) else []
        except PermissionError:
            left += [folder] if folder == own else []
        except OSError:  # there is none
            continue
    return left


def keep_automatic_backup(study: Path, occasion: str) -> Path:
    """For the holder of the lock, between saves."""
    folder = backups_folder(study)
    if folder.is_symlink():
        raise StorageFailed(f"{study.name} was left as it is, because {folder.name} is a link. Remove the link.")
    with writing(f"{study.name} was left as it is, because no backup could be made {occasion}"):
        folder.mkdir(exist_ok=True)
        share_backups(study)
        names = (backup_name(study, f"{occasion} {number or ''}") for number in count())
        backup = next(folder / name for name in names if not (folder / name).exists())
        _copy(study, backup, like=study)
        if journal_of(study).is_file() and journal_of(study).stat().st_size:
            _copy(journal_of(study), journal_of(backup), like=study)
    return backup


def share_backups(study: Path) -> None:
    """With whoever may open the study now, so that a colleague can restore one, and their erasure takes them along."""
    for path in (backups_folder(study), *automatic_backups(study)):
        if not path.is_symlink():
            copy_permissions(study, path)


def _copy(source: Path, target: Path, like: Path) -> None:
    with rewriting(target, like) as partial:
        shutil.copyfile(source, partial)


def check_backup(backup: Path, passphrase: str | None) -> str:
    """Returns what it holds, in words."""
    key = key_of(backup, passphrase)
    with storage_errors(backup), closing(connect(address(backup, untouched=True), key)) as db:
        check_schema(db, backup)
        if journal_of(backup).exists() or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StorageFailed(f"{backup.name} is damaged. Choose another backup.")
        (reports,) = db.execute("SELECT count(DISTINCT report_id) FROM report_pages").fetchone()
        decisions, last = db.execute("SELECT count(*), (SELECT max(at) FROM actions) FROM decisions").fetchone()
    until = f", and was last worked on {str(last)[:10]}" if last else ""
    return f"{reports:,} report{'s' * (reports != 1)} and {decisions:,} decision{'s' * (decisions != 1)}{until}"


def restore(backup: Path, study: Path, reviewer: str, passphrase: str | None) -> Path | None:
    """Puts a backup in the place of a closed, damaged or missing study. Returns where the one before is kept."""
    check_backup(backup, passphrase)
    if study.exists() and is_encrypted(study) and not is_encrypted(backup):
        raise StorageFailed(
            f"{backup.name} has no passphrase, and {study.name} would lose its own. "
            "Close the study, and restore the backup under another name."
        )
    study = study.resolve()
    with closing(Lock(study, reviewer)) as lock:
        if study.exists():
            _take_back_unfinished_save(study, passphrase)
        kept = keep_automatic_backup(study, "before restoring") if study.exists() else None
        with writing(f"{study.name} could not be restored"), rewriting(study) as restored:
            shutil.copyfile(backup, restored)
            if kept:
                lock.check()
            journal_of(study).unlink(missing_ok=True)  # or it would be played back into the restored file
    return kept


def _take_back_unfinished_save(study: Path, passphrase: str | None) -> None:
    """Any read does, after a crash. A study that is past reading is kept as it is, with its journal."""
    with suppress(AbstractorError, OSError), storage_errors(study):
        check_journal(study)
        with closing(connect(address(study), key_of(study, passphrase))) as db:
            format_of(db)
