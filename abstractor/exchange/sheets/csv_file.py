"""A codebook's data sheet as CSV."""

import csv
import re
from codecs import getwriter
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import BinaryIO

from abstractor.exchange.records import ExportOptions, Table
from abstractor.exchange.sheets.data_sheet import data_sheet
from abstractor.exchange.sheets.sheet import Sheet, Value, cell_text

# Where Excel expects semicolons it starts a new cell after each, and then ignores our quotes around line breaks.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\n]))(?=[ \"]*[=+\-@＝＋－＠])")


def write_csv(table: Table, file: BinaryIO, options: ExportOptions) -> None:
    write_sheet_csv(data_sheet(table, table.codebook.name, options)[0], file)


def write_sheet_csv(sheet: Sheet, file: BinaryIO) -> None:
    text = cache(_csv_text)
    header = [column.name for column in sheet.columns]
    rows = chain([header], zip(*(column.values for column in sheet.columns), strict=True))
    write_rows(([text(value) if isinstance(value, str) else value for value in row] for row in rows), file)


def write_rows(rows: Iterable[Iterable[Value]], file: BinaryIO) -> None:
    """As they are: the caller has made sure that no text is a formula."""
    csv.writer(getwriter("utf-8-sig")(file)).writerows(rows)  # without the mark Excel shows ≥ as â‰¥


def _csv_text(text: str) -> str:
    return _FORMULA_START.sub("'", cell_text(text))
