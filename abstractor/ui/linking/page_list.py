"""What the dialogs that list pages beside a picture of one share."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QSplitter, QWidget

from abstractor.linking.headers.header import Header
from abstractor.ui.widgets.pane_frame import splitter


def beside(table: QWidget, head: QWidget) -> QSplitter:
    head.setContentsMargins(8, 0, 0, 0)
    panes = splitter((table, 560, 1), (head, 520, 1))
    panes.setHandleWidth(10)
    panes.setStyleSheet("QSplitter::handle { background: transparent; }")
    return panes


def key_button(dialog: QWidget, text: str, key: str, action: Callable[[], None]) -> QPushButton:
    """The keys stay with the list."""
    button = QPushButton(f"{text} ({key})", autoDefault=False)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.clicked.connect(lambda: action())
    QShortcut(QKeySequence(key), dialog).activated.connect(action)
    return button


def header_summary(header: Header) -> str:
    facts = header.title, header.name, header.record_number, header.date or header.later_date
    return "  ·  ".join(filter(None, facts))
