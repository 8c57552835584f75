"""The diagnosis of a specimen, from the clauses under its heading."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from abstractor.extraction.keywords.headings import Picked
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.roles import FINDINGS, PLACES, Run
from abstractor.extraction.matching.tokens import Token, is_word
from abstractor.reasons import How, Reason, Why

_DISEASES = ("findings", "grave_findings")
_NAMING = (*FINDINGS, "types", "grades")
_LONGEST_COMPARTMENT = 8
_LONGEST_NAME = 9


@dataclass(slots=True)
class _Diagnosis:
    source: Run
    tokens: list[Token]
    is_known: bool
    is_negative: bool
    runs_on: bool  # into unknown words, as "tumor classification" does
    compartment: Sequence[Token] = ()
    doubts: list[Reason] = field(default_factory=list)


def read_diagnosis(runs: Sequence[Run], in_prose: bool = False) -> Picked:
    """`in_prose` says that the first run names the specimen too."""
    found: list[_Diagnosis] = []
    labelled: list[_Diagnosis] = []
    compartment: Run | None = None
    details_from: Run | None = None  # a line that ends in "with" or in a detail's label has a list under it
    for line in runs:
        if details_from and _stands_under(line, details_from):
            continue
        details_from = None
        is_served = bool(compartment and found and found[-1].compartment == compartment.tokens)
        if compartment and is_served and line.clause.starts_line and not _stands_under(line, compartment):
            compartment, is_served = None, False
        label, run = _labelled(line)
        if label.has("diagnosis_labels"):
            labelled += filter(None, [_diagnosis(run)])
        elif label and (not _is_compartment(label) or (is_served and line.clause.starts_line)):
            details_from = None if run.word_count else label
        else:
            compartment = label or compartment
            diagnosis = _diagnosis(run, in_prose and line is runs[0])
            if diagnosis and _is_separate(diagnosis, found, compartment):
                diagnosis.compartment = compartment.tokens if compartment else ()
                found.append(diagnosis)
            if any(run.plays(at, "secondary") and _opens_list(run.since(at + 1)) for at in run):
                details_from = run
    if compartment and not (found or labelled):  # "Hernia sac" may be all that was found
        labelled += filter(None, [_diagnosis(compartment)])
    return _picked(found or labelled[:1], runs)


def _opens_list(rest: Run) -> bool:
    return not rest.word_count or rest.words[:2] in (["1", ")"], ["1", "."])


def _labelled(run: Run) -> tuple[Run, Run]:
    """The label of a detail or a compartment, if it has one, and the rest."""
    at, nothing = run.separator(), run.until(run.start)
    if at is None:
        return (run, run.since(run.end)) if run.is_all(*PLACES) and not run.has(*FINDINGS) else (nothing, run)
    label, rest = run.until(at), run.since(at + 1)
    if not any(len(word) > 1 and word.isalpha() for word in label.words):
        return nothing, rest  # the numbers of containers
    first = label.segments()[0]
    named = first.until(next((match.start for match in first.matches("secondary")), first.end))
    is_detail = named.has("details") and run.words[at - run.start] == ":"
    return (label, rest) if is_detail or not label.has(*FINDINGS, "verbs") else (nothing, run)


def _stands_under(run: Run, above: Run) -> bool:
    clause, upper = run.clause, above.clause
    is_listed = (clause.number and not upper.number) or (clause.bulleted and not upper.bulleted)
    return clause.indent > upper.indent or (bool(is_listed) and clause.indent == upper.indent)


def _is_compartment(label: Run) -> bool:
    return label.has(*PLACES) and not label.has("details") and label.word_count <= _LONGEST_COMPARTMENT


def _is_separate(diagnosis: _Diagnosis, earlier: Sequence[_Diagnosis], compartment: Run | None) -> bool:
    """Whether it counts beside those above it."""
    if not earlier:
        return True
    clause = diagnosis.source.clause
    first = earlier[0].source
    if compartment and not earlier[0].compartment and earlier[0].is_known:
        return diagnosis.is_known and not (diagnosis.is_negative or _stands_under(diagnosis.source, first))
    if compartment and earlier[-1].compartment != compartment.tokens:
        return True
    if _is_next_item(diagnosis, earlier[0]):
        return True
    if not diagnosis.is_known or diagnosis.source.is_all("grades"):
        return False
    if all(not each.is_known or each.is_negative for each in earlier):
        return not diagnosis.is_negative
    is_under = first.start == 0 and _stands_under(diagnosis.source, first) and not compartment
    return not (diagnosis.is_negative or is_under or diagnosis.runs_on or diagnosis.source.has("verbs")) and (
        clause.starts_line or bool(clause.number) or diagnosis.source.word_count <= _LONGEST_COMPARTMENT
    )


def _is_next_item(diagnosis: _Diagnosis, first: _Diagnosis) -> bool:
    """In a numbered list of diagnoses, unknown words are one too."""
    own, above = diagnosis.source.clause, first.source.clause
    is_level = own is not above and own.indent == above.indent and own.number[-1:] == above.number[-1:] != ""
    is_denied = any(str(cue.name).startswith("negates") for cue in own.passage.cues)
    return is_level and first.is_known and not (diagnosis.is_known or is_denied or own.whole.has("details", "verbs"))


def _picked(found: Sequence[_Diagnosis], runs: Sequence[Run]) -> Picked:
    has_positive = any(each.is_known and not each.is_negative for each in found)
    kept = [
        each
        for each in found
        if (each.is_known and not (each.is_negative and has_positive))
        or each.compartment
        or _is_next_item(each, found[0])
    ] or found
    groups = [[*each.compartment, *each.tokens] for each in kept]
    picked = Picked(groups, [doubt for each in kept for doubt in each.doubts], How.AS_DIAGNOSIS())
    if not kept:
        picked.doubts.append(Why.NO_DIAGNOSIS())
    elif not all(each.is_known for each in kept):
        picked.doubts.append(Why.UNKNOWN_DIAGNOSIS())
    elif not (found[0].is_known or found[0].compartment):
        picked.doubts.append(Why.WORDS_ABOVE_LEFT_OUT())
    if len(kept) > 1 and not all(each.compartment or each.source.clause.number for each in kept):
        picked.doubts.append(Why.SEVERAL_DIAGNOSES())
    if any(sum(is_word(token.word) for token in each.tokens) > _LONGEST_NAME for each in kept):
        picked.doubts.append(Why.LONG_DIAGNOSIS())
    grave = [(run, match) for run in runs for match in run.matches("grave_findings") if not _is_unstated(run, match)]
    chosen = set(picked.tokens)
    if grave and not any(run.clause.passage.tokens[match.start] in chosen for run, match in grave):
        picked.doubts.append(Why.GRAVER_FINDING())
    return picked


def _diagnosis(run: Run, in_prose: bool = False) -> _Diagnosis | None:
    source = run = run.trimmed()
    if not run or run.plays(run.start, "secondary"):
        return None
    matches = run.matches(*FINDINGS)
    if in_prose or (run.has("verbs") and matches and run.matches("verbs")[0].start < matches[0].start):
        stated = [match for match in matches if not (run.plays(match.start, "targets") or _is_unstated(run, match))]
        after_verb = [m for m in matches if run.until(m.start).has("verbs")]
        matches = [m for m in after_verb if not _is_unstated(run, m)] or stated or after_verb or matches
        if matches:
            run = run.since(_phrase_start(run, matches[0]))
        elif (verbs := run.matches("verbs")) and run.since(verbs[-1].end).unknown():
            run = run.since(verbs[-1].end)
        else:
            return None
    elif run.has("verbs") and not matches:
        return None
    segments = run.segments()
    main = next((each for each in segments if each.has(*FINDINGS) and not each.in_brackets), segments[0])
    doubts = []
    hedges = [m for m in main.matches("hedges") if main.since(m.end).has(*FINDINGS) or m.start == main.start]
    if hedges and not main.until(hedges[0].start).has(*_DISEASES):
        main = main.since(hedges[0].end)
    main = main.trimmed("hedges", "fillers")
    first = next(iter(main.matches(*FINDINGS)), None)
    if not main or main.until(first.start if first else main.end).has("details"):
        return None
    if first and (source.assertion(first).past or source.assertion(first).unreal) and source.has("verbs", "details"):
        return None
    is_negative = bool(first) and (
        main.has("normal") or any(source.assertion(m).negated for m in main.matches(*FINDINGS)[:1])
    )
    stop = _stop(main, first, is_negative)
    if first and main.since(first.end).until(stop + 1).has("details") and main.plays(first.end, "details"):
        return None  # "Tumor size"
    tokens = list(main.until(stop).trimmed("fillers", "hedges").tokens)
    before = [each for each in segments if each.end <= main.start and each.is_all("types", "grades")]
    later = [each for each in segments if each.start >= main.end]
    is_cut = stop < main.end  # what follows "with" has its own degrees
    for segment in () if is_negative else later:
        own = segment.until(_stop(segment, None)).trimmed("fillers")
        if segment.plays(segment.start, "secondary", "hedges") and not segment.plays(segment.start, *_NAMING):
            doubts += (
                [Why.DIAGNOSIS_HEDGED()] if segment.plays(segment.start, "hedges") and segment.has(*_DISEASES) else []
            )
            break
        if _qualifies(own) and (not is_cut or own.word_count > 1):
            tokens += own.tokens
        elif (own.unknown() or own.has(*_DISEASES)) and own == segment and not is_cut and not segment.in_brackets:
            doubts.append(Why.WORDS_LEFT_OUT())
        is_cut |= segment.has("secondary") and not segment.in_brackets
    if first and source.assertion(first).hedged:
        doubts.append(Why.DIAGNOSIS_HEDGED())
    runs_on = (
        stop - 1 in main.unknown()
        and main.matches(*FINDINGS)[-1:] == main.matches(*FINDINGS)[:1]
        and main.has("targets")
    )
    tokens = [*(token for each in before for token in each.tokens), *tokens]
    return _Diagnosis(source, tokens, first is not None, is_negative, runs_on, doubts=doubts) if tokens else None


def _is_unstated(run: Run, match: Match) -> bool:
    assertion = run.assertion(match)
    return assertion.negated or assertion.past


def _phrase_start(run: Run, finding: Match) -> int:
    """Back over the words that describe it, known or not, to the verb or sign before."""
    words, start = run.clause.passage.words, finding.start
    while start > run.start:
        at = start - 1
        ends = run.plays(at, "verbs", "fillers", "secondary", "hedges", "procedures", "part_names")
        if (ends and not run.plays(at, *_NAMING)) or not (is_word(words[at]) or words[at] in "-'/"):
            break
        start = at
    return start


def _stop(run: Run, first: Match | None, is_negative: bool = False) -> int:
    """Where the name of the diagnosis ends, and its place, size or company begins."""
    cues = {cue.start for cue in run.clause.passage.cues if str(cue.name).startswith("negates_next")}
    words = run.clause.passage.words
    ending = ("secondary", "details", "hedges", "positions", *(() if is_negative else ("verbs",)))
    for at in range(first.end if first else run.start + 1, run.end):
        is_place = run.plays(at, "fillers") and run.since(at + 1).trimmed().is_all(*PLACES, "fillers")
        ends = run.plays(at, *ending) or at in cues or (is_place and words[at] != "and")
        if ends and not run.plays(at, *_NAMING) and words[at - 1] != "-":
            return at
    return run.end


def _qualifies(segment: Run) -> bool:
    """Whether it gives the diagnosis's type or grade."""
    if not segment or segment.in_brackets or segment.has("details"):
        return False
    return (
        segment.has("grades")
        or segment.plays(segment.end - 1, "types")
        or (segment.has("types") and not segment.has(*_DISEASES, "sites"))
    )
