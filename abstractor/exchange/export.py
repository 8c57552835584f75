"""Tables to a file of the kind that its name asks for, whole or not at all."""

import errno
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from abstractor.errors import AbstractorError
from abstractor.exchange.csv_file import write_csv, write_sheet_csv
from abstractor.exchange.data_sheet import DICTIONARY_HEADER
from abstractor.exchange.jsonl_file import write_jsonl
from abstractor.exchange.operations import Operations
from abstractor.exchange.records import ExportOptions, Table
from abstractor.exchange.sheet import Sheet, Value, unused_name
from abstractor.exchange.workbook import LEFT_OUT_HEADER, write_workbook
from abstractor.exchange.xlsx import write_xlsx
from abstractor.files import partial_file, replacing

_ONE_TABLE_WRITERS = {".csv": write_csv, ".jsonl": write_jsonl}
SUFFIXES = (".xlsx", *_ONE_TABLE_WRITERS)
_DEFAULTS = ExportOptions()


class ExportError(AbstractorError):
    pass


def export(
    tables: Sequence[Table], path: Path, options: ExportOptions = _DEFAULTS, operations: Operations | None = None
) -> list[Path]:
    """Returns the files written, which are the `destinations`. Only a workbook has room for `operations`."""
    if not tables:
        raise ExportError("There is nothing to export yet. Add some reports first.")
    _check_suffix(path, SUFFIXES)
    if not (write := _ONE_TABLE_WRITERS.get(path.suffix.lower())):
        return write_whole({path: partial(write_workbook, tables, options=options, operations=operations)})
    paths = destinations([table.codebook.name for table in tables], path)
    return write_whole({own: partial(write, table, options=options) for own, table in zip(paths, tables, strict=True)})


def export_sheet(
    sheet: Sheet, dictionary: Sequence[Sequence[Value]], path: Path, left_out: Sequence[tuple[str, str]] = ()
) -> list[Path]:
    """As CSV, or as a workbook with its dictionary."""
    if path.suffix.lower() == ".csv":
        return write_whole({path: partial(write_sheet_csv, sheet)})
    lists = [Sheet.from_rows("left_out", LEFT_OUT_HEADER, left_out)] if left_out else []
    sheets = [sheet, *lists, Sheet.from_rows("dictionary", DICTIONARY_HEADER, dictionary)]
    return write_whole({path: partial(write_xlsx, sheets)})


def write_whole(writers: Mapping[Path, Callable[[BinaryIO], object]]) -> list[Path]:
    """No file takes its place until all are complete."""
    for path in writers:
        check_writable(path)
    with explained(next(iter(writers))), ExitStack() as stack:
        for path, write in writers.items():
            write(stack.enter_context(replacing(path)))
    return list(writers)


def check_destination(path: Path, suffixes: Sequence[str] = SUFFIXES) -> None:
    """Raises now what an export would raise after a long run. Changes nothing."""
    _check_suffix(path, suffixes)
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


def either(suffixes: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(suffixes[:-1]), suffixes[-1])))


def _check_suffix(path: Path, suffixes: Sequence[str]) -> None:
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
