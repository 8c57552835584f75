"""The commands that ask a question before they change a study or write it out."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from abstractor.reading.finding import SUFFIXES
from abstractor.study.importing.likely_type import likely_type
from abstractor.study.review.report import Review
from abstractor.study.tables.caches.progress import ReportSummary
from abstractor.study.tables.documents import FailedFile
from abstractor.ui.exchanging.export_dialog import ExportDialog
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.overview.report_list import Entry, ReportList
from abstractor.ui.shell.marking_dialog import MarkingDialog
from abstractor.ui.shell.type_dialog import TypeDialog
from abstractor.ui.tasks import Tasks
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.dialogs import Question
from abstractor.ui.widgets.plain_text import counted


class StudyRequests(QObject):
    study_changed = Signal()
    removed = Signal(int)  # the line of the list that the first of them had

    def __init__(
        self, parent: QWidget, navigator: Navigator, reports: ReportList, tasks: Tasks, commands: Commands
    ) -> None:
        super().__init__(parent)
        self._parent = parent
        self._navigator = navigator
        self._study = navigator.study
        self._list = reports
        self._tasks = tasks
        tasks.types_wanted.connect(self._ask_for_untyped)
        commands.bind(
            {
                Command.ADD_FILES: self._ask_for_files,
                Command.ADD_FOLDER: self._ask_for_folder,
                Command.EXPORT: self._ask_to_export,
                Command.MARKING: self._ask_for_marking,
                Command.SET_TYPE: self._ask_for_type,
                Command.REMOVE: self._ask_to_remove,
            }
        )

    def _ask_for_files(self) -> None:
        kinds = f"Reports ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
        if names := QFileDialog.getOpenFileNames(self._parent, "Add files", str(self._study.path.parent), kinds)[0]:
            self._tasks.import_files([Path(name) for name in names])

    def _ask_for_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._parent, "Add folder", str(self._study.path.parent)):
            self._tasks.import_files([Path(name)])

    def _ask_to_export(self) -> None:
        self._navigator.about_to_act.emit()
        dialog = ExportDialog(self._parent, self._study, self._list.reports.reports, self._tasks.importing.is_busy)
        dialog.confirmed.connect(self._tasks.export)
        dialog.open()

    def _ask_for_marking(self) -> None:
        self._navigator.about_to_act.emit()
        dialog = MarkingDialog(self._parent, self._study)
        dialog.accepted.connect(self.study_changed)
        dialog.open()

    def _ask_for_untyped(self) -> None:
        if first := next((report for report in self._list.reports.reports if not report.type_title), None):
            self._navigator.about_to_act.emit()
            self._open_types(self._study.review(first.id), [])

    def _ask_for_type(self) -> None:
        selected = [entry.id for entry in self._list.selected if isinstance(entry, ReportSummary)]
        if selected and (review := self._navigator.review):
            self._open_types(review, selected)

    def _open_types(self, review: Review, selected: list[int]) -> None:
        untyped = [report.id for report in self._list.reports.reports if not report.type_title]
        likely = None if review.codebook else likely_type(self._study, review.text.body)
        dialog = TypeDialog(self._parent, self._study, review.codebook, selected, untyped, likely)
        dialog.accepted.connect(self.study_changed)
        dialog.accepted.connect(self._tasks.drop_type_offer)
        dialog.open()

    def _ask_to_remove(self) -> None:
        entries = self._list.selected
        if reports := sum(isinstance(entry, ReportSummary) for entry in entries):
            consequence = "The study's copy is deleted. Your own files stay where they are."
            question = Question(self._parent, f"Remove {counted(reports, 'report')}?", consequence, "Remove")
            question.accepted.connect(partial(self._remove, entries))
            question.open()
        else:
            self._remove(entries)

    def _remove(self, entries: list[Entry]) -> None:
        self._navigator.about_to_act.emit()
        self._study.remove(
            [entry.id for entry in entries if isinstance(entry, ReportSummary)],
            [entry.id for entry in entries if isinstance(entry, FailedFile)],
        )
        self.removed.emit(self._list.reports.find(entries[0]) or 0)
