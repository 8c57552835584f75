"""A REDCap data dictionary as a codebook: its fields, with the names, codes and units that exports give back."""

import html
import math
import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from abstractor.codebook.codes import CODE
from abstractor.codebook.faults import Place
from abstractor.codebook.settings import Settings
from abstractor.codebook.values import MILLIMETRES
from abstractor.exchange.codebooks.redcap_units import find_unit
from abstractor.exchange.codebooks.source import (
    add_choice,
    add_field,
    add_words,
    blank_settings,
    find_yes_and_no,
    keyed,
)
from abstractor.exchange.codebooks.tables import Imported, Record, checked_codebook, find_records
from abstractor.tables import Table

_COLUMNS = {  # each heading as a download has it, and as the API does
    "name": ("Variable / Field Name", "field_name"),
    "form": ("Form Name",),
    "section": ("Section Header",),
    "type": ("Field Type",),
    "label": ("Field Label",),
    "choices": ("Choices, Calculations, OR Slider Labels", "select_choices_or_calculations"),
    "note": ("Field Note",),
    "validation": ("Text Validation Type OR Show Slider Number",),
    "minimum": ("Text Validation Min",),
    "maximum": ("Text Validation Max",),
    "identifier": ("Identifier?",),
    "branching": ("Branching Logic (Show field only if...)", "branching_logic"),
}
_BUILT_IN_CHOICES = {"yesno": "1, Yes | 0, No", "truefalse": "1, True | 0, False"}
_NOT_READ = {
    "calc": "REDCap calculates it",
    "descriptive": "it holds no value",
    "file": "it holds a file",
    "sql": "its choices are in REDCap's database",
    "text": "it holds a time, an address or a code of a fixed form",
}
_TYPES = {"dropdown", "radio", "checkbox", "slider", "notes", *_BUILT_IN_CHOICES, *_NOT_READ}
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_COMPARISON = re.compile(r"""\[(\w+)(?:\(([\w.-]+)\))?\]\s*=\s*['"]?([\w.-]+)['"]?""")
_DATE_ORDER = re.compile(r"(?:MM([-/.])DD\1|DD([-/.])MM\2)YYYY", re.IGNORECASE)


def read_dictionary(tables: Sequence[Table], name: str) -> Imported | None:
    """None where no table has a dictionary's headings."""
    headings = {heading: setting for setting, own in _COLUMNS.items() for heading in own}
    records = find_records(tables, headings, ("name", "type", "label"))
    if records is None:
        return None
    reader = _Reader(Path(name).stem)
    for record in records:
        reader.read(record, is_first=record is records[0])
    for axis in "TNM":
        _add_stage_codes(reader.settings["fields"], axis)
    return Imported(checked_codebook(reader.settings, reader.origins, name), tuple(reader.notes))


def _text(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub(" ", markup)).split())


def _add_stage_codes(fields: list[Settings], axis: str) -> None:
    """Dictionaries list "3a" where reports print "pT3a". Between two such fields, a code could not choose."""
    name = re.compile(rf"\b(?:path\w*\s+p?|p){axis}[\s-]+(?:stage|category)", re.IGNORECASE)
    staged = [field for field in fields if name.search(field["label"]) and "choices" in field]
    for choice in staged[0]["choices"] if len(staged) == 1 else ():
        if code := re.fullmatch(rf"(?:p?{axis.lower()})?(x|a|is|[0-4](?:[a-d][1-4]?|mi)?)", choice["label"].lower()):
            choice["stages"] = axis + code[1].replace("x", "X")


