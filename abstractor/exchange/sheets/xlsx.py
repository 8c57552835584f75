"""Sheets to an .xlsx file.

XlsxWriter makes the workbook with its headers, formats and filters, and the rows are streamed into that. Given the
rows too, it takes 25 s and 1.3 GB for 10,000 records, or else leaves their text in the system's temporary folder.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from io import BytesIO
from typing import BinaryIO
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from abstractor.errors import AbstractorError
from abstractor.exchange.records import Status
from abstractor.exchange.sheets.sheet import Column, Sheet, cell_text, unused_name
from abstractor.exchange.sheets.xlsx_rows import rows_xml

LONGEST_SHEET_NAME = 31
MOST_ROWS = 1_048_575  # below the header
MOST_COLUMNS = 16_384
_WIDEST = 50
_NO_DATE = datetime(1980, 1, 1)  # a workbook for sharing must hold no exact date, even of its making
_HEADER = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F3A5F", "valign": "vcenter"}
_UNREVIEWED_HEADER = {**_HEADER, "font_color": "#3D2B00", "bg_color": "#FFD98A"}
_UNREVIEWED = {"italic": True, "font_color": "#7A4E00"}
_MARKED = {"bg_color": "#FFD0C2"}


class TooWideError(AbstractorError):
    pass


def write_xlsx(sheets: Sequence[Sheet], file: BinaryIO) -> None:
    taken = {sheet.name.casefold() for sheet in sheets}
    parts = [part for sheet in sheets for part in _parts(sheet, taken)]
    frame = BytesIO()
    with Workbook(frame, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": _NO_DATE})
        for part in parts:
            _add_frame(workbook, part)
    bodies = {f"xl/worksheets/sheet{number}.xml": part for number, part in enumerate(parts, 1)}
    with ZipFile(frame) as empty, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as filled:
        for name in empty.namelist():
            with filled.open(name, "w") as member:
                member.writelines(_with_rows(empty.read(name), bodies[name]) if name in bodies else [empty.read(name)])


def _with_rows(frame: bytes, sheet: Sheet) -> Iterator[bytes]:
    head, closing, tail = frame.partition(b"</sheetData>")
    # Readers that stream, such as openpyxl's, stop at the stated last row.
    yield re.sub(rb'(?<=<dimension ref=")[^"]+', _extent(sheet).encode(), head)
    yield from rows_xml(sheet.columns, list(_column_styles(frame)))
    yield closing + tail


def _column_styles(frame: bytes) -> Iterator[int]:
    for run in ElementTree.fromstring(frame).iterfind("{*}cols/{*}col"):
        for _ in range(int(run.attrib["min"]), int(run.attrib["max"]) + 1):
            yield int(run.get("style", 0))


def _extent(sheet: Sheet) -> str:
    return str(xl_range(0, 0, len(sheet.columns[0].values), len(sheet.columns) - 1))


def _parts(sheet: Sheet, taken: set[str]) -> Iterator[Sheet]:
    """Rows beyond Excel's last go on in a numbered sheet."""
    if len(sheet.columns) > MOST_COLUMNS:
        raise TooWideError(f"{sheet.name} needs more than Excel's {MOST_COLUMNS:,} columns. Export it as CSV.")
    for start in range(0, len(sheet.columns[0].values) or 1, MOST_ROWS):
        yield Sheet(
            unused_name(sheet.name, taken, LONGEST_SHEET_NAME) if start else sheet.name,
            [replace(column, values=column.values[start : start + MOST_ROWS]) for column in sheet.columns],
        )


def _add_frame(workbook: Workbook, sheet: Sheet) -> None:
    worksheet = workbook.add_worksheet(sheet.name)
    marked = workbook.add_format(_MARKED)
    for index, column in enumerate(sheet.columns):
        cells = workbook.add_format({**(_UNREVIEWED if column.unreviewed else {}), **_type_format(column)})
        worksheet.set_column(index, index, _width(column), cells)
        header = workbook.add_format(_UNREVIEWED_HEADER if column.unreviewed else _HEADER)
        worksheet.write_string(0, index, cell_text(column.name), header)
        if column.meaning:
            hint = {"validate": "any", "input_message": cell_text(column.meaning)[:120]}
            worksheet.data_validation(0, index, 0, index, hint)
        if column.status_column is not None:
            status = xl_rowcol_to_cell(1, column.status_column, col_abs=True)
            rule = {"type": "formula", "criteria": f'={status}="{Status.MARKED}"', "format": marked}
            worksheet.conditional_format(1, index, len(column.values), index, rule)
    worksheet.set_row(0, 22)
    worksheet.freeze_panes(1, 1)
    worksheet.autofilter(_extent(sheet))
    worksheet.repeat_rows(0)
    worksheet.set_landscape()
    worksheet.ignore_errors({"number_stored_as_text": _extent(sheet)})  # or Excel offers to strip an id's zeros


def _type_format(column: Column) -> dict[str, object]:
    first = next((value for value in column.values if value is not None), None)
    if isinstance(first, date):
        return {"num_format": "yyyy-mm-dd hh:mm:ss" if isinstance(first, datetime) else "yyyy-mm-dd"}
    # As Text, a cell does not turn into a formula or a number when someone edits it.
    return {"num_format": "@"} if isinstance(first, str) else {"align": "right", "indent": 1}


def _width(column: Column) -> int:
    longest = max((len(str(value)) for value in set(column.values) if value is not None), default=0)
    return max(len(column.name) + 5, min(longest + 2, _WIDEST))  # the header makes room for its filter button
