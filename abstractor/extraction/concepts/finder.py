"""Mentions to concepts: by rule where one fits, and else by similarity."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from abstractor.codebook.concepts import Concepts, Link
from abstractor.extraction.concepts.context import Weigher
from abstractor.extraction.concepts.finding import (
    COUNTING,
    Finding,
    doubtfulness,
    is_question,
    is_under_past_label,
    status_of,
)
from abstractor.extraction.concepts.mentions import Mention, MentionFinder
from abstractor.extraction.concepts.near_mentions import Near, NearMentions, abbreviated
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.assertion import is_denied_from_afar
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.options import opposed_options, slashed
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.reasons import Reason, Why
from abstractor.similarity.entities import Entities
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Span, quoted


class ConceptFinder:
    def __init__(self, vocabulary: Vocabulary, vectors: Vectors) -> None:
        self.vocabulary, codebook = vocabulary, vocabulary.codebook
        assert codebook.concepts
        self.settings: Concepts = codebook.concepts
        self._mentions = MentionFinder(self.settings, vocabulary)
        self._near = NearMentions(
            codebook, self.settings.field_keys, self._mentions.heads, self._mentions.parts, vectors
        )
        self._field_of = {c.key: key for key in self.settings.field_keys for c in codebook.field(key).choices}
        self._names = {c.key: c.label for key in self.settings.field_keys for c in codebook.field(key).choices}
        self._entities, self._opposites = vectors.entities, vocabulary.opposites
        self._weigher = Weigher(vocabulary, self.settings, self._names)
        self._first = self.settings.field_keys[0]
        self._links: dict[str, list[Link]] = {}
        for link in self.settings.links:
            self._links.setdefault(link.head, []).append(link)
        self._deniable = {field.key for field in self.settings.fields if field.deniable}

    def find(self, document: Document) -> Iterator[Candidate]:
        # A field keeps each concept's first candidate, which should be its surest.
        for found in sorted(self.findings(document), key=lambda found: bool(found.doubts)):
            if found.counts or found.doubts:
                yield Candidate(
                    found.field,
                    found.concept if found.counts else "",
                    found.statement,
                    found.head,
                    found.rule,
                    found.doubts,
                    more_evidence=found.spans,
                    readings=(found.concept,) if found.concept and not found.counts else (),
                    similarity=found.near.likeness.score if found.near else None,
                )

    def findings(self, document: Document) -> list[Finding]:
        """Those that do not count too, so that a reviewer can be shown why."""
        text, statements = document.text, document.stated
        entities = self._entities.find(text) if self._entities else Entities()
        defined = abbreviated(document, entities)
        findings = [
            found
            for own in statements
            for found in self._read(own, text, [*self._near.find(own.passage, entities.spans), *defined.get(own, ())])
        ]
        return self._weigher.weigh(findings, statements)

    def _read(self, statement: Statement, text: str, unlisted: Sequence[Near]) -> Iterator[Finding]:
        passage = statement.passage
        near = {near.match: near for near in unlisted if near.match not in passage.named(near.match.name)}
        mentions, strays = self._mentions.find(passage, list(near))
        mentioned = {at for mention in mentions for match in mention.matches for at in range(match.start, match.end)}
        unchosen = self._unchosen(statement, mentions) if mentions else []
        past_until = None
        for mention in mentions:
            start, end = min(match.start for match in mention.matches), max(match.end for match in mention.matches)
            similar = next((near[match] for match in mention.matches if match in near), None)
            # In "history of adenoma with dysplasia", the dysplasia is past too.
            goes_on = past_until is not None and passage.grammar[past_until:start] == ["with"]
            for found in self._link(mention, statement):
                found = replace(found, near=similar, status="past" if goes_on else found.status)
                if found.counts and found.field in self._deniable and is_question(statement, start, end, text):
                    found = replace(found, status="suspected")
                if found.status == "past" and found.field == self._first:
                    past_until = end
                doubts = (
                    *[Why.NONE_CHOSEN()] * any(span.overlaps(own) for span in unchosen for own in found.spans),
                    *self._doubts(found, mentioned, text),
                    *mention.doubts_of(found.parts if found.counts else ()),
                )
                yield replace(found, doubts=doubts)
        for part in strays:
            is_telling = part.name in self.settings.never_alone and part not in near
            if is_telling and status_of(statement, part, deniable=True) in COUNTING:
                doubt = Why.STRAY_WORDS(_written(statement, part, text))
                yield Finding(self._first, "", statement, part, (), "unlinked", doubts=(doubt,))

    def _unchosen(self, statement: Statement, mentions: Sequence[Mention]) -> list[Span]:
        passage = statement.passage
        opposites = [Match("", at, at + 1) for at, word in enumerate(passage.words) if word in self._opposites]
        groups = ([mention.head for mention in mentions], [part for each in mentions for part in each.parts], opposites)
        places = [passage.span(place.start, place.end) for matches in groups for place in slashed(passage, matches)]
        return [*opposed_options(passage, statement.answer_from), *places]

    def _link(self, mention: Mention, statement: Statement) -> Iterator[Finding]:
        head = mention.head
        if isinstance(head.name, tuple):
            _, field, _, concept = head.name
            yield Finding(field, concept, statement, head, (), status_of(statement, head, field in self._deniable))
            return
        links = self._links.get(head.name, ())
        own = status_of(statement, mention.whole(statement.passage), deniable=True) if links else "stated"
        statuses = {part: status_of(statement, part, deniable=True) for part in mention.parts if links}
        named = {part.name for part in statuses}
        stated = {part.name for part, status in statuses.items() if status in COUNTING or own not in COUNTING}
        for link in links:
            if named.issuperset(link.has) and stated.isdisjoint(link.lacks):
                parts = tuple(part for part in mention.parts if part.name in link.has)
                each = (min((statuses[p] for p in parts if p.name == name), key=doubtfulness) for name in link.has)
                field = self._field_of[link.concept]
                yield Finding(field, link.concept, statement, head, parts, max([own, *each], key=doubtfulness), link)

    def _doubts(self, found: Finding, mentioned: Collection[int], text: str) -> Iterator[Reason]:
        name, statement = self._names[found.concept], found.statement
        if found.status == "suspected":
            yield Why.CONCEPT_SUSPECTED(name)
        if found.status == "denied" and is_denied_from_afar(statement.passage, found.head, mentioned):
            yield Why.CONCEPT_DENIED_FROM_AFAR(name)
        if not found.counts:
            return
        if found.link and found.link.check:
            yield Why.CODEBOOK_WARNS(found.link.check)
        if found.status == "hedged":
            yield Why.CONCEPT_HEDGED(name)
        if found.head.name[2:3] == ("hints",):
            yield Why.CONCEPT_IMPLIED(name)
        if found.field in self._deniable and is_under_past_label(statement, found.head):
            yield Why.CONCEPT_MAY_BE_PAST(name)
        if found.near:
            yield Why.NEAR_MENTION(_written(statement, found.near.match, text), found.near.likeness.wording)


def _written(statement: Statement, match: Match, text: str) -> str:
    return quoted(text, statement.passage.spans(match.start, match.end))
