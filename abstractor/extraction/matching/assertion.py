"""Whether a report states, denies, hedges, recalls or only considers the words at a place."""

from typing import NamedTuple

from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.passage import Passage

# How many words may lie between a cue and what it governs.
_REACH_FORWARD = {"negates_word": 0, "negates_next": 10, "hedges_next": 4, "past_next": 5, "unreal_next": 25}
_REACH_BACK = {"negates_previous": 7, "hedges_previous": 6, "past_previous": 10, "unreal_previous": 12}
_LIST_ITEM = 8
TAKES_LIST = "list"  # the value of a cue that needs no verb to deny "A and B"
_COPULAS = frozenset({"is", "are", "was", "were"})


class Assertion(NamedTuple):
    negated: bool = False
    hedged: bool = False
    past: bool = False
    unreal: bool = False


def assertion_on(passage: Passage, match: Match, start: int = 0, end: int | None = None) -> Assertion:
    """Only cues between `start` and `end` count, and none inside the match itself."""
    end = len(passage.words) if end is None else end
    kinds = {
        str(cue.name).partition("_")[0] for cue in cues_on(passage, match) if start <= cue.start and cue.end <= end
    }
    if passage.grammar[match.end : end] in (["is", "not"], ["are", "not"]):
        kinds.add("negates")
    if any(cue.name == "negates_previous" and start <= cue.start < match.start < cue.end for cue in passage.cues):
        kinds.add("negates")  # the match begins inside "not present"
    hedged = "hedges" in kinds
    return Assertion("negates" in kinds, hedged, "past" in kinds, "unreal" in kinds and not hedged)


def cues_on(passage: Passage, match: Match) -> list[Match]:
    return [cue for cue in passage.cues if _governs_next(passage, cue, match) or _governs_previous(passage, cue, match)]


def _governs_next(passage: Passage, cue: Match, match: Match) -> bool:
    reach = _REACH_FORWARD.get(str(cue.name))
    if reach is None or cue.end > match.start or passage.word_count(cue.end, match.start) > reach:
        return False
    between = passage.grammar[cue.end : match.start]
    if ";" in between or between.count(")") > between.count("("):
        return False
    if passage.grammar[cue.end - 1] == "from" and "to" in between:
        return False
    breaks = [other for other in passage.cues if other.name == "clause_breaks" and cue.end <= other.start < match.start]
    if cue.name == "unreal_next":
        return all(passage.grammar[other.start] == "with" for other in breaks)
    if breaks or (":" in between and passage.word_count(cue.end, match.start)):
        return False
    if "," in between:
        after_comma = match.start - between[::-1].index(",")
        return cue.name == "negates_next" and not {"or", "nor"}.isdisjoint(passage.grammar[after_comma:][:_LIST_ITEM])
    return "and" not in between or not any(c.name == "affirms_previous" and c.start == match.end for c in passage.cues)


def _governs_previous(passage: Passage, cue: Match, match: Match) -> bool:
    reach = _REACH_BACK.get(str(cue.name))
    if reach is None or cue.start < match.end:
        return False
    between = _outside_brackets(passage.grammar[match.end : cue.start])
    content = [word for word in between if word.isalnum() and word not in _COPULAS]
    if ";" in between or ("(" in between and content):
        return False
    if not content:
        return "," not in between or cue.end >= len(passage.words) or not passage.grammar[cue.end].isalnum()
    is_bare = cue.end - cue.start == 1 and not (cue.value == TAKES_LIST and between[0] in ("and", "or"))
    if is_bare and passage.grammar[cue.start - 1] not in _COPULAS and cue.name != "unreal_previous":
        return False  # "carcinoma ER negative" does not deny the carcinoma
    if any(
        other.name in ("clause_breaks", "affirms_previous") and match.end <= other.start < cue.start
        for other in passage.cues
    ):
        return False
    last_item = " ".join(between).rpartition(",")[2].split()
    listed = between[0] in (",", "and", "or") and not {"and", "or"}.isdisjoint(last_item)
    return len(content) <= reach and ("," not in between or listed)


def _outside_brackets(words: list[str]) -> list[str]:
    if "(" in words and ")" in words[words.index("(") :]:
        opening = words.index("(")
        return words[:opening] + _outside_brackets(words[words.index(")", opening) + 1 :])
    return words
