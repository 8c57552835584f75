"""One sheet of a registry workbook as it stands: values, styles, formulas and drop-downs."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache, cached_property
from io import BytesIO
from typing import NamedTuple

from lxml import etree
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.escape import unescape

from abstractor.exchange.registry.workbook.book import DAMAGE, Book, Element, is_on, string_of
from abstractor.exchange.registry.workbook.references import LAST_COLUMN, LAST_ROW, Area, area, areas, copied

Stored = str | float | bool | None
_column_number = cache(column_index_from_string)
_MERGED_BEYOND = 1_000  # rows past the last stored one, in which a merge is still looked for


class Formula(NamedTuple):
    text: str
    row: int  # of the cell that the text is written for
    column: int

    def at(self, row: int, column: int) -> str:
        is_home = (row, column) == (self.row, self.column)
        return self.text if is_home else copied(self.text, row - self.row, column - self.column)


class Content(NamedTuple):
    value: Stored = None  # a formula's is its last result; spaces alone count as nothing
    style: int = 0
    formula: Formula | None = None
    has_result: bool = False  # of its formula, even an empty text

    @property
    def is_typed(self) -> bool:
        return self.value is not None and not self.formula

    @property
    def text(self) -> str:
        if isinstance(self.value, bool):
            return str(self.value).upper()
        return f"{self.value:.15g}" if isinstance(self.value, float) else (self.value or "").strip()


NOTHING = Content()


class Validation(NamedTuple):
    areas: list[Area]
    kind: str
    operator: str
    formulas: list[str]
    prompt: str
    entries: list[str]  # of a list that is written out in the rule

    def covers(self, row: int, column: int) -> bool:
        return any(row in each.rows and column in each.columns for each in self.areas)

    def formulas_at(self, row: int, column: int) -> list[str]:
        """They are stored as for its top left cell."""
        top, left = min(each.rows[0] for each in self.areas), min(each.columns[0] for each in self.areas)
        return [copied(formula, row - top, column - left) for formula in self.formulas]


def numbered_cells(row: Element) -> Iterator[tuple[int, Element]]:
    """Some programs leave a cell's address out where it follows the one before."""
    column = 0
    for cell in row.iterchildren("{*}c"):
        address = cell.get("r")
        column = _column_number(address.rstrip("0123456789")) if address else column + 1
        yield column, cell


def formula_of(element: Element, row: int, column: int, shared: dict[str | None, Formula]) -> Formula:
    """Excel stores a formula that was filled down once, in its first cell. `shared` collects those."""
    own = Formula(element.text or "", row, column)
    if element.get("t") != "shared":
        return own
    if element.text:
        shared[element.get("si")] = own
    return shared[element.get("si")]


def validation_areas(element: Element) -> list[Area]:
    return areas(element.get("sqref") or element.findtext("{*}sqref"))


def _validation(element: Element) -> Validation:
    formulas = [
        "".join(map(str, part.itertext())).strip().removeprefix("=")
        for part in element.iter("{*}formula1", "{*}formula2")
    ]
    entries: list[str] = []
    if quoted := element.findtext(".//{*}list"):  # Excel's form for entries that hold commas
        entries = next(csv.reader([quoted.replace("\n", " ")]))
    elif formulas and re.fullmatch(r'"([^"]|"")*"', formulas[0]):
        entries = unescape(formulas[0][1:-1]).replace('""', '"').split(",")
    return Validation(
        validation_areas(element),
        element.get("type", "none"),
        element.get("operator", "between"),
        list(filter(None, formulas)),
        unescape(element.get("prompt", "")),
        [entry.strip() for entry in entries if entry.strip()],
    )


class Grid:
    def __init__(self, book: Book, name: str, most_rows: int = LAST_ROW) -> None:
        self.book, self.name, self.part = book, name, book.sheets[name]
        self.rows: dict[int, dict[int, Content]] = {}
        self.merged: list[Area] = []
        self.validations: list[Validation] = []
        self.column_styles: dict[int, int] = {}
        self.arrays: list[Area] = []  # each filled by one formula
        self.formula_texts: set[str] = set()
        self.is_protected = self.has_sparklines = False
        self._shared: dict[str | None, Formula] = {}
        try:
            self._read(most_rows)
            self.tables = book.trees(self.part, "table")
        except DAMAGE:
            raise book.damaged() from None

    def cell(self, row: int, column: int) -> Content:
        return self.rows[row].get(column, NOTHING) if row in self.rows else NOTHING

    def shown_at(self, row: int, column: int) -> Content:
        """Merged cells all show the first one's content."""
        over = self.merge_at(row, column)
        return self.cell(over.start.row, over.start.column) if over else self.cell(row, column)

    def merge_at(self, row: int, column: int) -> Area | None:
        return next((each for each in self._merges_by_row.get(row, ()) if column in each.columns), None)

    @cached_property
    def _merges_by_row(self) -> dict[int, list[Area]]:
        found, end = defaultdict(list), max(self.rows, default=0) + _MERGED_BEYOND
        for each in self.merged:
            for row in range(each.rows.start, min(each.rows.stop, end)):
                found[row].append(each)
        return found

    def _read(self, most_rows: int) -> None:
        number = 0
        rows = etree.iterparse(
            BytesIO(self.book.read(self.part)), tag="{*}row", resolve_entities=False, remove_comments=True
        )
        for _, row in rows:
            if not row.getparent().tag.endswith("sheetData"):
                continue  # a button's place
            number = int(row.get("r", number + 1))
            if number > most_rows:
                return
            self.rows[number] = {column: self._content(cell, number, column) for column, cell in numbered_cells(row)}
            row.clear()
        self._read_settings(rows.root)

    def _content(self, cell: Element, row: int, column: int) -> Content:
        text, formula = None, None
        for child in cell:
            if child.tag.endswith("}v"):
                text = child.text
            elif child.tag.endswith("}is"):
                text = string_of(child)
            elif child.tag.endswith("}f"):
                formula = formula_of(child, row, column, self._shared)
                self.formula_texts.add(formula.text)
                if child.get("t") in ("array", "dataTable") and not (filled := area(child.get("ref", ""))).is_cell:
                    self.arrays.append(filled)
        kind = cell.get("t", "n")
        has_result = formula is not None and (bool(text) or kind == "str")
        return Content(self._value(text, kind) if text else None, int(cell.get("s", 0)), formula, has_result)

    def _value(self, text: str, kind: str) -> Stored:
        if kind == "n":
            return float(text)
        if kind == "b":
            return text in ("1", "true")
        if kind == "d":
            return (datetime.fromisoformat(text).replace(tzinfo=None) - self.book.epoch) / timedelta(days=1)
        text = self.book.strings[int(text)] if kind == "s" else unescape(text) if kind == "str" else text
        return text if text.strip() else None

    def _read_settings(self, root: Element) -> None:
        self.merged = [area(each.get("ref", "")) for each in root.iter("{*}mergeCell")]
        self.is_protected = any(is_on(each, "sheet") for each in root.iter("{*}sheetProtection"))
        self.has_sparklines = root.find(".//{*}sparkline") is not None
        for span in root.iterfind("{*}cols/{*}col"):
            columns = range(max(int(span.get("min", 1)), 1), min(int(span.get("max", 1)), LAST_COLUMN) + 1)
            self.column_styles |= dict.fromkeys(columns, int(span.get("style", 0)))
        self.validations = [rule for each in root.iter("{*}dataValidation") if (rule := _validation(each)).areas]
