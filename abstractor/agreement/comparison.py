"""A finished comparison, and its figures as text."""

from dataclasses import dataclass

from abstractor.agreement.intervals import Estimate
from abstractor.agreement.pairing import Pairing
from abstractor.agreement.scores import MEASURES, Score

UNDEFINED = "–"


@dataclass(frozen=True, slots=True)
class Comparison:
    reference: str  # the titles of the two sources
    other: str
    pairing: Pairing
    scores: list[Score]  # the overall one first; none where no cell could be compared
    notes: list[str]  # what was left out, and what bears on the figures

    @property
    def title(self) -> str:
        return f"{self.other}, against {self.reference}"


def figure(estimate: Estimate | None) -> str:
    """Three decimals, so that 0.996 does not pass for perfect."""
    return f"{estimate.value:.3f} ({estimate.low:.2f}–{estimate.high:.2f})" if estimate else UNDEFINED


def score_table(comparison: Comparison) -> list[list[str]]:
    """With its headings."""
    return [
        ["Field", "Cells", "Differ", *MEASURES],
        *([s.label, f"{s.cells:,}", f"{s.differences:,}", *map(figure, s.measures)] for s in comparison.scores),
    ]
