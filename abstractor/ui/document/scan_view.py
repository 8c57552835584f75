"""The scan, with the current field's evidence lit. Pages are drawn in the background, as they come into sight."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea

from abstractor.reading.layers import Place
from abstractor.reading.page import Box, Method, Page
from abstractor.study.study import Study
from abstractor.ui.widgets.lanes import Lane
from abstractor.ui.widgets.page_images import box_on, draw_page, use_highlighter
from abstractor.ui.widgets.theme import LIGHT, Theme

_MARGIN = 8
_LETTER_SHAPE = 11 / 8.5  # assumed until a page has been drawn
_NARROWEST, _WIDEST = 120, 3200
_PAGES_KEPT = 6
_LEAST_DRAG = 8  # pixels; less is a click
ZOOM_STEP = 1.25


class ScanView(QAbstractScrollArea):
    clicked = Signal(int, float, float)  # a page, and fractions of it
    boxed = Signal(object)  # a Place
    page_changed = Signal(int)

    def __init__(self, study: Study, theme: Theme) -> None:
        super().__init__()
        self._study = study
        self._theme = theme
        self.lane = Lane(self)
        self._report_id = 0
        self._pages: Sequence[Page] = ()
        self._shapes: dict[int, float] = {}
        self._images: dict[int, tuple[int, QImage | None]] = {}  # with the width that each was drawn for
        self.upcoming: int | None = None  # the report likely to be opened next, whose first page is drawn ahead
        self._drawn_ahead: tuple[int, int, QImage | None] = 0, 0, None
        self.evidence: Sequence[Place] = ()
        self.found: Sequence[Place] = ()
        self._box: Place | None = None  # being dragged
        self._following: Sequence[Place] = ()  # kept in sight until the reviewer scrolls
        self._zoom: float | None = 1.0  # of the pane's width; None fits a whole page
        self._pressed_at = self._dragged_to = QPoint()
        self.setAccessibleName("Scan")
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setSingleStep(30)
            bar.actionTriggered.connect(self._stop_following)

    @property
    def is_drawn(self) -> bool:
        return not set(self._pages_to_draw()).intersection(self._pages_in_sight())

    @property
    def page_width(self) -> int:
        room = self.viewport().size()
        across = room.width() - 2 * _MARGIN
        whole = min(across, (room.height() - 2 * _MARGIN) / self._shapes.get(0, _LETTER_SHAPE))
        return round(min(max(whole if self._zoom is None else across * self._zoom, _NARROWEST), _WIDEST))

    @property
    def current_page(self) -> int:
        middle = self.viewport().height() / 2
        return sum(rect.bottom() < middle for rect in self._page_rects()[:-1])

    def show_report(self, report_id: int, pages: Sequence[Page]) -> None:
        if report_id == self._report_id and len(pages) == len(self._pages):
            turned = [at for at, page in enumerate(pages) if _lie(page) != _lie(self._pages[at])]
            self._pages = pages
            for index in turned:
                self._images.pop(index, None)
                self._shapes.pop(index, None)
        else:
            self._report_id, self._pages = report_id, pages
            self._shapes, self._images, self.evidence, self._following = {}, {}, (), ()
            if self._drawn_ahead[0] == report_id:
                self._take_page(report_id, 0, *self._drawn_ahead[1:])
                self.forget_drawn_ahead()
            self._lay_out()
            self.verticalScrollBar().setValue(0)
            self.page_changed.emit(0)

    def show_evidence(self, evidence: Sequence[Place], reveal: Sequence[Place]) -> None:
        self.evidence, self._following = evidence, reveal
        self._lay_out()

    def forget_drawn_ahead(self) -> None:
        self._drawn_ahead = 0, 0, None

    def show_page(self, index: int) -> None:
        self._stop_following()
        self.verticalScrollBar().setValue(self._offset().y() + round(self._page_rects()[index].top()) - _MARGIN)

    def zoom_by(self, factor: float) -> None:
        self.set_zoom(self.page_width * factor / max(self.viewport().width() - 2 * _MARGIN, 1))

    def set_zoom(self, zoom: float | None) -> None:
        before, centre = self.page_width, QPointF(self._offset()) + QRectF(self.viewport().rect()).center()
        self._zoom = zoom
        self._set_ranges()
        self._centre_on(centre * (self.page_width / before))
        self._lay_out()

    def place_in_view(self, place: Place) -> QRectF:
        return box_on(self._page_rects()[place.page], place.box).adjusted(-3, -2, 3, 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        rects = self._page_rects()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(self._theme.colours.backdrop))
            painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
            for index in self._pages_in_sight():
                self._paint_page(painter, index, rects[index])
            use_highlighter(painter)
            self._highlight(painter, self.evidence, rects)
            use_highlighter(painter, LIGHT.found, LIGHT.accent)
            self._highlight(painter, [*self.found, *filter(None, [self._box])], rects)
        self._draw_next_page()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.page_changed.emit(self.current_page)
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self._dragged_to = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """The left button draws a box; the others move the page."""
        self._stop_following()
        at = event.position().toPoint()
        if not event.buttons() & Qt.MouseButton.LeftButton:
            self._scroll_to(self._offset() + self._dragged_to - at)
        elif self._box or (at - self._pressed_at).manhattanLength() >= _LEAST_DRAG:
            self._box = self._box_to(at)
            self.viewport().update()
        self._dragged_to = at

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, box, self._box = event.position(), self._box, None
        if box:
            self.boxed.emit(box)
            self.viewport().update()
        elif event.button() == Qt.MouseButton.LeftButton:
            for index, page in enumerate(self._page_rects()):
                if page.contains(at):
                    self.clicked.emit(index, (at.x() - page.x()) / page.width(), (at.y() - page.y()) / page.height())

    def _box_to(self, corner: QPoint) -> Place | None:
        """On the page where the drag began."""
        for index, page in enumerate(self._page_rects()):
            if page.adjusted(-_MARGIN, 0, _MARGIN, 0).contains(self._pressed_at):
                ends = self._pressed_at, corner
                left, right = sorted(min(max((end.x() - page.x()) / page.width(), 0), 1) for end in ends)
                top, bottom = sorted(min(max((end.y() - page.y()) / page.height(), 0), 1) for end in ends)
                return Place(index, Box(left, top, right, bottom))
        return None

    def _highlight(self, painter: QPainter, places: Sequence[Place], rects: list[QRectF]) -> None:
        for place in places:
            if place.page in self._images:
                painter.drawRoundedRect(box_on(rects[place.page], place.box).adjusted(-3, -2, 3, 2), 3, 3)

    def _paint_page(self, painter: QPainter, index: int, rect: QRectF) -> None:
        image = self._images[index][1] if index in self._images else None
        if image:
            painter.drawImage(rect, image)
        else:
            painter.fillRect(rect, Qt.GlobalColor.white)
        unseen = "is plain text, shown below" if self._pages[index].method is Method.TEXT else "cannot be shown"
        problem = self._pages[index].problem or (unseen if index in self._images and not image else "")
        if problem:
            strip = QRectF(rect.x(), rect.y(), rect.width(), 2 * self.fontMetrics().height() + 4)
            painter.fillRect(strip, QColor(LIGHT.marked_ground))
            painter.setPen(QColor(LIGHT.marked))
            painter.drawText(
                strip, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, f"Page {index + 1} {problem}"
            )

    def _page_rects(self) -> list[QRectF]:
        """In the viewport's coordinates."""
        width, offset = self.page_width, self._offset()
        left, top, rects = max((self.viewport().width() - width) // 2, _MARGIN), _MARGIN, []
        for index in range(len(self._pages)):
            height = round(width * self._shapes.get(index, _LETTER_SHAPE))
            rects.append(QRectF(left - offset.x(), top - offset.y(), width, height))
            top += height + _MARGIN
        return rects

    def _pages_in_sight(self) -> list[int]:
        view = QRectF(self.viewport().rect())
        return [index for index, rect in enumerate(self._page_rects()) if rect.intersects(view)]

    def _set_ranges(self) -> None:
        room = self.viewport().size()
        height = sum(round(rect.height()) + _MARGIN for rect in self._page_rects()) + _MARGIN
        for bar, extent, seen in (
            (self.horizontalScrollBar(), self.page_width + 2 * _MARGIN, room.width()),
            (self.verticalScrollBar(), height, room.height()),
        ):
            bar.setRange(0, max(extent - seen, 0))
            bar.setPageStep(seen)

    def _lay_out(self) -> None:
        self._set_ranges()
        if self._following:
            view = QRectF(self.viewport().rect())
            first = target = self.place_in_view(self._following[0])
            for place in self._following:
                target = target.united(self.place_in_view(place))
            target = target if target.height() < view.height() else first
            if not view.adjusted(0, 24, 0, -24).contains(target):
                self._centre_on(target.center() + QPointF(self._offset()))
        self.viewport().update()

    def _offset(self) -> QPoint:
        return QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def _scroll_to(self, offset: QPoint) -> None:
        self.horizontalScrollBar().setValue(offset.x())
        self.verticalScrollBar().setValue(offset.y())

    def _centre_on(self, point: QPointF) -> None:
        self._scroll_to(point.toPoint() - self.viewport().rect().center())

    def _stop_following(self) -> None:
        self._following = ()

    def _pixel_width(self) -> int:
        return min(round(self.page_width * self.devicePixelRatioF()), _WIDEST)

    def _pages_to_draw(self) -> list[int]:
        """Those in sight, then the next, which is where the evidence usually goes."""
        wanted = self._pages_in_sight()
        wanted += [index + 1 for index in wanted[-1:] if index + 1 < len(self._pages)]
        return [index for index in wanted if self._images.get(index, (0,))[0] != self._pixel_width()]

    def _draw_next_page(self) -> None:
        """One at a time, so that nothing is drawn for a report that the reviewer has already left."""
        width = self._pixel_width()
        wanted = [(self._report_id, index) for index in self._pages_to_draw()]
        if self.upcoming and self.upcoming != self._report_id and self._drawn_ahead[:2] != (self.upcoming, width):
            wanted.append((self.upcoming, 0))
        if wanted and not self.lane.is_busy:
            take = partial(self._take_unless_turned, self._report_id, self._pages, *wanted[0], width)
            self.lane.start(lambda _: draw_page(self._study, *wanted[0], width), take)

    def _take_unless_turned(
        self, shown: int, pages: Sequence[Page], report_id: int, index: int, width: int, image: QImage | None
    ) -> None:
        if shown == report_id == self._report_id and [*map(_lie, pages)] != [*map(_lie, self._pages)]:
            self.viewport().update()
        else:
            self._take_page(report_id, index, width, image)

    def _take_page(self, report_id: int, index: int, width: int, image: QImage | None) -> None:
        if report_id == self._report_id:
            self._images[index] = width, image
            if image:  # only once: rounding would change a fitted page's width, and so draw it again for ever
                self._shapes.setdefault(index, image.height() / image.width())
            spare = sorted(self._images.keys() - self._pages_in_sight(), key=lambda kept: abs(kept - index))
            for far in spare[_PAGES_KEPT:]:
                del self._images[far]
        elif index == 0:
            self._drawn_ahead = report_id, width, image
        self._lay_out()


def _lie(page: Page) -> tuple[int, float, str]:
    """It changes when a page is turned, or another takes its place."""
    return page.turn, page.tilt, page.text
