"""Fields with their values, under headings."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from abstractor.study.review.field_state import FieldState, Priority
from abstractor.study.review.report import RowState
from abstractor.ui.widgets.painted_list import Index, Lines, PaintedList, draw_ground, draw_text, styled
from abstractor.ui.widgets.status_styles import shown_value, style_of
from abstractor.ui.widgets.theme import Theme, icon

_BESIDE_NOTE = 24
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter
_LOOKAHEAD = 3  # rows kept in sight below the current one
_HEADINGS = {Priority.MARKED: "To check", Priority.CRITICAL: "Critical"}

Line = FieldState | str


def lines_of(row: RowState) -> list[Line]:
    """In the order of review, and within the rest under the codebook's groups."""
    lines: list[Line] = []
    for heading, states in groupby(row.in_order, lambda state: _HEADINGS.get(state.priority, state.field.group)):
        lines += [heading or "Other fields", *states]
    return lines


def _describe(line: Line) -> str:
    if isinstance(line, str):
        return line
    return f"{line.field.label}: {shown_value(line)}. {style_of(line).title}.{line.note and f' Note: {line.note}'}"


def _may_be_long(state: FieldState) -> bool:
    return state.field.kind == "text" or state.field.several


def _value_column(state: FieldState, width: int) -> int:
    return width * (40 if state.field.kind == "text" else 55) // 100


class _FieldModel(Lines[Line]):
    def show_lines(self, lines: list[Line]) -> None:
        if lines and len(lines) == len(self.lines):
            self.lines = lines
            self.dataChanged.emit(self.index(0), self.index(len(lines) - 1))
        else:
            self.load(lines)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_field = index.isValid() and isinstance(self.lines[index.row()], FieldState)
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable if is_field else Qt.ItemFlag.NoItemFlags


class _FieldPainter(QStyledItemDelegate):
    def __init__(self, model: _FieldModel, theme: Theme, is_glance: bool) -> None:
        super().__init__()
        self._model = model
        self._theme = theme
        self._is_glance = is_glance

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, place, font = self._theme.colours, option.rect, option.font
        line = self._model.lines[index.row()]
        if isinstance(line, str):
            painter.fillRect(place, QColor(colours.window))
            draw_text(painter, place.adjusted(10, 0, -8, 0), line, colours.muted, styled(font, bold=True))
            return
        if self._is_glance and index.row() % 2:
            painter.fillRect(place, QColor(colours.window))
        draw_ground(painter, option, colours, bool(line.reasons_to_check) and line.is_due)
        look = style_of(line)
        if not self._is_glance:
            look.icon(colours).paint(painter, QRect(place.x() + 10, place.center().y() - 7, 16, 16))
        if line.note:
            icon("note", colours.accent).paint(painter, QRect(place.right() - 20, place.center().y() - 7, 16, 16))
        middle = _value_column(line, place.width())
        draw_text(
            painter,
            place.adjusted(10 if self._is_glance else 34, 0, middle - place.width() - 8, 0),
            line.field.label,
            colours.text,
            font,
        )
        ink = look.colour(colours) if line.decision or line.reasons_to_check or not line.value else colours.text
        value_font = styled(font, bold=bool(line.decision and line.value), italic=not line.value)
        room = place.adjusted(middle, 0, -_BESIDE_NOTE if line.note else -6, 0)
        if self._is_glance and _may_be_long(line):
            painter.setPen(QColor(ink))
            painter.setFont(value_font)
            painter.drawText(room, _WRAPPED, shown_value(line))
        else:
            draw_text(painter, room, shown_value(line), ink, value_font)


class FieldList(PaintedList):
    chosen = Signal(str)
    typed = Signal(str)

    def __init__(self, theme: Theme, is_glance: bool = False) -> None:
        self._fields = _FieldModel(_describe)
        name = "Fields to accept" if is_glance else "Fields"
        super().__init__(name, self._fields, _FieldPainter(self._fields, theme, is_glance), lines=1)
        self.setAutoScroll(False)
        self._is_showing = False
        self.selectionModel().currentChanged.connect(self._announce)

    def show_lines(self, lines: Sequence[Line], state: FieldState | None) -> None:
        self._is_showing = True
        self._fields.show_lines(list(lines))
        if state:
            at = next(index for index, line in enumerate(self._fields.lines) if line is state)
            self.setCurrentIndex(self._fields.index(at))
            if not self.underMouse() or not self.viewport().rect().contains(self.visualRect(self.currentIndex())):
                for near in (min(at + _LOOKAHEAD, len(self._fields.lines) - 1), max(at - 1, 0), at):
                    self.scrollTo(self._fields.index(near))
        else:
            self.selectionModel().clear()
            self.scrollToTop()
        self._is_showing = False

    def make_room_for_texts(self) -> None:
        """So that no words are accepted without having been on show."""
        header, width = self.verticalHeader(), self.viewport().width()
        for row, line in enumerate(self._fields.lines):
            height = header.defaultSectionSize()
            if isinstance(line, FieldState) and _may_be_long(line):
                room = QRect(0, 0, width - _value_column(line, width) - _BESIDE_NOTE, 0)
                needed = self.fontMetrics().boundingRect(room, _WRAPPED, shown_value(line)).height()
                height = needed + 6 if needed > self.fontMetrics().lineSpacing() * 1.5 else height
            header.resizeSection(row, height)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Where no line is current Qt would choose the first, which the reviewer has not."""
        if self.currentIndex().isValid():
            super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        modifiers = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        # Both together are how Windows reports AltGr, which types "<" or "|" on many keyboards.
        is_shortcut = modifiers in (Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier)
        if event.text().strip() and event.text().isprintable() and not is_shortcut:
            if not event.isAutoRepeat():
                self.typed.emit(event.text())
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            states = [line for line in self._fields.lines if isinstance(line, FieldState)]
            if states:
                self.chosen.emit(states[0 if event.key() == Qt.Key.Key_Home else -1].field.key)
        else:
            event.ignore()

    def _announce(self, current: QModelIndex) -> None:
        if not self._is_showing and current.isValid():
            line = self._fields.lines[current.row()]
            if isinstance(line, FieldState):
                self.chosen.emit(line.field.key)
