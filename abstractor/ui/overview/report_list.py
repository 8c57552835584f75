"""The study's reports with their state, under the files that could not be read."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractListModel, QItemSelectionModel, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from abstractor.study.tables.caches.progress import ReportSummary
from abstractor.study.tables.documents import FailedFile
from abstractor.ui.widgets.painted_list import Index, PaintedList, draw_ground, draw_text, styled
from abstractor.ui.widgets.plain_text import counted, tooltip
from abstractor.ui.widgets.status_styles import StatusStyle
from abstractor.ui.widgets.theme import Colours, Theme, icon

Entry = ReportSummary | FailedFile


def _order(entry: Entry) -> tuple[bool, str, int]:
    return isinstance(entry, ReportSummary), entry.name.casefold(), entry.id


def _state(entry: Entry) -> str:
    if isinstance(entry, FailedFile):
        return f"Not read: {entry.cause}"
    if entry.unread_pages:
        return f"{counted(entry.unread_pages, 'page')} not read in full"
    return entry.type_title or "No codebook fits"


class ReportModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self.done = 0

    @property
    def reports(self) -> list[ReportSummary]:
        return [entry for entry in self.entries if isinstance(entry, ReportSummary)]

    @property
    def failures(self) -> int:
        return bisect_left(self.entries, (True, "", 0), key=_order)

    def load(self, entries: list[Entry]) -> None:
        self.beginResetModel()
        self.entries = sorted(entries, key=_order)
        self.done = sum(report.is_done for report in self.reports)
        self.endResetModel()

    def find(self, entry: Entry) -> int | None:
        at = bisect_left(self.entries, _order(entry), key=_order)
        return at if at < len(self.entries) and _order(self.entries[at]) == _order(entry) else None

    def put(self, entry: Entry) -> None:
        """Adds it, or shows its new state."""
        at = self.find(entry)
        earlier = None if at is None else self.entries[at]
        self.done += _is_done(entry) - _is_done(earlier)
        if at is None:
            at = bisect_left(self.entries, _order(entry), key=_order)
            self.beginInsertRows(QModelIndex(), at, at)
            self.entries.insert(at, entry)
            self.endInsertRows()
        elif entry != earlier:
            self.entries[at] = entry
            self.dataChanged.emit(self.index(at), self.index(at))

    def take_out(self, entry: Entry) -> None:
        if (at := self.find(entry)) is not None:
            self.beginRemoveRows(QModelIndex(), at, at)
            self.done -= _is_done(self.entries.pop(at))
            self.endRemoveRows()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return entry.name  # typing in the list looks for this
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = f"{entry.name}\n{_state(entry)}"
        if isinstance(entry, ReportSummary) and entry.fields:
            text += f"\n{entry.settled} of {entry.fields} fields decided, {entry.marked} to check"
            text += f", {entry.postponed} postponed" if entry.postponed else ""
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


def _is_done(entry: Entry | None) -> bool:
    return isinstance(entry, ReportSummary) and entry.is_done


def _sign(entry: Entry, colours: Colours) -> QIcon:
    if isinstance(entry, FailedFile):
        return icon("failed", colours.failed)
    if not entry.type_title:
        return icon("untyped", colours.marked)
    if entry.is_done:
        return icon("done", colours.accepted)
    if entry.postponed and not entry.due:
        return StatusStyle.POSTPONED.icon(colours)
    return icon("in-progress", colours.accent) if entry.settled else StatusStyle.SUGGESTED.icon(colours)


class _ReportPainter(QStyledItemDelegate):
    def __init__(self, model: ReportModel, theme: Theme) -> None:
        super().__init__()
        self._model = model
        self._theme = theme

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, place, font = self._theme.colours, option.rect, option.font
        entry, right = self._model.entries[index.row()], Qt.AlignmentFlag.AlignRight
        draw_ground(painter, option, colours)
        _sign(entry, colours).paint(painter, QRect(place.x() + 10, place.center().y() - 7, 16, 16))
        upper = QRect(place.x() + 34, place.y() + 4, place.width() - 42, place.height() // 2 - 4)
        lower = upper.translated(0, upper.height())
        ink = colours.failed
        if isinstance(entry, ReportSummary):
            ink = colours.marked if entry.unread_pages or not entry.type_title else colours.muted
            if entry.marked:
                draw_text(painter, upper, str(entry.marked), colours.marked, font, right)
                upper.setRight(upper.right() - option.fontMetrics.horizontalAdvance(str(entry.marked)) - 19)
                StatusStyle.MARKED.icon(colours).paint(
                    painter, QRect(upper.right() + 4, upper.center().y() - 6, 13, 13)
                )
            if entry.settled and not entry.is_done:
                count = f"{entry.settled}/{entry.fields}"
                draw_text(painter, lower, count, colours.muted, font, right)
                lower.setRight(lower.right() - option.fontMetrics.horizontalAdvance(count) - 6)
        draw_text(painter, upper, entry.name, colours.text, styled(font, bold=True), elide=Qt.TextElideMode.ElideMiddle)
        draw_text(painter, lower, _state(entry), ink, font)


class ReportList(PaintedList):
    chosen = Signal()
    opened = Signal()  # by a click or Enter: the keys go to the fields

    def __init__(self, theme: Theme) -> None:
        self.reports = ReportModel()
        super().__init__("Reports", self.reports, _ReportPainter(self.reports, theme), lines=2)
        self.setSelectionMode(PaintedList.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.selectionModel().currentChanged.connect(self.chosen)
        self.clicked.connect(self.opened)
        self.entered_at.connect(self.opened)

    @property
    def current(self) -> Entry | None:
        index = self.currentIndex()
        return self.reports.entries[index.row()] if index.isValid() else None

    @property
    def selected(self) -> list[Entry]:
        rows = sorted(set(self.selected_rows))
        return [self.reports.entries[row] for row in rows] or ([self.current] if self.current else [])

    @property
    def following(self) -> Entry | None:
        at = self.currentIndex().row() + 1
        return self.reports.entries[at] if at < len(self.reports.entries) else None

    def choose(self, at: int | None) -> None:
        if at is not None and 0 <= at < len(self.reports.entries):
            self.executeDelayedItemsLayout()  # a list that was just loaded could not scroll there yet
            self.selectionModel().setCurrentIndex(
                self.reports.index(at), QItemSelectionModel.SelectionFlag.ClearAndSelect
            )

    def step(self, by: int) -> None:
        self.choose(self.currentIndex().row() + by)

    def choose_next(self, wanted: Callable[[ReportSummary], bool]) -> bool:
        """The first wanted report after this one, going round to the start."""
        entries, start = self.reports.entries, self.currentIndex().row() + 1
        for at in (*range(start, len(entries)), *range(start)):
            if isinstance(entry := entries[at], ReportSummary) and wanted(entry):
                self.choose(at)
                return True
        return False
