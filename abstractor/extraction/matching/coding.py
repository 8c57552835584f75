"""A field's phrases in a passage, and the values that they stand for."""

from collections.abc import Iterator, Sequence

from abstractor.codebook.model import Field
from abstractor.codebook.values import in_range, is_number, number_value, split_sign
from abstractor.extraction.matching.assertion import Assertion, assertion_on
from abstractor.extraction.matching.matcher import Match, longest
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.vocabulary import has_numeric_keys
from abstractor.reasons import Reason, Why

_ROLES = ("answers", "phrases", "shared_phrases", "hints")


def field_matches(
    field: Field, passage: Passage, roles: Sequence[str], start: int = 0, end: int | None = None
) -> list[Match]:
    """Matches of the field's phrases, named by their role, each with its value. Exceptions are taken out."""
    matches = [
        Match(name[2], match.start, match.end, name[3] or match.captures[0].value, match.captures)
        for name in passage.of_fields.get(field.key, ())
        if name[2] in roles
        for match in passage.named(name, start, end)
        if name[3] or match.captures  # a codebook may have made the value optional
    ]
    if not matches:
        return []
    possible = [match for match in without_exceptions(field, passage, matches) if can_hold(field, match.value)]
    if len(possible) < 2:
        return possible
    captured = {match.captures[0]: match for match in sorted(possible, key=_preference) if match.captures}
    plain = [match for match in possible if not match.captures]
    strong = longest(match for match in plain if match.name != "hints")
    hints = [match for match in plain if match.name == "hints" and not any(match.overlaps(other) for other in strong)]
    unique = {(match.start, match.end, match.value): match for match in sorted(strong, key=_preference)}
    return sorted([*captured.values(), *unique.values(), *hints], key=lambda match: core(match).start)


def _preference(match: Match) -> tuple[bool, int]:
    """Of two matches for one value, the last is kept: the one that needs no subject, then the shorter."""
    return match.name != "shared_phrases", match.start - match.end


def core(match: Match) -> Match:
    """The value's own words, where a phrase captures one."""
    return match.captures[0] if match.captures and isinstance(match.captures[0].name, str) else match


def without_exceptions(field: Field, passage: Passage, matches: Sequence[Match]) -> Iterator[Match]:
    exceptions = passage.named(("field", field.key, "exceptions", ""))
    for match in matches:
        own = core(match)
        if not any(own.overlaps(other) and (other.covers(own) or not own.covers(other)) for other in exceptions):
            yield match


def stage_matches(field: Field, passage: Passage, start: int = 0, end: int | None = None) -> list[Match]:
    return [
        match._replace(value=choice.key)
        for match in passage.named("stage", start, end)
        for choice in field.choices
        if match.value in choice.stages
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


def under_assertion(field: Field, value: str, assertion: Assertion) -> tuple[str, tuple[Reason, ...]] | None:
    """The value once negation and hedging are counted, with any doubt; None where the words state nothing."""
    no, unsure = field.polar("no"), field.polar("unsure")
    if (assertion.unreal and (value != no or field.biomarker)) or (assertion.past and not field.counts_history):
        return None
    if assertion.negated:
        return (no, ()) if no and value != no else None
    if assertion.hedged and value != unsure:
        return (unsure, ()) if unsure else (value, (Why.HEDGED(),))
    return value, ()


def choices_between(field: Field, passage: Passage, start: int, end: int) -> list[tuple[Match, tuple[Reason, ...]]]:
    """The choices that these words name, by synonym and negation, each with its doubts."""
    matches = stage_matches(field, passage, start, end) or [
        match
        for match in field_matches(field, passage, _ROLES, start, end)
        if not any(code.overlaps(match) for code in passage.named("stage"))
    ]
    if has_numeric_keys(field):
        matches = [match for match in matches if match.captures] or sorted(
            [*matches, *_bare_numbers(field, passage, "numeral", start, end)], key=lambda match: match.start
        )
    coded = []
    for match in matches:
        assertion = assertion_on(passage, match, start, end)._replace(past=False)
        if found := under_assertion(
            field, match.value, assertion._replace(unreal=False) if match.name == "stage" else assertion
        ):
            coded.append((match._replace(value=found[0]), found[1]))
    return [item for item in coded if field.several or not passage.depth(core(item[0]).start)] or coded


def amounts_between(field: Field, passage: Passage, start: int, end: int) -> list[Match]:
    if field.kind == "length":
        matches = [match for match in passage.named("length", start, end) if can_hold(field, match.value)]
    else:
        matches = field_matches(field, passage, ("answers",), start, end) or _bare_numbers(
            field, passage, "amount", start, end
        )
    return [match for match in matches if not passage.depth(core(match).start)] or matches


def _bare_numbers(field: Field, passage: Passage, name: str, start: int, end: int) -> list[Match]:
    denominators = {match.start for match in passage.named("denominator")}
    numbers = [match for match in passage.named(name, start, end) if match.start not in denominators]
    return [match for match in without_exceptions(field, passage, numbers) if can_hold(field, match.value)]


def in_unit(passage: Passage, start: int, unit: float) -> Iterator[Match]:
    """A number whose unit stands in its label, as in "Size (cm): 2.5"."""
    for number in passage.named("unitless", start) or passage.named("amount", start)[:1]:
        sign, amount = split_sign(number.value)
        yield number._replace(value=number_value(amount * unit, sign))
