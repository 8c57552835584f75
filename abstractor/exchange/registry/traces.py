"""What earlier merges wrote, and what of it the study no longer stands behind."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from abstractor.exchange.operations import OperationRow, Operations
from abstractor.exchange.registry.grid import Grid
from abstractor.exchange.registry.sources import is_settled
from abstractor.exchange.registry.values import Coder, Unwritable
from abstractor.exchange.sheet import Value


class Trace(NamedTuple):
    """What a report's row has given to the registry's row that bears the mark."""

    row_id: int
    report: str
    mark: str
    tokens: Mapping[str, str | None]  # by source


class Stray(NamedTuple):
    """Merged values that still stand in a row, though their report has left it or no longer gives them."""

    row: int
    report: str
    now: OperationRow | None  # where the report belongs, if anywhere
    has_moved: bool
    headings: tuple[str, ...]


def mark_of(keys: Sequence[Coder], tokens: Iterable[str | None]) -> str:
    """A digest, so that the study keeps no other patient's number beside a report that has been relinked."""
    named = sorted(f"{coder.source.name}={token}" for coder, token in zip(keys, tokens, strict=True))
    return sha256("\n".join(named).encode()).hexdigest()[:20]


def find_strays(
    traced: Iterable[tuple[Trace, int]],
    operations: Operations,
    owners: Mapping[int, OperationRow],
    coders: Sequence[Coder],
    grid: Grid,
) -> Iterator[Stray]:
    """`traced` pairs each trace with a row that bears its mark, and `owners` gives the operation that each row is."""
    places = {record.row_id: row for row in operations.rows for record in row.records.values()}
    undecided = {report for report, _ in operations.left_out}  # an answer may well put these back
    by_row: dict[tuple[int, str, int], list[Trace]] = defaultdict(list)
    for trace, number in traced:
        if trace.report not in undecided:
            by_row[number, trace.report, trace.row_id].append(trace)
    for (number, report, row_id), traces in sorted(by_row.items()):
        now, owner = places.get(row_id), owners.get(number)
        has_moved = now is None or now is not owner
        headings = []
        for coder in coders:
            tokens = [trace.tokens[coder.source.name] for trace in traces if coder.source.name in trace.tokens]
            if tokens and (has_moved or _is_taken_back(coder, owner)):
                held = grid.cell(number, coder.column.number)
                if coder.token(held) in tokens and not coder.agrees(held.value, _value(coder, owner)):
                    headings.append(coder.link.heading)
        if headings:
            yield Stray(number, report, now, has_moved, tuple(headings))


def _is_taken_back(coder: Coder, row: OperationRow | None) -> bool:
    """Any other change shows as a conflict."""
    cell = coder.source.read(row) if row else None
    return cell is not None and not cell.value and is_settled(cell) and _value(coder, row) is None


def _value(coder: Coder, row: OperationRow | None) -> Value:
    cell = coder.source.read(row) if row else None
    written = coder.written(cell.value, cell.empty_reason) if cell else None
    return None if isinstance(written, Unwritable) else written
