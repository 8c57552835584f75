"""The order in which Enter leads through a report: each side's marked fields, its critical ones, then the rest."""

from enum import Enum, auto
from typing import NamedTuple

from abstractor.study.review.field_state import Priority
from abstractor.study.review.report import Review, RowState

Position = tuple[int, str]  # a row's id and a field's key


class Step(Enum):
    FIELD = auto()
    BULK = auto()  # the fields that one step accepts are on show together
    END = auto()  # nothing is due in this report


class Stop(NamedTuple):
    position: Position
    step: Step = Step.FIELD


def first_stop(review: Review) -> Stop | None:
    """Whoever opens a report in which only postponed fields are left has come for those."""
    if not review.rows:
        return None
    stop = next_stop(review, None)
    postponed = [(row.id, state.field.key) for row in review.rows for state in row.in_order if state.is_postponed]
    return Stop(postponed[0]) if stop.step is Step.END and postponed else stop


def next_stop(review: Review, position: Position | None, one_by_one: bool = False) -> Stop:
    """`one_by_one` goes on among the rest, for a reviewer who has begun to take them singly."""
    here = review.row(position[0]) if position else review.rows[0]
    if position and one_by_one and here.fields[position[1]].priority is Priority.BULK:
        keys = _keys(here)
        for key in keys[keys.index(position[1]) + 1 :]:
            if here.fields[key].is_due:
                return Stop((here.id, key))
    for row in (here, *(row for row in review.rows if row is not here)):
        keys = _keys(row)
        start = keys.index(position[1]) + 1 if position and row is here else 0
        for key in keys[start:] + keys[:start]:
            if row.fields[key].is_due and row.fields[key].priority is not Priority.BULK:
                return Stop((row.id, key))
        if bulk := row.bulk():
            return Stop((row.id, bulk[0].field.key), Step.BULK)
    return Stop(position or (here.id, _keys(here)[0]), Step.END)


def _keys(row: RowState) -> list[str]:
    return [state.field.key for state in row.in_order]
