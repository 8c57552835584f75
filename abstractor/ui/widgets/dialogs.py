"""What every dialog shares. Each is opened without a loop of its own, so background work goes on reporting."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QPlainTextEdit, QPushButton, QVBoxLayout, QWidget

from abstractor.exchange.codebooks.tables import Imported
from abstractor.ui.widgets.plain_text import counted, label

CODEBOOK_FILES = "Codebooks and data dictionaries (*.xlsx *.ods *.csv *.tsv *.yaml *.yml);;All files (*)"


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, intro: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(500)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(20, 16, 20, 16)
        self.column.setSpacing(8)
        self.column.addWidget(label(title, "heading"))
        if intro:
            self.column.addWidget(label(intro, "muted", wrap=True))

    def end_with(self, verb: str, *others: QPushButton, can_cancel: bool = True, cancel: str = "Cancel") -> QPushButton:
        """Adds the buttons, and returns the one that Enter presses."""
        buttons = QDialogButtonBox()
        main = QPushButton(verb)
        buttons.addButton(main, QDialogButtonBox.ButtonRole.AcceptRole)
        if can_cancel:
            buttons.addButton(cancel, QDialogButtonBox.ButtonRole.RejectRole)
        for other in others:
            buttons.addButton(other, QDialogButtonBox.ButtonRole.ResetRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.column.addSpacing(8)
        self.column.addWidget(buttons)
        main.setDefault(True)
        return main


class Question(Dialog):
    def __init__(self, parent: QWidget, title: str, consequence: str, verb: str, loses_work: bool = False) -> None:
        """Where a yes loses work for good, Enter says no."""
        super().__init__(parent, title, consequence)
        yes = self.end_with(f"&{verb}")
        for other in self.findChildren(QPushButton) if loses_work else ():
            if other is not yes:
                other.setDefault(True)
                other.setFocus()


class LongMessage(Dialog):
    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent, title)
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setPlainText(text)
        self.column.addWidget(self.text)
        self.end_with("Close", can_cancel=False)
        self.resize(720, 420)


class ReviewerDialog(Dialog):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, "Reviewer name", "It is saved with each decision from now on, and appears in exports.")
        self.name = QLineEdit(name, maxLength=80)
        self.name.setAccessibleName("Reviewer name")
        self.name.selectAll()
        self.column.addWidget(self.name)
        save = self.end_with("Save")
        self.name.textChanged.connect(lambda text: save.setEnabled(bool(text.strip())))


def tell_import_notes(parent: QWidget, imported: Imported) -> None:
    if imported.notes:
        title = f"Imported {counted(len(imported.codebook.fields), 'field')}, with these notes"
        LongMessage(parent, title, "\n".join(imported.notes)).open()
