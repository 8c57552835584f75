"""A study's rows as the files that REDCap takes: a data dictionary, records for its import tool, and the set-up."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import BinaryIO, NamedTuple

from abstractor.codebook.model import SIDE
from abstractor.codebook.values import split_sign
from abstractor.exchange.csv_file import write_rows
from abstractor.exchange.destination import ExportError, write_whole
from abstractor.exchange.operations import OperationRow
from abstractor.exchange.records import Cell, Record
from abstractor.exchange.redcap_forms import (
    OPERATION,
    OPERATION_VARIABLES,
    PATIENT,
    PATIENT_VARIABLES,
    SIGNS,
    Form,
    Variable,
    dictionary_rows,
    side_codes,
)
from abstractor.exchange.sheet import cell_text

MISSING_CODES = {"not stated": "NI", "not applicable": "NA", "cannot be determined": "UNK", "illegible": "ILLEG"}
_INCOMPLETE, _UNVERIFIED, _COMPLETE = "012"
_REPEAT = ("redcap_repeat_instrument", "redcap_repeat_instance")
_RECORD_NAME = re.compile(r"[^#&+']{1,100}")
# Not a negative number or code. Where Excel expects semicolons, it starts a cell after each.
_FORMULA = re.compile(r'(?:^|(?<=[;\n]))(?="*(?:[=+@]|-(?!\d*\.?\d+(?:$|, ))))')
_SET_UP = """Importing this export into REDCap

1. Project Setup, Data Dictionary: upload {dictionary}
   It replaces all of a project's instruments. For a project that has others, add its rows to that project's dictionary.
2. Project Setup, Repeating instruments: make these repeat.
{forms}
3. Project Setup, Additional customizations, Missing Data Codes: enter these.
{codes}
4. Data Import Tool: upload {records}
   Do not open and save it in Excel first, which would strip leading zeros and change dates.

