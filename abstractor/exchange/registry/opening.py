"""A registry workbook, opened at the sheet and headings that fit a study, with a mapping for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from abstractor.exchange.operations import Operations
from abstractor.exchange.registry.columns import Column, heading_row, read_columns
from abstractor.exchange.registry.mapping import ColumnMapping, Link
from abstractor.exchange.registry.proposal import Proposer
from abstractor.exchange.registry.sources import Source, sources_of
from abstractor.exchange.registry.traces import Trace
from abstractor.exchange.registry.workbook.book import DAMAGE, Book, RegistryError
from abstractor.exchange.registry.workbook.grid import Grid
from abstractor.tables import ROWS_ABOVE_HEADINGS


@dataclass(frozen=True, slots=True)
class Registry:
    operations: Operations
    sources: dict[str, Source]
    proposer: Proposer
    grid: Grid
    header: int
    columns: list[Column]
    links: list[Link]  # one for each column
    recalled: ColumnMapping | None
    questions: list[str]  # about what has changed since it was remembered
    traces: Sequence[Trace] = ()  # of this study's earlier merges, into any registry

    @property
    def is_confirmed(self) -> bool:
        return self.recalled is not None and not self.questions


def open_registry(
    path: Path, operations: Operations, remembered: Sequence[ColumnMapping] = (), sheet: str = "", header: int = 0
) -> Registry:
    """Without `sheet` or `header`, finds them."""
    book = Book(path)
    if sheet not in (*book.sheets, "") or not book.sheets:
        raise RegistryError(f"{path.name} has no sheet {sheet}. Its sheets are: {', '.join(book.sheets)}.")
    sources = sources_of(operations)
    proposer = Proposer(sources, operations.rows)
    tops = [Grid(book, name, ROWS_ABOVE_HEADINGS + 1) for name in ([sheet] if sheet else book.sheets)]
    recalled, top = _recall(remembered, tops) or (None, _likeliest(tops, proposer.knows))
    header = header or heading_row(top, recalled.knows if recalled else proposer.knows)[1]
    grid = Grid(book, top.name)
    try:
        columns = read_columns(grid, header)
    except DAMAGE:
        raise book.damaged() from None
    if not recalled:
        return Registry(operations, sources, proposer, grid, header, columns, proposer.links(columns), None, [])
    links, questions = proposer.carried_over(recalled.links, columns)
    if recalled.sheet != grid.name and not sheet:
        questions.insert(0, f"The sheet “{recalled.sheet}” is gone. Is “{grid.name}” the same?")
    return Registry(operations, sources, proposer, grid, header, columns, links, recalled, questions)


def _likeliest(tops: list[Grid], is_known: Callable[[str], bool]) -> Grid:
    return max(tops, key=lambda top: heading_row(top, is_known)[0])


def _recall(remembered: Sequence[ColumnMapping], tops: list[Grid]) -> tuple[ColumnMapping, Grid] | None:
    """A mapping belongs to a sheet that still has half of its headings. Among equals, the latest comes first."""
    fits = [
        ((mapping.sheet == top.name, share), mapping, top)
        for mapping in remembered
        for top in tops
        if (share := heading_row(top, mapping.knows)[0][0] / len(mapping.links)) >= 0.5
    ]
    return max(fits, key=lambda fit: fit[0])[1:] if fits else None
