"""What is wrong with a codebook's settings, each fault tied to the field, choice or check that holds it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from abstractor.codebook.model import Codebook
from abstractor.codebook.rules import Check
from abstractor.codebook.validation import faults
from abstractor.exchange.codebooks.source import Settings

Place = tuple[int | str, ...]  # such as ("fields", 3, "choices", 0); empty for the codebook as a whole

_REMEDIES = {
    "missing": "is empty. Fill it in",
    "int_parsing": "must be a whole number, not “{input}”",
    "float_parsing": "must be a number such as 0.7, not “{input}”",
    "bool_parsing": "must be yes or no, not “{input}”",
    "literal_error": "must be {expected}, not “{input}”",
    "string_pattern_mismatch": "may hold only letters, digits and _, with no spaces; change “{input}”",
    "string_too_long": "is too long. Shorten it to {max_length} characters",
    "extra_forbidden": "is not a setting. Mend its spelling or remove it",
    "value_error": "is not well formed: {error}",
}
_FIELD_FAULT = re.compile(r"field '([^']+)': (.*)")
_REPEATED = re.compile(r"the (field|choice|code) '([^']+)' is defined twice")


class Problem(NamedTuple):
    place: Place
    message: str


def problems(settings: Settings) -> list[Problem]:
    try:
        codebook = Codebook.model_validate(settings)
    except ValidationError as error:
        return [_from_validation(details) for details in error.errors()]
    return [*_from_faults(codebook), *_oversights(codebook)]


def _from_validation(details: ErrorDetails) -> Problem:
    place = details["loc"]
    setting = next((step for step in reversed(place) if isinstance(step, str)), "entry").replace("_", " ")
    remedy = _REMEDIES.get(details["type"], "is wrong: {message}")
    remedy = remedy.format(input=details["input"], message=details["msg"], **details.get("ctx", {}))
    return Problem(place, f"“{setting.capitalize()}” {remedy}.")


def _from_faults(codebook: Codebook) -> Iterator[Problem]:
    if not any(faults(codebook)):
        return
    own = list(faults(codebook.model_copy(update={"checks": ()})))
    yield from (_placed(fault, codebook) for fault in own)
    for index, check in enumerate(codebook.checks):
        alone = faults(codebook.model_copy(update={"checks": (check,)}))
        yield from (Problem(("checks", index), _sentence(fault)) for fault in alone if fault not in own)


def _placed(fault: str, codebook: Codebook) -> Problem:
    indexes = {field.key: index for index, field in enumerate(codebook.fields)}
    in_field = _FIELD_FAULT.fullmatch(fault)
    repeated = _REPEATED.fullmatch(in_field[2] if in_field else fault)
    if in_field and in_field[1] in indexes:
        place: Place = ("fields", indexes[in_field[1]])
        if repeated:
            choices = enumerate(codebook.fields[indexes[in_field[1]]].choices)
            same = [at for at, c in choices if repeated[2] == (c.key if repeated[1] == "choice" else str(c.code))]
            place += ("choices", same[-1])
        return Problem(place, _sentence(in_field[2]))
    return Problem(("fields", indexes[repeated[2]]) if repeated and repeated[2] in indexes else (), _sentence(fault))


def _sentence(fault: str) -> str:
    if fault == "it has no fields":
        return "The codebook has no fields yet. Add one."
    if fault.startswith("a choice field needs"):
        return "A list of choices needs at least one choice, and no other kind takes any. Add one, or change the kind."
    remedy = " Change one of the two." if fault.endswith("twice") else ""
    return f"{fault[0].upper()}{fault[1:]}.{remedy or (' Mend the name.' if fault.startswith('there is no') else '')}"


def _oversights(codebook: Codebook) -> Iterator[Problem]:
    """Settings that load, but that no one can have meant."""
    if not codebook.title.strip():
        yield Problem(("title",), "Give the codebook a title.")
    for index, field in enumerate(codebook.fields):
        if not field.label.strip():
            yield Problem(("fields", index), "Give the field a name.")
        if field.maximum is not None and field.maximum < field.minimum:
            yield Problem(("fields", index), "The highest value is below the lowest. Change one of the two.")
        for at, choice in enumerate(field.choices):
            if not choice.label.strip():
                yield Problem(("fields", index, "choices", at), "Give the choice a name.")
    for index, check in enumerate(codebook.checks):
        yield from (Problem(("checks", index), message) for message in _check_oversights(check, codebook))


def _check_oversights(check: Check, codebook: Codebook) -> Iterator[str]:
    if not check.message.strip():
        yield "Write the message that a reviewer will see."
    if not check.expect and len(check.ascending) < 2:
        yield "Say what the check expects, or name two numbers that must be in order."
    known = codebook.fields_and_clues
    for field in (known[key] for key in check.ascending if key in known):
        if field.kind == "date" or field.several or not all(choice.key.isdecimal() for choice in field.choices):
            yield f"“{field.label}” is not a number, so it cannot be in order. Choose another field."
