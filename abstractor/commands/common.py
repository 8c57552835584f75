"""What the commands on a study share."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from getpass import getpass, getuser
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from abstractor.study.batches import Watcher
    from abstractor.study.study import Study


PASSPHRASE_VARIABLE = "ABSTRACTOR_PASSPHRASE"  # never an argument, which other users and the shell's history can see


@contextmanager
def opened_study(path: Path, create: bool = False, only_reads: bool = False) -> Iterator["Study"]:
    """With `create`, a missing study is made. A command that `only_reads` works even while someone has the study."""
    from abstractor.similarity.loading import load_vectors
    from abstractor.study.database import Access, create_file
    from abstractor.study.file_errors import OnlyReadable, StudyInUse
    from abstractor.study.lock import lock_of
    from abstractor.study.study import Study

    if create and not path.exists():
        create_file(path, os.environ.get(PASSPHRASE_VARIABLE))
    opening = partial(Study, path, getuser(), load_vectors(), _passphrase_for(path))
    try:
        study = opening()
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
        yield study


def _passphrase_for(path: Path) -> str | None:
    from abstractor.study.connecting import is_encrypted
    from abstractor.study.file_errors import NeedsPassphrase

    if not is_encrypted(path):
        return None
    if passphrase := os.environ.get(PASSPHRASE_VARIABLE):
        return passphrase
    if not sys.stdin or not sys.stdin.isatty():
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
