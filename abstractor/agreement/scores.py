"""Accuracy, precision, recall, F-score and Cohen's kappa. docs/second-reader.md defines them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from abstractor.agreement.intervals import Estimate, clustered_share
from abstractor.agreement.pairing import Pair, PairedRow, category
from abstractor.codebook.model import Codebook, Field

MEASURES = ("Accuracy", "Precision", "Recall", "F-score", "Kappa")


@dataclass(frozen=True, slots=True)
class Score:
    """A measure is None where it is not defined, as precision is where no value was given."""

    codebook: Codebook | None  # None for all types of report together
    field: Field | None  # None for all fields together
    reports: int
    cells: int
    differences: int
    accuracy: Estimate | None
    precision: Estimate | None
    recall: Estimate | None
    f_score: Estimate | None
    kappa: Estimate | None

    @property
    def measures(self) -> tuple[Estimate | None, ...]:
        """In the order of `MEASURES`."""
        return self.accuracy, self.precision, self.recall, self.f_score, self.kappa

    @property
    def label(self) -> str:
        if self.field:
            return self.field.label
        return f"{self.codebook.title}: all fields" if self.codebook else "Overall"


@dataclass(slots=True)
class _Tally:
    """Of one field."""

    # For each report: cells, those that agree, those that agree on a value, the reference's values, the other's.
    reports: dict[int, list[int]] = field(default_factory=lambda: defaultdict(lambda: [0] * 5))
    reference: Counter[str] = field(default_factory=Counter)
    other: Counter[str] = field(default_factory=Counter)

    def add(self, report_id: int, pair: Pair) -> None:
        counts = self.reports[report_id]
        counts[0] += 1
        counts[1] += pair.agrees
        counts[2] += pair.agrees and bool(pair.other)
        counts[3] += bool(pair.reference)
        counts[4] += bool(pair.other)
        self.reference[pair.reference] += 1
        self.other[pair.other] += 1

    def by_chance(self, of: Field) -> float:
        """How many cells would agree if each source gave its values at random."""
        ours: Counter[str] = Counter()
        for value, count in self.reference.items():
            ours[category(of, value)] += count
        return sum(ours[category(of, value)] * count for value, count in self.other.items()) / ours.total()


def score(rows: Iterable[PairedRow]) -> list[Score]:
    """The overall score, then each field's. With several types of report, each type's stands before its fields."""
    codebooks: dict[str, Codebook] = {}
    tallies: dict[str, dict[str, _Tally]] = defaultdict(lambda: defaultdict(_Tally))
    for row in rows:
        if row.pairs:
            codebooks[row.codebook.name] = row.codebook
            of_type, report_id = tallies[row.codebook.name], row.entry.report_id
            for pair in row.pairs:
                of_type[pair.field.key].add(report_id, pair)
    scores, everything = [], []
    for name, codebook in codebooks.items():
        fields = [(each, tallies[name][each.key]) for each in codebook.fields if each.key in tallies[name]]
        everything += fields
        if len(codebooks) > 1:
            scores.append(_score(codebook, None, fields))
        scores += [_score(codebook, each, [(each, tally)]) for each, tally in fields]
    return [_score(None, None, everything), *scores] if everything else []


def _score(codebook: Codebook | None, of: Field | None, tallies: Sequence[tuple[Field, _Tally]]) -> Score:
    by_report = defaultdict(list)
    for _, tally in tallies:
        for report_id, counts in tally.reports.items():
            by_report[report_id].append(counts)
    reports = [[sum(column) for column in zip(*counts, strict=True)] for counts in by_report.values()]
    total = sum(cells for cells, *_ in reports)
    accuracy = clustered_share((same, cells) for cells, same, *_ in reports)
    overlap = clustered_share((hits, ours + theirs - hits) for _, _, hits, ours, theirs in reports)
    # Chance is worked out within each field: across fields it would be next to none, and kappa would flatter.
    chance = sum(tally.by_chance(each) for each, tally in tallies) / total
    return Score(
        codebook,
        of,
        len(reports),
        total,
        total - sum(same for _, same, *_ in reports),
        accuracy,
        clustered_share((hits, theirs) for _, _, hits, _, theirs in reports),
        clustered_share((hits, ours) for _, _, hits, ours, _ in reports),
        Estimate(*(2 * share / (1 + share) for share in overlap)) if overlap else None,
        Estimate(*(max((share - chance) / (1 - chance), -1) for share in accuracy))
        if accuracy and chance < 1
        else None,
    )
