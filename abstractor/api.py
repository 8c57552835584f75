"""Abstractor for scripts, as docs/python.md describes it. Every other module may change between versions."""

import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from getpass import getuser
from os import PathLike, fspath
from pathlib import Path
from types import ModuleType
from typing import Self, TypeAlias

from abstractor.codebook.model import SIDE, Codebook
from abstractor.codebook.values import exported_value
from abstractor.errors import AbstractorError
from abstractor.exchange.records import Record
from abstractor.reading.formats.report_columns import Role
from abstractor.similarity.store import load_vectors
from abstractor.study.batches import Watcher, bring_up_to_date, gather_tables
from abstractor.study.cell_history import Step, cell_history
from abstractor.study.exporting.export import Exported, export_as, saves_in_study
from abstractor.study.importing import unattended as importing
from abstractor.study.importing.files import ImportResult
from abstractor.study.patients.operation_rows import gather_operations
from abstractor.study.review.marking import choose_marking, costs, marking_of
from abstractor.study.storage.database import Access, create_file
from abstractor.study.storage.synchronised import synchronising_notice
from abstractor.study.study import Study as StudyFile
from abstractor.study.tables.caches.disputed_values import DisputedValue
from abstractor.study.training.keyword_tagging import read_with_models

__all__ = ["AbstractorError", "DisputedValue", "Exported", "ImportResult", "Operation", "Row", "Step", "Study"]

FilePath: TypeAlias = str | PathLike[str]


@dataclass(frozen=True, slots=True)
class Row:
    """A report, or one side or specimen of it. Values are keys, as in a JSON Lines export."""

    report: str
    codebook: str
    side: str
    values: dict[str, str]  # that a person has decided
    suggestions: dict[str, str]  # that nobody has
    statuses: dict[str, str]  # of every field
    empty_reasons: dict[str, str]
    _ids: tuple[int, int] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Operation:
    study_id: str
    record_number: str
    number: int
    date: str
    side: str
    rows: dict[str, Row]  # by codebook


