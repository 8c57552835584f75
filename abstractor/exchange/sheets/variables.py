"""How a field's values become columns that can be analysed."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial

from abstractor.codebook.model import Field
from abstractor.codebook.values import exported_field, exported_value, split_sign
from abstractor.exchange.sheets.sheet import Value


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    label: str
    type: str
    encode: Callable[[str], Value]  # from a field's value, which is not empty
    unit: str = ""
    values: str = ""


def variables(field: Field, codes: bool) -> list[Variable]:
    if field.kind == "choice":
        return _choice_variables(field, codes)
    if field.kind == "date":
        return [Variable(field.key, field.label, "date", date.fromisoformat)]
    if field.kind == "text":
        return [Variable(field.key, field.label, "texts joined by |" if field.several else "text", str)]
    field = exported_field(field)
    number = Variable(field.key, field.label, "number", partial(_number, field), field.unit)
    if not field.signed:
        return [number]
    legend = "< > ≤ ≥ where the number is only a bound; empty where it is exact"
    return [Variable(f"{field.key}_sign", f"{field.label}: sign", "text", _sign, values=legend), number]


def _choice_variables(field: Field, codes: bool) -> list[Variable]:
    labels = {choice.key: choice.label for choice in field.choices}
    if field.several and codes:
        return [
            Variable(
                f"{field.key}__{choice.key}",
                f"{field.label}: {choice.label}",
                "0/1",
                partial(_chosen, labels, choice.key),
                values="1 = chosen; 0 = only others are chosen; empty where none is",
            )
            for choice in field.choices
        ]
    legend = "; ".join(f"{choice.code} = {choice.label}" if codes else choice.label for choice in field.choices)
    if field.several:
        return [Variable(field.key, field.label, "labels joined by |", partial(_joined_labels, labels), values=legend)]
    if codes:
        is_text = any(isinstance(choice.code, str) for choice in field.choices)  # a column has one type
        coded = {choice.key: str(choice.code) if is_text else choice.code for choice in field.choices}
        return [Variable(field.key, field.label, "code", coded.__getitem__, values=legend)]
    if all(label.isdecimal() and label == str(int(label)) for label in labels.values()):  # scores and grades
        return [Variable(field.key, field.label, "number", lambda key: int(labels[key]), values=legend)]
    return [Variable(field.key, field.label, "label", labels.__getitem__, values=legend)]


def _keys(labels: dict[str, str], value: str) -> list[str]:
    """In the codebook's order, so that one set of choices is always one text. An unknown key is a ValueError."""
    return sorted(value.split("|"), key=list(labels).index)


def _chosen(labels: dict[str, str], key: str, value: str) -> int:
    return int(key in _keys(labels, value))


def _joined_labels(labels: dict[str, str], value: str) -> str:
    return " | ".join(labels[key] for key in _keys(labels, value))


def _sign(value: str) -> str | None:
    return split_sign(value)[0] or None


def _number(field: Field, value: str) -> int | float:
    number = split_sign(exported_value(field, value))[1]
    return int(number) if number.is_integer() else number
