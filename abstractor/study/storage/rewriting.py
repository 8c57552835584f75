"""Putting a new file in a study's place, open to the same people. A crash leaves the one or the other."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from abstractor.study.storage import windows_files
from abstractor.study.storage.permissions import copy_permissions
from abstractor.system.files import patiently
from abstractor.system.leftovers import partial_path


@contextmanager
def rewriting(path: Path, like: Path | None = None) -> Iterator[Path]:
    """An empty file, which takes the place of `path` at the end. It has the permissions of that, or of `like`."""
    with partial_path(path.parent) as partial:
        partial.touch(mode=0o600, exist_ok=False)
        with partial.open("r+b") as file:  # while it may still be written to, whatever the permissions
            if windows_files.ON_WINDOWS:  # where it would have its folder's meanwhile
                copy_permissions(like or path, partial)
            yield partial
            os.fsync(file.fileno())
        copy_permissions(like or path, partial)
        if windows_files.ON_WINDOWS and not like and path.exists():
            patiently(lambda: _replace_on_windows(path, partial))
            delete_former(path)
        else:
            patiently(lambda: partial.replace(path))


def put_back_former(path: Path) -> None:
    """Windows replaces a file in two steps. Between them, only the former file is there."""
    with suppress(OSError):
        if not os.path.lexists(path) and _former(path).is_file():
            patiently(lambda: _former(path).rename(path))


def delete_former(path: Path) -> None:
    """For the holder of the lock. It may hold what has been erased, or lack the passphrase."""
    if path.exists():
        patiently(lambda: _former(path).unlink(missing_ok=True))


def _replace_on_windows(path: Path, replacement: Path) -> None:
    try:
        windows_files.replace_file(path, replacement, _former(path))
    finally:
        put_back_former(path)


def _former(path: Path) -> Path:
    return path.with_name(f"{path.name}-replaced")
