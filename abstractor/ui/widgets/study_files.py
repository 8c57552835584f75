"""Asking for a study's file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from abstractor.study.storage.database import SUFFIX
from abstractor.ui.widgets.destination import ask_where

STUDIES = f"Abstractor studies (*{SUFFIX})"


def ask_for_study(parent: QWidget, title: str, folder: Path) -> Path | None:
    name = QFileDialog.getOpenFileName(parent, title, str(folder), STUDIES)[0]
    return Path(name) if name else None


def ask_where_study_goes(parent: QWidget, title: str, offered: Path) -> Path | None:
    name = ask_where(parent, title, str(offered), STUDIES)
    return Path(name.removesuffix(SUFFIX) + SUFFIX) if name else None
