"""One field across all reports, as a list of crops and values. The fields pane beside it decides the current one."""

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from abstractor.codebook.model import SIDE, Codebook, Field
from abstractor.codebook.values import display
from abstractor.study.review.field_state import TO_CHECK, UNSETTLED
from abstractor.study.review.filtering import GROUPS, sorted_by
from abstractor.study.review.overview import row_values
from abstractor.study.tables.caches.row_values import RowValues
from abstractor.ui.document.excerpts import Excerpts, draw_excerpt
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.overview.study_rows import StudyRows
from abstractor.ui.widgets.controls import choice_box, data_box
from abstractor.ui.widgets.painted_list import Index, Lines, PaintedList, draw_ground, draw_text, styled
from abstractor.ui.widgets.pane_frame import fill, tool_row
from abstractor.ui.widgets.plain_text import label
from abstractor.ui.widgets.status_styles import style_for
from abstractor.ui.widgets.theme import Theme

_WIDEST_VALUE = 250


class FieldView(QWidget):
    line_chosen = Signal()
    opened = Signal()
    emptied = Signal(bool)

    def __init__(self, navigator: Navigator, excerpts: Excerpts, theme: Theme) -> None:
        super().__init__()
        self._navigator = navigator
        self.rows = StudyRows(navigator.study, self)
        self._key = ""
        self._stays = False  # with the report in hand, once the rows have come
        self.fields = choice_box("Field")
        self.group = data_box("Show", {"All": "", **GROUPS})
        self.order = choice_box("Order", ["By report", "By value"])
        self.count = label(style="muted")
        self.model: Lines[RowValues] = Lines(self._describe)
        self.list = PaintedList("Reports' values", self.model, _Painter(self, excerpts, theme), lines=4)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        fill(self, tool_row(self.fields, self.group, self.order, None, self.count), self.list)
        self.fields.activated.connect(self._choose_field)
        for box in (self.group, self.order):
            box.activated.connect(lambda: self._apply_filter(stay=False))
        self.list.selectionModel().currentChanged.connect(self._open_line)
        self.list.entered_at.connect(self.opened)
        self.rows.loaded.connect(self._take_rows)
        excerpts.arrived.connect(self.list.viewport().update)
        navigator.moved_across_reports.connect(self.step)
        navigator.field_changed.connect(self._follow)

    @property
    def column(self) -> tuple[int, Field]:
        return next((at, field) for at, field in enumerate(self.rows.fields) if field.key == self._key)

    def begin(self, codebook: Codebook, key: str, group: str = "") -> None:
        """Without a `group`, it begins at the report in hand."""
        self._stays = not group
        self.group.setCurrentIndex(self.group.findData(group))
        self.model.load([])
        self.list.when_empty = "Loading…"
        self._key = key
        self.emptied.emit(True)
        self.rows.load(codebook)

    def step(self, by: int) -> None:
        at, last = self.list.currentIndex().row(), len(self.model.lines) - 1
        if at == last and by > 0:
            self._navigator.said.emit("That was the last of this list.")
        self.list.setCurrentIndex(self.model.index(min(max(at + by, 0), last)))

    def name_of(self, line: RowValues) -> str:
        codebook = self.rows.codebook
        if codebook and codebook.rows == "specimen" and line.values[0]:
            return f"{line.report}  ·  {display(codebook.fields[0], line.values[0])}"
        if not codebook or codebook.rows != "side":
            return line.report
        side = line.values[[field.key for field in codebook.fields].index(SIDE)]
        return f"{line.report}  ·  {display(codebook.field(SIDE), side)}"

    def _describe(self, line: RowValues) -> str:
        at, field = self.column
        style = style_for(line.status_codes[at])
        return f"{self.name_of(line)}: {display(field, line.values[at]) or 'empty'}. {style.title}."

    def _take_rows(self) -> None:
        fields = self.rows.fields
        self._key = self._key if any(field.key == self._key for field in fields) else fields[0].key
        self.fields.clear()
        self.fields.addItems([field.label for field in fields])
        self._apply_filter(self._stays)

    def _choose_field(self, index: int) -> None:
        if self.rows.codebook:
            self._key = self.rows.codebook.fields[index].key
            self._apply_filter(stay=False)

    def _apply_filter(self, stay: bool) -> None:
        """A line stays listed once it is decided, so that the list keeps still."""
        if not self.rows.codebook:
            return
        (at, field), group = self.column, self.group.currentData()
        row = self._navigator.row if stay else None
        here = row.id if row else None
        lines = [line for line in self.rows.rows if not group or line.status_codes[at] in group or line.row_id == here]
        self.model.load(sorted_by(lines, field, at) if self.order.currentIndex() else lines)
        self.list.when_empty = "No report has such a value for this field. Choose another field, or show all."
        self.fields.setCurrentIndex(at)
        self.emptied.emit(not lines)
        self.list.setCurrentIndex(self.model.index(self._line_of(here) or 0))
        self._show_count()

    def _line_of(self, row_id: int | None) -> int | None:
        return next((at for at, line in enumerate(self.model.lines) if line.row_id == row_id), None)

    def _open_line(self, current: QModelIndex) -> None:
        if current.isValid():
            line = self.model.lines[current.row()]
            self.list.scrollTo(self.model.index(min(current.row() + 2, len(self.model.lines) - 1)))
            self.list.scrollTo(current)
            if self._navigator.position != (line.row_id, self._key):
                self._navigator.open(line.report_id, (line.row_id, self._key))
            self.line_chosen.emit()

    def _follow(self) -> None:
        """Decisions change a line; an undo or a click among the fields leads to another."""
        review, position = self._navigator.review, self._navigator.position
        if not (self._navigator.is_across_reports and review and review.codebook and position and self.model.lines):
            return
        fresh = {line.row_id: line for line in row_values(review)}
        if fresh.keys() != {line.row_id for line in self.rows.rows if line.report_id == review.report_id}:
            self.begin(review.codebook, position[1])
            return
        for lines in (self.rows.rows, self.model.lines):
            lines[:] = [fresh.get(line.row_id, line) for line in lines]
        if position[1] != self._key or (at := self._line_of(position[0])) is None:
            self._key = position[1]
            self._apply_filter(stay=True)
        else:
            self.list.setCurrentIndex(self.model.index(at))
            self.list.viewport().update()
            self._show_count()

    def _show_count(self) -> None:
        at, _ = self.column
        undecided = sum(line.status_codes[at] in UNSETTLED for line in self.model.lines)
        self.count.setText(f"{undecided:,} of {len(self.model.lines):,} undecided{self.rows.caveat}")