For a later export, only step 4 is needed unless the codebooks have changed. Each row goes to the instance that it had.
REDCap ignores empty cells. To clear values that have been taken back, choose to overwrite data with blank values.
"""
_GONE = """
Earlier exports had these instances, whose reports have since been relinked or are in no row.
An import deletes nothing, so delete by hand any that REDCap still has.
"""


class Instance(NamedTuple):
    study_id: str
    form: str
    number: int

    def __str__(self) -> str:
        return f"record {self.study_id}, {self.form} #{self.number}"


def redcap_paths(path: Path) -> list[Path]:
    """The records, the dictionary and the set-up."""
    return [path, path.with_stem(f"{path.stem}-dictionary"), path.with_name(f"{path.stem}-setup.txt")]


def write_redcap(
    forms: Sequence[Form],
    rows: Sequence[OperationRow],
    path: Path,
    reviewed_only: bool,
    gone: Collection[Instance] = (),
) -> list[Path]:
    if odd := next((row.study_id for row in rows if not _RECORD_NAME.fullmatch(row.study_id)), None):
        raise ExportError(
            f"REDCap cannot name a record “{odd}”. Give the patient a study id of up to 100 characters without # & + '."
        )
    records, dictionary, set_up = redcap_paths(path)
    steps = _SET_UP.format(
        records=records.name,
        dictionary=dictionary.name,
        forms="\n".join(f"     {name}" for name in (OPERATION, *(form.name for form in forms))),
        codes="\n".join(f"     {code}, {reason.capitalize()}" for reason, code in MISSING_CODES.items()),
    )
    if gone:
        steps += _GONE + "".join(f"     {instance}\n" for instance in sorted(gone))
    return write_whole(
        {
            records: partial(_write_csv, _table(forms, list(_lines(forms, rows, reviewed_only)))),
            dictionary: partial(_write_csv, dictionary_rows(forms)),
            set_up: lambda file: file.write(steps.encode("utf-8-sig")),
        }
    )


def _lines(forms: Sequence[Form], rows: Sequence[OperationRow], reviewed_only: bool) -> Iterator[dict[str, str]]:
    """A patient's lines stand together, and an operation's instruments share its instance number."""
    sides = side_codes(forms)
    for study_id, group in groupby(rows, lambda row: row.study_id):
        own = sorted(group, key=lambda row: row.instance)
        patient = dict(zip(PATIENT_VARIABLES, (study_id, own[0].record_number), strict=True))
        yield patient | {f"{PATIENT}_complete": _COMPLETE}
        for row in own:
            facts = str(row.operation), row.date, str(sides[row.side][0]) if row.side in sides else ""
            values = dict(zip(OPERATION_VARIABLES, facts, strict=True))
            yield _instance(row, OPERATION, values, _COMPLETE if _is_confirmed(row) else _UNVERIFIED)
        for form in forms:
            for row in own:
                if record := row.records.get(form.codebook.name):
                    values = {}
                    for variable in form.variables:
                        if (cell := record.cells[variable.field.key]).status.is_reviewed or not reviewed_only:
                            values |= _values(variable, cell)
                    yield _instance(row, form.name, values, _status(record, reviewed_only))


def _instance(row: OperationRow, form: str, values: dict[str, str], status: str) -> dict[str, str]:
    place = dict(zip((PATIENT_VARIABLES[0], *_REPEAT), (row.study_id, form, str(row.instance)), strict=True))
    return place | values | {f"{form}_complete": status}


def _is_confirmed(row: OperationRow) -> bool:
    """Whether a person has seen the side and the date that linking gave the row."""
    cells = [(key, cell) for record in row.records.values() for key, cell in record.cells.items()]
    seen = {cell.value for key, cell in cells if cell.status.is_reviewed and (key == SIDE or cell.value == row.date)}
    return seen >= {row.side, row.date} - {""}


def _status(record: Record, reviewed_only: bool) -> str:
    cells = record.cells.values()
    if any(
        cell.needs_second_look or (cell.value and not reviewed_only and not cell.status.is_reviewed) for cell in cells
    ):
        return _UNVERIFIED
    return _COMPLETE if all(cell.status.is_reviewed for cell in cells) else _INCOMPLETE


def _values(variable: Variable, cell: Cell) -> dict[str, str]:
    field, missing = variable.field, MISSING_CODES.get(cell.empty_reason, "")
    if not (cell.value or cell.status.is_reviewed):
        return {}
    if field.kind == "choice":
        codes = [str(choice.code) for choice in field.choices if choice.key in cell.value.split("|")]
        if not field.several:
            return {variable.name: "".join(codes) or missing}
        boxes = [*(str(choice.code) for choice in field.choices), *MISSING_CODES.values()]
        return {_box(variable, code): str(int(code in (*codes, missing))) for code in boxes}
    if not variable.sign:
        return {variable.name: cell.value or missing}
    if not cell.value:
        return {variable.name: missing, variable.sign: missing}
    sign = split_sign(cell.value)[0]
    return {variable.name: cell.value.removeprefix(sign), variable.sign: str(list(SIGNS).index(sign))}


def _box(variable: Variable, code: str) -> str:
    return f"{variable.name}___{code.lower().replace('-', '_')}"


def _table(forms: Sequence[Form], lines: Sequence[dict[str, str]]) -> Iterator[Sequence[str]]:
    """As in REDCap's own exports, a missing-data code has a check box's column only where some row uses it."""
    header = [PATIENT_VARIABLES[0], *_REPEAT, *PATIENT_VARIABLES[1:], f"{PATIENT}_complete"]
    header += [*OPERATION_VARIABLES, f"{OPERATION}_complete"]
    for form in forms:
        for variable in form.variables:
            if variable.field.kind == "choice" and variable.field.several:
                header += [_box(variable, str(choice.code)) for choice in variable.field.choices]
                boxes = [_box(variable, code) for code in MISSING_CODES.values()]
                header += [box for box in boxes if any(line.get(box) == "1" for line in lines)]
            else:
                header += filter(None, (variable.sign, variable.name))
        header.append(f"{form.name}_complete")
    yield header
    yield from ([line.get(column, "") for column in header] for line in lines)


def _write_csv(rows: Iterable[Sequence[str]], file: BinaryIO) -> None:
    """A space keeps Excel from running a text as a formula. An apostrophe would become part of the data."""
    write_rows(([text and _FORMULA.sub(" ", cell_text(text)) for text in row] for row in rows), file)
