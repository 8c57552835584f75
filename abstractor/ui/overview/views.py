"""The ways to look at a study, and going from one to another."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QStackedWidget, QWidget

from abstractor.codebook.model import Codebook
from abstractor.ui.document.document_pane import DocumentPane
from abstractor.ui.document.excerpts import Excerpts
from abstractor.ui.navigation.field_order import Position
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.overview.field_view import FieldView
from abstractor.ui.overview.progress_view import ProgressView
from abstractor.ui.overview.reports_pane import ReportsPane
from abstractor.ui.overview.search_view import SearchView
from abstractor.ui.overview.table_view import TableView
from abstractor.ui.review.fields_pane import FieldsPane
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.drafts import BULK, Place
from abstractor.ui.widgets.notices import Notice
from abstractor.ui.widgets.pane_frame import flat_button, splitter
from abstractor.ui.widgets.theme import Theme

_NAMES = {
    Command.VIEW_REPORT: "Report",
    Command.VIEW_FIELD: "Field",
    Command.VIEW_TABLE: "Table",
    Command.VIEW_PROGRESS: "Progress",
    Command.VIEW_PATIENTS: "Patients",
    Command.VIEW_SEARCH: "Search",
}
_LINES_A_PAGE = 6
_MOST_COUNTED = 99


class Views(QStackedWidget):
    changed = Signal()

    def __init__(
        self, navigator: Navigator, reports: ReportsPane, excerpts: Excerpts, commands: Commands, theme: Theme
    ) -> None:
        super().__init__()
        self._navigator = navigator
        self._reports = reports
        self._excerpts = excerpts
        self._commands = commands
        self.current = Command.VIEW_REPORT
        self.fields = FieldsPane(navigator, excerpts, commands, theme)
        self.fields.setMinimumWidth(340)
        self.document = DocumentPane(navigator, lambda: self.fields.bulk.states, commands, theme)
        self.notice = Notice()
        self.field_view = FieldView(navigator, excerpts, theme)
        self.table = TableView(navigator.study, theme)
        self.progress = ProgressView(navigator.study, theme)
        self.search = SearchView(navigator.study, theme)
        self._middle = _stack(self.document, self.field_view)
        self._report = splitter((self._middle, 700, 3), (self.fields, 430, 1))
        self._right = _stack(self.notice, self._report)
        self._panes = splitter((reports, 230, 0), (self._right, 1136, 1))
        self._others: dict[Command, QWidget] = {
            Command.VIEW_TABLE: self.table,
            Command.VIEW_PROGRESS: self.progress,
            Command.VIEW_SEARCH: self.search,
        }
        for view in (self._panes, *self._others.values()):
            self.addWidget(view)
        self.splitters = {
            "panes": self._panes,
            "report": self._report,
            "document": self.document.splitter,
            "fields": self.fields.splitter,
        }
        self.switch = self._make_switch()
        self._connect()

    def add_view(self, command: Command, view: QWidget) -> None:
        self._others[command] = view
        self.addWidget(view)
        # A menu bar does not follow its corner's width, so the count has its room from the start.
        self.set_count(command, _MOST_COUNTED + 1)
        self._buttons[command].setMinimumWidth(self._buttons[command].sizeHint().width())
        self.set_count(command, 0)

    def set_count(self, view: Command, waiting: int) -> None:
        count = f"{_MOST_COUNTED}+" if waiting > _MOST_COUNTED else waiting
        self._buttons[view].setText(f"{_NAMES[view]} ({count})" if waiting else _NAMES[view])

    def show_notice(self, is_shown: bool) -> None:
        """In place of a report."""
        self._right.setCurrentWidget(self.notice if is_shown else self._report)

    def take_keys(self) -> None:
        if (view := self.currentWidget()) and view is not self._panes:
            view.setFocus()
        elif self._navigator.review:
            self.fields.drop_selection()
        else:
            self._reports.list.setFocus()

    def open(self, view: Command) -> None:
        review, state = self._navigator.review, self._navigator.state
        codebook = review.codebook if review else None
        if view is Command.VIEW_FIELD:
            if codebook and state:
                self._open_field(codebook, state.field.key)
            else:
                self._navigator.said.emit("Open a report that has a type first, and choose the field.")
                self._buttons[self.current].setChecked(True)
            return
        self._show(view)
        if view is Command.VIEW_TABLE:
            self.table.begin(codebook)
        elif view is Command.VIEW_PROGRESS:
            self._show_totals()
            self.progress.begin(codebook)
        elif view is Command.VIEW_SEARCH:
            self.search.begin()

    def go_back(self) -> None:
        """Drops what was being typed, or else returns to the report."""
        if self.current is Command.VIEW_FIELD and self.fields.is_typing:
            self.fields.drop_typing()
        else:
            if self.fields.isAncestorOf(self.window().focusWidget() or self):
                self.fields.drop_typing()
            self.document.find_bar.put_away()
            self._show(Command.VIEW_REPORT)

    def follow_background_work(self) -> None:
        """Not in the list of crops, which must keep still under the reviewer's keys."""
        self.table.rows.catch_up_soon()
        self.progress.rows.catch_up_soon()

    def _connect(self) -> None:
        self._commands.bind({view: partial(self.open, view) for view in _NAMES} | {Command.TO_FIELDS: self.go_back})
        self.fields.report_stepped.connect(self._step)
        self.document.selection_made.connect(self.fields.take_selection)
        self.field_view.line_chosen.connect(self.fields.take_keys)
        self.field_view.opened.connect(partial(self.open, Command.VIEW_REPORT))
        self.field_view.emptied.connect(self._disable_fields)
        self.table.cell_opened.connect(self.open_report)
        self.progress.field_opened.connect(self._open_field)
        self.progress.rows.loaded.connect(self._show_totals)
        self.search.hit_opened.connect(self._open_hit)

    def _make_switch(self) -> QWidget:
        switch = QWidget()
        row, group = QHBoxLayout(switch), QButtonGroup(switch)
        row.setContentsMargins(0, 1, 6, 1)
        row.setSpacing(2)
        self._buttons = {view: flat_button() for view in _NAMES}
        for view, button in self._buttons.items():
            button.setText(_NAMES[view])
            button.setToolTip(self._commands[view].toolTip())
            button.setCheckable(True)
            button.setChecked(view is self.current)
            button.clicked.connect(self._commands[view].trigger)
            self._commands[view].enabledChanged.connect(button.setEnabled)
            group.addButton(button)
            row.addWidget(button)
        return switch

    def _show(self, view: Command) -> None:
        self._navigator.about_to_act.emit()
        left, self.current = self.current, view
        is_field_view = view is Command.VIEW_FIELD
        self._buttons[view].setChecked(True)
        if left is not view:
            for each in (self.field_view, self.table, self.progress):
                each.rows.load(None)
            self._navigator.is_across_reports = is_field_view
            self.setCurrentWidget(self._others.get(view, self._panes))
            self._middle.setCurrentWidget(self.field_view if is_field_view else self.document)
            self._reports.setHidden(is_field_view)
            self._disable_fields(False)
            if left is Command.VIEW_FIELD and (review := self._navigator.review):
                self._reports.choose(review.report_id)
                self._navigator.field_changed.emit()
            self.changed.emit()
        self.take_keys()

    def _disable_fields(self, is_disabled: bool) -> None:
        """Beside an empty list of crops they would be those of a report that is not in it."""
        self.fields.setEnabled(not is_disabled)
        view = Command.VIEW_TABLE if is_disabled else self.current
        self._commands.suspend(command for command in Command if not command.works_in(view))

    def _open_field(self, codebook: Codebook, key: str, group: str = "") -> None:
        self._excerpts.forget()
        self._show(Command.VIEW_FIELD)
        self.show_notice(False)
        self.field_view.begin(codebook, key, group)
        if position := self._navigator.position:
            self._navigator.go_to(position)

    def _step(self, by: int) -> None:
        if self.current is Command.VIEW_FIELD:
            self.field_view.step(by * _LINES_A_PAGE)
        else:
            self._reports.list.step(by)
            self.take_keys()

    def _show_totals(self) -> None:
        model = self._reports.list.reports
        self.progress.show_totals(model.reports, model.failures)

    def open_report(self, report_id: int, position: Position | None = None) -> None:
        self._show(Command.VIEW_REPORT)
        self._reports.choose(report_id)
        if position:
            self._navigator.go_to(position)
        self.take_keys()

    def open_typing(self, place: Place) -> None:
        if self._navigator.study.summaries(place.report_id):
            self.open_report(place.report_id, (place.row_id, place.key))
            if place.key == BULK and (review := self._navigator.review):
                for index in (at for at, row in enumerate(review.rows) if row.id == place.row_id):
                    self._navigator.to_row(index)
                    self._navigator.to_bulk()

    def _open_hit(self, report_id: int, words: str) -> None:
        self.open_report(report_id)
        self.document.find_bar.look_for(words)


def _stack(*pages: QWidget) -> QStackedWidget:
    stack = QStackedWidget()
    for page in pages:
        stack.addWidget(page)
    return stack
