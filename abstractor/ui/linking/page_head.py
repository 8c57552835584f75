"""The top of a page, where it says whose it is."""

from collections.abc import Callable
from dataclasses import replace
from sqlite3 import Connection

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontDatabase, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from abstractor.errors import AbstractorError
from abstractor.reading.page_parts import PagePart, Spans
from abstractor.study.tables import documents
from abstractor.ui.context import StudyContext
from abstractor.ui.widgets.page_images import draw_source
from abstractor.ui.widgets.painted_list import draw_text, styled

_WIDTH = 1300
_CAPTION = 22
_LINES = 14  # of a text page, at its head and at its foot
_MARGIN = 0.012  # of the page, kept around its print
_Finder = Callable[[Connection], documents.PageSource | None]


class PageHead(QWidget):
    def __init__(self, context: StudyContext, shows_foot: bool = False) -> None:
        super().__init__()
        self._shows_foot = shows_foot
        self._context = context
        self._lane = context.lane(self)
        self.caption = ""
        self.content: QImage | str = ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_page(self, caption: str, report_id: int, position: int = 0, spans: Spans = ()) -> None:
        self._show(caption, lambda db: documents.page_source(db, report_id, position), spans)

    def show_stored(self, caption: str, page_id: int) -> None:
        self._show(caption, lambda db: documents.source_of(db, page_id), ())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._context.theme.colours
        paper = self.rect().adjusted(0, _CAPTION, -1, -1)
        with QPainter(self) as painter:
            title = self.rect().adjusted(0, 0, 0, _CAPTION - self.height())
            draw_text(painter, title, self.caption, colours.muted, styled(self.font(), bold=True))
            painter.fillRect(paper, QColor("white" if isinstance(self.content, QImage) else colours.surface))
            if isinstance(self.content, QImage):
                inside = QRectF(paper.adjusted(4, 4, -4, -4))
                scale = min(inside.width() / self.content.width(), 0.62)
                scale = min(scale, inside.height() / self.content.height()) if self._shows_foot else scale
                inside.setWidth(self.content.width() * scale)
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(inside, self.content, QRectF(0, 0, self.content.width(), inside.height() / scale))
            else:
                font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
                font.setPointSizeF(self.font().pointSizeF() * 0.85)
                painter.setFont(font)
                painter.setPen(QColor(colours.text))
                painter.drawText(
                    paper.adjusted(8, 6, -4, -4), Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap, self.content
                )
            painter.setPen(QColor(colours.line))
            painter.drawRect(paper)

    def _show(self, caption: str, find: _Finder, spans: Spans) -> None:
        self.caption, self.content = caption, ""
        self.setAccessibleName(f"The top of {caption}")
        self._lane.start_latest(lambda _: self._draw(find, spans), self._take)
        self.update()

    def _draw(self, find: _Finder, spans: Spans) -> QImage | str:
        try:
            source = self._context.study.database.run(find)
        except AbstractorError:
            source = None
        if not source:
            return ""
        if spans:
            source = replace(source, page=PagePart(source.page, spans).page())
        if not (image := draw_source(source, _WIDTH)):
            lines = source.page.text.strip("\n").splitlines()
            is_long = self._shows_foot and len(lines) > 2 * _LINES
            return "\n".join([*lines[:_LINES], "⋮", *lines[-_LINES:]] if is_long else lines[: 4 * _LINES])
        if not (boxes := [word.box for word in source.page.words]):  # as in a handwritten note
            return image
        left, right = min(box.left for box in boxes) - _MARGIN, max(box.right for box in boxes) + _MARGIN
        left, top = max(left, 0), max(min(box.top for box in boxes) - _MARGIN, 0)
        bottom = min(max(box.bottom for box in boxes) + _MARGIN, 1)
        width, height = image.width(), image.height()
        return image.copy(
            QRectF(left * width, top * height, (min(right, 1) - left) * width, (bottom - top) * height).toRect()
        )

    def _take(self, content: QImage | str) -> None:
        self.content = content
        self.update()
