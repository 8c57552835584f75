"""What is wrong with a codebook's settings, each fault tied to the field, choice or check that holds it."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from abstractor.codebook.faults import Fault, Flaw, Place
from abstractor.codebook.model import Codebook
from abstractor.codebook.rules import Check
from abstractor.codebook.settings import Settings
from abstractor.codebook.validation import faults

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
_FAULT_REMEDIES = {
    Flaw.NO_FIELDS: "The codebook has no fields yet. Add one.",
    Flaw.CHOICES_AND_KIND: (
        "A list of choices needs at least one choice, and no other kind takes any. Add one, or change the kind."
    ),
    Flaw.REPEATED: "{} Change one of the two.",
    Flaw.UNKNOWN: "{} Mend the name.",
}


class Problem(NamedTuple):
    place: Place
    message: str
    fault: Fault | None = None
    is_malformed: bool = False  # such a setting hides the faults, which are looked for only once all can be read


def problems(settings: Settings) -> list[Problem]:
    try:
        codebook = Codebook.model_validate(settings)
    except ValidationError as error:
        return [_from_validation(details) for details in error.errors()]
    return [*map(problem_of, dict.fromkeys(faults(codebook))), *_oversights(codebook)]


def _from_validation(details: ErrorDetails) -> Problem:
    place = details["loc"]
    setting = next((step for step in reversed(place) if isinstance(step, str)), "entry").replace("_", " ")
    remedy = _REMEDIES.get(details["type"], "is wrong: {message}")
    remedy = remedy.format(input=details["input"], message=details["msg"], **details.get("ctx", {}))
    return Problem(place, f"“{setting.capitalize()}” {remedy}.", is_malformed=True)


def problem_of(fault: Fault) -> Problem:
    sentence = f"{fault.wording[0].upper()}{fault.wording[1:]}."
    return Problem(fault.place, _FAULT_REMEDIES.get(fault.flaw, "{}").format(sentence), fault)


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
