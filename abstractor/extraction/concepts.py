"""Mentions to concepts: by rule where one fits, and else by similarity."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from abstractor.codebook.concepts import Concepts, Link
from abstractor.extraction.answers import leading_answers
from abstractor.extraction.candidate import Candidate
from abstractor.extraction.matcher import Mark
from abstractor.extraction.mentions import Mention, MentionFinder
from abstractor.extraction.near_mentions import Near, NearMentions
from abstractor.extraction.prose import stance_in
from abstractor.extraction.stance import Stance, cues_on, stance_on
from abstractor.extraction.statement import Statement
from abstractor.extraction.tokens import is_word
from abstractor.extraction.vocabulary import Vocabulary
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Span

Fate = Literal["stated", "hedged", "suspected", "denied", "past", "considered", "repeated"]
_COUNTING = ("stated", "hedged")
BY_PHRASE, BY_SIMILARITY = "A listed phrase", "Similarity"


@dataclass(frozen=True, slots=True)
class Finding:
    """One mention, linked to one concept."""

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
        return self.fate in _COUNTING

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


class ConceptReader:
    def __init__(self, vocabulary: Vocabulary, vectors: Vectors) -> None:
        codebook = self._codebook = vocabulary.codebook
        assert codebook.concepts
        self.settings: Concepts = codebook.concepts
        self._finder = MentionFinder(self.settings, vocabulary.conjunctions)
        self._near = NearMentions(codebook, self.settings.field_keys, self._finder.heads | self._finder.parts, vectors)
        self._field_of = {c.key: key for key in self.settings.field_keys for c in codebook.field(key).choices}
        self._deniable = {field.key for field in self.settings.fields if field.deniable}

    def candidates(self, text: str, statements: Sequence[Statement]) -> Iterator[Candidate]:
        # A field keeps each concept's first candidate, which should be its surest.
        for found in sorted(self.findings(text, statements), key=lambda found: bool(found.doubts)):
            if found.counts or found.fate == "suspected":
                rule = f"The rule “{found.rule}”" if found.link else found.rule
                yield Candidate(
                    found.field,
                    found.concept if found.counts else "",
                    found.statement,
                    found.head,
                    rule,
                    found.doubts,
                    more_evidence=found.spans,
                    readings=() if found.counts else (found.concept,),
                    similarity=found.near.likeness.score if found.near else None,
                )

    def findings(self, text: str, statements: Sequence[Statement]) -> list[Finding]:
        """Those that do not count too, so that a reviewer can be shown why."""
        findings = []
        for statement in statements:
            near = {near.mark: near for near in self._near.find(statement.passage)}
            for mention in self._finder.find(statement.passage, list(near)):
                similar = next((near[mark] for mark in (mention.head, *mention.parts) if mark in near), None)
                findings += [self._with_doubts(found, similar, text) for found in self._link(mention, statement)]
        stated = {found.concept for found in findings if found.counts and found.statement.section.trust == "full"}
        return [
            replace(found, fate="repeated") if found.link and stated.intersection(found.link.unless) else found
            for found in findings
        ]

    def _link(self, mention: Mention, statement: Statement) -> Iterator[Finding]:
        head = mention.head
        if isinstance(head.name, tuple):
            _, field, _, concept = head.name
            yield Finding(field, concept, statement, head, (), self._fate(field, statement, head))
            return
        links = [link for link in self.settings.links if link.head == head.name]
        first = self.settings.field_keys[0]
        own = self._fate(first, statement, head)
        fates = {part: self._fate(first, statement, part) for part in mention.parts}
        # In "low grade but no high grade dysplasia", the denial is of the part next to it alone.
        before = [part for part in mention.parts if part.end <= head.start]
        if own == "denied" and {"denied", "stated"} <= {fates[part] for part in before}:
            own = "stated"
        stated = {part.name for part, fate in fates.items() if fate in _COUNTING or own not in _COUNTING}
        named = {part.name for part in fates}
        for link in links:
            if named.issuperset(link.has) and stated.isdisjoint(link.lacks):
                parts = tuple(part for part in mention.parts if part.name in link.has)
                best = (_surest(fates[part] for part in parts if part.name == name) for name in link.has)
                fate = _least_sure([own, *best])
                yield Finding(self._field_of[link.concept], link.concept, statement, head, parts, fate, link)

    def _fate(self, field: str, statement: Statement, mark: Mark) -> Fate:
        stance = _stance(statement, mark)
        if statement.section.historical or (stance and stance.past):
            return "past"
        if not stance or stance.unreal:
            return "considered"
        if field not in self._deniable:
            return "stated"
        if stance.negated:
            return "denied"
        passage = statement.passage
        if not stance.hedged:
            return "stated"
        weak = passage.named(("mere_suspicion",))
        return "suspected" if any(cue.overlaps(w) for cue in cues_on(passage, mark) for w in weak) else "hedged"

    def _with_doubts(self, found: Finding, near: Near | None, text: str) -> Finding:
        name = next(c.label for c in self._codebook.field(found.field).choices if c.key == found.concept)
        doubts = [found.link.check] if found.link and found.link.check else []
        if found.fate == "hedged":
            doubts.append(f"The report hedges on {name}.")
        if found.fate == "suspected":
            doubts = [f"The report only suspects {name}, so it was left out."]
        if found.head.name[2:3] == ("hints",):
            doubts.append(f"The report only implies {name}.")
        if found.statement.section.interjection and found.field in self._deniable:
            doubts.append(f"{name} is found only in the {found.statement.section.label}.")
        if near:
            written = " ".join(span.of(text) for span in found.statement.passage.spans(near.mark.start, near.mark.end))
            doubts.append(f"“{written}” was taken for “{near.likeness.wording}”.")
        return replace(found, near=near, doubts=tuple(doubts))


_BY_CERTAINTY: tuple[Fate, ...] = ("stated", "hedged", "suspected", "considered", "past", "denied")


def _surest(fates: Iterator[Fate]) -> Fate:
    return min(fates, key=_BY_CERTAINTY.index)


def _least_sure(fates: Sequence[Fate]) -> Fate:
    return max(fates, key=_BY_CERTAINTY.index)


def _stance(statement: Statement, mark: Mark) -> Stance | None:
    """ "Dysplasia: absent" denies its label, but "Adenoma: no high grade dysplasia" does not."""
    passage, start = statement.passage, statement.answer_from
    if mark.start >= start:
        return stance_in(statement, mark)
    after = (passage.words[answer.end : answer.end + 1] for answer in leading_answers(passage, start).values())
    if any(not any(map(is_word, words)) for words in after):
        return stance_in(statement, mark)
    return stance_on(passage, mark, 0, start)
