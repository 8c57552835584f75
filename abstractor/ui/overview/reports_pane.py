"""The left-hand pane: the list of reports, kept in step with the study and its background work."""

from PySide6.QtWidgets import QWidget

from abstractor.study.study import Study
from abstractor.study.tables.caches.progress import ReportSummary
from abstractor.ui.overview.report_list import ReportList
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.lanes import Lane, LaneProgress
from abstractor.ui.widgets.pane_frame import fill, flat_button, footer, header
from abstractor.ui.widgets.plain_text import label
from abstractor.ui.widgets.theme import Theme


class ReportsPane(QWidget):
    def __init__(self, study: Study, lanes: dict[str, Lane], commands: Commands, theme: Theme) -> None:
        super().__init__()
        self._study = study
        self._commands = commands
        self.list = ReportList(theme)
        self.count = label(style="title")
        self.progress = {doing: LaneProgress(lane, doing) for doing, lane in lanes.items()}
        captions = {Command.ADD_FILES: "Files", Command.ADD_FOLDER: "Folder", Command.EXPORT: "Export"}
        tools = footer(*(flat_button(commands[command], text) for command, text in captions.items()))
        fill(self, header(self.count), self.list, *self.progress.values(), tools)
        in_list = Command.NEXT_REPORT, Command.PREVIOUS_REPORT, Command.SET_TYPE, Command.REMOVE
        self.list.addActions([commands[command] for command in in_list])

    def list_all(self) -> None:
        current = self.list.current
        self.list.reports.load([*self._study.failed_files(), *self._study.summaries()])
        if current:
            self.list.choose(self.list.reports.find(current))
        self._show_count()

    def list_report(self, report_id: int) -> None:
        for summary in self._study.summaries(report_id):
            self.put(summary)

    def put(self, summary: ReportSummary) -> None:
        self.list.reports.put(summary)
        self._show_count()

    def list_failures(self) -> None:
        model, failed = self.list.reports, self._study.failed_files()
        for mended in set(model.entries[: model.failures]).difference(failed):
            model.take_out(mended)
        for failure in failed:
            model.put(failure)

    def _show_count(self) -> None:
        model = self.list.reports
        total = len(model.entries) - model.failures
        self.count.setText(f"{model.done:,} of {total:,} done" if total else "Reports")
        self._commands.enable(total > 0, Command.EXPORT)

    def choose(self, report_id: int) -> None:
        for summary in self._study.summaries(report_id):
            self.list.reports.put(summary)
            self.list.choose(self.list.reports.find(summary))
