"""A random sample of the values accepted in bulk, checked one by one, and the error that it points to."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from abstractor.agreement.intervals import Estimate, wilson
from abstractor.agreement.pairing import agree
from abstractor.codebook.model import Field
from abstractor.study.batches import Watcher, bring_up_to_date
from abstractor.study.review.field_state import StatusCode
from abstractor.study.review.report import Review
from abstractor.study.study import Refused, Study
from abstractor.study.tables import second_readers
from abstractor.study.tables.history import EmptyReason


class BulkCell(NamedTuple):
    report_id: int
    row_id: int
    key: str
    value: str


@dataclass(frozen=True, slots=True)
class AuditCell:
    report_id: int
    report: str
    row_id: int
    field: Field
    value: str  # as it was accepted in bulk
    found: str | None  # once it is checked

    @property
    def is_wrong(self) -> bool:
        return self.found is not None and not agree(self.field, self.value, self.found)


@dataclass(frozen=True, slots=True)
class Audit:
    id: int
    seed: int
    drawn_from: int
    with_empty: bool
    cells: list[AuditCell]  # in the order drawn, so that the first few are a random sample too
    lost: int  # whose row has since been removed, or whose report has another type

    @property
    def checked(self) -> int:
        return sum(cell.found is not None for cell in self.cells)

    @property
    def wrong(self) -> int:
        return sum(cell.is_wrong for cell in self.cells)

    @property
    def error_rate(self) -> Estimate | None:
        """Values are drawn one by one, not report by report, so they count as independent."""
        return wilson(self.wrong / self.checked, self.checked) if self.checked else None

    @property
    def errors_left(self) -> Estimate | None:
        """Among the values that the audit has not checked."""
        rate = self.error_rate
        return Estimate(*(share * (self.drawn_from - self.checked) for share in rate)) if rate else None


def accepted_in_bulk(study: Study, watcher: Watcher) -> list[BulkCell]:
    def cells() -> Iterator[BulkCell]:
        for codebook in study.codebooks_in_use():
            for row in study.values(codebook):
                for field, value, status_code in zip(codebook.fields, row.values, row.status_codes, strict=True):
                    if status_code == StatusCode.BULK_ACCEPTED:
                        yield BulkCell(row.report_id, row.row_id, field.key, value)

    bring_up_to_date(study, watcher)
    return sorted(cells())


def draw_audit(study: Study, cells: list[BulkCell], size: int, seed: int, with_empty: bool) -> None:
    """From the cells that `accepted_in_bulk` gave. It takes the place of any earlier audit, which stays on file."""
    if not (cells := [cell for cell in cells if with_empty or cell.value]):
        raise Refused("No such value has been accepted in bulk, so there is nothing to audit.")
    drawn = random.Random(seed).sample(cells, min(size, len(cells)))
    study.database.run(second_readers.add_audit, seed, len(cells), with_empty, study.reviewer, drawn)


def latest_audit(study: Study) -> Audit | None:
    """A value counts as checked once it is decided singly after the draw, in the audit or anywhere else."""
    fields = {(book.name, field.key): field for book in study.codebooks_in_use() for field in book.fields}
    with study.database.transaction() as db:
        if not (audit := second_readers.latest_audit(db)):
            return None
    cells = [
        AuditCell(report_id, name, row_id, fields[codebook, key], value, found)
        for report_id, name, row_id, codebook, key, value, found, is_there in audit.cells
        if (codebook, key) in fields and (is_there or found is not None)
    ]
    return Audit(audit.id, audit.seed, audit.drawn_from, audit.with_empty, cells, len(audit.cells) - len(cells))


def check_cell(study: Study, cell: AuditCell, value: str, reason: EmptyReason | None = None) -> Review:
    review = study.review(cell.report_id)
    if not any(row.id == cell.row_id for row in review.rows):
        raise Refused(f"{cell.report} has changed, and no longer has this row. Open the audit again.")
    return study.decide(review, cell.row_id, cell.field.key, value, reason, why="Checked in an audit")
