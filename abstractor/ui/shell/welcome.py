"""What shows while no study is open."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.plain_text import caption, label, tooltip
from abstractor.ui.widgets.theme import icon


class Welcome(QWidget):
    study_chosen = Signal(Path)
    demo_chosen = Signal()

    def __init__(self, commands: Commands, recent: list[Path]) -> None:
        super().__init__()
        card = QFrame()
        card.setObjectName("card")
        card.setFixedWidth(560)
        QGridLayout(self).addWidget(card, 0, 0, Qt.AlignmentFlag.AlignCenter)
        column = QVBoxLayout(card)
        column.setContentsMargins(36, 32, 36, 32)
        column.setSpacing(8)

        logo = label()
        logo.setPixmap(icon("abstractor").pixmap(56))
        heading = QGridLayout()
        heading.setHorizontalSpacing(16)
        heading.addWidget(logo, 0, 0, 2, 1)
        heading.addWidget(label("Abstractor", "heading"), 0, 1)
        heading.addWidget(label("From scanned reports to a checked registry.", "muted"), 1, 1)
        heading.setColumnStretch(1, 1)
        column.addLayout(heading)
        column.addSpacing(12)
        about = "A study is one file that holds your reports and every decision about them. Nothing is sent anywhere."
        column.addWidget(label(about, wrap=True))
        column.addSpacing(12)

        buttons = QHBoxLayout()
        for command in (Command.NEW_STUDY, Command.OPEN_STUDY):
            button = QPushButton(command.value.text, autoDefault=True)
            button.setDefault(command is Command.NEW_STUDY)
            button.clicked.connect(commands[command].trigger)
            buttons.addWidget(button)
        buttons.addStretch()
        demo = QPushButton("Try the demo", autoDefault=True)
        demo.clicked.connect(self.demo_chosen)
        buttons.addWidget(demo)
        column.addLayout(buttons)

        self._recent: list[QPushButton] = []
        if recent:
            column.addSpacing(16)
            column.addWidget(label("Recent studies", "title"))
        for path in recent:
            folder = self.fontMetrics().elidedText(str(path.parent), Qt.TextElideMode.ElideMiddle, 240)
            button = QPushButton(caption(f"{path.stem}   ·   {folder}"), autoDefault=True)
            button.setStyleSheet("text-align: left")
            button.setToolTip(tooltip(str(path)))
            button.clicked.connect(lambda _=False, path=path: self.study_chosen.emit(path))
            column.addWidget(button)
            self._recent.append(button)

    def take_keys(self) -> None:
        """Enter goes on with the last study, or else starts one."""
        (self._recent or self.findChildren(QPushButton))[0].setFocus()
