"""Answers that print their options and choose none, as in "Negative / Positive" or "Grade: 1 2 3"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from abstractor.codebook.model import Field
from abstractor.extraction.alternatives import EITHER, alternatives, has_slash, is_set_apart
from abstractor.extraction.candidate import Candidate
from abstractor.extraction.coding import core, field_marks, stage_marks
from abstractor.extraction.matcher import Mark
from abstractor.extraction.passage import Passage
from abstractor.extraction.statement import Statement
from abstractor.extraction.tokens import TICKED, UNTICKED, Token
from abstractor.extraction.vocabulary import ANSWERS, Vocabulary, has_numeric_keys
from abstractor.spans import Span

NONE_CHOSEN = "The report prints several options here, and it is not clear which is chosen."
_LONGEST_OPTION = 8
_MOST_OPTIONS = 12
_ROLES = ("answers", "phrases", "shared_phrases")
_OPPOSED = {"affirmative": "yes", "involved": "yes", "negative": "no", "clear": "no", "uncertain": "?", "no_answer": ""}
_SAME = r"((?![ivx]+ )[a-z]+)"
_WITH_DENIAL = re.compile(
    rf"\b(?:{_SAME} (?:/|or) (?:not? \1|\1 not?)|not? {_SAME} (?:/|or) \2|{_SAME} not? (?:/|or) \3)\b"
)


class Options(NamedTuple):
    span: Span
    are_opposed: bool = True  # and not just neighbours, such as two grades, of which a codebook may prefer one


def opposed_options(passage: Passage, start: int = 0) -> list[Span]:
    """The clauses with a yes beside a no, whichever field they are about. The answer begins at `start`."""
    words = passage.words
    places = (
        [(start, len(words))]
        if TICKED in words or UNTICKED in words or "".join(words[start:]) in ("+/-", "-/+")
        else []
    )
    for found in _WITH_DENIAL.finditer(answer := " ".join(words[start:])):
        places.append((at := start + answer.count(" ", 0, found.start()), at + 1))
    for kinds in (ANSWERS, ("involved", "clear")):
        names = (name for name in passage.marks if name[-1] in kinds and name[0] != "field")
        marks = [mark._replace(value=_OPPOSED[name[-1]]) for name in names for mark in passage.named(name, start)]
        for run in alternatives(passage, marks) if marks[1:] else ():
            if {mark.value for mark in run} >= {"yes", "no"} and not any(
                _denies(passage, *pair) for pair in pairwise(run)
            ):
                places.append((run[0].start, run[-1].end))
    groups = (own for sign, own in groupby(words[start:], EITHER.__contains__) if not sign)
    glosses = {gloss for own in groups for gloss in re.findall(r"\( ([a-z ]+) \)$", " ".join(own))}
    if len(glosses) > 1 and words[start][0].isdecimal():  # "0 (negative) / 3+ (positive)"
        places.append((start, len(words)))
    return [_clause(passage, start, *place) for place in places if not _is_aside(passage, start, place[0])]


def _denies(passage: Passage, first: Mark, second: Mark) -> bool:
    """The words "none seen" are one answer, and "No Yes" are two."""
    is_whole = any(cue.name == "negates_previous" and cue.end == first.end for cue in passage.cues)
    is_apart = (
        first.end < second.start or is_set_apart(passage, first, second) or passage.words[second.start] in ("yes", "y")
    )
    return first.value == "no" and not (is_whole or is_apart)


def _is_aside(passage: Passage, answer_from: int, at: int) -> bool:
    """In "Present (present / absent)" the answer is given, and the brackets only recall its options."""
    return bool(answer_from and passage.depth(at) and passage.word_count(answer_from, at))


def _clause(passage: Passage, answer_from: int, start: int, end: int) -> Span:
    """With the label, if the options are its answer."""
    stops = [at for at, word in enumerate(passage.words) if word in ",;" and passage.word_count(answer_from, at)]
    start = max((at + 1 for at in stops if at < start), default=0)
    end = min((at for at in stops if at >= end), default=len(passage.words))
    return passage.span(start, end)


def _own_options(field: Field, passage: Passage, start: int) -> Iterator[Options]:
    """Runs of a field's own values."""
    is_numeric = has_numeric_keys(field) or field.kind == "number"
    if field.kind == "choice":
        marks = stage_marks(field, passage, start) or field_marks(field, passage, _ROLES, start)
    else:
        marks = [*passage.named("length", start), *passage.named("percent", start)]
    for run in alternatives(passage, [*map(core, marks), *passage.named("numeral", start)] if is_numeric else marks):
        opens = bool(start) and not passage.word_count(start, run[0].start)
        are_figures = field.kind != "choice" or (is_numeric and all(mark.value.isdecimal() for mark in run))
        are_opposed = (
            _opposed_figures(field, passage, run) if are_figures else _opposed_choices(field, passage, run, opens)
        )
        if are_opposed is not None and not _is_aside(passage, start, run[0].start):
            yield Options(passage.span(0 if opens else run[0].start, run[-1].end), are_opposed)


