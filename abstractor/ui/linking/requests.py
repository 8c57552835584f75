"""The commands on patients and pages, and what the window says of the open report's patient."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMainWindow

from abstractor.codebook.model import SURGERY_DATE
from abstractor.linking.model import Topic
from abstractor.linking.operations import spelt
from abstractor.study.review.report import Review
from abstractor.study.tables.caches.progress import ReportSummary
from abstractor.ui.context import StudyContext
from abstractor.ui.linking.cohort_dialog import CohortDialog
from abstractor.ui.linking.current_links import CurrentLinks
from abstractor.ui.linking.join_dialog import JoinDialog
from abstractor.ui.linking.link_dialog import LinkDialog
from abstractor.ui.linking.patients_view import PatientsView
from abstractor.ui.linking.split_dialog import SplitDialog
from abstractor.ui.overview.views import Views
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.notices import Banner
from abstractor.ui.widgets.pane_frame import flat_button
from abstractor.ui.widgets.plain_text import caption


class LinkRequests(QObject):
    def __init__(self, context: StudyContext, views: Views) -> None:
        super().__init__(context.parent)
        self._context, self._views = context, views
        self._pending: Callable[[int], object] | None = None
        self.links = CurrentLinks(context)
        self.view = PatientsView(context, self.links)
        self.warning = Banner(is_warning=True)
        self.whose = flat_button()
        self.whose.setToolTip(context.commands[Command.LINK].toolTip())
        views.add_view(Command.VIEW_PATIENTS, self.view)
        if isinstance(window := context.parent.window(), QMainWindow):
            window.statusBar().insertPermanentWidget(0, self.whose)
        self.destroyed.connect(self.whose.deleteLater)
        self.whose.hide()
        context.commands.bind(
            {
                Command.LINK: partial(self._on_chosen, self._link),
                Command.JOIN: partial(self._on_chosen, self._join),
                Command.SPLIT: partial(self._on_chosen, self._split),
                Command.COHORT: lambda: CohortDialog(context, self.links).open(),
            }
        )
        self.whose.clicked.connect(context.commands[Command.LINK].trigger)
        self.view.card.split_wanted.connect(self._split)
        self.view.card.join_wanted.connect(self._join)
        self.view.card.link_wanted.connect(lambda report_ids: LinkDialog(context, self.links, report_ids).open())
        for signal in (self.links.changed, context.navigator.review_changed, views.changed):
            signal.connect(self._show_whose)
        self.links.changed.connect(self._follow_links)
        for lane in (context.tasks.importing, context.tasks.updating):
            lane.busy_changed.connect(self._follow_work)
        context.navigator.decided.connect(self._follow_decision)
        QTimer.singleShot(0, self, self.links.refresh)

    def _on_chosen(self, action: Callable[[int], object]) -> None:
        """A report that has only just been read is not among the links yet."""
        review = self._context.navigator.review
        report_id = self.view.chosen_report if self.view.isVisible() else review.report_id if review else None
        if report_id in self.links.linking.reports:
            action(report_id)
        elif report_id:
            self._pending = action
            self.links.refresh()

    def _follow_work(self, is_busy: bool) -> None:
        if not is_busy:
            self.links.refresh()

    def _follow_links(self) -> None:
        self._views.set_count(Command.VIEW_PATIENTS, len(self.links.linking.questions))
        action, self._pending = self._pending, None
        if action:
            self._on_chosen(action)

    def _follow_decision(self, before: Review, row_id: int, keys: list[str]) -> None:
        review = self._context.navigator.review
        if review and SURGERY_DATE in keys:
            old, new = (each.row(row_id).fields[SURGERY_DATE].value for each in (before, review))
            if old != new:
                self.links.refresh()

    def _show_whose(self) -> None:
        review = self._context.navigator.review if self._views.current is Command.VIEW_REPORT else None
        report_id = review.report_id if review else 0
        linking, operation = self.links.linking, self.links.operation_of.get(report_id)
        text = f"Patient {operation.patient.study_id}  ·  {spelt(operation.when.date)}" if operation else "Not linked"
        self.whose.setText(caption(text))
        self.whose.setVisible(report_id in linking.reports)
        # Reports with no identifiers at all are common, and can be reviewed all the same.
        if (question := linking.held_back.get(report_id)) and question.topic is not Topic.NO_PATIENT:
            offer = "Show" if self._context.study.database.is_read_only else "Answer…"
            self.warning.tell(question.text, (offer, partial(self._go_to_question, report_id)))
        else:
            self.warning.hide()

    def _go_to_question(self, report_id: int) -> None:
        self._views.open(Command.VIEW_PATIENTS)
        self.view.show_question_of(report_id)

    def _link(self, report_id: int) -> None:
        selected = [entry.id for entry in self._context.reports.selected if isinstance(entry, ReportSummary)]
        wanted = [report_id] if self.view.isVisible() or report_id not in selected else selected
        LinkDialog(self._context, self.links, [each for each in wanted if each in self.links.linking.reports]).open()

    def _split(self, report_id: int) -> None:
        self._context.navigator.about_to_act.emit()
        SplitDialog(self._context, self.links, self._context.study.review(report_id)).open()

    def _join(self, report_id: int) -> None:
        JoinDialog(self._context, self.links, report_id).open()
