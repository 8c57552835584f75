"""Rows as they leave the program, from a study or straight from extraction."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from abstractor.codebook.model import Codebook

SECOND_LOOK = "needs a second look"


class Status(StrEnum):
    SUGGESTED = "unreviewed"
    MARKED = "unreviewed, needs checking"
    ACCEPTED = "accepted"
    BULK_ACCEPTED = "accepted in bulk"
    CORRECTED = "corrected"
    LEFT_EMPTY = "left empty"

    @property
    def is_reviewed(self) -> bool:
        return self not in (Status.SUGGESTED, Status.MARKED)


@dataclass(frozen=True, slots=True)
class Cell:
    value: str
    status: Status
    suggested: str = ""
    raw_text: str = ""
    page: int | None = None  # from 1
    rule: str = ""
    reasons_to_check: tuple[str, ...] = ()
    empty_reason: str = ""
    reviewer: str = ""
    decided_at: datetime | None = None
    needs_second_look: bool = False
    selected_text: str = ""  # what the reviewer pointed at as evidence
    selected_page: int | None = None
    overridden_checks: tuple[str, ...] = ()
    override_reason: str = ""
    note: str = ""

    @property
    def status_text(self) -> str:
        return f"{self.status}, {SECOND_LOOK}" if self.needs_second_look else self.status.value


@dataclass(frozen=True, slots=True)
class Record:
    report: str
    cells: dict[str, Cell]  # every field of the codebook, `side` too
    report_id: int = 0  # both 0 outside a study
    row_id: int = 0


@dataclass(frozen=True, slots=True)
class Table:
    codebook: Codebook
    records: list[Record]


@dataclass(frozen=True, slots=True)
class ExportOptions:
    codes: bool = False  # numeric codes in place of labels, and a 0/1 column for each of several choices
    reviewed_only: bool = False  # leave unreviewed values out; their rows stay
    coded_ids: bool = False  # for sharing: meaningless codes in place of study ids
    overwrite: bool = False  # replace even a file that is not an untouched export
    inputs: tuple[Path, ...] = ()  # never replaced

    def includes(self, cell: Cell) -> bool:
        return cell.status.is_reviewed or not self.reviewed_only
