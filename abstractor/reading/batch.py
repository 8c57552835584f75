"""Many files, read on all cores."""

import os
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from dataclasses import dataclass, field
from pathlib import Path

from abstractor.reading.errors import BadFileError
from abstractor.reading.formats.files import ReportFile, load_file, prepare_page, read_scan
from abstractor.reading.page import Page
from abstractor.reading.scan import Scan
from abstractor.reading.workers import Worker

_MOST_WORKERS = 8  # each takes about half a gigabyte
_CANCEL_CHECK_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class ReadFile:
    path: Path
    file: ReportFile
    pages: tuple[Page, ...]


@dataclass(frozen=True, slots=True)
class FailedFile:
    path: Path
    error: BadFileError


@dataclass(frozen=True, slots=True)
class Progress:
    files_done: int
    files: int
    pages_done: int
    pages: int  # an estimate until the last file has been opened


def read_files(
    paths: Sequence[Path],
    *,
    on_progress: Callable[[Progress], object] = lambda progress: None,
    cancel: threading.Event | None = None,
    skip: Callable[[Path, ReportFile], bool] = lambda path, file: False,
    workers: int | None = None,
    seconds_a_page: float = 180,
    read: Callable[[Scan], Page] = read_scan,
) -> Generator[ReadFile | FailedFile, None, None]:
    """Yields each file as soon as it is finished. Pages are started in the order of `paths`.

    `skip` sees each file before it is read, so that one read earlier costs nothing; it is not yielded.
    Both callbacks run in the caller's thread. Setting `cancel`, or closing the generator, stops the workers at once.
    """
    cancel = cancel or threading.Event()
    pool = [Worker(read, seconds_a_page) for _ in range(workers or _count_workers())]
    try:
        yield from _Batch(pool, len(paths), on_progress, cancel).run(paths, skip)
    finally:
        for worker in pool:
            worker.stop()


def _count_workers() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


@dataclass
class _OpenFile:
    path: Path
    file: ReportFile
    pages: dict[int, Page] = field(default_factory=dict)


@dataclass
class _Batch:
    """Holds one page for each worker and one in waiting, however long the files are."""

    pool: list[Worker]
    files: int
    on_progress: Callable[[Progress], object]
    cancel: threading.Event
    busy: dict[Worker, tuple[_OpenFile, int]] = field(default_factory=dict)
    files_seen: int = 0
    files_done: int = 0
    pages_seen: int = 0
    pages_done: int = 0

    def run(self, paths: Sequence[Path], skip: Callable[[Path, ReportFile], bool]) -> Iterator[ReadFile | FailedFile]:
        for path in paths:
            if self.cancel.is_set():
                return
            self.files_seen += 1
            try:
                file = load_file(path)
            except BadFileError as error:
                self._count(files=1)
                yield FailedFile(path, error)
                continue
            if skip(path, file):
                self._count(files=1)
            else:
                yield from self._start_pages(_OpenFile(path, file))
        yield from self._wait_until_busy(at_most=0)

    def _start_pages(self, owner: _OpenFile) -> Iterator[ReadFile]:
        self.pages_seen += owner.file.page_count
        for index in range(owner.file.page_count):
            prepared = prepare_page(owner.file, index)
            yield from self._wait_until_busy(at_most=len(self.pool) - isinstance(prepared, Scan))
            if self.cancel.is_set():
                return
            if isinstance(prepared, Page):
                yield from self._finish_page(owner, index, prepared)
            else:
                worker = next(worker for worker in self.pool if worker not in self.busy)
                worker.start(prepared)
                self.busy[worker] = owner, index

    def _wait_until_busy(self, at_most: int) -> Iterator[ReadFile]:
        while not self.cancel.is_set():
            for worker in list(self.busy):
                if page := worker.collect():
                    yield from self._finish_page(*self.busy.pop(worker), page)
            if len(self.busy) <= at_most:
                return
            wait([worker.future for worker in self.busy if worker.future], _CANCEL_CHECK_SECONDS, FIRST_COMPLETED)

    def _finish_page(self, owner: _OpenFile, index: int, page: Page) -> Iterator[ReadFile]:
        owner.pages[index] = owner.file.completed(index, page)
        is_last = len(owner.pages) == owner.file.page_count
        self._count(files=is_last, pages=1)
        if is_last:
            yield ReadFile(owner.path, owner.file, tuple(page for _, page in sorted(owner.pages.items())))

    def _count(self, files: int, pages: int = 0) -> None:
        self.files_done += files
        self.pages_done += pages
        expected = round(self.pages_seen * self.files / self.files_seen)
        self.on_progress(Progress(self.files_done, self.files, self.pages_done, expected))