class _Painter(QStyledItemDelegate):
    def __init__(self, view: FieldView, excerpts: Excerpts, theme: Theme) -> None:
        super().__init__()
        self._view = view
        self._excerpts = excerpts
        self._theme = theme

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, place, font = self._theme.colours, option.rect, option.font
        line, (at, field) = self._view.model.lines[index.row()], self._view.column
        style, value = style_for(line.status_codes[at]), display(field, line.values[at])
        draw_ground(painter, option, colours, line.status_codes[at] in TO_CHECK)
        painter.fillRect(place.adjusted(0, place.height() - 1, 0, 0), QColor(colours.line))
        width = min(_WIDEST_VALUE, place.width() // 3)
        words = QRect(place.right() - width + 26, place.y() + 8, width - 32, (place.height() - 16) // 3)
        draw_text(painter, words, self._view.name_of(line), colours.muted, font, elide=Qt.TextElideMode.ElideMiddle)
        words.translate(0, words.height())
        style.icon(colours).paint(painter, QRect(words.x() - 23, words.center().y() - 7, 16, 16))
        draw_text(painter, words, value or "—", colours.text, styled(font, bold=True))
        if excerpt := self._excerpts.get((line.report_id, line.row_id, field.key)):
            words.translate(0, words.height())
            draw_text(painter, words, excerpt.reason or style.title, style.colour(colours), font)
            draw_excerpt(painter, place.adjusted(10, 6, -width - 8, -7), excerpt, colours)
