"""Choosing where the reports of one file begin."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton

from abstractor.linking.model import Decide, Split
from abstractor.linking.splitting import propose_parts
from abstractor.study.review import Review
from abstractor.ui.desk import Desk
from abstractor.ui.dialogs import Dialog
from abstractor.ui.linking.keeper import LinkKeeper
from abstractor.ui.linking.page_head import PageHead
from abstractor.ui.pane_frame import splitter
from abstractor.ui.text_table import TextTable, Tone


class SplitDialog(Dialog):
    def __init__(self, desk: Desk, keeper: LinkKeeper, review: Review) -> None:
        has_decisions = any(row.decided for row in review.rows)
        intro = "The shaded pages each begin a report. A loose page becomes a report of its own."
        intro += " Decisions stay with the first report." if has_decisions else ""
        super().__init__(desk.parent, "Split into reports", intro)
        self._keeper, self._review = keeper, review
        filed = keeper.linking.reports.get(review.report_id)  # which also knows the labels that were taught
        self._headers = filed.pages if filed and len(filed.pages) == len(review.text.pages) else review.analysis.headers
        proposed = propose_parts(self._headers)
        self._starts = {part.pages[0] for part in proposed if not part.is_stray}
        self._loose = {part.pages[0] for part in proposed if part.is_stray}
        self._numbers: dict[int, int] = {}
        self.pages: TextTable[int] = TextTable(
            "Pages",
            {"Page": 52, "Report": 84, "Its header": 200},
            self._cells,
            lambda page: Tone(ground=desk.theme.colours.marked_ground if page in self._starts | self._loose else ""),
        )
        self.head = PageHead(desk, shows_foot=True)
        self.head.setContentsMargins(8, 0, 0, 0)
        panes = splitter((self.pages, 520, 1), (self.head, 560, 1))
        panes.setHandleWidth(10)
        panes.setStyleSheet("QSplitter::handle { background: transparent; }")
        self.column.addWidget(panes, 1)
        begins, loose = (
            QPushButton("Begins a report (Space)", autoDefault=False),
            QPushButton("Loose page (L)", autoDefault=False),
        )
        for each, key, marks in ((begins, "Space", self._starts), (loose, "L", self._loose)):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            for signal in (each.clicked, QShortcut(QKeySequence(key), self).activated):
                signal.connect(lambda *_, marks=marks: self._toggle(marks))
        self._button = self.end_with("Split", begins, loose)
        self.pages.selectionModel().currentRowChanged.connect(self._show_page)
        self.pages.entered_at.connect(self.accept)
        self.pages.doubleClicked.disconnect()
        self._number()
        self.pages.setFocus()
        self.resize(1120, 690)

    @property
    def parts(self) -> tuple[tuple[int, ...], ...]:
        current: list[int] = []
        parts = [current]
        for page in range(len(self._headers)):
            if page in self._loose:
                parts.append([page])
                continue
            if page in self._starts and current:
                parts.append(current := [])
            current.append(page)
        return tuple(tuple(part) for part in parts if part)

    def accept(self) -> None:
        report_id, name, parts = self._review.report_id, self._review.name, self.parts
        if len(parts) > 1:
            self._keeper.apply([Split(report_id, parts)], f"Split {name} in {len(parts):,}.")
        elif len(propose_parts(self._headers)) > 1:
            self._keeper.apply([Decide(report_id, report_id)], f"{name} stays one report.")
        super().accept()

    def _toggle(self, marks: set[int]) -> None:
        if (page := self.pages.current) is not None:
            was_marked = page in marks
            for each in (self._starts, self._loose):
                each.discard(page)
            marks.update(() if was_marked else [page])
            self._number()

    def _number(self) -> None:
        parts = self.parts
        self._starts.update({parts[0][0]} - self._loose)
        self._numbers = {page: number for number, part in enumerate(parts, 1) for page in part}
        self._button.setText(f"Split in {len(parts):,}" if len(parts) > 1 else "Keep as one")
        if not self.pages.lines:
            self.pages.load(range(len(self._headers)))
        self.pages.refresh()

    def _cells(self, page: int) -> tuple[str, str, str]:
        header = self._headers[page]
        facts = header.kind and header.kind.capitalize(), header.name, header.record_number, header.date
        report = f"{self._numbers[page]}, loose" if page in self._loose else str(self._numbers[page])
        return str(page + 1), report, "  ·  ".join(filter(None, facts))

    def _show_page(self) -> None:
        if (page := self.pages.current) is not None:
            self.head.show_page(f"Page {page + 1}", self._review.report_id, page)
