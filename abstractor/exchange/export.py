"""Tables to a file of the kind that its name asks for, whole or not at all."""

import errno
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from abstractor.errors import AbstractorError
from abstractor.exchange.csv_file import write_csv
from abstractor.exchange.jsonl_file import write_jsonl
from abstractor.exchange.records import ExportOptions, Table
from abstractor.exchange.sheet import unused_name
from abstractor.exchange.workbook import write_workbook
from abstractor.files import partial_file, replacing

_ONE_TABLE_WRITERS = {".csv": write_csv, ".jsonl": write_jsonl}
SUFFIXES = (".xlsx", *_ONE_TABLE_WRITERS)
_DEFAULTS = ExportOptions()


class ExportError(AbstractorError):
    pass


def export(tables: Sequence[Table], path: Path, options: ExportOptions = _DEFAULTS) -> list[Path]:
    """Returns the files written, which are the `destinations`."""
    if not tables:
        raise ExportError("There is nothing to export yet. Add some reports first.")
    write_table = _ONE_TABLE_WRITERS.get(path.suffix.lower())
    paths = destinations([table.codebook.name for table in tables], path)
    for destination in paths:
        check_destination(destination)
    with explained(path), ExitStack() as stack:
        files = [stack.enter_context(replacing(destination)) for destination in paths]
        if write_table:
            for table, file in zip(tables, files, strict=True):
                write_table(table, file, options)
        else:
            write_workbook(tables, files[0], options)
    return paths


def check_destination(path: Path) -> None:
    """Raises now what `export` would raise after a long run. Changes nothing."""
    if path.suffix.lower() not in SUFFIXES:
        raise ExportError(
            f"Cannot tell what kind of file {path.name} should be. End its name in .xlsx, .csv or .jsonl."
        )
    check_writable(path)


def check_writable(path: Path) -> None:
    with explained(path):
        if not path.parent.is_dir():
            raise ExportError(f"The folder {path.parent} does not exist. Create it, or choose another.")
        if path.is_dir():
            raise ExportError(f"{path} is a folder. Choose another name.")
        try:
            with partial_file(path.resolve().parent):
                pass
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
                raise
            raise ExportError(f"The folder {path.parent} is read-only for you. Choose another.") from error
        if path.exists():
            path.open("r+b").close()  # Windows refuses this while Excel has the file


def destinations(codebook_names: Sequence[str], path: Path) -> list[Path]:
    """The files that an export would replace: `path`, but in CSV or JSON Lines several codebooks get one each."""
    if len(codebook_names) < 2 or path.suffix.lower() not in _ONE_TABLE_WRITERS:
        return [path]
    taken: set[str] = set()
    names = (unused_name(re.sub(r"\W+", "-", name), taken, 60) for name in codebook_names)
    return [path.with_stem(f"{path.stem}-{name}") for name in names]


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
