"""Spreadsheets and CSV files as rows of text."""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from io import BytesIO
from itertools import islice, repeat
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar
from xml.etree import ElementTree
from zipfile import ZipFile

from bs4 import UnicodeDammit

from abstractor.errors import AbstractorError
from abstractor.system.archives import OLD_OFFICE_SIGNATURE, ZIP_DAMAGE, ZIP_SIGNATURE, has_more_elements, unpacked_size

T = TypeVar("T")
MOST_ROWS, MOST_COLUMNS = 200_000, 2_000
MOST_CELLS = 5_000_000  # in all sheets
MOST_ELEMENTS = 2 * MOST_CELLS  # of XML: a cell and its value
MOST_BYTES = 200_000_000  # unpacked
ROWS_ABOVE_HEADINGS = 20
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_EXCEL_RETURN = re.compile("_x000D_\n?")  # how a workbook holds the line ends of Windows
_ODS_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_ODS_DATE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}date-value"
_MOST_SPACES = 200
_DAY_ZERO = date(1899, 12, 30)
_LINE = re.compile(r".*\n|.+")  # a StringIO would take four bytes for each character
_DAMAGE = (*ZIP_DAMAGE, ArithmeticError, AttributeError, LookupError, OSError, SyntaxError, TypeError)  # in openpyxl
_Sheet: TypeAlias = tuple[str, Iterable[Iterable[str]]]


class TableError(AbstractorError):
    pass


class Table(NamedTuple):
    name: str  # as an error calls it
    rows: list[list[str]]  # they may differ in length
    sheet: str = ""  # empty for a text file


def load_tables(path: Path) -> list[Table]:
    try:
        with path.open("rb") as file:
            return read_tables(file.read(MOST_BYTES + 1), path.name)
    except OSError as error:
        raise TableError(f"{path.name} cannot be opened: {error.strerror}. Close it if it is open.") from error


def read_tables(data: bytes, name: str) -> list[Table]:
    """A text file gives one table for each separator; the headings then show which is the right one."""
    too_large = TableError(f"{name} holds more than {MOST_BYTES // 1_000_000} MB. Save the part needed on its own.")
    if len(data) > MOST_BYTES:
        raise too_large
    if data.startswith(OLD_OFFICE_SIGNATURE):
        raise TableError(f"{name} is an old or password-protected workbook. Save it as .xlsx without a password.")
    if not data.startswith(ZIP_SIGNATURE):
        return _separated(UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "", name)
    try:
        with ZipFile(BytesIO(data)) as archive:
            if unpacked_size(archive) > MOST_BYTES:
                raise too_large
            if has_more_elements(archive, MOST_ELEMENTS):
                raise too_many_cells(name)
            sheets = _ods(archive.read("content.xml")) if "content.xml" in archive.namelist() else _xlsx(data)
            with warnings.catch_warnings(action="ignore"):  # of formatting that openpyxl does not keep
                return list(_tables(name, sheets))
    except _DAMAGE:
        raise TableError(f"{name} is damaged, or is not a workbook. Open it and save it again as .xlsx.") from None


def too_many_cells(name: str) -> TableError:
    return TableError(
        f"{name} has more than {MOST_CELLS:,} cells, filled or formatted. Save the part needed on its own."
    )


def find_headings(rows: Iterable[T], fit: Callable[[T], Any]) -> int | None:
    """Which of a table's top rows holds its headings: the first of those that fit best. None if none fits at all.

    With `fit=lambda row: "Study id" in row`, a title and an empty line above that row give 2.
    """
    fits = {at: found for at, row in enumerate(islice(rows, ROWS_ABOVE_HEADINGS + 1)) if (found := fit(row))}
    return max(fits, key=fits.__getitem__, default=None)


def plain_heading(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


def cell_text(value: object, number_format: str | None = None) -> str:
    """As the cell shows it, so that 101 formatted as 0000 keeps its zero. Dates are ISO."""
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, int | float) and is_percentage(number_format or ""):
        return f"{value * 100:.12g}%"
    if isinstance(value, int) and number_format and not number_format.strip("0"):
        return str(value).zfill(len(number_format))
    return _EXCEL_RETURN.sub("\\n", str(value))


def is_percentage(number_format: str) -> bool:
    """Excel then stores 90% as 0.9. A quoted sign is mere text."""
    return "%" in re.sub(r'"[^"]*"|\\.', "", number_format)


