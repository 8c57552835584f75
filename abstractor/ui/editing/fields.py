"""The list of fields, the chosen one's forms, and its preview."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from abstractor.exchange.codebooks.source import add_field
from abstractor.ui.editing.draft import Draft, InUse
from abstractor.ui.editing.field_form import FieldForm
from abstractor.ui.editing.parts import Adder, beside, column, retitle, row
from abstractor.ui.editing.preview import PreviewPane
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.notices import Notice
from abstractor.ui.widgets.plain_text import set_or_hide


class FieldsPage(QWidget):
    def __init__(self, draft: Draft, preview: PreviewPane) -> None:
        super().__init__()
        self._draft = draft
        self._preview = preview
        self.list = QListWidget()
        self.list.setAccessibleName("Fields")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_field)
        self.adder = Adder("New field", self._add)
        self.remove_button = button("Remove", self._remove, "Remove the field")
        self.up_button = button("↑", lambda: self._move(-1), "Move the field up")
        self.down_button = button("↓", lambda: self._move(1), "Move the field down")
        self._actions = row(self.remove_button, self.up_button, self.down_button)
        listing = column(self.list, self.adder, self._actions)
        listing.setFixedWidth(220)
        self.form = FieldForm(draft)
        self.problem = problem_label("warning")
        self._empty = Notice()
        self._empty.tell("No fields yet", "Type a name on the left, or take one from Unused labels.")
        layout = beside(listing, self)
        layout.addWidget(column(self.form, self._empty, self.problem, stretched=-1), 6)
        layout.addWidget(preview, 5)
        draft.replaced.connect(lambda: self.go_to(0))
        draft.changed.connect(self._refresh)

    def go_to(self, index: int, choice: int | None = None) -> None:
        self._refresh()
        self.list.setCurrentRow(min(index, self.list.count() - 1))
        self._show_field()
        if choice is not None:
            self.form.setCurrentWidget(self.form.choices)
            self.form.choices.table.selectRow(choice)

    def _refresh(self) -> None:
        fields, at = self._draft.fields, self.list.currentRow()
        retitle(self.list, [field["label"] for field in fields], lambda i: bool(self._draft.problems_in("fields", i)))
        messages = [
            f"{fields[at]['choices'][int(place[3])]['label']}: {message}" if place[2:3] == ("choices",) else message
            for place, message, *_ in self._draft.problems_in("fields", at)
        ]
        set_or_hide(self.problem, "\n".join(messages))

    def _show_field(self) -> None:
        at = self.list.currentRow()
        is_there = 0 <= at < len(self._draft.fields)
        self.form.setVisible(is_there)
        self._empty.setHidden(is_there)
        self._actions.setEnabled(is_there)
        if is_there:
            self.form.show_field(at)
        self._preview.show_field(self._draft.fields[at]["key"] if is_there else "")
        self._refresh()

    def _add(self, name: str) -> None:
        add_field(self._draft.settings, name)
        self._draft.touch()
        self.go_to(len(self._draft.fields))
        self.form.setCurrentIndex(0)
        self.form.kind.setFocus()

    def _remove(self) -> None:
        at = self.list.currentRow()
        try:
            self._draft.remove_field(at)
        except InUse as error:
            set_or_hide(self.problem, str(error))
        else:
            self.go_to(at)

    def _move(self, step: int) -> None:
        fields, at = self._draft.fields, self.list.currentRow()
        if 0 <= at + step < len(fields):
            fields.insert(at + step, fields.pop(at))
            self._draft.touch()
            self.go_to(at + step)
