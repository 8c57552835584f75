"""The table of scores, with each interval fainter than its figure."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from abstractor.agreement.comparison import HEADINGS, score_row
from abstractor.agreement.scores import Score
from abstractor.ui.widgets.painted_list import Index, draw_text, styled
from abstractor.ui.widgets.text_table import FIT, SPARE, TextTable
from abstractor.ui.widgets.theme import Theme

_MARGIN = 8


def score_table(theme: Theme) -> TextTable[Score]:
    table = TextTable("Scores", dict.fromkeys(HEADINGS, FIT) | {HEADINGS[0]: SPARE}, score_row)
    table.setItemDelegate(_Painter(table, theme))
    return table


class _Painter(QStyledItemDelegate):
    def __init__(self, table: TextTable[Score], theme: Theme) -> None:
        super().__init__(table)
        self._scores, self._theme = table, theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(_MARGIN, 0)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, is_total = self._theme.colours, not self._scores.lines[index.row()].field
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.selected))
        elif is_total:
            painter.fillRect(option.rect, QColor(colours.window))
        text, place = index.data(), option.rect.adjusted(_MARGIN, 0, 0, 0)
        figure, _, interval = text.partition(" ") if index.column() else (text, "", "")
        draw_text(painter, place, figure, colours.text, styled(option.font, bold=is_total))
        place.setLeft(place.left() + painter.fontMetrics().horizontalAdvance(f"{figure} "))
        draw_text(painter, place, interval, colours.muted, option.font)
