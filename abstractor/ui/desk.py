"""What a feature of the window may use of the open study."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from abstractor.study.study import Study
from abstractor.ui.commands import Commands
from abstractor.ui.errands import Errands
from abstractor.ui.lanes import Lane
from abstractor.ui.navigator import Navigator
from abstractor.ui.notices import Banner
from abstractor.ui.report_list import ReportList
from abstractor.ui.theme import Theme
from abstractor.ui.walk import Position


@dataclass(frozen=True)
class Desk:
    parent: QWidget
    study: Study
    navigator: Navigator
    reports: ReportList
    errands: Errands
    banner: Banner
    commands: Commands
    theme: Theme
    open_report: Callable[[int, Position | None], None]
    follow_study: Callable[[], None]  # after a change that concerns several reports

    def lane(self, serves: QWidget | None = None) -> Lane:
        """One that is stopped before the study closes, and ends sooner with the widget that it `serves`."""
        return Lane(self.parent, serves)
