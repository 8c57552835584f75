"""What can go wrong with a study's file, and what the user is told."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlcipher3

from abstractor.errors import AbstractorError

_WINDOWS_REFUSALS = (5, 32)  # access denied, which replacing an open file gives too, and sharing violation


class NotAStudy(AbstractorError):
    pass


class NewerStudy(AbstractorError):
    pass


class NeedsPassphrase(AbstractorError):
    pass


class WrongPassphrase(NeedsPassphrase):
    pass


class NotEncrypted(AbstractorError):
    """Whoever gives a passphrase believes that the study has one."""


class StorageFailed(AbstractorError):
    pass


class ScrapsLeft(StorageFailed):
    """An erasure is saved, but the file could not be written afresh."""


class OnlyReadable(AbstractorError):
    """The study cannot be opened for work, though it can be read."""


class StudyInUse(OnlyReadable):
    pass


class NotSaved(AbstractorError):
    """A change to a study that is open for reading only, or that someone else has taken over."""


def damaged(path: Path) -> StorageFailed:
    return StorageFailed(f"{path.name} is damaged. Restore a backup of it.")


def cause_of(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full"
    if getattr(error, "winerror", None) in _WINDOWS_REFUSALS:
        return "another program has it open, or it is read-only for you"
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return "it or its folder is read-only for you"
    if error.errno == errno.ENOENT:
        return "its folder or drive is not there"
    return error.strerror or type(error).__name__


@contextmanager
def writing(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageFailed(f"{failure}: {cause_of(error)}. Mend that, or choose another folder.") from error


@contextmanager
def storage_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlcipher3.IntegrityError, sqlcipher3.ProgrammingError):
        raise  # faults of the program, which no remedy of the user's would mend
    except sqlcipher3.DatabaseError as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_AUTH"):
            raise NotSaved(f"Not saved: {path.name} is open for reading only.") from error
        if name.startswith("SQLITE_BUSY"):
            raise StudyInUse(f"{path.name} is held by another program. Close it there.") from error
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise damaged(path) from error
        if name.startswith("SQLITE_FULL"):
            raise StorageFailed(
                f"{path.name} could not be saved: the disk is full. Earlier work is kept. Make room, then try again."
            ) from error
        raise StorageFailed(
            f"{path.name} could not be read or saved ({error}). Earlier work is kept. "
            "Check that its drive is connected, has room and can be written to, then try again."
        ) from error
