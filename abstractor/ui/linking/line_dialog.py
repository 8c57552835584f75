"""Choosing the line of a page at which the next report begins."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from abstractor.linking.headers.labels import Line
from abstractor.linking.headers.lines import places_to_cut
from abstractor.linking.headers.regions import cut_region, region_text
from abstractor.reading.page_parts import PagePart, Region
from abstractor.reading.side_by_side import halves
from abstractor.study.review.report import Review
from abstractor.ui.context import StudyContext
from abstractor.ui.linking.page_head import PageHead
from abstractor.ui.linking.page_list import beside, key_button
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.text_table import TextTable, Tone


class LineDialog(Dialog):
    chosen = Signal(Region, Region)

    def __init__(self, context: StudyContext, parent: QWidget, review: Review, region: Region) -> None:
        super().__init__(parent, f"Split page {region.page + 1}", "Choose the first line of the next report.")
        self._review, self._region = review, region
        self.lines: TextTable[Line] = TextTable(
            "Lines",
            {"Line": 200},
            lambda line: [" ".join(line.text.split())],
            lambda line: Tone(ink=context.theme.colours.muted if self._is_above(line) else ""),
        )
        self.head = PageHead(context, shows_foot=True)
        self.column.addWidget(beside(self.lines, self.head), 1)
        page = review.text.pages[region.page]
        self._halves = halves(PagePart(page, region.spans).page())
        sideways = [key_button(self, "Split into left and right", "H", self._halve)] if self._halves else []
        self._button = self.end_with("Split above this line", *sideways)
        self.lines.selectionModel().currentRowChanged.connect(self._show_rest)
        self.lines.entered_at.connect(self.accept)
        self._button.setEnabled(False)
        self.lines.load(places_to_cut(region_text(review.text, region).text), 1)
        self.lines.setFocus()
        self.resize(1060, 640)

    def accept(self) -> None:
        if len(regions := self._regions()) == 2:
            super().accept()
            self.chosen.emit(*regions)

    def _halve(self) -> None:
        part = PagePart(self._review.text.pages[self._region.page], self._region.spans)
        super().accept()
        self.chosen.emit(*(Region(self._region.page, part.in_whole(spans)) for spans in self._halves or ()))

    def _regions(self) -> list[Region]:
        line = self.lines.current
        return cut_region(self._review.text, self._region, [line.start] if line else [])

    def _is_above(self, line: Line) -> bool:
        return bool(self.lines.current and line.start < self.lines.current.start)

    def _show_rest(self) -> None:
        regions = self._regions()
        self._button.setEnabled(len(regions) == 2)
        self.head.show_page("The next report", self._review.report_id, *regions[-1])
        self.lines.refresh()
