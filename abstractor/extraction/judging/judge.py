"""Rival candidates to one suggestion, by the precedence of sections."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from abstractor.codebook.model import Field
from abstractor.codebook.values import choice_value, display, is_number, split_sign
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.judging.node_totals import node_totals
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.coding import core
from abstractor.extraction.suggestion import Rival, Suggestion
from abstractor.reasons import How, Reason, Why
from abstractor.spans import DoubtIndex, quoted

_LAST = 3
_MOST_EVIDENCE = 12
_NAMED_NEAREST = -0.5  # a place called the nearest comes before any that is measured


def judge(document: Document, candidates: Sequence[Candidate]) -> dict[str, Suggestion]:
    r"""Weighs one row's candidates, field by field, against each other and against "empty".

    >>> document = read_document("DIAGNOSIS\nTumour size: 18 mm\nADDENDUM\nTumour size: 21 mm", breast.vocabulary)
    >>> size = judge(document, [c for finder in breast.finders for c in finder.find(document)])["tumour_size_mm"]
    >>> size.value, [rival.value for rival in size.rivals]
    ('21', ['18'])
    """
    codebook = document.codebook
    candidates = [candidate for candidate in candidates if not candidate.odds]  # the reader's are weighed afterwards
    totals = [total for nodes in codebook.node_counts for total in node_totals(nodes, candidates)]
    by_field = {key: [Candidate.empty(key)] for key in codebook.fields_and_clues}
    for candidate in (*candidates, *totals):
        field = codebook.field(candidate.field)
        if candidate.nodes:
            continue
        if is_admissible(field, candidate):
            by_field[field.key].append(unless_unchosen(field, candidate, document))
        elif codebook.signposts_first and candidate.labelled and candidate.statement.section.historical:
            by_field[field.key] += _answer_in_history(field, candidate, document)
    chosen: dict[str, Suggestion] = {}
    for field in sorted(map(codebook.field, by_field), key=lambda field: bool(field.follows)):
        own = by_field[field.key]
        if field.follows in chosen and own[1:]:
            own = _following_first(field, own, by_field[field.follows], chosen[field.follows])
        if suggestion := _choose(field, own, document):
            chosen[field.key] = suggestion
    return chosen


def unless_unchosen(field: Field, candidate: Candidate, document: Document) -> Candidate:
    """One of opposed options is no value, but stays as a rival."""
    for options in document.options(field, candidate.statement):
        if any(map(options.span.overlaps, candidate.value_spans)):
            if not options.are_opposed:
                return candidate.doubted(Why.NONE_CHOSEN())
            readings = (candidate.value,) if candidate.value else candidate.readings
            return replace(candidate, value="", doubts=(Why.NONE_CHOSEN(),), readings=readings)
    return candidate


def _answer_in_history(field: Field, candidate: Candidate, document: Document) -> list[Candidate]:
    """A field may be the history's own heading. Any other's answer there is no finding, but a person should see it."""
    statement = candidate.statement
    if document.vocabulary.section_headed(statement.passage.words[: statement.answer_from - 1]):
        return [unless_unchosen(field, candidate, document)] if statement.is_answer_to(field.key) else []
    if not candidate.value or statement.is_aside:
        return []
    doubt = Why.ONLY_IN_HISTORY(statement.section.label)
    return [replace(candidate, value="", doubts=(doubt,), readings=(candidate.value,), weak=True)]


def is_admissible(field: Field, candidate: Candidate) -> bool:
    statement = candidate.statement
    if field.sections and statement.section.key not in field.sections:
        return candidate.labelled and statement.section.trust == "full"
    if statement.section.historical and not (field.sections or field.counts_history):
        return False
    in_form = candidate.labelled or statement.section.synoptic
    return in_form or not (statement.specimen and statement.specimen.kind in field.not_in_specimens)


def _choose(field: Field, candidates: Sequence[Candidate], document: Document) -> Suggestion | None:
    """None where "empty" wins, which it does only if nothing was found."""
    if not any(candidate.is_found for candidate in candidates):
        return None
    codebook, text = document.codebook, document.text
    order = [*field.sections, *(section.key for section in codebook.sections)]

    def rank(candidate: Candidate) -> tuple[int, int, bool]:
        if not candidate.is_found:
            return _LAST, 0, True
        return (
            (_is_weak(candidate) or _is_in_weak_section(field, candidate)) + candidate.weak,
            order.index(candidate.statement.section.key),
            not candidate.labelled,
        )

    ranked = sorted(candidates, key=rank)
    valued = [candidate for candidate in ranked if candidate.value]
    uncoded = [candidate for candidate in ranked if not candidate.value and candidate.doubts]
    if not valued:
        best = (uncoded or ranked)[0]
        readings = {value: _rival(value, c) for c in uncoded if rank(c) == rank(best) for value in c.readings}
        return suggestion_of("", [best], text, tuple(readings.values()), best.doubts)
    depth = 1 if field.across_sections else 3
    tier = [candidate for candidate in valued if rank(candidate)[:depth] == rank(valued[0])[:depth]]
    winners = _pick(field, tier)
    value = choice_value(field, (c.value for c in winners)) if field.several else winners[0].value
    in_tier = set(map(id, tier))
    losers = [candidate for candidate in valued if candidate.value not in value.split("|")]
    contesting = (c for c in losers if _contests(field, c, winners[0], id(c) in in_tier))
    reasons = [
        *_own_doubts(field, winners, valued, document.misread),
        *(Why.SECTION_DIFFERS(c.statement.section.label, display(field, c.value)) for c in contesting),
        *(doubt for candidate in uncoded if rank(candidate) < rank(winners[0]) for doubt in candidate.doubts),
    ]
    rivals = {c.value: _rival(c.value, c) for c in reversed(losers)}
    if codebook.concepts and field.key in codebook.concepts.field_keys:
        return _concepts(value, winners, uncoded, text, tuple(reversed(rivals.values())), reasons)
    return suggestion_of(value, winners, text, tuple(reversed(rivals.values())), reasons)


def _concepts(
    value: str,
    winners: Sequence[Candidate],
    uncoded: Sequence[Candidate],
    text: str,
    rivals: tuple[Rival, ...],
    reasons: Sequence[Reason],
) -> Suggestion:
    """Each concept stands by itself, so those that were found do not settle one that is in doubt."""
    found = set(value.split("|"))
    open_ones = [c for c in uncoded if not _is_weak(c) and not (c.readings and found.issuperset(c.readings))]
    rivals += tuple(_rival(key, c) for c in open_ones for key in c.readings if key not in found)
    similar = min((c.similarity for c in winners if c.similarity is not None), default=None)
    return replace(
        suggestion_of(value, winners, text, rivals, [*reasons, *(doubt for c in open_ones for doubt in c.doubts)]),
        similarity=similar,
        by_choice=tuple(_rival(winner.value, winner) for winner in winners),
    )


def _is_weak(candidate: Candidate) -> bool:
    return candidate.weak or candidate.statement.section.trust == "weak" or candidate.statement.is_aside


def _is_in_weak_section(field: Field, candidate: Candidate) -> bool:
    return candidate.statement.section.key in field.weak_sections and not candidate.labelled


def _measure(field: Field, candidate: Candidate) -> float:
    """Smaller is better."""
    if field.pick == "listed" and field.choices:
        return [choice.key for choice in field.choices].index(candidate.value)
    if field.pick not in ("largest", "smallest"):
        return 0
    if candidate.measure is not None:
        size = candidate.measure
    elif field.kind == "date":
        size = date.fromisoformat(candidate.value).toordinal()
    elif field.several or not is_number(candidate.value):
        size = _NAMED_NEAREST
    else:
        size = split_sign(candidate.value)[1]
    return size if field.pick == "smallest" else -size


def _pick(field: Field, tier: Sequence[Candidate]) -> list[Candidate]:
    stated = [candidate for candidate in tier if not (field.several and candidate.value == field.polar("no"))] or tier
    best = min(_measure(field, candidate) for candidate in stated)
    winners = [candidate for candidate in stated if _measure(field, candidate) == best]
    if field.several and field.pick == "first":
        winners = [candidate for candidate in winners if candidate.statement is winners[0].statement]
    if field.several:
        return list({candidate.value: candidate for candidate in reversed(winners)}.values())[::-1]
    return winners[:1]


def _contests(field: Field, loser: Candidate, winner: Candidate, same_tier: bool) -> bool:
    """Whether a losing value is a disagreement, and not just a lesser finding that the winner includes."""
    if _is_weak(loser) and not _is_weak(winner):
        return False
    if field.pick == "first":
        return True
    if field.pick == "listed" and field.about and not field.polar("yes"):
        return loser.statement is not winner.statement
    if field.pick == "all":
        return loser.value != field.polar("no") and not winner.labelled
    if field.pick == "listed" and field.polar("yes") and not field.across_sections:
        return not (loser.value == field.polar("no") and same_tier and loser.statement is winner.statement)
    if field.pick == "largest" and same_tier and field.kind == "length":
        return not winner.labelled and loser.statement is not winner.statement
    if field.across_sections and field.polar("yes"):
        denies = loser.statement.is_answer_to(field.key) or loser.statement.section.names_sides
        return denies and not winner.statement.section.names_sides
    unmeasured = field.several and (winner.measure is None or loser.measure is None)
    return not unmeasured and _measure(field, loser) < _measure(field, winner)


def _own_doubts(
    field: Field, winners: Sequence[Candidate], valued: Sequence[Candidate], misread: DoubtIndex
) -> Iterable[Reason]:
    """The winners' doubts, unless another place gives the same value beyond doubt."""

    def doubts_of(candidate: Candidate) -> list[Reason]:
        section = candidate.statement.section
        unsure = section.trust == "weak" or candidate.statement.is_aside or _is_in_weak_section(field, candidate)
        weak = [Why.ONLY_IN(section.label)] if unsure and field.kind != "date" else []
        ranges = candidate.statement.passage.named("range") if field.kind != "choice" else ()
        ranged = [Why.RANGE()] if any(map(core(candidate.place).overlaps, ranges)) else []
        return [*candidate.doubts, *ranged, *weak, *misread.reasons_on(candidate.value_spans)]

    doubted = [(winner, own) for winner in winners if (own := doubts_of(winner))]
    sure: dict[str, set[int]] = {winner.value: set() for winner, _ in doubted}
    for candidate in valued:
        if candidate.value in sure and not doubts_of(candidate):
            sure[candidate.value].add(id(candidate.statement))
    for winner, own in doubted:
        if sure[winner.value] <= {id(winner.statement)}:
            yield from own


