"""Draws a diagram's columns of nodes and the bands between them. Arrow keys walk it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QScrollArea, QToolTip, QWidget

from abstractor.extraction.concepts.diagram import Diagram, Key, Light, Node
from abstractor.ui.widgets.plain_text import tooltip
from abstractor.ui.widgets.theme import Theme

_MARGIN, _SPACING, _PADDING = 10, 6, 8
_GAP = 0.2  # of a column's width, for the bands
_FADED = 0.5


class DiagramView(QScrollArea):
    chosen = Signal(object)  # a Node, or None

    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.diagram = Diagram(())
        self.current: Key | None = None
        self._canvas = _Canvas(self, theme)
        self.setWidget(self._canvas)

    def show_diagram(self, diagram: Diagram) -> None:
        self.diagram = diagram
        self._canvas.arrange()
        self.choose(self.current if self.current in diagram.nodes else None)

    def choose(self, key: Key | None) -> None:
        self.current = key
        node = self.diagram.nodes[key] if key else None
        self.setAccessibleDescription(account(node) if node else "")
        if key:
            centre = self._canvas.box(key).center().toPoint()
            self.ensureVisible(centre.x(), centre.y())
        self._canvas.update()
        self.chosen.emit(node)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
        step = steps.get(Qt.Key(event.key()))
        if not step or not self.diagram.nodes:
            super().keyPressEvent(event)
        elif not self.current:
            self.choose(min(self.diagram.nodes, key=lambda key: (key[0], self._canvas.box(key).top())))
        else:
            self.choose(self._neighbour(self.current, *step))

    def _neighbour(self, key: Key, across: int, down: int) -> Key:
        """Sideways, a node on the same path comes before a nearer one."""
        path = self.diagram.path_through(key)

        def drop(other: Key) -> float:
            return self._canvas.box(other).top() - self._canvas.box(key).top()

        if across:
            beyond = (other for other in self.diagram.nodes if (other[0] - key[0]) * across > 0)
            return min(beyond, key=lambda o: (abs(o[0] - key[0]), o not in path, abs(drop(o))), default=key)
        below = (other for other in self.diagram.nodes if other[0] == key[0] and drop(other) * down > 0)
        return min(below, key=lambda other: abs(drop(other)), default=key)


def account(node: Node) -> str:
    return "  ·  ".join(filter(None, [node.title, node.note, node.detail]))


class _Canvas(QWidget):
    def __init__(self, view: DiagramView, theme: Theme) -> None:
        super().__init__()
        self._view, self._theme = view, theme
        self._rows: dict[Key, tuple[float, float]] = {}  # each node's top and height

    def arrange(self) -> None:
        """A node stands level with the first that leads to it, or as little below as there is room for."""
        diagram, line = self._view.diagram, self.fontMetrics().height()
        self._rows = {}
        for column in range(len(diagram.columns)):
            own = [key for key in diagram.nodes if key[0] == column]
            wished = {key: self._level(key) for key in own}
            top = float(_MARGIN + line + _PADDING)
            for key in sorted(own, key=lambda key: (diagram.nodes[key].light is Light.IDLE, wished[key] or 1e9)):
                height = line * (2 if diagram.nodes[key].note else 1) + _PADDING
                top = max(top, wished[key])
                self._rows[key] = top, height
                top += height + _SPACING
        self.setMinimumHeight(round(max((sum(row) for row in self._rows.values()), default=0)) + _MARGIN)

    def _level(self, key: Key) -> float:
        diagram = self._view.diagram
        is_idle = diagram.nodes[key].light is Light.IDLE
        edges = (edge for edge, light in diagram.edges.items() if edge[1] == key and is_idle == (light is Light.IDLE))
        sources = [left for left, _ in edges]
        if self._is_hub(key):
            return sum(self._rows[left][0] for left in sources) / max(len(sources), 1)
        return min((self._rows[left][0] for left in sources if not self._is_hub(left)), default=0)

    def _is_hub(self, key: Key) -> bool:
        diagram = self._view.diagram
        return key[0] + 1 < len(diagram.columns) and sum(other[0] == key[0] for other in diagram.nodes) == 1

    def _column(self, index: int) -> tuple[float, float]:
        pitch = (self.width() - 2 * _MARGIN) / (len(self._view.diagram.columns) - _GAP)
        return _MARGIN + index * pitch, pitch * (1 - _GAP)

    def box(self, key: Key) -> QRectF:
        (left, width), (top, height) = self._column(key[0]), self._rows[key]
        return QRectF(left, top, width, height)

    def _at(self, point: QPointF) -> Key | None:
        return next((key for key in self._rows if self.box(key).contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._view.setFocus()
        self._view.choose(self._at(event.position()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            key = self._at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(account(self._view.diagram.nodes[key]) if key else ""), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        diagram, current, colours = self._view.diagram, self._view.current, self._theme.colours
        path = diagram.path_through(current) if current else set(diagram.nodes)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(colours.surface))
            painter.setPen(QColor(colours.muted))
            for index, title in enumerate(diagram.columns):
                left, width = self._column(index)
                painter.drawText(QRectF(left, _MARGIN, width, self.fontMetrics().height()), title)
            for (left_key, right_key), light in diagram.edges.items():
                painter.setOpacity(0.55 if {left_key, right_key} <= path else 0.15)
                self._paint_band(painter, self.box(left_key), self.box(right_key), light)
            for key, node in diagram.nodes.items():
                painter.setOpacity(1 if key in path else _FADED)
                self._paint_node(painter, self.box(key), node, key == current)

    def _inks(self, light: Light) -> tuple[QColor, QColor]:
        colours = self._theme.colours
        edge, ground = {
            Light.LIT: (colours.accent, colours.selected),
            Light.DOUBTFUL: (colours.marked, colours.marked_ground),
            Light.DROPPED: (colours.muted, colours.window),
            Light.IDLE: (colours.line, colours.surface),
        }[light]
        return QColor(edge), QColor(ground)

    def _paint_band(self, painter: QPainter, left: QRectF, right: QRectF, light: Light) -> None:
        start, end = QPointF(left.right(), left.center().y()), QPointF(right.left(), right.center().y())
        middle = (start.x() + end.x()) / 2
        curve = QPainterPath(start)
        curve.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
        width = 6 if light in (Light.LIT, Light.DOUBTFUL) else 2
        painter.strokePath(curve, QPen(self._inks(light)[0], width, c=Qt.PenCapStyle.FlatCap))

    def _paint_node(self, painter: QPainter, box: QRectF, node: Node, is_current: bool) -> None:
        edge, ground = self._inks(node.light)
        colours, metrics = self._theme.colours, self.fontMetrics()
        style = Qt.PenStyle.DashLine if node.light is Light.DROPPED else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(colours.text), 2) if is_current else QPen(edge, 1, style))
        painter.setBrush(ground)
        painter.drawRoundedRect(box, 5, 5)
        inner = box.adjusted(_PADDING, _PADDING / 2, -_PADDING / 2, 0)
        font = self.font()
        for line, text in enumerate((node.title, node.note)):
            font.setStrikeOut(not line and node.light is Light.DROPPED)
            painter.setFont(font)
            painter.setPen(QColor(colours.muted if line or node.light is Light.IDLE else colours.text))
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(inner.width()))
            painter.drawText(inner.translated(0, line * metrics.height()), shown)
