"""The report's text, to read and to edit, with its evidence, corrections and doubts drawn on it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QFontDatabase,
    QHelpEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextOption,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip

from abstractor.reading.layers import Applied, CorrectedText, Origin
from abstractor.reading.page import PAGE_BREAK
from abstractor.reasons import Misread
from abstractor.spans import Span
from abstractor.ui.widgets.plain_text import caption, tooltip
from abstractor.ui.widgets.status_styles import one_line
from abstractor.ui.widgets.theme import Theme

_PAUSE_MS = 900  # in typing, after which the text is saved and extracted again
_PAGE = QTextFormat.Property.UserProperty.value
# Qt would start a new paragraph at each of these, which would shift every offset or line after it.
_AS_SHOWN = str.maketrans(dict.fromkeys("\r\u2029\ufdd0\ufdd1", " "))
_WORD = re.compile(r"[<>≤≥]?\w+(?:[.,]\d\w*)*|\S")
_ORIGINS = {Origin.AUTOMATIC: "Corrected automatically", Origin.REMEMBERED: "A remembered fix", Origin.EDIT: "Edited"}


def describe(applied: Applied) -> str:
    return f"“{one_line(applied.original)[:40]}” → “{one_line(applied.replacement.text)[:40]}”"


class TextView(QPlainTextEdit):
    edited = Signal(str)
    focus_changed = Signal(bool)
    selection_entered = Signal()
    undo_asked = Signal(object)  # a Replacement

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._text = CorrectedText(())
        self._report_id = 0
        self._underlines: list[QTextEdit.ExtraSelection] = []
        self.evidence: Sequence[Span] = ()
        self.found: Sequence[Span] = ()
        self.setAccessibleName("Text of the report")
        self.setTabChangesFocus(True)
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)  # a number is never broken across lines
        self.setAcceptDrops(False)  # dropped files are for the window to import
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setFamilies(["Consolas", "Menlo", *font.families()])
        font.setPointSizeF(self.font().pointSizeF())
        self.setFont(font)
        self.document().setDocumentMargin(10)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.save)
        self.textChanged.connect(self._pause.start)

    @property
    def offset(self) -> int:
        """The cursor's place in the text as last saved."""
        return self._offset(self.textCursor().position())

    @property
    def selected(self) -> Span | None:
        """In the text as last saved, and grown to whole words and numbers: the 5 of 25 is no value."""
        cursor, text = self.textCursor(), self._text.text
        span = Span(self._offset(cursor.selectionStart()), self._offset(cursor.selectionEnd()))
        words = [Span(*word.span()) for word in _WORD.finditer(text) if span.overlaps(Span(*word.span()))]
        return Span(words[0].start, words[-1].end) if words and cursor.hasSelection() else None

    def select(self, span: Span) -> None:
        self.put_cursor(span)
        self.setTextCursor(self._cursor(span))

    def show_text(self, report_id: int, text: CorrectedText) -> None:
        is_same_report = report_id == self._report_id
        if is_same_report and text is self._text and not self.document().isModified():
            return
        self._report_id, self._text = report_id, text
        shown = text.text.translate(_AS_SHOWN)
        if not is_same_report or shown != self._typed():
            position, scrolled = self.textCursor().position(), self.verticalScrollBar().value()
            self.setPlainText(shown.replace(PAGE_BREAK, "\n"))
            self._number_pages(shown)
            if is_same_report:
                cursor = self.textCursor()
                cursor.setPosition(min(position, self.document().characterCount() - 1))
                self.setTextCursor(cursor)
                self.verticalScrollBar().setValue(scrolled)
        self._pause.stop()
        self.document().setModified(False)
        self.evidence = self.found = ()
        self.restyle()

    def show_evidence(self, evidence: Sequence[Span], reveal: Span | None) -> None:
        self.evidence = evidence
        lit = QTextCharFormat()
        lit.setBackground(QColor(self._theme.colours.evidence))
        found = QTextCharFormat()
        found.setBackground(QColor(self._theme.colours.found))
        grounds = [*((span, lit) for span in evidence), *((span, found) for span in self.found)]
        self.setExtraSelections([*(self._selection(*ground) for ground in grounds), *self._underlines])
        if reveal and not self.hasFocus():
            self.put_cursor(reveal)

    def put_cursor(self, span: Span) -> None:
        start, end = self._cursor(Span(span.start, span.start)), self._cursor(Span(span.end, span.end))
        line = self.fontMetrics().height()
        view = self.viewport().rect().adjusted(0, line, 0, -line)  # with a line of context
        is_in_sight = view.contains(self.cursorRect(start)) and view.contains(self.cursorRect(end))
        self.setTextCursor(start)
        if not is_in_sight:
            self.centerCursor()

    def restyle(self) -> None:
        colours, underline = self._theme.colours, QTextCharFormat.UnderlineStyle
        self._underlines = []
        for span, _ in self._word_doubts():
            style = QTextCharFormat()
            style.setUnderlineStyle(underline.WaveUnderline)
            style.setUnderlineColor(QColor(colours.marked))
            self._underlines.append(self._selection(span, style))
        for applied in self._text.applied:
            is_edit = applied.replacement.origin is Origin.EDIT
            style = QTextCharFormat()
            style.setUnderlineStyle(underline.SingleUnderline if is_edit else underline.DashUnderline)
            style.setForeground(QColor(colours.corrected if is_edit else colours.accent))
            self._underlines.append(self._selection(applied.span, style))
        self.show_evidence(self.evidence, None)

    def save(self) -> None:
        self._pause.stop()
        if self.document().isModified():
            self.edited.emit(self._typed())  # it counts as saved only once `show_text` brings it back

    def correction_at(self, cursor: QTextCursor) -> Applied | None:
        return next((applied for applied in self._text.applied if self._touches(applied.span, cursor)), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Two pages cannot be joined, which could fuse the end of one with a number at the top of the next."""
        cursor = self.textCursor()
        if cursor.hasSelection() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.selection_entered.emit()
            return
        joined = None
        if event.key() == Qt.Key.Key_Backspace and cursor.atBlockStart():
            joined = cursor.block()
        elif event.key() == Qt.Key.Key_Delete and cursor.atBlockEnd():
            joined = cursor.block().next()
        if cursor.hasSelection() or joined is None or not _page_begun(joined):
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focus_changed.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focus_changed.emit(False)
        self.save()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.save()
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if applied := self.correction_at(self.cursorForPosition(event.pos())):
            first = menu.actions()[0]
            undo = menu.addAction(caption(f"Undo {describe(applied)}"))
            undo.triggered.connect(lambda: self.undo_asked.emit(applied.replacement))
            menu.insertAction(first, undo)
            menu.insertSeparator(first)
        menu.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self.explain(event.pos())), self)
            return True
        return super().viewportEvent(event)

    def explain(self, point: QPoint) -> str:
        cursor = self.cursorForPosition(point)
        lines = [reason for span, reason in self._word_doubts() if self._touches(span, cursor)]
        if applied := self.correction_at(cursor):
            origin = _ORIGINS[applied.replacement.origin]
            lines.insert(0, f"{origin}. It was read as “{applied.original}”. Right-click to undo.")
        return "\n".join(lines)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for block in _blocks(self.firstVisibleBlock()):
                top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
                if top > self.viewport().height():
                    break
                if (index := _page_begun(block)) is not None:
                    self._paint_page_start(painter, index, top)

    def _paint_page_start(self, painter: QPainter, index: int, top: float) -> None:
        colours, width = self._theme.colours, self.viewport().width()
        is_unread = bool(self._text.pages[index].problem)
        title = f" Page {index + 1}{': not read in full' if is_unread else ''} "
        if index:
            painter.setPen(QPen(QColor(colours.muted), 1, Qt.PenStyle.DotLine))
            painter.drawLine(QPointF(0, top), QPointF(width, top))
        if index or is_unread:
            painter.setPen(QColor(colours.marked if is_unread else colours.muted))
            left = width - self.fontMetrics().horizontalAdvance(title)
            painter.drawText(QPointF(left, top + self.fontMetrics().ascent() + 1), title)

    def _number_pages(self, text: str) -> None:
        """A page break shows as a line break. The paragraph after it bears the page in its format, which undo keeps."""
        line = 0
        for index, page in enumerate(text.split(PAGE_BREAK)[: len(self._text.pages)]):
            marked = QTextBlockFormat()
            marked.setProperty(_PAGE, index)
            QTextCursor(self.document().findBlockByNumber(line)).setBlockFormat(marked)
            line += page.count("\n") + 1
        self.document().clearUndoRedoStacks()

    def _typed(self) -> str:
        blocks = _blocks(self.document().firstBlock())
        return "".join((PAGE_BREAK if _page_begun(block) else "\n") + block.text() for block in blocks)[1:]

    def _word_doubts(self) -> list[tuple[Span, str]]:
        return [(span, str(reason)) for span, reason in self._text.doubts if reason.code is not Misread.ON_PAGE]

    def _touches(self, span: Span, cursor: QTextCursor) -> bool:
        return self._position(span.start) <= cursor.position() <= self._position(span.end)

    def _offset(self, position: int) -> int:
        return bisect_left(range(len(self._text.text)), position, key=self._position)

    def _position(self, offset: int) -> int:
        """Qt counts in UTF-16 units."""
        units = len(self._text.text[:offset].encode("utf-16-le", "surrogatepass")) // 2
        return min(units, self.document().characterCount() - 1)

    def _cursor(self, span: Span) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._position(span.start))
        cursor.setPosition(self._position(span.end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _selection(self, span: Span, style: QTextCharFormat) -> QTextEdit.ExtraSelection:
        selection = QTextEdit.ExtraSelection()
        selection.cursor = self._cursor(span)
        selection.format = style
        return selection


def _page_begun(block: QTextBlock) -> int | None:
    """The page that a paragraph is the first of. One split off from it inherits its format, and begins none."""
    page: int | None = block.blockFormat().property(_PAGE) if block.isValid() else None
    before = block.previous()
    return None if before.isValid() and before.blockFormat().property(_PAGE) == page else page


def _blocks(block: QTextBlock) -> Iterator[QTextBlock]:
    while block.isValid():
        yield block
        block = block.next()
