"""Adding a specimen that extraction missed, and removing one that is none."""

from abstractor.extraction.rows.specimen_keys import SpecimenKey
from abstractor.study.review.report import Review
from abstractor.study.study import Refused, Study
from abstractor.study.tables import history, reports
from abstractor.study.tables.history import ActionKind


def add_specimen(study: Study, review: Review, after_row: int, why: str = "") -> int:
    """Returns the new row's id. It stands after the given row."""
    if not review.codebook or review.codebook.rows != "specimen":
        raise Refused("This type of report has no specimens.")
    before = SpecimenKey.read(review.row(after_row).extracted.key) or SpecimenKey(0)
    with study.database.transaction() as db:
        row = reports.add_row(db, review.report_id, review.codebook.name, str(SpecimenKey(before.number)))
        history.add_action(db, review.report_id, ActionKind.ADD_ROW, study.reviewer, row.id, note=why or None)
        study.review(review.report_id)
    return row.id


def remove_specimen(study: Study, review: Review, row_id: int) -> Review:
    if len(review.rows) < 2:
        raise Refused("A report keeps at least one specimen. Correct this one, or add the other first.")
    with study.database.transaction() as db:
        history.add_action(db, review.report_id, ActionKind.REMOVE_ROW, study.reviewer, row_id)
        return study.review(review.report_id)
