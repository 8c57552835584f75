"""What the dialogs that write a file share: where it goes, and never replacing one unasked."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from abstractor.exchange.destination import either
from abstractor.exchange.export import check_destination
from abstractor.exchange.records import ExportOptions
from abstractor.study.exporting.export import Exporter
from abstractor.ui.widgets.controls import problem_label
from abstractor.ui.widgets.destination import Destination, ReplaceWarning
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import label, problems_shown_in

_FILE_TYPES = {".xlsx": "Excel workbook", ".csv": "CSV", ".jsonl": "JSON Lines"}


class SaveDialog(Dialog):
    confirmed = Signal(Path, ExportOptions, object)  # the last is an Exporter

    def __init__(self, parent: QWidget, title: str, intro: str, suffixes: Sequence[str]) -> None:
        super().__init__(parent, title, intro)
        self.setMinimumWidth(580)
        self._suffixes = suffixes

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
        for each in buttons:
            group.addButton(each)
            self.column.addWidget(each)
        buttons[0].setChecked(True)
        return buttons[1]

    def end_with_destination(self, folder: Path, stem: str) -> None:
        self.column.addSpacing(4)
        self.column.addWidget(label(f"Save as ({either(self._suffixes)})", "title"))
        offered = folder / f"{stem} {datetime.now():%Y-%m-%d %H%M}{self._suffixes[0]}"
        kinds = ";;".join(f"{_FILE_TYPES[suffix]} (*{suffix})" for suffix in self._suffixes)
        self.destination, self.problem = Destination(offered, kinds), problem_label()
        self.column.addWidget(self.destination)
        self.column.addWidget(self.problem)
        self._warning = ReplaceWarning(self.destination, self.end_with("Export"), self.problem)
        self.destination.setFocus()
        self.destination.edit.selectAll()

    def accept(self) -> None:
        path = self.destination.path
        path = path if path.suffix else path.with_name(path.name + self._suffixes[0])
        with problems_shown_in(self.problem):
            check_destination(path, self._suffixes)
            if self._warning.lets_through(self.files_at(path)):
                options, exporter = self.choices()
                self.confirmed.emit(path, replace(options, overwrite=self._warning.is_given), exporter)
                super().accept()
