"""What a reviewer is asked about one field: a note, or why a value stands against a cross-check."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from abstractor.codebook.values import display
from abstractor.reasons import worded
from abstractor.study.review.cross_checks import FailedCheck
from abstractor.study.review.field_state import FieldState
from abstractor.study.review.report import RowState
from abstractor.study.tables.history import Override
from abstractor.ui.widgets.controls import button, line_edit
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import caption, label
from abstractor.ui.widgets.status_styles import shown_value

_USUAL_REASON = "The report says so"


class NoteDialog(Dialog):
    def __init__(self, parent: QWidget, state: FieldState) -> None:
        super().__init__(parent, f"Note on {state.field.label}", "It stays with this field, and appears in exports.")
        self.note = line_edit("Note", state.note)
        self.column.addWidget(self.note)
        self.end_with("Save")


class OverrideDialog(Dialog):
    overridden = Signal(object)  # an Override
    other_chosen = Signal(str)  # the key of the field to correct next

    def __init__(self, parent: QWidget, row: RowState, key: str, value: str, failed: Sequence[FailedCheck]) -> None:
        field = row.fields[key].field
        super().__init__(parent, f"{field.label}: {display(field, value)}")
        self._checks = tuple(check.reason for check in failed)
        self.column.addWidget(label("\n".join(worded(self._checks)), "warning", wrap=True))
        others = dict.fromkeys(other for check in failed for other in check.keys if other != key)
        self.others = [row.fields[other] for other in others]
        for number, state in enumerate(self.others, 1):
            text = caption(f"Save it, and correct {state.field.label} ({shown_value(state)}) next")
            correct = button(f"Alt+&{number}   {text}", partial(self._go_to_other, state.field.key))
            correct.setStyleSheet("text-align: left")
            self.column.addWidget(correct)
        self.column.addSpacing(4)
        self.column.addWidget(label("If the values are right, say why. The reason appears in exports.", wrap=True))
        self.reason = line_edit("Reason")
        self.column.addWidget(self.reason)
        usual = button(f"&{_USUAL_REASON}  Alt+T", self._give_usual_reason)
        save = self.end_with("Override", usual)
        save.setEnabled(False)
        self.reason.textChanged.connect(lambda text: save.setEnabled(bool(text.strip())))
        self.reason.setFocus()

    def accept(self) -> None:
        if reason := self.reason.text().strip():
            super().accept()
            self.overridden.emit(Override(checks=self._checks, reason=reason))

    def _give_usual_reason(self) -> None:
        self.reason.setText(_USUAL_REASON)
        self.accept()

    def _go_to_other(self, key: str) -> None:
        self.reject()
        self.other_chosen.emit(key)
