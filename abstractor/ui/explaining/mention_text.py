"""A report's text with its mentions underlined, and those of one node lit."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from abstractor.extraction.concepts.diagram import Node
from abstractor.spans import Span
from abstractor.ui.widgets.theme import Theme

_ONE_FOR_ONE = str.maketrans("\f\r", "\n ")


class MentionText(QPlainTextEdit):
    clicked = Signal(int)  # an offset in the report's text

    def __init__(self, theme: Theme) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName("Report text")
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.document().setDocumentMargin(10)
        self._theme = theme
        self._mentions: list[Span] = []
        self.lit: tuple[Span, ...] = ()

    def show_text(self, text: str, mentions: Iterable[Span]) -> None:
        # Qt counts a character beyond 16 bits as two, which would shift every offset after it.
        self.setPlainText("".join(c if ord(c) <= 0xFFFF else "\ufffd" for c in text.translate(_ONE_FOR_ONE)))
        self._mentions = list(mentions)
        self.light(None)

    def light(self, node: Node | None) -> None:
        self.lit = node.spans if node else ()
        underlined, lit = QTextCharFormat(), QTextCharFormat()
        underlined.setUnderlineStyle(QTextCharFormat.UnderlineStyle.SingleUnderline)
        underlined.setUnderlineColor(QColor(self._theme.colours.accent))
        lit.setBackground(QColor(self._theme.colours.evidence))
        styled = [*((span, underlined) for span in self._mentions), *((span, lit) for span in self.lit)]
        self.setExtraSelections([self._selection(span, style) for span, style in styled])
        if self.lit:
            cursor = self.textCursor()
            cursor.setPosition(min(self.lit).start)
            self.setTextCursor(cursor)
            self.centerCursor()

    def _selection(self, span: Span, style: QTextCharFormat) -> QTextEdit.ExtraSelection:
        selection, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
        cursor.setPosition(span.start)
        cursor.setPosition(span.end, QTextCursor.MoveMode.KeepAnchor)
        selection.cursor, selection.format = cursor, style
        return selection

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.textCursor().hasSelection():
            self.clicked.emit(self.textCursor().position())
