"""What a merge would add, fill and leave, with the choices that are a person's to make."""

import os
import re
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from abstractor.errors import AbstractorError
from abstractor.exchange.registry.book import check_closed
from abstractor.exchange.registry.matching import NEW
from abstractor.exchange.registry.plan import Admit, Plan, RowKey, check_copy
from abstractor.exchange.registry.preview import Preview, answer_name
from abstractor.ui.dialogs import Dialog
from abstractor.ui.merging.text_table import TextTable
from abstractor.ui.plain_text import label, set_or_hide


class PreviewDialog(Dialog):
    choices_changed = Signal(object, object)  # what to admit, and the answers for rows in doubt
    mapping_wanted = Signal()
    confirmed = Signal(object, Path)

    def __init__(self, parent: QWidget, plan: Plan, importing: bool) -> None:
        self._path = plan.registry.grid.book.path
        super().__init__(parent, f"Merge into a copy of {self._path.name}")
        self.plan, self._importing = plan, importing
        self._answers: dict[RowKey, int] = {}
        self._plans_awaited = 0
        self._is_warned = False
        self.summary, self.notes = label(wrap=True), label(style="remark", wrap=True)
        self.tabs = QTabWidget(documentMode=True)
        self.tables = [TextTable(listing) for listing in Preview(plan).listings()]
        self.conflicts, self.queries = self.tables[:2]
        self.tabs.addTab(self._page(self.conflicts, self._conflict_choices()), "")
        self.tabs.addTab(self._page(self.queries, self._query_choices()), "")
        for table in self.tables[2:]:
            self.tabs.addTab(table, "")
        for widget in (self.summary, self.notes, self.tabs):
            self.column.addWidget(widget, widget is self.tabs)
        self._add_settings()
        self.problem = label(style="problem", wrap=True)
        self.column.addWidget(self.problem)
        columns = QPushButton("C&olumns and codes…", autoDefault=False)
        columns.clicked.connect(self._ask_for_mapping)
        self.write_button = self.end_with("Write the copy", columns)
        self._forget_warning()
        self._show_counts()
        self._show_options()
        first = next((index for index, table in enumerate(self.tables) if table.model().rowCount()), 3)
        self.tabs.setCurrentIndex(first)
        self.tables[first].setFocus()
        self.resize(1100, 640)

    def show_new_plan(self, plan: Plan) -> None:
        plan.replaced = self.plan.replaced & {entry.address for entry in plan.conflicts}
        self.plan = plan
        self._plans_awaited -= 1
        for table, listing in zip(self.tables, Preview(plan).listings(), strict=True):
            table.set_listing(listing)
        self._show_counts()
        self._show_options()

    def accept(self) -> None:
        if self._plans_awaited:
            return
        name = self.destination.text().strip().strip('"')
        copy = self._path.parent / (name if Path(name).suffix.lower().startswith(".xls") else name + self._path.suffix)
        try:
            check_closed(self._path)  # it may have been opened to look into a conflict
            check_copy(self._path, copy)
        except AbstractorError as error:
            set_or_hide(self.problem, str(error))
            return
        if copy.exists() and not self._is_warned:
            self._is_warned = True
            self.write_button.setText("Replace")
            set_or_hide(self.problem, f"{copy.name} exists. Replace it, or give another name.")
            return
        super().accept()
        self.confirmed.emit(self.plan, copy)

    def _page(self, table: TextTable, choices: list[QWidget]) -> QWidget:
        page, row = QWidget(), QHBoxLayout()
        for widget in choices:
            row.addWidget(widget)
        row.addStretch()
        stack = QVBoxLayout(page)
        stack.setContentsMargins(0, 0, 0, 0)
        stack.addWidget(table)
        stack.addLayout(row)
        return page

    def _conflict_choices(self) -> list[QWidget]:
        keep = QPushButton("&Keep the registry's value", autoDefault=False)
        use = QPushButton("&Use the study's value", autoDefault=False)
        keep.clicked.connect(partial(self._settle_conflicts, False))
        use.clicked.connect(partial(self._settle_conflicts, True))
        return [keep, use, label("For the selected conflicts. Ctrl+A selects all.", "muted")]

    def _query_choices(self) -> list[QWidget]:
        self.answer = QComboBox(minimumContentsLength=12)
        self.answer.activated.connect(self._answer_queries)
        self.queries.selectionModel().currentRowChanged.connect(self._show_options)
        prompt = label("&In the copy, the selected rows are")
        prompt.setBuddy(self.answer)
        return [prompt, self.answer]

    def _add_settings(self) -> None:
        self.admit = QComboBox()
        self.admit.addItems(list(Admit))
        self.admit.activated.connect(self._plan_again)
        stem = re.sub(r" \d{4}-\d\d-\d\d \d{4}$", "", self._path.stem)  # an earlier copy's time
        self.destination = QLineEdit(str(self._path.with_stem(f"{stem} {datetime.now():%Y-%m-%d %H%M}")))
        self.destination.textChanged.connect(self._forget_warning)
        browse = QPushButton("&Browse…", autoDefault=False)
        browse.clicked.connect(self._browse)
        row = QHBoxLayout()
        for text, widget in (("&Write", self.admit), ("&Save as", self.destination)):
            prompt = label(text)
            prompt.setBuddy(widget)
            row.addWidget(prompt)
            row.addWidget(widget, widget is self.destination)
        row.addWidget(browse)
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

    def _settle_conflicts(self, is_replaced: bool, _: bool = False) -> None:
        chosen = {self.plan.conflicts[row].address for row in self.conflicts.selected_rows}
        self.plan.replaced = self.plan.replaced | chosen if is_replaced else self.plan.replaced - chosen
        self.conflicts.refresh()
        self.conflicts.setFocus()
        self._show_counts()

    def _show_options(self) -> None:
        self.answer.clear()
        if (row := self.queries.currentIndex().row()) >= 0:
            query = self.plan.queries[row]
            options = [None, *query.doubt.options]
            for option in options:
                self.answer.addItem(answer_name(option), option)
            self.answer.setCurrentIndex(options.index(query.answer))

    def _answer_queries(self) -> None:
        """Among several selected, "Row 12" gives each of the others its own row, where it has only one."""
        chosen, current = self.answer.currentData(), self.queries.currentIndex().row()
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
        self.choices_changed.emit(Admit(self.admit.currentText()), dict(self._answers))

    def _ask_for_mapping(self) -> None:
        self.reject()
        self.mapping_wanted.emit()

    def _forget_warning(self) -> None:
        self._is_warned = False
        self.write_button.setText("Write the copy")
        self.problem.hide()

    def _browse(self) -> None:
        kind, unasked = f"Excel workbook (*{self._path.suffix})", QFileDialog.Option.DontConfirmOverwrite
        if name := QFileDialog.getSaveFileName(self, "Save the copy", self.destination.text(), kind, "", unasked)[0]:
            self.destination.setText(os.path.normpath(name))
