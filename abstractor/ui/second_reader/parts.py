"""What the dialogs on accuracy share."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSpinBox

from abstractor.study.second_reader.samples import LARGEST_SEED, new_seed
from abstractor.ui.context import StudyContext
from abstractor.ui.widgets.dialogs import Dialog


def number_box(name: str, value: int, most: int) -> QSpinBox:
    box = QSpinBox(minimum=1, maximum=max(most, 1))
    box.setValue(value)
    box.setAccessibleName(name)
    return box


def seed_box() -> QSpinBox:
    box = number_box("Seed", new_seed(), LARGEST_SEED)
    box.setToolTip("It is recorded, and gives the same sample again.")
    return box


class WideDialog(Dialog):
    """Nearly fills the window, for work that needs the evidence beside it."""

    def __init__(self, context: StudyContext, title: str, intro: str = "") -> None:
        super().__init__(context.parent, title, intro)
        room = context.parent.window().size()
        self.resize(min(max(room.width() - 50, 900), 1500), min(max(room.height() - 30, 560), 900))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():  # an Enter that is held down must not decide
            super().keyPressEvent(event)
