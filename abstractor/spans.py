"""Places in a text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from abstractor.reasons import Reason

_STRETCH = 500  # characters


class Span(NamedTuple):
    """Character offsets, end excluded."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Doubt(NamedTuple):
    """Text that may have been misread. A value that rests on it is marked for checking."""

    span: Span
    reason: Reason


class DoubtIndex:
    """Finds the doubts on a few words without going through all those of a long report."""

    def __init__(self, doubts: Iterable[Doubt]) -> None:
        self._near: dict[int, list[tuple[int, Doubt]]] = defaultdict(list)
        for place, doubt in enumerate(doubts):
            for stretch in _stretches(doubt.span):
                self._near[stretch].append((place, doubt))

    def reasons_on(self, spans: Iterable[Span]) -> list[Reason]:
        """In the order of the doubts."""
        near = ((span, each) for span in spans for stretch in _stretches(span) for each in self._near.get(stretch, ()))
        return [doubt.reason for _, doubt in sorted({each for span, each in near if each[1].span.overlaps(span)})]


def _stretches(span: Span) -> range:
    return range(span.start // _STRETCH, span.end // _STRETCH + 1)


def replaced(text: str, changes: Sequence[tuple[Span, str]]) -> str:
    """The changes are in the order of the text, and do not overlap."""
    for span, new in reversed(changes):
        text = text[: span.start] + new + text[span.end :]
    return text


def quoted(text: str, spans: Iterable[Span]) -> str:
    return " ".join(" ".join(span.of(text) for span in sorted(set(spans))).split())
