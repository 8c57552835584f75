"""Labels, tips and messages that never take report text or a file's name for markup, as Qt's own would."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget

from abstractor.errors import AbstractorError


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    """`style` is one of the names in the theme's style sheet."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setObjectName(style)
    result.setWordWrap(wrap)
    result.setText(text)
    return result


def set_or_hide(target: QLabel, text: str) -> None:
    target.setText(text)
    target.setVisible(bool(text))


def tooltip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""


def caption(text: str) -> str:
    """For menus, buttons and tabs, where an ampersand would make a shortcut."""
    return text.replace("&", "&&")


def cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def show_message(parent: QWidget, text: str, kind: QMessageBox.Icon = QMessageBox.Icon.Warning) -> None:
    message_box(parent, text, kind).open()


def message_box(parent: QWidget | None, text: str, kind: QMessageBox.Icon = QMessageBox.Icon.Warning) -> QMessageBox:
    box = QMessageBox(kind, "Abstractor", "", QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


@contextmanager
def problems_shown_in(target: QLabel) -> Iterator[None]:
    """An error that the user can mend ends the block, and its message is put there."""
    try:
        yield
    except AbstractorError as error:
        set_or_hide(target, str(error))
