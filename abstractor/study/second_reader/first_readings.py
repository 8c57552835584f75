"""The first reader's own values, which stay to be compared whatever is decided later."""

from sqlite3 import Connection

from abstractor.codebook.model import SIDE
from abstractor.study.review.report import Review
from abstractor.study.second_reader.second_readings import Answer, Reading
from abstractor.study.tables import second_readers
from abstractor.study.tables.history import ActionKind, Verdict
from abstractor.study.tables.selection import Selection


def first_reading(db: Connection, review: Review) -> Reading:
    """This study's decisions, less adjudications and less any change of mind after a second reading came in."""
    seen_after = second_readers.seen_after(db, review.report_id)
    added_later = second_readers.rows_added_by_adjudication(db, review.report_id)
    name = review.codebook.name if review.codebook else ""
    sides = {row.id: row.side for row in review.rows}
    rows: dict[int, dict[str, Answer]] = {}
    removed_later = {}
    actions = second_readers.row_actions(db, review.report_id, name)
    for action_id, kind, row_id, found_as, is_ruling, reviewer, key, value, verdict, reason, selection in actions:
        is_later = seen_after is not None and action_id > seen_after
        answers = rows.setdefault(row_id, {})
        if kind == ActionKind.ADD_ROW and is_later and row_id not in removed_later:
            added_later.add(row_id)
        elif kind == ActionKind.REMOVE_ROW and (is_ruling or (is_later and answers)):
            removed_later[row_id] = found_as
        elif verdict and not is_ruling and not (is_later and key in answers):
            answers[key] = Answer(
                value=value,
                in_bulk=verdict == Verdict.BULK_ACCEPT,
                empty_reason=reason or "",
                note=review.row(row_id).fields[key].note
                if row_id in sides and key in review.row(row_id).fields
                else "",
                selection=Selection.model_validate_json(selection) if selection else None,
                reviewer=reviewer,
            )
    order = list(sides)
    for row_id in sorted(removed_later.keys() - sides.keys()):
        order.insert(sum(other < row_id for other in order), row_id)
    rows = {row_id: rows.get(row_id, {}) for row_id in order if row_id not in added_later}
    keys = {field.key for field in review.codebook.fields} if review.codebook else set()
    postponed = {(row.id, key) for row in review.rows for key, state in row.fields.items() if state.is_postponed}
    sides = removed_later | sides
    return Reading(
        codebook=name,
        rows=rows,
        sides={row_id: answers[SIDE].value if SIDE in answers else sides[row_id] for row_id, answers in rows.items()},
        is_finished=all(key in answers or (at, key) in postponed for at, answers in rows.items() for key in keys),
    )
