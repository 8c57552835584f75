"""A study as a registry sees it: one row for each patient, operation and side."""

from dataclasses import dataclass

from abstractor.codebook.model import Codebook
from abstractor.exchange.records import Record


@dataclass(frozen=True, slots=True)
class OperationRow:
    """Its cells hold a value, a status, a reason for being empty and the need of a second look, and no evidence."""

    study_id: str
    record_number: str  # empty where no report or list gives one
    date: str  # ISO; empty where it is not known
    operation: int  # from 1, in the order of this patient's dates
    side: str  # empty where no report of the operation has sides
    instance: int  # from 1 within the patient; once given, it stays with this row whatever is added later
    records: dict[str, Record]  # by codebook name; a missing report has no entry


@dataclass(frozen=True, slots=True)
class Operations:
    codebooks: list[Codebook]
    rows: list[OperationRow]  # by study id, operation and side
    left_out: list[tuple[str, str]]  # each report that is in no row, and why
    made_up: frozenset[str] = frozenset()  # the study ids that the study gave, which mean nothing outside it
