"""One field's forms: what it holds, its signposts and its choices."""

from functools import partial
from typing import get_args

from pydantic import TypeAdapter
from PySide6.QtWidgets import QCheckBox, QTabWidget

from abstractor.codebook.model import Kind, LengthUnit
from abstractor.codebook.settings import Settings
from abstractor.exchange.codebooks.source import listed
from abstractor.ui.editing.choices import ChoicesForm
from abstractor.ui.editing.conditions import ConditionForm
from abstractor.ui.editing.draft import Draft, InUse
from abstractor.ui.editing.parts import Picker, WordList, column, form, row, scrolled, show_text, text_setting
from abstractor.ui.widgets.controls import problem_label
from abstractor.ui.widgets.plain_text import label, set_or_hide

_KIND_NAMES = {
    "choice": "Choices",
    "length": "Length in millimetres",
    "number": "Number",
    "date": "Date",
    "text": "Free text",
}
KINDS = {kind: _KIND_NAMES.get(kind, kind.capitalize()) for kind in get_args(Kind)}
_TEXTS = {
    "label": ("Name", ""),
    "group": ("Group", "The heading that it stands under"),
    "help": ("Help", "What a reviewer should know"),
    "unit": ("Unit", "Such as % or g. Without one, it is a count"),
    "minimum": ("Lowest", "0"),
    "maximum": ("Highest", "No limit"),
}
_FLAGS = {
    "several": "More than one may hold",
    "signed": "Keep signs, as in <1 or ≥10",
    "critical": "Critical: it takes its own key in review",
}
_is_on = TypeAdapter(bool).validate_python


class FieldForm(QTabWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.setDocumentMode(True)
        self._draft = draft
        self._index = 0
        self._field: Settings = {}
        self.texts = {s: text_setting(name, partial(self._set, s), hint) for s, (name, hint) in _TEXTS.items()}
        self.flags = {setting: QCheckBox(text) for setting, text in _FLAGS.items()}
        for setting, box in self.flags.items():
            box.clicked.connect(partial(self._toggle, setting))
        self.kind = Picker("Holds", self._change_kind, KINDS)
        units = {unit: unit for unit in get_args(LengthUnit)}
        self.export_unit = Picker("Exported in", partial(self._set, "export_unit"), units)
        self.repeats = QCheckBox("Its instrument repeats in REDCap")
        self.repeats.clicked.connect(lambda is_on: draft.set_repeating(self._field["redcap"]["form"], is_on))
        self._key = label(style="muted")
        self._redcap = label(style="muted", wrap=True)
        self._range = row(self.texts["minimum"], label("to"), self.texts["maximum"], stretched=-1)
        self.refusal = problem_label("warning")
        self.only_if = ConditionForm(draft, "only_if")
        texts = self.texts
        facts, self._facts = form(
            {"Name": texts["label"], "Column": self._key, "Group": texts["group"], "Help": texts["help"]}
            | {"Holds": self.kind, "Unit": texts["unit"], "From": self._range}
            | {"Exported in": self.export_unit, "In REDCap": self._redcap}
        )
        applies = label("Applies only where", "title")
        applies.setContentsMargins(0, 10, 0, 0)
        boxes = *self.flags.values(), self.repeats
        basics = column(facts, self.refusal, *boxes, applies, self.only_if, stretched=None, margin=10)
        self.addTab(scrolled(basics), "Basics")

        self.signposts = WordList("Labels whose answer is this field's value", "A label, as printed", "signposts")
        self.shared = WordList("Shared labels", "A label that other subjects have too", "shared_signposts")
        for words in (self.signposts, self.shared):
            words.changed.connect(draft.touch)
        legend = (
            "Case, word order and words such as “of” do not count. A slash parts alternatives; (this) may be missing."
        )
        lists = column(self.signposts, self.shared, label(legend, "muted", wrap=True), stretched=-1, margin=10)
        self.addTab(lists, "Signposts")
        self.choices = ChoicesForm(draft)
        self.addTab(self.choices, "Choices")

    def show_field(self, index: int) -> None:
        field = self._field = self._draft.fields[index]
        self._index, kind = index, field.get("kind", "choice")
        for setting, edit in self.texts.items():
            show_text(edit, field.get(setting, ""))
        for setting, box in self.flags.items():
            box.setChecked(_is_on(field.get(setting, False)))
        self._key.setText(field["key"])
        self.kind.show_key(kind)
        self._facts.setRowVisible(self.texts["unit"], kind == "number")
        self._facts.setRowVisible(self._range, kind in ("number", "length"))
        self.export_unit.show_key(field.get("export_unit", "mm"))
        self._facts.setRowVisible(self.export_unit, kind == "length")
        redcap = field.get("redcap", {})
        self._redcap.setText(f"{redcap.get('name')}, in the instrument {redcap.get('form')}")
        self._facts.setRowVisible(self._redcap, bool(redcap))
        self.repeats.setChecked(_is_on(redcap.get("repeats", False)))
        self.repeats.setVisible(bool(redcap))
        self.flags["several"].setVisible(kind in ("choice", "text"))
        self.flags["signed"].setVisible(kind in ("number", "length"))
        self.refusal.hide()
        self.only_if.show_part(field)
        self.signposts.show_part(field)
        self.shared.show_part(field)
        subjects = " or ".join(listed(field, "about", ",")).replace("_", " ")
        self.shared.title.setText(f"Labels that count only where the text is about: {subjects}")
        self.shared.setVisible(bool(subjects))
        self.setTabVisible(self.indexOf(self.choices), kind == "choice")
        self.choices.show_field(index)

    def _set(self, setting: str, text: str) -> None:
        self._draft.set(self._field, setting, text)

    def _toggle(self, setting: str, *_: object) -> None:
        is_on = self.flags[setting].isChecked()
        if setting == "several" and self._field.get("pick", "first") == ("first" if is_on else "all"):
            self._field["pick"] = "all" if is_on else "first"
        self._set(setting, "true" if is_on else "")

    def _change_kind(self, kind: str) -> None:
        refusal = ""
        try:
            if kind != self._field.get("kind", "choice"):
                self._draft.change_kind(self._index, kind)
        except InUse as error:
            refusal = str(error)
        self.show_field(self._index)
        set_or_hide(self.refusal, refusal)
