"""A plan in words, for the window and the command line alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from abstractor.codebook.model import SIDE
from abstractor.exchange.operations import OperationRow
from abstractor.exchange.registry.matching import NEW
from abstractor.exchange.registry.plan import Entry, Plan, Query, review_counts
from abstractor.exchange.registry.sources import ANY_ID, DATE, INSTANCE, OPERATION, RECORD_NUMBER, STUDY_ID
from abstractor.exchange.registry.traces import Withdrawn, operation_name
from abstractor.exchange.registry.workbook.grid import Content


@dataclass(frozen=True, slots=True)
class Listing:
    """Its lines are put into words only when they are shown."""

    title: str
    headings: tuple[str, ...]
    items: Sequence[Any]
    line: Callable[[Any], tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Preview:
    plan: Plan

    def __str__(self) -> str:
        return self.text(with_additions=True)

    def text(self, with_additions: bool) -> str:
        """Its lists have tabs between their columns."""
        lines = [*self.summary(), *self.notes()]
        for listing in self.listings():
            is_addition = listing.items is self.plan.additions or listing.items is self.plan.changes
            if listing.items and (with_additions or not is_addition):
                lines += ["", f"{listing.title} ({len(listing.items):,})", "\t".join(listing.headings)]
                lines += ["\t".join(" ".join(text.split()) for text in listing.line(each)) for each in listing.items]
        return "\n".join(lines)

    def summary(self) -> list[str]:
        plan = self.plan
        tally = plan.tally + review_counts(entry for entry in plan.conflicts if entry.address in plan.replaced)
        counts = {
            "New rows": len(plan.additions),
            "Empty cells filled": len(plan.changes),
            "Conflicts kept": len(plan.conflicts) - len(plan.replaced),
            "Conflicts replaced": len(plan.replaced),
            "Rows in doubt, left out": sum(query.answer is None for query in plan.queries),
            "Withdrawn values kept": len(plan.withdrawn) - len(plan.cleared),
            "Withdrawn values cleared": len(plan.cleared),
        }
        values = {
            "Values to write": tally.total(),
            "Of those, accepted in bulk": tally[True, True] + tally[True, False],
            "Not reviewed or needing a second look": tally[False, False] + tally[True, False],
            "There already": plan.agreeing,
        }
        keys = ", ".join(f"“{coder.link.heading}”" for coder in plan.coders if coder.link.is_key)
        held = "; ".join(f"{count:,} {status_text}" for status_text, count in plan.held_back.most_common())
        always = ("New rows", "Empty cells filled", "Conflicts kept", "Values to write", "Of those, accepted in bulk")
        return [
            f"Rows of the sheet {plan.registry.grid.name} are matched on {keys}.",
            *(
                " ".join(f"{name}: {n:,}." for name, n in each.items() if n or name in always)
                for each in (counts, values)
            ),
            *([f"Values held back: {held}."] if held else []),
        ]

    def notes(self) -> list[str]:
        """Whatever will not be in the copy as it was, or needs doing there."""
        return list(_notes(self.plan))

    def listings(self) -> tuple[Listing, ...]:
        plan = self.plan
        cell = ("Cell", "Operation", "Column")
        return (
            Listing("Conflicts", (*cell, "Registry", "Study", "In the copy"), plan.conflicts, self._conflict),
            Listing("Rows in doubt", ("Operation", "Why", "In the copy"), plan.queries, _query),
            Listing(
                "Withdrawn",
                ("Cell", "Merged from", "Column", "Registry", "Why", "In the copy"),
                plan.withdrawn,
                self._withdrawn,
            ),
            Listing("New rows", ("Row", *(coder.link.heading for coder in plan.coders)), plan.additions, self._row),
            Listing("Filled cells", (*cell, "Value", "Review"), plan.changes, _change),
            Listing("Not written", ("Operation", "Column", "Why"), plan.unwritten, _unwritten),
            Listing("Reports left out", ("Report", "Why"), plan.registry.operations.left_out, tuple),
        )

    def _conflict(self, entry: Entry) -> tuple[str, ...]:
        held = self.plan.registry.grid.cell(entry.row, entry.coder.column.number)
        outcome = "Replaced" if entry.address in self.plan.replaced else "Kept"
        return *_place(entry), entry.coder.shown(held), entry.coder.shown(entry.value), outcome

    def _withdrawn(self, item: Withdrawn) -> tuple[str, ...]:
        held = item.coder.shown(self.plan.registry.grid.cell(item.row, item.coder.column.number))
        outcome = (
            "Replaced"
            if item.address in self.plan.replaced
            else "Cleared"
            if item.address in self.plan.cleared
            else "Kept"
        )
        return item.address, item.report, item.coder.link.heading, held, item.reason, outcome

    def _row(self, entries: list[Entry]) -> tuple[str, ...]:
        values = {entry.coder: entry.value for entry in entries}
        return str(entries[0].row), *(coder.shown(values.get(coder)) for coder in self.plan.coders)


def answer_name(answer: int | None) -> str:
    return "Left out" if answer is None else "A new row" if answer == NEW else f"Row {answer}"


def _place(entry: Entry) -> tuple[str, ...]:
    return entry.address, operation_name(entry.operation), entry.coder.link.heading


def _change(entry: Entry) -> tuple[str, ...]:
    return *_place(entry), entry.coder.shown(entry.value), entry.cell.status_text


def _query(query: Query) -> tuple[str, ...]:
    return operation_name(query.operation), query.doubt.reason, answer_name(query.answer)


def _unwritten(item: tuple[OperationRow, str, str]) -> tuple[str, ...]:
    row, heading, reason = item
    return operation_name(row), heading or "The whole row", f"{reason[:1].upper()}{reason[1:]}."


def _rewritten_ids(plan: Plan) -> Iterable[Entry]:
    """One for each column."""
    ids = (entry for row in reversed(plan.additions) for entry in row if entry.coder.source.kind == "id")
    return {entry.coder: entry for entry in ids if entry.coder.shown(entry.value) != entry.cell.value}.values()


def _notes(plan: Plan) -> Iterator[str]:
    registry = plan.registry
    grid, book = registry.grid, registry.grid.book
    yield from (f"Accepted unasked: {question}" for question in registry.questions)
    if len(plan.withdrawn) > len(plan.cleared):
        yield "“Withdrawn” lists merged values that the study no longer gives. They stay unless you clear them."
    used = {coder.column.number for coder in plan.coders}
    unused = [column.heading for column in registry.columns if column.number not in used]
    if new := [heading for heading in unused if registry.recalled and not registry.recalled.knows(heading)]:
        yield f"New columns, left alone: {', '.join(new)}."
    for coder in plan.coders:
        if coder.dates and coder.dates.is_unsettled:
            yield f"“{coder.link.heading}” has dates typed as text whose order of day and month is not settled."
        if coder.source.choices:
            strange = {text: n for text, n in coder.column.values.items() if coder.token(Content(text)) is None}
            if coder.link.codes and sum(strange.values()) * 2 > coder.column.values.total():
                yield f"Most of “{coder.link.heading}” is in other codes than those mapped, such as “{min(strange)}”."
    keys = {coder.source.name for coder in plan.coders if coder.link.is_key}
    if (plan.changes or plan.conflicts) and keys.isdisjoint({DATE, OPERATION, INSTANCE}):
        yield "Rows are not matched on the date, so a patient's row may be that of another operation."
    if (plan.changes or plan.conflicts) and SIDE in registry.sources.keys() - {
        each.source.name for each in plan.coders
    }:
        yield "No column is mapped to the side, so a patient's row may be that of the other side."
    if registry.operations.made_up and any(coder.source.name == STUDY_ID for coder in plan.coders):
        remedy = "Load a cohort list" if RECORD_NUMBER in keys else "Match on the record number, load a cohort list"
        yield (
            f"Study ids that the study made up are neither matched nor written. {remedy},"
            f" or fill the column from “{registry.sources[ANY_ID].label}”."
        )
    for entry in _rewritten_ids(plan):
        shown = entry.coder.shown(entry.value)
        yield f"Ids are written as “{entry.coder.link.heading}” has them, such as {shown} for {entry.cell.value}."
    compared = Counter(entry.coder for entry in plan.conflicts)
    for coder, count in compared.items():
        if count >= 5 and count * 2 > coder.column.values.total():
            yield f"Most of “{coder.link.heading}” differs from the study. Check its codes or unit."
    if not (plan.additions or plan.changes or plan.replaced or plan.cleared):
        return
    growth = plan.layout.growth(len(plan.additions))
    if growth.moved_by:
        yield f"Row {plan.layout.foot} and all below it move down by {growth.moved_by:,}, and references follow."
        if book.related(book.main, "vbaProject") or any("INDIRECT(" in text for text in grid.formula_texts):
            yield "Row numbers that are written in macros or in INDIRECT do not follow."
    if plan.additions and grid.has_sparklines:
        yield "New rows get no sparklines."
    if grid.is_protected:
        yield f"The sheet {grid.name} is protected. Its locked cells are filled too, and the copy stays protected."
    if book.related(book.main, "pivotCacheDefinition"):
        yield "Pivot tables show the new values once you refresh them."
    if any(book.related(table, "queryTable") for table in book.related(grid.part, "table")):
        yield "The sheet's table is loaded by a query. Refreshing it would wipe out what is merged."
    if any(part.startswith("_xmlsignatures/") for part in book.parts):
        yield "The workbook's digital signature will not be valid for the copy."
    if book.related(book.main, "revisionHeaders"):
        yield "The workbook tracks changes, and the merge will not be among them."
    if grid.formula_texts or len(book.sheets) > 1:
        yield "Formulas that may have changed have no result until the copy is opened for editing."