def _opposed_figures(field: Field, passage: Passage, run: Sequence[Mark]) -> bool | None:
    """None where they are no options: "2 / 3" is the second of three grades, and "5 mm, 9 mm" two tumours."""
    values, keys = [mark.value for mark in run], [choice.key for choice in field.choices]
    between = {tuple(passage.words[a.end : b.start]) for a, b in pairwise(run)}
    is_scale = len(run) > 2 and len(between) == 1 and all(map(str.isdecimal, values))
    if is_scale and all(int(b) == int(a) + 1 for a, b in pairwise(values)):
        return True
    if not all(is_set_apart(passage, *pair) for pair in pairwise(run)):
        return None
    if all(any(value[0] in signs for value in values) for signs in ("<≤", ">≥")):
        return True
    is_pair = len(run) == 2 and set(values) <= set(keys)
    return False if is_pair and not (between == {("/",)} and values[1] == max(keys, key=int)) else None


def _opposed_choices(field: Field, passage: Passage, run: Sequence[Mark], opens: bool) -> bool | None:
    is_apart = all((is_set_apart if opens else has_slash)(passage, *pair) for pair in pairwise(run))
    if (is_apart or opens) and (
        any(mark.value == field.polar("no") for mark in run) or (len(run) > 2 and not field.several)
    ):
        return True
    return False if is_apart and (not field.several or 3 * len(run) > 2 * len(field.choices)) else None


class OptionReader:
    """Options may stand in columns or on lines of their own, so a label is read with the bare statements below it."""

    def __init__(self, statements: Sequence[Statement], text: str, vocabulary: Vocabulary) -> None:
        self._text, self._vocabulary = text, vocabulary
        self._lists: dict[Statement, tuple[Statement, ...]] = {}
        self._read = cache(self._joined)
        for at, statement in enumerate(statements):
            if (
                statement not in self._lists
                and statement.answer_from
                and statement.size - statement.answer_from <= _LONGEST_OPTION
            ):
                own = (statement, *takewhile(_is_bare, statements[at + 1 : at + _MOST_OPTIONS]))
                self._lists |= dict.fromkeys(own, own) if own[1:] else {}

    def checked(self, candidate: Candidate) -> Candidate:
        """One of opposed options is no value, but stays as a rival."""
        for options in self.around(self._vocabulary.codebook.field(candidate.field), candidate.statement):
            if any(map(options.span.overlaps, candidate.value_spans)):
                if not options.are_opposed:
                    return replace(candidate, doubts=(*candidate.doubts, NONE_CHOSEN))
                readings = (candidate.value,) if candidate.value else candidate.readings
                return replace(candidate, value="", doubts=(NONE_CHOSEN,), readings=readings)
        return candidate

    def around(self, field: Field, statement: Statement) -> Iterator[Options]:
        for own in filter(None, (self._lists.get(statement), (statement,))):
            passage, opposed = self._read(own)
            for options in (*map(Options, opposed), *_own_options(field, passage, own[0].answer_from)):
                if len(own) == 1 or options.span.start == passage.tokens[0].start:
                    yield options

    def _joined(self, statements: Sequence[Statement]) -> tuple[Passage, list[Span]]:
        passage = statements[0].passage
        if statements[1:]:
            tokens = [*passage.tokens]
            for below in statements[1:]:
                tokens += [
                    Token(",", tokens[-1].end, tokens[-1].end),
                    *below.passage.tokens[: below.answer_from - 1 if below.answer_from else None],
                ]
            stages = {
                own.tokens[mark.start].start: [(own.tokens[mark.end - 1].end, mark.value)]
                for own in (statement.passage for statement in statements)
                for mark in reversed(own.named("stage"))
            }
            passage = self._vocabulary.mark(self._text, tokens, stages)
        return passage, opposed_options(passage, statements[0].answer_from)


def _is_bare(statement: Statement) -> bool:
    return (
        not statement.is_heading
        and (statement.answer_from in (0, statement.size))
        and 0 < statement.size <= _LONGEST_OPTION
    )
