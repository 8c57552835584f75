"""A page of a study as a picture. Any thread may draw one."""

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from abstractor.errors import AbstractorError
from abstractor.reading.formats.files import render_page
from abstractor.reading.page import Box
from abstractor.study.study import Study
from abstractor.study.tables.documents import PageSource
from abstractor.ui.widgets.theme import LIGHT

_LETTER_WIDTH = 612


def draw_page(study: Study, report_id: int, index: int, width: int) -> QImage | None:
    try:
        source = study.page_source(report_id, index)
    except AbstractorError:  # the page says that it cannot be shown; raising would do so again at every repaint
        return None
    return draw_source(source, width) if source else None


def draw_source(source: PageSource, width: int) -> QImage | None:
    # Drawn large and then reduced: thin strokes of a black-and-white scan drop out otherwise.
    scale = max(width / _LETTER_WIDTH, 2.0)
    image = render_page(source.content, source.position, source.page, scale)
    if image is None:
        return None
    image = image.resize((width, max(round(width * image.height / image.width), 1)), Image.Resampling.LANCZOS)
    pixels = image.tobytes()  # the picture borrows these until it is converted
    picture = QImage(pixels, image.width, image.height, 3 * image.width, QImage.Format.Format_RGB888)
    return picture.convertToFormat(QImage.Format.Format_RGB32)


def box_on(page: QRectF, box: Box) -> QRectF:
    return QRectF(
        page.x() + box.left * page.width(),
        page.y() + box.top * page.height(),
        (box.right - box.left) * page.width(),
        (box.bottom - box.top) * page.height(),
    )


def use_highlighter(painter: QPainter, ground: str = LIGHT.evidence, edge: str = "#d98a00") -> None:
    """Paper is white in either theme, and multiplying leaves its ink black."""
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
    painter.setPen(QPen(QColor(edge), 1.5))
    painter.setBrush(QColor(ground))
