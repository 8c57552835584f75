"""The codebook and settings of one run."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from abstractor.codebook.model import Codebook
from abstractor.exchange.codebooks.files import import_codebook
from abstractor.study.runs import Settings
from abstractor.ui.widgets.controls import button, ticked
from abstractor.ui.widgets.dialogs import CODEBOOK_FILES
from abstractor.ui.widgets.plain_text import label, tooltip

_AS_WRITTEN = 49  # one below the lowest threshold on offer, in per cent


class RunChoice(QWidget):
    def __init__(self, name: str, model: str) -> None:
        """`model` is the name of the installed one, if there is one."""
        super().__init__()
        self._codebooks: list[Codebook] = []
        self.version = QComboBox()
        self.version.setAccessibleName(f"Codebook of {name}")
        browse = button("From a file…", self._browse)
        self.lessons = ticked("With lessons")
        self.model = ticked("With the language model")
        self.model.setToolTip(tooltip(model))
        self.threshold = QSpinBox(minimum=_AS_WRITTEN, maximum=100, suffix="%")
        self.threshold.setSpecialValueText("As in the codebook")
        self.threshold.setAccessibleName(f"Least similarity in {name}")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        first, second = QHBoxLayout(), QHBoxLayout()
        first.addWidget(label(name, "title"))
        first.addWidget(self.version, 1)
        first.addWidget(browse)
        for widget in (self.lessons, self.model, label("Least similarity", "muted"), self.threshold):
            second.addWidget(widget)
        second.insertStretch(2)
        column.addLayout(first)
        column.addLayout(second)
        self.model.setVisible(bool(model))

    def offer(self, versions: Sequence[tuple[str, Codebook]], chosen: int) -> None:
        self._codebooks = [codebook for _, codebook in versions]
        self.version.clear()
        self.version.addItems([title for title, _ in versions])
        self.version.setCurrentIndex(chosen)

    @property
    def settings(self) -> Settings:
        threshold = None if self.threshold.value() == _AS_WRITTEN else self.threshold.value() / 100
        codebook = self._codebooks[self.version.currentIndex()]
        return Settings(codebook, self.lessons.isChecked(), self.model.isChecked(), threshold)

    def _browse(self) -> None:
        if not (name := QFileDialog.getOpenFileName(self, "Choose a codebook", "", CODEBOOK_FILES)[0]):
            return
        self._codebooks.append(import_codebook([Path(name)]).codebook)
        self.version.addItem(Path(name).name)
        self.version.setCurrentIndex(self.version.count() - 1)
