"""One measure for each field, as a dot on its interval."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from abstractor.agreement.comparison import figure
from abstractor.agreement.scores import MEASURES, Score
from abstractor.ui.widgets.painted_list import draw_text, styled
from abstractor.ui.widgets.theme import Theme

_TICKS = 5  # between 0 and 1


class ScoreChart(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._measure = 0
        self.scores: list[Score] = []
        self.setAccessibleName("Chart of the scores")

    def show_scores(self, scores: Sequence[Score], measure: int) -> None:
        """The overall score stays on top, and the weakest fields come next."""
        self._measure = measure
        fields = [score for score in scores if score.field]
        fields.sort(key=lambda score: found.value if (found := score.measures[measure]) else 2)
        self.scores = [*(score for score in scores if not score.field), *fields]
        self.setFixedHeight(self._line * (len(scores) + 2))
        self.update()

    def as_png(self) -> bytes:
        buffer = QBuffer()
        self.grab().save(buffer, "PNG")
        return bytes(buffer.data().data())

    def _label(self, score: Score) -> str:
        is_shared = sum(other.label == score.label for other in self.scores) > 1
        return f"{score.label} ({score.codebook.title})" if is_shared and score.codebook else score.label

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 5

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = self._theme.colours, self._line
        found = [score.measures[self._measure] for score in self.scores]
        least = -1 if any(each and each.low < 0 for each in found) else 0
        left = min(360, self.width() // 3)
        right = self.width() - self.fontMetrics().horizontalAdvance("-0.000 (-0.000 to -0.000)") - 30

        def x(value: float) -> float:
            return left + (right - left) * (value - least) / (1 - least)

        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.surface))
            title = f"{MEASURES[self._measure]}, with 95% intervals"
            draw_text(painter, QRect(10, 4, left - 30, line), title, colours.muted, self.font())
            for tick in range(least * _TICKS, _TICKS + 1):
                at = round(x(tick / _TICKS))
                painter.fillRect(at, line + 4, 1, line * len(found) + 4, QColor(colours.line))
                place, centred = QRect(at - 20, 4, 40, line), Qt.AlignmentFlag.AlignHCenter
                draw_text(painter, place, f"{tick / _TICKS:.1f}", colours.muted, self.font(), centred)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (score, estimate) in enumerate(zip(self.scores, found, strict=True)):
                top, font = (index + 1) * line + 6, styled(self.font(), bold=not score.field)
                draw_text(painter, QRect(10, top, left - 24, line), self._label(score), colours.text, font)
                draw_text(
                    painter, QRect(right + 18, top, self.width() - right, line), figure(estimate), colours.text, font
                )
                if estimate:
                    middle = top + line / 2
                    painter.setPen(QPen(QColor(colours.accent), 2))
                    painter.setBrush(QColor(colours.accent))
                    painter.drawLine(QPointF(x(estimate.low), middle), QPointF(x(estimate.high), middle))
                    painter.drawEllipse(QPointF(x(estimate.value), middle), 3.5, 3.5)
