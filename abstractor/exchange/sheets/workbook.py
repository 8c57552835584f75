"""The Excel workbook: any operations, a sheet for each codebook, the dictionary and the provenance."""

import re
from collections.abc import Sequence
from typing import BinaryIO

from abstractor.exchange.operations import Operations
from abstractor.exchange.records import ExportOptions, Table
from abstractor.exchange.sheets.data_sheet import DICTIONARY_HEADER, data_sheet
from abstractor.exchange.sheets.operations_sheet import operations_sheet, row_keys
from abstractor.exchange.sheets.provenance import PROVENANCE_HEADER, provenance_rows
from abstractor.exchange.sheets.sheet import Sheet, Value, cell_text, unused_name
from abstractor.exchange.sheets.xlsx import LONGEST_SHEET_NAME, write_xlsx

LEFT_OUT_HEADER = ("report", "why_it_is_in_no_operation")


def write_workbook(
    tables: Sequence[Table], file: BinaryIO, options: ExportOptions, operations: Operations | None = None
) -> None:
    sheets: list[Sheet] = []
    dictionary: list[tuple[Value, ...]] = []
    provenance: list[tuple[Value, ...]] = []
    taken = {"dictionary", "provenance", "history"}  # Excel keeps the last for itself
    for table in tables:
        legal = re.sub(r"[][:*?/\\'\s]+", " ", cell_text(table.codebook.name)).strip() or "data"
        sheet, described = data_sheet(table, unused_name(legal, taken, LONGEST_SHEET_NAME), options)
        sheets.append(sheet)
        dictionary += described
        provenance += provenance_rows(table, sheet.name, options)
    if operations and operations.rows:
        name = unused_name("operations", taken, LONGEST_SHEET_NAME)
        sheet, described = operations_sheet(operations, row_keys(operations.rows), name, options)
        sheets.insert(0, sheet)
        dictionary += described
    if operations and operations.left_out:
        name = unused_name("left_out", taken, LONGEST_SHEET_NAME)
        sheets.append(Sheet.from_rows(name, LEFT_OUT_HEADER, operations.left_out))
    sheets.append(Sheet.from_rows("dictionary", DICTIONARY_HEADER, dictionary))
    sheets.append(Sheet.from_rows("provenance", PROVENANCE_HEADER, provenance))
    write_xlsx(sheets, file)
