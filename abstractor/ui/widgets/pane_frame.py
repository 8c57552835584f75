"""The frame of a pane: the strips above and below it, and their buttons."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QFrame,
    QHBoxLayout,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from abstractor.ui.widgets.controls import in_a_row


def header(lead: QWidget, *others: QWidget) -> QFrame:
    """`lead` takes the spare room, and gives way first."""
    frame = QFrame()
    frame.setObjectName("header")
    frame.setFixedHeight(frame.fontMetrics().height() + 19)
    row = QHBoxLayout(frame)
    row.setContentsMargins(10, 0, 4, 1)
    row.setSpacing(2)
    lead.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    row.addWidget(lead, 1)
    for other in others:
        row.addWidget(other)
    return frame


def tool_row(*parts: QWidget | None) -> QFrame:
    """A header of controls. None takes the spare room."""
    frame = QFrame()
    frame.setObjectName("header")
    row = in_a_row(*parts)
    row.setContentsMargins(10, 4, 10, 5)
    frame.setLayout(row)
    return frame


def flat_button(action: QAction | None = None, text: str = "") -> QToolButton:
    """With an action it shows that action's icon, and `text` beside it."""
    button = QToolButton()
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the fields
    if action:
        action.setIconText(text or action.iconText())
        button.setDefaultAction(action)
    if text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def footer(*parts: QWidget) -> QFrame:
    frame = QFrame()
    frame.setObjectName("footer")
    row = QHBoxLayout(frame)
    row.setContentsMargins(4, 4, 4, 3)
    row.setSpacing(0)
    for part in parts:
        row.addWidget(part)
    return frame


def headed(top: QWidget, *below: QWidget) -> QWidget:
    """A pane: its header, and what lies under it, edge to edge."""
    pane = QWidget()
    fill(pane, top, *below)
    return pane


def splitter(*parts: tuple[QWidget, int, int]) -> QSplitter:
    """Each part with its width and its share of spare room."""
    result = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
    for index, (part, _, share) in enumerate(parts):
        result.addWidget(part)
        result.setStretchFactor(index, share)
    result.setSizes([width for _, width, _ in parts])
    return result


def fill(pane: QWidget, *parts: QWidget) -> None:
    column = QVBoxLayout(pane)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for part in parts:
        column.addWidget(part, isinstance(part, QSplitter | QStackedWidget | QAbstractScrollArea))
