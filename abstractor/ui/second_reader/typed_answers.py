"""A value that an adjudicator or auditor types."""

from abstractor.codebook.model import Field
from abstractor.study.second_reader.second_readings import Answer
from abstractor.study.tables.history import EmptyReason
from abstractor.ui.review.answers import UnclearAnswer, value_of

_EXAMPLES = {"length": "a length, such as 12 or 1.2 cm", "date": "a date, such as 27 Mar 2024", "number": "a number"}


def typed_answer(field: Field, typed: str) -> Answer:
    """A reason for being empty, typed in full, leaves the field empty unless it is a choice too."""
    plain = " ".join(typed.casefold().split())
    if not plain:
        raise UnclearAnswer(f"Type {what_to_type(field)}.")
    if plain in map(str, EmptyReason) and all(choice.label.casefold() != plain for choice in field.choices):
        return Answer("", empty_reason=plain)
    return Answer(value_of(field, typed))


def what_to_type(field: Field) -> str:
    value = "; ".join(choice.label for choice in field.choices) or _EXAMPLES.get(field.kind, "the words")
    return f"{value}; or “{EmptyReason.NOT_STATED}”"
