"""What earlier merges wrote, and what of it the study no longer stands behind."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from abstractor.exchange.operations import OperationRow, Operations
from abstractor.exchange.records import Cell
from abstractor.exchange.registry.layout import Layout
from abstractor.exchange.registry.values import Coder, Unwritable


class Trace(NamedTuple):
    """What a report's row has given to the registry's row that bears the mark."""

    row_id: int
    report: str
    mark: str
    tokens: Mapping[str, str | None]  # by source
    undone: frozenset[str] = frozenset()  # the row's fields in which a decision has been taken back


class Withdrawn(NamedTuple):
    """A cell that still holds what a merge wrote, though the study no longer gives it."""

    row: int
    coder: Coder
    report: str
    reason: str

    @property
    def address(self) -> str:
        return f"{self.coder.column.letter}{self.row}"


def operation_name(row: OperationRow) -> str:
    return ", ".join(filter(None, (row.study_id, row.date, row.side)))


def mark_of(keys: Sequence[Coder], tokens: Iterable[str | None]) -> str:
    """A digest, so that the study keeps no other patient's number beside a report that has been relinked."""
    named = sorted(f"{coder.source.name}={token}" for coder, token in zip(keys, tokens, strict=True))
    return sha256("\n".join(named).encode()).hexdigest()[:20]


def find_withdrawn(
    traced: Iterable[tuple[Trace, int]],
    operations: Operations,
    owners: Mapping[int, OperationRow],
    coders: Sequence[Coder],
    layout: Layout,
    admits: Callable[[Cell], bool],
) -> list[Withdrawn]:
    """`traced` pairs each trace with a row that bears its mark, and `owners` gives the operation that each row is.

    A cell that a person has since given another value is theirs, and is never among these.
    """
    places = {record.row_id: row for row in operations.rows for record in row.records.values()}
    undecided = {report for report, _ in operations.left_out}  # an answer may well put these back
    found: dict[tuple[int, int], Withdrawn] = {}
    for trace, number in traced:
        now, owner = places.get(trace.row_id), owners.get(number)
        for coder in coders if trace.report not in undecided else ():
            if not (token := trace.tokens.get(coder.source.name)):
                continue
            cell, value = coder.given(owner) if owner else (None, None)
            held = layout.grid.cell(number, coder.column.number)
            is_same = not isinstance(value, Unwritable) and coder.agrees(held.value, value)
            is_admitted = cell is not None and admits(cell)
            if (
                (is_same and is_admitted)
                or coder.trace_of(held) != token
                or layout.obstacle(number, coder.column.number)
            ):
                continue
            if now is None or now is not owner:
                reason = f"Its report is now of {operation_name(now)}" if now else "Its report is in no row now"
                reason = "" if is_same else reason
            elif is_same:
                reason = "Its review was undone" if not trace.undone.isdisjoint(coder.source.fields) else ""
            elif value is None:
                reason = "The field is empty now"
            else:
                reason = "The field has another value now"
            if reason:
                found[number, coder.column.number] = Withdrawn(number, coder, trace.report, reason)
    return [found[place] for place in sorted(found)]
