"""A codebook's records as one sheet, with the dictionary of its columns.

Colour is lost when pandas or R reads a sheet, and a flag can be ignored, so a field's own column holds reviewed values
only. The others stand beside it under a name that says what they are. That is a prefix because R's `$` completes
names: `data$er` would find `er_unreviewed`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from abstractor.codebook.model import JoinedColumn
from abstractor.codebook.values import exported_value, joined_text
from abstractor.errors import AbstractorError
from abstractor.exchange.records import SECOND_LOOK, Cell, ExportOptions, Record, Status, Table
from abstractor.exchange.sheets.sheet import Column, Sheet, Value, unused_name
from abstractor.exchange.sheets.variables import Variable, variables

DICTIONARY_HEADER = ("sheet", "column", "label", "holds", "type", "unit", "values", "group", "help", "codebook")
LONGEST_COLUMN_NAME = 255
_REVIEW_VALUES = (
    f"{Status.ACCEPTED}; {Status.BULK_ACCEPTED}; {Status.CORRECTED}; {Status.LEFT_EMPTY}, with the reviewer's reason"
    f" after a colon; any of those followed by “{SECOND_LOOK}”; {Status.SUGGESTED}; {Status.MARKED}"
)


class UnknownValueError(AbstractorError):
    pass


@dataclass(frozen=True, slots=True)
class _Entry:
    """A column with its line of the dictionary."""

    variable: Variable
    values: Sequence[Value]
    holds: str
    group: str = ""
    help: str = ""
    unreviewed: bool = False
    source: str = ""  # the key of its field or joined column


def data_sheet(table: Table, name: str, options: ExportOptions) -> tuple[Sheet, list[tuple[Value, ...]]]:
    """The sheet, and its rows for the dictionary."""
    columns: list[Column] = []
    dictionary: list[tuple[Value, ...]] = []
    taken: set[str] = set()
    codebook = f"{table.codebook.name}, version {table.codebook.version}"
    entries = [*_row_entries(table), *_value_entries(table, options)]
    review_columns = {field.key: index for index, field in enumerate(table.codebook.fields, len(entries))}
    for entry in (*entries, *_review_entries(table), *_remark_entries(table)):
        variable = entry.variable
        title = unused_name(variable.name, taken, LONGEST_COLUMN_NAME)
        meaning = f"{variable.label}. {entry.holds}."
        columns.append(Column(title, entry.values, meaning, entry.unreviewed, review_columns.get(entry.source)))
        described = (variable.label, entry.holds, variable.type, variable.unit, variable.values)
        dictionary.append((name, title, *described, entry.group, entry.help, codebook))
    return Sheet(name, columns), dictionary


def _row_entries(table: Table) -> Iterator[_Entry]:
    records = table.records
    yield _Entry(Variable("report", "Report", "text", str), [record.report for record in records], "The report's name")
    if table.codebook.rows == "specimen":
        reports = groupby(records, lambda record: (record.report, record.report_id))
        numbers = [number for _, own in reports for number, _ in enumerate(own, 1)]
        yield _Entry(Variable("specimen_number", "Specimen number", "number", int), numbers, "Its place in its report")
    yield _Entry(Variable("row", "Row", "number", int), range(1, len(records) + 1), "The link to the provenance sheet")
    yield _Entry(
        Variable("review", "Review of the row", "text", str, values="reviewed; partly reviewed; unreviewed"),
        [_row_review(record) for record in records],
        "Whether a person has decided all of its fields, some or none",
    )


def _row_review(record: Record) -> str:
    reviewed = [status.is_reviewed for status in {cell.status for cell in record.cells.values()}]
    return "reviewed" if all(reviewed) else "partly reviewed" if any(reviewed) else "unreviewed"


def _value_entries(table: Table, options: ExportOptions) -> Iterator[_Entry]:
    # Straight from extraction, empty columns for reviewed values would only be in the way.
    untouched = {_row_review(record) for record in table.records} == {"unreviewed"}
    for key, field_variables, cells, group, help_text in _sources(table, options.codes):
        reviewed = [cell.status.is_reviewed for cell in cells]
        if options.reviewed_only or not untouched:
            values = [cell.value if decided else "" for cell, decided in zip(cells, reviewed, strict=True)]
            for variable in field_variables:
                yield _Entry(variable, _encoded(variable, values, table), "Reviewed values only", group, help_text)
        if not options.reviewed_only and not all(reviewed):
            values = ["" if decided else cell.value for cell, decided in zip(cells, reviewed, strict=True)]
            for variable in field_variables:
                unreviewed = replace(variable, name=f"unreviewed_{variable.name}")
                holds = "Suggestions that nobody has reviewed"
                yield _Entry(unreviewed, _encoded(variable, values, table), holds, group, help_text, True, key)


def _sources(table: Table, codes: bool) -> Iterator[tuple[str, list[Variable], list[Cell], str, str]]:
    for field in table.codebook.fields:
        cells = [record.cells[field.key] for record in table.records]
        yield field.key, variables(field, codes), cells, field.group, field.help
    for joined in table.codebook.joined:
        yield joined.key, [Variable(joined.key, joined.label, "text", str)], _joined_cells(table, joined), "", ""


def _joined_cells(table: Table, joined: JoinedColumn) -> list[Cell]:
    """Reviewed only where every part is, empty ones too: a stage that has lost its y means something else."""
    parts = {key: table.codebook.field(key) for key in joined.field_keys}
    return [
        Cell(
            joined_text(joined, {key: exported_value(own, record.cells[key].value) for key, own in parts.items()}),
            Status.ACCEPTED if all(record.cells[key].status.is_reviewed for key in parts) else Status.SUGGESTED,
        )
        for record in table.records
    ]


def _encoded(variable: Variable, values: list[str], table: Table) -> list[Value]:
    encoded: dict[str, Value] = {"": None}
    for value, record in zip(values, table.records, strict=True):
        if value not in encoded:
            try:
                encoded[value] = variable.encode(value)
            except (KeyError, ValueError) as error:
                raise UnknownValueError(
                    f"In {record.report}, “{value}” is not a value that {table.codebook.name} allows for"
                    f" {variable.label}. Correct it and export again."
                ) from error
    return [encoded[value] for value in values]


def _remark_entries(table: Table) -> Iterator[_Entry]:
    """CSV has no provenance sheet to carry these."""
    for name, label, attribute in (
        ("review_notes", "Reviewers' notes", "note"),
        ("review_overrides", "Reasons for overriding cross-checks", "override_reason"),
    ):
        remarks = [
            " | ".join(f"{key}: {text}" for key, cell in record.cells.items() if (text := getattr(cell, attribute)))
            for record in table.records
        ]
        if any(remarks):
            yield _Entry(Variable(name, label, "text", str), [each or None for each in remarks], "Each after its field")


def _review_entries(table: Table) -> Iterator[_Entry]:
    for field in table.codebook.fields:
        cells = (record.cells[field.key] for record in table.records)
        yield _Entry(
            Variable(f"review_{field.key}", f"{field.label}: review", "text", str, values=_REVIEW_VALUES),
            [f"{cell.status_text}: {cell.empty_reason}" if cell.empty_reason else cell.status_text for cell in cells],
            "Whether a person has decided the field, and why it is empty",
            field.group,
        )
