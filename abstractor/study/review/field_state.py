"""One field as it stands, and its place in the order of review."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from abstractor.codebook.model import Field
from abstractor.exchange.records import Cell, Status
from abstractor.extraction.suggestion import Rival, Suggestion
from abstractor.pipeline import suggested_cell
from abstractor.reading.layers import CorrectedText
from abstractor.reasons import Reason, Why, worded
from abstractor.study.review.cross_checks import FailedCheck
from abstractor.study.tables.history import Decision, Seen, Verdict

STATUSES = {
    Verdict.ACCEPT: Status.ACCEPTED,
    Verdict.BULK_ACCEPT: Status.BULK_ACCEPTED,
    Verdict.CORRECT: Status.CORRECTED,
    Verdict.LEAVE_EMPTY: Status.LEFT_EMPTY,
}


class Priority(IntEnum):
    """Review takes them in this order. Only the last is accepted in bulk."""

    MARKED = 0
    CRITICAL = 1
    BULK = 2


class StatusCode(StrEnum):
    """A `Status` as one letter, since the study keeps one for every cell. Two more say that it is open again."""

    SUGGESTED = "s"
    MARKED = "m"
    ACCEPTED = "a"
    BULK_ACCEPTED = "b"
    CORRECTED = "c"
    LEFT_EMPTY = "e"
    SECOND_LOOK = "l"
    POSTPONED = "p"


TO_CHECK = StatusCode.MARKED + StatusCode.SECOND_LOOK
UNSETTLED = StatusCode.SUGGESTED + TO_CHECK + StatusCode.POSTPONED


@dataclass(frozen=True, slots=True)
class FieldState:
    field: Field
    suggestion: Suggestion
    decision: Decision | None = None
    second_look: tuple[Reason, ...] = ()  # why a decision, which stands, should be looked at again
    failed_checks: tuple[FailedCheck, ...] = ()  # that nobody has overridden
    is_postponed: bool = False
    is_ruled_out: bool = False
    note: str = ""
    is_disputed: bool = False  # a new version of the program suggests otherwise, which reopens nothing

    @property
    def value(self) -> str:
        return self.decision.value if self.decision else self.suggestion.value

    @property
    def reasons_to_check(self) -> tuple[Reason, ...]:
        return self.second_look if self.decision else self.suggestion.reasons_to_check

    @property
    def rivals(self) -> tuple[Rival, ...]:
        """The other values that the report supports. Beside a decision, the suggestion is the first of them."""
        own = Rival(self.suggestion.value, self.suggestion.evidence, self.suggestion.rule)
        return tuple(rival for rival in (own, *self.suggestion.rivals) if rival.value not in ("", self.value))

    @property
    def is_settled(self) -> bool:
        return self.decision is not None and not self.second_look and not self.is_postponed

    @property
    def is_due(self) -> bool:
        return not self.is_settled and not self.is_postponed

    @property
    def priority(self) -> Priority:
        """A decision leaves a field where it was, so that the list keeps still."""
        if self.reasons_to_check or (self.decision and self.decision.seen.reasons_to_check):
            return Priority.MARKED
        has_no_answer = self.is_ruled_out and not self.value and not self.rivals
        return Priority.CRITICAL if self.field.critical and not has_no_answer else Priority.BULK

    @property
    def status(self) -> Status:
        if self.decision:
            return STATUSES[self.decision.verdict]
        return Status.MARKED if self.reasons_to_check or self.is_postponed else Status.SUGGESTED

    @property
    def status_code(self) -> StatusCode:
        if self.is_postponed:
            return StatusCode.POSTPONED
        return StatusCode.SECOND_LOOK if self.second_look else StatusCode[self.status.name]

    def seen(self, text: CorrectedText) -> Seen:
        cell = suggested_cell(self.suggestion, text)
        return Seen(
            value=cell.value,
            raw_text=cell.raw_text,
            page=cell.page,
            rule=self.suggestion.rule,
            reasons_to_check=self.suggestion.reasons_to_check,
        )

    def cell(self, text: CorrectedText) -> Cell:
        reasons = worded((*self.reasons_to_check, Why.POSTPONED()) if self.is_postponed else self.reasons_to_check)
        if not self.decision:
            cell = suggested_cell(self.suggestion, text)
            if self.note or self.is_postponed:
                return replace(cell, status=self.status, reasons_to_check=reasons, note=self.note)
            return cell
        seen, selection, override = self.decision.seen, self.decision.selection, self.decision.override
        return Cell(
            self.value,
            self.status,
            suggested=seen.value,
            raw_text=seen.raw_text,
            page=seen.page,
            rule=str(seen.rule or ""),
            reasons_to_check=reasons,
            empty_reason=self.decision.empty_reason or "",
            reviewer=self.decision.reviewer,
            decided_at=self.decision.at,
            needs_second_look=bool(reasons),
            selected_text=selection.words if selection else "",
            selected_page=selection.page + 1 if selection else None,
            overridden_checks=worded(override.checks) if override else (),
            override_reason=override.reason if override else "",
            note=self.note,
        )
