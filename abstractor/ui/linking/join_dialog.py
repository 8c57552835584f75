"""Giving a report's pages to another report."""

from PySide6.QtWidgets import QCheckBox, QLineEdit

from abstractor.linking.headers.comparing import are_other_patients, days
from abstractor.linking.model import Filed, Join, SetAside, describe
from abstractor.linking.operations import spelt
from abstractor.ui.context import StudyContext
from abstractor.ui.linking.current_links import CurrentLinks
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import set_or_hide
from abstractor.ui.widgets.text_table import TextTable


class JoinDialog(Dialog):
    def __init__(self, context: StudyContext, links: CurrentLinks, report_id: int) -> None:
        linking = links.linking
        self._links, self._report = links, linking.reports[report_id]
        intro = f"The pages of {describe(self._report)} go to the end of the report that you choose."
        intro += " Its own decisions are put away with it, and come back with an undo." if self._report.has_work else ""
        super().__init__(context.parent, "Join to another report", intro)
        patient = linking.patients.get(report_id)
        self._others = sorted(
            (each for each in linking.reports.values() if each.id != report_id),
            key=lambda each: (
                not patient or linking.patients.get(each.id) != patient,
                each.path != self._report.path,
                each.is_operative != self._report.is_operative,
                abs(each.id - report_id + 0.5),
            ),
        )
        self.filter = QLineEdit(placeholderText="Find a report, name or record number", clearButtonEnabled=True)
        self.filter.setAccessibleName("Find a report")
        widths = {"Report": 190, "Kind": 90, "Name": 190, "Record number": 125, "Date": 100}
        self.reports: TextTable[Filed] = TextTable("Other reports", widths, _cells)
        self.replaces = QCheckBox("Put them in &place of that report's pages: this is its newer version")
        self.warning = problem_label("warning")
        for part in (self.filter, self.reports, self.replaces, self.warning):
            self.column.addWidget(part)
        set_aside = button("&Set it aside instead", self._set_aside)
        self._button = self.end_with("Join", set_aside)
        self.filter.textChanged.connect(self._fill)
        self.reports.selectionModel().currentRowChanged.connect(self._check)
        self.reports.entered_at.connect(self.accept)
        self._fill()
        self.reports.setFocus()
        self.resize(800, 520)

    def accept(self) -> None:
        if other := self.reports.current:
            join = Join(self._report.id, other.id, self.replaces.isChecked())
            self._links.apply([join], f"Joined {self._report.name} to {other.name}.")
            super().accept()

    def _set_aside(self) -> None:
        self._links.apply([SetAside(self._report.id)], f"Set {self._report.name} aside. Patients (F9) lists it.")
        super().accept()

    def _fill(self) -> None:
        words = self.filter.text().strip().casefold()
        self.reports.load([each for each in self._others if words in " ".join(_cells(each)).casefold()])
        self._check()

    def _check(self) -> None:
        other = self.reports.current
        self._button.setEnabled(other is not None)
        is_other = other and are_other_patients(other.header, self._report.header)
        set_or_hide(self.warning, "That report seems to be another patient's." if is_other else "")


def _cells(report: Filed) -> tuple[str, ...]:
    header, meant = report.header, days(report.header.date)
    kind = "Operative" if report.is_operative else "Pathology" if report.codebook else ""
    return report.name, kind, header.name, header.record_number, spelt(*meant) if len(meant) == 1 else header.date
