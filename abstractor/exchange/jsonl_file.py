"""A codebook's records as JSON Lines, for scripts: keys, not codes or labels."""

import json
from typing import BinaryIO

from abstractor.codebook.model import SIDE, Codebook
from abstractor.codebook.values import exported_value
from abstractor.exchange.records import ExportOptions, Record, Status, Table


def write_jsonl(table: Table, file: BinaryIO, options: ExportOptions) -> None:
    for record in table.records:
        line = json.dumps(_line(record, table.codebook, options))
        file.write(f"{line}\n".encode())


def _line(record: Record, codebook: Codebook, options: ExportOptions) -> dict[str, object]:
    cells = record.cells
    values = {
        key: exported_value(codebook.field(key), cell.value)
        for key, cell in cells.items()
        if cell.value and options.includes(cell)
    }
    line: dict[str, object] = {"report": record.report}
    if codebook.rows == "side":
        line["side"] = values.pop(SIDE, "")
    line["values"] = values
    line["check"] = [key for key, cell in cells.items() if cell.status is Status.MARKED or cell.needs_second_look]
    of_review = {
        "reviewed": [key for key, cell in cells.items() if cell.status.is_reviewed],
        "accepted_in_bulk": [key for key, cell in cells.items() if cell.status is Status.BULK_ACCEPTED],
        "empty_reasons": {key: cell.empty_reason for key, cell in cells.items() if cell.empty_reason},
        "overrides": {key: cell.override_reason for key, cell in cells.items() if cell.override_reason},
        "notes": {key: cell.note for key, cell in cells.items() if cell.note},
    }
    return line | {name: part for name, part in of_review.items() if part}
