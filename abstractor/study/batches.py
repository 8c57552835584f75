"""Work on many reports: bringing up to date, gathering for export. Each can be stopped part way."""

import threading
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from abstractor.exchange.records import Table
from abstractor.learning.reports import Report
from abstractor.study.collection import ReportRemoved
from abstractor.study.review.report import Review
from abstractor.study.study import Study

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Watcher:
    """How a caller follows a batch and stops it. The callbacks run in the batch's thread."""

    cancel: threading.Event = field(default_factory=threading.Event)
    on_progress: Callable[[int, int, float], object] = lambda done, total, fraction: None
    on_report: Callable[[int], object] = lambda report_id: None
    on_failure: Callable[[], object] = lambda: None

    def through(self, items: Sequence[T]) -> Iterator[T]:
        """Tells of each as it comes to it, and ends early if the batch is cancelled."""
        for done, item in enumerate(items):
            if self.cancel.is_set():
                return
            self.on_progress(done, len(items), done / len(items))
            yield item


def reviews(study: Study, report_ids: Iterable[int]) -> Iterator[Review]:
    """Passes over any report that has been removed meanwhile."""
    for report_id in report_ids:
        try:
            review = study.review(report_id)
        except ReportRemoved:
            continue
        yield review


def typed_reviews(study: Study, watcher: Watcher, among: Container[int] | None = None) -> Iterator[Review]:
    """Of the reports that have a type, by name. It ends early if it is cancelled."""
    reports = [report for report in study.summaries() if report.type_title and (among is None or report.id in among)]
    reports.sort(key=lambda report: report.name.casefold())
    return reviews(study, watcher.through([report.id for report in reports]))


def bring_up_to_date(study: Study, watcher: Watcher) -> None:
    """Extracts again the reports that a fix, a codebook or a new version of the program has left behind."""
    for review in reviews(study, watcher.through(study.outdated_reports())):
        watcher.on_report(review.report_id)


def reports_to_learn_from(study: Study, codebook_name: str) -> Iterator[Report]:
    """An empty name gives those with no type."""
    for review in reviews(study, study.reports_of(codebook_name or None)):
        yield Report(review.name, review.text.body, {row.side or row.extracted.key: row.decided for row in review.rows})


def gather_tables(study: Study, watcher: Watcher) -> list[Table] | None:
    """A table for each codebook in use, by report name. None if it was cancelled."""
    tables: dict[str, Table] = {}
    for review in typed_reviews(study, watcher):
        if review.codebook:
            tables.setdefault(review.codebook.name, Table(review.codebook, [])).records.extend(review.records())
    return None if watcher.cancel.is_set() else list(tables.values())
