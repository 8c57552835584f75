"""A mention with the concept that it was linked to, and whether it counts."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from abstractor.codebook.concepts import Link
from abstractor.extraction.concepts.near_mentions import Near
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.assertion import (
    Assertion,
    assertion_on,
    cues_on,
    is_answered_no,
    leading_answers,
    list_denial,
)
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.tokens import is_word
from abstractor.reasons import How, Reason
from abstractor.spans import Span

# From the surest. A "repeated" mention refers back to a more exact one; an "unlinked" one is a part without a head.
AssertionStatus = Literal[
    "stated", "hedged", "suspected", "considered", "past", "denied", "aside", "repeated", "unlinked"
]
COUNTING = ("stated", "hedged")
doubtfulness = get_args(AssertionStatus).index
_QUERY = re.compile(r"(?<!\w)\? ?\w[\w -]*\Z")
_QUERY_REACH = 30


def status_of(statement: Statement, match: Match, deniable: bool) -> AssertionStatus:
    assertion = _assertion(statement, match)
    if statement.section.historical or (assertion and assertion.past):
        return "past"
    if not assertion or assertion.unreal:
        return "considered"
    if not deniable:
        return "stated"
    passage, is_in_answer = statement.passage, match.start >= statement.answer_from
    if assertion.negated or (is_in_answer and (is_answered_no(passage, match) or list_denial(passage, match))):
        return "denied"
    if not assertion.hedged:
        return "stated"
    cues, weak = cues_on(statement.passage, match), statement.passage.named(("mere_suspicion",))
    is_answer = not any(str(cue.name).startswith("hedges") for cue in cues)  # "Invasion: uncertain"
    return "suspected" if is_answer or any(cue.overlaps(other) for cue in cues for other in weak) else "hedged"


def is_under_past_label(statement: Statement, match: Match) -> bool:
    """After "Previous excision:" may stand what was found then, or what is found there now."""
    return any(c.name == "past_next" and c.end < statement.answer_from <= match.start for c in statement.passage.cues)


def is_question(statement: Statement, start: int, end: int, text: str) -> bool:
    """The sentence ends in a question mark, or the words from `start` to `end` have one: "?mucinous carcinoma"."""
    tokens = statement.passage.tokens
    before = text[max(tokens[start].start - _QUERY_REACH, 0) : tokens[start].start + 1]
    after = (text[token.end : token.end + 1] for token in (tokens[end - 1], tokens[-1]))
    return tokens[-1].word == "?" or "?" in after or bool(_QUERY.search(before))


def _assertion(statement: Statement, match: Match) -> Assertion | None:
    """The label is denied in "Dysplasia: absent", but not in "Adenoma: no high grade dysplasia"."""
    passage, start = statement.passage, statement.answer_from
    if match.start >= start:
        return assertion_on(passage, match, start)
    for answer in leading_answers(passage, start).values():
        if not any(map(is_word, passage.words[answer.end : answer.end + 1])) or answer.end - answer.start > 1:
            return statement.assertion_on(match)
    return assertion_on(passage, match, 0, start)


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
    doubts: tuple[Reason, ...] = ()

    @property
    def counts(self) -> bool:
        return self.status in COUNTING

    @property
    def spans(self) -> tuple[Span, ...]:
        matches = sorted((self.head, *self.parts), key=lambda match: match.start)
        return tuple(dict.fromkeys(s for m in matches for s in self.statement.passage.spans(m.start, m.end)))

    @property
    def rule(self) -> Reason:
        if self.link:
            return How.CONCEPT_LINK(describe_link(self.link))
        return How.SIMILARITY() if self.near else How.LISTED_PHRASE()


def describe_link(link: Link) -> str:
    lacking = f", not {' or '.join(link.lacks)}" if link.lacks else ""
    return (" + ".join((link.head, *link.has)) + lacking).replace("_", " ")
