"""What every finder gives: readings of places in the report, before rivals are weighed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, Self

from abstractor.codebook.model import Section
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.passage import Passage
from abstractor.reasons import How, Reason
from abstractor.spans import Span

_NOWHERE = Statement(Passage([], []), Section(key="nowhere", label="report"))


class NodeCount(NamedTuple):
    statement: Statement
    place: Match
    examined: int | None
    positive: int | None
    subsets: frozenset[str]  # the fields that count nodes of its kind, such as sentinel ones
    is_ratio: bool = False
    is_total: bool = False
    doubt: Reason | None = None
    is_included: bool = False  # in another count, so that it adds only to its subsets
    is_rest: bool = False  # "the remaining ten", which a total or a ratio has counted already


class NodeMention(NamedTuple):
    """What one statement says of lymph nodes. The judge adds these up, row by row."""

    counts: tuple[NodeCount, ...]
    result: bool | None = None  # whether it calls them positive
    is_singular: bool | None = None  # None where it does not name them
    subsets: frozenset[str] = frozenset()
    deposits: frozenset[str] = frozenset()  # the fields for the kinds of deposit that it names
    is_one_deposit: bool = False


@dataclass(frozen=True, slots=True)
class Candidate:
    field: str
    value: str  # empty for an answer that is no value, or that could not be coded
    statement: Statement
    place: Match
    rule: Reason
    doubts: tuple[Reason, ...] = ()
    labelled: bool = False
    weak: bool = False  # counts only where nothing else is found
    measure: float | None = None  # what `largest` and `smallest` compare, where that is not the value
    more_evidence: tuple[Span, ...] = ()
    readings: tuple[str, ...] = ()  # the values that an ambiguous answer could be
    near_label: str = ""
    similarity: float | None = None
    nodes: NodeMention | None = None
    odds: float = 0  # against "empty"; only the trained reader gives them
    is_addend: bool = False  # one specimen's count, by the trained reader

    @classmethod
    def empty(cls, field: str) -> Self:
        """That the report does not give the field. It stands against the finders' candidates for every field."""
        return cls(field, "", _NOWHERE, Match("", 0, 0), How.NOT_FOUND())

    def doubted(self, doubt: Reason, weak: bool = False) -> Self:
        return replace(self, doubts=(*self.doubts, doubt), weak=self.weak or weak)

    @property
    def is_found(self) -> bool:
        return self.statement is not _NOWHERE

    @property
    def value_spans(self) -> tuple[Span, ...]:
        passage = self.statement.passage
        signs = [sign for capture in (self.place, *self.place.captures) for sign in capture.captures]
        start, end = min(m.start for m in (self.place, *signs)), max(m.end for m in (self.place, *signs))
        return passage.spans(start, end) + self.more_evidence

    @property
    def evidence(self) -> tuple[Span, ...]:
        labelled = self.labelled and self.place.start >= self.statement.answer_from
        return self.value_spans + (self.statement.passage.spans(0, self.statement.answer_from) if labelled else ())


class Finder(Protocol):
    def find(self, document: Document) -> Iterable[Candidate]:
        """Its readings of the whole report. Among equals, the judge prefers the one that comes first."""


class InReadingOrder:
    """Several finders as one, so that among equals the earlier statement wins, whichever of them read it."""

    def __init__(self, *finders: Finder) -> None:
        self._finders = finders

    def find(self, document: Document) -> list[Candidate]:
        order = {statement: at for at, statement in enumerate(document.stated)}
        found = (candidate for finder in self._finders for candidate in finder.find(document))
        return sorted(found, key=lambda candidate: order[candidate.statement])
