"""Which export of concepts is wanted."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QRadioButton, QWidget

from abstractor.codebook.model import Codebook
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import caption


class Kind(NamedTuple):
    title: str
    suffix: str
    labels_of: str = ""  # a codebook's name; graphs are of every codebook


class ConceptExportDialog(Dialog):
    def __init__(self, parent: QWidget, codebooks: Sequence[Codebook]) -> None:
        intro = (
            "The file has concepts or labels as they stand, and no report text. A label table names each report. "
            "A graph does not: the names go into a key beside it, for you to keep."
        )
        super().__init__(parent, "Export concept graphs or labels", intro)
        kinds = [Kind("Graphs as &Turtle", ".ttl"), Kind("Graphs as &JSON-LD", ".jsonld")]
        kinds += [Kind(f"Label table for training: {caption(book.title)}", ".csv", book.name) for book in codebooks]
        self._kinds = {QRadioButton(f"{kind.title} ({kind.suffix})"): kind for kind in kinds}
        for button in self._kinds:
            self.column.addWidget(button)
        first = next(iter(self._kinds))
        first.setChecked(True)
        self.column.addSpacing(4)
        self.reviewed_only = QCheckBox("Leave &out what nobody has reviewed")
        self.column.addWidget(self.reviewed_only)
        self.end_with("Save as…")
        first.setFocus()

    @property
    def kind(self) -> Kind:
        return next(kind for button, kind in self._kinds.items() if button.isChecked())
