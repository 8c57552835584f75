"""Files that have a name while they are unfinished, and deleting those that a killed program left."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Thread

from platformdirs import user_state_path

from abstractor.system.processes import has_ended, this_process

_PREFIX = ".abstractor-"
_PATIENCE_SECONDS = 2
_DAY = 86_400
_DAYS_FOR_A_DRIVE = 30  # to come back


@contextmanager
def partial_path(folder: Path) -> Iterator[Path]:
    """An unused name. Its file is gone afterwards unless it was renamed."""
    _delete_once(folder)
    path = folder / f"{_PREFIX}{this_process()}_{secrets.token_hex(4)}.partial"
    # The user's own, not the study's: a study from someone else must not name folders to go to.
    note = _notes() / path.stem
    with suppress(OSError):  # a full or locked profile must not stop an export
        folder.stat()
        note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        note.touch(mode=0o600)
        note.write_bytes(bytes(folder.absolute()))
    try:
        yield path
    finally:
        with suppress(OSError):  # the drive may have gone, which the writer has reported; the note then stays
            path.unlink(missing_ok=True)
            folder.stat()
            note.unlink()


def delete_leftovers(folder: Path) -> None:
    """Another computer's files are given a day."""
    with suppress(OSError):
        for path in folder.glob(f"{_PREFIX}*.partial*"):
            with suppress(OSError):
                if _is_abandoned(path):
                    path.unlink()


def delete_noted_leftovers() -> None:
    """Every folder that this user's program was writing to when it was killed."""
    deleting = Thread(target=_delete_noted, daemon=True)  # a server that is away can take a minute to be given up on
    deleting.start()
    deleting.join(_PATIENCE_SECONDS)


def _delete_noted() -> None:
    with suppress(OSError):
        for note in _notes().iterdir():
            with suppress(OSError, ValueError):
                if _is_abandoned(note):
                    delete_leftovers(folder := Path(os.fsdecode(note.read_bytes())))
                    is_done = folder.is_dir() and not any(folder.glob(f"{note.name}*"))
                    if is_done or _days_old(note) > _DAYS_FOR_A_DRIVE:
                        note.unlink()


@cache  # or writing many files to one folder would take quadratic time
def _delete_once(folder: Path) -> None:
    delete_leftovers(folder)
    delete_noted_leftovers()


def _notes() -> Path:
    return user_state_path("abstractor", appauthor=False) / "writing"


def _is_abandoned(path: Path) -> bool:
    return has_ended(path.name.removeprefix(_PREFIX).partition("_")[0], time.time()) or _days_old(path) > 1


def _days_old(path: Path) -> float:
    return (time.time() - path.lstat().st_mtime) / _DAY
