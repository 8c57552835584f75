"""A mention with the concept that it was linked to, and what became of it."""

from dataclasses import dataclass

from abstractor.codebook.concepts import Link
from abstractor.extraction.fates import COUNTING, Fate
from abstractor.extraction.matcher import Mark
from abstractor.extraction.near_mentions import Near
from abstractor.extraction.statement import Statement
from abstractor.spans import Span

BY_PHRASE, BY_SIMILARITY = "A listed phrase", "Similarity"


@dataclass(frozen=True, slots=True)
class Finding:
    field: str
    concept: str
    statement: Statement
    head: Mark
    parts: tuple[Mark, ...]
    fate: Fate
    link: Link | None = None
    near: Near | None = None
    doubts: tuple[str, ...] = ()

    @property
    def counts(self) -> bool:
        return self.fate in COUNTING

    @property
    def spans(self) -> tuple[Span, ...]:
        marks = sorted((self.head, *self.parts), key=lambda mark: mark.start)
        return tuple(dict.fromkeys(s for mark in marks for s in self.statement.passage.spans(mark.start, mark.end)))

    @property
    def rule(self) -> str:
        if self.link:
            return describe_link(self.link)
        return BY_SIMILARITY if self.near else BY_PHRASE


def describe_link(link: Link) -> str:
    lacking = f", not {' or '.join(link.lacks)}" if link.lacks else ""
    return (" + ".join((link.head, *link.has)) + lacking).replace("_", " ")
