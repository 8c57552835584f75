"""An open study: its views and background work, and which report is in hand."""

import gc
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from abstractor.codebook.model import Codebook
from abstractor.study.review.overview import summarise
from abstractor.study.study import Study
from abstractor.study.tables.caches.progress import ReportSummary
from abstractor.study.tables.documents import FailedFile
from abstractor.ui.context import StudyContext
from abstractor.ui.document.excerpts import Excerpts
from abstractor.ui.exchanging import requests as exchanging
from abstractor.ui.explaining import requests as explaining
from abstractor.ui.explaining.disputed_offer import DisputedOffer
from abstractor.ui.keywords import requests as keywords
from abstractor.ui.linking.requests import LinkRequests
from abstractor.ui.merging import requests as merging
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.overview.report_list import Entry
from abstractor.ui.overview.reports_pane import ReportsPane
from abstractor.ui.overview.views import Views
from abstractor.ui.review.key_strip import KeyStrip
from abstractor.ui.second_reader import requests as readers
from abstractor.ui.shell.study_requests import StudyRequests
from abstractor.ui.tasks import Tasks
from abstractor.ui.teaching.requests import Teaching
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.lanes import Lane, stop_lanes
from abstractor.ui.widgets.notices import Banner
from abstractor.ui.widgets.pane_frame import fill, footer
from abstractor.ui.widgets.theme import Theme


