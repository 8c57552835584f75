"""Where each value came from, and who decided it."""

from collections.abc import Iterator
from datetime import UTC
from functools import cache, partial

from abstractor.codebook.model import Field
from abstractor.codebook.values import display, exported_field, exported_value
from abstractor.exchange.records import Cell, ExportOptions, Status, Table
from abstractor.exchange.sheets.sheet import Value

PROVENANCE_HEADER = (
    "report",
    "sheet",
    "row",
    "field",
    "status",
    "value",
    "empty_reason",
    "suggested",
    "raw_text",
    "page",
    "rule",
    "reasons_to_check",
    "reviewer",
    "decided_at_utc",
    "selected_text",
    "selected_page",
    "overridden_checks",
    "override_reason",
    "note",
)


def provenance_rows(table: Table, sheet_name: str, options: ExportOptions) -> Iterator[tuple[Value, ...]]:
    """A row for each cell that has a story. The unreviewed keep their value under `suggested`."""
    displays = {field.key: cache(partial(_shown, field)) for field in table.codebook.fields}
    for number, record in enumerate(table.records, 1):
        for key, shown in displays.items():
            cell = record.cells[key]
            reviewed = cell.status.is_reviewed
            if not reviewed and (options.reviewed_only or _is_silent(cell)):
                continue
            value, suggested = (cell.value, cell.suggested) if reviewed else ("", cell.value)
            yield (
                record.report,
                sheet_name,
                number,
                key,
                cell.status_text,
                value and shown(value),
                cell.empty_reason,
                suggested and shown(suggested),
                cell.raw_text,
                cell.page,
                cell.rule,
                " | ".join(cell.reasons_to_check),
                cell.reviewer,
                cell.decided_at and cell.decided_at.astimezone(UTC).replace(tzinfo=None, microsecond=0),
                cell.selected_text,
                cell.selected_page,
                " | ".join(cell.overridden_checks),
                cell.override_reason,
                cell.note,
            )


def _shown(field: Field, value: str) -> str:
    return display(exported_field(field), exported_value(field, value))


def _is_silent(cell: Cell) -> bool:
    return cell.status is Status.SUGGESTED and not (cell.value or cell.raw_text or cell.rule or cell.note)
