"""Whether a mention counts, from the cues around it."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, get_args

from abstractor.extraction.answers import leading_answers
from abstractor.extraction.matcher import Mark
from abstractor.extraction.prose import stance_in
from abstractor.extraction.stance import Stance, cues_on, stance_on
from abstractor.extraction.statement import Statement
from abstractor.extraction.tokens import is_word

# From the surest. A "repeated" mention refers back to a more exact one; an "unlinked" one is a part without a head.
Fate = Literal["stated", "hedged", "suspected", "considered", "past", "denied", "aside", "repeated", "unlinked"]
COUNTING = ("stated", "hedged")
_BY_CERTAINTY: tuple[Fate, ...] = get_args(Fate)
_SURE_REACH = 4
_LIST_ITEM = 5
_QUERY = re.compile(r"(?<!\w)\? ?\w[\w -]*\Z")
_QUERY_REACH = 30


def fate_of(statement: Statement, mark: Mark, deniable: bool) -> Fate:
    stance = _stance(statement, mark)
    if statement.section.historical or (stance and stance.past):
        return "past"
    if not stance or stance.unreal:
        return "considered"
    if not deniable:
        return "stated"
    if stance.negated or _is_answered_no(statement, mark) or _list_denial(statement, mark):
        return "denied"
    if not stance.hedged:
        return "stated"
    cues, weak = cues_on(statement.passage, mark), statement.passage.named(("mere_suspicion",))
    is_answer = not any(str(cue.name).startswith("hedges") for cue in cues)  # "Invasion: uncertain"
    return "suspected" if is_answer or any(cue.overlaps(other) for cue in cues for other in weak) else "hedged"


def surest(fates: Iterable[Fate]) -> Fate:
    return min(fates, key=_BY_CERTAINTY.index)


def least_sure(fates: Iterable[Fate]) -> Fate:
    return max(fates, key=_BY_CERTAINTY.index)


def is_under_past_label(statement: Statement, mark: Mark) -> bool:
    """After "Previous excision:" may stand what was found then, or what is found there now."""
    return any(c.name == "past_next" and c.end < statement.answer_from <= mark.start for c in statement.passage.cues)


def is_denied_from_afar(statement: Statement, mark: Mark, mentioned: Collection[int]) -> bool:
    """Whether every cue that denies the mark could as well be about other words. `mentioned` are those of mentions."""
    passage = statement.passage

    def is_far(cue: Mark) -> bool:
        between = range(min(cue.end, mark.end), max(cue.start, mark.start))
        words = [passage.grammar[at] for at in between if at not in mentioned]
        if sum(map(is_word, words)) > _SURE_REACH and "or" not in words:
            return True
        if cue.start > mark.start:
            return "," in words and len(between) > 1  # "polyp, dysplasia or carcinoma not seen" may not be one list
        return "and" in words and not any(at in mentioned for at in between[: _index(passage.grammar, between, "and")])

    denials = [cue for cue in cues_on(passage, mark) if str(cue.name).startswith("negates")]
    if not denials and (listing := _list_denial(statement, mark)):
        return listing.end - listing.start == 1  # "negative for" takes a list more surely than "no" does
    return bool(denials) and all(map(is_far, denials))


def is_question(statement: Statement, start: int, end: int, text: str) -> bool:
    """The sentence ends in a question mark, or the words from `start` to `end` have one: "?mucinous carcinoma"."""
    tokens = statement.passage.tokens
    before = text[max(tokens[start].start - _QUERY_REACH, 0) : tokens[start].start + 1]
    after = (text[token.end : token.end + 1] for token in (tokens[end - 1], tokens[-1]))
    return tokens[-1].word == "?" or "?" in after or bool(_QUERY.search(before))


def _list_denial(statement: Statement, mark: Mark) -> Mark | None:
    """The cue of "negative for A, B and C", for B and C."""
    passage = statement.passage
    before = [cue for cue in passage.cues if statement.answer_from <= cue.start < mark.start]
    if not before or before[-1].name != "negates_next" or any(cue.start >= mark.end for cue in passage.cues):
        return None
    *items, last = " ".join(passage.grammar[before[-1].end :]).split(",")
    is_list = bool(items) and "and" in last.split() and not {";", ":"}.intersection(passage.words[before[-1].end :])
    parts = (*items, *last.split(" and "))
    return before[-1] if is_list and all(len(part.split()) <= _LIST_ITEM for part in parts) else None


def _is_answered_no(statement: Statement, mark: Mark) -> bool:
    """A label and its answer may stand in the middle of a line."""
    words = statement.passage.words
    colon = next((at for at in range(mark.end, len(words)) if words[at] in ":,;"), None)
    answer = leading_answers(statement.passage, colon).get("negative") if colon and words[colon] == ":" else None
    is_last = answer is not None and not any(map(is_word, words[answer.end : answer.end + 1]))
    return is_last and mark.start >= statement.answer_from


def _index(words: Sequence[str], places: range, word: str) -> int:
    return [words[at] for at in places].index(word)


def _stance(statement: Statement, mark: Mark) -> Stance | None:
    """The label is denied in "Dysplasia: absent", but not in "Adenoma: no high grade dysplasia"."""
    passage, start = statement.passage, statement.answer_from
    if mark.start >= start:
        return stance_on(passage, mark, start)
    for answer in leading_answers(passage, start).values():
        if not any(map(is_word, passage.words[answer.end : answer.end + 1])) or answer.end - answer.start > 1:
            return stance_in(statement, mark)
    return stance_on(passage, mark, 0, start)
