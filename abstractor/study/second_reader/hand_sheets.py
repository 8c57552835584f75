"""A spreadsheet that was abstracted by hand, read against a study's reports and operations."""

from collections.abc import Mapping
from pathlib import Path

from abstractor.agreement.hand_columns import RECORD_NUMBER, STUDY_ID
from abstractor.agreement.hand_rows import RowFinder, Target
from abstractor.agreement.hand_sheet import HandSheet, read_hand_sheet, usable_layouts
from abstractor.codebook.dates import Order
from abstractor.study.batches import Watcher
from abstractor.study.exporting.merging import remembered_mappings
from abstractor.study.patients.operation_rows import gather_operations
from abstractor.study.study import Study
from abstractor.study.tables import reports
from abstractor.tables import load_tables


def hand_sheet(study: Study, path: Path, order: Order | None, units: Mapping[str, str], watcher: Watcher) -> HandSheet:
    in_use = study.codebooks_in_use()
    usable = usable_layouts(load_tables(path), in_use, path.name, remembered_mappings(study), units)
    with study.database.transaction() as db:
        found = reports.with_a_type(db)
    by_patient = any(layout.keys.keys() & {STUDY_ID, RECORD_NUMBER} for layout in usable)
    operations = gather_operations(study, watcher) if by_patient else None
    finder = RowFinder((Target(*row) for row in found), operations.rows if operations else [])
    return read_hand_sheet(usable, in_use, finder, order)
