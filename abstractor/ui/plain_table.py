"""A table of plain texts to read and pick from."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from abstractor.ui.plain_text import tooltip

_STYLE = """
QTreeWidget { border: 1px solid rgba(128, 140, 160, 80); border-radius: 5px; outline: none; }
QTreeWidget::item { padding: 4px 2px; }
QTreeWidget::item:selected { background: rgba(80, 140, 230, 55); color: palette(text); }
"""  # translucent, so that it suits light and dark


class PlainTable(QTreeWidget):
    def __init__(self, name: str, columns: dict[str, int]) -> None:
        """Each column has its width; one of 0 takes what is left."""
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderLabels(list(columns))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setStyleSheet(_STYLE)
        self.header().setStretchLastSection(False)
        for index, width in enumerate(columns.values()):
            self.setColumnWidth(index, width)
            if not width:
                self.header().setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)

    @property
    def current_row(self) -> int:
        return self.currentIndex().row()

    def add_row(self, texts: Sequence[str], stressed: bool = False, on_top: bool = False) -> None:
        item = QTreeWidgetItem(list(texts))
        font = self.font()
        font.setBold(stressed)
        for index, text in enumerate(texts):
            item.setToolTip(index, tooltip(text))
            item.setFont(index, font)
        self.insertTopLevelItem(0 if on_top else self.topLevelItemCount(), item)

    def select_row(self, row: int) -> None:
        if item := self.topLevelItem(min(max(row, 0), self.topLevelItemCount() - 1)):
            self.setCurrentItem(item)

    def texts(self) -> list[list[str]]:
        items = (self.topLevelItem(row) for row in range(self.topLevelItemCount()))
        return [[item.text(column) for column in range(self.columnCount())] for item in items if item]
