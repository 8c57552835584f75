"""One cell's history, and the reason for its value."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QLineEdit, QWidget

from abstractor.study.cell_history import Step
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import cut, label
from abstractor.ui.widgets.status_styles import one_line
from abstractor.ui.widgets.text_table import NO_ROW, SPARE, TextTable, Tone
from abstractor.ui.widgets.theme import Colours

_WIDTHS = {
    "When": 145,
    "Who": 110,
    "Step": 160,
    "Old value": 120,
    "New value": 120,
    "Page": 50,
    "Reason and evidence": SPARE,
}
_LONGEST_QUOTE = 200


class HistoryDialog(Dialog):
    reason_given = Signal(str)

    def __init__(
        self, parent: QWidget, title: str, place: str, steps: Sequence[Step], takes_reason: bool, colours: Colours
    ) -> None:
        super().__init__(parent, f"History of {title}", place)
        undone = Tone(ink=colours.muted)
        self.table = TextTable(
            "Steps, oldest first", _WIDTHS, _texts, lambda step: undone if step.is_undone else Tone()
        )
        self.table.setWordWrap(True)
        self.table.setVerticalScrollMode(TextTable.ScrollMode.ScrollPerPixel)
        self.table.setStyleSheet("QTableView::item { padding: 4px 0 4px 5px; }")
        self.table.setAlternatingRowColors(True)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.load(steps, NO_ROW)
        self.column.addWidget(self.table)
        self.reason = QLineEdit(placeholderText="It is added to this history", maxLength=500)
        self.reason.setAccessibleName("Reason for the present value")
        if takes_reason:
            self.column.addWidget(label("Reason for the present value", "title"))
            self.column.addWidget(self.reason)
        button = self.end_with("Close", can_cancel=False)
        self.reason.textChanged.connect(lambda text: button.setText("Save the reason" if text.strip() else "Close"))
        self.resize(1240, 480)
        self.table.scrollToBottom()
        (self.reason if takes_reason else self.table).setFocus()

    def accept(self) -> None:
        if reason := self.reason.text().strip():
            self.reason_given.emit(reason)
        super().accept()


def _texts(step: Step) -> tuple[str, ...]:
    words = one_line(step.words)
    quote = f"“{cut(words, _LONGEST_QUOTE)}”" if words else ""
    return (
        f"{step.when.astimezone():%Y-%m-%d %H:%M}" if step.when else "",
        step.who if step.when else "Abstractor",
        f"{step.what} (undone)" if step.is_undone else step.what,
        step.old,
        step.new,
        str(step.page or ""),
        "\n".join(filter(None, (step.reason, ": ".join(filter(None, (step.rule, quote)))))),
    )
