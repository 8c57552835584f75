"""The table of scores, with each interval fainter than its figure."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from abstractor.agreement.scores import Score
from abstractor.ui.painted_list import Grid, Index, draw_text, styled
from abstractor.ui.readers.parts import Rows, table_of
from abstractor.ui.theme import Theme

_MARGIN = 8


def score_table(scores: Rows[Score], theme: Theme) -> Grid:
    table = table_of("Scores", scores, stretched=(0,))
    table.setItemDelegate(_Painter(table, scores, theme))
    return table


class _Painter(QStyledItemDelegate):
    def __init__(self, table: Grid, scores: Rows[Score], theme: Theme) -> None:
        super().__init__(table)
        self._scores, self._theme = scores, theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(2 * _MARGIN, 0)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, is_total = self._theme.colours, not self._scores.items[index.row()].field
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.selected))
        elif is_total:
            painter.fillRect(option.rect, QColor(colours.window))
        text, place = index.data(), option.rect.adjusted(_MARGIN, 0, 0, 0)
        figure, _, interval = text.partition(" ") if index.column() else (text, "", "")
        draw_text(painter, place, figure, colours.text, styled(option.font, bold=is_total))
        place.setLeft(place.left() + painter.fontMetrics().horizontalAdvance(f"{figure} "))
        draw_text(painter, place, interval, colours.muted, option.font)
