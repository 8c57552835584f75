"""Importing and exporting the editor's codebook, off the main thread."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from abstractor.codebook.model import Codebook
from abstractor.errors import AbstractorError
from abstractor.exchange.codebooks.files import export_codebook, import_codebook
from abstractor.exchange.codebooks.tables import Imported
from abstractor.ui.widgets.destination import ending_in
from abstractor.ui.widgets.dialogs import CODEBOOK_FILES, LongMessage, tell_import_notes
from abstractor.ui.widgets.lanes import Lane

T = TypeVar("T")
_EXPORTS = {"Excel workbook (*.xlsx)": ".xlsx", "Codebook file (*.yaml)": ".yaml"}


class CodebookFiles(QObject):
    imported = Signal(object)  # the Codebook
    said = Signal(str)

    def __init__(self, editor: QWidget) -> None:
        super().__init__(editor)
        self._editor = editor
        self.lane = Lane(self)

    def ask_to_import(self) -> None:
        if names := QFileDialog.getOpenFileNames(self._editor, "Import a codebook", "", CODEBOOK_FILES)[0]:
            self.import_from([Path(name) for name in names])

    def ask_to_export(self, codebook: Codebook) -> None:
        name, form = QFileDialog.getSaveFileName(self._editor, "Export", f"{codebook.name}.xlsx", ";;".join(_EXPORTS))
        if not name:
            return
        suffix = Path(name).suffix if Path(name).suffix.lower() in _EXPORTS.values() else _EXPORTS[form]
        if path := ending_in(self._editor, name, suffix):
            self.export_to(codebook, path)

    def import_from(self, paths: Sequence[Path]) -> None:
        def show(imported: Imported) -> None:
            self.imported.emit(imported.codebook)
            tell_import_notes(self._editor, imported)

        self._attempt(partial(import_codebook, paths), show, "Not imported")

    def export_to(self, codebook: Codebook, path: Path) -> None:
        work = partial(export_codebook, codebook, path)
        self._attempt(work, lambda _: self.said.emit(f"Exported to {path.name}."), "Not exported")

    def _attempt(self, work: Callable[[], T], then: Callable[[T], object], failure: str) -> None:
        def attempt(_: object) -> Callable[[], object]:
            try:
                return partial(then, work())
            except AbstractorError as error:
                return partial(self._tell, failure, str(error))

        self.lane.start_latest(attempt, lambda outcome: outcome())

    def _tell(self, title: str, text: str) -> None:
        LongMessage(self._editor, title, text).open()
