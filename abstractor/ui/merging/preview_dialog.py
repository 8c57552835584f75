"""What a merge would add, fill and leave, with the choices that are a person's to make."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from operator import call
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QComboBox,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from abstractor.exchange.registry.matching import NEW
from abstractor.exchange.registry.plan import Admit, Plan, RowKey, check_copy
from abstractor.exchange.registry.preview import Listing, Preview, answer_name
from abstractor.exchange.registry.workbook.book import check_closed
from abstractor.ui.widgets.controls import button, in_a_row, problem_label, prompt
from abstractor.ui.widgets.destination import Destination, ReplaceWarning
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import label, problems_shown_in, set_or_hide
from abstractor.ui.widgets.text_table import FIT, TextTable

_Table = TextTable[Callable[[], tuple[str, ...]]]


class PreviewDialog(Dialog):
    choices_changed = Signal(object, object)  # what to admit, and the answers for rows in doubt
    mapping_wanted = Signal()
    confirmed = Signal(object, Path, bool)  # and whether a file of that name may be replaced

    def __init__(self, parent: QWidget, plan: Plan, importing: bool) -> None:
        self._path = plan.registry.grid.book.path
        super().__init__(parent, f"Merge into a copy of {self._path.name}")
        self.plan, self._importing = plan, importing
        self._answers: dict[RowKey, int] = {}
        self._plans_awaited = 0
        self.summary, self.notes = label(wrap=True), label(style="remark", wrap=True)
        self.tabs = QTabWidget(documentMode=True)
        self.tables = [_table_of(listing) for listing in Preview(plan).listings()]
        self.conflicts, self.queries, self.withdrawn = self.tables[:3]
        self.tabs.addTab(self._page(self.conflicts, self._conflict_choices()), "")
        self.tabs.addTab(self._page(self.queries, self._query_choices()), "")
        self.tabs.addTab(self._page(self.withdrawn, self._withdrawn_choices()), "")
        for table in self.tables[3:]:
            self.tabs.addTab(table, "")
        for widget in (self.summary, self.notes, self.tabs):
            self.column.addWidget(widget, widget is self.tabs)
        self._add_settings()
        self.problem = problem_label()
        self.column.addWidget(self.problem)
        columns = button("C&olumns and codes…", self._ask_for_mapping)
        self.write_button = self.end_with("Write the copy", columns)
        self._warning = ReplaceWarning(self.destination, self.write_button, self.problem)
        self._show_counts()
        self._show_options()
        first = next((index for index, table in enumerate(self.tables) if table.lines), 3)
        self.tabs.setCurrentIndex(first)
        self.tables[first].setFocus()
        self.resize(1100, 640)

    def show_new_plan(self, plan: Plan) -> None:
        plan.replaced = self.plan.replaced & {entry.address for entry in plan.conflicts}
        plan.cleared = self.plan.cleared & {each.address for each in plan.withdrawn}
        self.plan = plan
        self._plans_awaited -= 1
        for table, listing in zip(self.tables, Preview(plan).listings(), strict=True):
            _load(table, listing)
        self._show_counts()
        self._show_options()

    def accept(self) -> None:
        if self._plans_awaited:
            return
        copy = self.destination.path
        copy = copy if copy.suffix.lower().startswith(".xls") else Path(f"{copy}{self._path.suffix}")
        with problems_shown_in(self.problem):
            check_closed(self._path)  # it may have been opened to look into a conflict
            check_copy(self._path, copy)
            if self._warning.lets_through([copy]):
                super().accept()
                self.confirmed.emit(self.plan, copy, copy.exists())

    def _page(self, table: _Table, choices: list[QWidget]) -> QWidget:
        page = QWidget()
        stack = QVBoxLayout(page)
        stack.setContentsMargins(0, 0, 0, 0)
        stack.addWidget(table)
        stack.addLayout(in_a_row(*choices, None))
        return page

    def _conflict_choices(self) -> list[QWidget]:
        keep = button("&Keep the registry's value", partial(self._settle_conflicts, False))
        use = button("&Use the study's value", partial(self._settle_conflicts, True))
        return [keep, use, label("For the selected conflicts. Ctrl+A selects all.", "muted")]

    def _withdrawn_choices(self) -> list[QWidget]:
        keep = button("&Keep the value", partial(self._settle_withdrawn, False))
        clear = button("C&lear the cell", partial(self._settle_withdrawn, True))
        return [keep, clear, label("For the selected cells. Ctrl+A selects all.", "muted")]

    def _query_choices(self) -> list[QWidget]:
        self.answer = QComboBox(minimumContentsLength=12)
        self.answer.activated.connect(self._answer_queries)
        self.queries.selectionModel().currentRowChanged.connect(self._show_options)
        return [prompt("&In the copy, the selected rows are", self.answer), self.answer]

    def _add_settings(self) -> None:
        self.admit = QComboBox()
        self.admit.addItems(list(Admit))
        self.admit.activated.connect(self._plan_again)
        stem = re.sub(r" \d{4}-\d\d-\d\d \d{4}$", "", self._path.stem)  # an earlier copy's time
        offered = self._path.with_stem(f"{stem} {datetime.now():%Y-%m-%d %H%M}")
        self.destination = Destination(offered, f"Excel workbook (*{self._path.suffix})")
        row = in_a_row(prompt("&Write", self.admit), self.admit, prompt("&Save as", self.destination.edit))
        row.addWidget(self.destination, 1)
        self.column.addSpacing(4)
        self.column.addLayout(row)

    def _show_counts(self) -> None:
        preview = Preview(self.plan)
        self.summary.setText("\n".join(preview.summary()))
        unread = ["Files that are still being read will be missing."] if self._importing else []
        set_or_hide(self.notes, " ".join([*unread, *preview.notes()]))
        for index, listing in enumerate(preview.listings()):
            self.tabs.setTabText(index, f"{listing.title} ({len(listing.items):,})")
        self.write_button.setEnabled(not self._plans_awaited)

    def _settle_conflicts(self, is_replaced: bool) -> None:
        chosen = {self.plan.conflicts[row].address for row in self.conflicts.selected_rows}
        self.plan.replaced = self.plan.replaced | chosen if is_replaced else self.plan.replaced - chosen
        self.conflicts.refresh()
        self.conflicts.setFocus()
        self._show_counts()

    def _settle_withdrawn(self, is_cleared: bool) -> None:
        chosen = {self.plan.withdrawn[row].address for row in self.withdrawn.selected_rows}
        self.plan.cleared = self.plan.cleared | chosen if is_cleared else self.plan.cleared - chosen
        self.withdrawn.refresh()
        self.withdrawn.setFocus()
        self._show_counts()

    def _show_options(self) -> None:
        self.answer.clear()
        if (row := self.queries.current_row) >= 0:
            query = self.plan.queries[row]
            options = [None, *query.doubt.options]
            for option in options:
                self.answer.addItem(answer_name(option), option)
            self.answer.setCurrentIndex(options.index(query.answer))

    def _answer_queries(self) -> None:
        """Among several selected, "Row 12" gives each of the others its own row, where it has only one."""
        chosen, current = self.answer.currentData(), self.queries.current_row
        for row in self.queries.selected_rows:
            query = self.plan.queries[row]
            key = query.operation.study_id, query.operation.instance
            existing = [option for option in query.doubt.options if option != NEW]
            if chosen is None:
                self._answers.pop(key, None)
            elif row == current or chosen == NEW:
                self._answers[key] = chosen
            elif len(existing) == 1:
                self._answers[key] = existing[0]
        self._plan_again()

    def _plan_again(self) -> None:
        self._plans_awaited += 1
        self.write_button.setEnabled(False)
        self.choices_changed.emit(list(Admit)[self.admit.currentIndex()], dict(self._answers))

    def _ask_for_mapping(self) -> None:
        self.reject()
        self.mapping_wanted.emit()


def _table_of(listing: Listing) -> _Table:
    table = _Table(listing.title, dict.fromkeys(listing.headings, FIT), call)
    table.setSelectionMode(TextTable.SelectionMode.ExtendedSelection)
    _load(table, listing)
    return table


def _load(table: _Table, listing: Listing) -> None:
    table.load(partial(listing.line, item) for item in listing.items)
