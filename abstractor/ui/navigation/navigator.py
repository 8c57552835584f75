"""Where the reviewer is, and what each step of review does from there. The panes only show this."""

from PySide6.QtCore import QObject, Signal

from abstractor.reading.layers import Replacement
from abstractor.reading.page import Page
from abstractor.study.review.field_state import FieldState
from abstractor.study.review.report import Review, RowState
from abstractor.study.study import Study
from abstractor.study.tables.history import Action, ActionKind, EmptyReason, Override, Verdict
from abstractor.study.tables.selection import Selection
from abstractor.ui.navigation.field_order import Position, Step, Stop, first_stop, next_stop

_ACTIONS = {
    ActionKind.DECIDE: "the decision",
    ActionKind.ACCEPT_IN_BULK: "accepting the rest",
    ActionKind.POSTPONE: "the postponement",
    ActionKind.NOTE: "the note",
    ActionKind.KEEP: "keeping what was decided",
    ActionKind.ADD_ROW: "adding a row",
    ActionKind.REMOVE_ROW: "removing a row",
    ActionKind.EDIT_TEXT: "an edit of the text",
    ActionKind.READ_PAGE: "the new reading of a page",
    ActionKind.SET_TYPE: "the change of report type or codebook",
    ActionKind.CHANGE_FIXES: "the change to the remembered fixes",
    ActionKind.CHANGE_LESSONS: "the change to the lessons",
    ActionKind.GIVE_REASON: "the reason",
    ActionKind.LINK: "the change to links or pages",
}


