"""Writing a file whole or not at all, private to its owner, and leaving none of it behind if the program is killed."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO, cast

from abstractor.processes import has_ended, this_process

_PREFIX = ".abstractor-"
_DAY = 86_400


def private(name: str, flags: int) -> int:
    """An `opener` for `open`."""
    return os.open(name, flags, 0o600)


@contextmanager
def partial_file(folder: Path) -> Iterator[BinaryIO]:
    """A new file that is gone afterwards unless it was renamed."""
    with _partial_path(folder) as path, open(path, "xb", opener=private) as file:
        yield file


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete and on the disk. Until then it has no name."""
    with replacing_path(path) as partial:
        if (descriptor := _linkable(partial.parent)) is not None:
            with os.fdopen(descriptor, "w+b") as file:
                yield file
                _to_disk(file)
                # Only with a descriptor, which an absolute path leaves unused, does Python follow the link.
                os.link(f"/proc/self/fd/{descriptor}", partial, src_dir_fd=descriptor)
        else:
            # Made first: on Windows, tempfile retries almost for ever in a folder that the user may not write to.
            with open(partial, "xb", opener=private) as file, TemporaryFile(dir=partial.parent) as nameless:
                yield cast(BinaryIO, nameless)
                nameless.seek(0)
                shutil.copyfileobj(nameless, file)
                _to_disk(file)


@contextmanager
def replacing_path(path: Path) -> Iterator[Path]:
    """For a writer that needs a name: an unused one, whose file takes the place of `path` at the end."""
    target = path.resolve()
    with _partial_path(target.parent) as partial:
        yield partial
        partial.replace(target)


def copy_whole(source: Path, target: Path) -> None:
    with source.open("rb") as original, replacing(target) as copy:
        shutil.copyfileobj(original, copy, 1 << 20)


def sweep(folder: Path) -> None:
    """Deletes what a killed program left half written. Another computer's files are given a day."""
    with suppress(OSError):
        for path in folder.glob(f"{_PREFIX}*.partial*"):
            with suppress(OSError):
                writer = path.name.removeprefix(_PREFIX).rpartition("_")[0]
                if has_ended(writer, time.time()) or path.lstat().st_mtime < time.time() - _DAY:
                    path.unlink()


_sweep_once = cache(sweep)  # or writing many files to one folder would take quadratic time


@contextmanager
def _partial_path(folder: Path) -> Iterator[Path]:
    _sweep_once(folder)
    path = folder / f"{_PREFIX}{this_process()}_{secrets.token_hex(4)}.partial"
    try:
        yield path
    finally:
        with suppress(OSError):  # the drive may have gone, which the writer has reported
            path.unlink()


def _linkable(folder: Path) -> int | None:
    """Linux's own disks can give a nameless file a name at the end, which saves copying it."""
    if sys.platform == "linux":
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o600)
    return None


def _to_disk(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
