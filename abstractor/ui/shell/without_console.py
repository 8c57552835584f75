"""A program started by a double click has no console, so what stops it has to be said in a box."""

from collections.abc import Callable
from contextlib import redirect_stderr
from io import StringIO

from PySide6.QtWidgets import QApplication

from abstractor.ui.widgets.plain_text import message_box


def run_without_console(main: Callable[[], int]) -> int:
    with redirect_stderr(StringIO()) as said:
        try:
            status = main()
        except SystemExit as refusal:  # of the arguments
            status = int(bool(refusal.code))
    if status and (cause := said.getvalue().strip()):
        if not QApplication.instance():
            QApplication([])
        message_box(None, cause).exec()
    return status
