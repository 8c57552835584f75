"""Codebooks as REDCap instruments: their variables, and the data dictionary that declares them."""

import re
from collections.abc import Iterator, MutableMapping, Sequence
from dataclasses import dataclass

from abstractor.accents import without_accents
from abstractor.codebook.loading import bundled_names
from abstractor.codebook.model import SIDE, Codebook, Field
from abstractor.codebook.values import MILLIMETRES, exported_field
from abstractor.exchange.destination import ExportError
from abstractor.exchange.sheets.operations_sheet import prefixes
from abstractor.exchange.sheets.sheet import unused_name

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
RECORD_NUMBER = "record_number"
OPERATION_VARIABLES = ("operation_number", "operation_date", "operation_side")
SIGNS = {"": "Exactly", "<": "Less than", "≤": "At most", ">": "More than", "≥": "At least"}  # coded from 0
MISSING_CODES = {"not stated": "NI", "not applicable": "NA", "cannot be determined": "UNK", "illegible": "ILLEG"}
SETUP_TITLE = "Importing this export into REDCap"
ANNOTATION = "Written by Abstractor"  # on the record id, to tell this dictionary from the project's own
_LONGEST_NAME = 50  # REDCap takes 64 for a form and 100 for a variable
_RESERVED = re.compile(r"^redcap_.*|.*_(complete|timestamp)$")


@dataclass(frozen=True, slots=True)
class Variable:
    codebook: str
    field: Field
    name: str
    sign: str = ""  # the variable that holds a < or >; empty where the field has none

    @property
    def has_boxes(self) -> bool:
        return self.field.kind == "choice" and self.field.several


@dataclass(frozen=True, slots=True)
class Form:
    name: str
    variables: list[Variable]
    is_imported: bool  # from the project's own dictionary

    @property
    def repeats(self) -> bool:
        return any(not each.field.redcap or each.field.redcap.repeats for each in self.variables)


@dataclass(frozen=True, slots=True)
class Project:
    record_id: str
    forms: list[Form]
    added: dict[str, str]  # the names of the instruments and variables for patients and operations, if it has them
    sides: dict[str, tuple[int, str]]  # the code and label of each
    missing_codes: dict[str, str]  # by the reason for an empty value


def make_project(codebooks: Sequence[Codebook], given: MutableMapping[str, str]) -> Project:
    """`given` holds the names of earlier exports, which must never move to another field, and takes the new ones.

    A field that came from a REDCap project goes back to its place there. The others get an instrument for each
    codebook, in which a codebook of the user's keeps its keys where it can.
    """
    record_id, forms = _record_id(codebooks), _imported_forms(codebooks)
    theirs = {record_id, *(form.name for form in forms), *(each.name for form in forms for each in form.variables)}
    taken = set(theirs)
    added = {each: unused_name(each, taken, 100) for each in (PATIENT, OPERATION, RECORD_NUMBER, *OPERATION_VARIABLES)}
    taken.update(given.values())

    def name(what: str, *wishes: str) -> str:
        if what not in given or given[what] in theirs:
            legal = [_legal(wish) for wish in wishes]
            given[what] = unused_name(next((each for each in legal if each not in taken), legal[-1]), taken, 100)
        return given[what]

    for codebook, prefix in zip(codebooks, prefixes(codebooks), strict=True):
        if not (fields := [field for field in codebook.fields if not field.redcap]):
            continue
        short = "_".join(word[:4] for word in prefix.split("_"))
        form, is_bundled = Form(name(codebook.name, codebook.name), [], False), codebook.name in bundled_names()
        for field in fields:
            what, wishes = f"{codebook.name} {field.key}", (field.key, f"{short}_{field.key}")
            own = name(what, *wishes[is_bundled:])
            is_signed = field.signed and field.kind in ("length", "number")
            sign = name(f"{what} sign", f"{own}_sign") if is_signed else ""
            form.variables.append(Variable(codebook.name, field, own, sign))
        forms.append(form)
    needs_added = not all(codebook.redcap_record_id for codebook in codebooks)
    return Project(record_id, forms, added if needs_added else {}, _side_codes(codebooks), _missing_codes(codebooks))


