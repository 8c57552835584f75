"""The fields that one step accepts, all on show for a glance before it."""

from itertools import accumulate

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QLineEdit, QPushButton, QScrollBar, QVBoxLayout, QWidget

from abstractor.study.review.field_state import FieldState
from abstractor.study.review.report import RowState
from abstractor.ui.review.field_list import FieldList
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.pane_frame import fill
from abstractor.ui.widgets.plain_text import counted, cut, label, set_or_hide
from abstractor.ui.widgets.theme import Theme

_LONGEST_NAME = 36
_LETTERS_OF_NAMES = 760  # what leaves a small screen room for the values


class BulkCard(QWidget):
    scope_changed = Signal()

    def __init__(self, commands: Commands, theme: Theme) -> None:
        super().__init__()
        self._row: RowState | None = None
        self.title = label(style="title", wrap=True)
        self.button = QPushButton()
        self.button.setDefault(True)
        self.button.clicked.connect(commands[Command.ACCEPT].trigger)
        self.with_critical = QCheckBox()
        self.with_critical.clicked.connect(self.scope_changed)
        self.list = FieldList(theme, is_glance=True)
        self.list.typed.connect(self._begin_typing)
        self.editor = QLineEdit()
        self.editor.setAccessibleName("Value, for the field that you choose next")
        self.editor.hide()
        self.editor.textChanged.connect(self._follow_typing)
        self._aim: int | None = None  # which of the fields the typing is for
        self._roomy = self.list.verticalHeader().defaultSectionSize()
        self.list.verticalHeader().setMinimumSectionSize(1)
        self._bar = self.list.verticalScrollBar()
        for change in (self._bar.valueChanged, self._bar.rangeChanged):
            change.connect(self._name_button)
        self._name_button()
        self.empty = label(style="muted", wrap=True)
        self.empty.setMargin(8)
        top = QFrame()
        top.setObjectName("banner")
        column, heading = QVBoxLayout(top), QHBoxLayout()
        column.setContentsMargins(10, 6, 8, 6)
        column.setSpacing(2)
        heading.addWidget(self.title, 1)
        heading.addWidget(self.button)
        column.addLayout(heading)
        column.addWidget(self.with_critical)
        column.addWidget(self.editor)
        for control in (self.button, self.with_critical):
            control.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        fill(self, top, self.list, self.empty)
        self.setFocusProxy(self.list)

    @property
    def states(self) -> list[FieldState]:
        return self._row.bulk(self.with_critical.isChecked()) if self._row else []

    def show_row(self, row: RowState) -> None:
        if row is not self._row:
            self._row = row
            self.with_critical.setChecked(False)
            self._aim = None
        critical = len(row.bulk(with_critical=True)) - len(row.bulk())
        self.with_critical.setText(f"Include the {counted(critical, '&critical field')} too")
        self.with_critical.setVisible(critical > 0)
        states = self.states
        self.title.setText(f"Accept {counted(len(states), 'field')} in bulk?")
        self.list.when_empty = "No value was found for any of them." if states else ""
        self.button.setEnabled(bool(states))
        self.button.setHidden(self.is_typing)
        if self.is_typing:
            self.title.setText("Which field is this for? Click it, or press Down and then Enter. Esc drops it.")
            self.list.show_lines(self._candidates, self.aimed_at)
            self.empty.hide()
        else:
            self.list.show_lines([state for state in states if state.value], None)
            set_or_hide(self.empty, _empty_ones([state.field.label for state in states if not state.value]))
        self._fit()

    @property
    def is_typing(self) -> bool:
        return bool(self.editor.text())

    @property
    def aimed_at(self) -> FieldState | None:
        return None if self._aim is None else next(iter(self._candidates[self._aim :]), None)

    def aim(self, by: int) -> None:
        if self._row:
            self._aim = 0 if self._aim is None else max(min(self._aim + by, len(self._candidates) - 1), 0)
            self.show_row(self._row)

    @property
    def _candidates(self) -> list[FieldState]:
        """The lines that were on show stay where they were."""
        return sorted(self.states, key=lambda state: not state.value)

    def _begin_typing(self, character: str) -> None:
        """No line is current here, so it waits for the reviewer to say which."""
        self.editor.insert(character)
        self.editor.setFocus()

    def _follow_typing(self) -> None:
        if not self.is_typing:
            self._aim = None
            if self.editor.hasFocus():
                self.list.setFocus()
        self.editor.setVisible(self.is_typing)
        if self._row:
            self.show_row(self._row)

    def show_more(self) -> bool:
        """On a small screen Enter first pages down, so that no value is accepted without having been on show."""
        has_more = self._bar.value() < self._bar.maximum()
        self._bar.triggerAction(QScrollBar.SliderAction.SliderPageStepAdd)
        return has_more

    def _name_button(self) -> None:
        verb = "More" if self._bar.value() < self._bar.maximum() else "Accept"
        self.button.setText(f"{verb}  {Command.ACCEPT.keys[0]}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Lines close up so that one look takes in all of them."""
        if layout := self.layout():
            layout.activate()
        fitting = self.list.height() // max(self.list.model().rowCount(), 1)
        self.list.verticalHeader().setDefaultSectionSize(max(min(fitting, self._roomy), self.fontMetrics().height()))
        self.list.make_room_for_texts()
        self.list.doItemsLayout()  # so that the scroll bar tells at once what is out of sight


def _empty_ones(labels: list[str]) -> str:
    """An imported dictionary can have a hundred fields, named by whole questions."""
    names = [cut(text, _LONGEST_NAME).replace(" ", "\u00a0") for text in labels]
    fitting = sum(total <= _LETTERS_OF_NAMES for total in accumulate(map(len, names)))
    more = [f"and {len(names) - fitting:,} more"] if fitting < len(names) else []
    return f"Empty:  {' · '.join(names[:fitting] + more)}" if names else ""
