"""From a key, a typed value or a selection to a decision, by way of the cross-checks."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal

from abstractor.errors import AbstractorError
from abstractor.reasons import worded
from abstractor.study.review.cross_checks import FailedCheck
from abstractor.study.tables.history import EmptyReason, Override
from abstractor.study.tables.selection import Selection
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.review import answers
from abstractor.ui.review.field_card import FieldCard
from abstractor.ui.review.field_dialogs import NoteDialog, OverrideDialog
from abstractor.ui.widgets.plain_text import set_or_hide


class Deciding(QObject):
    saved = Signal()

    def __init__(self, navigator: Navigator, card: FieldCard) -> None:
        super().__init__(card)
        self._navigator = navigator
        self._card = card
        card.picked.connect(self.decide)
        card.editor.textChanged.connect(self._check_typing)

    @property
    def is_typing(self) -> bool:
        return bool(self._card.editor.text().strip() or self._card.selection)

    def take_selection(self, selection: Selection) -> None:
        review, state = self._navigator.review, self._navigator.state
        if review and state:
            self._card.take_selection(selection, self._navigator.study.code(review, state.field.key, selection))

    def enter(self) -> None:
        """Saves what has been typed, or else confirms what the field shows."""
        state, typed = self._navigator.state, self._card.editor.text()
        if not state:
            return
        if typed.strip():
            self._telling_errors(lambda: self.decide(answers.value_of(state.field, typed)))
        elif self._card.selection:
            set_or_hide(self._card.problem, "Type or pick the value that your evidence gives. Esc drops it.")
        elif state.second_look and state.failed_checks and state.decision:
            self._ask_for_override(state.value, list(state.failed_checks), state.decision.selection)
        else:
            self._telling_errors(self._navigator.accept)

    def decide(self, value: str, reason: EmptyReason | None = None) -> None:
        if failed := self._failed_by(value):
            self._ask_for_override(value, failed, self._card.selection)
        else:
            self._save(partial(self._navigator.decide, value, reason, self._card.selection))

    def ask_for_note(self) -> None:
        review, position, state = self._navigator.review, self._navigator.position, self._navigator.state
        if review and position and state:
            dialog = NoteDialog(self._card, state)
            dialog.accepted.connect(lambda: self._navigator.leave_note(review.report_id, position, dialog.note.text()))
            dialog.open()

    def _failed_by(self, value: str) -> list[FailedCheck]:
        review, position = self._navigator.review, self._navigator.position
        return self._navigator.study.checks_failed_by(review, *position, value) if review and position and value else []

    def _check_typing(self, typed: str) -> None:
        failed = []
        if (state := self._navigator.state) and typed.strip():
            with suppress(AbstractorError):  # it is not a value yet
                failed = self._failed_by(answers.value_of(state.field, typed))
        set_or_hide(self._card.conflicts, "\n".join(worded(check.reason for check in failed)))

    def _ask_for_override(self, value: str, failed: list[FailedCheck], selection: Selection | None) -> None:
        row, position = self._navigator.row, self._navigator.position
        if not (row and position):
            return

        def save(override: Override | None = None, then_to: str = "") -> None:
            if self._navigator.position == position:  # background work can move it while the dialog is open
                self._save(partial(self._navigator.decide, value, None, selection, override, then_to))

        dialog = OverrideDialog(self._card, row, position[1], value, failed)
        dialog.overridden.connect(lambda override: save(override=override))
        dialog.other_chosen.connect(lambda key: save(then_to=key))
        dialog.open()

    def _save(self, decide: Callable[[], object]) -> None:
        if self._telling_errors(decide):
            self.saved.emit()

    def _telling_errors(self, act: Callable[[], object]) -> bool:
        try:
            act()
        except AbstractorError as error:
            set_or_hide(self._card.problem, str(error))
            return False
        return True
