"""Taking away formula results that a merge may have made untrue.

A workbook stores each formula's last result. LibreOffice, pandas and Excel's Protected View show it unchecked.
"""

import re
from collections.abc import Collection

from lxml import etree

from abstractor.exchange.registry.growing import formulas, numbered_rows
from abstractor.exchange.registry.layout import Layout
from abstractor.exchange.registry.workbook.book import Edits, Element, links_part, sibling_tag
from abstractor.exchange.registry.workbook.grid import Formula, numbered_cells
from abstractor.exchange.registry.workbook.references import area, references

_BEFORE_CALCULATION = ("{*}sheets", "{*}functionGroups", "{*}externalReferences", "{*}definedNames")
_TEXT_OR_TABLE_PART = re.compile(r""""[^"]*"|'[^']*'|\[\d+\]|([\w.]*)\[(?:'.|[^\[\]']|\[(?:'.|[^\]'])*\])*\]""")
_TEXT_OR_OWN_ROW = re.compile(r'"[^"]*"|\w*\[\[#This Row\],(\[[^\]]*\]:?)+\]')


def forget_results(edits: Edits, layout: Layout, written_rows: Collection[int]) -> None:
    """Keeps those that read only their own unchanged row, or only their own sheet where that is another.

    Headings and key columns stay too, since the next merge finds its columns and rows by them.
    """
    names = {name for name, _ in edits.book.names} | {"indirect"}
    names |= {each.get("displayName", "").casefold() for each in layout.grid.tables}

    def looks_away(formula: str) -> bool:
        bare = _TEXT_OR_OWN_ROW.sub("", formula).casefold()
        return "!" in bare or "[" in bare or not names.isdisjoint(re.findall(r"[\w.]+", bare))

    for name, part in edits.book.sheets.items():
        sheet = edits.tree(part)
        found = list(formulas(sheet))
        if name == layout.grid.name:
            stale = set(written_rows)
            stale |= {
                row for row, *_, each in found if row not in stale and (looks_away(each.text) or _leaves_row(each))
            }
            stale.discard(layout.header)
            kept = {(row, column) for row, column, *_ in found if column in layout.keys and layout.holds_data(row)}
            elements = [element for row, column, element, _ in found if row in stale and (row, column) not in kept]
        else:
            is_stale = any(looks_away(formula.text) for *_, formula in found)
            elements = [element for _, _, element, _ in found if is_stale]
        edits.keep(part, _drop_results(sheet, elements))
        for table in map(edits.tree, edits.book.related(part, "table") if elements else ()):
            _name_table(table, found)
    _ask_for_calculation(edits)


def _leaves_row(formula: Formula) -> bool:
    corners = (corner for _, cells in references(formula.text) for corner in (cells.start, cells.end))
    return any(corner.row_lock or corner.row != formula.row for corner in corners)


def _name_table(table: Element, found: list[tuple[int, int, Element, Formula]]) -> None:
    """Within a table, Excel 2007 and XlsxWriter leave its name out, and LibreOffice 7.4 then works out an error."""
    cells, name = area(table.get("ref", "")), table.get("displayName", "")
    for row, column, element, _ in found:
        if row in cells.rows and column in cells.columns and "[" in (text := element.text or ""):
            element.text = _TEXT_OR_TABLE_PART.sub(lambda part: name * (part[1] == "") + part[0], text)


def _drop_results(sheet: Element, formula_elements: list[Element]) -> bool:
    cells = [cell for element in formula_elements if (cell := element.getparent()) is not None]
    arrays = [area(element.get("ref", "")) for element in formula_elements if element.get("t") == "array"]
    if arrays := [each for each in arrays if not each.is_cell]:
        for number, row in numbered_rows(sheet):
            if columns := {column for each in arrays if number in each.rows for column in each.columns}:
                cells += [cell for column, cell in numbered_cells(row) if column in columns]
    dropped = False
    for cell in cells:
        for result in cell.findall("{*}v"):
            cell.remove(result)
            cell.attrib.pop("t", "")
            dropped = True
    return dropped


def _ask_for_calculation(edits: Edits) -> None:
    """Excel rebuilds its order of calculation where there is none, and calls a wrong one damage."""
    book = edits.book
    root = edits.tree(book.main)
    if (settings := root.find("{*}calcPr")) is None:
        settings = etree.Element(sibling_tag(root, "calcPr"))
        list(root.iterchildren(*_BEFORE_CALCULATION))[-1].addnext(settings)
    settings.set("fullCalcOnLoad", "1")
    edits.keep(book.main)
    for chain in book.related(book.main, "calcChain"):
        edits.raw[chain] = None
        for part in ("[Content_Types].xml", links_part(book.main)):
            for entry in list(edits.tree(part)):
                if entry.get("PartName") == f"/{chain}" or entry.get("Type", "").endswith("/calcChain"):
                    edits.tree(part).remove(entry)
            edits.keep(part)
