"""Checking where a file is to go, and writing it there, with the remedy for whatever goes wrong."""

import errno
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from abstractor.errors import AbstractorError
from abstractor.system.files import partial_file, replacing


class ExportError(AbstractorError):
    pass


def write_whole(writers: Mapping[Path, Callable[[BinaryIO], object]]) -> list[Path]:
    """No file takes its place until all are complete."""
    for path in writers:
        check_writable(path)
    with explained(next(iter(writers))), ExitStack() as stack:
        for path, write in writers.items():
            write(stack.enter_context(replacing(path)))
    return list(writers)


def check_writable(path: Path) -> None:
    with explained(path):
        if not path.parent.is_dir():
            raise ExportError(f"The folder {path.parent} does not exist. Create it, or choose another.")
        if path.is_dir():
            raise ExportError(f"{path} is a folder. Choose another name.")
        if _is_study(path):
            raise ExportError(f"{path.name} is a study or a backup of one, and is never replaced. Choose another name.")
        try:
            with partial_file(path.resolve().parent):
                pass
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
                raise
            raise ExportError(f"The folder {path.parent} is read-only for you. Choose another.") from error
        if path.exists():
            path.open("r+b").close()  # Windows refuses this while Excel has the file


def _is_study(path: Path) -> bool:
    """Under any name, unless it has a passphrase: then its content tells nothing."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(72)
    is_named = path.resolve().suffix.casefold().startswith(".abstractor")
    return is_named or (head.startswith(b"SQLite format 3") and head.endswith(b"ABSR"))


def either(suffixes: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(suffixes[:-1]), suffixes[-1])))


def check_suffix(path: Path, suffixes: Sequence[str]) -> None:
    if path.suffix.lower() not in suffixes:
        raise ExportError(f"Cannot tell what kind of file {path.name} should be. End its name in {either(suffixes)}.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise ExportError(
            f"{path.name} is open in Excel or another program, or is read-only. Close it, or choose another name."
        ) from error
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise ExportError(f"The disk is too full for {path.name}. Free some space, or choose another.") from error
        raise ExportError(f"Cannot write {path}: {error.strerror}. Choose another name or folder.") from error
