"""Looking through pages that were set aside, and bringing some or all of them back."""

from functools import cache, partial

from abstractor.linking.headers.header import read_header
from abstractor.study.patients.answers import bring_back
from abstractor.study.tables import arrangements, documents
from abstractor.ui.context import StudyContext
from abstractor.ui.linking.current_links import CurrentLinks
from abstractor.ui.linking.page_head import PageHead
from abstractor.ui.linking.page_list import beside, header_summary, key_button
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import counted
from abstractor.ui.widgets.text_table import TextTable, Tone


class SetAsideDialog(Dialog):
    def __init__(self, context: StudyContext, links: CurrentLinks, report_id: int, name: str) -> None:
        may_change = not context.study.database.is_read_only
        intro = f"The pages of {name} give no values."
        intro += " Those that you choose come back as one report." if may_change else ""
        super().__init__(context.parent, "Pages set aside", intro)
        self._context, self._links, self._report_id, self._name = context, links, report_id, name
        self._page_ids = context.study.database.run(arrangements.loose_pages, report_id)
        self._chosen: set[int] = set()
        self._described = cache(self._describe)
        self.pages: TextTable[int] = TextTable(
            "Pages",
            {"Page": 60, "Chosen": 70, "Its header": 200},
            lambda at: (self._described(at)[0], "Yes" if at in self._chosen else "", self._described(at)[1]),
            lambda at: Tone(ground=context.theme.colours.marked_ground if at in self._chosen else ""),
        )
        self.head = PageHead(context, shows_foot=True)
        self.column.addWidget(beside(self.pages, self.head), 1)
        if may_change:
            self._button = self.end_with("", key_button(self, "Choose this page", "Space", self._toggle))
            self.accepted.connect(self._bring_back)
            self._name_button()
        else:
            self.end_with("Close", can_cancel=False)
        self.pages.selectionModel().currentRowChanged.connect(self._show_page)
        self.pages.load(range(len(self._page_ids)))
        self.pages.setFocus()
        self.resize(1120, 690)

    def _describe(self, at: int) -> tuple[str, str]:
        with self._context.study.database.transaction() as db:
            number, page = documents.page_number(db, self._page_ids[at]), documents.current_page(db, self._page_ids[at])
        return str(number), header_summary(read_header(page.text))

    def _toggle(self) -> None:
        self._chosen ^= {self.pages.current_row}
        self._name_button()
        self.pages.refresh()

    def _name_button(self) -> None:
        self._button.setText(f"Bring back {counted(len(self._chosen), 'page')}" if self._chosen else "Bring back all")

    def _show_page(self) -> None:
        if (at := self.pages.current) is not None:
            self.head.show_stored(f"Page {self._described(at)[0]}", self._page_ids[at])

    def _bring_back(self) -> None:
        done = f"Brought back {counted(len(self._chosen), 'page')} of" if self._chosen else "Brought back"
        self._links.do(partial(bring_back, self._context.study, self._report_id, self._chosen), f"{done} {self._name}.")
