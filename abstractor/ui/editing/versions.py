"""The saved versions of a codebook, and what changed in each."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from abstractor.codebook.model import Codebook
from abstractor.exchange.codebooks.wording import differences
from abstractor.ui.editing.parts import beside, column
from abstractor.ui.widgets.controls import button
from abstractor.ui.widgets.plain_text import counted


class VersionsPage(QWidget):
    restored = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._versions: list[Codebook] = []
        self._draft: Codebook | None = None
        self.list = QListWidget()
        self.list.setAccessibleName("Versions")
        self.list.currentRowChanged.connect(self._show_version)
        self.changes = QPlainTextEdit(readOnly=True)
        self.changes.setAccessibleName("What changed")
        self.restore_button = button("&Go back to this version", self._restore)
        listing = column(self.list, self.restore_button)
        listing.setFixedWidth(220)
        layout = beside(listing, self)
        layout.addWidget(self.changes, 1)

    def show_versions(self, oldest_first: Sequence[Codebook], draft: Codebook | None) -> None:
        """`draft` is None where it has problems."""
        self._versions, self._draft = list(reversed(oldest_first)), draft
        self.list.clear()
        self.list.addItem("Your changes")
        self.list.addItems([f"Version {v.version}  ·  {counted(len(v.fields), 'field')}" for v in self._versions])
        self.list.setCurrentRow(0)

    def _show_version(self, at: int) -> None:
        self.restore_button.setEnabled(at > 0)
        if at < 0:
            return
        codebook, earlier = [self._draft, *self._versions][at], self._versions[at : at + 1]
        if not codebook:
            lines = ["These are listed once the codebook has no problem left."]
        elif earlier:
            changes = list(differences(earlier[0], codebook)) or ["Nothing."]
            lines = [f"Changed since version {earlier[0].version}:", "", *changes]
        else:
            lines = ["The first version, with these fields:", "", *(field.label for field in codebook.fields)]
        self.changes.setPlainText("\n".join(lines))

    def _restore(self) -> None:
        self.restored.emit(self._versions[self.list.currentRow() - 1])
