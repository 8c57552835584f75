"""From a path to an open study, by way of whatever has to be asked."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from abstractor.errors import AbstractorError
from abstractor.similarity.vectors import Vectors
from abstractor.study.storage.database import Access
from abstractor.study.storage.file_errors import NeedsPassphrase, OnlyReadable, StudyInUse, WrongPassphrase
from abstractor.study.study import Study
from abstractor.ui.safekeeping.dialogs import PassphraseDialog, ReadOnlyDialog, Waiting
from abstractor.ui.widgets.plain_text import show_message

_LARGE = 50_000_000  # bytes, above which the backup before an upgrade would hold up the window


@dataclass(frozen=True, repr=False)
class Opening:
    parent: QWidget
    path: Path
    reviewer: str
    vectors: Vectors
    then: Callable[[Study], object]
    passphrase: str | None = None
    access: Access = Access.WORK

    def start(self) -> None:
        work = partial(Study, self.path, self.reviewer, self.vectors, self.passphrase, self.access)
        if self._may_be_slow():
            Waiting(self.parent, f"Opening {self.path.stem}…", work, lambda outcome: self._finish(outcome.result))
        else:
            self._finish(work)

    def _may_be_slow(self) -> bool:
        with suppress(OSError):
            return self.access is Access.READ or self.path.stat().st_size > _LARGE
        return False

    def _finish(self, result: Callable[[], Study]) -> None:
        try:
            study = result()
        except NeedsPassphrase as error:
            ask_for_passphrase(self.parent, self.path, error, lambda typed: replace(self, passphrase=typed).start())
        except AbstractorError as error:
            if isinstance(error, OnlyReadable) and self.access is Access.WORK:
                dialog = ReadOnlyDialog(self.parent, str(error), can_take_over=isinstance(error, StudyInUse))
                dialog.accepted.connect(lambda: replace(self, access=Access.READ).start())
                dialog.taken_over.connect(lambda: replace(self, access=Access.TAKE_OVER).start())
                dialog.open()
            else:
                show_message(self.parent, str(error))
        else:
            self.then(study)
            if study.database.upgrade_notice:
                show_message(self.parent, study.database.upgrade_notice, QMessageBox.Icon.Information)


def ask_for_passphrase(parent: QWidget, path: Path, error: NeedsPassphrase, then: Callable[[str], object]) -> None:
    dialog = PassphraseDialog(parent, path.stem, str(error) if isinstance(error, WrongPassphrase) else "")
    dialog.entered.connect(then)
    dialog.open()
