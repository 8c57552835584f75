"""A registry sheet's columns: their headings, and all that shows what each may hold."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from openpyxl.utils.cell import get_column_letter

from abstractor.exchange.registry.book import string_of
from abstractor.exchange.registry.grid import Content, Grid, Validation
from abstractor.exchange.registry.references import Area, area, references
from abstractor.tables import ROWS_ABOVE_HEADINGS, is_percentage

RECENT_ROWS = 10


@dataclass(frozen=True, slots=True)
class Column:
    number: int
    heading: str  # no two of a sheet are alike
    values: Counter[str]
    numbers: int  # how many of the values are stored as numbers or dates
    number_format: str
    has_formulas: bool
    validation: Validation | None
    drop_down: list[str]
    legend: str  # from the heading, its comment, the drop-down's prompt and the cells beside its list

    @property
    def letter(self) -> str:
        return get_column_letter(self.number)

    @property
    def is_text(self) -> bool:
        return self.number_format == "@"

    @property
    def is_percentage(self) -> bool:
        return is_percentage(self.number_format)


@lru_cache(4096)
def same_heading(heading: str) -> str:
    """Signs count, for "ER" and "ER %" are two columns."""
    return re.sub(r"[\s_]+", "", heading.casefold())


def heading_row(grid: Grid, is_known: Callable[[str], bool]) -> tuple[tuple[int, int], int]:
    """How much it looks like one, and the row: that with the most known headings, and then with the most texts."""

    def likeness(row: int) -> tuple[int, int]:
        texts = {content.text for content in grid.rows.get(row, {}).values() if isinstance(content.value, str)}
        return sum(map(is_known, texts)), len(texts)

    row = max(range(1, ROWS_ABOVE_HEADINGS + 2), key=likeness)
    return likeness(row), row


def read_columns(grid: Grid, header: int) -> list[Column]:
    lists = cache(partial(Grid, grid.book))
    comments = {
        area(comment.get("ref", "")).start[:2]: " ".join(map(string_of, comment))
        for root in grid.book.trees(grid.part, "comments")
        for comment in root.iter("{*}comment")
    }
    below = [cells for row, cells in grid.rows.items() if row > header]
    columns = []
    for number, heading in _headings(grid, header).items():
        cells = [row[number] for row in below if number in row]
        typed = [cell for cell in cells if cell.is_typed]
        validation = _validation(grid, header, number)
        options = list(_options(grid, validation, lists)) if validation else []
        legend = [heading, comments.get((number, header), ""), validation.prompt if validation else ""]
        legend += [f"{option} = {beside}" for option, beside in options if beside]
        style = usual_style(typed or cells[:1]) if cells else grid.column_styles.get(number, 0)
        columns.append(
            Column(
                number,
                heading,
                Counter(cell.text for cell in typed),
                sum(isinstance(cell.value, float) for cell in typed),
                grid.book.number_format(style),
                sum(cell.formula is not None for cell in cells) > max(len(typed), 1),
                validation,
                [option for option, _ in options],
                "\n".join(filter(None, legend)),
            )
        )
    return columns


def usual_style(cells: list[Content]) -> int:
    """Of the last rows, so that one highlighted row is not handed down."""
    return Counter(cell.style for cell in reversed(cells[-RECENT_ROWS:])).most_common(1)[0][0]


def _headings(grid: Grid, header: int) -> dict[int, str]:
    """Twins are told apart by the group heading above them, or else by their letters."""

    def text(row: int, number: int) -> str:
        return " ".join(grid.shown_at(row, number).text.split())

    def twins() -> list[int]:
        counts = Counter(map(same_heading, headings.values()))
        return [number for number, heading in headings.items() if counts[same_heading(heading)] > 1]

    covered = {number for each in grid.merged if header in each.rows for number in each.columns[1:]}
    numbers = sorted({*grid.rows.get(header, ()), *grid.rows.get(header - 1, ())} - covered)
    headings = {number: heading for number in numbers if (heading := text(header, number))}
    headings |= {number: f"{text(header - 1, number)} {headings[number]}".strip() for number in twins()}
    return headings | {number: f"{headings[number]} (column {get_column_letter(number)})" for number in twins()}


def _validation(grid: Grid, header: int, column: int) -> Validation | None:
    """The one that reaches furthest down, which is the one that new rows get."""
    reaches = {
        each.rows[-1]: validation
        for validation in grid.validations
        for each in validation.areas
        if column in each.columns and each.rows[-1] > header
    }
    return reaches[max(reaches)] if reaches else None


def _options(grid: Grid, validation: Validation, lists: Callable[[str], Grid]) -> Iterator[tuple[str, str]]:
    """A drop-down's entries, each with the text beside it. None where a function works the list out."""
    if validation.kind != "list" or not validation.formulas:
        return
    formula = validation.formulas[0]
    if formula.startswith('"'):
        yield from ((option.strip(), "") for option in formula[1:-1].replace('""', '"').split(",") if option.strip())
    elif found := _list_area(grid, formula):
        name, cells = found
        source = grid if name == grid.name else lists(name)
        # Beside a list there may just as well stand another list.
        may_have_labels = len(cells.columns) == 1 and not _is_listed(grid, name, cells.start.column + 1)
        for row in filter(cells.rows.__contains__, source.rows):
            for column in filter(cells.columns.__contains__, source.rows[row]):
                if option := source.cell(row, column).text:
                    yield option, source.cell(row, column + 1).text if may_have_labels else ""


def _list_area(grid: Grid, formula: str) -> tuple[str, Area] | None:
    formula = grid.book.names.get(formula.casefold(), formula)
    sheet, cells = next(references(formula), ("", None))
    is_plain = cells and formula.endswith(str(cells)) and (sheet or grid.name) in grid.book.sheets
    return (sheet or grid.name, cells) if cells and is_plain else None


def _is_listed(grid: Grid, sheet: str, column: int) -> bool:
    formulas = {formula for each in grid.validations if each.kind == "list" for formula in each.formulas}
    lists = (_list_area(grid, each) for each in formulas)
    return any(found and found[0] == sheet and column in found[1].columns for found in lists)
