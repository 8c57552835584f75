"""What earlier merges wrote, and what of it the study no longer stands behind."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from abstractor.exchange.operations import OperationRow, Operations
from abstractor.exchange.records import Cell
from abstractor.exchange.registry.layout import Layout
from abstractor.exchange.registry.values import Coder, Unwritable
from abstractor.exchange.registry.workbook.grid import Content

REMOVED = 0  # in place of the row of a report that was removed. Its tokens are kept only as digests.
# Record numbers are few enough to try them all. So a removed report keeps too few hexadecimal digits to single one out.
_KEPT_OF_KEYS, _KEPT_OF_TOKENS = 4, 3


class Trace(NamedTuple):
    """What a report's row has given to the registry's row with that `row_key`."""

    row_id: int
    report: str
    row_key: str
    tokens: Mapping[str, str | None]  # by source
    undone: frozenset[str] = frozenset()  # the row's fields in which a decision has been taken back

    def wrote(self, source: str, token: str) -> bool:
        return self.tokens.get(source) == (digest(token)[:_KEPT_OF_TOKENS] if self.row_id == REMOVED else token)

    def removed(self) -> "Trace":
        tokens = {source: digest(token)[:_KEPT_OF_TOKENS] for source, token in self.tokens.items() if token}
        return Trace(REMOVED, "", self.row_key[:_KEPT_OF_KEYS], tokens)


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


def key_digest(keys: Sequence[Coder], tokens: Iterable[str | None]) -> str:
    """A digest, so that the study keeps no other patient's number beside a report that has been relinked."""
    named = sorted(f"{coder.source.name}={token}" for coder, token in zip(keys, tokens, strict=True))
    return digest(*named)


def digest(*texts: str) -> str:
    return sha256("\n".join(texts).encode()).hexdigest()[:20]


def traced_rows(
    traces: Iterable[Trace], rows: Mapping[str, Sequence[int]], coders: Sequence[Coder], layout: Layout
) -> Iterator[tuple[Trace, int]]:
    """Each trace with the rows that it stands for. `rows` are the registry's, by the digest of their keys."""
    alike: dict[str, list[Sequence[int]]] = defaultdict(list)
    for row_key, numbers in rows.items():
        alike[row_key[:_KEPT_OF_KEYS]].append(numbers)

    def share_held(trace: Trace, number: int) -> float:
        own = [coder for coder in coders if coder.source.name in trace.tokens]
        return sum(_still_holds(trace, coder, layout.grid.cell(number, coder.column.number)) for coder in own) / (
            len(own) or 1
        )

    for trace in traces:
        if trace.row_id != REMOVED:
            yield from ((trace, number) for number in rows.get(trace.row_key, ()))
            continue
        # Other patients' keys can begin with the same digits, so the values have to bear the row out.
        rivals = alike[trace.row_key]
        least = 0.5 if len(rivals) == 1 else 1
        fitting = [held for numbers in rivals if (held := [n for n in numbers if share_held(trace, n) >= least])]
        if len(fitting) == 1:
            yield from ((trace, number) for number in fitting[0])


def _still_holds(trace: Trace, coder: Coder, held: Content) -> bool:
    return bool(
        coder.source.name in trace.tokens and held.text and trace.wrote(coder.source.name, coder.trace_of(held))
    )


def find_withdrawn(
    traced: Iterable[tuple[Trace, int]],
    operations: Operations,
    owners: Mapping[int, OperationRow],
    coders: Sequence[Coder],
    layout: Layout,
    admits: Callable[[Cell], bool],
) -> list[Withdrawn]:
    """`traced` pairs each trace with a row that has its `row_key`, and `owners` gives the operation that each row is.

    A cell that a person has since given another value is theirs, and is never among these.
    """
    places = {record.row_id: row for row in operations.rows for record in row.records.values()}
    undecided = {report for report, _ in operations.left_out}  # an answer may well put these back
    found: dict[tuple[int, int], Withdrawn] = {}
    for trace, number in traced:
        now, owner = places.get(trace.row_id), owners.get(number)
        for coder in coders if trace.report not in undecided else ():
            held = layout.grid.cell(number, coder.column.number)
            if not _still_holds(trace, coder, held):
                continue
            reason = _why_withdrawn(trace, coder, held, now, owner, admits)
            if reason and not layout.obstacle(number, coder.column.number):
                found[number, coder.column.number] = Withdrawn(number, coder, trace.report, reason)
    return [found[place] for place in sorted(found)]


def _why_withdrawn(
    trace: Trace,
    coder: Coder,
    held: Content,
    now: OperationRow | None,
    owner: OperationRow | None,
    admits: Callable[[Cell], bool],
) -> str:
    """Empty if it is not. `now` is where the report belongs, and `owner` the operation whose row holds the cell."""
    cell, value = coder.given(owner) if owner else (None, None)
    has_moved = now is None or now is not owner
    if cell and not isinstance(value, Unwritable) and value is not None and coder.among(value, [held]) is not None:
        is_undone = not (has_moved or admits(cell) or trace.undone.isdisjoint(coder.source.fields))
        return "Its review was undone" if is_undone else ""
    if has_moved:
        return f"Its report is now of {operation_name(now)}" if now else "Its report is in no row now"
    return "The field is empty now" if value is None else "The field has another value now"
