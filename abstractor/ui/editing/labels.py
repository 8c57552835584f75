"""The frequent labels that no field uses yet, each one step from a signpost or a field."""

import copy
from collections.abc import Iterator
from threading import Event

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QVBoxLayout, QWidget

from abstractor.codebook.settings import Settings
from abstractor.exchange.codebooks.source import (
    add_choice,
    add_field,
    add_words,
    find_yes_and_no,
    keyed,
)
from abstractor.learning.unused_labels import UnusedLabel, unused_labels
from abstractor.ui.editing.draft import Draft
from abstractor.ui.editing.field_form import KINDS
from abstractor.ui.editing.parts import row
from abstractor.ui.editing.sample import Sample
from abstractor.ui.widgets.controls import button
from abstractor.ui.widgets.lanes import Lane, until
from abstractor.ui.widgets.plain_text import caption, label
from abstractor.ui.widgets.text_table import SPARE, TextTable

_ANSWERS_SHOWN = 4
_STAND_IN = {"key": "no_field_yet", "label": "None", "kind": "date"}  # a codebook needs a field to load


class LabelsPage(QWidget):
    field_changed = Signal(int)

    def __init__(self, draft: Draft, sample: Sample) -> None:
        super().__init__()
        self._draft = draft
        self._sample = sample
        self.lane = Lane(self)
        self.table = TextTable(
            "Unused labels", {"Label": 320, "Reports": 70, "Seems to be": 180, "Answers": SPARE}, _texts
        )
        self.status = label(style="muted", wrap=True)
        self.signpost_button = QPushButton("Make it a si&gnpost of", autoDefault=False)
        self.fields_menu = QMenu(self)
        self.fields_menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.fields_menu.triggered.connect(lambda action: self._add_signpost(action.data()))
        self.signpost_button.setMenu(self.fields_menu)
        self.new_button = button("Make it a &new field", self._add_field)
        self._actions = row(self.new_button, self.signpost_button, stretched=None)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 10, 0, 0)
        layout.addWidget(self.status)
        layout.addWidget(self.table, 1)
        layout.addWidget(self._actions)

    def refresh(self) -> None:
        settings, sample = copy.deepcopy(self._draft.settings), self._sample
        has_problems = bool(settings["fields"] and self._draft.problems)
        settings["fields"] = settings["fields"] or [_STAND_IN]

        def work(cancelled: Event) -> Iterator[list[UnusedLabel]]:
            yield unused_labels(sample.taught(settings), until(cancelled, sample.reports(cancelled)), sample.vectors)

        self._list([])
        self.lane.cancel()
        self.status.setText("First mend the codebook's problems." if has_problems else "Going through the reports…")
        if not has_problems:
            self.lane.stream(work, self._list)

    def _list(self, labels: list[UnusedLabel]) -> None:
        self.table.load(labels, 0)
        self.fields_menu.clear()
        for field in self._draft.fields:
            self.fields_menu.addAction(caption(field["label"])).setData(field["key"])
        self.signpost_button.setEnabled(bool(self._draft.fields))
        self._actions.setEnabled(bool(labels))
        found = "These labels recur in the reports, and no field reads them."
        self.status.setText(found if labels else "No label recurs in these reports that a field does not read.")

    def _add_field(self) -> None:
        unused = self.table.lines[self.table.current_row]
        field = add_field(self._draft.settings, unused.label, unused.kind)
        if unused.kind == "number" and all("%" in answer for answer in unused.answers):
            field["unit"] = "%"
        for choice in unused.choices if unused.kind == "choice" else ():
            add_choice(field, choice)
        find_yes_and_no(field)
        self._go_to(field)

    def _add_signpost(self, key: str) -> None:
        if field := keyed(self._draft.fields, key):
            add_words(field, "signposts", self.table.lines[self.table.current_row].label)
            self._go_to(field)

    def _go_to(self, field: Settings) -> None:
        self._draft.touch()
        self.field_changed.emit(self._draft.fields.index(field))


def _texts(unused: UnusedLabel) -> list[str]:
    answers = "  ·  ".join(answer for answer, _ in unused.answers.most_common(_ANSWERS_SHOWN))
    return [unused.label, f"{unused.reports:,}", KINDS[unused.kind], answers]
