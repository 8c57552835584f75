"""What the lists and tables of a whole study keep of a report."""

from collections.abc import Sequence

from abstractor.codebook.model import SIDE
from abstractor.codebook.values import display
from abstractor.reading.page_parts import joined
from abstractor.spans import Span
from abstractor.study.review.field_state import FieldState
from abstractor.study.review.report import Review, RowState
from abstractor.study.tables.caches.disputed_values import DisputedValue
from abstractor.study.tables.caches.progress import ReportSummary
from abstractor.study.tables.caches.row_values import RowValues

_PIECES_QUOTED = 3
_AROUND = 24  # characters on each side of a piece


def summarise(review: Review) -> ReportSummary:
    states = [state for row in review.rows for state in row.fields.values()]
    return ReportSummary(
        review.report_id,
        review.name,
        review.codebook.title if review.codebook else "",
        len(states),
        sum(state.is_settled for state in states),
        sum(bool(state.reasons_to_check) and state.is_due for state in states),
        sum(state.is_postponed for state in states),
        len(review.text.problems),
    )


def row_values(review: Review) -> list[RowValues]:
    return [
        RowValues(
            review.report_id,
            row.id,
            review.name,
            tuple(state.value for state in row.fields.values()),
            "".join(state.status_code for state in row.fields.values()),
            tuple(key for key, state in row.fields.items() if state.note),
        )
        for row in sorted(review.rows, key=lambda row: row.id)
    ]


def disputed(review: Review) -> list[DisputedValue]:
    def line(row: RowState, state: FieldState, decided: str, suggested: str) -> DisputedValue:
        side = _shown(_naming(row)) if len(review.rows) > 1 and row not in review.new_rows else ""
        key = "" if row in review.new_rows else state.field.key
        evidence = _quoted(review.text.text, state.suggestion.evidence) if row.is_found else ""
        return DisputedValue(
            review.name, review.report_id, row.id, side, key, state.field.label, decided, suggested, evidence
        )

    lines = []
    for row in review.rows:
        for state in row.fields.values():
            if state.is_disputed:
                now = display(state.field, state.suggestion.value) or "Empty"
                lines.append(line(row, state, _shown(state), now if row.is_found else "No such row"))
    return lines + [line(row, _naming(row), "No such row", _shown(_naming(row))) for row in review.new_rows]


def _quoted(text: str, evidence: Sequence[Span]) -> str:
    """With the whole words around each piece, since a bare figure tells nobody anything."""
    wider = [Span(max(start - _AROUND, 0), end + _AROUND) for start, end in evidence[:_PIECES_QUOTED]]
    pieces = []
    for start, end in joined(wider):
        words = text[start:end].split()
        pieces.append(" ".join(words[start > 0 : len(words) - (end < len(text))] or words))
    return " … ".join(pieces)


def _naming(row: RowState) -> FieldState:
    """The field that tells it from the report's other rows."""
    return row.fields.get(SIDE) or next(iter(row.fields.values()))


def _shown(state: FieldState) -> str:
    return display(state.field, state.value) or "Empty"


def searchable_text(review: Review) -> str:
    notes = [f"Note: {state.note}" for row in review.rows for state in row.fields.values() if state.note]
    return " ".join(" ".join([review.text.text, *notes, f"({review.name})"]).split())
