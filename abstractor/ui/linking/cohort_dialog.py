"""Where study ids come from, and the order of day and month."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFormLayout, QHBoxLayout, QLineEdit

from abstractor.linking.cohort import Member, read_cohort
from abstractor.linking.date_order import DATE_ORDER
from abstractor.linking.file_names import ID_SOURCE
from abstractor.linking.model import Setting
from abstractor.linking.other_labels import RECORD_LABELS
from abstractor.study.patients.answers import apply_changes
from abstractor.study.patients.links import cohort, keep_cohort
from abstractor.study.storage.settings import hospital_orders, setting
from abstractor.tables import load_tables
from abstractor.ui.context import StudyContext
from abstractor.ui.linking.current_links import CurrentLinks
from abstractor.ui.widgets.controls import button, data_box, problem_label
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import counted, label, problems_shown_in
from abstractor.ui.widgets.text_table import SPARE, TextTable

_SETTINGS = {
    ID_SOURCE: (
        "Study ids in &names",
        {
            "Where the record numbers bear them out": "",
            "In the files' names": "file",
            "In the folders' names": "folder",
            "None": "none",
        },
    ),
    DATE_ORDER: (
        "&Dates that nothing settles",
        {"Ask": "", "Day first: 03/04 is 3 April": "day first", "Month first: 03/04 is March 4": "month first"},
    ),
}


class CohortDialog(Dialog):
    def __init__(self, context: StudyContext, links: CurrentLinks) -> None:
        intro = "A cohort list is a spreadsheet with a column “Study id”, and “Record number”, “Surgery date” or both."
        super().__init__(context.parent, "Cohort list and study ids", intro)
        self._links, self._study = links, context.study
        self.members: TextTable[Member] = TextTable(
            "Cohort list",
            {"Study id": 140, "Record number": 170, "Surgery date": SPARE},
            lambda member: (member.study_id, member.record_number, " or ".join(member.days)),
        )
        self.members.when_empty = "This study has no cohort list."
        self.count, self.problem = label(style="muted"), problem_label()
        load, self._drop = button("&Load a list…", self._browse), button("D&rop it", lambda: self._show([]))
        row, form = QHBoxLayout(), QFormLayout()
        row.addWidget(self.count, 1)
        row.addWidget(self._drop)
        row.addWidget(load)
        with self._study.database.transaction() as db:
            settings = _SETTINGS | {
                name: (f"Dates from {letterhead}", _SETTINGS[DATE_ORDER][1])
                for name, letterhead in hospital_orders(db).items()
            }
            self.boxes = {name: data_box(name, choices) for name, (_, choices) in settings.items()}
            for name, (title, _) in settings.items():
                self.boxes[name].setCurrentIndex(max(self.boxes[name].findData(setting(db, name)), 0))
                form.addRow(title, self.boxes[name])
            self.labels = QLineEdit(setting(db, RECORD_LABELS) or "", placeholderText="Clinic no; Index #")
        form.addRow("&Other labels of the record number", self.labels)
        self.column.addWidget(self.members, 1)
        self.column.addLayout(row)
        self.column.addWidget(self.problem)
        self.column.addLayout(form)
        self.end_with("Save")
        self.members.entered_at.connect(self.accept)
        self.members.doubleClicked.disconnect()
        self._show(cohort(self._study))
        self.resize(620, 520)

    def load(self, path: Path) -> None:
        with problems_shown_in(self.problem):
            self._show(read_cohort(load_tables(path), path.name))

    def accept(self) -> None:
        members = list(self.members.lines)
        chosen = [Setting(name, box.currentData()) for name, box in self.boxes.items()]
        chosen.append(Setting(RECORD_LABELS, self.labels.text().strip()))

        def save() -> None:
            with self._study.database.transaction():
                keep_cohort(self._study, members)
                apply_changes(self._study, chosen)

        self._links.do(save, "The reports have been linked again.")
        super().accept()

    def _show(self, members: list[Member]) -> None:
        self.members.load(members)
        self.count.setText(counted(len({member.study_id for member in members}), "patient") if members else "")
        self._drop.setVisible(bool(members))
        self.problem.hide()

    def _browse(self) -> None:
        kinds = "Spreadsheets (*.xlsx *.xlsm *.ods *.csv *.tsv *.txt);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Cohort list", str(self._study.path.parent), kinds)[0]:
            self.load(Path(name))
