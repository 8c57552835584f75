"""What the commands on a study share."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from getpass import getpass, getuser
from pathlib import Path
from typing import TYPE_CHECKING

from abstractor.errors import AbstractorError

if TYPE_CHECKING:
    from abstractor.study.batches import Watcher
    from abstractor.study.study import Study


PASSPHRASE_VARIABLE = "ABSTRACTOR_PASSPHRASE"  # never an argument, which other users and the shell's history can see


@contextmanager
def opened_study(path: Path, create: bool = False, only_reads: bool = False) -> Iterator["Study"]:
    """With `create`, a missing study is made.

    A command that `only_reads` works even while someone has the study, and leaves one of an older format as it is.
    """
    from abstractor.similarity.store import load_vectors
    from abstractor.study.storage.database import Access, create_file
    from abstractor.study.storage.file_errors import OnlyReadable, StudyInUse
    from abstractor.study.storage.lock import lock_of
    from abstractor.study.study import Study

    if create and not path.exists():
        _point_out_synchronising(path)
        create_file(path, os.environ.get(PASSPHRASE_VARIABLE))
    opening = partial(Study, path, getuser(), load_vectors(), _passphrase_for(path))
    try:
        study = opening(Access.NO_UPGRADE if only_reads else Access.WORK)
    except OnlyReadable as error:
        if only_reads:
            print(f"{error} Reading it as it stands now.", file=sys.stderr)
            study = opening(Access.READ)
        elif isinstance(error, StudyInUse):
            remedy = f"Close it there. If that computer has crashed, delete {lock_of(path.resolve())}."
            raise StudyInUse(f"{error} {remedy}") from error
        else:
            raise
    with closing(study):
        if study.database.upgrade_notice:
            print(study.database.upgrade_notice, file=sys.stderr)
        yield study


def _point_out_synchronising(path: Path) -> None:
    """A script is told, and a person is asked."""
    from abstractor.study.storage.synchronised import synchronising_notice

    if not (notice := synchronising_notice(path)):
        return
    print(notice, file=sys.stderr)
    if _has_terminal() and sys.stderr.isatty():
        print("Make it there anyway? (yes/no) ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
            raise AbstractorError("No study was made.")


def _has_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def _passphrase_for(path: Path) -> str | None:
    from abstractor.study.storage.connecting import is_encrypted, key_of
    from abstractor.study.storage.file_errors import NeedsPassphrase, NotEncrypted

    passphrase = os.environ.get(PASSPHRASE_VARIABLE)
    if not is_encrypted(path):
        if passphrase:
            key_of(path, None)  # a file that is no study is called that
            raise NotEncrypted(
                f"{PASSPHRASE_VARIABLE} is set, but {path.name} has no passphrase, and is not encrypted. "
                "Add one in the window, with Study ▸ Passphrase, or unset the variable."
            )
        return None
    if passphrase:
        return passphrase
    if not _has_terminal():
        raise NeedsPassphrase(f"{path.name} has a passphrase. Run this in a terminal, or set {PASSPHRASE_VARIABLE}.")
    with suppress(EOFError):
        return getpass(f"Passphrase of {path.name}: ")
    return None


@contextmanager
def watching(doing: str) -> Iterator["Watcher"]:
    """Shows a batch's progress on standard error."""
    from tqdm import tqdm

    from abstractor.study.batches import Watcher

    with tqdm(desc=doing, delay=0.2) as bar:

        def show(done: int, total: int, fraction: float) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield Watcher(on_progress=show)
