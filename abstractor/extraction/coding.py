"""A field's phrases in a passage, and the values that they stand for."""

from collections.abc import Iterator, Sequence

from abstractor.codebook.model import Field
from abstractor.codebook.values import in_range, is_number, split_sign
from abstractor.extraction.matcher import Mark, longest
from abstractor.extraction.passage import Passage
from abstractor.extraction.stance import Stance


def field_marks(
    field: Field, passage: Passage, roles: Sequence[str], start: int = 0, end: int | None = None
) -> list[Mark]:
    """Matches of the field's phrases, named by their role, each with its value. Exceptions are taken out."""
    marks = [
        mark._replace(name=name[2], value=name[3] or mark.captures[0].value)
        for name in passage.marks
        if name[0] == "field" and name[1] == field.key and name[2] in roles
        for mark in passage.named(name, start, end)
        if name[3] or mark.captures  # a codebook may have made the value optional
    ]
    if not marks:
        return []
    possible = [mark for mark in without_exceptions(field, passage, marks) if can_hold(field, mark.value)]
    captured = {mark.captures[0]: mark for mark in sorted(possible, key=_preference) if mark.captures}
    plain = [mark for mark in possible if not mark.captures]
    strong = longest(mark for mark in plain if mark.name != "hints")
    hints = [mark for mark in plain if mark.name == "hints" and not any(mark.overlaps(other) for other in strong)]
    unique = {(mark.start, mark.end, mark.value): mark for mark in sorted(strong, key=_preference)}
    return sorted([*captured.values(), *unique.values(), *hints], key=lambda mark: core(mark).start)


def _preference(mark: Mark) -> tuple[bool, int]:
    """Of two matches for one value, the last is kept: the one that needs no subject, then the shorter."""
    return mark.name != "shared_phrases", mark.start - mark.end


def core(mark: Mark) -> Mark:
    """The value's own words, where a phrase captures one."""
    return mark.captures[0] if mark.captures and isinstance(mark.captures[0].name, str) else mark


def without_exceptions(field: Field, passage: Passage, marks: Sequence[Mark]) -> Iterator[Mark]:
    exceptions = passage.named(("field", field.key, "exceptions", ""))
    for mark in marks:
        own = core(mark)
        if not any(own.overlaps(other) and (other.covers(own) or not own.covers(other)) for other in exceptions):
            yield mark


def stage_marks(field: Field, passage: Passage, start: int = 0, end: int | None = None) -> list[Mark]:
    return [
        mark._replace(value=choice.key)
        for mark in passage.named("stage", start, end)
        for choice in field.choices
        if mark.value in choice.stages
    ]


def can_hold(field: Field, value: str) -> bool:
    if field.kind == "choice":
        return set(value.split("|")) <= {choice.key for choice in field.choices}
    if field.kind == "text":
        return True
    if not is_number(value):
        return False
    sign, amount = split_sign(value)
    whole = field.kind == "length" or bool(field.unit) or amount.is_integer()
    return whole and in_range(field, amount) and (field.signed or not sign)


def under_stance(field: Field, value: str, stance: Stance) -> tuple[str, tuple[str, ...]] | None:
    """The value once negation and hedging are counted, with any doubt; None where the words state nothing."""
    no, unsure = field.polar("no"), field.polar("unsure")
    if (stance.unreal and (value != no or field.marker)) or (stance.past and not field.counts_history):
        return None
    if stance.negated:
        return (no, ()) if no and value != no else None
    if stance.hedged and value != unsure:
        return (unsure, ()) if unsure else (value, ("The report hedges on this.",))
    return value, ()
