"""One report as it stands: the machine's suggestions, with people's decisions on top."""

from dataclasses import dataclass, replace
from functools import cached_property

from abstractor.codebook.model import SIDE, UNKNOWN_SIDE, Codebook
from abstractor.codebook.values import display
from abstractor.exchange.records import Record
from abstractor.extraction.extract import Extractor
from abstractor.extraction.suggestion import Row, Suggestion
from abstractor.reading.layers import CorrectedText
from abstractor.reasons import How, Reason, Why
from abstractor.study.review.analysis import Analysis
from abstractor.study.review.cross_checks import failed_checks, is_ruled_out
from abstractor.study.review.field_state import FieldState, Priority
from abstractor.study.tables.history import Decision, Verdict
from abstractor.study.tables.reports import StoredRow


@dataclass(frozen=True)
class RowState:
    id: int
    fields: dict[str, FieldState]  # in the codebook's order
    extracted: Row
    decided: dict[str, str]  # oldest first
    is_found: bool = True  # in the text

    @property
    def side(self) -> str:
        return self.fields[SIDE].value if SIDE in self.fields else ""

    @cached_property
    def in_order(self) -> list[FieldState]:
        return sorted(self.fields.values(), key=lambda state: state.priority)

    def bulk(self, with_critical: bool = False) -> list[FieldState]:
        """What one step can accept: never a marked or postponed field."""
        first = Priority.CRITICAL if with_critical else Priority.BULK
        return [state for state in self.in_order if state.is_due and state.priority >= first]


@dataclass(frozen=True, slots=True)
class Review:
    """A snapshot. Each action on a study gives a new one."""

    report_id: int
    name: str
    codebook: Codebook | None
    analysis: Analysis
    rows: tuple[RowState, ...]
    new_rows: tuple[RowState, ...] = ()  # that a new version of the program finds in a finished report

    @property
    def text(self) -> CorrectedText:
        return self.analysis.text

    def row(self, row_id: int) -> RowState:
        return next(row for row in self.rows if row.id == row_id)

    def records(self) -> list[Record]:
        return [
            Record(self.name, {key: state.cell(self.text) for key, state in row.fields.items()}, self.report_id, row.id)
            for row in self.rows
        ]


def row_state(stored: StoredRow, found: Row | None, codebook: Codebook, extractor: Extractor | None) -> RowState:
    """`extractor` is needed only for a row with decisions, or at another level of marking than the standard."""
    history, keys = stored.history, {field.key for field in codebook.fields}
    decisions = {key: decision for key, decision in history.decisions.items() if key in keys}
    decided = {key: decision.value for key, decision in decisions.items()}
    extracted = found or _row_without_text(stored, codebook)
    row = extractor.reconsider(extracted, decided) if extractor else extracted
    values = {key: decided.get(key, suggestion.value) for key, suggestion in row.suggestions.items()}
    overridden = {check for decision in decisions.values() if decision.override for check in decision.override.checks}
    failed = [check for check in failed_checks(codebook, row, decided) if check.reason not in overridden]
    states = {}
    for field in codebook.fields:
        key, suggestion = field.key, row.suggestions[field.key]
        if found is None and not suggestion.value and not suggestion.reasons_to_check:
            suggestion = replace(suggestion, reasons_to_check=(Why.ROW_NOT_FOUND(),))
        state = FieldState(
            field,
            suggestion,
            decisions.get(key),
            failed_checks=tuple(check for check in failed if key in check.keys),
            is_postponed=key in history.postponed,
            is_ruled_out=field.critical and is_ruled_out(codebook, key, values),
            note=history.notes.get(key, ""),
        )
        if state.decision:
            # Of a field's reasons, only those that people's own values or a lost side brought about reopen it.
            old_news = {Why.ROW_NOT_FOUND(), *overridden, *(found.suggestions[key].reasons_to_check if found else ())}
            old_news.update(suggestion.verdict.reasons if suggestion.verdict else ())
            if state.decision.empty_reason:  # which answers any check that misses a value
                old_news.update(each for each in suggestion.reasons_to_check if each.code is Why.CHECK)
            state = replace(state, second_look=_second_look(state, state.decision, old_news))
        states[key] = state
    return RowState(stored.id, states, extracted, decided, found is not None)


def _row_without_text(stored: StoredRow, codebook: Codebook) -> Row:
    suggestions = {field.key: Suggestion() for field in codebook.fields}
    if codebook.rows == "side":
        reasons = () if stored.history.added else (Why.SIDE_GONE(),)
        rule = How.ADDED_BY_REVIEWER() if stored.history.added else None
        suggestions[SIDE] = Suggestion(stored.found_as or UNKNOWN_SIDE, rule=rule, reasons_to_check=reasons)
    elif codebook.rows == "specimen" and not stored.history.added:
        suggestions[codebook.fields[0].key] = Suggestion(reasons_to_check=(Why.SPECIMEN_GONE(),))
    return Row(stored.found_as, suggestions, stated=suggestions)


def _second_look(state: FieldState, decision: Decision, old_news: set[Reason]) -> tuple[Reason, ...]:
    known = {*old_news, *decision.seen.reasons_to_check}
    reasons = [reason for reason in state.suggestion.reasons_to_check if not reason.is_among(known)]
    if decision.verdict is Verdict.CORRECT:
        reasons += [check.reason for check in state.failed_checks if check.reason not in reasons]
    if state.suggestion.value not in (decision.seen.value, decision.value):
        now = state.suggestion.value
        reasons.insert(0, Why.NOW_SUGGESTED(display(state.field, now)) if now else Why.NOW_EMPTY())
    return tuple(reasons)