class Workspace(QWidget):
    def __init__(self, study: Study, commands: Commands, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.study = study
        self._commands = commands
        self.navigator = Navigator(study, self)
        self.banner = Banner()
        self.tasks = Tasks(study, self.banner, self)
        self._readying = Lane(self)
        self.excerpts = Excerpts(self.navigator, self)
        self.reports = ReportsPane(study, self.tasks.lanes, commands, theme)
        self.views = Views(self.navigator, self.reports, self.excerpts, commands, theme)
        self.list, self.document, self.fields = self.reports.list, self.views.document, self.views.fields
        self.notice = self.views.notice
        self._requests = StudyRequests(self, self.navigator, self.list, self.tasks, commands)
        self.teaching = Teaching(self, self.navigator, commands)
        self.keys = KeyStrip(commands, theme)
        self.context = StudyContext(
            self, study, self.navigator, self.list, self.tasks, self.banner, commands, theme,
            self.views.open_report, self._follow_study,
        )  # fmt: skip
        self.linking = LinkRequests(self.context, self.views)
        self.disputed = DisputedOffer(self.context)
        fill(self, self.banner, self.disputed, self.linking.warning, self.views, self.teaching.offer, footer(self.keys))
        for feature in (readers, merging, exchanging, explaining, keywords):
            feature.bind(self.context)
        self._connect()

    def start(self) -> None:
        """Opens the report that was being worked on."""
        self.reports.list_all()
        if not any(map(self.list.choose_next, (_is_begun, _is_due, bool))):
            self.list.choose(0)
        self._open_current()
        self.views.take_keys()
        self._get_ready()
        self.tasks.offer_to_go_on()
        self.tasks.bring_up_to_date()
        self.disputed.look()

    def stop(self) -> None:
        self.document.text.save()
        stop_lanes(self)
        gc.unfreeze()
        for timer in self.findChildren(QTimer):  # one could fire before this is deleted
            timer.stop()

    def _get_ready(self) -> None:
        # Compiled codebooks and word lists last, and each full garbage collection would spend 0.1 s walking them.
        self._readying.start(lambda _: self.study.get_ready(), lambda _: gc.freeze())

    def _connect(self) -> None:
        self._commands.bind(
            {
                Command.UNDO: partial(self._go_through_history, self.navigator.undo),
                Command.REDO: partial(self._go_through_history, self.navigator.redo),
                Command.NEXT_UNFINISHED: partial(self.fields.unless_typing, self._to_next_unfinished),
                Command.TO_REPORTS: self.list.setFocus,
            },
        )
        self.document.text.focus_changed.connect(self._show_keys)
        self.views.changed.connect(self._show_keys)
        self.list.chosen.connect(self._open_current)
        self.list.opened.connect(self.views.take_keys)
        self.document.fix_remembered.connect(self._catch_up)
        self.document.rereading.report_changed.connect(self.reports.list_report)
        self.navigator.review_changed.connect(self._follow_review)
        for source in (self.navigator, self._requests):
            source.study_changed.connect(self._follow_study)
        for change in (self._requests.study_changed, self.navigator.undone):
            change.connect(self.banner.drop_passing)
        self.teaching.taught.connect(self._catch_up)
        self.teaching.codebook_saved.connect(self._follow_codebook)
        self._requests.removed.connect(self._follow_removal)
        self._requests.removed.connect(self.linking.links.refresh)
        self.tasks.importing.report_changed.connect(self._show_imported)
        self.tasks.importing.file_failed.connect(self.reports.list_failures)
        self.tasks.importing.busy_changed.connect(self._show_import_state)
        self.tasks.updating.report_changed.connect(self.reports.list_report)
        for lane in self.tasks.lanes.values():
            lane.report_changed.connect(self.views.follow_background_work)

    def _show_keys(self, is_editing_text: bool = False) -> None:
        self.keys.show_keys(self.views.current, is_editing_text, has_fields=bool(self.navigator.state))

    def _show_imported(self, report_id: int) -> None:
        self.reports.list_report(report_id)
        if not self.list.current:
            self.list.choose_next(lambda report: report.id == report_id)
            self.views.take_keys()

    def _show_import_state(self) -> None:
        self.reports.list_failures()
        if not self.tasks.importing.is_busy:  # addenda may have joined their reports
            self._get_ready()
            self._list_again()
            if (shown := self.navigator.review) and self.study.review(shown.report_id).text.pages != shown.text.pages:
                self.navigator.refresh()
        if not self.list.current:
            if not self.tasks.importing.is_busy:
                self.list.choose(0)
            self._open_current()

    def _open_current(self) -> None:
        if self.navigator.is_across_reports:  # the list is out of sight, and is brought along afterwards
            return
        entry, review = self.list.current, self.navigator.review
        is_report = isinstance(entry, ReportSummary)
        self._commands.enable(is_report, Command.SET_TYPE)
        self._commands.enable(entry is not None, Command.REMOVE)
        if entry and is_report:
            self.document.scan.upcoming = self.list.following.id if self.list.following else None
            if not review or review.report_id != entry.id:
                self._open_report(entry)
            return
        self.navigator.open(None)
        self.views.show_notice(True)
        if isinstance(entry, FailedFile):
            self.notice.tell(
                "This file could not be read",
                f"{entry.name}: {entry.cause}",
                ("Remove from the list", self._commands[Command.REMOVE].trigger),
            )
        elif self.tasks.importing.is_busy:
            self.notice.tell("Reading…", "The first report opens as soon as it is read. The rest follow as you review.")
        else:
            self.notice.tell(
                "Drop reports here",
                "Files or whole folders: PDF, TIFF, PNG, JPEG, Word, text or a spreadsheet of reports. "
                "They are copied into the study.",
                ("Add files…", self._commands[Command.ADD_FILES].trigger),
            )

    def _open_report(self, entry: Entry) -> None:
        self.views.show_notice(False)
        try:
            self.navigator.open(entry.id)
        except Exception:
            # The last report must not stay on show under this one's name.
            self.navigator.open(None)
            self.views.show_notice(True)
            self.notice.tell("This report could not be opened", entry.name, ("Try again", self._open_current))
            raise

    def _follow_review(self) -> None:
        self._show_keys(self.document.text.hasFocus())
        if review := self.navigator.review:
            self.reports.put(summarise(review))

    def _go_through_history(self, step: Callable[[], None]) -> None:
        if self.views.current is not Command.VIEW_FIELD or not self.fields.isEnabled():
            self._leave_other_views()
        step()
        if review := self.navigator.review:  # it may have been in another report
            self.reports.choose(review.report_id)
            self.views.show_notice(False)
            self.views.take_keys()

    def _to_next_unfinished(self) -> None:
        if self.list.choose_next(_is_due):
            self.navigator.resume()
            self.views.take_keys()
        elif self.tasks.importing.is_busy:
            self.navigator.said.emit("Every report read so far is reviewed.")
        elif any(map(_has_postponed, self.list.reports.reports)):
            self.banner.tell("Only postponed fields are left.", ("Go to them", self._to_postponed), is_passing=True)
        elif self.list.reports.done:
            export = self._commands[Command.EXPORT].trigger
            self.banner.tell("Every report with a type is reviewed.", ("Export…", export), is_passing=True)

    def _to_postponed(self) -> None:
        self.banner.hide()
        self.views.open(Command.VIEW_REPORT)
        self.list.choose_next(_has_postponed)
        self.navigator.resume()

    def _catch_up(self) -> None:
        """After a change that concerns other reports too."""
        self.excerpts.forget()
        self.navigator.refresh()
        self.views.follow_background_work()
        self.tasks.bring_up_to_date()

    def _follow_study(self) -> None:
        self._leave_other_views()
        self._list_again()
        self._catch_up()
        self.linking.links.refresh()
        self.views.take_keys()

    def _leave_other_views(self) -> None:
        if self.views.current is not Command.VIEW_PATIENTS:  # which follows every change itself
            self.views.open(Command.VIEW_REPORT)

    def _list_again(self) -> None:
        """The open report may have been joined to another."""
        line, review = self.list.currentIndex().row(), self.navigator.review
        self.document.scan.forget_drawn_ahead()
        self.excerpts.forget()
        if review and not self.study.summaries(review.report_id):
            self._follow_removal(line)
        else:
            self.reports.list_all()
            if not self.list.current:
                self.list.choose(0)

    def _follow_codebook(self, codebook: Codebook) -> None:
        self.banner.drop_passing()
        known = set(self.navigator.row.fields) if self.navigator.row else set()
        self._follow_study()
        if not self.study.reports_of(codebook.name):
            offer = ("Report type…", self._commands[Command.SET_TYPE].trigger) if self.navigator.review else None
            self.banner.tell(f"“{codebook.title}” is saved. No report has that type yet.", offer, is_passing=True)
            return
        saved = f"Saved version {codebook.version} of {codebook.title}."
        if (row := self.navigator.row) and (new := [key for key in row.fields if key not in known]):
            self.navigator.go_to((row.id, new[0]))
            saved += f" {Command.VIEW_FIELD.keys[0]} shows the new field across reports."
        self.navigator.said.emit(saved)

    def _follow_removal(self, line: int) -> None:
        self.navigator.open(None)
        self.reports.list_all()
        self.list.choose(min(max(line, 0), len(self.list.reports.entries) - 1))
        self._open_current()


def _is_begun(report: ReportSummary) -> bool:
    return bool(report.settled and report.due)


def _is_due(report: ReportSummary) -> bool:
    """One that has just been given a type has no fields counted yet."""
    return bool(report.type_title) and (report.due > 0 or not report.fields)


def _has_postponed(report: ReportSummary) -> bool:
    return report.postponed > 0
