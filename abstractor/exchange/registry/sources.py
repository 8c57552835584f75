"""What a study can put into a registry's column."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Literal

from abstractor.codebook.model import SIDE, Choice, Codebook, Field, JoinedColumn
from abstractor.codebook.phrases import parse_phrase, wordings
from abstractor.codebook.tnm import holds, is_category
from abstractor.codebook.values import joined_text
from abstractor.exchange.operations import OperationRow, Operations
from abstractor.exchange.records import Cell, Status

STUDY_ID, RECORD_NUMBER, DATE, OPERATION = "study_id", "record_number", "date", "operation"
ANY_ID, INSTANCE, SPECIMEN = "any_id", "instance", "specimen_number"
IDS = (STUDY_ID, RECORD_NUMBER, ANY_ID)
KEYS = (*IDS, DATE, SIDE, OPERATION, INSTANCE, SPECIMEN)
_CHOSEN = (
    Choice(key="yes", label="Yes", code=1, polarity="yes"),
    Choice(key="no", label="No", code=0, polarity="no"),
)
_HEADINGS = {
    STUDY_ID: "study id; id; study number; subject id; subject number; participant id; patient id; case id; record id",
    RECORD_NUMBER: "record number; mrn; medical record number; hospital number; hospital id; chart number; unit number",
    DATE: "date; dos; surgery date; operation date; op date; procedure date; or date; operative date; surgical date",
    SIDE: "side; laterality; breast side; operated side; tumour side; tumour laterality; left right; l r",
    OPERATION: "operation number; surgery number; op number",
    SPECIMEN: "specimen number; part number",
}


@dataclass(frozen=True, slots=True)
class Source:
    name: str  # as a mapping keeps it
    label: str
    kind: Literal["id", "choice", "several", "flag", "length", "number", "date", "text"]
    read: Callable[[OperationRow], Cell | None]
    headings: tuple[str, ...]  # that a column of it might have
    loose_headings: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    group: str = ""
    fields: tuple[str, ...] = ()  # the keys of those that it is read from
    is_stage: bool = False  # several TNM categories as one text
    modifiers: tuple["Source", ...] = ()  # of a T or N category: the fields that hold its y, (m) or (sn)


def sources_of(operations: Operations) -> dict[str, Source]:
    def own_id(row: OperationRow) -> Cell:
        """The P0001 that the study made up may be another patient in the registry."""
        return _given("" if row.study_id in operations.made_up else row.study_id)

    codebooks = operations.codebooks
    dates = [(codebook.name, field.key) for codebook in codebooks for field in codebook.fields if field.kind == "date"]
    found = [
        Source(STUDY_ID, "Study id", "id", own_id, _headings(STUDY_ID)),
        Source(RECORD_NUMBER, "Record number", "id", lambda row: _given(row.record_number), _headings(RECORD_NUMBER)),
        Source(DATE, "Date of operation", "date", partial(_date, dates), _headings(DATE)),
        Source(OPERATION, "Operation number", "number", lambda row: _given(str(row.operation)), _headings(OPERATION)),
        Source(INSTANCE, "Row number within the patient", "number", lambda row: _given(str(row.instance)), ()),
        Source(ANY_ID, "Study id, made-up ones too", "id", lambda row: _given(row.study_id), ()),
    ]
    if sided := next((codebook for codebook in codebooks if codebook.rows == "side"), None):
        found.insert(3, Source(SIDE, "Side", "choice", _side, _headings(SIDE), choices=sided.field(SIDE).choices))
    if any(codebook.rows == "specimen" for codebook in codebooks):
        place = partial(_place, _places_in_operations(operations))
        found.append(Source(SPECIMEN, "Specimen number", "number", place, _headings(SPECIMEN)))
    for codebook in codebooks:
        found += [source for field in codebook.fields for source in _field_sources(codebook, field)]
        for column in codebook.joined:
            name, read = f"{codebook.name}/{column.key}", partial(_joined, codebook, column)
            is_stage = any(_category_letters(codebook.field(key)) for key in column.field_keys)
            headings = column.label, column.key
            found.append(
                Source(
                    name,
                    column.label,
                    "text",
                    read,
                    headings,
                    (),
                    (),
                    codebook.title,
                    tuple(column.field_keys),
                    is_stage,
                )
            )
    return {source.name: source for source in found}


def is_settled(cell: Cell) -> bool:
    return cell.status.is_reviewed and not cell.needs_second_look


def least_sure(value: str, parts: Iterable[Cell]) -> Cell:
    return _standing_for(value, max(parts, key=_doubt))


def _headings(key: str) -> tuple[str, ...]:
    return tuple(_HEADINGS[key].split("; "))


def _given(value: str) -> Cell:
    return Cell(value, Status.ACCEPTED)


def _places_in_operations(operations: Operations) -> dict[tuple[str, int], int]:
    groups = groupby(operations.rows, lambda row: (row.study_id, row.operation, row.side))
    return {(row.study_id, row.instance): place for _, own in groups for place, row in enumerate(own, 1)}


def _place(places: dict[tuple[str, int], int], row: OperationRow) -> Cell:
    return _given(str(places[row.study_id, row.instance]))


def _field_sources(codebook: Codebook, field: Field) -> Iterator[Source]:
    if field.key == SIDE and codebook.rows == "side":
        return
    name, read = f"{codebook.name}/{field.key}", partial(_cell, codebook.name, field.key)
    headings = (field.label, field.key)
    loose = tuple(wording for signpost in field.signposts for wording in wordings(parse_phrase(signpost)))
    kind = "several" if field.several and field.choices else field.kind
    others = codebook.fields if _category_letters(field) & {"T", "N"} else ()
    modifiers = tuple(
        next(_field_sources(codebook, each)) for modifier in ("y", "sn") for each in others if holds(each, modifier)
    )
    yield Source(
        name, field.label, kind, read, headings, loose, field.choices, codebook.title, (field.key,), False, modifiers
    )
    for choice in field.choices if field.several else ():
        yield Source(
            f"{name}/{choice.key}",
            f"{field.label}: {choice.label} (yes or no)",
            "flag",
            partial(_is_chosen, read, choice.key),
            (f"{field.label} {choice.label}", f"{field.key} {choice.key}"),
            tuple(f"{heading} {choice.label}" for heading in loose),
            _CHOSEN,
            codebook.title,
            (field.key,),
        )


def _category_letters(field: Field) -> set[str]:
    return {choice.key[0] for choice in field.choices if is_category(choice.key)}


def _cell(codebook: str, key: str, row: OperationRow) -> Cell | None:
    return row.records[codebook].cells.get(key) if codebook in row.records else None


def _is_chosen(read: Callable[[OperationRow], Cell | None], key: str, row: OperationRow) -> Cell | None:
    if not (cell := read(row)) or not cell.value:
        return cell
    return _standing_for("yes" if key in cell.value.split("|") else "no", cell)


def _joined(codebook: Codebook, column: JoinedColumn, row: OperationRow) -> Cell | None:
    """No surer than its least sure part, empty ones too: a stage that has lost its y means something else."""
    if not (record := row.records.get(codebook.name)):
        return None
    parts = {key: record.cells[key] for key in column.field_keys}
    text = joined_text(column, {key: cell.value for key, cell in parts.items()})
    return least_sure(text, parts.values())


def _side(row: OperationRow) -> Cell:
    return _vouched_for(row.side, [record.cells.get(SIDE) for record in row.records.values()])


def _date(dates: list[tuple[str, str]], row: OperationRow) -> Cell:
    return _vouched_for(row.date, [_cell(name, key, row) for name, key in dates])


def _vouched_for(value: str, cells: list[Cell | None]) -> Cell:
    """As sure as the surest field that says the same. A value that no field gives comes from the links."""
    agreeing = [cell for cell in cells if cell and value and cell.value == value]
    return _standing_for(value, min(agreeing, key=_doubt)) if agreeing else _given(value)


def _standing_for(value: str, cell: Cell) -> Cell:
    return Cell(value, cell.status, needs_second_look=cell.needs_second_look)


def _doubt(cell: Cell) -> tuple[bool, bool]:
    return not is_settled(cell), cell.status is Status.BULK_ACCEPTED
