"""Going through some of a study's reports, for a job that can be followed and stopped."""

from collections.abc import Collection, Iterator

from abstractor.study.batches import Watcher
from abstractor.study.collection import ReportRemoved
from abstractor.study.review import Review
from abstractor.study.study import Study


def reviews(study: Study, report_ids: Collection[int], watcher: Watcher) -> Iterator[Review]:
    """Of those that have a type, by name. It ends early if it is cancelled."""
    reports = [report for report in study.summaries() if report.id in report_ids and report.type_title]
    for done, report in enumerate(sorted(reports, key=lambda report: report.name.casefold())):
        if watcher.cancel.is_set():
            return
        watcher.on_progress(done, len(reports), done / len(reports))
        try:
            yield study.review(report.id)
        except ReportRemoved:
            continue
