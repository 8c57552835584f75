"""A field's evidence as a crop of the scan, or as a quotation where there is no scan."""

from dataclasses import dataclass
from functools import lru_cache, partial

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from abstractor.errors import AbstractorError
from abstractor.spans import Span
from abstractor.study.review.report import Review
from abstractor.study.study import Study
from abstractor.ui.document.evidence import Piece, pieces_of
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.widgets.lanes import Lane
from abstractor.ui.widgets.page_images import box_on, draw_page, use_highlighter
from abstractor.ui.widgets.painted_list import draw_text
from abstractor.ui.widgets.status_styles import one_line
from abstractor.ui.widgets.theme import Colours, Theme

CellId = tuple[int, int, str]  # a report, a row and a field

_PAGE_WIDTH = 1500  # pixels, as drawn for cropping
_LARGEST = 0.62  # of that, on screen: print then has about the size of the window's own text
_CONTEXT = 70  # pixels of the page above and below
_KEPT = 80


@dataclass(frozen=True, slots=True)
class Excerpt:
    image: QImage | None = None  # a strip across the page
    lit: tuple[QRectF, ...] = ()
    quotation: str = ""
    span: Span = Span(0, 0)  # noqa: RUF009
    reason: str = ""  # the first to check it
    line: QRectF | None = None  # the printed line on which the lit words begin


class Cropper:
    """Slow, so it belongs in a lane."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._page = lru_cache(maxsize=3)(self._draw)

    def excerpt(self, review: Review, piece: Piece, reason: str = "") -> Excerpt:
        spans, places = piece.spans, piece.places
        if places:
            page = review.text.pages[index := places[0].page]
            if image := self._page(review.report_id, index, page.turn, page.tilt):
                lit = [box_on(QRectF(image.rect()), place.box) for place in places if place.page == index]
                top = max(round(lit[0].top()) - _CONTEXT, 0)
                bottom = min(round(max(rect.bottom() for rect in lit)) + _CONTEXT, image.height())
                strip = image.copy(0, top, image.width(), bottom - top)
                printed = review.text.places(_line_around(review.text.text, spans[0].start)) if spans else ()
                line = box_on(QRectF(image.rect()), printed[0].box) if printed else None
                return Excerpt(strip, tuple(rect.translated(0, -top) for rect in lit), reason=reason, line=line)
        quotation, span = _quoted(review.text.text, spans[0]) if spans else ("", Span(0, 0))
        return Excerpt(quotation=quotation, span=span, reason=reason)

    def _draw(self, report_id: int, index: int, turn: int, tilt: float) -> QImage | None:
        """The turn and tilt only key the cache, so that a page that was turned is drawn again."""
        return draw_page(self._study, report_id, index, _PAGE_WIDTH)


class Excerpts(QObject):
    """Crops in the background, one at a time and only when asked, so nothing is drawn for what has scrolled by."""

    arrived = Signal()

    def __init__(self, navigator: Navigator, parent: QObject) -> None:
        super().__init__(parent)
        self._navigator = navigator
        self.lane = Lane(self)
        self._kept: dict[CellId, Excerpt] = {}
        self._changes = 0
        self._cropper = Cropper(navigator.study)
        navigator.review_changed.connect(self._forget_current)

    def get(self, cell: CellId) -> Excerpt | None:
        """None until it has arrived; ask again then."""
        if cell not in self._kept and not self.lane.is_busy:
            review = self._navigator.review
            self.lane.start(lambda _: self._make(cell, review), partial(self._keep, cell, self._changes))
        return self._kept.get(cell)

    def forget(self) -> None:
        self._changes += 1
        self._kept.clear()
        self._cropper = Cropper(self._navigator.study)  # a report's pages can be replaced

    def _forget_current(self) -> None:
        if review := self._navigator.review:
            self._changes += 1
            self._kept = {cell: excerpt for cell, excerpt in self._kept.items() if cell[0] != review.report_id}

    def _keep(self, cell: CellId, changes: int, excerpt: Excerpt) -> None:
        if changes == self._changes:
            self._kept[cell] = excerpt
            for old in list(self._kept)[:-_KEPT]:
                del self._kept[old]
        self.arrived.emit()

    def _make(self, cell: CellId, review: Review | None) -> Excerpt:
        report_id, row_id, key = cell
        try:
            review = review if review and review.report_id == report_id else self._navigator.study.review(report_id)
        except AbstractorError:  # raising would do so again at every repaint
            return Excerpt()
        state = next((row.fields.get(key) for row in review.rows if row.id == row_id), None)
        reason = str(state.reasons_to_check[0]) if state and state.reasons_to_check else ""
        if not state or not (pieces := pieces_of(state, review.text)):
            return Excerpt(reason=reason)
        return self._cropper.excerpt(review, pieces[0], reason)


def _line_around(text: str, at: int) -> Span:
    lines = text.replace("\f", "\n") + "\n"
    return Span(lines.rfind("\n", 0, at) + 1, lines.index("\n", at))


def left_edge(focus: QRectF, line: QRectF, width: float) -> float:
    """Of a crop. A label or a denial stands before the lit words, so the line's start is shown wherever it fits."""
    if focus.right() - line.left() <= width:
        return line.left()
    return min(focus.center().x() - width / 2, line.right() - width)


