"""Run by test_network.py: the real program, from a scan to a workbook, worked by its keys."""

import sys
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from abstractor import cli
from abstractor.exchange.records import ExportOptions
from abstractor.study.storage.database import create_file
from abstractor.ui.shell.window import Window


def work(window, folder):
    """Yields whatever it has to wait for."""
    yield lambda: QApplication.activeModalWidget()
    QTest.keyClicks(QApplication.activeModalWidget().focusWidget(), "a long passphrase")
    QTest.keyClick(QApplication.activeModalWidget().focusWidget(), Qt.Key.Key_Return)
    workspace = window.workspace
    window.take_drop([folder / "scan.pdf"])
    yield lambda: not workspace.tasks.importing.is_busy
    window.activateWindow()
    yield window.isActiveWindow
    for key in (Qt.Key.Key_Return, Qt.Key.Key_F6, Qt.Key.Key_F7, Qt.Key.Key_F8, Qt.Key.Key_F9, Qt.Key.Key_F5):
        QTest.keyClick(window.focusWidget(), key)
        yield lambda: True
    workspace.tasks.export(folder / "Registry.xlsx", ExportOptions())
    yield lambda: not workspace.tasks.exporting.is_busy
    print(f"{workspace.list.current.settled} settled")
    window.close()


def show_and_work(window, show=Window.show):
    def go_on(is_ready=lambda: True):
        try:
            waited_for = next(steps) if is_ready() else is_ready
        except StopIteration:
            return
        except Exception as error:
            print(repr(error))
            QApplication.exit(1)
        else:
            QTimer.singleShot(20, lambda: go_on(waited_for))

    steps = work(window, Path(sys.argv[1]))
    show(window)
    go_on()


if __name__ == "__main__":
    study = Path(sys.argv[1]) / "Study.abstractor"
    create_file(study, "a long passphrase")
    Window.show = show_and_work
    sys.exit(cli.main([str(study)]))