class _Reader:
    def __init__(self, title: str) -> None:
        self.settings = blank_settings(title)
        self.settings["redcap_record_id"] = "record_id"  # unless the first row names another
        self.origins: dict[Place, str] = {}
        self.notes: list[str] = []
        self._choice_keys: dict[str, dict[str, str]] = {}  # by field, then by REDCap's code
        self._names: set[str] = set()
        self._form = self._group = ""

    def read(self, record: Record, is_first: bool) -> None:
        cells = record.cells
        name, kind = cells.get("name", "").lower(), cells.get("type", "").lower()
        if not name or name in self._names:
            raise record.error("Give each row a variable name of its own.")
        if kind not in _TYPES:
            raise record.error(f"The field type “{kind}” is unknown. Use one of {', '.join(sorted(_TYPES))}.")
        self._names.add(name)
        if cells.get("form", "") != self._form:
            self._form = cells.get("form", "")
            self._group = self._form.replace("_", " ").capitalize()
        self._group = _text(cells.get("section", "")) or self._group
        label = _text(cells.get("label", "")) or name
        if is_first and kind == "text":
            self.settings["redcap_record_id"] = name
            self.origins["redcap_record_id",] = record.where
            self._note(record, "names the records: an export for REDCap fills it with the study id")
        elif cells.get("identifier", "").lower().startswith("y"):
            self._note(record, "is left out: it identifies a patient")
        elif field := self._field(record, name, kind, label):
            self.origins["fields", len(self.settings["fields"]) - 1] = record.where
            field["group"] = self._group
            field.setdefault("help", _text(cells.get("note", "")))
            field["redcap"] = self._variable(record, name, kind, field)
            if field["key"] != name:
                self._note(record, f"is called {field['key']} here, and keeps its name in exports for REDCap")
            if logic := cells.get("branching"):
                self._branch(record, field, logic)
        else:
            self._note(record, f"is left out: {_NOT_READ[kind]}")

    def _variable(self, record: Record, name: str, kind: str, field: Settings) -> Settings:
        validation = record.cells.get("validation", "").lower() if kind == "text" else ""
        if field["kind"] == "date" and not validation:
            order = _DATE_ORDER.search(f"{field['label']} {field['help']}")
            validation = order[0].upper() if order else ""
        form = re.sub(r"\W+", "_", self._form.lower()) or self.settings["name"].replace("-", "_")
        return {"name": name, "form": form, "type": kind} | ({"validation": validation} if validation else {})

    def _note(self, record: Record, what: str) -> None:
        self.notes.append(f"{record.where}: {record.cells['name']} {what}.")

    def _field(self, record: Record, name: str, kind: str, label: str) -> Settings | None:
        validation = record.cells.get("validation", "").lower()
        if kind == "slider" or (kind == "text" and validation.startswith(("int", "number", "float"))):
            return self._number(record, name, label, is_whole=kind == "slider" or validation.startswith("int"))
        if kind == "text" and validation.startswith("date"):
            return add_field(self.settings, label, "date", name)
        if kind == "text" and not validation and "date" in name.split("_"):
            self._note(record, "is taken for a date, by its name")
            return add_field(self.settings, label, "date", name)
        if kind == "notes" or (kind == "text" and validation in ("", "alpha_only")):
            return add_field(self.settings, label, "text", name)
        if kind in _NOT_READ:
            return None
        field = add_field(self.settings, label, "choice", name)
        self._add_choices(record, field, _BUILT_IN_CHOICES.get(kind) or record.cells.get("choices", ""))
        if kind == "checkbox":
            field.update(several="true", pick="all")
        return field

    def _number(self, record: Record, name: str, label: str, is_whole: bool) -> Settings:
        note = _text(record.cells.get("note", ""))
        unit, bare = find_unit(label, name, note)
        scale = MILLIMETRES.get(unit)
        field = add_field(self.settings, label, "length" if scale else "number", name)
        if "signposts" in field:
            add_words(field, "signposts", bare)
        if scale and scale != 1:
            here = f"shown and typed in mm, and exported in {unit}"
            field.update(label=f"{bare} (mm)", export_unit=unit, help=f"It is {here}. In REDCap: {note or label}")
            self._note(record, f"is {here}")
        if not scale and (unit or not is_whole):
            field["unit"] = unit or "units"  # a number without a unit is a count, which has no decimals
        for bound, rounded in (("minimum", math.floor), ("maximum", math.ceil)):
            text = re.sub(r",(?=\d\d?$)", ".", record.cells.get(bound, ""))
            if re.fullmatch(r"[-+]?\d{0,15}\.?\d{1,15}([eE][-+]?\d\d?)?", text):
                field[bound] = str(rounded(Decimal(text) * (scale or 1)))
            elif text:
                self._note(record, f"has no {bound} here: “{text}” is not a plain number")
        return field

    def _add_choices(self, record: Record, field: Settings, listed: str) -> None:
        options = [[part.strip() for part in option.split(",", 1)] for option in re.split(r"\||\n|\\n", listed)]
        options = [[option[0], option[-1]] for option in options if any(option)]  # "1a" alone is code and label
        if not options or not all(code and label for code, label in options):
            raise record.error("Write the choices as code, comma and label, such as: 1, Left | 2, Right")
        choices = [add_choice(field, _text(label), code) for code, label in options]
        self._choice_keys[field["key"]] = {choice["code"]: choice["key"] for choice in choices}
        if odd := [choice for choice in choices if not CODE.fullmatch(choice["code"])]:
            self._note(record, f"has numbers for codes that REDCap would refuse, such as “{odd[0]['code']}”")
            for choice in odd:
                del choice["code"]
        find_yes_and_no(field)

    def _branch(self, record: Record, field: Settings, logic: str) -> None:
        """An unknown answer to the earlier question must not empty the field, so each test lets empty pass."""
        is_any = bool(re.search(r"\sor\s", logic, re.IGNORECASE))
        tests = [
            _COMPARISON.fullmatch(test.strip()) for test in re.split(rf"(?i)\s{'or' if is_any else 'and'}\s", logic)
        ]
        wanted: dict[str, list[str]] = {}
        for test in tests:
            key = test and self._choice_keys.get(test[1], {}).get(test[2] or test[3])
            if (
                test
                and key
                and (not test[2] or test[3] == "1")
                and keyed(self.settings["fields"], test[1]) is not field
            ):
                wanted.setdefault(test[1], []).append(key)
        keys = [key for own in wanted.values() for key in own]
        is_plain = len(keys) == len(tests) and len(wanted) == (1 if is_any else len(tests))
        if is_plain and {"filled", "empty", "several"}.isdisjoint(keys):
            field["only_if"] = {name: ", ".join([*own, "empty"]) for name, own in wanted.items()}
        else:
            self._note(record, "is always asked here: its branching logic is more than a test of choices")
