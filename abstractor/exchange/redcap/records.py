"""A study's rows as instances of REDCap's instruments, and what earlier exports left there that must be cleared."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from abstractor.codebook.model import SIDE
from abstractor.exchange.destination import ExportError
from abstractor.exchange.operations import OperationRow
from abstractor.exchange.records import Cell
from abstractor.exchange.redcap.forms import OPERATION, OPERATION_VARIABLES, PATIENT, RECORD_NUMBER, Form, Project
from abstractor.exchange.redcap.values import UnfitValue, box, cell_columns

_INCOMPLETE, _UNVERIFIED, _COMPLETE = "012"
_RECORD_NAME = re.compile(r"[^#&+']{1,100}")


class Instance(NamedTuple):
    study_id: str
    form: str
    number: int  # 1 where the instrument does not repeat

    def __str__(self) -> str:
        return f"record {self.study_id}, {self.form} #{self.number}"


Filled = Mapping[Instance, frozenset[str] | None]  # the columns that earlier exports filled; None for any of them


@dataclass(slots=True)
class Entry:
    values: dict[str, str]
    status: str
    row_ids: set[int]  # of the reports' rows that it holds
    filled: set[str] = field(default_factory=set)  # now or by an earlier export
    withdrawn: set[str] = field(default_factory=set)  # those of them that only an empty cell can clear


class Records:
    def __init__(self, project: Project, rows: Sequence[OperationRow], reviewed_only: bool, earlier: Filled) -> None:
        if odd := next((row.study_id for row in rows if not _RECORD_NAME.fullmatch(row.study_id)), None):
            remedy = "Give the patient a study id of up to 100 characters without # & + '."
            raise ExportError(f"REDCap cannot name a record “{odd}”. {remedy}")
        self.project, self._reviewed_only, self._earlier = project, reviewed_only, earlier
        patients = [list(own) for _, own in groupby(rows, lambda row: row.study_id)]
        self.repeating = [project.added[OPERATION]] if project.added else []
        self.repeating += [form.name for form in project.forms if form.repeats or self._must_repeat(form, patients)]
        self.columns, self.boxes = _columns(project)
        self.entries: dict[Instance, Entry] = {}
        self.held_back: list[tuple[str, str]] = []  # each value that is not sent, and why
        for own in patients:
            self._add_patient(sorted(own, key=lambda row: row.instance))

    def _must_repeat(self, form: Form, patients: Sequence[Sequence[OperationRow]]) -> bool:
        """Or a patient's second operation would take the place of the first."""
        for rows in patients:
            for variable in form.variables if len(rows) > 1 else ():
                cells = [
                    row.records[variable.codebook].cells[variable.field.key]
                    for row in rows
                    if variable.codebook in row.records
                ]
                if len(cells) > 1 and any(self._includes(cell) and (cell.value or cell.empty_reason) for cell in cells):
                    return True
        return False

    def _includes(self, cell: Cell) -> bool:
        return cell.status.is_reviewed or not self._reviewed_only

    def _add_patient(self, rows: Sequence[OperationRow]) -> None:
        study_id, added, sides = rows[0].study_id, self.project.added, self.project.sides
        if added:
            number = {added[RECORD_NUMBER]: rows[0].record_number}
            self.entries[Instance(study_id, added[PATIENT], 1)] = Entry(number, _COMPLETE, set())
            for row in rows:
                facts = str(row.operation), row.date, str(sides[row.side][0]) if row.side in sides else ""
                values = {added[name]: fact for name, fact in zip(OPERATION_VARIABLES, facts, strict=True) if fact}
                row_ids = {record.row_id for record in row.records.values()}
                status = _COMPLETE if _is_confirmed(row) else _UNVERIFIED
                self._add(Instance(study_id, added[OPERATION], row.instance), Entry(values, status, row_ids))
        for form in self.project.forms:
            for own in ([row] for row in rows) if form.name in self.repeating else [rows]:
                instance = Instance(study_id, form.name, own[0].instance if form.name in self.repeating else 1)
                entry = self._entry(instance, form, own)
                # People fill the project's own instruments too, and keep the status of one that gets nothing.
                has_news = any(value != "0" or name not in self.boxes for name, value in entry.values.items())
                if entry.row_ids and (has_news or instance in self._earlier or not form.is_imported):
                    self._add(instance, entry)

    def _entry(self, instance: Instance, form: Form, rows: Sequence[OperationRow]) -> Entry:
        row_ids, cells = set(), []
        stated: dict[str, dict[str, str]] = {}
        values: dict[str, str] = {}
        unfit: dict[str, str] = {}
        for variable in form.variables:
            for record in (row.records[variable.codebook] for row in rows if variable.codebook in row.records):
                row_ids.add(record.row_id)
                cells.append(cell := record.cells[variable.field.key])
                try:
                    columns = cell_columns(variable, cell, self.project.missing_codes) if self._includes(cell) else {}
                except UnfitValue as error:
                    unfit[variable.name] = str(error)
                    continue
                # Two codebooks may share a variable. A report without a value for it yields to one with.
                if not (cell.value and columns):
                    values |= columns
                elif stated.setdefault(variable.name, columns) != columns:
                    unfit[variable.name] = "Two reports give different values for it"
        for name, columns in stated.items():
            values |= {} if name in unfit else columns
        self.held_back += [
            (f"{instance}, {name}", f"{why}. Enter it in REDCap by hand.") for name, why in unfit.items()
        ]
        status = _status(cells, self._reviewed_only)
        return Entry(values, _INCOMPLETE if unfit and status == _COMPLETE else status, row_ids)

    def _add(self, instance: Instance, entry: Entry) -> None:
        columns, earlier = self.columns[instance.form], self._earlier.get(instance, frozenset())
        entry.filled = {name for name, value in entry.values.items() if value == "1" or name not in self.boxes}
        entry.filled.update(columns if earlier is None else earlier)
        for name in entry.filled.intersection(columns).difference(entry.values):
            if name in self.boxes:
                entry.values[name] = "0"
            else:
                entry.withdrawn.add(name)
        self.entries[instance] = entry