def _record_id(codebooks: Sequence[Codebook]) -> str:
    titles = {codebook.redcap_record_id: codebook.title for codebook in codebooks if codebook.redcap_record_id}
    if len(titles) > 1:
        named = " and ".join(f"{title} ({name})" for name, title in titles.items())
        raise ExportError(
            f"The codebooks {named} have different record ids, so they come from different REDCap projects. "
            "Keep each project's reports in a study of its own."
        )
    return next(iter(titles), "study_id")


def _imported_forms(codebooks: Sequence[Codebook]) -> list[Form]:
    forms: dict[str, Form] = {}
    for codebook in codebooks:
        for field in codebook.fields:
            if place := field.redcap:
                form = forms.setdefault(place.form, Form(place.form, [], True))
                form.variables.append(Variable(codebook.name, field, place.name))
    return list(forms.values())


def _side_codes(codebooks: Sequence[Codebook]) -> dict[str, tuple[int, str]]:
    """Codebooks may code the sides differently, so the usual ones are fixed here."""
    codes = {"left": (1, "Left"), "right": (2, "Right"), "unknown": (9, "Unknown")}
    for codebook in codebooks:
        for choice in codebook.field(SIDE).choices if codebook.rows == "side" else ():
            codes.setdefault(choice.key, (len(codes) + 10, choice.label))
    return codes


def _missing_codes(codebooks: Sequence[Codebook]) -> dict[str, str]:
    """They hold for a whole project, so none may be the code of a choice, as NA could be."""
    taken = {str(choice.code).casefold() for each in codebooks for field in each.fields for choice in field.choices}
    return {reason: unused_name(code, taken, 100) for reason, code in MISSING_CODES.items()}


def dictionary_rows(project: Project) -> Iterator[Sequence[str]]:
    yield DICTIONARY_HEADER
    added = project.added
    yield [*_line(project.record_id, added.get(PATIENT) or project.forms[0].name, "text", "Study id")[:-1], ANNOTATION]
    if added:
        number, day, side = (added[name] for name in OPERATION_VARIABLES)
        form, in_order = added[OPERATION], "In the order of dates"
        yield _line(added[RECORD_NUMBER], added[PATIENT], "text", "Record number", identifier="y")
        yield _line(number, form, "text", "Operation", note=in_order, validation="integer", minimum="1")
        yield _line(day, form, "text", "Date of the operation", validation="date_ymd")
        yield _line(side, form, "radio", "Side", _choices(list(project.sides.values())))
    for each in project.forms:
        yield from _form_lines(each)


def _form_lines(form: Form) -> Iterator[Sequence[str]]:
    group = ""
    for variable in {each.name: each for each in form.variables}.values():
        field = variable.field
        section, group = field.group if field.group != group else "", field.group
        if variable.sign:
            signs = _choices(list(enumerate(SIGNS.values())))
            yield _line(variable.sign, form.name, "dropdown", f"{field.label}: sign", signs, section=section)
        yield _field_line(variable, form.name, "" if variable.sign else section)


def _field_line(variable: Variable, form: str, section: str) -> list[str]:
    field = exported_field(variable.field)
    shared = {"section": section, "note": field.help}
    kind, validation = (field.redcap.type, field.redcap.validation) if field.redcap else ("", "")
    if field.kind == "choice":
        choices = _choices([(choice.code, choice.label) for choice in field.choices])
        kind = "checkbox" if field.several else "radio" if kind == "radio" else "dropdown"
        return _line(variable.name, form, kind, field.label, choices, **shared)
    if field.kind == "date":
        validation = "" if "YYYY" in validation else validation or "date_ymd"
        return _line(variable.name, form, "text", field.label, validation=validation, **shared)
    if field.kind == "text":
        return _line(variable.name, form, kind or "notes", field.label, **shared)
    has_unit = not field.unit or f"({field.unit})" in field.label
    scale = MILLIMETRES[field.export_unit]
    return _line(
        variable.name,
        form,
        "text",
        field.label if has_unit else f"{field.label} ({field.unit})",
        validation=validation or ("number" if field.unit or field.kind == "length" else "integer"),
        minimum=f"{field.minimum / scale:f}",
        maximum="" if field.maximum is None else f"{field.maximum / scale:f}",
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
    plain = without_accents(wish.replace("+", "_plus")).encode("ascii", "ignore").decode().lower()
    name = "_".join(re.findall(r"[a-z0-9]+", plain))[:_LONGEST_NAME].rstrip("_")
    name = name if name[:1].isalpha() else f"v{name}"
    return f"v_{name}_value" if _RESERVED.match(name) else name
