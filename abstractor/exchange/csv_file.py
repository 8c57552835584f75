"""A codebook's data sheet as CSV."""

import csv
import re
from codecs import getwriter
from functools import cache
from typing import BinaryIO

from abstractor.exchange.data_sheet import data_sheet
from abstractor.exchange.records import ExportOptions, Table
from abstractor.exchange.sheet import Sheet, cell_text

# Where Excel expects semicolons it starts a new cell after each, and then ignores our quotes around line breaks.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\n]))(?=[ \"]*[=+\-@＝＋－＠])")


def write_csv(table: Table, file: BinaryIO, options: ExportOptions) -> None:
    write_sheet_csv(data_sheet(table, table.codebook.name, options)[0], file)


def write_sheet_csv(sheet: Sheet, file: BinaryIO) -> None:
    text = cache(csv_text)
    writer = csv.writer(getwriter("utf-8-sig")(file))  # without the mark Excel shows ≥ as â‰¥
    writer.writerow(text(column.name) for column in sheet.columns)
    for row in zip(*(column.values for column in sheet.columns), strict=True):
        writer.writerow([text(value) if isinstance(value, str) else value for value in row])


def csv_text(text: str) -> str:
    return _FORMULA_START.sub("'", cell_text(text))
