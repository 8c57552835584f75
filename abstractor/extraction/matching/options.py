"""Matches that stand side by side as the options of a form do: "Negative / Positive", "Grade 1  Grade 2"."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from abstractor.codebook.loading import english
from abstractor.codebook.model import Field
from abstractor.extraction.matching.assertion import ANSWERS, cues_on
from abstractor.extraction.matching.coding import core, field_matches, stage_matches
from abstractor.extraction.matching.matcher import Match, longest
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.tokens import TICKED, UNTICKED, fold, is_word
from abstractor.extraction.matching.vocabulary import has_numeric_keys
from abstractor.spans import Span

EITHER = frozenset({"/", "\\", "or", "vs", "x", "✓", "✔", "√"})  # a stray tick may be of either neighbour
_FARTHEST = 12
_ROLES = ("answers", "phrases", "shared_phrases")
_OPPOSED = {"affirmative": "yes", "involved": "yes", "negative": "no", "clear": "no", "uncertain": "?", "no_answer": ""}
_GLOSS = re.compile(r"\( ([a-z ]+) \)(?= /| or |$)")  # as in "0 (negative) / 3+ (positive)"
_SAME = r"((?![ivx]+ )[a-z]+)"
_WITH_DENIAL = re.compile(
    rf"\b(?:{_SAME} (?:/|or) (?:not? \1|\1 not?)|not? {_SAME} (?:/|or) \2|{_SAME} not? (?:/|or) \3)\b"
)


def alternatives(passage: Passage, matches: Iterable[Match]) -> list[list[Match]]:
    """Each run of two or more with different values. A denied list, such as "no A or B", is none."""
    if len(kept := longest(matches)) < 2:
        return []
    starts, runs = {match.start for match in kept}, [kept[:1]]
    for match in kept[1:]:
        if not (last := runs[-1][-1]).overlaps(match):
            runs += [] if last.value != match.value and _are_neighbours(passage, last, match, starts) else [[]]
            runs[-1].append(match)
    return [run for run in runs if len(run) > 1 and not _is_denied(passage, run)]


def _is_denied(passage: Passage, run: Sequence[Match]) -> bool:
    cues = cues_on(passage, run[0]._replace(start=run[0].end - 1))  # the match may have the "no" in it
    return "or" in passage.words[run[0].end : run[-1].start] and any(cue.name == "negates_next" for cue in cues)


def slashed(passage: Passage, matches: Iterable[Match]) -> Iterator[Match]:
    """Each place where a slash or an "or" stands between two of these."""
    if not EITHER.isdisjoint(passage.words):
        for run in alternatives(passage, (m._replace(value=" ".join(passage.words[m.start : m.end])) for m in matches)):
            yield from (Match("", a.start, b.end) for a, b in pairwise(run) if has_slash(passage, a, b))


def has_slash(passage: Passage, first: Match, second: Match) -> bool:
    between = (at for at in range(first.end, second.start) if passage.words[at] in EITHER)
    return any(passage.depth(at) <= passage.depth(first.start) for at in between)


def is_set_apart(passage: Passage, first: Match, second: Match) -> bool:
    """By a slash, an "or", a column or a line, and not just by a space or a comma."""
    tokens = passage.tokens[first.end - 1 : second.start + 1]
    has_gap = any(after.start - before.end > 1 or after.start == after.end for before, after in pairwise(tokens))
    return has_gap or has_slash(passage, first, second)


def _are_neighbours(passage: Passage, first: Match, second: Match, starts: Collection[int]) -> bool:
    """Between them stand only signs, asides in brackets, and words that both options have."""
    words, between = passage.words, range(first.end, second.start)
    if len(between) > _FARTHEST or passage.depth(second.start) != (depth := passage.depth(first.start)):
        return False
    outside = (words[at] for at in between if passage.depth(at) == depth and words[at + 1] != ")")  # or the b of "b)"
    own = [word for word in outside if is_word(word) and word not in EITHER]
    for cut in range(len(own) + 1):
        lead, end = own[cut:], second.end + cut
        if own[:cut] == words[second.end : end] and lead == words[max(first.start - len(lead), 0) : first.start]:
            is_last = (
                end == len(words) or not is_word(words[end]) or words[end] in EITHER or ")" in words[end + 1 :][:1]
            )
            has_next = words[end : end + len(lead)] == lead and end + len(lead) in starts
            is_whole = is_last or has_next or is_set_apart(passage, Match("", end - 1, end), Match("", end, end + 1))
            return ":" not in words[first.end : end + 1] and (is_whole or has_slash(passage, first, second))
    return False


class Options(NamedTuple):
    span: Span
    are_opposed: bool = True  # and not just neighbours, such as two grades, of which a codebook may prefer one


def opposed_options(passage: Passage, start: int = 0) -> list[Span]:
    """The clauses with a yes beside a no, whichever field they are about. The answer begins at `start`."""
    words, answer = passage.words, " ".join(passage.words[start:])
    is_glossed = answer[:1].isdecimal() and len(set(_GLOSS.findall(answer))) > 1
    items = answer.split(" / ")
    has_none = start and len(items) > 2 and all(map(str.isalpha, items)) and not {*items}.isdisjoint(english().negative)
    is_unchosen = is_glossed or has_none or {*items} in _opposites() or TICKED in words or UNTICKED in words
    places = [(start, len(words))] if is_unchosen else []
    for found in _WITH_DENIAL.finditer(answer) if "/" in words or "or" in words else ():
        places.append((at := start + answer.count(" ", 0, found.start()), at + 1))
    polar = [name for name in passage.matches if name[-1] in _OPPOSED and name[0] != "field"]
    for kinds in (ANSWERS, ("involved", "clear")) if len({_OPPOSED[name[-1]] for name in polar}) > 1 else ():
        names = [name for name in polar if name[-1] in kinds]
        matches = (match._replace(value=_OPPOSED[name[-1]]) for name in names for match in passage.named(name, start))
        for run in alternatives(passage, matches):
            if {m.value for m in run} >= {"yes", "no"} and not any(_are_one(passage, *pair) for pair in pairwise(run)):
                places.append((run[0].start, run[-1].end))
    clauses = [_clause(passage, start, *place) for place in places if not _is_aside(passage, start, place[0])]
    return [*clauses, *_unchosen_units(passage, start)]


def _unchosen_units(passage: Passage, answer_from: int) -> Iterator[Span]:
    """The number and units of "18 mm / cm", or all of "Size (mm / cm): 18"."""
    words = passage.words
    for first, second in pairwise(at for at, word in enumerate(words) if word in english().millimetres):
        if words[first] != words[second] and EITHER.issuperset(words[first + 1 : second]):
            yield passage.span(max(first - 2, 0), len(words) if first < answer_from else second + 1)


@cache
def _opposites() -> list[set[str]]:
    words = [*map(fold, english().opposites), "+", "-"]
    return [{*pair} for pair in zip(words[::2], words[1::2], strict=True)]


def _are_one(passage: Passage, first: Match, second: Match) -> bool:
    """The words "none seen" are one answer, and "No Yes" are two."""
    is_whole = any(cue.name == "negates_previous" and cue.end == first.end for cue in passage.cues)
    is_apart = first.end < second.start or is_set_apart(passage, first, second)
    return first.value == "no" and not (is_whole or is_apart or passage.words[second.start] in ("yes", "y"))


def _is_aside(passage: Passage, answer_from: int, at: int) -> bool:
    """In "Present (present / absent)" the answer is given, and the brackets only recall its options."""
    return bool(answer_from and passage.depth(at) and passage.word_count(answer_from, at))


def _clause(passage: Passage, answer_from: int, start: int, end: int) -> Span:
    """With the label, if the options are its answer."""
    stops = [at for at, word in enumerate(passage.words) if word in ",;" and passage.word_count(answer_from, at)]
    start = max((at + 1 for at in stops if at < start), default=0)
    end = min((at for at in stops if at >= end), default=len(passage.words))
    return passage.span(start, end)


def field_options(field: Field, passage: Passage, start: int) -> Iterator[Options]:
    """Runs of a field's own values."""
    is_numeric = has_numeric_keys(field) or field.kind == "number"
    if field.kind == "choice":
        named = {name[3] for name in passage.of_fields.get(field.key, ())}
        if len(named) < 2 and not (is_numeric or "stage" in passage.matches):
            return
        matches = stage_matches(field, passage, start) or field_matches(field, passage, _ROLES, start)
    else:
        matches = [*passage.named("length", start), *passage.named("percent", start)]
        matches += [match for match in passage.named("numeral", start) if start and match.start == start]
    matches = [*map(core, matches), *passage.named("numeral", start)] if is_numeric else matches
    for run in alternatives(passage, matches):
        opens = bool(start) and not passage.word_count(start, run[0].start)
        if field.kind != "choice" or (is_numeric and all(match.value.isdecimal() for match in run)):
            are_opposed = _opposed_figures(field, passage, run, opens)
        else:
            are_opposed = _opposed_choices(field, passage, run, opens)
        if are_opposed is not None and not _is_aside(passage, start, run[0].start):
            yield Options(passage.span(0 if opens else run[0].start, run[-1].end), are_opposed)