class Navigator(QObject):
    about_to_act = Signal()  # the last chance to save typing in the text
    review_changed = Signal()
    field_changed = Signal()
    study_changed = Signal()  # by an undo or redo that concerns other reports too
    decided = Signal(object, int, list)  # the review as it was before, a row, and the keys of its decided fields
    undone = Signal(object)  # an Action
    moved_across_reports = Signal(int)  # a move up or down, while one field is being reviewed across reports
    said = Signal(str)

    def __init__(self, study: Study, parent: QObject) -> None:
        super().__init__(parent)
        self.study = study
        self.review: Review | None = None
        self.position: Position | None = None
        self.at = Step.FIELD
        self.is_across_reports = False
        self.is_typing_in_bulk = False  # then a refresh must not lead the next key to some field

    @property
    def row(self) -> RowState | None:
        return self.review.row(self.position[0]) if self.review and self.position else None

    @property
    def state(self) -> FieldState | None:
        return self.row.fields[self.position[1]] if self.row and self.position else None

    @property
    def is_finished(self) -> bool:
        """Whether Enter leads out of this report."""
        if self.is_across_reports or not (state := self.state):
            return False
        has_nothing_to_ask = state.is_settled and not state.is_disputed
        return self.at is Step.END or (has_nothing_to_ask and not any(each.is_due for each in self._states().values()))

    def open(self, report_id: int | None, position: Position | None = None) -> None:
        self.about_to_act.emit()
        self._show(None if report_id is None else self.study.review(report_id), position)

    def refresh(self) -> None:
        if self.review:
            self.open(self.review.report_id)

    def resume(self) -> None:
        if self.review and (stop := first_stop(self.review)) and stop != (self.position, self.at):
            self.go_to(*stop)

    def go_to(self, position: Position, step: Step = Step.FIELD) -> None:
        if position in self._states():
            self.position, self.at = position, step
            self.field_changed.emit()

    def step(self, by: int) -> None:
        positions = list(self._states())
        if self.is_across_reports:
            self.moved_across_reports.emit(by)
        elif self.position:
            index = positions.index(self.position) + (0 if self.at is Step.BULK and by > 0 else by)
            self.go_to(positions[min(max(index, 0), len(positions) - 1)])

    def to_next_marked(self) -> None:
        states = self._states()
        positions = list(states)
        start = positions.index(self.position) + 1 if self.position else 0
        for position in positions[start:] + positions[:start]:
            if states[position].reasons_to_check or states[position].is_postponed:
                self.go_to(position)
                return
        self.said.emit("No field of this report is marked for checking or postponed.")

    def to_bulk(self) -> None:
        if (row := self.row) and (bulk := row.bulk() or row.bulk(with_critical=True)):
            self.go_to((row.id, bulk[0].field.key), Step.BULK)
        else:
            self.said.emit("Nothing is left here that can be accepted in one step.")

    def to_row(self, index: int) -> None:
        if self.review and self.position:
            self.go_to((self.review.rows[index % len(self.review.rows)].id, self.position[1]))

    def to_other_side(self) -> None:
        if self.review and self.row:
            self.to_row(self.review.rows.index(self.row) + 1)

    def accept(self) -> None:
        """Confirms what the field shows: the suggestion, or a decision that is up for a second look."""
        if not (state := self.state):
            return
        if not (earlier := state.decision):
            self.decide(state.value)
        elif state.is_settled and state.is_disputed and self.review and self.position:
            self._show(self.study.keep_as_decided(self.review, *self.position), self.position)
            self._move_on(one_by_one=True)
        elif state.is_settled and earlier.verdict is not Verdict.BULK_ACCEPT:
            self._move_on(one_by_one=True)
        else:
            self.decide(state.value, earlier.empty_reason, earlier.selection, earlier.override)

    def decide(
        self,
        value: str,
        reason: EmptyReason | None = None,
        selection: Selection | None = None,
        override: Override | None = None,
        then_to: str = "",
    ) -> None:
        self.about_to_act.emit()
        if not (self.review and self.position):
            return
        before = self.review
        self._show(self.study.decide(before, *self.position, value, reason, selection, override), self.position)
        self.decided.emit(before, self.position[0], [self.position[1]])
        if then_to:
            self.go_to((self.position[0], then_to))
        elif self.state and self.state.is_settled:  # one that is up for a second look stays in view
            self._move_on(one_by_one=self.state.value == self.state.suggestion.value and not reason)

    def accept_in_bulk(self, with_critical: bool) -> None:
        self.about_to_act.emit()
        if self.review and self.position and self.at is Step.BULK:
            before, row_id = self.review, self.position[0]
            self._show(self.study.accept_in_bulk(before, row_id, with_critical))
            self.decided.emit(before, row_id, [state.field.key for state in before.row(row_id).bulk(with_critical)])

    def postpone(self) -> None:
        self.about_to_act.emit()
        if self.review and self.position and self.state:
            if not self.state.is_postponed:
                self._show(self.study.postpone(self.review, *self.position), self.position)
            self._move_on()

    def leave_note(self, report_id: int, position: Position, note: str) -> None:
        self.about_to_act.emit()
        self._show(self.study.leave_note(self.study.review(report_id), *position, note), position)

    def add_side(self, side: str) -> None:
        self.about_to_act.emit()
        if self.review:
            self._show(self.study.add_side(self.review, side))
            added = next(row for row in reversed(self.review.rows) if row.side == side)
            self.go_to((added.id, added.in_order[0].field.key))

    def remove_side(self) -> None:
        self.about_to_act.emit()
        if self.review and self.position:
            self._show(self.study.remove_side(self.review, self.position[0]))
            self.said.emit("The side was removed. Undo brings it back with its decisions.")

    def edit_text(self, text: str) -> None:
        if self.review:
            self._show(self.study.edit_text(self.review, text))

    def undo_correction(self, correction: Replacement) -> None:
        self.about_to_act.emit()
        if self.review:
            self._show(self.study.undo_correction(self.review, correction))

    def replace_page(self, report_id: int, position: int, page: Page) -> None:
        """The reviewer may have gone on to another report while the page was being read."""
        self.about_to_act.emit()
        review = self.study.replace_page(report_id, position, page)
        if self.review and self.review.report_id == report_id:
            self._show(review)

    def undo(self) -> None:
        self.about_to_act.emit()
        if action := self.study.undo():
            self.undone.emit(action)
        self._follow(action, "Undid", "There is nothing to undo.")

    def redo(self) -> None:
        self.about_to_act.emit()
        self._follow(self.study.redo(), "Redid", "There is nothing to redo.")

    def _follow(self, action: Action | None, verb: str, otherwise: str) -> None:
        if not action:
            self.said.emit(otherwise)
            return
        what = _ACTIONS[action.kind]
        if action.report_id is None:
            self.study_changed.emit()
        else:
            review = self.study.review(action.report_id)
            position = (action.row_id, action.field) if action.row_id and action.field else None
            self._show(review, position)
            if self.state and self.position == position:
                what += f" on {self.state.field.label}"
            elif action.kind is ActionKind.ACCEPT_IN_BULK and not self.is_across_reports:
                for row in review.rows:
                    if row.id == action.row_id and (bulk := row.bulk()):
                        self.go_to((row.id, bulk[0].field.key), Step.BULK)
            what += f" in {review.name}"
        self.said.emit(f"{verb} {what}.")

    def _show(self, review: Review | None, position: Position | None = None) -> None:
        self.review = review
        states = self._states()
        stop: Stop | None
        if position and position in states:
            stop = Stop(position)
        elif review and self.position and self.position in states:  # row ids differ between reports
            stays = self.at is Step.FIELD or self.is_typing_in_bulk
            stop = Stop(self.position, self.at) if stays else next_stop(review, self.position)
        else:
            stop = first_stop(review) if review else None
        self.position = stop.position if stop else None
        self.at = stop.step if stop and not self.is_across_reports else Step.FIELD
        self.review_changed.emit()
        self.field_changed.emit()

    def _move_on(self, one_by_one: bool = False) -> None:
        if self.is_across_reports:
            self.moved_across_reports.emit(1)
        elif self.review:
            self.go_to(*next_stop(self.review, self.position, one_by_one))

    def _states(self) -> dict[Position, FieldState]:
        rows = self.review.rows if self.review else ()
        return {(row.id, state.field.key): state for row in rows for state in row.in_order}
