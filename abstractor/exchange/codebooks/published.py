"""The two sheets of EMR_pipeline, the published tool: its code book and its column mappings."""

import re
from collections.abc import Sequence
from pathlib import Path
from unicodedata import normalize

from abstractor.codebook.faults import Place
from abstractor.codebook.loading import CodebookError
from abstractor.codebook.settings import Settings
from abstractor.exchange.codebooks.source import (
    add_choice,
    add_field,
    add_words,
    blank_settings,
    find_yes_and_no,
)
from abstractor.exchange.codebooks.tables import Imported, Record, checked_codebook, find_records, whole_number
from abstractor.tables import Table

_CODES = ("col", "num", "value")
_MAPPINGS = ("pdf_col", "col_to_collect", "alternative", "zero_empty")
_NOT_CODED = -1  # its value is the name of a Python function, or empty for the text as it is
_KIND_BY_WORD = {"date": "date", "length": "mm size distance extent", "number": "number count score"}


def read_sheets(tables: Sequence[Table], name: str) -> Imported | None:
    """None where neither sheet is there."""
    codes = find_records(tables, {heading: heading for heading in _CODES}, _CODES)
    mappings = find_records(tables, {heading: heading for heading in _MAPPINGS}, _MAPPINGS[:2])
    if codes is None and mappings is None:
        return None
    if codes is None:
        raise CodebookError(
            f"{name} has only column mappings. Choose it together with its code book (col, num, value)."
        )
    coded, mapped = _by_column(codes, "col"), _by_column(mappings or [], "col_to_collect")
    settings = blank_settings(re.sub(r"(?i)_(code_?book|column_mappings)$", "", Path(name).stem))
    origins: dict[Place, str] = {}
    notes = [] if mappings else [f"{name}: There are no column mappings, so each field's name is its only signpost."]
    for column in mapped | coded:
        own_codes, own_mappings = coded.get(column, []), mapped.get(column, [])
        first = (own_codes or own_mappings)[0]
        label = " ".join((first.cells.get("col") or first.cells["col_to_collect"]).split())
        place = "fields", len(settings["fields"])
        if choices := [record for record in own_codes if _code(record) != _NOT_CODED]:
            field = add_field(settings, label)
            _add_choices(field, choices, place, origins)
        elif kind := _kind_named(f"{label} {first.cells.get('value', '')}"):
            field = add_field(settings, label, kind)
            notes.append(f"{first.where}: “{label}” has no codes, and is taken for a {kind} by its name.")
        else:
            notes.append(f"{first.where}: “{label}” is left out: it has no codes, and is no number, length or date.")
            continue
        origins[place] = first.where
        for record in own_mappings:
            for signpost in f"{record.cells.get('pdf_col', '')},{record.cells.get('alternative', '')}".split(","):
                add_words(field, "signposts", signpost.strip(" ?:"))
            if record.cells.get("zero_empty", "").lower() in ("true", "yes", "1"):
                notes.append(f"{record.where}: “{label}” stays empty, and not 0, where a report is silent.")
    return Imported(checked_codebook(settings, origins, name), tuple(notes))


def _by_column(records: Sequence[Record], heading: str) -> dict[str, list[Record]]:
    columns: dict[str, list[Record]] = {}
    for record in records:
        if heading not in record.cells:
            raise record.error(f"“{heading}” is empty. Give the field's name in every row.")
        columns.setdefault(
            " ".join(normalize("NFKC", record.cells[heading]).casefold().rstrip(".:").split()), []
        ).append(record)
    return columns


def _code(record: Record) -> int:
    return whole_number(record, record.cells.get("num", ""), "“num”")


def _kind_named(name: str) -> str:
    words = {*re.findall(r"[a-z]+", name.lower()), *(["number"] if name.startswith("#") else [])}
    return next((kind for kind, own in _KIND_BY_WORD.items() if words.intersection(own.split())), "")


def _add_choices(field: Settings, records: Sequence[Record], place: Place, origins: dict[Place, str]) -> None:
    """A value may list synonyms with commas, and a code may have several rows."""
    choices: dict[int, Settings] = {}
    for record in records:
        wordings = [
            " ".join(wording.split()) for wording in record.cells.get("value", "").split(",") if wording.strip()
        ]
        if not wordings:
            raise record.error(f"“value” is empty. Give the words that {_code(record)} stands for.")
        if (code := _code(record)) not in choices:
            origins[*place, "choices", len(choices)] = record.where
            choices[code] = add_choice(field, wordings.pop(0), code)
        for wording in wordings:
            add_words(choices[code], "answers", wording)
    find_yes_and_no(field)
