"""Background work of which only the latest matters, and that reports as it goes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from abstractor.ui.lanes import Lane

T = TypeVar("T")


class LatestJob(QObject):
    """Nothing is heard from a job once it is cancelled or a later one has started."""

    _found = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lane = Lane(self)
        self._cancelled = Event()
        self._is_stopped = False
        self._found.connect(self._hand_over, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        work: Callable[[Event], Iterable[T]],
        each: Callable[[T], object],
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """`work` runs off the main thread and is given the event that cancels it. `each` and `then` run on it."""
        self.cancel()
        cancelled = self._cancelled = Event()

        def tell(call: Callable[[], object]) -> None:
            if not cancelled.is_set():
                call()

        def run(_watcher: object) -> None:
            for found in () if cancelled.is_set() else until(cancelled, work(cancelled)):
                self._found.emit(partial(tell, partial(each, found)))

        if not self._is_stopped:
            self.lane.start(run, lambda _: tell(then))

    def cancel(self) -> None:
        self._cancelled.set()

    def stop(self) -> None:
        """Cancels, and waits."""
        self._is_stopped = True
        self.cancel()
        self.lane.stop()

    def _hand_over(self, call: Callable[[], object]) -> None:
        call()


def until(cancelled: Event, items: Iterable[T]) -> Iterator[T]:
    for item in items:
        if cancelled.is_set():
            return
        yield item