def _quoted(text: str, span: Span) -> tuple[str, Span]:
    """With the rest of its lines."""
    before = one_line(text[: span.start].replace("\f", "\n").rpartition("\n")[2])
    after = one_line(text[span.end :].replace("\f", "\n").partition("\n")[0])
    before, words = before and f"{before} ", one_line(span.of(text))
    return f"{before}{words} {after}", Span(len(before), len(before) + len(words))


def draw_excerpt(painter: QPainter, place: QRect, excerpt: Excerpt, colours: Colours) -> None:
    if not excerpt.image:
        if excerpt.quotation:
            draw_quotation(painter, place, excerpt.quotation, excerpt.span, colours)
        else:
            draw_text(painter, place, "No words of the report were tied to this field.", colours.muted, painter.font())
        return
    focus = excerpt.lit[0]
    for rect in excerpt.lit:
        focus = focus.united(rect)
    focus = focus.adjusted(-16, -6, 16, 6)
    scale = min(_LARGEST, place.width() / focus.width(), max(place.height() / focus.height(), _LARGEST / 2))
    seen = QRectF(0, 0, place.width() / scale, place.height() / scale)
    seen.moveCenter(focus.center())
    if excerpt.line:
        seen.moveLeft(left_edge(focus, excerpt.line.adjusted(-16, 0, 16, 0).united(focus), seen.width()))
    seen.moveTo(max(min(seen.x(), excerpt.image.width() - seen.width()), 0), min(seen.y(), focus.y()))
    shown = excerpt.image.scaledToWidth(  # the painter's own reduction breaks up thin strokes
        round(excerpt.image.width() * scale * painter.device().devicePixelRatioF()),
        Qt.TransformationMode.SmoothTransformation,
    )
    shown.setDevicePixelRatio(painter.device().devicePixelRatioF())
    corner = (QPointF(place.topLeft()) - seen.topLeft() * scale).toPoint()
    painter.save()
    painter.setClipRect(place)
    painter.fillRect(place, Qt.GlobalColor.white)
    painter.drawImage(corner, shown)
    painter.setPen(QColor(colours.line))
    painter.drawRect(place.adjusted(0, 0, -1, -1))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    use_highlighter(painter)
    for rect in excerpt.lit:
        lit = QRectF(rect.topLeft() * scale + QPointF(corner), rect.size() * scale)
        painter.drawRoundedRect(lit.adjusted(-3, -2, 3, 2), 3, 3)
    painter.restore()


def draw_quotation(painter: QPainter, place: QRect, text: str, span: Span, colours: Colours) -> None:
    """On one line. What stands before the lit words gives way first."""
    metrics = painter.fontMetrics()
    width = min(metrics.horizontalAdvance(span.of(text)) + 1, place.width())
    before = metrics.elidedText(text[: span.start], Qt.TextElideMode.ElideLeft, (place.width() - width) // 2)
    lit = QRect(place.x() + metrics.horizontalAdvance(before), place.y(), width, place.height())
    margin = max((place.height() - metrics.height()) // 2 - 1, 0)
    painter.fillRect(lit.adjusted(0, margin, 0, -margin), QColor(colours.evidence))
    draw_text(painter, place, before, colours.muted, painter.font())
    draw_text(painter, lit, span.of(text), colours.text, painter.font())
    draw_text(
        painter, place.adjusted(lit.right() - place.x(), 0, 0, 0), text[span.end :], colours.muted, painter.font()
    )


class ExcerptView(QWidget):
    def __init__(self, excerpts: Excerpts, theme: Theme) -> None:
        super().__init__()
        self._excerpts = excerpts
        self._theme = theme
        self._cell: CellId | None = None
        self.setAccessibleName("Evidence")
        excerpts.arrived.connect(self.update)

    @property
    def excerpt(self) -> Excerpt | None:
        return self._excerpts.get(self._cell) if self._cell else None

    def show_cell(self, cell: CellId | None, is_on_scan: bool) -> None:
        self._cell = cell
        self.setFixedHeight(self.fontMetrics().height() * (4 if is_on_scan else 1) + 4)
        self.setVisible(cell is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if excerpt := self.excerpt:
            with QPainter(self) as painter:
                draw_excerpt(painter, self.rect(), excerpt, self._theme.colours)