def _rival(value: str, candidate: Candidate) -> Rival:
    return Rival(value, candidate.evidence, _rule(candidate))


def _rule(candidate: Candidate) -> Reason:
    return How.IN_SECTION(candidate.rule, candidate.statement.section.label)


def suggestion_of(
    value: str, winners: Sequence[Candidate], text: str, rivals: tuple[Rival, ...], reasons: Iterable[Reason]
) -> Suggestion:
    evidence = tuple(dict.fromkeys(span for winner in winners for span in winner.evidence))[:_MOST_EVIDENCE]
    raw_text = quoted(text, (span for winner in winners for span in winner.value_spans))
    best, reasons = winners[0], tuple(dict.fromkeys(reasons))
    return Suggestion(value, raw_text, evidence, _rule(best), rivals, reasons, best.near_label, best.similarity)


def _following_first(
    field: Field, own: Sequence[Candidate], leaders: Sequence[Candidate], chosen: Suggestion
) -> list[Candidate]:
    """A value follows if it shares a sentence with the chosen one, or has the same turn in their section or a later."""
    preferred: set[Statement] = set()
    by_section = {c.statement.section.key: c for c in reversed(leaders) if c.value and c.value == chosen.value}
    for leader in by_section.values():
        turns, own_turns = (_statements(candidates, leader.statement) for candidates in (leaders, own))
        own_turns = own_turns or _statements(own, own[-1].statement)
        if leader.statement in own_turns:
            preferred.add(leader.statement)
        elif len(turns) == len(own_turns):
            preferred.add(own_turns[turns.index(leader.statement)])
    if field.biomarker and not preferred:
        return _by_position(own, [c for c in leaders if c.value and not _is_weak(c)], chosen)
    return sorted(own, key=lambda candidate: candidate.statement not in preferred)


def _by_position(own: Sequence[Candidate], leaders: Sequence[Candidate], chosen: Suggestion) -> list[Candidate]:
    """What stands below another tumour's size, and above that of the chosen one, is in doubt."""
    end = min((c.evidence[0].start for c in leaders if c.value == chosen.value), default=0)
    start = min((c.evidence[0].start for c in leaders), default=0)
    return [
        c.doubted(Why.OTHER_TUMOUR(), weak=True) if c.value and start < c.evidence[0].start < end else c for c in own
    ]


def _statements(candidates: Sequence[Candidate], beside: Statement) -> list[Statement]:
    return list(dict.fromkeys(c.statement for c in candidates if c.value and c.statement.section is beside.section))
