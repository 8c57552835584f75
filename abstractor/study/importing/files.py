"""Adding a report for each file, and what came of it."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from abstractor.reading.batch import FailedFile, Progress, read_files
from abstractor.reading.finding import find_files
from abstractor.reading.formats.files import ReportFile
from abstractor.study.batches import Watcher
from abstractor.study.importing.adding import Adder
from abstractor.study.importing.likely_type import types_to_recognise
from abstractor.study.patients.answers import join_addenda
from abstractor.study.storage.connecting import journal_of
from abstractor.study.study import Study


@dataclass(slots=True)
class ImportResult:
    added: int = 0
    untyped: int = 0  # of those added
    was_cancelled: bool = False
    report_ids: set[int] = field(default_factory=set)
    joined: list[tuple[str, str]] = field(default_factory=list)  # each addendum's name, and its report's
    failed: list[tuple[str, str]] = field(default_factory=list)  # each file's name, and the cause
    duplicates: list[tuple[str, str]] = field(default_factory=list)  # each file's name, and the report that has it


def import_files(study: Study, paths: Sequence[Path], watcher: Watcher) -> ImportResult:
    """Saves the files as they are finished. Running it again reads only what is missing."""
    study.note_import(paths, is_over=False)
    result = ImportResult()
    adder = adder_for(study, result, watcher)

    def is_duplicate(path: Path, file: ReportFile) -> bool:
        if report := adder.report_holding(file.data):
            result.duplicates.append((path.name, report))
        return report is not None

    def fail(path: Path, cause: str) -> None:
        study.note_failure(path, cause)
        result.failed.append((path.name, cause))
        watcher.on_failure()

    def follow(at: Progress) -> None:
        adder.save_if_due()  # the next file may be a long scan
        watcher.on_progress(at.files_done, at.files, at.pages_done / max(at.pages, 1))

    files = [path for path in find_files(paths) if not _is_own_file(study, path)]
    with closing(read_files(files, on_progress=follow, cancel=watcher.cancel, skip=is_duplicate)) as outcomes:
        for outcome in outcomes:
            if isinstance(outcome, FailedFile):
                fail(outcome.path, outcome.error.cause)
            elif not is_duplicate(outcome.path, outcome.file):  # its duplicate may have been in the same batch
                adder.add(outcome, partial(fail, outcome.path))
    finish_adding(study, adder, result, watcher)
    study.note_import(paths, is_over=not result.was_cancelled)
    return result


def _is_own_file(study: Study, path: Path) -> bool:
    """A study often lies among its reports. Reading it as one would also, on POSIX, free its lock."""
    return path.name in (study.path.name, journal_of(study.path).name)


def adder_for(study: Study, result: ImportResult, watcher: Watcher) -> Adder:
    def count(report_id: int) -> None:
        result.added += 1
        result.report_ids.add(report_id)
        watcher.on_report(report_id)

    return Adder(study, types_to_recognise(study), count)


def finish_adding(study: Study, adder: Adder, result: ImportResult, watcher: Watcher) -> None:
    adder.save()
    result.joined = join_addenda(study, result.report_ids) if result.added else []
    result.untyped = len(result.report_ids.intersection(study.reports_of(None)))  # a joined addendum needs no type
    result.was_cancelled = watcher.cancel.is_set()