def cell_at(row: Sequence[str], column: int | None) -> str:
    """Empty where the row is too short, or there is no such column."""
    return row[column] if column is not None and column < len(row) else ""


def date_text(text: str) -> str:
    """For a column of dates. A cell that has lost its format shows Excel's count of days."""
    is_count = re.fullmatch(r"[2-5][0-9]{4}([.,][0-9]+)?", text)  # 1954 to 2064
    return (_DAY_ZERO + timedelta(days=int(text[:5]))).isoformat() if is_count else text


def _tables(name: str, sheets: Iterable[_Sheet]) -> Iterator[Table]:
    """Formatting alone can stretch a sheet to a million rows, so the last row and column are the last filled ones."""
    room = MOST_CELLS
    for title, rows in sheets:
        table = Table(f"{name}, sheet {title}" if title else name, [], title)
        for number, cells in enumerate(rows):
            row = list(cells)
            room -= len(row) or 1
            while row and not row[-1]:
                row.pop()
            if len(row) > MOST_COLUMNS or (row and number >= MOST_ROWS):
                raise TableError(
                    f"{table.name} has more than {MOST_ROWS:,} rows or {MOST_COLUMNS:,} columns. Split it."
                )
            if room < 0:
                raise too_many_cells(name)
            if row:
                table.rows.extend([*([] for _ in range(number - len(table.rows))), row])
        yield table


def _separated(text: str, name: str) -> list[Table]:
    """A wrong separator makes a row of each line in a quoted report, so its passing a limit refuses no file."""
    csv.field_size_limit(MOST_BYTES)  # a cell may hold a whole report
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")  # fixed-width exports pad with NULs
    tables: list[Table] = []
    refusals = []
    for sign in ",;\t":
        try:
            if text.count(sign) > MOST_CELLS:
                raise too_many_cells(name)
            tables += _tables(name, [("", csv.reader((line[0] for line in _LINE.finditer(text)), delimiter=sign))])
        except TableError as refusal:
            refusals.append(str(refusal))
        except csv.Error:
            continue
    if refusals and not any(sum(len(row) > 1 for row in table.rows) > len(table.rows) / 2 for table in tables):
        raise TableError(refusals[0])
    return tables


def _xlsx(data: bytes) -> Iterator[_Sheet]:
    from openpyxl import load_workbook  # slow to import, and most runs read no workbook

    for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        yield sheet.title, ((cell_text(cell.value, cell.number_format) for cell in row) for row in sheet.iter_rows())


def _ods(content: bytes) -> Iterator[_Sheet]:
    """OpenDocument stores equal neighbours once, and fills each sheet to its last row and column with empty ones."""

    def repeats(element: ElementTree.Element, what: str, most: int) -> int:
        return min(int(element.get(f"{_ODS}number-{what}-repeated", 1)), most + 1)

    def cells(row: ElementTree.Element) -> Iterator[tuple[str, int]]:
        for cell in row:
            text = "\n".join("".join(paragraph.itertext()) for paragraph in cell.iterfind("{*}p"))
            text = cell.get(_ODS_DATE, text).removesuffix("T00:00:00")  # as shown, day and month could be swapped
            yield text, repeats(cell, "columns", MOST_COLUMNS)

    def rows(table: ElementTree.Element) -> Iterator[tuple[list[str], int]]:
        for row in table.iter(f"{_ODS}table-row"):
            yield list(islice(_spelt_out(cells(row), ""), MOST_COLUMNS + 1)), repeats(row, "rows", MOST_ROWS)

    root = ElementTree.fromstring(content)
    for spaces in root.iterfind(".//{*}s"):
        spaces.text = " " * min(int(spaces.get(f"{_ODS_TEXT}c", 1)), _MOST_SPACES)
    for name, sign in (("line-break", "\n"), ("tab", "\t")):
        for element in root.iter(_ODS_TEXT + name):
            element.text = sign
    for table in root.iter(f"{_ODS}table"):
        yield table.get(f"{_ODS}name", ""), _spelt_out(rows(table), [])


def _spelt_out(runs: Iterable[tuple[T, int]], empty: T) -> Iterator[T]:
    """Without the empty ones at the end."""
    waiting = 0
    for item, times in runs:
        if item:
            yield from repeat(empty, waiting)
            yield from repeat(item, times)
        waiting = 0 if item else waiting + times
