"""Importing for scripts, which name their choices beforehand: files, folders and spreadsheets in one call."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final, TypeVar

from abstractor.codebook.model import Codebook
from abstractor.errors import AbstractorError
from abstractor.exchange.codebooks.files import import_codebook
from abstractor.exchange.codebooks.tables import Imported
from abstractor.reading.finding import is_spreadsheet
from abstractor.reading.formats.report_columns import ROLES, Role, chosen_columns, report_sheets
from abstractor.study.batches import Watcher
from abstractor.study.importing.files import ImportResult, import_files
from abstractor.study.importing.spreadsheets import import_rows
from abstractor.study.patients import links
from abstractor.study.patients.answers import accept_splits
from abstractor.study.patients.operation_rows import current_links
from abstractor.study.study import Study
from abstractor.tables import TableError

T = TypeVar("T")
_DATE_ORDERS: Final = ("day first", "month first")
_ID_SOURCES: Final = ("file", "folder", "none")


def import_reports(
    study: Study,
    paths: Sequence[Path],
    watcher: Watcher,
    codebook: Codebook | None = None,
    headings: Mapping[Role, str] | None = None,
    sheet_name: str = "",
) -> ImportResult:
    """With a `codebook`, every report that is added gets that type. `headings` name a spreadsheet's columns."""
    for role in headings or ():
        _one_of(ROLES, role)
    added: list[int] = []

    def note(report_id: int) -> None:
        added.append(report_id)
        watcher.on_report(report_id)

    noting, results = replace(watcher, on_report=note), []
    try:
        for path in filter(is_spreadsheet, paths):
            try:
                sheet, columns = chosen_columns(report_sheets(path), sheet_name, headings or {})
            except TableError as error:
                results.append(ImportResult(failed=[(path.name, str(error))]))
            else:
                results.append(import_rows(study, path, sheet, columns, noting))
        if files := [path for path in paths if not is_spreadsheet(path)]:
            results.append(import_files(study, files, noting))
    finally:  # a second run would pass over those that an interrupted one added
        if codebook and added:
            study.set_codebook(added, codebook)
    return ImportResult(
        added=len(added),
        untyped=0 if codebook else sum(result.untyped for result in results),
        was_cancelled=watcher.cancel.is_set(),
        report_ids=set(added),
        joined=[each for result in results for each in result.joined],
        failed=[each for result in results for each in result.failed],
        duplicates=[each for result in results for each in result.duplicates],
    )


def find_codebook(study: Study, name_or_path: str) -> Imported:
    """A name means the study's own version, which the bundled one must not replace."""
    known = next((codebook for codebook in study.codebooks() if codebook.name == name_or_path), None)
    return Imported(known) if known else import_codebook([Path(name_or_path)])


def settle_linking(study: Study, cohort: Path | None, dates: str | None, id_source: str | None) -> None:
    """What is not given stays as it was."""
    if dates:
        links.set_date_order(study, _one_of(_DATE_ORDERS, dates.replace("-", " ")))
    if id_source:
        links.set_id_source(study, _one_of(_ID_SOURCES, id_source))
    if cohort:
        links.load_cohort(study, cohort)


def finish_linking(study: Study, accepts_splits: bool, watcher: Watcher) -> list[str]:
    """Returns the questions that are left for a person."""
    if accepts_splits:
        accept_splits(study)
    current = current_links(study, watcher)
    return [question.text for question in current[0].questions] if current else []


def _one_of(choices: Sequence[T], given: str) -> T:
    for choice in choices:
        if choice == given:
            return choice
    raise AbstractorError(f"“{given}” is not one of: {', '.join(map(str, choices))}.")
