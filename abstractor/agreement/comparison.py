"""A finished comparison, and its figures as text."""

from dataclasses import dataclass

from abstractor.agreement.intervals import Estimate
from abstractor.agreement.pairing import Pairing
from abstractor.agreement.scores import MEASURES, Score

UNDEFINED = "–"
HEADINGS = ("Field", "Cells", "Differ", *MEASURES)


@dataclass(frozen=True, slots=True)
class Comparison:
    reference: str  # the titles of the two sources
    other: str
    pairing: Pairing
    scores: list[Score]  # the overall one first; none where no cell could be compared
    notes: list[str]  # what was left out, and what bears on the figures
    unit_questions: tuple[str, ...] = ()  # the headings of a spreadsheet's lengths that state no unit

    @property
    def title(self) -> str:
        return f"{self.other}, against {self.reference}"


def figure(estimate: Estimate | None) -> str:
    """Three decimals, so that 0.996 does not pass for perfect."""
    return f"{estimate.value:.3f} ({estimate.low:.3f} to {estimate.high:.3f})" if estimate else UNDEFINED


def score_row(score: Score) -> list[str]:
    return [score.label, f"{score.cells:,}", f"{score.differences:,}", *map(figure, score.measures)]
