"""Messages that never take the keyboard from a reviewer: a strip across a pane, or a pane with nothing else to show."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QToolButton, QVBoxLayout, QWidget

from abstractor.ui.widgets.plain_text import label

Offer = tuple[str, Callable[[], object]]  # a button's text, and what it does


def folder_offer(file: Path) -> Offer:
    return "Open folder", partial(QDesktopServices.openUrl, QUrl.fromLocalFile(file.parent))


class _OfferButton(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.offer: Offer | None = None
        self.clicked.connect(self._take)

    def set_offer(self, offer: Offer | None) -> None:
        self.offer = offer
        self.setText(offer[0] if offer else "")
        self.setHidden(offer is None)

    def _take(self) -> None:
        if self.offer:
            self.offer[1]()


class Banner(QFrame):
    def __init__(self, is_warning: bool = False) -> None:
        """A warning cannot be dismissed."""
        super().__init__()
        self.setObjectName("alert" if is_warning else "banner")
        self._on_dismiss: Callable[[], object] | None = None
        self._is_passing = False
        self.message = label(wrap=True)
        self.button = _OfferButton()
        self.dismiss_button = QToolButton()
        self.dismiss_button.setText("Dismiss")
        self.dismiss_button.clicked.connect(self._dismiss)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 4, 6, 4)
        row.addWidget(self.message, 1)
        for button in (self.button, self.dismiss_button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            row.addWidget(button)
        self.dismiss_button.setHidden(is_warning)
        self.hide()

    def tell(
        self,
        message: str,
        offer: Offer | None = None,
        on_dismiss: Callable[[], object] | None = None,
        is_passing: bool = False,
    ) -> None:
        """A passing message is one that `drop_passing` takes away, once it may no longer be true."""
        self._on_dismiss, self._is_passing = on_dismiss, is_passing
        self.message.setText(message)
        self.button.set_offer(offer)
        self.show()

    def drop_passing(self) -> None:
        if self._is_passing:
            self.hide()

    def _dismiss(self) -> None:
        self.hide()
        if self._on_dismiss:
            self._on_dismiss()


class Notice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading = label(style="heading", wrap=True)
        self.message = label(style="muted", wrap=True)
        self.button = _OfferButton()
        self.button.setDefault(True)
        column = QVBoxLayout(self)
        column.setContentsMargins(32, 16, 32, 16)
        column.setSpacing(12)
        column.addStretch(2)
        for text in (self.heading, self.message):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(text)
        column.addWidget(self.button, alignment=Qt.AlignmentFlag.AlignCenter)
        column.addStretch(3)
        self.setFocusProxy(self.button)

    def tell(self, heading: str, message: str, offer: Offer | None = None) -> None:
        self.heading.setText(heading)
        self.message.setText(message)
        self.button.set_offer(offer)
