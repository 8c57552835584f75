"""A digest kept with a file but outside its content, by which a later run tells whether anyone has changed it.

A copy, a program that saves under a new name and renames, and some drives lose it. Python cannot set one on macOS.
"""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

_NAME = "user.abstractor.sha256"


def stamp(path: Path) -> None:
    with suppress(OSError):
        if sys.platform == "linux":
            os.setxattr(path, _NAME, _digest(path))
        elif sys.platform == "win32":
            _stream(path).write_bytes(_digest(path))


def is_as_stamped(path: Path) -> bool | None:
    """None where the file has no stamp."""
    with suppress(OSError):
        if sys.platform == "linux":
            return os.getxattr(path, _NAME) == _digest(path)
        if sys.platform == "win32":
            return _stream(path).read_bytes() == _digest(path)
    return None


def _stream(path: Path) -> Path:
    """An alternate data stream of NTFS."""
    return Path(f"{path.resolve()}:{_NAME}")


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()
