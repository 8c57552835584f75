"""The commands for spreadsheets of reports, for REDCap and sharing, and for a value's history."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from abstractor.reading.finding import SPREADSHEET_SUFFIXES
from abstractor.reading.formats.report_columns import Columns, ReportSheet, report_sheets
from abstractor.study.cell_history import cell_history, give_reason
from abstractor.study.importing.files import ImportResult
from abstractor.study.importing.spreadsheets import import_rows
from abstractor.study.review.report import Review
from abstractor.ui.context import StudyContext
from abstractor.ui.exchanging.export_dialog import RedcapDialog, SharingDialog
from abstractor.ui.exchanging.history_dialog import HistoryDialog
from abstractor.ui.exchanging.spreadsheet_dialog import SpreadsheetDialog
from abstractor.ui.navigation.field_order import Position
from abstractor.ui.overview.table_view import TableView
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.status_styles import shown_value


def bind(context: StudyContext) -> None:
    spreadsheets, histories = _Spreadsheets(context), _Histories(context)
    context.commands.bind(
        {
            Command.ADD_SPREADSHEET: spreadsheets.ask_for_file,
            Command.EXPORT_REDCAP: partial(_ask_to_export, context, RedcapDialog),
            Command.EXPORT_SHARING: partial(_ask_to_export, context, SharingDialog),
            Command.HISTORY: histories.show_current,
            Command.GIVE_REASON: histories.show_last_changed,
        }
    )


def _ask_to_export(context: StudyContext, kind: type[RedcapDialog | SharingDialog]) -> None:
    context.navigator.about_to_act.emit()
    dialog = kind(context.parent, context.study.path, context.reports.reports.reports, context.tasks.importing.is_busy)
    dialog.confirmed.connect(context.tasks.export)
    dialog.open()


class _Spreadsheets(QObject):
    def __init__(self, context: StudyContext) -> None:
        super().__init__(context.parent)
        self._context = context
        self._lane = context.lane()
        context.tasks.spreadsheet_given.connect(self._open)

    def ask_for_file(self) -> None:
        kinds = f"Spreadsheets ({' '.join(f'*{suffix}' for suffix in SPREADSHEET_SUFFIXES)});;All files (*)"
        folder = str(self._context.study.path.parent)
        title = "Add reports from a spreadsheet"
        if name := QFileDialog.getOpenFileName(self._context.parent, title, folder, kinds)[0]:
            self._open(Path(name))

    def _open(self, path: Path) -> None:
        self._context.navigator.said.emit(f"Opening {path.name}…")
        self._lane.start(lambda _: report_sheets(path), partial(self._ask_for_columns, path))

    def _ask_for_columns(self, path: Path, sheets: list[ReportSheet]) -> None:
        self._context.navigator.said.emit("")
        dialog = SpreadsheetDialog(self._context.parent, path.name, sheets)
        dialog.confirmed.connect(partial(self._import, path))
        dialog.open()

    def _import(self, path: Path, sheet: ReportSheet, columns: Columns) -> None:
        work = partial(import_rows, self._context.study, path, sheet, columns)
        self._context.tasks.importing.start(work, partial(self._tell, path))

    def _tell(self, path: Path, result: ImportResult) -> None:
        if result.was_cancelled:
            offer = "Go on importing", partial(self._open, path)
            self._context.banner.tell(f"Stopped. What was finished of {path.name} is kept.", offer)
        else:
            self._context.tasks.tell_imported(False, result)


class _Histories(QObject):
    def __init__(self, context: StudyContext) -> None:
        super().__init__(context.parent)
        self._context = context
        self._last_changed: tuple[int, Position] | None = None
        context.navigator.decided.connect(self._follow_decision)
        context.navigator.undone.connect(self._forget_change)

    def show_current(self) -> None:
        navigator, table = self._context.navigator, self._context.parent.findChild(TableView)
        cell = (navigator.review.report_id, navigator.position) if navigator.review and navigator.position else None
        if table and table.isVisible():
            cell = table.current_cell
        if not (cell and self._show(*cell)):
            navigator.said.emit("Choose a value first.")

    def show_last_changed(self) -> None:
        if not (self._last_changed and self._show(*self._last_changed)):
            self._context.navigator.said.emit("No decided value has been changed. Any value's history takes a reason.")

    def _show(self, report_id: int, position: Position) -> bool:
        """False if the cell is no longer there."""
        context = self._context
        context.navigator.about_to_act.emit()
        review = context.study.review(report_id)
        row = next((row for row in review.rows if row.id == position[0]), None)
        if not (row and (state := row.fields.get(position[1]))):
            return False
        place = f"{', '.join(filter(None, (review.name, row.side)))}. Present value: {shown_value(state)}"
        steps = cell_history(context.study, review, *position)
        takes_reason = bool(state.decision) and not context.study.database.is_read_only
        dialog = HistoryDialog(context.parent, state.field.label, place, steps, takes_reason, context.theme.colours)
        dialog.reason_given.connect(partial(self._save_reason, review, position))
        dialog.open()
        return True

    def _save_reason(self, review: Review, position: Position, reason: str) -> None:
        give_reason(self._context.study, review, *position, reason)
        self._context.navigator.said.emit("The reason is saved.")

    def _follow_decision(self, before: Review, row_id: int, keys: list[str]) -> None:
        """A reason is offered and never asked for, so review goes on at its own pace."""
        review, old = self._context.navigator.review, before.row(row_id).fields[keys[0]] if keys else None
        if not (review and old and old.decision):
            return
        if (was := shown_value(old)) != (now := shown_value(review.row(row_id).fields[keys[0]])):
            self._last_changed = review.report_id, (row_id, keys[0])
            hint = f"{Command.GIVE_REASON.keys[0]} gives a reason."
            self._context.navigator.said.emit(f"Changed {old.field.label} from {was} to {now}. {hint}")

    def _forget_change(self) -> None:
        self._last_changed = None
