"""A value is text: empty, choice keys joined by `|`, a signed number or millimetres, an ISO date, or one line."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal

from abstractor.codebook.dates import date_readings
from abstractor.codebook.loading import english
from abstractor.codebook.model import Field, JoinedColumn
from abstractor.codebook.tnm import in_notation
from abstractor.errors import AbstractorError

SIGNS = "<>≤≥"
LONGEST_TEXT = 2000
MILLIMETRES = {"mm": Decimal(1), "cm": Decimal(10), "µm": Decimal("0.001")}
_NUMBER = re.compile(rf"[{SIGNS}]?-?\d*\.?\d+")
_TYPED_NUMBER = re.compile(rf"([{SIGNS}]?)\s*(\d*[.,]?\d+)\s*(\D*)")


class InvalidValueError(AbstractorError):
    pass


def split_sign(value: str) -> tuple[str, float]:
    digits = value.lstrip(SIGNS)
    return value.removesuffix(digits), float(digits)


def is_number(value: str) -> bool:
    return _NUMBER.fullmatch(value) is not None


def number_value(amount: float, sign: str = "") -> str:
    return sign + f"{amount:.4f}".rstrip("0").rstrip(".")


def choice_value(field: Field, keys: Iterable[str]) -> str:
    """Keys in the codebook's order, so that equal sets are equal values."""
    if field.kind == "text":
        return "|".join(dict.fromkeys(keys))
    chosen = set(keys)
    return "|".join(choice.key for choice in field.choices if choice.key in chosen)


def text_value(words: str) -> str:
    """One line. A bar parts the items of a value, so it becomes a slash."""
    return " ".join("".join(sign if sign.isprintable() else " " for sign in words).replace("|", "/").split())


def keyword_form(value: str) -> frozenset[str]:
    """Equal for free texts that differ only in case, punctuation or the order of their items."""
    return frozenset(filter(None, (" ".join(re.findall(r"[^\W_]+", part.casefold())) for part in value.split("|"))))


def in_range(field: Field, amount: float) -> bool:
    return field.minimum <= amount and (field.maximum is None or amount <= field.maximum)


def display(field: Field, value: str) -> str:
    if field.kind == "choice":
        labels = {choice.key: choice.label for choice in field.choices}
        return ", ".join(labels.get(key, key) for key in value.split("|"))
    if field.kind == "text":
        return value.replace("|", "; ")
    if not value or not field.unit:
        return value
    return value + ("" if field.unit == "%" else " ") + field.unit


def exported_value(field: Field, value: str) -> str:
    """A length in the field's export unit. Any other value stays as it is."""
    if field.export_unit == "mm" or not is_number(value):
        return value
    digits = value.lstrip(SIGNS)
    return f"{value.removesuffix(digits)}{(Decimal(digits) / MILLIMETRES[field.export_unit]).normalize():f}"


def exported_field(field: Field) -> Field:
    """With the label and the unit that describe its exported values."""
    if (unit := field.export_unit) == "mm":
        return field
    return field.model_copy(update={"unit": unit, "label": field.label.replace("(mm)", f"({unit})")})


def joined_text(column: JoinedColumn, values: Mapping[str, str]) -> str:
    """The template with each {field} filled. A [part] whose fields are all empty is left out.

    Each value of a ({field}) gets brackets of its own, and a stage is put into TNM's notation.
    """

    def fill(part: re.Match[str]) -> str:
        template = part[1] if part[1] is not None else part[0]
        keys = {key: values.get(key, "").split("|") for key in re.findall(r"\{(\w+)\}", template)}
        if not any(map(any, keys.values())):
            return ""
        template = re.sub(r"(?<=\()\{(\w+)\}(?=\))", lambda key: ")(".join(keys[key[1]]), template)
        return re.sub(r"\{(\w+)\}", lambda key: "".join(keys[key[1]]), template)

    return in_notation(re.sub(r"\[([^\]]*)\]|\(\{\w+\}\)|\{\w+\}", fill, column.template).strip())


def parse_typed(field: Field, text: str) -> str:
    """The value that a person means by what they typed."""
    text = " ".join(text.split())
    if not text:
        return ""
    if field.kind == "choice":
        return _typed_choice(field, text)
    if field.kind == "text":
        if len(text) > LONGEST_TEXT:
            raise InvalidValueError(f"That has {len(text):,} characters. Shorten it to {LONGEST_TEXT:,}.")
        parts = re.split(r"[|;]", text) if field.several else [text]
        return "|".join(filter(None, map(text_value, parts)))
    return _typed_date(text) if field.kind == "date" else _typed_number(field, text)


def _typed_choice(field: Field, text: str) -> str:
    def key_of(typed: str) -> str:
        names = [(c.key, (c.key.casefold(), c.label.casefold(), str(c.code).casefold())) for c in field.choices]
        keys = [key for at in range(3) for key, forms in names if typed == forms[at]]  # a label outranks another's code
        keys = keys[:1] or [key for key, forms in names if any(form.startswith(typed) for form in forms)]
        if len(keys) != 1:
            raise InvalidValueError(f"Type one of: {', '.join(choice.label for choice in field.choices)}.")
        return keys[0]

    items = re.split(r"[|,;]", text) if field.several else [text]
    return choice_value(field, (key_of(item.strip().casefold()) for item in items if item.strip()))


def _typed_date(text: str) -> str:
    readings = date_readings(text)
    if len(readings) > 1:
        raise InvalidValueError(f"That could be {readings[0].day} or {readings[1].day}. Type the one that you mean.")
    if not readings or readings[0].day > date.today():
        raise InvalidValueError("Type a past date, such as 2024-03-27 or 27 Mar 2024.")
    return readings[0].day.isoformat()


def _typed_number(field: Field, text: str) -> str:
    typed = _TYPED_NUMBER.fullmatch(text.replace("<=", "≤").replace(">=", "≥").lower())
    units = {"": 1.0} | (english().millimetres if field.kind == "length" else {field.unit: 1.0})
    if re.search(r"\d\D{0,3}(?:[-–—]|to) ?\d", text):
        bound = ", or a bound such as >80" if field.signed else ""
        raise InvalidValueError(f"That is a range. Type one number{bound}.")
    if not typed or typed[3] not in units or (typed[1] and not field.signed):
        example = "a length, such as 12, 1.2 cm or <1" if field.kind == "length" else "a number"
        raise InvalidValueError(f"Type {example}.")
    amount = float(typed[2].replace(",", ".")) * units[typed[3]]
    if field.kind == "number" and not field.unit and not amount.is_integer():
        raise InvalidValueError("Type a whole number.")
    if not in_range(field, amount):
        highest = "" if field.maximum is None else f" to {field.maximum}"
        raise InvalidValueError(f"Type a value from {field.minimum}{highest} {field.unit}".strip() + ".")
    return number_value(amount, typed[1])
