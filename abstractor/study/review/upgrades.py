"""A new version of the program reopens no finished work: what it would change there is only listed as disputed.

The first time that a version extracts a report, each new reason for a second look is recorded as that version's own.
Those that arise later, from an edit, an addendum or a lesson, are not on record, and so they reopen their fields.
"""

import hashlib
from collections.abc import Container, Iterator, Set
from dataclasses import dataclass, replace
from sqlite3 import Connection

from abstractor.codebook.model import Codebook
from abstractor.extraction.judging.weights import STANDARD
from abstractor.extraction.suggestion import Row
from abstractor.reading.layers import CorrectedText
from abstractor.reasons import Reason, Why
from abstractor.study.review.analysis import Analysis, Analyst
from abstractor.study.review.field_state import FieldState, StatusCode
from abstractor.study.review.marking import marking_of
from abstractor.study.review.report import RowState, row_state
from abstractor.study.review.rows import follow_changed_side, place_rows
from abstractor.study.tables import report_programs
from abstractor.study.tables.caches import progress, row_values
from abstractor.study.tables.reports import StoredRow

_OF_THE_VALUE = (Why.NOW_SUGGESTED, Why.NOW_EMPTY)


@dataclass(frozen=True, slots=True)
class _AsLeft:
    """How a report stood under the last version."""

    is_finished: bool
    reopened: Container[tuple[int, str]]  # rows and fields


def current_rows(
    db: Connection, report_id: int, codebook: Codebook, analysis: Analysis, analyst: Analyst
) -> tuple[tuple[RowState, ...], tuple[RowState, ...]]:
    """The rows to review, and those that a new version would add to a finished report."""
    program, changes = report_programs.stored(db, report_id)
    left = _as_left(db, report_id, codebook) if program != analyst.program else None
    keys = [row.key for row in analysis.rows]
    if left and codebook.rows == "side":
        follow_changed_side(db, report_id, codebook.name, keys)
    found: dict[str | None, Row] = {row.key: row for row in analysis.rows}
    placed, marking = [], marking_of(db)
    for stored, key in place_rows(db, report_id, codebook.name, keys):
        extractor = analyst.extractor(codebook).at(marking) if stored.history.decisions or marking != STANDARD else None
        placed.append((stored, row_state(stored, found.get(key), codebook, extractor)))
    if program != analyst.program:
        changes = {each for pair in placed for each in _changes(*pair, analysis.text, left)} if left else set()
        report_programs.save(db, report_id, analyst.program, changes)
    rows, new_rows = [], []
    for stored, row in placed:
        if stored.holds_work or not changes or changes.isdisjoint(_row_digests(row, analysis.text)):
            rows.append(_left_settled(stored, row, changes) if changes else row)
        elif None not in stored.history.kept:
            new_rows.append(row)
    sides = {row.side for row in rows if row.side}
    return tuple(rows), tuple(row for row in new_rows if row.side not in sides)


def digest(*parts: object) -> str:
    """In place of words from the report, which erasing a patient would have to find."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _as_left(db: Connection, report_id: int, codebook: Codebook) -> _AsLeft | None:
    """None where a change may be the text's doing rather than the program's."""
    cached = list(row_values.stored_values(db, codebook, range(report_id, report_id + 1)))
    if not cached and report_programs.has_text_changed_under_work(db, report_id):
        return None
    reopened = {
        (row.row_id, field.key)
        for row in cached
        for field, code in zip(codebook.fields, row.status_codes, strict=True)
        if code in (StatusCode.SECOND_LOOK, StatusCode.POSTPONED)
    }
    return _AsLeft(any(summary.is_done for summary in progress.summaries(db, report_id)), reopened)


def _changes(stored: StoredRow, row: RowState, text: CorrectedText, left: _AsLeft) -> Iterator[str]:
    if left.is_finished and not stored.holds_work:
        yield from _row_digests(row, text)
    for key, state in row.fields.items():
        if (row.id, key) not in left.reopened:
            yield from (_cell_digest(row, state, reason) for reason in state.second_look)


def _row_digests(row: RowState, text: CorrectedText) -> tuple[str, str]:
    """A new row stays out of its report until both the text and the row's values have changed."""
    return digest(row.id, text.as_read, text.edits), digest(row.id, [state.value for state in row.fields.values()])


def _cell_digest(row: RowState, state: FieldState, reason: Reason) -> str:
    decided = (state.decision.at.isoformat(), state.decision.seen.value, state.value) if state.decision else ()
    change = state.suggestion.value if reason.code in _OF_THE_VALUE else (reason.code.name, reason.args)
    return digest(row.id, state.field.key, decided, change)


def _left_settled(stored: StoredRow, row: RowState, changes: Set[str]) -> RowState:
    """A row that is no longer found is disputed once, not in every field."""
    fields, may_dispute = dict(row.fields), True
    for key, state in row.fields.items():
        if own := [reason for reason in state.second_look if _cell_digest(row, state, reason) in changes]:
            differs = may_dispute and (not row.is_found or own[0].code in _OF_THE_VALUE)
            fields[key] = replace(
                state,
                second_look=tuple(reason for reason in state.second_look if reason not in own),
                is_disputed=differs and stored.history.kept.get(key) != digest(state.suggestion.value),
            )
            may_dispute = row.is_found
    return replace(row, fields=fields)
