"""Making and restoring backups."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from abstractor.study.made_backups import back_up, made_backups
from abstractor.study.storage.backups import BACKUP_SUFFIX, backup_name, backups_folder, check_backup, restore
from abstractor.study.storage.database import SUFFIX
from abstractor.study.storage.file_errors import NeedsPassphrase
from abstractor.study.study import Study
from abstractor.ui.context import StudyContext
from abstractor.ui.safekeeping.dialogs import Waiting, ask_if_synchronised
from abstractor.ui.safekeeping.opening import ask_for_passphrase
from abstractor.ui.widgets.destination import ending_in
from abstractor.ui.widgets.dialogs import Question
from abstractor.ui.widgets.plain_text import show_message
from abstractor.ui.widgets.study_files import ask_where_study_goes

_BACKUPS = f"Abstractor backups (*{BACKUP_SUFFIX})"


def is_idle(context: StudyContext) -> bool:
    """Says so if it is not."""
    is_busy = context.tasks.importing.is_busy or context.tasks.exporting.is_busy
    if is_busy:
        show_message(context.parent, "Reports are still being read or exported. Wait for that, or cancel it first.")
    context.navigator.about_to_act.emit()
    return not is_busy


def ask_to_back_up(context: StudyContext) -> None:
    if not is_idle(context):
        return
    offered = context.study.path.with_name(backup_name(context.study.path))
    name = QFileDialog.getSaveFileName(context.parent, "Make a backup", str(offered), _BACKUPS)[0]
    if name and (target := ending_in(context.parent, name, BACKUP_SUFFIX)):

        def tell(outcome: Future[None]) -> None:
            outcome.result()
            covered = "It has the study's passphrase." if context.study.database.passphrase else "It is not encrypted."
            context.banner.tell(f"Backed up to {target.name}. {covered}")

        Waiting(context.parent, "Making a backup…", partial(back_up, context.study, target), tell)


@dataclass(frozen=True)
class Restoring:
    """In place of the open study, or with none open, wherever the user says."""

    parent: QWidget
    study: Study | None
    reviewer: str
    close_study: Callable[[], object]
    open_study: Callable[[Path, str | None], object]

    def start(self, folder: Path) -> None:
        if self.study and backups_folder(self.study.path).is_dir() and not made_backups(self.study):
            folder = backups_folder(self.study.path)
        if name := QFileDialog.getOpenFileName(self.parent, "Restore a backup", str(folder), _BACKUPS)[0]:
            self._check(Path(name), self.study.database.passphrase if self.study else None)

    def _check(self, backup: Path, passphrase: str | None) -> None:
        def go_on(outcome: Future[str]) -> None:
            try:
                self._ask(backup, passphrase, outcome.result())
            except NeedsPassphrase as error:
                if self.study:
                    cause = f"{backup.name} has another passphrase than this study has now."
                    show_message(self.parent, f"{cause} To restore it, close this study first.")
                else:
                    ask_for_passphrase(self.parent, backup, error, partial(self._check, backup))

        Waiting(self.parent, "Checking the backup…", partial(check_backup, backup, passphrase), go_on)

    def _ask(self, backup: Path, passphrase: str | None, contents: str) -> None:
        if not (path := self.study.path if self.study else self._ask_where(backup)):
            return
        if not path.exists():
            again = partial(self._ask, backup, passphrase, contents)
            ask_if_synchronised(self.parent, path, partial(self._restore, backup, path, passphrase), again)
            return
        consequence = (
            f"{backup.name} holds {contents}. Any patient erased since then comes back.\n\n"
            f"The study as it is now is kept in the folder {backups_folder(path).name}, and can be restored in turn."
        )
        question = Question(self.parent, f"Restore {path.stem}?", consequence, "Restore")
        question.accepted.connect(partial(self._restore, backup, path, passphrase))
        question.open()

    def _ask_where(self, backup: Path) -> Path | None:
        path = ask_where_study_goes(self.parent, "Restore as", backup.with_suffix(SUFFIX))
        return path.resolve() if path else None

    def _restore(self, backup: Path, path: Path, passphrase: str | None) -> None:
        def finish(outcome: Future[Path | None]) -> None:
            if self.study or not outcome.exception():
                self.open_study(path, passphrase)
            kept = outcome.result()
            before = f" The study as it was is kept as {kept.name}, in {kept.parent.name}." if kept else ""
            show_message(self.parent, f"Restored {backup.name}.{before}", QMessageBox.Icon.Information)

        self.close_study()
        Waiting(self.parent, "Restoring…", partial(restore, backup, path, self.reviewer, passphrase), finish)