def _opposed_figures(field: Field, passage: Passage, run: Sequence[Match], opens: bool) -> bool | None:
    """None where they are no options: "2 / 3" is the second of three grades, and "5 mm, 9 mm" two tumours."""
    values, keys = [match.value for match in run], [choice.key for choice in field.choices]
    between = {tuple(passage.words[a.end : b.start]) for a, b in pairwise(run)}
    is_scale = len(run) > 2 and len(between) == 1 and all(map(str.isdecimal, values))
    if is_scale and all(int(b) == int(a) + 1 for a, b in pairwise(values)):
        return True
    if not all(is_set_apart(passage, *pair) for pair in pairwise(run)):
        return False if opens and between == {()} else None  # "12 18 mm": a strike or a point may have been missed
    if all(any(value[0] in signs for value in values) for signs in ("<≤", ">≥")):
        return True
    is_pair = len(run) == 2 and set(values) <= set(keys)
    is_share = is_pair and between == {("/",)} and run[1].name == "numeral" and values[1] == max(keys, key=int)
    return False if is_pair and not is_share else None


def _opposed_choices(field: Field, passage: Passage, run: Sequence[Match], opens: bool) -> bool | None:
    is_apart = all((is_set_apart if opens else has_slash)(passage, *pair) for pair in pairwise(run))
    are_exclusive = any(match.value == field.polar("no") for match in run) or (len(run) > 2 and not field.several)
    if are_exclusive and (is_apart or opens):
        return True
    return False if is_apart and (not field.several or 3 * len(run) > 2 * len(field.choices)) else None