def _columns(project: Project) -> tuple[dict[str, list[str]], dict[str, bool]]:
    """Each instrument's columns; and of those for check boxes, whether each is for a missing-data code."""
    columns: dict[str, list[str]] = {}
    boxes: dict[str, bool] = {}
    if added := project.added:
        columns[added[PATIENT]] = [added[RECORD_NUMBER]]
        columns[added[OPERATION]] = [added[name] for name in OPERATION_VARIABLES]

    def of(form: Form) -> Iterator[str]:
        for variable in form.variables:
            if variable.has_boxes:
                own = {box(variable, str(choice.code)): False for choice in variable.field.choices}
                own |= {box(variable, code): True for code in project.missing_codes.values()}
                boxes.update(own)
                yield from own
            else:
                yield from filter(None, (variable.sign, variable.name))

    return columns | {form.name: list(dict.fromkeys(of(form))) for form in project.forms}, boxes


def _is_confirmed(row: OperationRow) -> bool:
    """Whether a person has seen the side and the date that linking gave the row."""
    cells = [(key, cell) for record in row.records.values() for key, cell in record.cells.items()]
    seen = {cell.value for key, cell in cells if cell.status.is_reviewed and (key == SIDE or cell.value == row.date)}
    return seen >= {row.side, row.date} - {""}


def _status(cells: Sequence[Cell], reviewed_only: bool) -> str:
    if any(
        cell.needs_second_look or (cell.value and not reviewed_only and not cell.status.is_reviewed) for cell in cells
    ):
        return _UNVERIFIED
    return _COMPLETE if all(cell.status.is_reviewed for cell in cells) else _INCOMPLETE
