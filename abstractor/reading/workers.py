"""OCR processes that can crash, hang or be stopped one at a time."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.process import BaseProcess

from abstractor.reading.page import Page, unread_page
from abstractor.reading.scan import Scan
from abstractor.reasons import PageProblem


class Worker:
    """One process with an executor of its own, since a crash in a shared pool fails every page in it."""

    def __init__(self, read: Callable[[Scan], Page], seconds_a_page: float) -> None:
        self._read = read
        self._seconds_a_page = seconds_a_page
        self._executor: ProcessPoolExecutor | None = None
        self._deadline = 0.0
        self.future: Future[Page] | None = None

    def start(self, scan: Scan) -> None:
        if self._executor is None:
            self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
        try:
            self.future = self._executor.submit(self._read, scan)
        except RuntimeError:  # the process died while it was idle
            self.stop()
            self.start(scan)
        self._deadline = time.monotonic() + self._seconds_a_page

    def collect(self) -> Page | None:
        """The page, once it is read or lost. The worker is then free."""
        if self.future is None or (not self.future.done() and time.monotonic() < self._deadline):
            return None
        future, self.future = self.future, None
        if future.done() and future.exception() is None:
            return future.result()
        # Only the error's type is told: its message could quote the report.
        cause = PageProblem.OCR_FAILED(type(future.exception()).__name__) if future.done() else None
        self.stop()
        return unread_page(cause or PageProblem.OCR_TOO_SLOW())

    def stop(self) -> None:
        if self._executor is not None:
            for process in list(self._executor._processes.values()):  # public only from Python 3.14
                process.kill()
            self._executor.shutdown(cancel_futures=True)
        self._executor = self.future = None


def _follow_parent() -> None:
    """Leaves Ctrl+C to the parent, and ends with it even when it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_after(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=end_after, args=(multiprocessing.parent_process(),), daemon=True).start()
