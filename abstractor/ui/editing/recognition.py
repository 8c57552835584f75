"""The kind of report that a codebook is for, and the words by which a new report is given it."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from abstractor.codebook.settings import Settings
from abstractor.ui.editing.draft import Draft
from abstractor.ui.editing.parts import Picker, WordList, row
from abstractor.ui.widgets.plain_text import label

_KINDS = {"": "Not specified", "pathology": "Pathology report", "operative": "Operative report"}


class RecognitionPage(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._words: Settings = {}
        self.needed = WordList("Every such report has one of these", "A word, such as the organ", "needs")
        self.typical = WordList("Such reports tend to have these", "A typical word", "suggests")
        self.kind = Picker("Kind of report", draft.set_report_kind, _KINDS)
        self.kind.setMinimumContentsLength(16)
        kind_label = label("&Kind of report")
        kind_label.setBuddy(self.kind)
        joining = label("An operative report joins the pathology of its operation in one row.", "muted")
        intro = (
            "A new report gets this type if it has a word from the first list, and clearly more from the second than "
            "for any other type. With either list empty, you set the type yourself."
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 10, 0, 0)
        layout.addWidget(row(kind_label, self.kind, joining, stretched=2))
        layout.addSpacing(8)
        layout.addWidget(label(intro, "muted", wrap=True))
        layout.addWidget(row(self.needed, self.typical, stretched=-1), 1)
        for words in (self.needed, self.typical):
            words.changed.connect(self._store)
        draft.replaced.connect(self._show)

    def _show(self) -> None:
        recognition = self._draft.settings.get("recognition", {})
        self._words = {
            "needs": next(iter(recognition.get("needs", [])), ""),
            "suggests": recognition.get("suggests", ""),
        }
        self.kind.show_key(self._draft.settings.get("report_kind", ""))
        self.needed.show_part(self._words)
        self.typical.show_part(self._words)

    def _store(self) -> None:
        recognition = self._draft.settings.setdefault("recognition", {})
        needs = [self._words.get("needs", ""), *recognition.get("needs", [])[1:]]
        recognition.update(needs=needs if any(needs) else [], suggests=self._words.get("suggests", ""))
        self._draft.touch()
