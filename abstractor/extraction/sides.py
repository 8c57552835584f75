"""Which sides a report is about, and which side a value belongs to."""

from collections.abc import Sequence

from abstractor.codebook.model import SIDE, UNKNOWN_SIDE, Codebook
from abstractor.extraction.alternatives import alternatives
from abstractor.extraction.candidate import Candidate
from abstractor.extraction.matcher import Mark
from abstractor.extraction.passage import Passage
from abstractor.extraction.stance import stance_on
from abstractor.extraction.statement import Statement
from abstractor.extraction.suggestion import Suggestion

_FOLLOWS_WITHIN = 5


def side_marks(passage: Passage, codebook: Codebook, answer_from: int | None = None) -> list[Mark]:
    """Each word for a side, with the side as its value; "bilateral" gives one mark for each, "left / right" none."""
    if codebook.rows != "side":
        return []
    keys = [choice.key for choice in codebook.field(SIDE).choices if choice.key != UNKNOWN_SIDE]
    roles = ("phrases",) if answer_from is None else ("phrases", "answers")
    both = passage.named(("both_sides",))
    if answer_from is not None and passage.words[answer_from:] == ["both"]:
        both = [Mark("both", answer_from, answer_from + 1)]
    marks = [
        mark._replace(value=key)
        for key in keys
        for mark in (*both, *(mark for role in roles for mark in passage.named(("field", SIDE, role, key))))
    ]
    exceptions = passage.named(("field", SIDE, "exceptions", ""))
    kept = (m for m in marks if m.start >= (answer_from or 0) and not any(other.covers(m) for other in exceptions))
    marks = sorted(kept, key=lambda mark: mark.start)
    options = (run for run in alternatives(passage, marks) if "," not in passage.words[run[0].end : run[-1].start])
    unchosen = [Mark("", run[0].start, run[-1].end) for run in options]
    return [mark for mark in marks if not any(map(mark.overlaps, unchosen))]


def sides_named(passage: Passage, codebook: Codebook, answer_from: int | None = None) -> frozenset[str]:
    return frozenset(mark.value for mark in side_marks(passage, codebook, answer_from))


def sides_of(candidate: Candidate, codebook: Codebook) -> frozenset[str]:
    """The sides that the candidate's own sentence or heading gives it; empty where neither says."""
    statement, place = candidate.statement, candidate.place
    words = statement.passage.words
    marks = side_marks(statement.passage, codebook)
    in_label = frozenset(mark.value for mark in marks if mark.end <= statement.answer_from)
    if in_label or (candidate.labelled and statement.sides):
        return in_label or statement.sides
    inside = [mark for mark in marks if place.covers(mark)]
    before = [mark for mark in marks if mark.end <= place.start]
    after = [mark for mark in marks if mark.start >= place.end]
    if inside:
        return frozenset(mark.value for mark in inside)
    if before and statement.sides and before[-1].value not in statement.sides and statement.specimen:
        return statement.sides
    if (
        after
        and not _leads(before, place, words)
        and (_trails(after[0], place, words) or not (before or statement.sides))
    ):
        return _joined(after, words)
    return _joined(before[::-1], words) if before else statement.sides


def _leads(before: Sequence[Mark], place: Mark, words: Sequence[str]) -> bool:
    return bool(before) and {",", ";", "and"}.isdisjoint(words[before[-1].end : place.start])


def _trails(side: Mark, place: Mark, words: Sequence[str]) -> bool:
    """As in "carcinoma of the left breast" or "mass, left"."""
    between = words[place.end : side.start]
    return len(between) <= _FOLLOWS_WITHIN and {";", "and", "with"}.isdisjoint(between)


def _joined(marks: Sequence[Mark], words: Sequence[str]) -> frozenset[str]:
    """The first side, and the other too in "left and right"."""
    first = marks[0]
    return frozenset(
        mark.value
        for mark in marks
        if mark.start == first.start
        or words[min(first.end, mark.end) : max(first.start, mark.start)] in (["and"], ["&"])
    )


def report_sides(statements: Sequence[Statement], codebook: Codebook) -> dict[str, Suggestion]:
    """The rows of a report: sides in labels and headings, or else in the best section that names any."""
    mentions = [(statement, mark) for statement in statements for mark in _current_sides(statement, codebook)]
    declared = [(s, mark) for s, mark in mentions if _declares(s, mark, codebook)]
    by_section = ([(s, mark) for s, mark in mentions if s.section.key == section.key] for section in codebook.sections)
    chosen = declared or next(filter(None, by_section), [])
    titled = {side for statement in statements if statement.section.synoptic for side in statement.sides}
    if titled and not declared:
        return {side: _side_suggestion(side, mentions, _other_side(mentions, titled)) for side in sorted(titled)}
    if not chosen:
        return {
            UNKNOWN_SIDE: Suggestion(UNKNOWN_SIDE, rule="No side is named", reasons_to_check=("No side was found.",))
        }
    sides = {mark.value for _, mark in chosen} | titled
    doubts = []
    if len(sides) > 1 and not declared and not chosen[0][0].section.names_sides:
        doubts.append(f"Both sides are named, but only in the {chosen[0][0].section.label}.")
    doubts = _other_side(mentions, sides) or doubts
    if all(statement.section.historical for statement, _ in chosen):
        doubts.append(f"The side is named only in the {chosen[0][0].section.label}.")
    return {side: _side_suggestion(side, chosen, doubts) for side in sorted(sides)}


def _other_side(mentions: Sequence[tuple[Statement, Mark]], sides: set[str]) -> list[str]:
    others = [s.section for s, mark in mentions if mark.value not in sides and not s.section.historical]
    return [f"The {section.label} names the other side." for section in others[-1:]]


def _declares(statement: Statement, side: Mark, codebook: Codebook) -> bool:
    """A signpost does, and a specimen's heading or, where reports have no specimens, an item of a list."""
    in_signpost = bool(statement.fields) and side.end <= statement.answer_from
    listed = statement.is_heading or not (codebook.specimens.kinds or statement.section.synoptic)
    return SIDE in statement.fields or in_signpost or (listed and statement.section.names_sides)


def _current_sides(statement: Statement, codebook: Codebook) -> list[Mark]:
    passage = statement.passage
    answered = SIDE in statement.fields and statement.answer_from < statement.size
    marks = side_marks(passage, codebook, statement.answer_from if answered else None)
    stances = ((mark, stance_on(passage, mark, statement.answer_from)) for mark in marks)
    return [mark for mark, stance in stances if not (stance.past or stance.unreal or stance.negated)]


def _side_suggestion(side: str, chosen: Sequence[tuple[Statement, Mark]], doubts: Sequence[str]) -> Suggestion:
    for statement, mark in chosen:
        if mark.value == side:
            evidence = statement.passage.spans(mark.start, mark.end)
            return Suggestion(side, "", evidence, f"Named in the {statement.section.label}", (), tuple(doubts))
    return Suggestion(side, rule="Named in a heading", reasons_to_check=tuple(doubts))
