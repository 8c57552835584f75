"""How far the study has come, and what is left of each field."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QProgressBar, QVBoxLayout, QWidget

from abstractor.codebook.model import Codebook
from abstractor.study.review.filtering import GROUPS, group_counts
from abstractor.study.study import Study
from abstractor.study.tables.caches.progress import ReportSummary
from abstractor.ui.overview.study_rows import StudyRows, TypeBox
from abstractor.ui.widgets.painted_list import Grid
from abstractor.ui.widgets.pane_frame import fill, tool_row
from abstractor.ui.widgets.plain_text import counted, label
from abstractor.ui.widgets.status_styles import style_for
from abstractor.ui.widgets.theme import Theme


class ProgressView(QWidget):
    field_opened = Signal(object, str, str)  # a codebook, a field's key and the status codes to show

    def __init__(self, study: Study, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.rows = StudyRows(study, self)
        self.heading = label(style="heading")
        self.left = label(wrap=True)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Fields decided")
        self.types = TypeBox(self.rows)
        self.model = QStandardItemModel()
        self.grid = Grid("What is left of each field", self.model)
        self.grid.when_empty = "No report has a type yet."
        self.grid.setAlternatingRowColors(True)
        self.grid.verticalHeader().show()
        self.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        top = QWidget()
        column = QVBoxLayout(top)
        column.setContentsMargins(12, 12, 12, 8)
        for part in (self.heading, self.bar, self.left):
            column.addWidget(part)
        fill(self, top, tool_row(self.types, None), self.grid)
        self.setFocusProxy(self.grid)
        self.rows.loaded.connect(self._show_fields)
        self.grid.entered_at.connect(self._open)

    def begin(self, codebook: Codebook | None) -> None:
        self.types.begin_with(codebook)

    def show_totals(self, reports: Sequence[ReportSummary], failed_files: int) -> None:
        fields, settled = sum(report.fields for report in reports), sum(report.settled for report in reports)
        done = sum(report.is_done for report in reports)
        self.heading.setText(f"{done:,} of {counted(len(reports), 'report')} done")
        self.bar.setRange(0, max(fields, 1))
        self.bar.setValue(settled)
        left = {
            ("field", "to decide"): fields - settled,
            ("field", "to check"): sum(report.marked for report in reports),
            ("field", "postponed"): sum(report.postponed for report in reports),
            ("report", "with no type"): sum(not report.type_title for report in reports),
            ("page", "not read in full"): sum(report.unread_pages for report in reports),
            ("file", "not read"): failed_files,
        }
        parts = [f"{counted(number, noun)} {what}" for (noun, what), number in left.items() if number]
        self.left.setText((f"Remaining: {'  ·  '.join(parts)}" if parts else "Nothing is left.") + self.rows.caveat)

    def _show_fields(self) -> None:
        fields = self.rows.fields
        self.model.setRowCount(len(fields))
        self.model.setVerticalHeaderLabels([field.label for field in fields])
        for column, (name, group) in enumerate(GROUPS.items()):
            style = style_for(group[0])
            self.model.setHorizontalHeaderItem(column, QStandardItem(style.icon(self._theme.colours), name))
        for line, counts in enumerate(group_counts(self.rows.rows, len(fields))):
            for column, number in enumerate(counts.values()):
                item = QStandardItem(f"{number:,}" if number else "")
                item.setEditable(False)
                self.model.setItem(line, column, item)
        if not self.grid.currentIndex().isValid():
            self.grid.setCurrentIndex(self.model.index(0, 0))

    def _open(self, line: int, column: int) -> None:
        if codebook := self.rows.codebook:
            self.field_opened.emit(codebook, codebook.fields[line].key, list(GROUPS.values())[column])
