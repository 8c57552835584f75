"""A registry sheet's columns: their headings, and all that shows what each may hold."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from openpyxl.utils.cell import get_column_letter

from abstractor.exchange.registry.groups import GROUP_SIGN, group_headings
from abstractor.exchange.registry.workbook.book import string_of
from abstractor.exchange.registry.workbook.evaluating import Evaluation
from abstractor.exchange.registry.workbook.formula_functions import ExcelError
from abstractor.exchange.registry.workbook.formula_syntax import Unknown
from abstractor.exchange.registry.workbook.grid import Content, Grid, Validation
from abstractor.exchange.registry.workbook.references import area
from abstractor.exchange.registry.workbook.sheets import Block, Sheets
from abstractor.tables import find_headings, is_percentage

RECENT_ROWS = 10


@dataclass(frozen=True, slots=True)
class Column:
    number: int
    heading: str  # no two of a sheet are alike
    printed: str  # without what tells it from a duplicate
    values: Counter[str]
    numbers: int  # how many of the values are stored as numbers or dates
    number_format: str
    has_formulas: bool
    validation: Validation | None
    drop_down: list[str]
    legend: str  # from the heading, its comment, the drop-down's prompt and the cells beside its list
    group: str = ""  # the headings above its own, which it shares with its neighbours

    @property
    def own_heading(self) -> str:
        return self.printed.removeprefix(f"{self.group.rpartition(GROUP_SIGN)[2]} ")

    @property
    def title(self) -> str:
        return f"{self.group}{GROUP_SIGN}{self.own_heading}" if self.group else self.heading

    @property
    def rule(self) -> str:
        """The kind of its validation."""
        return self.validation.kind if self.validation else ""

    @property
    def letter(self) -> str:
        return get_column_letter(self.number)

    @property
    def expects_numbers(self) -> bool:
        return self.rule in ("whole", "decimal")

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

    def fit(row: int) -> tuple[int, int]:
        texts = {content.text for content in grid.rows.get(row, {}).values() if isinstance(content.value, str)}
        return sum(map(is_known, texts)), len(texts)

    row = 1 + (find_headings(count(1), fit) or 0)
    return fit(row), row


def read_columns(grid: Grid, header: int) -> list[Column]:
    sheets, headings = Sheets(grid), _headings(grid, header)
    listed = [block for each in grid.validations if (block := _fixed_list(sheets, each, each.areas[0].columns[0]))]
    groups = _groups(grid, header, list(headings))
    comments = {
        area(comment.get("ref", "")).start[:2]: " ".join(map(string_of, comment))
        for root in grid.book.trees(grid.part, "comments")
        for comment in root.iter("{*}comment")
    }
    below = [cells for row, cells in grid.rows.items() if row > header]
    columns = []
    for number, heading in headings.items():
        cells = [row[number] for row in below if number in row]
        typed = [cell for cell in cells if cell.is_typed]
        validation = _validation(grid, header, number)
        options = list(_options(sheets, validation, number, listed)) if validation else []
        legend = [heading, comments.get((number, header), ""), validation.prompt if validation else ""]
        legend += [f"{option} = {beside}" for option, beside in options if beside]
        style = usual_style(typed or cells[:1]) if cells else grid.column_styles.get(number, 0)
        columns.append(
            Column(
                number,
                heading,
                _text(grid, header, number),
                Counter(cell.text for cell in typed),
                sum(isinstance(cell.value, float) for cell in typed),
                grid.book.number_format(style),
                sum(cell.formula is not None for cell in cells) > max(len(typed), 1),
                validation,
                [option for option, _ in options],
                "\n".join(filter(None, legend)),
                groups[number],
            )
        )
    return columns


def usual_style(cells: list[Content]) -> int:
    """Of the last rows, so that one highlighted row is not handed down."""
    return Counter(cell.style for cell in reversed(cells[-RECENT_ROWS:])).most_common(1)[0][0]


def _text(grid: Grid, row: int, number: int) -> str:
    return " ".join(grid.shown_at(row, number).text.split())


def _headings(grid: Grid, header: int) -> dict[int, str]:
    """Duplicates are told apart by the group heading above them, or else by their letters."""

    def duplicates() -> list[int]:
        counts = Counter(map(same_heading, headings.values()))
        return [number for number, heading in headings.items() if counts[same_heading(heading)] > 1]

    covered = {number for each in grid.merged if header in each.rows for number in each.columns[1:]}
    numbers = sorted({*grid.rows.get(header, ()), *grid.rows.get(header - 1, ())} - covered)
    headings = {number: heading for number in numbers if (heading := _text(grid, header, number))}
    headings |= {number: f"{_text(grid, header - 1, number)} {headings[number]}".strip() for number in duplicates()}
    return headings | {number: f"{headings[number]} (column {get_column_letter(number)})" for number in duplicates()}


def _groups(grid: Grid, header: int, numbers: list[int]) -> dict[int, str]:
    def text(row: int, number: int) -> str | None:
        """None for a cell that may go on from its left."""
        merged = grid.merge_at(row, number)
        if merged and header in merged.rows:
            return ""
        if merged:
            return grid.shown_at(row, number).text
        before = grid.merge_at(row, number - 1)
        return grid.cell(row, number).text or ("" if before else None)

    span = range(numbers[0], numbers[-1] + 1) if numbers else range(0)
    above = [[text(row, number) for number in span] for row in range(1, header)]
    return dict(zip(span, group_headings(above, len(span)), strict=True))


def _validation(grid: Grid, header: int, column: int) -> Validation | None:
    """The one that reaches furthest down, which is the one that new rows get."""
    reaches = {
        each.rows[-1]: validation
        for validation in grid.validations
        for each in validation.areas
        if column in each.columns and each.rows[-1] > header
    }
    return reaches[max(reaches)] if reaches else None


def _options(sheets: Sheets, validation: Validation, column: int, listed: list[Block]) -> Iterator[tuple[str, str]]:
    """A drop-down's entries, each with the text beside it. None where they differ from row to row, or are unknown."""
    if validation.kind == "list":
        yield from ((entry, "") for entry in validation.entries)
    if block := _fixed_list(sheets, validation, column):
        source, beside = sheets.grid(block.sheet), block.columns.stop
        # Beside a list there may just as well stand another list.
        has_labels = len(block.columns) == 1 and not any(
            each.sheet == block.sheet and beside in each.columns for each in listed
        )
        with suppress(Unknown):
            for row, _, value in list(sheets.filled(block)):
                yield Content(value).text, source.cell(row, beside).text if has_labels else ""


def _fixed_list(sheets: Sheets, validation: Validation, column: int) -> Block | None:
    if validation.kind == "list" and validation.formulas and not validation.entries:
        row = validation.areas[0].rows[0]
        evaluation = Evaluation(sheets, row, column)
        with suppress(Unknown, ExcelError):
            found = evaluation.result(validation.formulas_at(row, column)[0])
            return found if isinstance(found, Block) and not evaluation.reads_own_row else None
    return None
