"""Making room for new rows, so that everything in the workbook that pointed at the data still does."""

import re
from collections.abc import Callable, Iterator
from copy import deepcopy

from abstractor.exchange.registry.layout import Layout
from abstractor.exchange.registry.workbook.book import Edits, Element
from abstractor.exchange.registry.workbook.grid import Formula, formula_of, numbered_cells, validation_areas
from abstractor.exchange.registry.workbook.references import Area, Growth, area, areas, copied

_Change = Callable[[Area], Area]
_RULE_FORMULAS = ("{*}formula", "{*}formula1", "{*}formula2", "{*}f")


def numbered_rows(sheet: Element) -> Iterator[tuple[int, Element]]:
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 1))
        yield number, row


def formulas(sheet: Element) -> Iterator[tuple[int, int, Element, Formula]]:
    """Each with its row, its column and its element."""
    shared: dict[str | None, Formula] = {}
    for number, row in numbered_rows(sheet):
        if next(row.iter("{*}f"), None) is not None:
            for column, cell in numbered_cells(row):
                for element in cell.iterchildren("{*}f"):
                    yield number, column, element, formula_of(element, number, column, shared)


def grow(edits: Edits, layout: Layout, rows: int) -> None:
    book, growth = edits.book, layout.growth(rows)
    for name, part in book.sheets.items():
        sheet, is_own = edits.tree(part), name == growth.sheet
        edits.keep(part, _follow_in_cells(sheet, growth, is_own) | _follow_in_rules(sheet, growth, is_own))
    part = book.sheets[growth.sheet]
    _move_rows(edits.tree(part), growth)
    _follow_in_settings(edits.tree(part), growth)
    _repeat_merges(edits.tree(part), growth, layout)
    for table in book.related(part, "table"):
        is_registry = layout.patient in area(edits.tree(table).get("ref", "")).columns
        edits.keep(table, _follow_in_table(edits.tree(table), growth, is_registry))
    _follow_elsewhere(edits, growth)
    if growth.moved_by:
        _move_attachments(edits, part, growth)
    edits.keep(part)


def _follow_in_cells(sheet: Element, growth: Growth, is_own: bool) -> bool:
    """Cells that shared a formula each get their own once any of them changes or moves."""
    groups: dict[Formula, list[tuple[Element, str]]] = {}
    changed: set[Formula] = set()
    found = list(formulas(sheet))
    texts = {(row, column): formula.at(row, column) for row, column, _, formula in found}
    per_row = _per_row(texts, growth, is_own)
    for row, column, element, formula in found:
        old = texts[row, column]
        new = growth.formula(old, is_own, (row, column) in per_row)
        groups.setdefault(formula, []).append((element, new))
        if new != old or (is_own and growth.row(row) != row):
            changed.add(formula)
    for formula in changed:
        for element, new in groups[formula]:
            element.text = new
            if element.get("t") == "shared":
                unshare(element)
            elif is_own:
                _change(element, growth.moved)
    return bool(changed)


def _per_row(texts: dict[tuple[int, int], str], growth: Growth, is_own: bool) -> set[tuple[int, int]]:
    """The cells whose formula was filled down beside the data, or as a running total elsewhere. Others sum it up."""
    found = set()
    for (row, column), text in texts.items():
        if ":" not in text:
            continue
        is_beside = is_own and growth.first <= row < growth.moved_from
        above = texts.get((row - 1, column), "")
        if above and copied(above, 1) == text:
            if is_beside or (row - 1, column) in found or growth.ends_within(above, is_own):
                found |= {(row - 1, column), (row, column)}
        elif is_beside and row == growth.first == growth.last:
            found.add((row, column))
    return found


def unshare(formula: Element) -> None:
    for name in {"t", "si", "ref"} & set(formula.attrib):
        del formula.attrib[name]


def _follow_in_rules(sheet: Element, growth: Growth, is_own: bool) -> bool:
    """Drop-downs, conditional formats, sparklines and links."""
    changed = False
    for section in sheet:
        if not section.tag.endswith("}sheetData"):
            for element in section.iter(*_RULE_FORMULAS):
                is_per_row = is_own and not any(each.tag.endswith("}sparkline") for each in element.iterancestors())
                changed |= _set_text(element, growth.formula(element.text or "", is_own, is_per_row))
            for link in section.iterfind("{*}hyperlink[@location]"):
                changed |= _set(link, "location", growth.formula(link.get("location", ""), is_own))
    return changed


def _move_rows(sheet: Element, growth: Growth) -> None:
    for number, row in list(numbered_rows(sheet)):
        row.set("r", str(growth.row(number)))
        if growth.row(number) != number:
            for cell in row.iterfind("{*}c[@r]"):
                _change(cell, growth.moved, "r")


def _follow_in_settings(sheet: Element, growth: Growth) -> None:
    for element in sheet.iter("{*}autoFilter", "{*}sortState", "{*}sortCondition"):
        _change(element, growth.stretched)
    for element in sheet.iter("{*}mergeCell", "{*}hyperlink"):
        _change(element, growth.moved)
    for element in sheet.iterfind("{*}dimension"):
        _change(element, lambda old: old.on_rows(old.start.row, max(growth.row(old.end.row), growth.new_last)))
    for element in sheet.iterfind("{*}rowBreaks/{*}brk"):
        element.set("id", str(growth.row(int(element.get("id", 0)))))
    for element in sheet.iter("{*}sparkline"):
        _set_areas(element, [growth.moved(each) for each in validation_areas(element)])
    for element in sheet.iter("{*}conditionalFormatting", "{*}ignoredError", "{*}protectedRange"):
        _stretch_rule(element, validation_areas(element), growth)
    validations = list(sheet.iter("{*}dataValidation"))
    rivals = [each for element in validations for each in validation_areas(element)]
    for element in validations:
        _stretch_rule(element, rivals, growth)
    _move_anchors(sheet, growth)


