"""What earlier merges wrote, and what of it is in the wrong row now that a report has another patient, date or side."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from abstractor.exchange.operations import OperationRow
from abstractor.exchange.registry_grid import Grid
from abstractor.exchange.registry_sources import KEYS
from abstractor.exchange.registry_values import Coder, Unwritable


class Trace(NamedTuple):
    """A report's row has given values to the registry's row that bears the mark."""

    row_id: int
    report: str
    mark: str


class Stray(NamedTuple):
    """A row of the registry with values from a report that no longer belongs to it."""

    row: int
    report: str
    now: OperationRow | None  # where the report belongs, if anywhere
    headings: tuple[str, ...]  # of the cells that still hold its values; none if it is in no row


def mark_of(keys: Sequence[Coder], tokens: Iterable[str | None]) -> str:
    """A digest, so that the study keeps no other patient's number beside a report that has been relinked."""
    named = sorted(f"{coder.source.name}={token}" for coder, token in zip(keys, tokens, strict=True))
    return sha256("\n".join(named).encode()).hexdigest()[:20]


def find_strays(
    traced: Iterable[tuple[Trace, int]],
    rows: Sequence[OperationRow],
    owners: Mapping[int, OperationRow],
    coders: Sequence[Coder],
    grid: Grid,
) -> Iterator[Stray]:
    """`traced` pairs each trace with a row that bears its mark, and `owners` gives the operation that each row is."""
    places = {record.row_id: (row, name) for row in rows for name, record in row.records.items()}
    by_codebook: dict[str, list[Coder]] = defaultdict(list)
    for coder in coders:
        if coder.source.name not in KEYS:
            by_codebook[coder.source.name.partition("/")[0]].append(coder)

    def holds(number: int, coder: Coder, row: OperationRow | None) -> bool:
        value = coder.written(cell.value) if row and (cell := coder.source.read(row)) else None
        if value is None or isinstance(value, Unwritable):
            return False
        return coder.agrees(grid.cell(number, coder.column.number).value, value)

    for trace, number in sorted(traced, key=lambda pair: pair[1]):
        owner = owners.get(number)
        if trace.row_id not in places:
            if not owner:  # else the report was joined to another, or gave way to a newer one
                yield Stray(number, trace.report, None, ())
            continue
        now, codebook = places[trace.row_id]
        if now is not owner:
            left = (each for each in by_codebook[codebook] if holds(number, each, now) > holds(number, each, owner))
            if headings := tuple(coder.link.heading for coder in left):
                yield Stray(number, trace.report, now, headings)
