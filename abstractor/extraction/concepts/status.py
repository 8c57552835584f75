"""Whether a mention counts, from the cues around it."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, get_args

from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.assertion import Assertion, assertion_on, cues_on
from abstractor.extraction.matching.coding import leading_answers
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.tokens import is_word

# From the surest. A "repeated" mention refers back to a more exact one; an "unlinked" one is a part without a head.
AssertionStatus = Literal[
    "stated", "hedged", "suspected", "considered", "past", "denied", "aside", "repeated", "unlinked"
]
COUNTING = ("stated", "hedged")
_BY_CERTAINTY: tuple[AssertionStatus, ...] = get_args(AssertionStatus)
_SURE_REACH = 4
_LIST_ITEM = 5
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
    if assertion.negated or _is_answered_no(statement, match) or _list_denial(statement, match):
        return "denied"
    if not assertion.hedged:
        return "stated"
    cues, weak = cues_on(statement.passage, match), statement.passage.named(("mere_suspicion",))
    is_answer = not any(str(cue.name).startswith("hedges") for cue in cues)  # "Invasion: uncertain"
    return "suspected" if is_answer or any(cue.overlaps(other) for cue in cues for other in weak) else "hedged"


def surest(statuses: Iterable[AssertionStatus]) -> AssertionStatus:
    return min(statuses, key=_BY_CERTAINTY.index)


def least_sure(statuses: Iterable[AssertionStatus]) -> AssertionStatus:
    return max(statuses, key=_BY_CERTAINTY.index)


def is_under_past_label(statement: Statement, match: Match) -> bool:
    """After "Previous excision:" may stand what was found then, or what is found there now."""
    return any(c.name == "past_next" and c.end < statement.answer_from <= match.start for c in statement.passage.cues)


def is_denied_from_afar(statement: Statement, match: Match, mentioned: Collection[int]) -> bool:
    """Whether every cue that denies the match could as well be about other words. `mentioned` are those of mentions."""
    passage = statement.passage

    def is_far(cue: Match) -> bool:
        between = range(min(cue.end, match.end), max(cue.start, match.start))
        words = [passage.grammar[at] for at in between if at not in mentioned]
        if sum(map(is_word, words)) > _SURE_REACH and "or" not in words:
            return True
        if cue.start > match.start:
            return "," in words and len(between) > 1  # "polyp, dysplasia or carcinoma not seen" may not be one list
        return "and" in words and not any(at in mentioned for at in between[: _index(passage.grammar, between, "and")])

    denials = [cue for cue in cues_on(passage, match) if str(cue.name).startswith("negates")]
    if not denials and (listing := _list_denial(statement, match)):
        return listing.end - listing.start == 1  # "negative for" takes a list more surely than "no" does
    return bool(denials) and all(map(is_far, denials))


def is_question(statement: Statement, start: int, end: int, text: str) -> bool:
    """The sentence ends in a question mark, or the words from `start` to `end` have one: "?mucinous carcinoma"."""
    tokens = statement.passage.tokens
    before = text[max(tokens[start].start - _QUERY_REACH, 0) : tokens[start].start + 1]
    after = (text[token.end : token.end + 1] for token in (tokens[end - 1], tokens[-1]))
    return tokens[-1].word == "?" or "?" in after or bool(_QUERY.search(before))


def _list_denial(statement: Statement, match: Match) -> Match | None:
    """The cue of "negative for A, B and C", for B and C."""
    passage = statement.passage
    before = [cue for cue in passage.cues if statement.answer_from <= cue.start < match.start]
    if not before or before[-1].name != "negates_next" or any(cue.start >= match.end for cue in passage.cues):
        return None
    *items, last = " ".join(passage.grammar[before[-1].end :]).split(",")
    is_list = bool(items) and "and" in last.split() and not {";", ":"}.intersection(passage.words[before[-1].end :])
    parts = (*items, *last.split(" and "))
    return before[-1] if is_list and all(len(part.split()) <= _LIST_ITEM for part in parts) else None


def _is_answered_no(statement: Statement, match: Match) -> bool:
    """A label and its answer may stand in the middle of a line."""
    words = statement.passage.words
    colon = next((at for at in range(match.end, len(words)) if words[at] in ":,;"), None)
    answer = leading_answers(statement.passage, colon).get("negative") if colon and words[colon] == ":" else None
    is_last = answer is not None and not any(map(is_word, words[answer.end : answer.end + 1]))
    return is_last and match.start >= statement.answer_from


def _index(words: Sequence[str], places: range, word: str) -> int:
    return [words[at] for at in places].index(word)


def _assertion(statement: Statement, match: Match) -> Assertion | None:
    """The label is denied in "Dysplasia: absent", but not in "Adenoma: no high grade dysplasia"."""
    passage, start = statement.passage, statement.answer_from
    if match.start >= start:
        return assertion_on(passage, match, start)
    for answer in leading_answers(passage, start).values():
        if not any(map(is_word, passage.words[answer.end : answer.end + 1])) or answer.end - answer.start > 1:
            return statement.assertion_on(match)
    return assertion_on(passage, match, 0, start)
