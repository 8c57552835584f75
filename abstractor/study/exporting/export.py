"""A study written out: as it is, by operation, for REDCap or for sharing."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from abstractor.exchange.concept_export import CONCEPT_EXPORTS, check_name, concept_paths, kind_by_name
from abstractor.exchange.destination import ExportError, either
from abstractor.exchange.export import check_destination, destinations, export, export_sheet
from abstractor.exchange.operations import Operations
from abstractor.exchange.records import ExportOptions
from abstractor.exchange.redcap.forms import make_project
from abstractor.exchange.redcap.records import Records
from abstractor.exchange.redcap_export import redcap_paths, write_redcap
from abstractor.exchange.replacing import check_replaceable
from abstractor.exchange.sharing import shared_sheet, withheld_fields
from abstractor.exchange.sheets.operations_sheet import operations_sheet, row_keys
from abstractor.reading.finding import SPREADSHEET_SUFFIXES
from abstractor.study.batches import Watcher, gather_tables
from abstractor.study.exporting.shared_ids import check_study_ids, with_coded_ids
from abstractor.study.patients.operation_rows import gather_operations
from abstractor.study.review.blinding import is_blind
from abstractor.study.storage.settings import keep_setting, setting
from abstractor.study.study import Study
from abstractor.study.tables import documents
from abstractor.study.tables.redcap_instances import filled_columns, gone_instances, remember_instances

_REDCAP_NAMES = "REDCap names"
_DELETE_IN_REDCAP = "The last export had it. An import deletes nothing, so delete it in REDCap by hand."


@dataclass(frozen=True, slots=True)
class Exported:
    paths: list[Path] = field(default_factory=list)  # none if it was cancelled
    left_out: list[tuple[str, str]] = field(default_factory=list)  # each report or field that is missing, and why


Exporter = Callable[[Study, Path, ExportOptions, Watcher], Exported]


def export_reports(study: Study, path: Path, options: ExportOptions, watcher: Watcher) -> Exported:
    """A table for each codebook. A workbook has the operations too, and itself lists the reports that are in none."""
    check_destination(path)
    options = checked_outputs(study, report_paths(study, path), options)
    tables = gather_tables(study, watcher)
    has_operations = tables and path.suffix.lower() == ".xlsx" and not is_blind(study.analyst)
    operations = gather_operations(study, watcher) if has_operations else None
    return (
        Exported() if tables is None or watcher.cancel.is_set() else Exported(export(tables, path, options, operations))
    )


def report_paths(study: Study, path: Path) -> list[Path]:
    return destinations([codebook.name for codebook in study.codebooks_in_use()], path)


def export_operations(study: Study, path: Path, options: ExportOptions, watcher: Watcher) -> Exported:
    check_destination(path, (".xlsx", ".csv"))
    options = checked_outputs(study, [path], options)
    if not (operations := _gather(study, watcher)):
        return Exported()
    sheet, dictionary = operations_sheet(operations, row_keys(operations.rows), "operations", options)
    return Exported(export_sheet(sheet, dictionary, path, options, operations.left_out), operations.left_out)


def export_redcap(study: Study, path: Path, options: ExportOptions, watcher: Watcher) -> Exported:
    check_destination(path, (".csv",))
    options = checked_outputs(study, redcap_paths(path), options)
    _check_can_remember(study, "its instance numbers")
    if not (operations := _gather(study, watcher)):
        return Exported()
    with study.database.transaction() as db:
        names = json.loads(setting(db, _REDCAP_NAMES) or "{}")
        project = make_project(operations.codebooks, names)
        keep_setting(db, _REDCAP_NAMES, json.dumps(names))
        earlier = filled_columns(db)
    records = Records(project, operations.rows, options.reviewed_only, earlier)
    gone = study.database.run(gone_instances, records.entries)
    made_up = operations.made_up & {instance.study_id for instance in records.entries}
    paths = write_redcap(records, path, options, gone, made_up)
    study.database.run(remember_instances, records.entries)
    to_delete = [(str(instance), _DELETE_IN_REDCAP) for instance, was_in_last in gone.items() if was_in_last]
    return Exported(paths, [*to_delete, *records.held_back, *operations.left_out])


def export_for_sharing(study: Study, path: Path, options: ExportOptions, watcher: Watcher) -> Exported:
    check_destination(path, (".xlsx", ".csv"))
    options = checked_outputs(study, [path], options)
    if not (operations := _gather(study, watcher)):
        return Exported()
    if options.coded_ids:
        _check_can_remember(study, "its codes")
        operations = with_coded_ids(study, operations)
    else:
        check_study_ids(study, operations)
    withheld = [
        (f"{codebook.title}, {each.label}", "The field holds free text or record numbers.")
        for codebook in operations.codebooks
        for each in withheld_fields(codebook, operations.rows)
    ]
    return Exported(export_sheet(*shared_sheet(operations, options), path, options), [*withheld, *operations.left_out])


def _export_concepts(kind: str, study: Study, path: Path, options: ExportOptions, watcher: Watcher) -> Exported:
    check_name(kind, path)
    options = checked_outputs(study, concept_paths(kind, study.codebooks_in_use(), path), options)
    tables = gather_tables(study, watcher)
    return Exported([] if tables is None else CONCEPT_EXPORTS[kind](tables, path, options))


_KINDS: dict[str, tuple[Exporter, bool]] = {  # and whether each includes unreviewed values unless told
    "reports": (export_reports, True),
    "operations": (export_operations, True),
    "redcap": (export_redcap, False),
    "sharing": (export_for_sharing, False),
    **{kind: (partial(_export_concepts, kind), True) for kind in CONCEPT_EXPORTS},
}


def export_as(
    kind: str | None,
    study: Study,
    path: Path,
    watcher: Watcher,
    codes: bool,
    unreviewed: bool | None,
    coded_ids: bool,
    overwrite: bool = False,
) -> Exported:
    """For scripts, which name the kind or leave it to the file's name."""
    if (kind := kind or kind_by_name(path)) not in _KINDS:
        raise ExportError(f"There is no export “{kind}”. Choose {either(list(_KINDS))}.")
    exporter, usually = _KINDS[kind]
    if coded_ids and exporter is not export_for_sharing:
        raise ExportError("Only the export for sharing can hide study ids. Choose that one.")
    options = ExportOptions(codes, not (usually if unreviewed is None else unreviewed), coded_ids, overwrite)
    return exporter(study, path, options, watcher)