def _stretch_rule(element: Element, rivals: list[Area], growth: Growth) -> None:
    """No area grows into another: a cell can have only one drop-down."""
    lower = [each for each in rivals if growth.last < growth.row(each.start.row) <= growth.new_last]

    def follow(old: Area) -> Area:
        is_blocked = any(each.start.row > old.end.row and set(each.columns) & set(old.columns) for each in lower)
        return growth.moved(old) if is_blocked else growth.stretched(old)

    _set_areas(element, [follow(each) for each in validation_areas(element)])


def _set_areas(element: Element, new: list[Area]) -> None:
    text = " ".join(map(str, new))
    for child in element.iterfind("{*}sqref"):  # as newer rules have it
        child.text = text
    if element.get("sqref"):
        element.set("sqref", text)


def _repeat_merges(sheet: Element, growth: Growth, layout: Layout) -> None:
    """Cells that are merged within the last row, such as a wide column of remarks."""
    for merges in sheet.iterfind("{*}mergeCells"):
        merged = {area(element.get("ref", "")): element for element in merges}
        taken = {row for cells in merged for row in cells.rows}
        for cells, element in merged.items():
            if cells.start.row == cells.end.row == growth.last and not layout.joins_values(cells):
                for row in sorted(set(range(growth.last + 1, growth.new_last + 1)) - taken):
                    merges.append(deepcopy(element))
                    merges[-1].set("ref", str(cells.on_rows(row, row)))
        merges.set("count", str(len(merges)))


def _follow_in_table(table: Element, growth: Growth, is_registry: bool) -> bool:

    def stretched(old: Area) -> Area:
        """A table may be stored as its headings alone."""
        is_bare = old.end.row == growth.first - 1 == growth.last - 1
        return old.on_rows(old.start.row, growth.new_last) if is_bare else growth.stretched(old)

    changed = False
    for element in table.iter("{*}table", "{*}autoFilter", "{*}sortState", "{*}sortCondition"):
        changed |= _change(element, stretched if is_registry else growth.moved)
    for element in table.iter("{*}calculatedColumnFormula", "{*}totalsRowFormula"):
        changed |= _set_text(element, growth.formula(element.text or "", True, "calculated" in element.tag))
    if is_registry and table.get("insertRow"):  # the sign of a table with no rows yet
        changed |= _set(table, "insertRow", "0")
    return changed


def _follow_elsewhere(edits: Edits, growth: Growth) -> None:
    book = edits.book
    charts = [part for part in book.parts if re.search(r"/charts/chart[^/]*\.xml$", part)]
    for part in (book.main, *charts):
        for element in edits.tree(part).iter("{*}definedName", "{*}f"):
            edits.keep(part, _set_text(element, growth.formula(element.text or "")))
    for part in book.related(book.main, "pivotCacheDefinition"):
        for source in edits.tree(part).iter("{*}worksheetSource"):
            edits.keep(part, source.get("sheet") == growth.sheet and _change(source, growth.stretched))


def _move_attachments(edits: Edits, sheet: str, growth: Growth) -> None:
    """Comments, pictures, charts and pivot tables under the data."""
    book = edits.book
    for kind in ("comments", "threadedComment", "pivotTable"):
        for part in book.related(sheet, kind):
            for element in edits.tree(part).iter("{*}comment", "{*}threadedComment", "{*}location"):
                edits.keep(part, _change(element, growth.moved))
    for part in book.related(sheet, "drawing"):
        edits.keep(part, _move_anchors(edits.tree(part), growth))
    for part in book.related(sheet, "vmlDrawing"):  # which Excel does not always write as well-formed XML
        edits.raw[part] = re.sub(
            rb"(?s)<(\w+:)ClientData\b.*?</\1ClientData>", lambda shape: _moved_note(shape[0], growth), book.read(part)
        )


def _moved_note(shape: bytes, growth: Growth) -> bytes:
    """Its anchor is eight numbers, of which the third and seventh are rows. Rows count from 0."""

    def moved_anchor(match: re.Match[bytes]) -> bytes:
        numbers = enumerate(map(int, match[0].split(b",")))
        return b", ".join(b"%d" % (number + growth.moved_by * (index % 4 == 2)) for index, number in numbers)

    row = re.search(rb"(?<=:Row>)\d+", shape)
    if not row or int(row[0]) + 1 < growth.moved_from:
        return shape
    shape = shape[: row.start()] + b"%d" % (int(row[0]) + growth.moved_by) + shape[row.end() :]
    return re.sub(rb"(?<=:Anchor>)[\d\s,]+\d", moved_anchor, shape)


def _move_anchors(root: Element, growth: Growth) -> bool:
    changed = False
    for start in root.iter("{*}from"):
        if growth.moved_by and int(start.findtext("{*}row") or 0) + 1 >= growth.moved_from:
            for row in (row for end in (start, *start.itersiblings("{*}to")) for row in end.iterfind("{*}row")):
                changed |= _set_text(row, str(int(row.text or 0) + growth.moved_by))
    return changed


def _change(element: Element, change: _Change, name: str = "ref") -> bool:
    old = areas(element.get(name))
    return bool(old) and _set(element, name, " ".join(str(change(each)) for each in old))


def _set(element: Element, name: str, value: str) -> bool:
    is_new = element.get(name) != value
    element.set(name, value)
    return is_new


def _set_text(element: Element, text: str) -> bool:
    if is_new := (element.text or "") != text:
        element.text = text
    return is_new
