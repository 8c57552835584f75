"""Two sources' rows, set side by side cell by cell."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from abstractor.codebook.model import SIDE, Codebook, Field

_PAUSE = re.compile(r"[,:](?!\d)")  # not that of 1,5 or 3:00


@dataclass(frozen=True, slots=True)
class Entry:
    """What one source says of one row. A field that it has not read is missing from `values`, which is not empty."""

    report_id: int
    report: str
    key: str  # the side or specimen; empty where a row is a report
    values: Mapping[str, str]
    row_id: int = 0  # the study's row, where there is one
    is_finished: bool = True  # with the report, so that a row which it lacks is a difference


class Pair(NamedTuple):
    field: Field
    reference: str
    other: str
    agrees: bool


@dataclass(frozen=True, slots=True)
class PairedRow:
    codebook: Codebook
    reference: Entry | None
    other: Entry | None
    pairs: list[Pair]

    @property
    def entry(self) -> Entry:
        """The one that knows the study's row, if either does."""
        return max((entry for entry in (self.reference, self.other) if entry), key=lambda entry: bool(entry.row_id))

    @property
    def name(self) -> str:
        return f"{self.entry.report}, {self.entry.key}" if self.entry.key else self.entry.report


@dataclass(slots=True)
class Pairing:
    rows: list[PairedRow] = field(default_factory=list)
    only_reference: list[str] = field(default_factory=list)  # the names of reports, which count for nothing
    only_other: list[str] = field(default_factory=list)

    def add(self, codebook: Codebook, reference: Iterable[Entry], other: Iterable[Entry]) -> None:
        """Takes in the rows of one type of report."""
        ours, theirs = _by_report(reference), _by_report(other)
        self.only_reference += [rows[0].report for report, rows in ours.items() if report not in theirs]
        self.only_other += [rows[0].report for report, rows in theirs.items() if report not in ours]
        for report, rows in ours.items():
            if report in theirs:
                self.rows += _paired_rows(codebook, rows, theirs[report])

    def differences(self) -> list[tuple[PairedRow, Pair]]:
        return [(row, pair) for row in self.rows for pair in row.pairs if not pair.agrees]


def category(field: Field, value: str) -> str:
    """Equal for values that agree: several in any order, and free text in any case and spacing, commas or none."""
    plain = _PAUSE.sub(" ", value) if field.kind == "text" else value
    parts = (plain if field.kind == "choice" else plain.casefold()).split("|")
    return "|".join(sorted({" ".join(part.split()) for part in parts}))


def agree(field: Field, one: str, another: str) -> bool:
    return one == another or category(field, one) == category(field, another)


def match_rows(
    codebook: Codebook, ours: Sequence[Entry], theirs: Sequence[Entry]
) -> list[tuple[Entry | None, Entry | None]]:
    """Of one report. Sides match by name, and those left over in order, so that a wrong side is one difference."""
    if codebook.rows == "side":
        left = list(range(len(theirs)))
        partners = {}
        for at, entry in enumerate(ours):
            if (same := next((index for index in left if theirs[index].key == entry.key), None)) is not None:
                partners[at] = same
                left.remove(same)
        partners |= dict(zip([at for at in range(len(ours)) if at not in partners], left, strict=False))
    else:
        partners = _in_order(codebook, ours, theirs)
    return [
        *((entry, theirs[partners[at]] if at in partners else None) for at, entry in enumerate(ours)),
        *((None, entry) for at, entry in enumerate(theirs) if at not in partners.values()),
    ]


def _in_order(codebook: Codebook, ours: Sequence[Entry], theirs: Sequence[Entry]) -> dict[int, int]:
    """Where one source has more specimens, those that fit worst are passed over, so that the rest do not slip."""
    if len(ours) == len(theirs):
        return {at: at for at in range(len(ours))}
    if len(ours) > len(theirs):
        return {at: index for index, at in _in_order(codebook, theirs, ours).items()}

    @cache
    def best(at: int, skipped: int) -> tuple[int, tuple[int, ...]]:
        """The agreeing cells and the partners of our rows from `at` on."""
        if at == len(ours):
            return 0, ()
        ways = []
        for more in range(skipped, len(theirs) - len(ours) + 1):
            cells, partners = best(at + 1, more)
            fit = sum(pair.agrees and bool(pair.other) for pair in _pairs(codebook, ours[at], theirs[at + more]))
            ways.append((cells + fit, (at + more, *partners)))
        return max(ways, key=lambda way: way[0])

    return dict(enumerate(best(0, 0)[1]))


def _paired_rows(codebook: Codebook, ours: Sequence[Entry], theirs: Sequence[Entry]) -> Iterator[PairedRow]:
    for one, another in match_rows(codebook, ours, theirs):
        if one and another:
            yield PairedRow(codebook, one, another, _pairs(codebook, one, another))
            continue
        # Each filled cell of a row that one source lacks is a difference. Its empty cells are no agreement.
        lacking = theirs if one else ours
        read = {key for entry in lacking if entry.is_finished for key in (SIDE, *entry.values)}
        blank = Entry(0, "", "", dict.fromkeys(read, ""))
        pairs = [pair for pair in _pairs(codebook, one or blank, another or blank) if not pair.agrees]
        yield PairedRow(codebook, one, another, pairs)


def _pairs(codebook: Codebook, one: Entry, another: Entry) -> list[Pair]:
    ours, theirs = one.values, another.values
    return [
        Pair(each, ours[key], theirs[key], agree(each, ours[key], theirs[key]))
        for each in codebook.fields
        if (key := each.key) in ours and key in theirs
    ]


def _by_report(entries: Iterable[Entry]) -> dict[int, list[Entry]]:
    reports = defaultdict(list)
    for entry in entries:
        reports[entry.report_id].append(entry)
    return reports
