"""Where a lost line began, by the words alone: before a heading or a label, or at a capital after a diagnosis."""

from collections.abc import Iterator
from itertools import pairwise

from abstractor.extraction.keywords.clause import FINDINGS, PLACES, Run
from abstractor.extraction.keywords.flat_signs import Start
from abstractor.extraction.keywords.flat_text import FlatText

_LONGEST_HEADING = 40  # words and signs
_LONGEST_LABEL = 6


def names_procedure(run: Run) -> bool:
    return run.has("procedures") and not run.has("verbs")


def label_starts(flat: FlatText, run: Run, is_headed: bool) -> Iterator[Start]:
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
        if not names_procedure(head) or any(map(_states_finding, head.segments()[:1])):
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


def statement_starts(flat: FlatText, run: Run) -> Iterator[Start]:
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
