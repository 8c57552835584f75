"""Starting the window."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import TracebackType

from platformdirs import user_config_path, user_data_path
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from abstractor.errors import AbstractorError, describe_fault
from abstractor.similarity.store import load_vectors
from abstractor.similarity.vectors import Vectors
from abstractor.ui.preferences import Preferences
from abstractor.ui.shell.window import Window
from abstractor.ui.widgets.plain_text import show_message
from abstractor.ui.widgets.theme import Theme

_NAME = "abstractor"


def run(study: Path | None) -> int:
    return _run(lambda window: window.open_study(study) if study else None)


def run_demo() -> int:
    return _run(Window.open_demo)


def _run(begin: Callable[[Window], object]) -> int:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Abstractor")
    # Qt saves the folders that file dialogs visit, which can name patients. Only on Linux can it be stopped.
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, os.devnull)
    forget_visited_folders()  # those that a crash left
    application.aboutToQuit.connect(forget_visited_folders)
    preferences = Preferences(user_config_path(_NAME, appauthor=False) / "window.ini")
    try:
        vectors, trouble = load_vectors(), ""
    except AbstractorError as error:
        vectors, trouble = Vectors(), str(error)
    window = Window(preferences, Theme(application, preferences.dark), vectors, user_data_path(_NAME, appauthor=False))
    sys.excepthook = partial(show_error, window)
    if window.height() >= window.screen().availableSize().height():  # its title bar would push it off the screen
        window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
    if trouble:
        show_message(window, trouble)
    QTimer.singleShot(0, window, lambda: begin(window))
    return application.exec()


def forget_visited_folders() -> None:
    settings = QSettings(QSettings.Scope.UserScope, "QtProject")  # on Windows, in the registry
    for key in ("history", "lastVisited"):
        settings.remove(f"FileDialog/{key}")


def show_error(window: Window, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Whatever escapes a command ends here. A fault's own message is not shown or logged: it could quote a report."""
    if isinstance(error, KeyboardInterrupt):
        window.close()
        return
    text = str(error) if isinstance(error, AbstractorError) else describe_fault(error)
    if not any(box.isVisible() and box.text() == text for box in window.findChildren(QMessageBox)):
        show_message(window, text)
