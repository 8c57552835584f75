"""Work off the main thread. What it reports is handed back to the main thread, which alone touches widgets."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QProgressBar, QToolButton, QWidget

from abstractor.study.batches import Watcher
from abstractor.ui.widgets.plain_text import label

T = TypeVar("T")


class Lane(QObject):
    """Runs its jobs one at a time, in order."""

    progressed = Signal(int, int, float)
    report_changed = Signal(int)
    file_failed = Signal()
    busy_changed = Signal(bool)
    _handed_back = Signal(object)
    _ran_out = Signal()

    def __init__(self, parent: QObject, serves: QObject | None = None) -> None:
        """It ends with what it `serves`, such as a dialog, whose closing then need not wait for a job."""
        super().__init__(parent)
        self._executor = ThreadPoolExecutor(1)
        self._watchers: list[Watcher] = []
        self._stopped = False
        self._handed_back.connect(self._run_here, Qt.ConnectionType.QueuedConnection)
        self._ran_out.connect(self._leave, Qt.ConnectionType.QueuedConnection)
        if serves:
            serves.destroyed.connect(self._run_out)

    @property
    def is_busy(self) -> bool:
        return bool(self._watchers)

    def start(self, work: Callable[[Watcher], T], then: Callable[[T], object] = lambda result: None) -> None:
        watcher = Watcher(
            on_progress=lambda *progress: self._hand_back(self.progressed.emit, *progress),
            on_report=partial(self._hand_back, self.report_changed.emit),
            on_failure=partial(self._hand_back, self.file_failed.emit),
        )

        def finish(result: Callable[[], T]) -> None:
            self._watchers.remove(watcher)
            self.busy_changed.emit(self.is_busy)
            then(result())  # a job's error is raised here, where the window can show it

        self._watchers.append(watcher)
        self.busy_changed.emit(True)
        self._executor.submit(work, watcher).add_done_callback(lambda job: self._hand_back(finish, job.result))

    def start_latest(self, work: Callable[[Watcher], T], then: Callable[[T], object]) -> None:
        """Cancels the earlier jobs. Nothing is heard from this one once it is cancelled in turn."""

        def run(watcher: Watcher) -> Callable[[], object]:
            if watcher.cancel.is_set():
                return lambda: None
            return partial(_unless_cancelled, watcher, then, work(watcher))

        self.cancel()
        if not self._stopped:
            self.start(run, lambda tell: tell())

    def stream(
        self,
        work: Callable[[Event], Iterable[T]],
        each: Callable[[T], object],
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Like `start_latest`, for work that reports as it goes. `work` is given the event that cancels it."""

        def run(watcher: Watcher) -> None:
            for found in until(watcher.cancel, work(watcher.cancel)):
                self._hand_back(_unless_cancelled, watcher, each, found)

        self.start_latest(run, lambda _: then())

    def cancel(self) -> None:
        for watcher in self._watchers:
            watcher.cancel.set()

    def stop(self) -> None:
        """Cancels, and waits. Nothing more is reported."""
        self._stopped = True
        self.cancel()
        self._executor.shutdown(cancel_futures=True)

    def _run_out(self) -> None:
        if not self._stopped:
            self._stopped = True
            self.cancel()
            self._executor.submit(self._ran_out.emit)

    def _leave(self) -> None:
        self.stop()
        self.deleteLater()

    def _hand_back(self, call: Callable[..., object], *arguments: object) -> None:
        self._handed_back.emit(partial(call, *arguments))

    def _run_here(self, call: Callable[[], object]) -> None:
        if not self._stopped:
            call()


def stop_lanes(owner: QObject) -> None:
    """Every lane below it, so that no job outlives its study or its window."""
    lanes = list(owner.findChildren(Lane))
    for lane in lanes:
        lane.cancel()
    for lane in lanes:
        lane.stop()


def until(cancelled: Event, items: Iterable[T]) -> Iterator[T]:
    for item in items:
        if cancelled.is_set():
            return
        yield item


def _unless_cancelled(watcher: Watcher, then: Callable[[T], object], result: T) -> None:
    if not watcher.cancel.is_set():
        then(result)


class LaneProgress(QWidget):
    """Shows while its lane is busy."""

    def __init__(self, lane: Lane, doing: str) -> None:
        super().__init__()
        self._doing = doing
        self._text = label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(doing)
        self.cancel_button = QToolButton()
        self.cancel_button.setText("Cancel")
        self.cancel_button.clicked.connect(lane.cancel)
        grid = QGridLayout(self)
        grid.setContentsMargins(10, 4, 6, 8)
        grid.setSpacing(2)
        grid.addWidget(self._text, 0, 0)
        grid.addWidget(self.cancel_button, 0, 1)
        grid.addWidget(self._bar, 1, 0, 1, 2)
        lane.progressed.connect(self._show_progress)
        lane.busy_changed.connect(self._show_busy)
        self.hide()

    def _show_busy(self, busy: bool) -> None:
        if self.isHidden():
            self._text.setText(f"{self._doing}…")
            self._bar.setRange(0, 0)
        self.setVisible(busy)

    def _show_progress(self, done: int, total: int, fraction: float) -> None:
        self._text.setText(f"{self._doing} {min(done + 1, total):,} of {total:,}")
        self._bar.setRange(0, 1000)
        self._bar.setValue(round(fraction * 1000))
