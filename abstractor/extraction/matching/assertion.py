"""Whether a report states, denies, hedges, recalls or only considers the words at a place."""

import re
from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from abstractor.codebook.loading import cue_scope
from abstractor.extraction.matching.matcher import Match, longest
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.tokens import is_word, without_asides

ANSWERS = ("affirmative", "negative", "uncertain", "no_answer")
TAKES_LIST = "list"  # the value of a cue that needs no verb to deny "A and B"


class Assertion(NamedTuple):
    negated: bool = False
    hedged: bool = False
    past: bool = False
    unreal: bool = False


def assertion_on(passage: Passage, match: Match, start: int = 0, end: int | None = None) -> Assertion:
    """Only cues between `start` and `end` count, and none inside the match itself.

    >>> passage = breast.vocabulary.match(text := "Possible DCIS, but no invasion", tokenize(text))
    >>> assertion_on(passage, Match("DCIS", 1, 2)).hedged, assertion_on(passage, Match("invasion", 5, 6)).negated
    (True, True)
    """
    end = len(passage.words) if end is None else end
    says_no = match.end + 1 < end and passage.words[match.end] == ":" and is_answered_no(passage, match)
    if not passage.cues:
        return Assertion(says_no)
    kinds = {str(c.name).partition("_")[0] for c in cues_on(passage, match) if start <= c.start and c.end <= end}
    begins_in_cue = any(c.name == "negates_previous" and start <= c.start < match.start < c.end for c in passage.cues)
    is_denied_after = " ".join(passage.grammar[match.end : end]) in cue_scope().short_denials
    negated = "negates" in kinds or begins_in_cue or is_denied_after or says_no
    return Assertion(negated, "hedges" in kinds, "past" in kinds, "unreal" in kinds and "hedges" not in kinds)


def cues_on(passage: Passage, match: Match) -> list[Match]:
    return [cue for cue in passage.cues if _governs_next(passage, cue, match) or _governs_previous(passage, cue, match)]


def leading_answers(passage: Passage, start: int) -> dict[str, Match]:
    """The kinds of plain answer (affirmative, negative, uncertain, no_answer) that open the words at `start`."""
    start = next((at for at in range(start, len(passage.words)) if is_word(passage.words[at])), start)
    matches = (match for kind in ANSWERS for match in passage.named(("answer", kind)) if match.start == start)
    return {match.name[1]: match for match in longest(matches)}


def list_denial(passage: Passage, match: Match) -> Match | None:
    """The cue of "negative for A, B and C", for B and C. A one-word cue, such as "no", may well mean A alone.

    Three items need no "and", unless a subject stands before the cue: "margins negative for A, B, C" may state B.
    """
    scope, cue = cue_scope(), (passage.cues or [match])[-1]
    if cue.name != "negates_next" or cue.start >= match.start or not {";", ":"}.isdisjoint(passage.words[cue.end :]):
        return None
    *items, last = " ".join(passage.grammar[cue.end :]).split(",")
    ending = re.split(f" (?:{scope.adding}|{scope.choosing}) ", last)
    are_short = all(len(item.split()) <= scope.longest_item for item in (*items, *ending))
    is_bare = items[1:] and cue.end - cue.start > 1 and not any(own.start < cue.start for own in passage.subjects)
    return cue if items and (ending[1:] or is_bare) and are_short else None


def may_be_denied(passage: Passage, match: Match) -> bool:
    """Whether the words are a bare item of a list that a denial opens, as B is in "no A, B, C"."""
    words = passage.grammar
    cue = next((cue for cue in reversed(passage.cues) if cue.end <= match.start), match)
    joins = (",", cue_scope().adding)
    is_item = words[match.start - 1] in joins and (match.end == len(words) or words[match.end] in joins)
    is_listed = is_item or (words[match.start - 1] in joins and "," in words[cue.end : match.start - 1])
    return cue.name == "negates_next" and is_listed and {";", ":"}.isdisjoint(words[cue.end : match.start])


