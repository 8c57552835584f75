"""`abstractor doctor`, for someone without a console."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGridLayout, QScrollArea, QWidget

from abstractor.checkup import Finding, State, check_installation, describe_finding, describe_program, verdict
from abstractor.ui.widgets.controls import button
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.lanes import Lane, until
from abstractor.ui.widgets.plain_text import label

_STYLES = {State.WORKS: "", State.ABSENT: "muted", State.BROKEN: "problem"}


class DoctorDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Check this installation", describe_program())
        self._report = ""
        self.verdict = label("Checking, which takes a few seconds…", "title")
        self.column.addWidget(self.verdict)
        page = QWidget()
        self._grid = QGridLayout(page)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(16)
        self._grid.setVerticalSpacing(12)
        self._grid.setColumnStretch(2, 1)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(page)
        self.column.addWidget(scroller)
        self.copy = button("&Copy the report", lambda: QApplication.clipboard().setText(self._report))
        self.copy.setToolTip("It holds nothing from any study.")
        self.copy.setEnabled(False)
        self.end_with("Close", self.copy, can_cancel=False)
        self.resize(880, 560)
        Lane(parent, serves=self).start_latest(lambda job: dict(until(job.cancel, check_installation())), self._show)

    def _show(self, findings: dict[str, Finding]) -> None:
        self.verdict.setText(verdict(list(findings.values())))
        lines = (describe_finding(part, finding) for part, finding in findings.items())
        self._report = "\n".join([describe_program(), "", *lines, "", self.verdict.text()])
        self.copy.setEnabled(True)
        for row, (part, finding) in enumerate(findings.items()):
            self._grid.addWidget(label(part), row, 0, Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(label(finding.state, _STYLES[finding.state]), row, 1, Qt.AlignmentFlag.AlignTop)
            told = label(f"{finding.detail}\n{finding.remedy}".strip(), _STYLES[finding.state], wrap=True)
            told.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(told, row, 2)
        self._grid.setRowStretch(len(findings), 1)
