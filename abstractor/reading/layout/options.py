"""The options that a form prints on a line, such as "Negative / Positive", of which a person picks one."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise

from abstractor.reading.layout.signs import TICKED, UNTICKED
from abstractor.spans import Span, replaced

_LONGEST_OPTION = 6  # words
_BETWEEN = re.compile(r"[\s/|,;()]*(?:or\s+)?|\s+[-–]\s+", re.IGNORECASE)
_MISREAD_SLASH = re.compile(r"\s*[17IlxXY<>\\]\s*")  # where a ring touches it
_RUN_ON = "(?<=[a-z])(?=[A-Z])"  # a ring fills the space between two words
_STEP = r"(?:[a-zA-Z]{0,3}(?:\d[a-d+]?|is|[xX])|I{1,3}|IV)"  # 2, 3+, G1, pT1c, III
_SERIES = re.compile(rf"(?<![\w./]){_STEP}(?:[\s/|,]+(?:or\s+)?{_STEP}(?!\w|\.\d))+")
_STEPS = re.compile(rf"\b{_STEP}(?!\w)")
_ROMAN = {"I": "1", "II": "2", "III": "3", "IV": "4"}
_BEFORE_LABEL = r"(?<=[^\s:])(?:\s{2,}|\t)(?=[^\W\d](?:\s?[^\s:?])*[:?])"
# From a label to the end of the line, a remark in brackets or the next label.
_ANSWER = re.compile(rf"[:?]\s*([^\s:?][^:?]{{0,200}}?)(?=\s*$|\s+\([^()]*\)\s*$|{_BEFORE_LABEL})")
_SLASH = re.compile(r"\s*(?:(?<!\b[Nn])(?<!\d)/|/(?![Aa]\b|\d)|\|)\s*|\s+/\s*")
_GAP = re.compile(r"\s{2,}|\t")


def tick_chosen(line: str, picked: Sequence[Span]) -> str:
    """The line with tick boxes before its options, where some are `picked`: underlined, say.

    "ER: Negative / Positive" becomes "ER: [ ] Negative [X] Positive". Mere emphasis changes nothing.
    """
    return replaced(line, tick_boxes_for(line, picked))


def tick_boxes_for(line: str, picked: Sequence[Span], *, is_circled: bool = False) -> list[tuple[Span, str]]:
    """What to replace with what, from left to right."""
    changes: dict[Span, str] = {}
    for options in _find_options(line, picked, is_circled):
        start = options[0].start
        for option in options:
            box = TICKED if is_chosen(option, picked) else UNTICKED
            changes[Span(start, option.start)] = f"{box} " if option == options[0] else f" {box} "
            start = option.end
    return sorted(changes.items())


def _find_options(line: str, picked: Sequence[Span], is_circled: bool) -> list[list[Span]]:
    """Each set of options of which some, but not all, are picked, from left to right.

    Only a circle makes options of unknown words that stand in columns: in a table, results are underlined too.
    """
    sets = [*_after_labels(line, _SLASH), *_known_answers(line, is_circled), *_series(line)]
    found: list[list[Span]] = []
    for options in [*sets, *(_after_labels(line, _GAP) if is_circled else ())]:
        whole = Span(options[0].start, options[-1].end)
        is_new = not any(whole.overlaps(Span(other[0].start, other[-1].end)) for other in found)
        if is_new and 0 < sum(is_chosen(option, picked) for option in options) < len(options):
            found.append(options)
    return sorted(found)


def is_chosen(option: Span, picked: Sequence[Span]) -> bool:
    """Most of it is picked."""
    shared = sum(max(min(option.end, span.end) - max(option.start, span.start), 0) for span in picked)
    return 2 * shared > option.end - option.start


def are_rivals(first: str, second: str) -> bool:
    """Whether they are different answers to one question, as "Present" and "Not identified" are."""
    pair = {" ".join(answer.lower().split()) for answer in (first, second)}
    return len(pair) == 2 and any(pair <= rivals for rivals in _rivals())


def _after_labels(line: str, separator: re.Pattern[str]) -> Iterator[list[Span]]:
    """Figures are left to `_series`, for "2 / 11" is a count and "Positive / 90%" one answer."""
    for answer in _ANSWER.finditer(line):
        cuts = [at for cut in separator.finditer(line, *answer.span(1)) for at in cut.span()]
        edges = [answer.start(1), *cuts, answer.end(1)]
        options = [Span(*pair) for pair in zip(edges[::2], edges[1::2], strict=True)]
        if len(options) > 1 and all(_is_wording(option.of(line)) for option in options):
            yield options


def _is_wording(option: str) -> bool:
    has_word = re.search(r"[^\W\d]{2}|^[^\W\d]$|(?i:n/a)", option) is not None
    return has_word and len(option.split()) <= _LONGEST_OPTION and not _GAP.search(option)


def _known_answers(line: str, is_circled: bool) -> Iterator[list[Span]]:
    sets: list[list[Span]] = []
    for match in _any_answer().finditer(line):
        between = line[sets[-1][-1].end : match.start()] if sets else ""
        follows = sets and (_BETWEEN.fullmatch(between) or (is_circled and _MISREAD_SLASH.fullmatch(between)))
        if not follows or not all(are_rivals(option.of(line), match[0]) for option in sets[-1]):
            sets.append([])
        sets[-1].append(Span(*match.span()))
    return (options for options in sets if len(options) > 1)


def _series(line: str) -> Iterator[list[Span]]:
    """Three or more grades, scores or stages that rise by steps."""
    for series in _SERIES.finditer(line):
        steps = list(_STEPS.finditer(line, *series.span()))
        figures = [int(figure) for step in steps for figure in re.findall(r"\d", _ROMAN.get(step[0], step[0]))]
        is_rising = all(after - before in (0, 1) for before, after in pairwise(figures))
        if len({step[0] for step in steps}) == len(steps) > 2 and is_rising:
            yield [Span(*step.span()) for step in steps]


@cache
def _rivals() -> list[frozenset[str]]:
    lines = files("abstractor.resources").joinpath("lexicon/answers.txt").read_text(encoding="utf-8").splitlines()
    return [frozenset(line.split(", ")) for line in lines if not line.startswith("#")]


@cache
def _any_answer() -> re.Pattern[str]:
    answers = sorted(frozenset.union(*_rivals()), key=len, reverse=True)
    return re.compile(rf"(?:(?<![\w+-])|{_RUN_ON})(?i:{'|'.join(map(re.escape, answers))})(?:(?![\w-])|{_RUN_ON})")
