"""The study's rows, joined by patient, operation and side."""

from abstractor.exchange.operations import OperationRow, Operations
from abstractor.study.batches import Watcher, gather_tables
from abstractor.study.study import Study


def gather_operations(study: Study, watcher: Watcher) -> Operations | None:
    """None if it was cancelled."""
    if (tables := gather_tables(study, watcher)) is None:
        return None
    rows = []
    for table in tables:
        for record in table.records:
            date, side = (record.cells[key].value if key in record.cells else "" for key in ("surgery_date", "side"))
            rows.append(OperationRow(record.report, "", date, 1, side, record.row_id, {table.codebook.name: record}))
    return Operations([table.codebook for table in tables], rows, [])
