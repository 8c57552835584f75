"""What the lists and tables of a whole study keep of a report."""

from abstractor.study.review.report import Review
from abstractor.study.tables.caches.progress import ReportSummary
from abstractor.study.tables.caches.row_values import RowValues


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


def searchable_text(review: Review) -> str:
    notes = [f"Note: {state.note}" for row in review.rows for state in row.fields.values() if state.note]
    return " ".join(" ".join([review.text.text, *notes, f"({review.name})"]).split())
