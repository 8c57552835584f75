"""A codebook as a workbook, and back, with nothing lost.

A cell holds plain text where that says it all, and JSON where it does not.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from pydantic import BaseModel

from abstractor.codebook.faults import Place
from abstractor.codebook.loading import CodebookError
from abstractor.codebook.model import Choice, Codebook, Field
from abstractor.codebook.rules import Check
from abstractor.codebook.settings import Settings
from abstractor.exchange.codebooks.source import keyed, mean_the_same, naming_settings, new_key, settings_of
from abstractor.exchange.codebooks.tables import Imported, Record, checked_codebook, find_records
from abstractor.exchange.sheets.sheet import Column, Sheet
from abstractor.exchange.sheets.xlsx import write_xlsx
from abstractor.tables import Table, read_tables

_ALWAYS = {  # these columns come first, and stand even where they are empty
    "key": "The column's name in exports. Leave it empty to have it made from the label.",
    "label": "What the reviewer sees.",
    "code": "Its code in exports. Left empty, it is the number in the label, or else the next free one.",
    "kind": "choice, length, number or date",
    "group": "The heading that the field stands under.",
    "signposts": "Labels in reports whose answer is the value, with ; between them.",
    "answers": "Synonyms that count after a signpost, with ; between them.",
    "polarity": "yes, no or unsure, where the choice means that.",
    "help": "Shown to the reviewer.",
    "several": "yes, where more than one choice may hold.",
    "unit": "Such as %. Lengths are in mm.",
    "minimum": "",
    "maximum": "",
    "critical": "yes, where a person must decide it singly.",
    "message": "What the reviewer is told where the check fails.",
    "when": "Such as: procedure = mastectomy; size = 10..20",
    "expect": "Such as: grade = filled; margin = not positive",
    "ascending": "Fields whose numbers must not fall, with commas between them.",
}
_CONDITIONS = ("when", "expect", "only_if")
_SHOWN_AS_WRITTEN = ("label", "help", "title", "group", "message", "template", "check", "unit")
_LOWER_CASE = ("kind", "polarity", "pick", "rows", "report_kind", "like")
_OTHER_HEADINGS: dict[type[BaseModel], dict[str, str]] = {
    Field: {"like": "like", "marker": "biomarker"},
    Choice: {"like": "like", "synonyms": "answers"},
}
_IN_OWN_SHEETS = ("fields", "checks")


def workbook_bytes(codebook: Codebook) -> bytes:
    settings = settings_of(codebook)
    fields = [{name: value for name, value in field.items() if name != "choices"} for field in settings["fields"]]
    choices = [{"field": f["key"], **choice} for f in settings["fields"] for choice in f.get("choices", [])]
    sheets = [
        _sheet("Fields", fields, Field),
        _sheet("Choices", choices, Choice, "field"),
        _sheet("Checks", settings.get("checks", []), Check),
        Sheet.from_rows("Codebook", ["Setting", "Part", "Value"], list(_general_rows(settings))),
    ]
    write_xlsx(sheets, content := BytesIO())
    again = read_workbook(read_tables(content.getvalue(), "The workbook"), "The workbook")
    if not (again and mean_the_same(again.codebook, codebook)):
        raise CodebookError("A workbook cannot hold all of this codebook. Export it as a codebook file instead.")
    return content.getvalue()


def _sheet(name: str, parts: Sequence[Settings], model: type[BaseModel], *leading: str) -> Sheet:
    used = {setting for part in parts for setting in part}
    always = [setting for setting in _ALWAYS if setting in model.model_fields]
    settings = dict.fromkeys([*leading, *always, *(setting for setting in model.model_fields if setting in used)])
    return Sheet(
        name,
        [
            Column(
                setting.replace("_", " ").capitalize(),
                [_cell(setting, part[setting]) if setting in part else "" for part in parts],
                _ALWAYS.get(setting, ""),
            )
            for setting in settings
        ],
    )


def _general_rows(settings: Settings) -> Iterator[list[str]]:
    for setting, value in settings.items():
        if setting in _IN_OWN_SHEETS:
            continue
        if isinstance(value, str) or not value:
            yield [setting, "", _cell(setting, value)]
        else:
            parts = value.items() if isinstance(value, dict) else ((f"#{at}", item) for at, item in enumerate(value, 1))
            yield from ([setting, part, _cell("", item)] for part, item in parts)


def _cell(setting: str, value: object) -> str:
    if isinstance(value, dict) and setting in _CONDITIONS:
        text = "; ".join(f"{key} = {test}" for key, test in value.items())
    elif isinstance(value, str):
        text = value if setting in _SHOWN_AS_WRITTEN else " ".join(value.split())
        value = text
    else:
        text = ""
    with suppress(ValueError):
        if text and text == text.strip() and text.isprintable() and _value(setting, text) == value:
            return text
    readable = json.dumps(value, ensure_ascii=False)
    return readable if readable.isprintable() else json.dumps(value)


def _value(setting: str, text: str) -> object:
    """Raises ValueError, with the remedy."""
    if re.match(r'"|\{\s*["}]|\[\s*["\[\]{]', text):
        try:
            return json.loads(text, parse_int=str, parse_float=str)
        except ValueError:
            if text.startswith(('{"', '["', '[{"')):
                raise ValueError("A quote, comma or bracket is missing. Copy the cell from a new export.") from None
    if setting in _CONDITIONS:
        tests = [item.partition("=") for item in re.split(r"[;\n]", text) if item.strip()]
        if not all(equals for _, equals, _ in tests) or len({key.strip() for key, _, _ in tests}) < len(tests):
            raise ValueError(f"Write “{setting}” with each field once, as in: margin = positive; size = 10..20")
        return {key.strip(): test.strip() for key, _, test in tests}
    if setting in _LOWER_CASE:
        return text.lower()
    return text if setting in _SHOWN_AS_WRITTEN else re.sub(r"\s*\n\s*", "; ", text)


def read_workbook(tables: Sequence[Table], name: str) -> Imported | None:
    """None where no sheet lists fields."""
    notes: list[str] = []

    def records(model: type[BaseModel], *needed: str) -> list[Record] | None:
        headings = {setting: setting for setting in (*model.model_fields, *needed) if setting != "choices"}
        return find_records(tables, headings | _OTHER_HEADINGS.get(model, {}), needed, notes)

    def required(found: list[Record] | None, sheet: str, headings: str) -> list[Record]:
        """A sheet that is there must be read: passed over, its settings would vanish without a word."""
        for table in tables if found is None else ():
            if table.name.casefold().endswith(f"sheet {sheet}") and any(map(any, table.rows)):
                raise CodebookError(f"{table.name}, row 1: A heading is missing. The sheet needs {headings}.")
        return found or []

    if (fields := records(Field, "label", "kind")) is None:
        return None
    origins: dict[Place, str] = {}
    general = find_records(tables, {name: name for name in ("setting", "part", "value")}, ("setting", "value"))
    title = Path(name).stem
    settings = naming_settings(title) | _general(required(general, "codebook", "Setting and Value"), origins)
    settings["fields"], settings["checks"] = [], []
    for record in fields:
        _append(settings["fields"], record, ("fields",), origins)
    for record in required(records(Choice, "field", "label"), "choices", "Field and Label"):
        owner = record.cells.pop("field", "")
        labelled = (field for field in settings["fields"] if str(field.get("label")).casefold() == owner.casefold())
        if not (field := keyed(settings["fields"], owner) or next(labelled, None)):
            raise record.error(f"There is no field “{owner}”. Give a key or a label from the sheet of fields.")
        _append(
            field.setdefault("choices", []), record, ("fields", settings["fields"].index(field), "choices"), origins
        )
    for record in required(records(Check, "message", "expect"), "checks", "Message and Expect"):
        _append(settings["checks"], record, ("checks",), origins)
    return Imported(checked_codebook(settings, origins, name), tuple(notes))


def _read(record: Record, setting: str, text: str) -> object:
    try:
        return _value(setting, text)
    except ValueError as error:
        raise record.error(str(error)) from None


def _append(parts: list[Settings], record: Record, place: Place, origins: dict[Place, str]) -> None:
    part = {setting: _read(record, setting, text) for setting, text in record.cells.items()}
    if "key" not in part and place != ("checks",):
        part = {"unit": "mm", **part} if part.get("kind") == "length" else part
        part = {"key": new_key(str(part.get("label", "")), (str(other["key"]) for other in parts), "item"), **part}
    origins[*place, len(parts)] = record.where
    parts.append(part)


def _general(records: Sequence[Record], origins: dict[Place, str]) -> Settings:
    settings: Settings = {}
    for record in records:
        setting, part = record.cells.get("setting", "").lower().replace(" ", "_"), record.cells.get("part", "")
        value = _read(record, "" if part else setting, record.cells.get("value", ""))
        holder = settings.setdefault(setting, [] if part.startswith("#") else {}) if part else None
        if isinstance(holder, list) and part.startswith("#"):
            origins[setting, len(holder)] = record.where
            holder.append(value)
        elif isinstance(holder, dict) and part not in holder:
            origins[setting, part], holder[part] = record.where, value
        elif setting not in settings and setting not in _IN_OWN_SHEETS:
            origins[setting,], settings[setting] = record.where, value
        else:
            raise record.error(f"“{f'{setting} {part}'.strip()}” is given twice. Remove one of the two.")
    return settings
