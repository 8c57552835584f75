"""The main window: menus, the status bar, and which study is open."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QMessageBox, QWidget

from abstractor.demo import demo_reports
from abstractor.errors import AbstractorError
from abstractor.similarity.vectors import Vectors
from abstractor.study.storage.backups import BACKUP_SUFFIX
from abstractor.study.storage.database import SUFFIX, check_name_is_free, create_file
from abstractor.study.study import Study
from abstractor.ui.preferences import Preferences
from abstractor.ui.safekeeping.backing_up import Restoring, ask_to_back_up, is_idle
from abstractor.ui.safekeeping.dialogs import NewPassphraseDialog, Waiting, ask_if_synchronised
from abstractor.ui.safekeeping.erasing import ask_to_erase
from abstractor.ui.safekeeping.opening import Opening
from abstractor.ui.safekeeping.passphrase import ask_to_change_passphrase
from abstractor.ui.shell.doctor_dialog import DoctorDialog
from abstractor.ui.shell.keys_dialog import KeysDialog
from abstractor.ui.shell.read_only import offer_commands, show_as_read_only
from abstractor.ui.shell.welcome import Welcome
from abstractor.ui.shell.workspace import Workspace
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.dialogs import ReviewerDialog
from abstractor.ui.widgets.lanes import stop_lanes
from abstractor.ui.widgets.pane_frame import flat_button
from abstractor.ui.widgets.plain_text import caption, label, show_message
from abstractor.ui.widgets.study_files import ask_for_study, ask_where_study_goes
from abstractor.ui.widgets.theme import Theme, icon

_MESSAGE_MS = 8000
_MOST_NAMED = 8


class Window(QMainWindow):
    def __init__(self, preferences: Preferences, theme: Theme, vectors: Vectors, data_folder: Path) -> None:
        super().__init__()
        self._preferences = preferences
        self._theme = theme
        self._vectors = vectors
        self._data_folder = data_folder
        self._unsaved_text: str | None = None  # that the reviewer has been warned of
        self._unsaved_typing: list[str] = []  # likewise
        self.workspace: Workspace | None = None
        self.commands = Commands(self, theme)
        self.commands.fill(self.menuBar())
        corner = QWidget(self.menuBar())
        self._switch_row = QHBoxLayout(corner)
        self._switch_row.setContentsMargins(0, 0, 0, 0)
        self.menuBar().setCornerWidget(corner)
        self._bind_commands()
        self.commands.keep_bindings()
        self._reviewer = flat_button()
        self._reviewer.clicked.connect(self.commands[Command.REVIEWER].trigger)
        self.vectors_label = label(f"Similarity: {vectors.name}", "muted")
        self.vectors_label.setToolTip("The vectors that match unfamiliar wording to a choice. Such a match is marked.")
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addPermanentWidget(self.vectors_label)
        self.statusBar().addPermanentWidget(self._reviewer)
        self.setWindowIcon(icon("abstractor"))
        self.setAcceptDrops(True)
        if not self.restoreGeometry(preferences.layout("window")):
            self.resize(self.screen().availableSize().boundedTo(QSize(1600, 1000)))
        self._set_reviewer(None)
        self._welcome()

    def open_study(
        self, path: Path, create: bool = False, passphrase: str | None = None, to_import: Sequence[Path] = ()
    ) -> None:
        """The study that is open stays so unless the other one opens."""
        path = path.resolve()
        study = self.workspace.study if self.workspace else None
        if (study and study.path == path and not create and not study.database.is_read_only) or not self._may_leave():
            return
        try:
            if create:
                create_file(path, passphrase)
        except AbstractorError as error:
            show_message(self, str(error))
            return
        show = partial(self._show_study, to_import=to_import)
        Opening(self, path, self._preferences.reviewer, self._vectors, show, passphrase).start()

    def open_demo(self) -> None:
        """A second time, only what the first left unread is read."""
        self._data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = (self._data_folder / f"Demo{SUFFIX}").resolve()
        self.open_study(path, create=not path.exists())
        if self.workspace and self.workspace.study.path == path:
            self.workspace.tasks.import_files(demo_reports(), quietly=True)

    def take_drop(self, paths: list[Path]) -> None:
        if len(paths) == 1 and paths[0].suffix.lower() in (SUFFIX, BACKUP_SUFFIX):
            self.open_study(paths[0])
        elif self.workspace:
            self.workspace.tasks.import_files(paths)
        else:
            self._ask_for_new_study(paths)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_paths(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # never a move, which would delete the originals
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = _dropped_paths(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        QTimer.singleShot(0, self, lambda: self.take_drop(paths))  # the file manager waits until this returns

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(not any(dialog.isVisible() for dialog in self.findChildren(Waiting)) and self._may_leave())
        if event.isAccepted():
            self._preferences.save_layout("window", self.saveGeometry())
            self._close_study()
            stop_lanes(self)

    def _warning_first(self, ask: Callable[[], object]) -> Callable[[], object]:
        """For commands that make the study's views anew, and so drop what is not saved."""
        return lambda: self._may_leave("To go on without it, give the command again.") and ask()

    def _may_leave(self, remedy: str = "To leave without it, close the study again.") -> bool:
        """An import can be taken up again later, but a half-made export or an unsaved edit would just be missing."""
        if not self.workspace:
            return True
        if self.workspace.tasks.exporting.is_busy:
            show_message(self, "An export is still being written. Wait for it, or cancel it first.")
            return False
        text = self.workspace.document.text
        text.save()
        is_unsaved = self.workspace.navigator.review and text.document().isModified()
        if is_unsaved and text.toPlainText() != self._unsaved_text:
            self._unsaved_text = text.toPlainText()
            show_message(self, f"Your edit to the text could not be saved. {remedy}")
            return False
        typing = {} if self.workspace.study.database.is_read_only else self.workspace.fields.unsaved_typing()
        if typing and (sentences := list(typing.values())) != self._unsaved_typing:
            self._unsaved_typing = sentences
            self.workspace.views.open_typing(next(iter(typing)))
            show_message(self, "\n".join([*sentences[:_MOST_NAMED], remedy]))
            return False
        return True

    def _bind_commands(self) -> None:
        self.commands.bind(
            {
                Command.NEW_STUDY: self._ask_for_new_study,
                Command.OPEN_STUDY: self._ask_for_study,
                Command.CLOSE_STUDY: self._welcome,
                Command.RESTORE: self._warning_first(self._ask_to_restore),
                Command.REVIEWER: self._ask_for_reviewer,
                Command.QUIT: self.close,
                Command.APPEARANCE: self._switch_appearance,
                Command.KEYS: lambda: KeysDialog(self, self._theme).open(),
                Command.DOCTOR: lambda: DoctorDialog(self).open(),
                Command.ABOUT: self._about,
            },
        )

    def _show_study(self, study: Study, to_import: Sequence[Path] = ()) -> None:
        try:
            self._close_study()
            self.workspace = workspace = Workspace(study, self.commands, self._theme, self)
        except BaseException:
            study.close()
            raise
        database = study.database
        self.commands.enable(True, Command.CLOSE_STUDY)
        context, views = workspace.context, (self._put_away, partial(self._show_study, study))
        self.commands.bind(
            {
                Command.BACK_UP: partial(ask_to_back_up, context),
                Command.PASSPHRASE: self._warning_first(partial(ask_to_change_passphrase, context, *views)),
                Command.REMOVE_PATIENT: self._warning_first(partial(ask_to_erase, context, self._preferences, *views)),
            }
        )
        offer_commands(self.commands, database.is_read_only)
        workspace.navigator.said.connect(self._say)
        workspace.tasks.said.connect(self._say)
        self.setCentralWidget(workspace)
        workspace.show()
        self._switch_row.addWidget(workspace.views.switch)
        for name, splitter in workspace.views.splitters.items():
            splitter.restoreState(self._preferences.layout(name))
        self.setWindowTitle(f"{study.path.stem}{' (reading only)' * database.is_read_only} – Abstractor")
        self._preferences.note_opened(study.path)
        workspace.start()
        if database.is_read_only:
            show_as_read_only(workspace, partial(self.open_study, study.path, passphrase=database.passphrase))
        elif to_import:
            workspace.tasks.import_files(list(to_import))

    def _put_away(self) -> Study | None:
        """Ends all work on the study, and leaves it open."""
        if not (workspace := self.workspace):
            return None
        workspace.stop()
        for name, splitter in workspace.views.splitters.items():
            self._preferences.save_layout(name, splitter.saveState())
        self.workspace = None
        self._unsaved_typing = []
        self.commands.release_others()
        offer_commands(self.commands, is_read_only=False)
        self.takeCentralWidget()
        workspace.views.switch.hide()
        for part in (workspace.views.switch, workspace):
            part.deleteLater()
        return workspace.study

    def _close_study(self) -> None:
        if study := self._put_away():
            study.close()

    def _welcome(self) -> None:
        if not self._may_leave():
            return
        self._close_study()
        self.commands.enable(False, Command.CLOSE_STUDY)
        welcome = Welcome(self.commands, self._preferences.recent_studies)
        welcome.study_chosen.connect(self.open_study)
        welcome.demo_chosen.connect(self.open_demo)
        self.setCentralWidget(welcome)
        welcome.take_keys()
        self.setWindowTitle("Abstractor")

    def _ask_for_new_study(self, to_import: Sequence[Path] = ()) -> None:
        if path := ask_where_study_goes(self, "New study", self._studies_folder() / f"Study{SUFFIX}"):
            check_name_is_free(path)
            go_on = partial(self._ask_for_new_passphrase, path, to_import)
            ask_if_synchronised(self, path, go_on, partial(self._ask_for_new_study, to_import))

    def _ask_for_new_passphrase(self, path: Path, to_import: Sequence[Path]) -> None:
        dialog = NewPassphraseDialog(self, path.stem)
        dialog.accepted.connect(lambda: self.open_study(path, True, dialog.passphrase.text(), to_import))
        dialog.open()

    def _ask_to_restore(self) -> None:
        if not self.workspace or is_idle(self.workspace.context):
            study = self.workspace.study if self.workspace else None
            Restoring(
                self,
                study,
                self._preferences.reviewer,
                self._welcome,
                lambda path, passphrase: self.open_study(path, passphrase=passphrase),
            ).start(self._studies_folder())

    def _ask_for_study(self) -> None:
        if path := ask_for_study(self, "Open study", self._studies_folder()):
            self.open_study(path)

    def _studies_folder(self) -> Path:
        """At first the home folder: Documents is often copied to a cloud drive."""
        folders = (path.parent for path in self._preferences.recent_studies)
        return next((folder for folder in folders if folder != self._data_folder.resolve()), Path.home())

    def _ask_for_reviewer(self) -> None:
        dialog = ReviewerDialog(self, self._preferences.reviewer)
        dialog.accepted.connect(lambda: self._set_reviewer(dialog.name.text().strip()))
        dialog.open()

    def _set_reviewer(self, name: str | None) -> None:
        if name:
            self._preferences.reviewer = name
        self._reviewer.setText(caption(f"Reviewer: {self._preferences.reviewer}"))
        if self.workspace:
            self.workspace.study.reviewer = self._preferences.reviewer

    def _switch_appearance(self) -> None:
        self._preferences.dark = not self._theme.is_dark
        self._theme.set_dark(not self._theme.is_dark)

    def _say(self, message: str) -> None:
        self.statusBar().showMessage(message, _MESSAGE_MS)

    def _about(self) -> None:
        text = f"Abstractor {version('abstractor')}\n\nReports are read on this computer, and nothing is sent anywhere."
        show_message(self, f"{text}\n\nSimilarity: {self._vectors.name}", QMessageBox.Icon.Information)


def _dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
