"""What a feature of the window may use of the open study."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from abstractor.study.study import Study
from abstractor.ui.navigation.field_order import Position
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.overview.report_list import ReportList
from abstractor.ui.tasks import Tasks
from abstractor.ui.widgets.commands import Commands
from abstractor.ui.widgets.lanes import Lane
from abstractor.ui.widgets.notices import Banner
from abstractor.ui.widgets.theme import Theme


@dataclass(frozen=True)
class StudyContext:
    parent: QWidget
    study: Study
    navigator: Navigator
    reports: ReportList
    tasks: Tasks
    banner: Banner
    commands: Commands
    theme: Theme
    open_report: Callable[[int, Position | None], None]
    follow_study: Callable[[], None]  # after a change that concerns several reports

    def lane(self, serves: QWidget | None = None) -> Lane:
        """One that is stopped before the study closes, and ends sooner with the widget that it `serves`."""
        return Lane(self.parent, serves)
