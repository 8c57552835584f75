"""The lines of a report that has lost its line ends, found by signs and then by words, and what stays unsure."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from abstractor.extraction.layout.flat_text import FlatText, Start, signed_starts
from abstractor.extraction.layout.lines import Line
from abstractor.extraction.layout.numbering import ranks, series
from abstractor.extraction.matching.roles import FINDINGS, PLACES, Run
from abstractor.reasons import Why
from abstractor.spans import Doubt, Span

_LONGEST_SURE = 300  # words and signs
_STEP = 2
_DEEPEST_LIST = 6
_WORDS_AHEAD = 8
_LONGEST_HEADING = 40  # words and signs
_LONGEST_LABEL = 6


def restore_lines(flat: FlatText) -> tuple[list[Line], list[Doubt]]:
    starts = signed_starts(flat)
    is_headed = False
    for start, run in _runs(flat, starts):
        starts += _label_starts(flat, run, is_headed)
        is_headed = not start.is_title and (is_headed or run.has("procedures"))
    for _, run in _runs(flat, starts):
        starts += _statement_starts(flat, run)
    for _, run in _runs(flat, starts):
        starts += _under_heading(flat, run)
    runs = _runs(flat, starts)
    lines: list[Line] = []
    for (start, run), indent in zip(runs, _indents(flat, runs), strict=True):
        tokens = [flat.tokens[at] for at in range(start.at, run.end) if at == start.at or not flat.is_broken(at)]
        offset = tokens[0].start - indent
        lines.append(Line(tokens, offset, tokens[-1].end - offset, False, False, is_restored=True))
    return lines, list(_doubts(flat, runs))


def _runs(flat: FlatText, starts: Sequence[Start]) -> list[tuple[Start, Run]]:
    ordered = sorted(starts, key=lambda start: start.at)
    ends = [*(start.at for start in ordered[1:]), len(flat.words)]
    return [(start, flat.run(start.words_at, end)) for start, end in zip(ordered, ends, strict=True)]


def _head(flat: FlatText, run: Run) -> Run:
    return run.until(next(iter(flat.separators(run)), run.end))


def _is_heading(flat: FlatText, run: Run) -> bool:
    head = _head(flat, run)
    return _names_procedure(head) and (head.end < run.end or (head.has("sites") and not head.has(*FINDINGS, "details")))


def _under_heading(flat: FlatText, run: Run) -> Iterator[Start]:
    """The diagnosis goes on a line of its own, so that a list can stand under it."""
    head = _head(flat, run)
    at = head.end + 1
    if at < run.end and _names_procedure(head) and head.has("sites") and flat.words[at].isalpha():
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
        yield Doubt(Span(tokens[0].start, tokens[-1].end), Why.LONG_FLAT_REPORT())
        return
    for start, run in runs:
        if _runs_into_diagnosis(flat, run):
            yield Doubt(Span(run.tokens[0].start, run.tokens[-1].end), Why.UNSURE_LINE_END())
        unsure = [start.at] if start.is_unsure else []
        unsure += [at for at in run if at > run.start and _may_hide_end(flat, run, at)]
        yield from (Doubt(Span(tokens[max(at - 1, 0)].start, tokens[at].end), Why.UNSURE_LINE_END()) for at in unsure)
    for (_, above), (start, run) in pairwise(runs):
        ends = flat.separators(run)
        for before, end in pairwise([run.start - 1, *ends]):
            own = flat.run(before + 1, end)
            is_read = before < run.start and not own.has(*FINDINGS)
            if _names_procedure(own) and own.has(*PLACES) and not is_read and not start.is_title:
                yield Doubt(Span(tokens[min(above.start, start.at)].start, tokens[end].end), Why.HIDDEN_HEADING())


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


def _names_procedure(run: Run) -> bool:
    return run.has("procedures") and not run.has("verbs")


def _label_starts(flat: FlatText, run: Run, is_headed: bool) -> Iterator[Start]:
    """Of the words that lead up to each colon, semicolon or dash. `is_headed` says that a heading stands above."""
    for before, end in pairwise([run.start - 1, *flat.separators(run)]):
        reach = flat.run(max(before + 1, end - _LONGEST_HEADING), end)
        stop = next((at for at in range(end - 1, reach.start, -1) if flat.follows_stop(at)), None)
        reach = reach.since(stop or reach.start)
        follows_answer = before >= run.start and not stop
        if reach.has("procedures"):
            start = _heading_start(flat, reach, follows_answer or (is_headed and not stop))
            is_headed = True
        elif flat.words[end] != "-":
            start = _label_start(flat, reach, follows_answer)
        else:
            continue
        if start:
            yield start
        elif stop and reach.has(*PLACES, "procedures") and not reach.has("verbs"):
            yield Start(stop, stop)


def _openings(flat: FlatText, run: Run) -> list[int]:
    capitals = (at for at in run if at > run.start and flat.is_capital(at) and not flat.is_code(at))
    return list(filter(flat.may_start_line, capitals))


def _states_finding(run: Run) -> bool:
    return any(not run.plays(match.start, "targets", "sites") for match in run.matches(*FINDINGS))


def _heading_start(flat: FlatText, run: Run, follows_finding: bool) -> Start | None:
    def opens(at: int) -> bool:
        before, head = run.until(at), run.since(at)
        if not _names_procedure(head) or any(map(_states_finding, head.segments()[:1])):
            return False
        is_part = before.is_all(*PLACES, "approaches", "procedures", "positions", "fillers")
        if flat.stands_out(at):
            return not is_part and (before.has(*FINDINGS, "details") or not before.has("procedures"))
        is_after = before.has(*FINDINGS, "details") or not before.has(*PLACES, "procedures", "approaches", "quoting")
        return follows_finding and is_after and (at not in flat.in_phrase or flat.is_title(at))

    openings = list(filter(opens, _openings(flat, run)))
    known = [at for at in openings if run.plays(at + (flat.words[at] == '"'), *PLACES)]
    clear = [at for at in openings if flat.stands_out(at)]
    if sited := [at for at in clear if at in known]:
        return Start(sited[-1], sited[-1])
    if not openings:
        return None
    acts = [at for at in openings if run.plays(at, "approaches", "procedures")]
    titles = [at for at in openings if flat.is_title(at)]
    after_finding = [at for at in openings if run.plays(at - 1, *FINDINGS, "types", "grades")]
    at = min([*clear[-1:], *known[:1], *acts[:1]] or titles[-1:] or after_finding[-1:] or openings[-1:])
    is_sure = titles == [at] or (known == [at] and at in after_finding)
    return Start(at, at, is_unsure=not is_sure)


def _label_start(flat: FlatText, run: Run, follows_answer: bool) -> Start | None:
    def opens(at: int) -> bool:
        before, label = run.until(at), run.since(at)
        if label.word_count > _LONGEST_LABEL or (_states_finding(label) and not label.has("details")):
            return False
        is_after = _states_finding(before) or (follows_answer and not before.is_all(*PLACES, "details", "fillers"))
        return flat.stands_out(at) or (is_after and (at not in flat.in_phrase or flat.is_title(at)))

    openings = list(filter(opens, _openings(flat, run)))
    if clear := [at for at in openings if flat.stands_out(at) and flat.is_title(at)]:
        return Start(clear[-1], clear[-1])
    known = [at for at in openings if run.plays(at, *PLACES, "details", "targets")]
    titles = [at for at in openings if flat.is_title(at) or flat.stands_out(at)]
    if not (titles or known):
        return None
    at = min([*titles[-1:], *known[:1]])
    return Start(at, at, is_unsure=titles != [at])


def _statement_starts(flat: FlatText, run: Run) -> Iterator[Start]:
    """A capital after a whole diagnosis, or after a heading that has no colon, opens something new."""
    for before, end in pairwise([run.start - 1, *flat.separators(run), run.end]):
        if end < run.end and before < run.start and flat.run(run.start, end).has("procedures"):
            continue  # a heading
        start = before + 1
        capitals = [at for at in _openings(flat, flat.run(start, end)) if flat.is_title(at) or flat.stands_out(at)]
        for at, following in pairwise([*capitals, end]):
            above = flat.run(max(start, at - _LONGEST_HEADING), at)
            if flat.follows_stop(at):
                start = at
            elif _opens_statement(flat, above, flat.run(at, following), flat.run(at, end)):
                start = at
                yield Start(at, at, is_unsure=not (flat.is_title(at) or flat.run(at, following).has("details")))


def _opens_statement(flat: FlatText, above: Run, own: Run, rest: Run) -> bool:
    at = own.start
    if above.plays(at - 1, "hedges", "verbs") or own.plays(at, "secondary", "fillers"):
        return False
    if above.plays(at - 1, "procedures") and above.has("sites") and not above.has(*FINDINGS):
        return not own.plays(at, "procedures", "approaches", *PLACES) or own.has(*FINDINGS)
    if not above.has(*FINDINGS, "details") or (at in flat.in_phrase and not flat.stands_out(at)):
        return False
    is_whole = flat.stands_out(at) or above.plays(at - 1, *FINDINGS)
    states = own.has(*FINDINGS, "details", "verbs", "procedures") or own.plays(at, "hedges")
    return is_whole and (states or (own.plays(at, "sites") and rest.has("procedures", *FINDINGS)))
