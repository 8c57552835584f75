"""The row of a dialog that says where a file goes, and the warning before one is replaced."""

import os
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QLabel, QPushButton, QWidget

from abstractor.ui.widgets.controls import button, in_a_row, line_edit
from abstractor.ui.widgets.plain_text import set_or_hide, show_message


def ask_where(parent: QWidget, title: str, offered: str, kinds: str) -> str:
    """Without the system's offer to replace a file: what becomes of one is for the caller to say."""
    return QFileDialog.getSaveFileName(parent, title, offered, kinds, "", QFileDialog.Option.DontConfirmOverwrite)[0]


def ending_in(parent: QWidget, name: str, suffix: str) -> Path | None:
    """None, with a message, if that makes it an existing file: the system's dialog asked about another name."""
    path = Path(name.removesuffix(suffix) + suffix)
    if not name.endswith(suffix) and path.exists():
        show_message(parent, f"{path.name} exists already. Give another name.")
        return None
    return path


class Destination(QWidget):
    def __init__(self, offered: Path, kinds: str) -> None:
        super().__init__()
        self._offered, self._kinds = offered, kinds
        self.edit = line_edit("Save as", str(offered), hint=offered.name)
        row = in_a_row(self.edit, button("&Browse…", self._browse))
        row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(row)
        self.setFocusProxy(self.edit)

    @property
    def path(self) -> Path:
        """A bare name goes beside the file that was offered."""
        return self._offered.parent / (self.edit.text().strip().strip('"') or self._offered.name)

    def _browse(self) -> None:
        if name := ask_where(self, "Save as", self.edit.text(), self._kinds):
            self.edit.setText(os.path.normpath(name))


class ReplaceWarning(QObject):
    """Turns a dialog's main button into Replace, until another name is given."""

    def __init__(self, destination: Destination, main: QPushButton, problem: QLabel) -> None:
        super().__init__(destination)
        self._main, self._verb, self._problem = main, main.text(), problem
        self._named: set[Path] = set()
        destination.edit.textChanged.connect(self._take_back)

    @property
    def is_given(self) -> bool:
        return bool(self._named)

    def lets_through(self, files: Iterable[Path]) -> bool:
        """Not until it has named each one that exists."""
        existing = [file for file in files if file.exists()]
        if self._named.issuperset(existing):
            return True
        self._named = set(existing)
        self._main.setText("Replace")
        exist = "exists. Replace it" if len(existing) == 1 else "exist. Replace them"
        set_or_hide(self._problem, f"{', '.join(file.name for file in existing)} {exist}, or give another name.")
        return False

    def _take_back(self) -> None:
        self._named = set()
        self._main.setText(self._verb)
        self._problem.hide()
