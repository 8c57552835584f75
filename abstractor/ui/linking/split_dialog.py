"""Choosing where the reports of one file begin, and which pages are set aside."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QHBoxLayout

from abstractor.linking.headers.header import Header
from abstractor.linking.headers.mixed_files import doubt_of_file
from abstractor.linking.headers.regions import region_header
from abstractor.linking.headers.splitting import propose_parts
from abstractor.linking.model import Decide, SetAside, Split
from abstractor.reading.page_parts import Region
from abstractor.study.review.report import Review
from abstractor.ui.context import StudyContext
from abstractor.ui.linking.current_links import CurrentLinks
from abstractor.ui.linking.line_dialog import LineDialog
from abstractor.ui.linking.page_head import PageHead
from abstractor.ui.linking.page_list import beside, header_summary, key_button
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import counted, label
from abstractor.ui.widgets.text_table import TextTable, Tone


class SplitDialog(Dialog):
    def __init__(self, context: StudyContext, links: CurrentLinks, review: Review) -> None:
        has_decisions = any(row.decided for row in review.rows)
        intro = "The shaded pages each begin a report. A loose page becomes a report of its own. "
        intro += "Pages that are set aside stay in the study, but give no values."
        intro += " Decisions stay with the first report of their type." if has_decisions else ""
        super().__init__(context.parent, "Split into reports", intro)
        self._context, self._links, self._review = context, links, review
        headers = review.analysis.headers
        filed = links.linking.reports.get(review.report_id)  # which also knows the labels that were taught
        if filed and [each.region for each in filed.pages] == [each.region for each in headers]:
            headers = filed.pages
        self._propose(headers)
        self._numbers: dict[Region, int] = {}
        self._firsts: set[Region] = set()
        widths = {"Page": 84, "Report": 84, "Its header": 200}
        self.pages: TextTable[Region] = TextTable("Pages", widths, self._cells, self._tone)
        self.head = PageHead(context, shows_foot=True)
        self.summary = label(style="muted")
        self.column.addWidget(beside(self.pages, self.head), 1)
        self._add_buttons()
        self.pages.selectionModel().currentRowChanged.connect(self._show_page)
        self.pages.entered_at.connect(self.accept)
        self.pages.doubleClicked.disconnect()
        regions = list(self._headers)
        self._load(regions, next((at for at, region in enumerate(regions) if region not in self._aside), 0))
        self.pages.setFocus()
        self.resize(1120, 690)

    @property
    def parts(self) -> tuple[tuple[int, ...], ...]:
        current: list[int] = []
        parts = [current]
        for at, region in enumerate(self.pages.lines):
            if region in self._starts and current:
                parts.append(current := [])
            if region in self._loose:
                parts.append([at])
            elif region not in self._aside:
                current.append(at)
        return tuple(tuple(part) for part in parts if part)

    def accept(self) -> None:
        report_id, name, parts = self._review.report_id, self._review.name, self.parts
        aside = tuple(at for at, region in enumerate(self.pages.lines) if region in self._aside)
        if not parts:
            self._links.apply([SetAside(report_id)], f"Set {name} aside. Patients (F9) lists it.")
        elif len(parts) > 1 or aside:
            done = f"{name} is now {self.summary.text()}." if aside else f"Split {name} in {len(parts):,}."
            self._links.apply([Split(report_id, parts, tuple(self.pages.lines), aside)], done)
        elif self._is_proposed:
            self._links.apply([Decide(report_id, report_id)], f"{name} stays one report.")
        super().accept()

    def _propose(self, headers: Sequence[Header]) -> None:
        self._headers = {header.region: header for header in headers}
        proposed = propose_parts(headers)
        self._is_proposed = len(proposed) > 1 or bool(doubt_of_file(headers))
        firsts = [(headers[part.pages[0]].region, part) for part in proposed if not part.is_other]
        self._starts = {region for region, part in firsts if not part.is_stray}
        self._loose = {region for region, part in firsts if part.is_stray}
        self._aside = {headers[at].region for part in proposed if part.is_other for at in part.pages}

    def _add_buttons(self) -> None:
        row = QHBoxLayout()
        actions: dict[tuple[str, str], Callable[[], None]] = {
            ("Begins a report", "Space"): partial(self._toggle, self._starts),
            ("Split within the page…", "S"): self._choose_line,
            ("Loose page", "L"): partial(self._toggle, self._loose),
            ("Set aside", "A"): self._toggle_aside,
            ("Next report", "N"): self._go_to_next_report,
        }
        for (text, key), action in actions.items():
            row.addWidget(key_button(self, text, key, action))
        row.addStretch()
        row.addWidget(self.summary)
        self.column.addLayout(row)
        self._button = self.end_with("Split")

    def _toggle(self, chosen: set[Region]) -> None:
        if (region := self.pages.current) is not None:
            was_chosen = region in chosen and region not in self._aside
            for each in (self._starts, self._loose, self._aside):
                each.discard(region)
            chosen.update(() if was_chosen else [region])
            self._number()

    def _toggle_aside(self) -> None:
        """The cursor moves on, since such pages come in runs."""
        at, regions = self.pages.current_row, self.pages.lines
        self._loose.discard(regions[at])
        self._aside ^= {regions[at]}
        if regions[at] not in self._aside and at and regions[at - 1] in self._aside:
            self._starts.add(regions[at])
        self._number()
        self.pages.selectRow(min(at + 1, len(regions) - 1))

    def _go_to_next_report(self) -> None:
        if firsts := sorted(part[0] for part in self.parts):
            self.pages.selectRow(next((at for at in firsts if at > self.pages.current_row), firsts[0]))

    def _choose_line(self) -> None:
        if (region := self.pages.current) is not None:
            dialog = LineDialog(self._context, self, self._review, region)
            dialog.chosen.connect(partial(self._cut, region))
            dialog.open()

    def _cut(self, region: Region, first: Region, second: Region) -> None:
        self._headers |= {each: region_header(self._review.text, each) for each in (first, second)}
        for chosen in (self._starts, self._loose, self._aside):
            chosen.update([first] if region in chosen else ())
            chosen.discard(region)
        self._starts.add(second)
        regions = list(self.pages.lines)
        at = regions.index(region)
        regions[at : at + 1] = first, second
        self._load(regions, at + 1)

    def _load(self, regions: Sequence[Region], row: int) -> None:
        self._names = {
            region: f"{page + 1}, part {place}" if region.spans else str(page + 1)
            for page, on_page in groupby(regions, lambda region: region.page)
            for place, region in enumerate(on_page, 1)
        }
        self.pages.load(regions, row)
        self._number()

    def _number(self) -> None:
        parts, regions = self.parts, self.pages.lines
        self._firsts = {regions[part[0]] for part in parts}
        self._numbers = {regions[at]: number for number, part in enumerate(parts, 1) for at in part}
        aside = f", with {counted(len(self._aside), 'page')} set aside" if self._aside else ""
        self.summary.setText(counted(len(parts), "report") + aside)
        verb = f"Split in {len(parts):,}" if len(parts) > 1 else "Keep as one"
        if aside:
            verb = f"Take {counted(len(parts), 'report')}" if parts else "Set all aside"
        self._button.setText(verb)
        self.pages.refresh()

    def _cells(self, region: Region) -> tuple[str, str, str]:
        report = str(self._numbers.get(region, "Set aside")) + (", loose" if region in self._loose else "")
        return self._names[region], report, header_summary(self._headers[region])

    def _tone(self, region: Region) -> Tone:
        colours = self._context.theme.colours
        if region in self._aside:
            return Tone(ink=colours.muted)
        return Tone(ground=colours.marked_ground if region in self._firsts else "")

    def _show_page(self) -> None:
        if (region := self.pages.current) is not None:
            self.head.show_page(f"Page {self._names[region]}", self._review.report_id, *region)
