"""The study's links, worked out in the background and kept for the window."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from abstractor.linking.link import Linking
from abstractor.linking.model import Change, Operation
from abstractor.study.batches import Watcher
from abstractor.study.patients.answers import apply_changes
from abstractor.study.patients.links import link_study
from abstractor.study.patients.operation_rows import current_links
from abstractor.study.tables.arrangements import hidden_reports
from abstractor.ui.context import StudyContext
from abstractor.ui.widgets.commands import Command


class _Found(NamedTuple):
    linking: Linking
    set_aside: list[tuple[int, str]]


class CurrentLinks(QObject):
    changed = Signal()

    def __init__(self, context: StudyContext) -> None:
        super().__init__(context.parent)
        self._context = context
        self._is_stale = False
        self.is_changing = False  # the questions on show may then be out of date
        self.lane = context.lane()
        self.linking = Linking({})
        self.set_aside: list[tuple[int, str]] = []
        self.operation_of: dict[int, Operation] = {}
        self.lane.busy_changed.connect(self._follow_lane)

    def refresh(self) -> None:
        """Not while reports are being updated: the end of that calls it again."""
        tasks = self._context.tasks
        if not self._context.commands[Command.VIEW_PATIENTS].isEnabled() or tasks.updating.is_busy:
            return
        self._is_stale = self.lane.is_busy
        if not self._is_stale:
            self.lane.start(lambda _: self._found(link_study(self._context.study)), self._take)

    def apply(self, changes: Sequence[Change], done: str) -> None:
        self.do(lambda: apply_changes(self._context.study, changes), done)

    def do(self, change: Callable[[], object], done: str) -> None:
        """Makes a change, and then shows all that follows from it."""

        def work(watcher: Watcher) -> _Found | None:
            change()
            current = current_links(self._context.study, watcher)
            return self._found(current[0]) if current else None

        def finish(found: _Found | None) -> None:
            self._context.follow_study()
            self._context.navigator.said.emit(done)
            if found:
                self._take(found)

        self._context.navigator.about_to_act.emit()
        self.is_changing = True
        self.lane.start(work, finish)

    def _found(self, linking: Linking) -> _Found:
        return _Found(linking, self._context.study.database.run(hidden_reports))

    def _take(self, found: _Found) -> None:
        has_new_orders = found.linking.orders != self.linking.orders
        self.linking, self.set_aside = found
        self.operation_of = {report.id: each for each in self.linking.operations for report in each.reports}
        self.changed.emit()
        if has_new_orders and (outdated := self._context.study.outdated_reports()):
            if (review := self._context.navigator.review) and review.report_id in outdated:
                self._context.navigator.refresh()
            self._context.tasks.bring_up_to_date()

    def _follow_lane(self, is_busy: bool) -> None:
        self.is_changing &= is_busy
        if self._is_stale and not is_busy:
            self.refresh()
