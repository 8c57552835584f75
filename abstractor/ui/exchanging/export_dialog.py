"""The exports of a study, and what each holds."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from abstractor.exchange.export import SUFFIXES
from abstractor.exchange.records import ExportOptions
from abstractor.exchange.redcap_export import clearing_paths, redcap_paths
from abstractor.study.exporting.export import (
    Exporter,
    export_for_sharing,
    export_operations,
    export_redcap,
    export_reports,
    report_paths,
)
from abstractor.study.study import Study
from abstractor.study.tables.caches.progress import ReportSummary
from abstractor.ui.widgets.plain_text import counted, label
from abstractor.ui.widgets.save_dialog import SaveDialog

_CHOICES = "Choices", "As &labels", "As numeric &codes"
_UNREVIEWED, _LEAVE_OUT = "Values that nobody has reviewed", "Leave them &out"
_INCLUDE = "&Include them, marked as unreviewed"


class ExportDialog(SaveDialog):
    def __init__(self, parent: QWidget, study: Study, reports: list[ReportSummary], importing: bool) -> None:
        super().__init__(parent, "Export", _contents(reports, importing), SUFFIXES)
        self._study = study
        self.operations = self.either(
            "Rows",
            "A table for each type of &report; a workbook begins with the operations",
            "Only o&perations, with their reports side by side (.xlsx or .csv)",
        )
        self.codes = self.either(*_CHOICES)
        self.reviewed_only = self.either(_UNREVIEWED, _INCLUDE, _LEAVE_OUT)
        self.end_with_destination(study.path.parent, study.path.stem)

    def choices(self) -> tuple[ExportOptions, Exporter]:
        options = ExportOptions(self.codes.isChecked(), self.reviewed_only.isChecked())
        return options, export_operations if self.operations.isChecked() else export_reports

    def files_at(self, path: Path) -> Iterable[Path]:
        return [path] if self.operations.isChecked() else report_paths(self._study, path)


class RedcapDialog(SaveDialog):
    def __init__(self, parent: QWidget, study_path: Path, reports: list[ReportSummary], importing: bool) -> None:
        super().__init__(parent, "Export for REDCap", _contents(reports, importing), (".csv",))
        files = (
            "The records to import, a data dictionary and the steps to take in REDCap are written as three files. "
            "Values that have been withdrawn since an earlier export get a further file, which clears them."
        )
        self.column.addWidget(label(files, "remark", wrap=True))
        self.unreviewed = self.either(_UNREVIEWED, _LEAVE_OUT, "&Include them, in forms marked Unverified")
        self.end_with_destination(study_path.parent, f"{study_path.stem} REDCap")

    def choices(self) -> tuple[ExportOptions, Exporter]:
        return ExportOptions(reviewed_only=not self.unreviewed.isChecked()), export_redcap

    def files_at(self, path: Path) -> Iterable[Path]:
        return [*redcap_paths(path), *clearing_paths(path)]


class SharingDialog(SaveDialog):
    def __init__(self, parent: QWidget, study_path: Path, reports: list[ReportSummary], importing: bool) -> None:
        super().__init__(parent, "Export for sharing", _contents(reports, importing), (".xlsx", ".csv"))
        without = (
            "It holds no names, record numbers, file names, free text or notes. "
            "Dates become a year, and days from the patient's first operation."
        )
        self.column.addWidget(label(without, "remark", wrap=True))
        self.coded_ids = self.either("Patients", "By &study id", "By a &meaningless code")
        self.codes = self.either(*_CHOICES)
        self.unreviewed = self.either(_UNREVIEWED, _LEAVE_OUT, _INCLUDE)
        self.end_with_destination(study_path.parent, "For sharing")

    def choices(self) -> tuple[ExportOptions, Exporter]:
        options = ExportOptions(self.codes.isChecked(), not self.unreviewed.isChecked(), self.coded_ids.isChecked())
        return options, export_for_sharing


def _contents(reports: list[ReportSummary], importing: bool) -> str:
    typed = [report for report in reports if report.type_title]
    parts = [f"{counted(len(typed), 'report')}, {sum(report.is_done for report in typed):,} fully reviewed."]
    if open_fields := sum(report.fields - report.settled for report in typed):
        parts.append(f"{counted(open_fields, 'field')} still to decide.")
    if untyped := len(reports) - len(typed):
        parts.append(f"Left out: {counted(untyped, 'report')} with no type.")
    if importing:
        parts.append("Files that are still being read will be missing.")
    return " ".join(parts)
