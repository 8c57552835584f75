"""Which row of a registry each row of a study is. Only an exact and single match counts without a person's word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from abstractor.codebook.model import SIDE, UNKNOWN_SIDE
from abstractor.exchange.operations import OperationRow
from abstractor.exchange.registry.layout import Layout
from abstractor.exchange.registry.sources import DATE, IDS, STUDY_ID
from abstractor.exchange.registry.traces import Trace, key_digest, traced_rows
from abstractor.exchange.registry.values import Coder, Unwritable
from abstractor.exchange.sheets.sheet import Value
from abstractor.ids import letters_of, loose_id

NEW = 0  # in place of a row's number
NEAR_DAYS = 7
_Key = tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Doubt:
    reason: str
    options: tuple[int, ...] = ()  # the rows that it may be, and NEW if it may be none of them


class Matcher:
    def __init__(
        self, rows: Sequence[OperationRow], coders: Sequence[Coder], layout: Layout, traces: Sequence[Trace]
    ) -> None:
        self._rows, self._grid = rows, layout.grid
        self._keys = [coder for coder in coders if coder.link.is_key]
        self._ids = [coder for coder in coders if coder.source.name in IDS]
        self._sides = [coder for coder in coders if coder.source.name == SIDE and not coder.link.is_key]
        self._wanted = [tuple(_token(coder, row) for coder in self._keys) for row in rows]
        self._by_operation: dict[tuple[str, int], list[OperationRow]] = defaultdict(list)
        for row in rows:
            self._by_operation[row.study_id, row.operation].append(row)
        self._held: dict[int, _Key] = {}
        self._by_key: dict[_Key, list[int]] = defaultdict(list)
        self._by_id: dict[tuple[int, str], list[int]] = defaultdict(list)
        for number in range(layout.first, layout.last + 1):
            self._held[number] = tuple(self._held_token(coder, number) for coder in self._keys)
            self._by_key[self._held[number]].append(number)
            for coder in self._ids:
                if token := self._held_token(coder, number):
                    self._by_id[coder.column.number, loose_id(token)].append(number)
        self._taken = {number for key in self._wanted if None not in key for number in self._by_key.get(key, ())}
        by_digest = {key_digest(self._keys, key): numbers for key, numbers in self._by_key.items()} if traces else {}
        self.traced = list(traced_rows(traces, by_digest, coders, layout))
        self._merged_into: dict[int, set[int]] = defaultdict(set)
        for trace, number in self.traced:
            self._merged_into[trace.row_id].add(number)

    def matches(self) -> list[int | Doubt]:
        counts = Counter(self._wanted)
        return [self._match(row, key, counts[key]) for row, key in zip(self._rows, self._wanted, strict=True)]

    def row_keys(self, row: OperationRow, number: int) -> set[str]:
        """That the registry's row may bear in the copy: its keys differ from the study's where a person matched it."""
        wanted = tuple(_token(coder, row) for coder in self._keys)
        return {key_digest(self._keys, key) for key in {wanted, self._held.get(number, wanted)}}

    def _match(self, row: OperationRow, key: _Key, count: int) -> int | Doubt:
        if None in key:
            coder = self._keys[key.index(None)]
            written = _written(coder, row)
            lack = "the study made this id up" if coder.source.name == STUDY_ID else "the study has no value for it"
            cause = written.reason if isinstance(written, Unwritable) else lack
            return Doubt(f"It cannot be matched on “{coder.link.heading}”: {cause}.", tuple(self._near(row, key)))
        if count > 1:
            return Doubt(f"{count} rows of the study have these keys. Match on a column that tells them apart.")
        exact = self._by_key.get(key, [])
        if len(exact) > 1:
            return Doubt(f"Rows {_listed(exact)} have the same keys.", tuple(exact))
        if exact:
            other = self._other_id(row, exact[0]) or self._other_side(row, exact[0]) or self._prefixed(row, exact[0])
            return Doubt(f"Row {exact[0]} has these keys, but {other}.", (exact[0],)) if other else exact[0]
        if near := self._near(row, key):
            differences = zip(self._keys, key, self._held[near[0]], strict=True)
            said = " and ".join(self._holds(coder, near[0]) for coder, ours, theirs in differences if ours != theirs)
            others = f" So may {_listed(near[1:])}." if near[1:] else ""
            known = "was merged from this operation's reports" if near[0] in self._earlier(row) else "may be the same"
            return Doubt(f"Row {near[0]} {known}, with {said}.{others}", (*near, NEW))
        for number in self._of_patient(row):
            if other := self._other_id(row, number):
                return Doubt(f"Row {number} seems to be this patient, but has {other}.", (NEW,))
        if row.side and (rival := next(self._on_other_side(row), None)):
            ours, theirs = (next(iter(each.records.values())).report for each in (row, rival))
            return Doubt(
                f"Its reports disagree on the side: {ours} says {row.side}, and {theirs} {rival.side}.", (NEW,)
            )
        return NEW

    def _on_other_side(self, row: OperationRow) -> Iterator[OperationRow]:
        """Where no type of report names both sides, one of them is likely a slip."""
        for other in self._by_operation[row.study_id, row.operation]:
            if other.side not in ("", row.side) and row.records.keys().isdisjoint(other.records):
                yield other

    def _other_id(self, row: OperationRow, number: int) -> str:
        """Where study id and record number disagree, one of them belongs to another patient."""
        for coder in self._ids:
            ours, theirs = _token(coder, row), self._held_token(coder, number)
            if ours and theirs and loose_id(ours) != loose_id(theirs):
                return self._holds(coder, number)
        return ""

    def _other_side(self, row: OperationRow, number: int) -> str:
        """Even where the side is no key, one side's findings must not fill the other's row."""
        for coder in self._sides:
            if not _may_be_same(coder, _token(coder, row), self._held_token(coder, number)):
                return self._holds(coder, number)
        return ""

    def _prefixed(self, row: OperationRow, number: int) -> str:
        """BC-203 may be the study's 203 or another series, until a merge has put this operation's values there."""
        for coder in self._ids if number not in self._earlier(row) else ():
            held = self._grid.shown_at(number, coder.column.number)
            if coder.link.is_key and letters_of(held.text) and not letters_of(_token(coder, row) or ""):
                return f"a prefix that the study's id lacks: {self._holds(coder, number)}"
        return ""

    def _of_patient(self, row: OperationRow) -> list[int]:
        """Also under the same digits without the study's prefix, where the registry has none."""
        tokens = [(coder.column.number, loose_id(token)) for coder in self._ids if (token := _token(coder, row))]
        tokens += [(column, loose_id(re.sub(r"^\D+", "", token))) for column, token in tokens]
        return sorted({number for token in tokens for number in self._by_id.get(token, ())})

    def _near(self, row: OperationRow, key: _Key) -> list[int]:
        """The patient's rows that no other has matched, if these reports filled them or no key tells them apart."""
        earlier, free = self._earlier(row), [number for number in self._of_patient(row) if number not in self._taken]
        alike = [n for n in free if n not in earlier and all(map(_may_be_same, self._keys, key, self._held[n]))]
        return [number for number in free if number in earlier] + alike

    def _earlier(self, row: OperationRow) -> set[int]:
        return {number for record in row.records.values() for number in self._merged_into.get(record.row_id, ())}

    def _held_token(self, coder: Coder, number: int) -> str | None:
        return coder.token(self._grid.shown_at(number, coder.column.number))

    def _holds(self, coder: Coder, number: int) -> str:
        content = self._grid.shown_at(number, coder.column.number)
        if not content.text:
            return f"nothing in “{coder.link.heading}”"
        unclear = ", which is not understood" if coder.token(content) is None else ""
        if unclear and coder.dates and coder.dates.is_unsettled:
            unclear = ", where the order of day and month is not settled"
        return f"{coder.shown(content)} in “{coder.link.heading}”{unclear}"


def _written(coder: Coder, row: OperationRow) -> Value | Unwritable:
    cell, written = coder.given(row)
    return written if cell and cell.value else None


def _token(coder: Coder, row: OperationRow) -> str | None:
    """None where the study cannot say. An operation with no sides matches an empty side."""
    if (written := _written(coder, row)) is None:
        return "" if coder.source.name == SIDE else None
    return None if isinstance(written, Unwritable) else coder.token_of(written)


def _may_be_same(coder: Coder, ours: str | None, theirs: str | None) -> bool:
    if not ours or not theirs or ours == theirs or coder.source.name in IDS:
        return True
    if coder.source.name == DATE:
        one, other = date.fromisoformat(ours), date.fromisoformat(theirs)
        return abs((one - other).days) <= NEAR_DAYS or (one.year, one.day, one.month) == other.timetuple()[:3]
    return coder.source.name == SIDE and coder.link.codes.get(UNKNOWN_SIDE, "").casefold() in (ours, theirs)


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))
