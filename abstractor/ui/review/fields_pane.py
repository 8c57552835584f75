"""The right-hand pane: a tab for each side or specimen, its fields, and the keys that decide them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QTabBar

from abstractor.codebook.model import SIDE
from abstractor.study.review.report import Review, RowState
from abstractor.study.tables.history import EmptyReason
from abstractor.study.tables.selection import Selection
from abstractor.ui.document.evidence import pieces_of
from abstractor.ui.document.excerpts import Excerpts
from abstractor.ui.navigation.field_order import Position, Step
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.review.bulk_card import BulkCard
from abstractor.ui.review.deciding import Deciding
from abstractor.ui.review.field_card import RIVAL_COMMANDS, FieldCard
from abstractor.ui.review.field_list import FieldList, lines_of
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.drafts import BULK, Drafts, Place
from abstractor.ui.widgets.notices import Notice
from abstractor.ui.widgets.pane_frame import flat_button, headed, header
from abstractor.ui.widgets.plain_text import caption, counted, cut, label, set_or_hide
from abstractor.ui.widgets.status_styles import StatusStyle, shown_value
from abstractor.ui.widgets.theme import Theme, icon

_LONGEST_TAB = 14
_UNSAVED = "Enter saves what you typed, and Esc drops it."
_EMPTY_REASONS = {
    Command.NOT_STATED: EmptyReason.NOT_STATED,
    Command.NOT_APPLICABLE: EmptyReason.NOT_APPLICABLE,
    Command.UNDETERMINED: EmptyReason.CANNOT_BE_DETERMINED,
    Command.ILLEGIBLE: EmptyReason.ILLEGIBLE,
}


class FieldsPane(QStackedWidget):
    report_stepped = Signal(int)

    def __init__(self, navigator: Navigator, excerpts: Excerpts, commands: Commands, theme: Theme) -> None:
        super().__init__()
        self._navigator = navigator
        self._commands = commands
        self._theme = theme
        self._shown: tuple[Position | None, Step] | None = None
        self._drafts = Drafts(navigator)
        self._place: Place | None = None
        self.tabs = QTabBar(
            drawBase=False, expanding=False, usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight
        )
        self.tabs.setAccessibleName("Sides or specimens")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list = FieldList(theme)
        self.card = FieldCard(excerpts, theme)
        self.bulk = BulkCard(commands, theme)
        self._deciding = Deciding(navigator, self.card)
        self.finished = label(style="banner", wrap=True)
        self.finished.setMargin(8)
        self.untyped = Notice()
        self.untyped.tell(
            "No codebook fits",
            "This does not read like any report type that the study knows, so no fields are suggested. "
            "Pick a type if it is one: Specimen keywords reads a pathology report on any organ. "
            "Until then it is left out of exports.",
            ("Pick a report type…", commands[Command.SET_TYPE].trigger),
        )
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(self.list)
        self.splitter.addWidget(self.card)
        self.splitter.setSizes([350, 290])
        self._remove_side = flat_button(commands[Command.REMOVE_SIDE], "Side")
        self._add_side = flat_button(commands[Command.ADD_SIDE], "Side")
        top = header(self.tabs, self._add_side, self._remove_side)
        self._steps = QStackedWidget()
        self._steps.addWidget(self.splitter)
        self._steps.addWidget(self.bulk)
        self._fields = headed(top, self._steps, self.finished)
        self.addWidget(self._fields)
        self.addWidget(self.untyped)

        self.addActions([commands[command] for command in Command if command.value.in_fields])
        commands.bind(self._handlers())
        self.tabs.tabBarClicked.connect(self._click_tab)
        self.list.chosen.connect(self._choose)
        self.list.typed.connect(self.card.begin_typing)
        self.list.doubleClicked.connect(self.card.amend)
        self.card.to_rival.clicked.connect(commands[Command.SHOW_RIVAL].trigger)
        self.bulk.list.chosen.connect(self._choose_from_bulk)
        self.bulk.editor.textChanged.connect(self._follow_bulk_typing)
        self.bulk.scope_changed.connect(navigator.field_changed)
        self._deciding.saved.connect(self.drop_selection)
        navigator.decided.connect(self._forget_typing)
        navigator.field_changed.connect(self._show)
        theme.changed.connect(self._show)

    @property
    def is_typing(self) -> bool:
        return self._deciding.is_typing or self.bulk.is_typing

    def unsaved_typing(self) -> dict[Place, str]:
        """A sentence for each place where something was typed, and neither saved nor dropped."""
        self._keep_typing()
        return {place: self._drafts.describe(place) for place in self._drafts.places()}

    def take_keys(self) -> None:
        if not self._navigator.position:
            self.untyped.setFocus()
        elif self._navigator.at is Step.BULK:
            (self.bulk.editor if self.bulk.is_typing else self.bulk).setFocus()
        else:
            (self.card.editor if self.card.typed else self.list).setFocus()

    def drop_typing(self) -> None:
        self.card.editor.clear()
        self.bulk.editor.clear()
        self._keep_typing()
        self.drop_selection()

    def drop_selection(self) -> None:
        had_selection, typed = self.card.selection is not None, self.card.typed
        self.card.clear()
        self.card.editor.insert(typed)
        self.take_keys()
        if had_selection:
            self._navigator.field_changed.emit()  # the field's own evidence comes back

    def take_selection(self, selection: Selection) -> None:
        self.take_keys()
        self._deciding.take_selection(selection)

    def _handlers(self) -> dict[Command, Callable[[], object]]:
        moves: dict[Command, Callable[[], object]] = {
            Command.ACCEPT_IN_BULK: self._to_bulk,
            Command.POSTPONE: self._navigator.postpone,
            Command.NEXT_MARKED: self._navigator.to_next_marked,
            Command.OTHER_SIDE: self._navigator.to_other_side,
            Command.PREVIOUS_ROW: self._to_previous_row,
            Command.NEXT_REPORT: partial(self.report_stepped.emit, 1),
            Command.PREVIOUS_REPORT: partial(self.report_stepped.emit, -1),
        }
        return {
            Command.ACCEPT: self._accept,
            Command.NEXT_FIELD: partial(self._step, 1),
            Command.PREVIOUS_FIELD: partial(self._step, -1),
            Command.AMEND: self.card.amend,
            Command.NOTE: self._deciding.ask_for_note,
            Command.ADD_SIDE: self._add_row,
            Command.REMOVE_SIDE: self._remove_row,
            **{command: partial(self.unless_typing, move) for command, move in moves.items()},
            **{command: partial(self.card.take_rival, index) for index, command in enumerate(RIVAL_COMMANDS)},
            **{command: partial(self._deciding.decide, "", reason) for command, reason in _EMPTY_REASONS.items()},
        }

    def unless_typing(self, move: Callable[[], object]) -> None:
        """A typed value is neither lost nor saved by a stray arrow."""
        if self.bulk.is_typing:
            self._navigator.said.emit("First choose the field for what you typed, or drop it with Esc.")
        elif self._deciding.is_typing:
            set_or_hide(self.card.problem, _UNSAVED)
        else:
            move()

    def _step(self, by: int) -> None:
        if self.bulk.is_typing:
            self.bulk.aim(by)
        else:
            self.unless_typing(partial(self._navigator.step, by))

    def _accept(self) -> None:
        if not self._navigator.state:
            self._commands[Command.SET_TYPE].trigger()
        elif aim := self.bulk.aimed_at:
            self._choose_from_bulk(aim.field.key)
        elif self._navigator.at is Step.BULK:
            self.unless_typing(self._accept_in_bulk)
        elif self._navigator.is_finished and not self._deciding.is_typing:
            self._commands[Command.NEXT_UNFINISHED].trigger()
        else:
            self._deciding.enter()

    def _follow_bulk_typing(self) -> None:
        self._navigator.is_typing_in_bulk = self.bulk.is_typing

    def _accept_in_bulk(self) -> None:
        keys = (state.field.key for state in self.bulk.states)
        if typed_in := next(
            (key for key in keys if self._place and self._drafts.at(self._place._replace(key=key))), ""
        ):
            self._choose(typed_in)
        elif not self.bulk.show_more():
            self._navigator.accept_in_bulk(self.bulk.with_critical.isChecked())

    def _choose_from_bulk(self, key: str) -> None:
        if self.bulk.is_typing and self._place:
            self._drafts.keep(self._place._replace(key=key), self.bulk.editor.text())
            self.bulk.editor.clear()
        self._choose(key)

    def _to_bulk(self) -> None:
        (self._accept if self._navigator.at is Step.BULK else self._navigator.to_bulk)()

    def _choose(self, key: str) -> None:
        if row := self._navigator.row:
            self._navigator.go_to((row.id, key))

    def _click_tab(self, index: int) -> None:
        if index >= 0:
            self._navigator.to_row(index)

    def _to_previous_row(self) -> None:
        if (review := self._navigator.review) and (row := self._navigator.row):
            self._navigator.to_row(review.rows.index(row) - 1)

    def _add_row(self) -> None:
        self._navigator.about_to_act.emit()
        review, row = self._navigator.review, self._navigator.row
        if not (review and review.codebook and row):
            return
        if review.codebook.rows == "specimen":
            added = self._navigator.study.add_specimen(review, row.id)
            self._navigator.open(review.report_id, (added, review.codebook.fields[0].key))
        else:
            self._offer_sides(review, row)

    def _remove_row(self) -> None:
        self._navigator.about_to_act.emit()
        review, row = self._navigator.review, self._navigator.row
        if review and review.codebook and row and review.codebook.rows == "specimen":
            self._navigator.study.remove_specimen(review, row.id)
            self._navigator.refresh()
            self._navigator.said.emit("The specimen was removed. Undo brings it back with its decisions.")
        else:
            self._navigator.remove_side()

    def _offer_sides(self, review: Review, row: RowState) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for choice in row.fields[SIDE].field.choices:
            if all(each.side != choice.key for each in review.rows):
                menu.addAction(caption(choice.label), partial(self._navigator.add_side, choice.key))
        if menu.actions():
            menu.popup(self.mapToGlobal(QPoint(self.width() - menu.sizeHint().width(), self.tabs.height())))
            menu.setActiveAction(menu.actions()[0])

    def _show(self) -> None:
        review, row, state = self._navigator.review, self._navigator.row, self._navigator.state
        rows_are = review.codebook.rows if review and review.codebook else "report"
        has_sides, has_specimens = rows_are != "report", rows_are == "specimen"
        has_several = has_sides and bool(review and len(review.rows) > 1)
        self._commands.enable(has_sides, Command.ADD_SIDE)
        self._commands.enable(has_several, Command.REMOVE_SIDE)
        # Two sides' tabs need the room; the menu still has it.
        self._add_side.setVisible(has_specimens or (has_sides and not has_several))
        for button in (self._add_side, self._remove_side):
            button.setText("Specimen" if has_specimens and not has_several else "" if has_specimens else "Side")
        self.tabs.setUsesScrollButtons(has_specimens)
        self.tabs.setElideMode(Qt.TextElideMode.ElideNone if has_specimens else Qt.TextElideMode.ElideRight)
        self._remove_side.setVisible(has_several)
        at_bulk = self._navigator.at is Step.BULK
        of_one_field = Command.AMEND, Command.POSTPONE, Command.NOTE, *RIVAL_COMMANDS, *_EMPTY_REASONS
        self._commands.enable(bool(state) and not at_bulk, *of_one_field)
        had_keys = self.isAncestorOf(self.window().focusWidget() or self.window())
        self.setCurrentWidget(self._fields if state else self.untyped)
        self._steps.setCurrentWidget(self.bulk if at_bulk else self.splitter)
        has_moved = self._shown != (now := (self._navigator.position, self._navigator.at))
        if has_moved:
            self._shown = now
            self._put_typing_by()
        self.list.show_lines(lines_of(row) if row else (), state)
        if review and row and state:
            self._show_tabs(review.rows, row, review.codebook.title if review.codebook else "", has_specimens)
            self.card.show_field(state, review.text.text)
            pieces = [] if self._navigator.is_across_reports else pieces_of(state, review.text)
            cell = (review.report_id, row.id, state.field.key) if pieces else None
            self.card.crop.show_cell(cell, bool(pieces and pieces[0].places))
            self.card.offer_rival(next((piece.rival for piece in pieces if piece.rival), ""))
            set_or_hide(self.finished, _way_on(review.rows) if self._navigator.is_finished else "")
            if at_bulk:
                self.bulk.show_row(row)
        if has_moved:
            self._bring_typing_back()
            if had_keys:
                self.take_keys()

    def _put_typing_by(self) -> None:
        self._keep_typing()
        left, self._place = self._place, self._drafts.here()
        if left and left != self._place and self._drafts.at(left):
            self._navigator.said.emit(f"{self._drafts.describe(left)} It waits there.")
        self.card.clear()
        self.bulk.editor.clear()

    def _keep_typing(self) -> None:
        is_bulk = self._place and self._place.key == BULK
        self._drafts.keep(self._place, self.bulk.editor.text() if is_bulk else self.card.typed)

    def _bring_typing_back(self) -> None:
        if self._place and (text := self._drafts.at(self._place)):
            (self.bulk if self._place.key == BULK else self.card).editor.insert(text)
            set_or_hide(self.card.problem, _UNSAVED if self.card.typed else "")

    def _forget_typing(self, before: Review, row_id: int, keys: list[str]) -> None:
        for place in (Place(before.report_id, row_id, key) for key in keys):
            self._drafts.keep(place, "")
            if place == self._place:
                self.card.editor.clear()

    def _show_tabs(self, rows: tuple[RowState, ...], current: RowState, title: str, numbered: bool) -> None:
        colours, was_hidden = self._theme.colours, self.tabs.isHidden()
        if self.tabs.count() != len(rows):
            self.tabs.hide()  # while it shows, each change to one tab lays them all out
            while self.tabs.count():
                self.tabs.removeTab(self.tabs.count() - 1)
        while self.tabs.count() < len(rows):
            self.tabs.addTab("")
        for index, row in enumerate(rows):
            settled = sum(state.is_settled for state in row.fields.values())
            name = shown_value(row.fields[SIDE]) if SIDE in row.fields else title
            text = f"{name}  {settled}/{len(row.fields)}"
            text = caption(_specimen_tab(index + 1, len(rows), row, row is current) if numbered else text)
            if text != self.tabs.tabText(index):
                self.tabs.setTabText(index, text)
            if any(state.reasons_to_check and state.is_due for state in row.fields.values()):
                sign = StatusStyle.MARKED.icon(colours)
            else:
                sign = (
                    icon("done", colours.accepted)
                    if settled == len(row.fields)
                    else StatusStyle.SUGGESTED.icon(colours)
                )
            self.tabs.setTabIcon(index, sign)
        self.tabs.setHidden(was_hidden)
        self.tabs.setCurrentIndex(next(index for index, row in enumerate(rows) if row is current))


def _specimen_tab(number: int, total: int, row: RowState, is_current: bool) -> str:
    """Only the current one has room for its name, which is its first field."""
    first = next(iter(row.fields.values()))
    name = cut(first.value.partition(",")[0], _LONGEST_TAB)
    return f"{number} of {total}  {name}" if is_current else str(number)


def _way_on(rows: tuple[RowState, ...]) -> str:
    postponed = sum(state.is_postponed for row in rows for state in row.fields.values())
    left = f"Done, but for {counted(postponed, 'postponed field')}" if postponed else "Every field is decided"
    return f"{left}. {Command.ACCEPT.keys[0]} opens the next report."
