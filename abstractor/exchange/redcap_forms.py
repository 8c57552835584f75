"""Codebooks as REDCap instruments: their variables, and the data dictionary that declares them."""

import re
import unicodedata
from collections.abc import Iterator, MutableMapping, Sequence
from dataclasses import dataclass

from abstractor.codebook.loading import bundled_names
from abstractor.codebook.model import SIDE, Codebook, Field
from abstractor.exchange.operations_sheet import prefixes
from abstractor.exchange.sheet import unused_name

DICTIONARY_HEADER = (
    "Variable / Field Name",
    "Form Name",
    "Section Header",
    "Field Type",
    "Field Label",
    "Choices, Calculations, OR Slider Labels",
    "Field Note",
    "Text Validation Type OR Show Slider Number",
    "Text Validation Min",
    "Text Validation Max",
    "Identifier?",
    "Branching Logic (Show field only if...)",
    "Required Field?",
    "Custom Alignment",
    "Question Number (surveys only)",
    "Matrix Group Name",
    "Matrix Ranking?",
    "Field Annotation",
)
PATIENT, OPERATION = "patient", "operation"
PATIENT_VARIABLES = ("study_id", "record_number")
OPERATION_VARIABLES = ("operation_number", "operation_date", "operation_side")
SIGNS = {"": "Exactly", "<": "Less than", "≤": "At most", ">": "More than", "≥": "At least"}  # coded from 0
_LONGEST_NAME = 50  # REDCap takes 64 for a form and 100 for a variable
_RESERVED = re.compile(r"^redcap_.*|.*_(complete|timestamp)$")


@dataclass(frozen=True, slots=True)
class Variable:
    field: Field
    name: str
    sign: str  # the variable that holds a < or >; empty where the field has none


@dataclass(frozen=True, slots=True)
class Form:
    name: str
    codebook: Codebook
    variables: list[Variable]


def make_forms(codebooks: Sequence[Codebook], given: MutableMapping[str, str]) -> list[Form]:
    """`given` holds the names of earlier exports, which must never move to another field, and takes the new ones.

    A codebook of the user's keeps its keys where it can, for they may have come from a REDCap project.
    """
    taken = {PATIENT, OPERATION, *PATIENT_VARIABLES, *OPERATION_VARIABLES, *given.values()}

    def name(what: str, *wishes: str) -> str:
        if what not in given:
            legal = [_legal(wish) for wish in wishes]
            given[what] = unused_name(next((each for each in legal if each not in taken), legal[-1]), taken, 100)
        return given[what]

    forms = []
    for codebook, prefix in zip(codebooks, prefixes(codebooks), strict=True):
        short = "_".join(word[:4] for word in prefix.split("_"))
        form, is_bundled = Form(name(codebook.name, codebook.name), codebook, []), codebook.name in bundled_names()
        for field in codebook.fields:
            what, wishes = f"{codebook.name} {field.key}", (field.key, f"{short}_{field.key}")
            own = name(what, *wishes[is_bundled:])
            is_signed = field.signed and field.kind in ("length", "number")
            form.variables.append(Variable(field, own, name(f"{what} sign", f"{own}_sign") if is_signed else ""))
        forms.append(form)
    return forms


def side_codes(forms: Sequence[Form]) -> dict[str, tuple[int, str]]:
    """The code and label of each side. Codebooks may code them differently, so the usual ones are fixed here."""
    codes = {"left": (1, "Left"), "right": (2, "Right"), "unknown": (9, "Unknown")}
    for form in forms:
        for choice in form.codebook.field(SIDE).choices if form.codebook.rows == "side" else ():
            codes.setdefault(choice.key, (len(codes) + 10, choice.label))
    return codes


def dictionary_rows(forms: Sequence[Form]) -> Iterator[Sequence[str]]:
    yield DICTIONARY_HEADER
    study_id, record_number = PATIENT_VARIABLES
    number, day, side = OPERATION_VARIABLES
    yield _line(study_id, PATIENT, "text", "Study id")
    yield _line(record_number, PATIENT, "text", "Record number", identifier="y")
    yield _line(number, OPERATION, "text", "Operation", note="In the order of dates", validation="integer", minimum="1")
    yield _line(day, OPERATION, "text", "Date of the operation", validation="date_ymd")
    yield _line(side, OPERATION, "radio", "Side", _choices(list(side_codes(forms).values())))
    for form in forms:
        group = ""
        for variable in form.variables:
            field = variable.field
            section, group = field.group if field.group != group else "", field.group
            if variable.sign:
                signs = _choices(list(enumerate(SIGNS.values())))
                yield _line(variable.sign, form.name, "dropdown", f"{field.label}: sign", signs, section=section)
            yield _field_line(variable, form.name, "" if variable.sign else section)


def _field_line(variable: Variable, form: str, section: str) -> list[str]:
    field = variable.field
    shared = {"section": section, "note": field.help}
    if field.kind == "choice":
        choices = _choices([(choice.code, choice.label) for choice in field.choices])
        return _line(variable.name, form, "checkbox" if field.several else "dropdown", field.label, choices, **shared)
    if field.kind == "date":
        return _line(variable.name, form, "text", field.label, validation="date_ymd", **shared)
    if field.kind == "text":
        return _line(variable.name, form, "notes", field.label, **shared)
    has_unit = not field.unit or f"({field.unit})" in field.label
    return _line(
        variable.name,
        form,
        "text",
        field.label if has_unit else f"{field.label} ({field.unit})",
        validation="number" if field.unit or field.kind == "length" else "integer",
        minimum=str(field.minimum),
        maximum="" if field.maximum is None else str(field.maximum),
        **shared,
    )


def _line(
    name: str,
    form: str,
    kind: str,
    label: str,
    choices: str = "",
    *,
    section: str = "",
    note: str = "",
    validation: str = "",
    minimum: str = "",
    maximum: str = "",
    identifier: str = "",
) -> list[str]:
    line = [name, form, _words(section), kind, _words(label), choices, _words(note), validation, minimum, maximum]
    return [*line, identifier, *[""] * (len(DICTIONARY_HEADER) - len(line) - 1)]


def _choices(choices: Sequence[tuple[int | str, str]]) -> str:
    return " | ".join(f"{code}, {_words(label).replace('|', '/')}" for code, label in choices)


def _words(text: str) -> str:
    """REDCap shows labels as HTML."""
    return re.sub(r"<(?=[A-Za-z/!])", "&lt;", " ".join(text.split()))


def _legal(wish: str) -> str:
    """Lower-case letters, digits and single underscores, with a letter first."""
    plain = unicodedata.normalize("NFKD", wish.replace("+", "_plus")).encode("ascii", "ignore").decode().lower()
    name = "_".join(re.findall(r"[a-z0-9]+", plain))[:_LONGEST_NAME].rstrip("_")
    name = name if name[:1].isalpha() else f"v{name}"
    return f"v_{name}_value" if _RESERVED.match(name) else name