def saves_in_study(kind: str | None, coded_ids: bool) -> bool:
    """Whether that export needs the study open for work."""
    return kind == "redcap" or coded_ids


def checked_outputs(study: Study, paths: Iterable[Path], options: ExportOptions) -> ExportOptions:
    """Refuses before the long work. The options returned keep the study and its originals from being replaced."""
    originals = study.database.run(documents.file_paths)
    # A spreadsheet stands as the folder of its rows.
    sheets = {path.parent for path in originals if path.parent.suffix.lower() in SPREADSHEET_SUFFIXES}
    options = replace(options, inputs=(study.path, *sheets))
    check_replaceable(paths, options)
    return options


def _gather(study: Study, watcher: Watcher) -> Operations | None:
    if is_blind(study.analyst):
        raise ExportError("Operations come from the machine's reading, which this file hides. Export its reports.")
    if not (operations := gather_operations(study, watcher)):
        return None
    if not operations.rows:
        example = "".join(f" {report}: {why.removesuffix('.')}." for report, why in operations.left_out[:1])
        raise ExportError(
            f"There is nothing to export yet: no report is linked to a patient.{example} "
            "Add reports, answer the questions under Patients, or give the study a cohort list."
        )
    return operations


def _check_can_remember(study: Study, what: str) -> None:
    if study.database.is_read_only:
        raise ExportError(
            f"This export saves {what} in the study, so that the next one matches it. "
            f"{study.path.name} is open only for reading: open it for work first."
        )
