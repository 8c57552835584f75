"""A mention with the concept that it was linked to, and what became of it."""

from dataclasses import dataclass

from abstractor.codebook.concepts import Link
from abstractor.extraction.concepts.near_mentions import Near
from abstractor.extraction.concepts.status import COUNTING, AssertionStatus
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.matcher import Match
from abstractor.spans import Span

BY_PHRASE, BY_SIMILARITY = "A listed phrase", "Similarity"


@dataclass(frozen=True, slots=True)
class Finding:
    field: str
    concept: str
    statement: Statement
    head: Match
    parts: tuple[Match, ...]
    status: AssertionStatus
    link: Link | None = None
    near: Near | None = None
    doubts: tuple[str, ...] = ()

    @property
    def counts(self) -> bool:
        return self.status in COUNTING

    @property
    def spans(self) -> tuple[Span, ...]:
        matches = sorted((self.head, *self.parts), key=lambda match: match.start)
        return tuple(
            dict.fromkeys(s for match in matches for s in self.statement.passage.spans(match.start, match.end))
        )

    @property
    def rule(self) -> str:
        if self.link:
            return describe_link(self.link)
        return BY_SIMILARITY if self.near else BY_PHRASE


def describe_link(link: Link) -> str:
    lacking = f", not {' or '.join(link.lacks)}" if link.lacks else ""
    return (" + ".join((link.head, *link.has)) + lacking).replace("_", " ")