class Study:
    """An open study. Close it, or use it in a `with` statement, so that others can open it."""

    def __init__(
        self, path: FilePath, *, create: bool = False, read_only: bool = False, passphrase: str | None = None
    ) -> None:
        """With `create`, a missing study is made. `read_only` works even while someone else has it open.

        A study of an older format is upgraded, with a warning, only by the first call that changes it.
        """
        if create and not Path(path).exists():
            if notice := synchronising_notice(Path(path)):
                warnings.warn(notice, stacklevel=2)
            create_file(Path(path), passphrase)
        access = Access.READ if read_only else Access.NO_UPGRADE
        self._file = StudyFile(Path(path), getuser(), load_vectors(), passphrase, access)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def add(
        self,
        *paths: FilePath,
        codebook: FilePath | None = None,
        columns: Mapping[Role, str] | None = None,
        sheet: str = "",
    ) -> ImportResult:
        """Imports files, folders and spreadsheets. A bad file is listed in the result, and the others go on."""
        self._open_for_work()
        chosen = importing.find_codebook(self._file, fspath(codebook)).codebook if codebook else None
        with _script_hidden():
            result = importing.import_reports(self._file, list(map(Path, paths)), Watcher(), chosen, columns, sheet)
        for note in read_with_models(self._file, Watcher()):
            warnings.warn(note, stacklevel=2)
        return result

    def link(
        self,
        *,
        cohort: FilePath | None = None,
        dates: str | None = None,
        study_id_from: str | None = None,
        accept_splits: bool = False,
    ) -> list[str]:
        """Settles how reports are linked to patients. Returns the questions that are left for a person."""
        self._open_for_work()
        importing.settle_linking(self._file, Path(cohort) if cohort else None, dates, study_id_from)
        return importing.finish_linking(self._file, accept_splits, Watcher())

    @property
    def marking(self) -> str:
        """The level of marking, which can be set to any of `marking_levels`."""
        return self._file.database.run(marking_of)

    @marking.setter
    def marking(self, level: str) -> None:
        self._open_for_work()
        self._file.database.run(choose_marking, level)

    def marking_levels(self) -> dict[str, str]:
        """By name, what each costs and leaves."""
        return {str(level): cost for level, cost in costs().items()}

    def disputed(self) -> list[DisputedValue]:
        """The decided values that this version of the program reads differently from the one they were decided in."""
        bring_up_to_date(self._file, Watcher())
        return self._file.disputed()

    def rows(self) -> list[Row]:
        tables = gather_tables(self._file, Watcher()) or []
        return [_row(table.codebook, record) for table in tables for record in table.records]

    def operations(self) -> list[Operation]:
        """One for each patient, operation and side."""
        found = gather_operations(self._file, Watcher())
        codebooks = {codebook.name: codebook for codebook in (found.codebooks if found else ())}
        return [
            Operation(
                row.study_id,
                row.record_number,
                row.operation,
                row.date,
                row.side,
                {name: _row(codebooks[name], record) for name, record in row.records.items()},
            )
            for row in (found.rows if found else ())
        ]

    def history(self, row: Row, field: str) -> list[Step]:
        if field not in row.statuses:
            raise AbstractorError(f"{row.codebook} has no field “{field}”. It has: {', '.join(row.statuses)}.")
        return cell_history(self._file, self._file.review(row._ids[0]), row._ids[1], field)

    def export(
        self,
        path: FilePath,
        kind: str | None = None,
        *,
        codes: bool = False,
        unreviewed: bool | None = None,
        coded_ids: bool = False,
        overwrite: bool = False,
    ) -> Exported:
        """`unreviewed` says whether to include such values, where the kind's own habit is not wanted.

        Only an untouched earlier export is replaced, unless `overwrite` is set.
        """
        if saves_in_study(kind, coded_ids):
            self._upgrade()
        return export_as(kind, self._file, Path(path), Watcher(), codes, unreviewed, coded_ids, overwrite)

    def merge(
        self,
        registry: FilePath,
        copy: FilePath | None = None,
        *,
        sheet: str = "",
        accept_mapping: bool = False,
        unreviewed: bool = False,
        replace_conflicts: bool = False,
        clear_withdrawn: bool = False,
        overwrite: bool = False,
    ) -> str:
        """Writes the registry with this study's values to `copy`. Returns the preview, which needs no `copy`."""
        from abstractor.study.exporting.merging import merge_study  # slow to import

        if copy:
            self._open_for_work()
        preview = merge_study(
            self._file,
            Path(registry),
            Path(copy) if copy else None,
            sheet=sheet,
            accept_mapping=accept_mapping,
            unreviewed=unreviewed,
            replace_conflicts=replace_conflicts,
            clear_withdrawn=clear_withdrawn,
            overwrite=overwrite,
        )
        return str(preview)

    def _upgrade(self) -> None:
        if (older := self._file).database.awaits_upgrade:
            self._file = StudyFile(older.database.path, older.reviewer, older.vectors, older.database.passphrase)
            older.close()
            if notice := self._file.database.upgrade_notice:
                warnings.warn(notice, stacklevel=2)

    def _open_for_work(self) -> None:
        self._upgrade()
        if self._file.database.is_read_only:
            raise AbstractorError(f"{self._file.path.name} was opened with read_only. Open it without, to change it.")


def _row(codebook: Codebook, record: Record) -> Row:
    cells = record.cells
    values = {key: exported_value(codebook.field(key), cell.value) for key, cell in cells.items() if cell.value}
    return Row(
        record.report,
        codebook.name,
        cells[SIDE].value if SIDE in cells else "",
        {key: value for key, value in values.items() if cells[key].status.is_reviewed},
        {key: value for key, value in values.items() if not cells[key].status.is_reviewed},
        {key: cell.status_text for key, cell in cells.items()},
        {key: cell.empty_reason for key, cell in cells.items() if cell.empty_reason},
        (record.report_id, record.row_id),
    )


@contextmanager
def _script_hidden() -> Iterator[None]:
    """Each OCR process would run the caller's script again, and fail, unless that has a `__main__` guard."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script
