"""The lines of a report that has lost its line ends, with their indents, and the places that stay unsure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from abstractor.extraction.keywords.clause import FINDINGS, PLACES, Run
from abstractor.extraction.keywords.flat_signs import Start, WithoutNumber, signed_starts
from abstractor.extraction.keywords.flat_text import FlatText
from abstractor.extraction.keywords.flat_wording import label_starts, names_procedure, statement_starts
from abstractor.extraction.layout.lines import Line
from abstractor.extraction.layout.numbering import ranks, series
from abstractor.spans import Doubt, Span

_UNSURE_END = "The report has no line ends, and one may belong here."
_HIDDEN_HEADING = "The report has no line ends, and may name another specimen here."
_LONG_REPORT = "This long report has no line ends, so its parts are a guess."
_LONGEST_SURE = 300  # words and signs
_STEP = 2
_DEEPEST_LIST = 6
_WORDS_AHEAD = 8


@dataclass(slots=True)
class RestoredLine(Line):
    """One that is known not to be the rest of the line above."""


def restore_lines(flat: FlatText, without_number: WithoutNumber) -> tuple[list[Line], list[Doubt]]:
    starts = signed_starts(flat, without_number)
    is_headed = False
    for start, run in _runs(flat, starts):
        starts += label_starts(flat, run, is_headed)
        is_headed = not start.is_title and (is_headed or run.has("procedures"))
    for _, run in _runs(flat, starts):
        starts += statement_starts(flat, run)
    for _, run in _runs(flat, starts):
        starts += _under_heading(flat, run)
    runs = _runs(flat, starts)
    lines: list[Line] = []
    for (start, run), indent in zip(runs, _indents(flat, runs), strict=True):
        tokens = [flat.tokens[at] for at in range(start.at, run.end) if at == start.at or not flat.is_broken(at)]
        offset = tokens[0].start - indent
        lines.append(RestoredLine(tokens, offset, tokens[-1].end - offset, False, False))
    return lines, list(_doubts(flat, runs))


def _runs(flat: FlatText, starts: Sequence[Start]) -> list[tuple[Start, Run]]:
    ordered = sorted(starts, key=lambda start: start.at)
    ends = [*(start.at for start in ordered[1:]), len(flat.words)]
    return [(start, flat.run(start.words_at, end)) for start, end in zip(ordered, ends, strict=True)]


def _head(flat: FlatText, run: Run) -> Run:
    return run.until(next(iter(flat.separators(run)), run.end))


def _is_heading(flat: FlatText, run: Run) -> bool:
    head = _head(flat, run)
    return names_procedure(head) and (head.end < run.end or (head.has("sites") and not head.has(*FINDINGS, "details")))


def _under_heading(flat: FlatText, run: Run) -> Iterator[Start]:
    """The diagnosis goes on a line of its own, so that a list can stand under it."""
    head = _head(flat, run)
    at = head.end + 1
    if at < run.end and names_procedure(head) and head.has("sites") and flat.words[at].isalpha():
        yield Start(at, at)


def _indents(flat: FlatText, runs: Sequence[tuple[Start, Run]]) -> Iterator[int]:
    """As the spaces show, or else as lists are usually nested."""
    lists: list[tuple[set[tuple[str, int]], int]] = []  # what would go on with each open list, and its indent
    indent, is_headed, is_first = 0, False, True
    for start, run in runs:
        own = {(series(start.number), rank) for rank in ranks(start.number)} if start.number else {("-", 0)}
        is_item = bool(start.number) or start.is_bullet
        level = next((at for at in reversed(range(len(lists))) if is_item and lists[at][0] & own), None)
        if start.is_title:
            lists, indent, is_headed = [], 0, False
        elif _is_heading(flat, run):
            lists, indent, is_headed = [], 0, True
        elif level is not None:
            lists, indent = lists[:level], lists[level][1]
        elif flat.gaps[start.at] > 1 and not is_first:
            indent = flat.gaps[start.at] - 1
        elif is_item:
            indent = 0 if is_first else indent + _STEP
        else:
            indent = _STEP if (is_headed or lists) and not _is_bare_heading(flat, run) else 0
        if is_item:
            lists = [*lists[-_DEEPEST_LIST:], ({(kind, rank + bool(start.number)) for kind, rank in own}, indent)]
        is_first = start.is_title
        yield indent


def _is_bare_heading(flat: FlatText, run: Run) -> bool:
    head = _head(flat, run)
    return head.end < run.end and head.plays(head.start, *PLACES) and "," in head.words


def _doubts(flat: FlatText, runs: Sequence[tuple[Start, Run]]) -> Iterator[Doubt]:
    tokens = flat.tokens
    if len(tokens) > _LONGEST_SURE:
        yield Doubt(Span(tokens[0].start, tokens[-1].end), _LONG_REPORT)
        return
    for start, run in runs:
        if _runs_into_diagnosis(flat, run):
            yield Doubt(Span(run.tokens[0].start, run.tokens[-1].end), _UNSURE_END)
        unsure = [start.at] if start.is_unsure else []
        unsure += [at for at in run if at > run.start and _may_hide_end(flat, run, at)]
        yield from (Doubt(Span(tokens[max(at - 1, 0)].start, tokens[at].end), _UNSURE_END) for at in unsure)
    for (_, above), (start, run) in pairwise(runs):
        ends = flat.separators(run)
        for before, end in pairwise([run.start - 1, *ends]):
            own = flat.run(before + 1, end)
            is_read = before < run.start and not own.has(*FINDINGS)
            if names_procedure(own) and own.has(*PLACES) and not is_read and not start.is_title:
                yield Doubt(Span(tokens[min(above.start, start.at)].start, tokens[end].end), _HIDDEN_HEADING)


def _runs_into_diagnosis(flat: FlatText, run: Run) -> bool:
    """Whether it starts as a heading does, and no sign parts that from a finding."""
    stated = [match for match in run.matches(*FINDINGS) if not run.plays(match.start, "targets")]
    before = run.until(stated[0].start if stated else run.start)
    if not before.plays(run.start, *PLACES) or flat.separators(run) or before.has("verbs"):
        return False
    parts = run.segments()
    return any(
        part.start < before.end < part.end and part.plays(part.start, *PLACES, "procedures") for part in parts[1:]
    )


def _may_hide_end(flat: FlatText, run: Run, at: int) -> bool:
    """Whether a diagnosis runs on into words that may have had a line of their own."""
    if not (flat.words[at - 1].isalpha() and flat.is_capital(at) and flat.may_start_line(at)):
        return False
    if at in flat.in_phrase or flat.is_code(at) or run.plays(at, "secondary", "fillers") or run.plays(at - 1, "hedges"):
        return False
    if run.plays(at - 1, *FINDINGS):
        return True
    ahead = flat.run(at, min(at + _WORDS_AHEAD, run.end))
    is_known = run.plays(at, *FINDINGS, "types", "normal") or flat.words[at] == "no"
    is_odd = flat.is_title(at) and any(word.islower() for word in flat.printed[at - 1 : ahead.end])
    is_modifier = run.plays(at - 1, "types", *PLACES) and flat.is_title(at - 1)
    return is_odd and not is_modifier and (is_known or flat.stands_out(at)) and not ahead.has("procedures")
