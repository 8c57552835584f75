"""A field's choices, with their codes and synonyms."""

from operator import itemgetter

from PySide6.QtWidgets import QWidget

from abstractor.codebook.settings import Settings
from abstractor.ui.editing.draft import Draft, InUse
from abstractor.ui.editing.parts import Adder, Picker, WordList, beside, column, form, row, show_text, text_setting
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.plain_text import label, set_or_hide
from abstractor.ui.widgets.text_table import SPARE, TextTable

_MEANINGS = {"": "Nothing more", "yes": "Yes, present", "no": "No, absent", "unsure": "Uncertain"}


class ChoicesForm(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._index = 0
        self._field: Settings = {}
        self._choice: Settings = {}
        self.table = TextTable[Settings]("Choices", {"Choice": SPARE, "Code": 52}, itemgetter("label", "code"))
        self.table.selectionModel().currentRowChanged.connect(self._show_choice)
        self.adder = Adder("New choice", self._add)
        self.remove_button = button("Remove choice", self._remove)
        self.refusal = problem_label("warning")
        self.name = text_setting("Choice's name", lambda text: self._set("label", text))
        self.code = text_setting("Code", lambda text: self._set("code", text))
        self.code.setFixedWidth(56)
        self.meaning = Picker("Also means", lambda key: self._set("polarity", key), _MEANINGS)
        self.synonyms = WordList("Synonyms, after a signpost", "New synonym", "answers")
        self.phrases = WordList("Wordings, in any sentence", "New wording", "phrases")
        for words in (self.synonyms, self.phrases):
            words.changed.connect(draft.touch)
        facts, _ = form({"Name": self.name, "Code": row(self.code, label("Means"), self.meaning, stretched=2)})
        self._details = column(facts, self.synonyms, self.phrases, stretched=-1)
        listing = column(self.table, self.refusal, self.adder, self.remove_button)
        listing.setFixedWidth(200)
        layout = beside(listing, self)
        layout.addWidget(self._details, 1)

    def show_field(self, index: int, at: int = 0) -> None:
        self._index, self._field = index, self._draft.fields[index]
        self.table.load(self._field.get("choices", []), at)
        self._show_choice()

    def _show_choice(self) -> None:
        self._choice = self.table.current or {}
        self._details.setEnabled(bool(self._choice))
        self.remove_button.setEnabled(bool(self._choice))
        self.refusal.hide()
        show_text(self.name, self._choice.get("label", ""))
        show_text(self.code, self._choice.get("code", ""))
        self.meaning.show_key(self._choice.get("polarity", ""))
        self.synonyms.show_part(self._choice)
        self.phrases.show_part(self._choice)

    def _set(self, setting: str, text: str) -> None:
        self._draft.set_in_choice(self._field, self._choice, setting, text)
        if setting == "label":
            show_text(self.code, self._choice["code"])
        self.table.refresh()

    def _add(self, name: str) -> None:
        self._draft.add_choice(self._field, name)
        self.show_field(self._index, len(self._field["choices"]))

    def _remove(self) -> None:
        at = self.table.current_row
        try:
            self._draft.remove_choice(self._index, at)
        except InUse as error:
            set_or_hide(self.refusal, str(error))
        else:
            self.show_field(self._index, at)
