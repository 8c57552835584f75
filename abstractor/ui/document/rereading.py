"""Turning a page, or reading it again, by hand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from abstractor.errors import AbstractorError
from abstractor.reading.formats.files import open_file, prepare_page, read_page
from abstractor.reading.formats.word.pictures import PicturedScan, shows_only_pictures
from abstractor.reading.layers import Replacement
from abstractor.reading.page import Method, Page
from abstractor.study.batches import Watcher
from abstractor.study.review.report import Review
from abstractor.study.study import Study
from abstractor.ui.document.scan_view import ScanView
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.dialogs import Question
from abstractor.ui.widgets.lanes import Lane
from abstractor.ui.widgets.plain_text import counted

TURNS = {Command.TURN_RIGHT: -90, Command.TURN_LEFT: 90, Command.TURN_OVER: 180, Command.READ_AGAIN: 0}


class Rereading(QObject):
    report_changed = Signal(int)

    def __init__(self, navigator: Navigator, scan: ScanView, commands: Commands) -> None:
        super().__init__(scan)
        self._navigator = navigator
        self._scan = scan
        self.lane = Lane(self)
        commands.bind({command: partial(self._turn_page_in_sight, by) for command, by in TURNS.items()})

    def read(self, index: int, by: int = 0) -> None:
        self._navigator.about_to_act.emit()
        review = self._navigator.review
        if not review or (page := review.text.pages[index]).method is Method.TEXT:
            return
        if self.lane.is_busy:
            self._navigator.said.emit("A page is still being read. Wait for it first.")
            return
        # Which way up a badly read page lies is not known, unless the reviewer says.
        turn = None if page.problem and not by else (page.turn + by) % 360
        self._scan.show_page(index)
        self._asking(review, index, [], partial(self._start, review, index, turn))

    def _asking(self, review: Review, index: int, given_up: list[Replacement], go_on: Callable[[], object]) -> None:
        """A new reading has no place for the page's edits."""
        if not (edits := [edit for edit in _edits_of(review, index) if edit not in given_up]):
            go_on()
            return
        consequence = (
            f"You made {counted(len(edits), 'edit')} to the text of page {index + 1} of {review.name}. "
            "The new reading replaces that text, edits included. Decisions stay, and Undo brings the edits back."
        )
        question = Question(self._scan, "Drop your edits to this page?", consequence, "Drop the edits", loses_work=True)
        question.accepted.connect(go_on)
        question.open()

    def _start(self, review: Review, index: int, turn: int | None) -> None:
        self._navigator.said.emit(f"Reading page {index + 1} of {review.name} again…")
        self.lane.start(
            partial(_read, self._navigator.study, review.report_id, review.name, index, turn),
            partial(self._take, review, index),
        )

    def _turn_page_in_sight(self, by: int) -> None:
        self.read(self._scan.current_page, by)

    def _take(self, before: Review, index: int, page: Page | None) -> None:
        """The page may have been edited while it was being read."""
        self._navigator.about_to_act.emit()
        if page and self._navigator.study.summaries(before.report_id):
            now = self._navigator.study.review(before.report_id)
            replace = partial(self._replace, before.report_id, before.name, index, page)
            self._asking(now, index, _edits_of(before, index), replace)

    def _replace(self, report_id: int, name: str, index: int, page: Page) -> None:
        self._scan.forget_drawn_ahead()
        self._navigator.replace_page(report_id, index, page)
        if (review := self._navigator.review) and review.report_id == report_id:
            self._scan.show_page(index)
        self.report_changed.emit(report_id)
        how = str(page.problem or "was read again").removesuffix(".")
        self._navigator.said.emit(f"Page {index + 1} of {name} {how}. Undo brings back its earlier text and edits.")


def _edits_of(review: Review, index: int) -> list[Replacement]:
    return [edit for edit in review.text.edits if edit.page == index]


def _read(study: Study, report_id: int, name: str, index: int, turn: int | None, watcher: Watcher) -> Page | None:
    source = study.page_source(report_id, index)
    if not source:
        return None
    file = open_file(source.content, name)
    if shows_only_pictures(source.page) and not isinstance(prepare_page(file, source.position), PicturedScan):
        raise AbstractorError(
            "The study has only the pictures of this page of a Word file, so it cannot be read again."
        )
    page = read_page(file, source.position, turn)
    return None if watcher.cancel.is_set() else page
