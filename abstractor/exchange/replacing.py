"""Which files an export may replace: its own earlier ones, others only when told to, and never what it reads."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from abstractor.exchange.destination import ExportError, check_writable, write_whole
from abstractor.exchange.own_exports import is_own_export
from abstractor.exchange.records import ExportOptions
from abstractor.exchange.stamps import stamp


def write_export(writers: Mapping[Path, Callable[[BinaryIO], object]], options: ExportOptions) -> list[Path]:
    check_replaceable(writers, options)
    for path in write_whole(writers):
        stamp(path)
    return list(writers)


def check_replaceable(paths: Iterable[Path], options: ExportOptions) -> None:
    """Raises now what an export would raise after a long run. Changes nothing."""
    paths = list(paths)
    for path in paths:
        check_writable(path)
    check_not_inputs(paths, options.inputs)
    if not options.overwrite and (work := [path for path in paths if _is_somebodys_work(path)]):
        raise ExportError(refusal(work))


def refusal(paths: Iterable[Path]) -> str:
    return (
        f"{', '.join(map(str, paths))} may hold someone's work: Abstractor did not write it, or it has been changed "
        "since. Write somewhere else, or replace it with --overwrite (in Python, overwrite=True)."
    )


def check_not_inputs(paths: Iterable[Path], inputs: Iterable[Path]) -> None:
    """By the file and not by its name, which a link, or another case on Windows, would hide."""
    if existing := {identity: path for path in paths if (identity := _identity(path))}:
        for identity in filter(existing.__contains__, filter(None, map(_identity, inputs))):
            raise ExportError(f"{existing[identity]} is an input, and is never replaced. Write somewhere else.")


def _identity(path: Path) -> object:
    with suppress(OSError, ValueError):
        found = path.stat()
        return (found.st_dev, found.st_ino) if found.st_ino else path.resolve()  # some shares number no files
    return None


def _is_somebodys_work(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0 and not is_own_export(path)
