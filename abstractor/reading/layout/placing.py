"""Things with a place on the page, in pixels."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from abstractor.reasons import Reason


@dataclass(frozen=True, slots=True)
class PlacedWord:
    """Top and bottom are those of its line of print, so that "on" is as tall as "Type"."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    confidence: float = 1.0
    doubt: Reason | None = None

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def width(self) -> float:
        return self.right - self.left

    def shared_width(self, other: "PlacedWord") -> float:
        """Less than nothing where there is a gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def is_level_with(self, other: "PlacedWord") -> bool:
        return abs(self.middle - other.middle) < max(self.height, other.height) / 2

    def overlaps(self, other: "PlacedWord") -> bool:
        return self.is_level_with(other) and self.shared_width(other) > 0


Run = list[PlacedWord]  # words that follow each other on one line


def with_doubt(runs: list[Run], applies: Callable[[PlacedWord], bool], doubt: Reason) -> list[Run]:
    """A word keeps the doubt that it has."""
    return [[replace(word, doubt=word.doubt or doubt) if applies(word) else word for word in run] for run in runs]


def with_inserted(runs: list[Run], inserted: Run) -> list[Run]:
    """A run that was read across its place is cut there, or the two would seem to lie over each other."""
    cut = []
    for run in runs:
        at = sum(word.centre < inserted[0].centre for word in run) if any(map(inserted[0].is_level_with, run)) else 0
        cut += [part for part in (run[:at], run[at:]) if part]
    return [*cut, inserted]


@dataclass(frozen=True, slots=True)
class Rule:
    """An upright line of a table or frame."""

    x: float
    top: float
    bottom: float

    def parts(self, left: float, right: float, y: float) -> bool:
        return left < self.x < right and self.top < y < self.bottom
