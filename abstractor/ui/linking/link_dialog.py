"""Saying whose report it is, and of which operation."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit

from abstractor.codebook.model import Field
from abstractor.codebook.values import parse_typed
from abstractor.errors import AbstractorError
from abstractor.linking.date_order import day_of
from abstractor.linking.model import Decide, When
from abstractor.linking.operations import another
from abstractor.ui.context import StudyContext
from abstractor.ui.linking.current_links import CurrentLinks
from abstractor.ui.linking.page_head import PageHead
from abstractor.ui.widgets.controls import problem_label
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import counted, label, set_or_hide

_DATE = Field(key="date", label="Date of operation", kind="date")


class LinkDialog(Dialog):
    def __init__(self, context: StudyContext, links: CurrentLinks, report_ids: list[int]) -> None:
        self._links, self._report_ids = links, report_ids
        linking = self._linking = links.linking
        report = linking.reports[report_ids[0]]
        what = report.name if len(report_ids) == 1 else counted(len(report_ids), "report")
        super().__init__(
            context.parent, "Patient and operation", f"For {what}. What you enter stands in for the header."
        )
        patient, operation = linking.patients.get(report.id), links.operation_of.get(report.id)
        self._known = linking.patients_by_id()
        self._day = operation.when.date if operation else day_of(report.header.date, linking.orders.get(report.id))
        self.study_id = QLineEdit(patient.study_id if patient else "", placeholderText="Empty: made up by the study")
        self.number = QLineEdit(patient.record_number if patient else report.header.record_number)
        self.date = QLineEdit(self._day, placeholderText="27 Mar 2024")
        self.apart = QCheckBox("&Another operation than the patient's others of this date")
        head, form = PageHead(context), QFormLayout()
        head.show_page(f"{report.name}, page 1", report.id)
        for name, box in (
            ("&Study id", self.study_id),
            ("&Record number", self.number),
            ("&Date of operation", self.date),
        ):
            box.setMaxLength(64)
            form.addRow(name, box)
        form.addRow("", self.apart)
        self.column.addWidget(head, 1)
        self.column.addLayout(form)
        self.known_as, self.problem = label(style="muted", wrap=True), problem_label()
        self.column.addWidget(self.known_as)
        self.column.addWidget(self.problem)
        self._link = self.end_with("Link")
        self._has_asked = False  # about the patient as now typed
        self.resize(720, 500)
        self.study_id.textChanged.connect(self._follow_study_id)
        for box in (self.study_id, self.number):
            box.textChanged.connect(lambda: self._ask(""))
        self._follow_study_id()
        self.study_id.setFocus()
        self.study_id.selectAll()

    def accept(self) -> None:
        try:
            patient = self._linking.patient_meant(self.study_id.text(), self.number.text())
            day = parse_typed(_DATE, self.date.text())
        except AbstractorError as error:
            set_or_hide(self.problem, str(error))
            return
        doubt = self._linking.contradiction(self.study_id.text(), self.number.text(), self._report_ids)
        if doubt and not self._has_asked:
            self._ask(doubt)
            return
        changes = [Decide(report_id, patient) for report_id in self._report_ids]
        # Reports that are relinked together keep their own dates, unless one was typed.
        if day != self._day or self.apart.isChecked():
            whens = [each.when for each in self._linking.operations]
            when = another(whens, day) if self.apart.isChecked() else When(day)
            changes += (Decide(report_id, when) for report_id in self._report_ids)
        self._links.apply(changes, f"Linked {counted(len(self._report_ids), 'report')}.")
        super().accept()

    def _ask(self, doubt: str) -> None:
        self._has_asked = bool(doubt)
        self._link.setText("Link anyway" if doubt else "Link")
        set_or_hide(self.problem, doubt and f"{doubt} Is it this patient all the same?")

    def _follow_study_id(self) -> None:
        patient = self._known.get(self.study_id.text().strip().casefold())
        if patient:
            self.number.setText(patient.record_number)
        elif not self.number.isModified():
            self.number.setText(self._linking.reports[self._report_ids[0]].header.record_number)
        own = [each for each in self._linking.operations if each.patient == patient]
        name = next((report.header.name for each in own for report in each.reports if report.header.name), "")
        dates = ", ".join(each.when.date or "no date" for each in own)
        self.known_as.setText(f"{name or 'A patient of this study'}. Operations: {dates}." if own else "")
