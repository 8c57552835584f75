"""A wrapping row of small labelled keys: a field's choices, its rivals, the strip of keys."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from abstractor.ui.widgets.theme import Theme

_GAP, _PADDING = 4, 6
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True, slots=True)
class Chip:
    key: str
    text: str
    chosen: bool = False


class Chips(QWidget):
    clicked = Signal(int)

    def __init__(self, theme: Theme, name: str, framed: bool = True) -> None:
        super().__init__()
        self._theme = theme
        self._framed = framed
        self.chips: Sequence[Chip] = ()
        self.setAccessibleName(name)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_chips(self, chips: Sequence[Chip]) -> None:
        self.chips = chips
        self.setAccessibleDescription("; ".join(f"{chip.key} {chip.text}" for chip in chips))
        self.setHidden(not chips)
        self.updateGeometry()
        self.update()

    def places(self, width: int) -> list[QRect]:
        height = self.fontMetrics().height() + 8
        places, x, y = [], 0, 0
        for chip in self.chips:
            natural = self._key_width(chip) + self.fontMetrics().horizontalAdvance(chip.text) + 2 * _PADDING + 2
            if x and x + natural > width:
                x, y = 0, y + height + _GAP
            places.append(QRect(x, y, min(natural, width), height))
            x += natural + _GAP
        return places

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self.places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(self.width()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, place in enumerate(self.places(self.width())):
            if event.button() == Qt.MouseButton.LeftButton and place.contains(event.position().toPoint()):
                self.clicked.emit(index)
                return

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored: the first click has moved on, so the second would decide a field that nobody has seen."""

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for chip, place in zip(self.chips, self.places(self.width()), strict=True):
                if self._framed:
                    painter.setPen(QColor(colours.accent if chip.chosen else colours.line))
                    painter.setBrush(QColor(colours.accent if chip.chosen else colours.surface))
                    painter.drawRoundedRect(QRectF(place).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
                key_width = self._key_width(chip)
                if chip.key:
                    cap = QRectF(place.x() + 3.5, place.y() + 3.5, key_width - 3, place.height() - 7)
                    painter.setPen(QColor(colours.line))
                    painter.setBrush(QColor(colours.window if self._framed else colours.surface))
                    painter.drawRoundedRect(cap, 3, 3)
                    painter.setPen(QColor(colours.text))
                    painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, chip.key)
                room = place.adjusted(key_width + _PADDING, 0, -_PADDING, 0)
                ink = colours.on_accent if chip.chosen else colours.text if self._framed else colours.muted
                painter.setPen(QColor(ink))
                text = self.fontMetrics().elidedText(chip.text, Qt.TextElideMode.ElideRight, room.width())
                painter.drawText(room, _LEFT, text)

    def _key_width(self, chip: Chip) -> int:
        return self.fontMetrics().horizontalAdvance(chip.key) + 12 if chip.key else 0
