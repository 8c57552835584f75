"""Settling the differences between the first reader and a second. Each ruling is a decision, with its reason."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from sqlite3 import Connection

from abstractor.agreement.pairing import Entry, agree, match_rows
from abstractor.codebook.model import SIDE, Field
from abstractor.study.batches import Watcher, typed_reviews
from abstractor.study.review.report import Review
from abstractor.study.second_reader.first_readings import first_reading
from abstractor.study.second_reader.second_readings import Answer, Reading, second_reading
from abstractor.study.study import Refused, Study
from abstractor.study.tables import history, second_readers
from abstractor.study.tables.history import ActionKind, EmptyReason, Override
from abstractor.study.tables.second_readers import reports_read_by

PRESENT = "present"  # the value of a row, where the readers differ on whether there is one


@dataclass(frozen=True, slots=True)
class Dispute:
    report_id: int
    report: str
    row: str  # the side or specimen
    field: Field | None  # None where only one reader has the row
    first: Answer
    second: Answer
    sample_id: int
    row_id: int | None  # None until a row that only the second reader has is added
    second_row: int | None
    after_row: int = 0  # where that row would be added
    ruling: str | None = None  # the study's value, once it is adjudicated
    reason: str = ""

    @property
    def key(self) -> str:
        return self.field.key if self.field else ""


def entries_of(review: Review, reading: Reading, is_ours: bool) -> list[Entry]:
    """`is_ours` says that its rows have this study's ids."""
    has_specimens = review.codebook is not None and review.codebook.rows == "specimen"
    return [
        Entry(
            review.report_id,
            review.name,
            f"specimen {number}" if has_specimens else reading.sides[row_id],
            {key: answer.value for key, answer in answers.items()},
            row_id if is_ours else 0,
            reading.is_finished,
        )
        for number, (row_id, answers) in enumerate(reading.rows.items(), 1)
    ]


def all_disputes(study: Study, reader: str, watcher: Watcher) -> list[Dispute]:
    report_ids = study.database.run(reports_read_by, reader)
    return [found for review in typed_reviews(study, watcher, report_ids) for found in disputes(study, review, reader)]


def disputes(study: Study, review: Review, reader: str) -> list[Dispute]:
    """Settled ones too. One comes up again when a newer file gives the second reader's value anew."""
    with study.database.transaction() as db:
        second = second_reading(db, review.report_id, reader)
        if not second or not second.reading.rows:
            return []
        first = first_reading(db, review)
        rulings = second_readers.adjudications(db, review.report_id, second.sample_id)
    rows = {row.id: row for row in review.rows}
    added = {second_row: row_id for row_id, second_row, key in rulings if not key and second_row and row_id in rows}
    found = []
    for dispute in _differences(review, first, second.reading, second.sample_id, added):
        value, reason = rulings.get((dispute.row_id, dispute.second_row, dispute.key), (None, ""))
        row = rows.get(dispute.row_id or 0)
        if dispute.field and not row:
            continue  # it has been removed since
        if value == dispute.second.value:
            ruling = row.fields[dispute.key].value if row and dispute.field else PRESENT if row else ""
            dispute = replace(dispute, ruling=ruling, reason=reason)
        found.append(dispute)
    return found


def _differences(
    review: Review, first: Reading, second: Reading, sample_id: int, added: dict[int, int]
) -> Iterator[Dispute]:
    if not review.codebook:
        return
    nothing, present = Answer(value=""), Answer(value=PRESENT)
    after_row = review.rows[0].id if review.rows else 0
    for ours, theirs in match_rows(review.codebook, entries_of(review, first, True), entries_of(review, second, True)):
        row_id = ours.row_id if ours else added.get(theirs.row_id) if theirs else None
        row, second_row = (ours.key if ours else theirs.key if theirs else ""), theirs.row_id if theirs else None
        about = Dispute(review.report_id, review.name, row, None, nothing, nothing, sample_id, row_id, second_row)
        if ours and not theirs and second.is_finished and ours.values:
            yield replace(about, first=present)
        if theirs and not ours and first.is_finished and theirs.values:
            yield replace(about, second=present, after_row=after_row)
        after_row = row_id if row_id and any(each.id == row_id for each in review.rows) else after_row
        if not (theirs and row_id):
            continue
        for field in review.codebook.fields:
            one = first.rows[row_id].get(field.key) if ours else None if field.key == SIDE else nothing
            another = second.rows[theirs.row_id].get(field.key)
            if one and another and not agree(field, one.value, another.value):
                yield replace(about, field=field, first=one, second=another)


def adjudicate(study: Study, dispute: Dispute, answer: Answer, reason: str) -> Review:
    """`answer` is either reader's, or a third."""
    if not (reason := " ".join(reason.split())):
        raise Refused("Give the reason. It is kept in the history of this value.")
    note, review, row_id = f"Adjudicated: {reason}", study.review(dispute.report_id), dispute.row_id
    if not any(row.id == row_id for row in review.rows):
        if dispute.field:
            raise Refused(f"{dispute.report} has changed, and no longer has this row. Open the differences again.")
        row_id = None
    with study.database.transaction() as db:
        if dispute.field and row_id:
            _decide(study, review, row_id, dispute.key, answer, note)
        else:
            row_id = _rule_on_row(study, db, review, dispute, row_id, bool(answer.value), note)
        cell, values = (row_id, dispute.second_row, dispute.key), (dispute.first.value, dispute.second.value)
        second_readers.add_adjudication(db, dispute.report_id, dispute.sample_id, cell, values, reason)
        return study.review(dispute.report_id)


def _decide(study: Study, review: Review, row_id: int, key: str, answer: Answer, note: str) -> None:
    """A failed cross-check is not overridden by a ruling: the value then stays up for a second look."""
    earlier = review.row(row_id).fields[key].decision
    override: Override | None = earlier.override if earlier and earlier.value == answer.value else None
    empty_reason = EmptyReason(answer.empty_reason) if answer.empty_reason else None
    study.decide(review, row_id, key, answer.value, empty_reason, answer.selection, override, why=note)


def _rule_on_row(
    study: Study, db: Connection, review: Review, dispute: Dispute, row_id: int | None, is_wanted: bool, note: str
) -> int | None:
    """Returns the row that the ruling is filed under. Only the second reader's rows are ever added."""
    has_sides = review.codebook is not None and review.codebook.rows == "side"
    if is_wanted and not row_id:
        if dispute.first.value:
            raise Refused("This row has been removed. Undo that, or add it again in the report.")
        if not has_sides:
            return study.add_specimen(review, dispute.after_row, why=note)
        if not any(row.side == dispute.row for row in review.rows):
            review = study.add_side(review, dispute.row)
        row_id = next(row.id for row in review.rows if row.side == dispute.row)
        _decide(study, review, row_id, SIDE, Answer(value=dispute.row), note)
    elif row_id and not is_wanted:
        if len(review.rows) < 2:
            raise Refused("A report keeps at least one row. Add the right one first.")
        history.add_action(db, review.report_id, ActionKind.REMOVE_ROW, study.reviewer, row_id, note=note)
    else:  # the rows stay as they are, which is said by deciding a value of theirs again
        row = review.row(row_id) if row_id else review.rows[0]
        state = row.fields[SIDE] if has_sides else next(iter(row.fields.values()))
        earlier = state.decision
        same = Answer(
            value=state.value,
            empty_reason=(earlier and earlier.empty_reason) or "",
            selection=earlier.selection if earlier else None,
        )
        _decide(study, review, row.id, state.field.key, same, note)
    return row_id if dispute.second_row and is_wanted else dispute.row_id if dispute.first.value else None
