"""Values into the cells of a registry's copy. Text is written as text, whatever it looks like."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from datetime import date
from typing import BinaryIO

from lxml import etree
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.cell import get_column_letter

from abstractor.exchange.registry.growing import formulas, grow, numbered_rows, unshare
from abstractor.exchange.registry.layout import Layout
from abstractor.exchange.registry.recalculating import forget_results
from abstractor.exchange.registry.workbook.book import DAMAGE, Edits, Element, sibling_tag
from abstractor.exchange.registry.workbook.grid import Formula, numbered_cells
from abstractor.exchange.sheets.sheet import Value
from abstractor.exchange.sheets.xlsx_rows import stored_text

Values = Mapping[int, Value]  # by column
_SHORT_DATE = "14"  # Excel shows it in the order of the computer's region
_ROW_LOOKS = ("s", "customFormat", "ht", "customHeight")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def write_copy(file: BinaryIO, layout: Layout, changes: Mapping[int, Values], new_rows: Sequence[Values]) -> None:
    grid = layout.grid
    edits = Edits(grid.book)
    try:
        if new_rows:
            grow(edits, layout, len(new_rows))
        if rows := {**changes, **dict(enumerate(new_rows, layout.last + 1))}:
            _Writer(edits, layout).write(rows)
            forget_results(edits, layout, rows)
        edits.write(file)
    except DAMAGE as error:
        raise grid.book.damaged() from error


class _Writer:
    def __init__(self, edits: Edits, layout: Layout) -> None:
        self._edits, self._layout, self._book = edits, layout, edits.book
        self._sheet = edits.tree(layout.grid.part)
        self._tags = {name: sibling_tag(self._sheet, name) for name in ("row", "c", "v", "is", "t")}
        self._date_styles: dict[int, int] = {}
        self._rows = dict(numbered_rows(self._sheet))
        plain = etree.Element(sibling_tag(self._sheet, "f"))
        self._formulas = {column: (plain, formula) for column, formula in layout.table_formulas.items()}
        self._formulas |= {
            column: (element, formula)
            for row, column, element, formula in formulas(self._sheet)
            if layout.formula_rows.get(column) == row
        }
        edits.keep(layout.grid.part)

    def write(self, rows: Mapping[int, Values]) -> None:
        for number, row in self._rows.items():
            row.set("r", str(number))
        for number in sorted(rows):
            if number not in self._rows:
                self._add_row(number)
            self._fill(number, rows[number])

    def _add_row(self, number: int) -> None:
        above = next(self._rows[row] for row in range(number, 0, -1) if row in self._rows)
        row = self._rows[number] = etree.SubElement(above, self._tags["row"], r=str(number))
        above.addnext(row)
        for name in _ROW_LOOKS if number > self._layout.first else ():
            if look := above.get(name):
                row.set(name, look)

    def _fill(self, number: int, values: Values) -> None:
        row, is_new = self._rows[number], number > self._layout.last
        row.attrib.pop("spans", "")  # a hint of its first and last cell
        cells = dict(numbered_cells(row))
        wanted = {*values, *self._layout.styles, *self._formulas} if is_new else values.keys()
        is_out_of_order = bool(cells and wanted - cells.keys())
        for column in sorted(wanted):
            if column not in cells:
                cells[column] = self._new_cell(row, number, column, is_new)
            if column in values:
                self._set_value(cells[column], values[column])
            elif column in self._formulas and len(cells[column]) == 0:
                self._set_formula(cells[column], number, column, *self._formulas[column])
        if is_out_of_order:
            for index, column in enumerate(sorted(cells)):
                cells[column].set("r", f"{get_column_letter(column)}{number}")
                row.insert(index, cells[column])
        if is_new:
            row.attrib.pop("hidden", "")

    def _new_cell(self, row: Element, number: int, column: int, is_new: bool) -> Element:
        """A cell that is not stored has the looks of its row, or else of its column."""
        layout = self._layout
        unstored = int(row.get("s", 0)) or layout.grid.column_styles.get(column, 0)
        style = layout.styles.get(column, unstored) if is_new else unstored or layout.styles.get(column, 0)
        return etree.SubElement(row, self._tags["c"], {"r": f"{get_column_letter(column)}{number}", "s": str(style)})

    def _set_value(self, cell: Element, value: Value) -> None:
        if len(cell) or cell.get("t"):
            del cell[:]
            cell.attrib.pop("t", "")
        if value is None:
            return
        if isinstance(value, date):
            cell.set("s", str(self._date_style(int(cell.get("s", 0)))))
            value = (value - self._book.epoch.date()).days
        if isinstance(value, str):
            cell.set("t", "inlineStr")
            text = etree.SubElement(etree.SubElement(cell, self._tags["is"]), self._tags["t"])
            text.text = stored_text(value)
            if value != value.strip():
                text.set(_SPACE, "preserve")
        elif isinstance(value, bool):
            cell.set("t", "b")
            etree.SubElement(cell, self._tags["v"]).text = str(int(value))
        else:
            etree.SubElement(cell, self._tags["v"]).text = f"{value:.15G}"

    def _set_formula(self, cell: Element, row: int, column: int, model: Element, formula: Formula) -> None:
        element = deepcopy(model)
        element.text = formula.at(row, column)
        if element.get("t") == "array":
            element.set("ref", f"{get_column_letter(column)}{row}")
            if metadata := next(model.iterancestors()).get("cm"):  # of a dynamic array
                cell.set("cm", metadata)
        else:
            unshare(element)
        cell.append(element)

    def _date_style(self, style: int) -> int:
        """The same looks with a date's format, or the date would show as a number."""
        if style not in self._date_styles:
            self._date_styles[style] = style
            if not is_date_format(self._book.number_format(style)):
                for part in self._book.related(self._book.main, "styles"):
                    for styles in self._edits.tree(part).iterfind("{*}cellXfs"):
                        styles.append(deepcopy(styles[style]))
                        styles[-1].attrib.update({"numFmtId": _SHORT_DATE, "applyNumberFormat": "1"})
                        styles.set("count", str(len(styles)))
                        self._date_styles[style] = len(styles) - 1
                        self._edits.keep(part)
        return self._date_styles[style]
