"""A sheet's rows as worksheet XML. Text is written as text: there is no way here to write a formula or a link."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import cache, partial
from xml.sax.saxutils import escape

from xlsxwriter.utility import xl_col_to_name

from abstractor.exchange.sheets.sheet import Column, Value, cell_text

_DAY_ZERO = datetime(1899, 12, 30)
_FIRST_SAFE_YEAR = 1901  # Excel has no dates before 1900, and takes that for a leap year
_EXCEL_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel would read _x0041_ as "A"


def rows_xml(columns: Sequence[Column], styles: Sequence[int]) -> Iterator[bytes]:
    """The rows below the header, in pieces."""
    letters = [xl_col_to_name(index) for index in range(len(columns))]
    endings = [map(cache(partial(_cell_ending, s)), column.values) for column, s in zip(columns, styles, strict=True)]
    for number, row in enumerate(zip(*endings, strict=True), 2):
        digits = str(number)
        cells = [f'<c r="{letter}{digits}" {ending}' for letter, ending in zip(letters, row, strict=True) if ending]
        yield f'<row r="{digits}">{"".join(cells)}</row>'.encode()


def stored_text(text: str) -> str:
    return _EXCEL_ESCAPE.sub("_x005F_", cell_text(text))


def _cell_ending(style: int, value: Value) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        value = (moment - _DAY_ZERO) / timedelta(days=1) if value.year >= _FIRST_SAFE_YEAR else value.isoformat()
    if isinstance(value, str):
        text = escape(stored_text(value))
        return f's="{style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
    return f's="{style}"><v>{value:.16G}</v></c>'
