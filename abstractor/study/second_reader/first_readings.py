"""The first reader's own values, which stay to be compared whatever is decided later."""

from sqlite3 import Connection

from abstractor.codebook.model import SIDE
from abstractor.study.review.report import Review
from abstractor.study.second_reader.second_readings import Answer, Reading
from abstractor.study.tables.history import ActionKind, Verdict
from abstractor.study.tables.selection import Selection


def first_reading(db: Connection, review: Review) -> Reading:
    """This study's decisions, less adjudications and less any change of mind after a second reading came in."""
    (seen_after,) = db.execute(  # None too where the first reader began only afterwards
        "SELECT min(seen_after) FROM sample_reports WHERE report_id = ?1 AND seen_after >= "
        "(SELECT min(a.id) FROM actions_in_force a JOIN decisions ON action_id = a.id WHERE report_id = ?1)",
        (review.report_id,),
    ).fetchone()
    query = "SELECT first_row FROM adjudications WHERE report_id = ? AND field = '' AND first_value = ''"
    added_later = {row_id for (row_id,) in db.execute(query, (review.report_id,))}
    name = review.codebook.name if review.codebook else ""
    sides = {row.id: row.side for row in review.rows}
    rows: dict[int, dict[str, Answer]] = {}
    removed_later = {}
    for action_id, kind, row_id, found_as, is_ruling, reviewer, key, value, verdict, reason, selection in db.execute(
        "SELECT a.id, kind, a.row_id, found_as, j.action_id, reviewer, d.field, value, verdict, empty_reason, "
        "selection FROM actions_in_force a JOIN report_rows r ON r.id = a.row_id "
        "LEFT JOIN decisions d ON d.action_id = a.id LEFT JOIN adjudications j ON j.action_id = a.id "
        "WHERE a.report_id = ? AND codebook = ? ORDER BY a.id",
        (review.report_id, name),
    ).fetchall():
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
