"""Every key, from the table of commands, and what each sign means."""

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import label
from abstractor.ui.widgets.status_styles import StatusStyle
from abstractor.ui.widgets.theme import Theme

_TYPING = {"0 to 9": "Pick the choice that shows that digit", "Any other key": "Type a value; Enter saves it"}


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent, "Keys and signs")
        sections = {"Review": dict(_TYPING)}
        for command in Command:
            if command.keys:
                section = sections.setdefault(command.value.menu.replace("&", ""), {})
                section[" or ".join(command.keys)] = command.value.text.removesuffix("…")
        page = QWidget()
        whole, columns = QVBoxLayout(page), QHBoxLayout()
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addLayout(columns)
        for titles in (("Review", "Help"), ("Go", "View"), ("Report", "Study", "Data", "Accuracy")):
            grid = _grid()
            for title in titles:
                grid.addWidget(label(f"\n{title}", "title"), grid.rowCount(), 0, 1, 2)
                for keys, text in sections[title].items():
                    grid.addWidget(label(keys, "muted"), row := grid.rowCount(), 0)
                    grid.addWidget(label(text), row, 1)
            grid.setRowStretch(grid.rowCount(), 1)
            columns.addLayout(grid)
            columns.addSpacing(16)
        signs = _grid()
        signs.addWidget(label("\nSigns", "title"), 0, 0, 1, 3)
        signs.setColumnStretch(2, 1)
        for row, look in enumerate(StatusStyle, 1):
            sign = label()
            sign.setPixmap(look.icon(theme.colours).pixmap(16))
            for column, part in enumerate((sign, label(look.title), label(look.meaning, "muted"))):
                signs.addWidget(part, row, column)
        whole.addLayout(signs)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(page)
        self.column.addWidget(scroller)
        self.end_with("Close", can_cancel=False)
        self.resize(page.sizeHint().width() + 60, min(page.sizeHint().height() + 130, parent.height()))


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(3)
    return grid
