"""What is remembered between runs outside any study. Never anything about a report."""

import getpass
import re
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

_RECENT_STUDIES = 8


class Preferences:
    def __init__(self, path: Path) -> None:
        self._settings = QSettings(str(path), QSettings.Format.IniFormat)

    @property
    def reviewer(self) -> str:
        return str(self._settings.value("reviewer") or getpass.getuser())

    @reviewer.setter
    def reviewer(self, name: str) -> None:
        self._settings.setValue("reviewer", name)

    @property
    def dark(self) -> bool | None:
        """None until the user has chosen."""
        return {"dark": True, "light": False}.get(str(self._settings.value("appearance")))

    @dark.setter
    def dark(self, dark: bool) -> None:
        self._settings.setValue("appearance", "dark" if dark else "light")

    @property
    def recent_studies(self) -> list[Path]:
        return [Path(line) for line in str(self._settings.value("recent", "")).splitlines()]

    def note_opened(self, study: Path) -> None:
        recent = dict.fromkeys([study, *self.recent_studies])
        self._settings.setValue("recent", "\n".join(map(str, list(recent)[:_RECENT_STUDIES])))

    def forget_recent(self, unwanted: re.Pattern[str]) -> None:
        kept = (path for path in map(str, self.recent_studies) if not unwanted.search(path))
        self._settings.setValue("recent", "\n".join(kept))

    def layout(self, name: str) -> QByteArray:
        saved = self._settings.value(f"layout/{name}")
        return saved if isinstance(saved, QByteArray) else QByteArray()

    def save_layout(self, name: str, state: QByteArray) -> None:
        self._settings.setValue(f"layout/{name}", state)
