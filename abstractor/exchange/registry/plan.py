"""What a merge would do, worked out in full before anything is written."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from abstractor.codebook.model import SIDE
from abstractor.exchange.destination import check_writable, explained
from abstractor.exchange.operations import OperationRow
from abstractor.exchange.records import Cell, Status
from abstractor.exchange.registry.layout import Layout
from abstractor.exchange.registry.mapping import Link, faults
from abstractor.exchange.registry.matching import NEW, Doubt, Matcher
from abstractor.exchange.registry.opening import Registry
from abstractor.exchange.registry.sources import IDS, KEYS, is_settled
from abstractor.exchange.registry.traces import Trace, Withdrawn, find_withdrawn
from abstractor.exchange.registry.validating import Validator
from abstractor.exchange.registry.values import Coder, Unwritable
from abstractor.exchange.registry.workbook.book import RegistryError, check_closed, read_registry
from abstractor.exchange.registry.writing import write_copy
from abstractor.exchange.sheets.sheet import Value, cell_text
from abstractor.system.files import replacing

RowKey = tuple[str, int]  # study id and instance


class Admit(StrEnum):
    REVIEWED = "Values that a person accepted or corrected"
    ONE_BY_ONE = "The same, without those accepted in bulk"
    ALL = "All values, unreviewed ones too"

    def admits(self, cell: Cell) -> bool:
        is_shut_out = self is Admit.ONE_BY_ONE and cell.status is Status.BULK_ACCEPTED
        return self is Admit.ALL or (is_settled(cell) and not is_shut_out)


class Entry(NamedTuple):
    """One value for one cell."""

    operation: OperationRow
    row: int
    coder: Coder
    value: Value
    cell: Cell

    @property
    def address(self) -> str:
        return f"{self.coder.column.letter}{self.row}"

    @property
    def report(self) -> str:
        record = self.operation.records.get(self.coder.source.name.partition("/")[0])
        return record.report if record else ""


class Query(NamedTuple):
    """A row that is left out until a person says which row of the registry it is."""

    operation: OperationRow
    doubt: Doubt
    answer: int | None


@dataclass(slots=True)
class Plan:
    registry: Registry
    coders: list[Coder]
    layout: Layout
    matcher: Matcher
    validator: Validator
    additions: list[list[Entry]] = field(default_factory=list)  # a list for each new row
    changes: list[Entry] = field(default_factory=list)  # to empty cells
    conflicts: list[Entry] = field(default_factory=list)  # with filled cells, which are kept unless replaced
    queries: list[Query] = field(default_factory=list)
    unwritten: list[tuple[OperationRow, str, str]] = field(default_factory=list)  # with a heading or none, and why
    withdrawn: list[Withdrawn] = field(default_factory=list)  # which are kept unless cleared
    cleared: set[str] = field(default_factory=set)  # their addresses
    replaced: set[str] = field(default_factory=set)  # the addresses of conflicts that the study's value wins
    tally: Counter[tuple[bool, bool]] = field(default_factory=Counter)  # see `review_counts`; without the conflicts
    agreeing: int = 0
    held_back: Counter[str] = field(default_factory=Counter)  # values, by their verdict

    def entries(self) -> list[Entry]:
        """All that will be written."""
        won = (entry for entry in self.conflicts if entry.address in self.replaced)
        return [*(entry for row in self.additions for entry in row), *self.changes, *won]

    def traces(self) -> Iterator[Trace]:
        """Of all that will be written."""
        given: dict[tuple[int, str], list[Entry]] = defaultdict(list)
        for entry in self.entries():
            if entry.coder.source.name not in KEYS:
                given[entry.row, entry.coder.source.name.partition("/")[0]].append(entry)
        for (number, codebook), entries in given.items():
            record = entries[0].operation.records[codebook]
            tokens = {entry.coder.source.name: entry.coder.trace_of(entry.value) for entry in entries}
            for row_key in self.matcher.row_keys(entries[0].operation, number):
                yield Trace(record.row_id, record.report, row_key, tokens)

    def write(self, copy: Path, overwrite: bool = True, finish: Callable[[], object] = lambda: None) -> None:
        """`finish` is the last step that may fail. Only after it does the copy get its name."""
        book = self.registry.grid.book
        check_copy(book.path, copy, overwrite)
        if read_registry(book.path) != book.data:
            raise RegistryError(f"{book.path.name} has changed since the preview. Merge again.")
        rows: dict[int, dict[int, Value]] = {}
        for each in self.withdrawn:
            if each.address in self.cleared:
                rows.setdefault(each.row, {})[each.coder.column.number] = None
        for entry in self.entries():
            rows.setdefault(entry.row, {})[entry.coder.column.number] = entry.value
        new_rows = [rows.pop(entries[0].row) for entries in self.additions]
        with explained(copy), replacing(copy) as file:
            write_copy(file, self.layout, rows, new_rows)
            finish()
            check_copy(book.path, copy, overwrite)  # a large merge takes long enough for a file to appear there


def review_counts(entries: Iterable[Entry]) -> Counter[tuple[bool, bool]]:
    """Values, by whether they were accepted in bulk and whether they are settled. Keys do not count."""
    cells = (entry.cell for entry in entries if entry.coder.source.name not in KEYS)
    return Counter((cell.status is Status.BULK_ACCEPTED, is_settled(cell)) for cell in cells)


def check_copy(registry: Path, copy: Path, overwrite: bool = True) -> None:
    if copy.suffix.lower() != registry.suffix.lower():
        raise RegistryError(f"End the copy's name in {registry.suffix}, as the registry's does.")
    with explained(copy):
        if copy.exists() and registry.exists() and copy.samefile(registry):
            raise RegistryError("The registry itself is never changed. Give the copy another name.")
        check_closed(copy)
    check_writable(copy)
    if not overwrite and copy.exists():
        raise RegistryError(f"{copy.name} exists. Give the copy another name, or allow it with --overwrite.")


def plan_merge(
    registry: Registry, links: Sequence[Link], admit: Admit = Admit.REVIEWED, answers: Mapping[RowKey, int] = {}
) -> Plan:
    """Works out what a merge would write, and writes nothing.

    A size of 25 fills an empty cell, leaves a 25 as it is, and is a conflict where the registry has 22.
    `answers` settle the queries of an earlier plan, each with one of its options.
    """
    if found := faults(links, registry.sources):
        raise RegistryError(" ".join(found))
    rows, grid = registry.operations.rows, registry.grid
    ids = {name: {cell.value for cell in map(registry.sources[name].read, rows) if cell} - {""} for name in IDS}
    mapped = {link.source for link in links}
    coders = [
        Coder(link, registry.sources[link.source], column, grid.book.epoch, ids.get(link.source, ()), mapped)
        for link, column in zip(links, registry.columns, strict=True)
        if link.source in registry.sources
    ]
    keys = {coder.column.number: coder.source.name for coder in coders if coder.link.is_key}
    patient = next(number for number, name in keys.items() if name in IDS)
    layout = Layout(
        grid, registry.header, [column.number for column in registry.columns], patient, keys, ids[keys[patient]]
    )
    plan = Plan(registry, coders, layout, Matcher(rows, coders, layout, registry.traces), Validator(layout, len(rows)))
    _check_results_are_stored(plan, keys)
    claimed: set[int] = set()
    matches = list(zip(rows, plan.matcher.matches(), strict=True))
    for row, match in matches:
        if not (values := _admitted(plan, row, admit)):
            continue
        if isinstance(match, Doubt):
            answer = answers.get((row.study_id, row.instance))
            answer = answer if answer in match.options and answer not in claimed else None
            plan.queries.append(Query(row, match, answer))
            if answer is None:
                continue
            match = answer
            claimed |= {answer} - {NEW}
        if match == NEW:
            _add(plan, row, values)
        else:
            _compare(plan, row, match, values)
    owners = {number: query.operation for query in plan.queries for number in _rows_meant(query)}
    owners |= {match: row for row, match in matches if isinstance(match, int)}
    withdrawn = find_withdrawn(plan.matcher.traced, registry.operations, owners, coders, layout, admit.admits)
    # What a report itself has corrected is a conflict.
    given = {(entry.row, entry.coder, entry.report) for entry in plan.conflicts}
    plan.withdrawn = [each for each in withdrawn if (each.row, each.coder, each.report) not in given]
    plan.tally = review_counts(plan.entries())
    plan.layout.growth(len(plan.additions))  # raises if there is no room
    return plan


def _rows_meant(query: Query) -> tuple[int, ...]:
    return query.doubt.options if query.answer is None else (query.answer,)


def _check_results_are_stored(plan: Plan, keys: Collection[int]) -> None:
    """Some programs save formulas without their results. Every row would then look new."""
    grid, first = plan.registry.grid, plan.layout.first
    if any(grid.cell(first, key).formula and grid.cell(first, key).value is None for key in keys) and any(
        cell.is_typed for cell in grid.rows[first].values()
    ):
        raise RegistryError(
            f"A key column of {grid.book.path.name} holds formulas without results. Open and save it in Excel first."
        )


def _admitted(plan: Plan, row: OperationRow, admit: Admit) -> list[tuple[Coder, Value, Cell]]:
    """Nothing where the row has only its keys to give."""
    values: list[tuple[Coder, Value, Cell]] = []
    for coder in plan.coders:
        cell, value = coder.given(row)
        if not cell or value is None:
            continue
        if not admit.admits(cell):
            if coder.source.name not in KEYS:
                plan.held_back[cell.status_text] += 1
        elif not isinstance(value, Unwritable):
            values.append((coder, value, cell))
        elif not coder.link.is_key:
            plan.unwritten.append((row, coder.link.heading, value.reason))
    if all(coder.source.name in KEYS for coder, _, _ in values):
        return []
    side = plan.registry.sources[SIDE].read(row) if SIDE in plan.registry.sources else None
    if side and admit is not Admit.ALL and not is_settled(side):
        plan.unwritten.append((row, "", "its side is not reviewed"))
        return []
    return values


def _add(plan: Plan, row: OperationRow, values: list[tuple[Coder, Value, Cell]]) -> None:
    given = {coder for coder, _, _ in values}
    for coder in (coder for coder in plan.coders if coder.link.is_key):
        if plan.layout.is_worked_out(coder.column.number):
            plan.unwritten.append((row, "", f"a new row needs “{coder.link.heading}”, which holds formulas"))
            return
        if coder not in given and (cell := coder.source.read(row)) and cell.value:
            cause = "accepted only in bulk" if is_settled(cell) else "not reviewed"
            plan.unwritten.append((row, "", f"a new row needs its {coder.source.label.lower()}, which is {cause}"))
            return
    number = plan.layout.last + len(plan.additions) + 1
    entries = []
    for coder, value, cell in values:
        if plan.layout.is_worked_out(coder.column.number):
            plan.unwritten.append((row, coder.link.heading, "the column holds formulas"))
        else:
            entries.append(Entry(row, number, coder, value, cell))
    allowed = _allowed(plan, number, [_with_allowed_id(plan, entry) for entry in entries])
    if {coder for coder in given if coder.link.is_key} - {entry.coder for entry in allowed}:
        plan.unwritten.append((row, "", "a new row needs its keys"))
    elif any(entry.coder.source.name not in KEYS for entry in allowed):
        plan.additions.append(allowed)
        return
    plan.validator.forget(number, [entry.coder for entry in entries])


def _with_allowed_id(plan: Plan, entry: Entry) -> Entry:
    """The study's own form, where the column's rule refuses the one that its other ids have."""
    if entry.coder.source.kind == "id" and entry.value != entry.cell.value:
        for value in (entry.value, cell_text(entry.cell.value)):
            if not isinstance(plan.validator.fitted(entry.row, {entry.coder: value})[entry.coder], Unwritable):
                return entry._replace(value=value)
    return entry


def _compare(plan: Plan, row: OperationRow, number: int, values: list[tuple[Coder, Value, Cell]]) -> None:
    grid, entries = plan.registry.grid, []
    for coder, value, cell in values:
        if coder.agrees(grid.shown_at(number, coder.column.number).value, value):
            plan.agreeing += coder.source.name not in KEYS
        elif obstacle := plan.layout.obstacle(number, coder.column.number):
            plan.unwritten.append((row, coder.link.heading, f"the cell {obstacle}"))
        else:
            entries.append(Entry(row, number, coder, value, cell))
    for entry in _allowed(plan, number, entries):
        held = grid.cell(number, entry.coder.column.number).value
        if entry.coder.agrees(held, entry.value):  # now that it is written as the drop-down has it
            plan.agreeing += 1
        else:
            (plan.changes if held is None else plan.conflicts).append(entry)


def _allowed(plan: Plan, number: int, entries: list[Entry]) -> list[Entry]:
    """As the validations of their row have them."""
    fitted = plan.validator.fitted(number, {entry.coder: entry.value for entry in entries})
    allowed = []
    for entry in entries:
        if isinstance(value := fitted[entry.coder], Unwritable):
            plan.unwritten.append((entry.operation, entry.coder.link.heading, value.reason))
        else:
            allowed.append(entry if value is entry.value else entry._replace(value=value))
    return allowed
