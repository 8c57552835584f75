"""Tables to a file of the kind that its name asks for, whole or not at all."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from abstractor.exchange.destination import ExportError, check_suffix, check_writable
from abstractor.exchange.jsonl_file import write_jsonl
from abstractor.exchange.operations import Operations
from abstractor.exchange.records import ExportOptions, Table
from abstractor.exchange.replacing import write_export
from abstractor.exchange.sheets.csv_file import write_csv, write_sheet_csv
from abstractor.exchange.sheets.data_sheet import DICTIONARY_HEADER
from abstractor.exchange.sheets.sheet import Sheet, Value, unused_name
from abstractor.exchange.sheets.workbook import LEFT_OUT_HEADER, write_workbook
from abstractor.exchange.sheets.xlsx import write_xlsx

_ONE_TABLE_WRITERS = {".csv": write_csv, ".jsonl": write_jsonl}
SUFFIXES = (".xlsx", *_ONE_TABLE_WRITERS)
_DEFAULTS = ExportOptions()


def export(
    tables: Sequence[Table], path: Path, options: ExportOptions = _DEFAULTS, operations: Operations | None = None
) -> list[Path]:
    """Writes the tables in the format that the name asks for, and returns the files, which are the `destinations`.

    out.xlsx gets a sheet for each table, and `operations`. With several tables, out.csv gives a file for each.
    """
    if not tables:
        raise ExportError("There is nothing to export yet. Add some reports first.")
    check_suffix(path, SUFFIXES)
    if not (write := _ONE_TABLE_WRITERS.get(path.suffix.lower())):
        return write_export({path: partial(write_workbook, tables, options=options, operations=operations)}, options)
    paths = destinations([table.codebook.name for table in tables], path)
    writers = (partial(write, table, options=options) for table in tables)
    return write_export(dict(zip(paths, writers, strict=True)), options)


def export_sheet(
    sheet: Sheet,
    dictionary: Sequence[Sequence[Value]],
    path: Path,
    options: ExportOptions,
    left_out: Sequence[tuple[str, str]] = (),
) -> list[Path]:
    """As CSV, or as a workbook with its dictionary."""
    if path.suffix.lower() == ".csv":
        return write_export({path: partial(write_sheet_csv, sheet)}, options)
    lists = [Sheet.from_rows("left_out", LEFT_OUT_HEADER, left_out)] if left_out else []
    sheets = [sheet, *lists, Sheet.from_rows("dictionary", DICTIONARY_HEADER, dictionary)]
    return write_export({path: partial(write_xlsx, sheets)}, options)


def check_destination(path: Path, suffixes: Sequence[str] = SUFFIXES) -> None:
    """Raises now what an export would raise after a long run. Changes nothing."""
    check_suffix(path, suffixes)
    check_writable(path)


def destinations(codebook_names: Sequence[str], path: Path) -> list[Path]:
    """The files that an export would replace: `path`, but in CSV or JSON Lines several codebooks get one each."""
    if len(codebook_names) < 2 or path.suffix.lower() not in _ONE_TABLE_WRITERS:
        return [path]
    taken: set[str] = set()
    names = (unused_name(re.sub(r"\W+", "-", name), taken, 60) for name in codebook_names)
    return [path.with_stem(f"{path.stem}-{name}") for name in names]
