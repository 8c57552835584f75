"""Which columns of a spreadsheet hold the reports, and whose they are."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QPlainTextEdit, QSizePolicy, QWidget

from abstractor.reading.formats.report_columns import ReportSheet, Role
from abstractor.tables import cell_at
from abstractor.ui.widgets.controls import choice_box, problem_label, prompt
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import counted, label, set_or_hide
from abstractor.ui.widgets.status_styles import one_line

_NAMES: dict[Role, str] = {
    "text": "&Text of the report",
    "name": "&Name of the report",
    "study id": "Study &id",
    "record number": "&Record number",
    "date": "&Date of the operation",
}
_EXAMPLES = 3
_LONGEST_PREVIEW = 5_000
_NO_REPORTS = "No column here looks like reports. For a list of patients, choose Data, Cohort list and study ids."


class SpreadsheetDialog(Dialog):
    confirmed = Signal(object, object)  # a ReportSheet and its Columns

    def __init__(self, parent: QWidget, file_name: str, sheets: Sequence[ReportSheet]) -> None:
        intro = f"Each row of {file_name} becomes a report. Rows that the study has already are passed over."
        super().__init__(parent, "Add reports from a spreadsheet", intro)
        self._sheets = sheets
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(12)
        self._grid.setColumnStretch(2, 1)
        self.column.addLayout(self._grid)
        self.sheet = choice_box("Sheet", (sheet.table.sheet for sheet in sheets))
        if len(sheets) > 1:
            self._add_line("&Sheet", self.sheet)
        self.boxes = {role: choice_box(name.replace("&", "")) for role, name in _NAMES.items()}
        self._examples = {role: label(style="muted") for role in _NAMES}
        for role, box in self.boxes.items():
            self._examples[role].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self._grid.addWidget(self._examples[role], self._add_line(_NAMES[role], box), 2)
            box.currentIndexChanged.connect(self._show_choice)
        self.column.addWidget(label("The first report", "title"))
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("The first report")
        self.column.addWidget(self.preview)
        self.problem = problem_label()
        self.column.addWidget(self.problem)
        self._button = self.end_with("Add")
        self.sheet.setCurrentIndex(next((at for at, sheet in enumerate(sheets) if sheet.text_columns), 0))
        self.sheet.currentIndexChanged.connect(self._show_sheet)
        self._show_sheet()
        self.boxes["text"].setFocus()
        self.resize(720, 560)

    @property
    def columns(self) -> dict[Role, int]:
        return {role: box.currentIndex() - 1 for role, box in self.boxes.items() if box.currentIndex() > 0}

    def accept(self) -> None:
        if self._button.isEnabled():
            self.confirmed.emit(self._sheets[self.sheet.currentIndex()], self.columns)
            super().accept()

    def _add_line(self, name: str, box: QComboBox) -> int:
        line, title = self._grid.rowCount(), prompt(name, box)
        box.setFixedWidth(220)
        self._grid.addWidget(title, line, 0)
        self._grid.addWidget(box, line, 1)
        return line

    def _show_sheet(self) -> None:
        sheet = self._sheets[self.sheet.currentIndex()]
        usual = sheet.usual_columns()
        for role, box in self.boxes.items():
            box.clear()
            box.addItems(["Choose a column" if role == "text" else "None", *sheet.headings])
            box.setCurrentIndex(usual.get(role, -1) + 1)

    def _show_choice(self) -> None:
        sheet, columns = self._sheets[self.sheet.currentIndex()], self.columns
        for role, examples in self._examples.items():
            cells = (one_line(cell_at(row, columns.get(role))[:40]) for _, row in sheet.rows[:_EXAMPLES])
            examples.setText("" if role == "text" else ",  ".join(filter(None, cells)))
        texts = [text for _, row in sheet.rows if (text := cell_at(row, columns.get("text")))]
        self.preview.setPlainText(texts[0][:_LONGEST_PREVIEW] if texts else "")
        is_shared = list(columns.values()).count(columns.get("text", -1)) > 1
        problem = "The column of text can be nothing else." if is_shared else "" if texts else _NO_REPORTS
        set_or_hide(self.problem, problem if is_shared or not sheet.text_columns else "")
        self._button.setText(f"Add {counted(len(texts), 'report')}")
        self._button.setEnabled(not problem)
