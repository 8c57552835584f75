"""Asking the unit of a spreadsheet's lengths where their columns do not state it."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from abstractor.exchange.registry.mapping import Unit
from abstractor.ui.widgets.controls import choice_box
from abstractor.ui.widgets.plain_text import label

_UNITS: tuple[str, ...] = get_args(Unit)
_IN_A_ROW = 3


class UnitQuestions(QWidget):
    answered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.units: dict[str, str] = {}  # by heading
        self.boxes: dict[str, QComboBox] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(12)
        self._grid.setColumnStretch(2 * _IN_A_ROW, 1)
        self.hide()

    def ask(self, headings: Sequence[str], after: QWidget) -> None:
        """In the order of Tab, they follow `after`."""
        if list(headings) == list(self.boxes):
            return
        while (item := self._grid.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        self.boxes = {}
        for index, heading in enumerate(headings):
            box = self.boxes[heading] = choice_box(f"Unit of {heading}", (unit or "Not chosen" for unit in _UNITS))
            box.setCurrentIndex(_UNITS.index(self.units.get(heading, "")))
            box.activated.connect(partial(self._choose, heading))
            row, place = divmod(index, _IN_A_ROW)
            self._grid.addWidget(label(f"Unit of “{heading}”"), row, 2 * place)
            self._grid.addWidget(box, row, 2 * place + 1)
            self.setTabOrder(after, box)
            after = box
        self.setVisible(bool(headings))

    def forget(self) -> None:
        """Another spreadsheet may have the same headings in another unit."""
        self.units = {}
        self.ask((), self)

    def _choose(self, heading: str, index: int) -> None:
        self.units[heading] = _UNITS[index]
        self.answered.emit()