def opens_denied_list(passage: Passage, match: Match) -> bool:
    """As A does in "A, B, C not seen", which may also state it."""
    cue = next((cue for cue in passage.cues if cue.start > match.end), match)
    first, *rest = passage.grammar[match.end : cue.start] or [""]
    return not match.start and cue.name == "negates_previous" and first in (",", ":") and "," in rest


def is_denied_from_afar(passage: Passage, match: Match, mentioned: Collection[int]) -> bool:
    """Whether every cue that denies the match could as well be about other words. `mentioned` are those of mentions."""
    scope = cue_scope()

    def is_far(cue: Match) -> bool:
        between = range(min(cue.end, match.end), max(cue.start, match.start))
        words = [passage.grammar[at] for at in between if at not in mentioned]
        if sum(map(is_word, words)) > scope.sure_reach and scope.choosing not in words:
            return True
        if cue.start > match.start:
            return "," in words and len(between) > 1  # "polyp, dysplasia or carcinoma not seen" may not be one list
        first_item = takewhile(lambda at: passage.grammar[at] != scope.adding, between)
        return scope.adding in words and not any(at in mentioned for at in first_item)

    denials = [cue for cue in cues_on(passage, match) if str(cue.name).startswith("negates")]
    listing = list_denial(passage, match)
    return all(is_far(cue) and cue != listing for cue in denials) if denials else bool(listing)


def _governs_next(passage: Passage, cue: Match, match: Match) -> bool:
    scope, words = cue_scope(), passage.grammar
    if cue.end > match.start or not (isinstance(cue.name, str) and cue.name in scope.reach_forward):
        return False
    between = words[cue.end : match.start]
    if "," in between and cue.end - cue.start > 1 and cue == list_denial(passage, match):
        return True
    if (distance := passage.word_count(cue.end, match.start)) > scope.reach_forward[cue.name]:
        return False
    if ";" in between or between.count(")") > between.count("(") or scope.passing_to.get(words[cue.end - 1]) in between:
        return False
    breaks = [other for other in passage.cues if other.name == "clause_breaks" and cue.end <= other.start < match.start]
    if cue.name == "unreal_next":
        return all(words[other.start] == scope.accompanying for other in breaks)
    if breaks or (":" in between and distance):
        return False
    if "," in between:
        rest = words[match.start - between[::-1].index(",") :][: scope.or_within]
        return cue.name == "negates_next" and (scope.choosing in rest or scope.denying_more in rest)
    is_affirmed = any(other.name == "affirms_previous" and other.start == match.end for other in passage.cues)
    return not (scope.adding in between and is_affirmed)


def _governs_previous(passage: Passage, cue: Match, match: Match) -> bool:
    scope, words = cue_scope(), passage.grammar
    if cue.start < match.end or not (isinstance(cue.name, str) and cue.name in scope.reach_back):
        return False
    between, joins = words[match.end : cue.start], {scope.adding, scope.choosing}
    between = between if between.count("(") > between.count(")") else without_asides(between)
    content = [word for word in between if word.isalnum() and word not in scope.copulas]
    if ";" in between or ("(" in between and content):
        return False
    if not content:
        return "," not in between or cue.end >= len(words) or not words[cue.end].isalnum()
    is_bare = cue.end - cue.start == 1 and not (cue.value == TAKES_LIST and between[0] in joins)
    if is_bare and words[cue.start - 1] not in scope.copulas and cue.name != "unreal_previous":
        return False  # "carcinoma ER negative" does not deny the carcinoma
    if any(c.name in ("clause_breaks", "affirms_previous") and match.end <= c.start < cue.start for c in passage.cues):
        return False
    is_listed = between[0] in (",", *joins) and not joins.isdisjoint(" ".join(between).rpartition(",")[2].split())
    return len(content) <= scope.reach_back[cue.name] and ("," not in between or is_listed)


def is_answered_no(passage: Passage, match: Match) -> bool:
    """A label and its answer may stand in mid-line. With words before its colon, the label may be another field's."""
    words = passage.words
    colon = next((at for at in range(match.end, len(words)) if words[at] in ":,;"), None)
    answer = leading_answers(passage, colon).get("negative") if colon and words[colon] == ":" else None
    return answer is not None and not passage.word_count(answer.end, answer.end + 1)
