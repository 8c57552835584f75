"""Which sides a report is about, and which side a value belongs to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from abstractor.codebook.model import SIDE, UNKNOWN_SIDE, Codebook
from abstractor.codebook.rules import holds
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.assertion import assertion_on
from abstractor.extraction.matching.laterality import side_matches
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.rows.row import RowCandidates
from abstractor.extraction.suggestion import Suggestion
from abstractor.reasons import How, Reason, Why
from abstractor.spans import quoted

_FOLLOWS_WITHIN = 5


def side_rows(
    document: Document, candidates: Sequence[Candidate], values_of: Callable[[list[Candidate]], Mapping[str, str]]
) -> Iterator[RowCandidates]:
    """A value that names no side belongs to the side with the disease, which `values_of` each side's own shows."""
    codebook, field = document.codebook, document.codebook.field(SIDE)
    sides = _report_sides(document.stated, codebook)
    owners = [(c, _owners(c, codebook, len(sides))) for c in candidates if c.field != SIDE]
    main = set(sides)
    if len(sides) > 1 and codebook.main_side:
        trusted = [(c, named) for c, named in owners if c.statement.section.trust == "full" and not c.nodes]
        values = {side: values_of([c for c, named in trusted if side in named]) for side in sides}
        fitting = ({side for side in sides if holds(condition, values[side])} for condition in codebook.main_side)
        main = next(filter(None, fitting), main)
    options = [own.span for s in document.stated if SIDE in s.fields for own in document.options(field, s)]
    for side, found in sides.items():
        unsided = Why.WHICH_SIDE()
        own = [c if named or len(main) == 1 else c.doubted(unsided) for c, named in owners if side in (named or main)]
        is_unchosen = any(span.overlaps(other) for span in found.evidence for other in options)
        reasons = (
            *found.reasons_to_check,
            *document.misread.reasons_on(found.evidence),
            *[Why.NONE_CHOSEN()] * is_unchosen,
        )
        found = replace(found, raw_text=quoted(document.text, found.evidence), reasons_to_check=reasons)
        yield RowCandidates(side, own, {SIDE: found})


def _owners(candidate: Candidate, codebook: Codebook, rows: int) -> frozenset[str]:
    named = _sides_of(candidate, codebook)
    if codebook.field(candidate.field).whole_patient and not (candidate.labelled and named):
        return frozenset(choice.key for choice in codebook.field(SIDE).choices)
    return named or (candidate.statement.last_sides if rows > 1 else frozenset())


def _sides_of(candidate: Candidate, codebook: Codebook) -> frozenset[str]:
    """The sides that the candidate's own sentence or heading gives it; empty where neither says."""
    statement, place = candidate.statement, candidate.place
    words = statement.passage.words
    matches = side_matches(statement.passage, codebook)
    in_label = frozenset(match.value for match in matches if match.end <= statement.answer_from)
    if in_label or (candidate.labelled and statement.sides):
        return in_label or statement.sides
    inside = [match for match in matches if place.covers(match)]
    before = [match for match in matches if match.end <= place.start]
    after = [match for match in matches if match.start >= place.end]
    if inside:
        return frozenset(match.value for match in inside)
    if before and statement.sides and before[-1].value not in statement.sides and statement.specimen:
        return statement.sides
    if (
        after
        and not _leads(before, place, words)
        and (_trails(after[0], place, words) or not (before or statement.sides))
    ):
        return _joined(after, words)
    return _joined(before[::-1], words) if before else statement.sides


def _leads(before: Sequence[Match], place: Match, words: Sequence[str]) -> bool:
    return bool(before) and {",", ";", "and"}.isdisjoint(words[before[-1].end : place.start])


def _trails(side: Match, place: Match, words: Sequence[str]) -> bool:
    """As in "carcinoma of the left breast" or "mass, left"."""
    between = words[place.end : side.start]
    return len(between) <= _FOLLOWS_WITHIN and {";", "and", "with"}.isdisjoint(between)


def _joined(matches: Sequence[Match], words: Sequence[str]) -> frozenset[str]:
    """The first side, and the other too in "left and right"."""
    first = matches[0]
    return frozenset(
        match.value
        for match in matches
        if match.start == first.start
        or words[min(first.end, match.end) : max(first.start, match.start)] in (["and"], ["&"])
    )


def _report_sides(statements: Sequence[Statement], codebook: Codebook) -> dict[str, Suggestion]:
    """The rows of a report: sides in labels and headings, or else in the best section that names any."""
    mentions = [(statement, match) for statement in statements for match in _current_sides(statement, codebook)]
    declared = [(s, match) for s, match in mentions if _declares(s, match, codebook)]
    by_section = (
        [(s, match) for s, match in mentions if s.section.key == section.key] for section in codebook.sections
    )
    chosen = declared or next(filter(None, by_section), [])
    titled = {side for statement in statements if statement.section.synoptic for side in statement.sides}
    if titled and not declared:
        return {side: _side_suggestion(side, mentions, _other_side(mentions, titled)) for side in sorted(titled)}
    if not chosen:
        return {UNKNOWN_SIDE: Suggestion(UNKNOWN_SIDE, rule=How.NO_SIDE_NAMED(), reasons_to_check=(Why.NO_SIDE(),))}
    sides = {match.value for _, match in chosen} | titled
    doubts = []
    if len(sides) > 1 and not declared and not chosen[0][0].section.names_sides:
        doubts.append(Why.BOTH_SIDES_ONLY_IN(chosen[0][0].section.label))
    doubts = _other_side(mentions, sides) or doubts
    if all(statement.section.historical for statement, _ in chosen):
        doubts.append(Why.SIDE_ONLY_IN(chosen[0][0].section.label))
    return {side: _side_suggestion(side, chosen, doubts) for side in sorted(sides)}


def _other_side(mentions: Sequence[tuple[Statement, Match]], sides: set[str]) -> list[Reason]:
    others = [s.section for s, match in mentions if match.value not in sides and not s.section.historical]
    return [Why.OTHER_SIDE(section.label) for section in others[-1:]]


def _declares(statement: Statement, side: Match, codebook: Codebook) -> bool:
    """A signpost does, and a specimen's heading or, where reports have no specimens, an item of a list."""
    in_signpost = bool(statement.fields) and side.end <= statement.answer_from
    listed = statement.is_heading or not (codebook.specimens.kinds or statement.section.synoptic)
    return SIDE in statement.fields or in_signpost or (listed and statement.section.names_sides)


def _current_sides(statement: Statement, codebook: Codebook) -> list[Match]:
    passage = statement.passage
    answered = SIDE in statement.fields and statement.answer_from < statement.size
    matches = side_matches(passage, codebook, statement.answer_from if answered else None)
    assertions = ((match, assertion_on(passage, match, statement.answer_from)) for match in matches)
    return [match for match, assertion in assertions if not (assertion.past or assertion.unreal or assertion.negated)]


def _side_suggestion(side: str, chosen: Sequence[tuple[Statement, Match]], doubts: Sequence[Reason]) -> Suggestion:
    for statement, match in chosen:
        if match.value == side:
            evidence = statement.passage.spans(match.start, match.end)
            return Suggestion(side, "", evidence, How.NAMED_IN(statement.section.label), (), tuple(doubts))
    return Suggestion(side, rule=How.IN_A_HEADING(), reasons_to_check=tuple(doubts))
