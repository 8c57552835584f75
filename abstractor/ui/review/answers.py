"""From what a reviewer types to a field's value."""

import re
from collections.abc import Callable

from abstractor.codebook.model import Choice, Field
from abstractor.codebook.tnm import CATEGORY, is_category
from abstractor.codebook.values import choice_value, parse_typed
from abstractor.errors import AbstractorError

_BETWEEN_CHOICES = re.compile(r"[,;|]|(?<=\))\s*(?=\()")  # also (i+)(sn)
_CODE = re.compile(r"p?([tnm](x|is|\d\w*))")
_PREFIXED = re.compile(rf"(?i)(?:([yr]*)([pc]?))({CATEGORY})\s*(\(.*)?")


class UnclearAnswer(AbstractorError):
    pass


def digit_keys(field: Field) -> dict[str, Choice]:
    """The choice that each digit picks. A digit never picks a choice that bears another number: 2 is not T1."""
    has_numbered_keys = any(re.search(r"\d", choice.key) for choice in field.choices)
    if has_numbered_keys or sum(bool(re.search(r"\b\d", choice.label)) for choice in field.choices) > 1:
        numbered = [(re.sub(r"\D", "", c.key if has_numbered_keys else c.label), c) for c in field.choices]
        digits = [digit for digit, _ in numbered if digit]
        is_plain = len(set(digits)) == len(digits) and all(len(digit) == 1 for digit in digits)
        return {digit: choice for digit, choice in numbered if digit} if is_plain else {}
    return dict(zip("1234567890", field.choices, strict=False))


def matching_choices(field: Field, typed: str) -> list[Choice]:
    """Those that fit best. A whole name beats its start, which beats a later word."""
    typed = typed.strip().casefold()
    if typed in (keys := digit_keys(field)):
        return [keys[typed]]
    start = re.escape(typed) + (r"(?![\d%]*[-–]\d|\d)" if typed[-1:].isdigit() else "")  # 5 is not 51-60%
    fits: list[Callable[[str], bool]] = [
        lambda name: name == typed,
        lambda name: f"({name})" == typed,
        lambda name: (
            (code := _CODE.fullmatch(name)) is not None and typed in (code[1], f"p{code[1]}", code[2])
        ),  # 1c for pT1c
        lambda name: bool(re.match(start, name)),
        lambda name: bool(re.search(rf"(?<!\d-)(?<=[ (-]){start}", name)),  # but 90 is not 81-90%
    ]
    for fit in fits:
        if found := [c for c in field.choices if fit(c.label.casefold()) or fit(c.key.casefold())]:
            return found
    return []


def typed_parts(field: Field, typed: str) -> list[str]:
    parts = _BETWEEN_CHOICES.split(typed) if field.several else [typed]
    return [part.strip() for part in parts if part.strip()]


def chosen_keys(field: Field, typed: str) -> list[str]:
    """Of the choices that what has been typed so far leaves no doubt about."""
    matches = (matching_choices(field, part) for part in typed_parts(field, typed))
    return [found[0].key for found in matches if len(found) == 1]


def toggled(field: Field, typed: str, choice: Choice) -> str:
    keys = set(chosen_keys(field, typed)) ^ {choice.key}
    return "".join(f"{each.label}; " for each in field.choices if each.key in keys)


def value_of(field: Field, typed: str) -> str:
    """Raises an `AbstractorError` that says what to type."""
    if field.kind != "choice":
        return parse_typed(field, typed)
    for part in typed_parts(field, typed) or [typed]:
        found = matching_choices(field, part)
        if not found:
            _explain_stage(field, part)
            raise UnclearAnswer(f"No choice is called “{part}”. Type the start of one, or click it.")
        if len(found) > 1:
            raise UnclearAnswer(f"That could be {' or '.join(choice.label for choice in found)}. Type more of it.")
    return choice_value(field, chosen_keys(field, typed))


def _explain_stage(field: Field, typed: str) -> None:
    """A category's field holds no prefix or suffix, and neither is dropped unseen."""
    code = _PREFIXED.fullmatch(typed)
    if code and (found := matching_choices(field, code[3])) and is_category(found[0].key):
        if code[2].lower() == "c":
            raise UnclearAnswer(f"“{typed}” is a clinical category, and {field.label} takes only a pathologic one.")
        extras = " and ".join(f"“{extra}”" for extra in (code[1], code[4]) if extra)
        raise UnclearAnswer(f"Type {found[0].label} here, and {extras} in the field for descriptors or suffixes.")
