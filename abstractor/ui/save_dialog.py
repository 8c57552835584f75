"""What the dialogs that write a file share: where it goes, and never replacing one unasked."""

import os
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QFileDialog, QHBoxLayout, QLineEdit, QPushButton, QRadioButton, QWidget

from abstractor.errors import AbstractorError
from abstractor.exchange.destination import either
from abstractor.exchange.export import check_destination
from abstractor.exchange.records import ExportOptions
from abstractor.study.exporting import Exporter
from abstractor.ui.dialogs import Dialog
from abstractor.ui.plain_text import label, set_or_hide

_FILE_TYPES = {".xlsx": "Excel workbook", ".csv": "CSV", ".jsonl": "JSON Lines"}


class SaveDialog(Dialog):
    confirmed = Signal(Path, ExportOptions, object)  # the last is an Exporter

    def __init__(self, parent: QWidget, title: str, intro: str, suffixes: Sequence[str]) -> None:
        super().__init__(parent, title, intro)
        self.setMinimumWidth(580)
        self._suffixes = suffixes
        self._is_warned = False

    def choices(self) -> tuple[ExportOptions, Exporter]:
        raise NotImplementedError

    def files_at(self, path: Path) -> Iterable[Path]:
        """Those that the export may replace."""
        return [path]

    def either(self, title: str, default: str, other: str) -> QRadioButton:
        """Returns the other."""
        self.column.addSpacing(4)
        self.column.addWidget(label(title, "title"))
        group, buttons = QButtonGroup(self), (QRadioButton(default), QRadioButton(other))
        for button in buttons:
            group.addButton(button)
            self.column.addWidget(button)
        buttons[0].setChecked(True)
        return buttons[1]

    def end_with_destination(self, folder: Path, stem: str) -> None:
        self._folder = folder
        self.column.addSpacing(4)
        self.column.addWidget(label(f"Save as ({either(self._suffixes)})", "title"))
        self.destination = QLineEdit(str(folder / f"{stem} {datetime.now():%Y-%m-%d %H%M}{self._suffixes[0]}"))
        self.destination.setAccessibleName("Save as")
        browse = QPushButton("&Browse…", autoDefault=False)
        browse.clicked.connect(self._browse)
        row = QHBoxLayout()
        row.addWidget(self.destination)
        row.addWidget(browse)
        self.column.addLayout(row)
        self.problem = label(style="problem", wrap=True)
        self.column.addWidget(self.problem)
        self._button = self.end_with("Export")
        self.destination.textChanged.connect(self._forget_warning)
        self._forget_warning()
        self.destination.setFocus()
        self.destination.selectAll()

    def accept(self) -> None:
        path = self._folder / self.destination.text().strip().strip('"')
        path = path if path.suffix else path.with_name(path.name + self._suffixes[0])
        try:
            check_destination(path, self._suffixes)
        except AbstractorError as error:
            set_or_hide(self.problem, str(error))
            return
        if not self._is_warned and (existing := next(filter(Path.exists, self.files_at(path)), None)):
            self._is_warned = True
            self._button.setText("Replace")
            set_or_hide(self.problem, f"{existing.name} exists. Replace it, or give another name.")
            return
        self.confirmed.emit(path, *self.choices())
        super().accept()

    def _forget_warning(self) -> None:
        self._is_warned = False
        self._button.setText("Export")
        self.problem.hide()

    def _browse(self) -> None:
        unasked = QFileDialog.Option.DontConfirmOverwrite  # this dialog asks
        kinds = ";;".join(f"{_FILE_TYPES[suffix]} (*{suffix})" for suffix in self._suffixes)
        if name := QFileDialog.getSaveFileName(self, "Export", self.destination.text(), kinds, "", unasked)[0]:
            self.destination.setText(os.path.normpath(name))
