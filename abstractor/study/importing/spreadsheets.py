"""Adding a report for each row of a spreadsheet."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from abstractor.linking.identifiers import fault_of
from abstractor.reading.batch import ReadFile
from abstractor.reading.errors import BadFileError
from abstractor.reading.formats.files import ReportFile
from abstractor.reading.formats.report_columns import ROLES, Columns, ReportSheet, Role
from abstractor.reading.formats.texts import split_text
from abstractor.reading.page import Page
from abstractor.reasons import PageProblem
from abstractor.study.batches import Watcher
from abstractor.study.importing.files import ImportResult, adder_for, finish_adding
from abstractor.study.study import Study
from abstractor.study.tables import spreadsheet_rows
from abstractor.study.tables.patients import give_identity
from abstractor.tables import cell_at, date_text

_IDENTIFIERS: tuple[Role, ...] = "study id", "record number"
_FULL_CELL = 32_767  # Excel cuts a longer text off without a word
_TORN = "it has more cells than there are headings, so its text may be cut short. Save the file as .xlsx."


def import_rows(study: Study, path: Path, sheet: ReportSheet, columns: Columns, watcher: Watcher) -> ImportResult:
    """Saves the rows as they are finished. Running it again adds only what is missing."""
    importer = _Importer(study, path, columns, watcher)
    for number, row in watcher.through(sheet.rows):
        if cause := _TORN if sheet.is_torn(row) else importer.add(number, row):
            importer.fail(number, cause)
    finish_adding(study, importer.adder, importer.result, watcher)
    return importer.result


class _Importer:
    def __init__(self, study: Study, path: Path, columns: Columns, watcher: Watcher) -> None:
        self.result = ImportResult()
        self._study, self._path, self._columns = study, path, columns
        self.adder = adder_for(study, self.result, watcher)
        self._seen = Counter[str]()
        self._spoilt = _spoilt_rows(study)

    def add(self, number: int, row: Sequence[str]) -> str:
        """Returns why the row could not be added, or nothing."""
        cells = {role: cell_at(row, self._columns.get(role)).strip() for role in ROLES}
        if not cells["text"]:
            return "its text cell is empty."
        content = self._unique(cells)
        whole_row = hashlib.sha256(self._unique([cells["text"], *row])).hexdigest()
        if (
            known := self._study.report_holding(content)
            or self._take_up(whole_row, cells)
            or self._mend(whole_row, cells)
        ):
            self.result.duplicates.append((_place(self._path, number), known))
            return ""
        try:
            pages = _pages(row[self._columns["text"]])
        except BadFileError as error:
            return error.cause

        def note(db: Connection, report_id: int) -> None:
            spreadsheet_rows.note(db, report_id, whole_row)
            give_identity(db, report_id, *_identity(cells))

        name = re.sub(r"[\s/\\:]+", " ", cells["name"]).strip() or f"{self._path.stem} row {number}"
        read = ReadFile(self._path / f"{name}.txt", ReportFile(name, content, len(pages)), pages)
        self.adder.add(read, partial(self.fail, number), note)
        return ""

    def fail(self, number: int, cause: str) -> None:
        self.result.failed.append((_place(self._path, number), cause))

    def _unique(self, cells: object) -> bytes:
        """Two patients can have the same short diagnosis, so equal rows are counted, and each is a report."""
        digest = hashlib.sha256(repr(cells).encode()).hexdigest()
        self._seen[digest] += 1
        return json.dumps({"row": cells, "occurrence": self._seen[digest]}).encode()

    def _take_up(self, whole_row: str, cells: dict[Role, str]) -> str:
        """The name of the report that this row gave with other columns chosen. It takes the new identifiers."""
        with self._study.database.transaction() as db:
            if not (found := spreadsheet_rows.report_of(db, whole_row)):
                return ""
            if any(_identity(cells)):
                give_identity(db, found[0], *_identity(cells))
        return found[1]

    def _mend(self, whole_row: str, cells: dict[Role, str]) -> str:
        """The name of the report that this row gave while its identifiers were spoilt. It takes the mended ones."""
        earlier = self._spoilt.get(_rest_of(cells), [])
        if not (found := next((each for each in earlier if _mends(cells, each.cells)), None)):
            return ""
        earlier.remove(found)
        with self._study.database.transaction() as db:
            spreadsheet_rows.note(db, found.report_id, whole_row, replacing=True)
            give_identity(db, found.report_id, *_identity(cells))
        return found.name


class _Spoilt(NamedTuple):
    report_id: int
    name: str
    cells: dict[Role, str]


def _spoilt_rows(study: Study) -> dict[tuple[str, ...], list[_Spoilt]]:
    """The study's rows with a false record number or study id, by their other cells."""
    rows = defaultdict(list)
    with study.database.transaction() as db:
        for report_id, *codes in spreadsheet_rows.identities(db):
            is_spoilt = any(fault_of(code, is_cell=True) for code in codes)
            for name, content in spreadsheet_rows.stored_row(db, report_id) if is_spoilt else ():
                with suppress(ValueError):  # another report's pages may have taken the row's place
                    cells = json.loads(content)["row"] | dict(zip(_IDENTIFIERS, codes, strict=True))
                    rows[_rest_of(cells)].append(_Spoilt(report_id, name, cells))
    return rows


def _rest_of(cells: dict[Role, str]) -> tuple[str, ...]:
    return cells["text"], cells["name"], cells["date"]


def _mends(cells: dict[Role, str], earlier: dict[Role, str]) -> bool:
    changed = [role for role in _IDENTIFIERS if cells[role] != earlier[role]]
    return bool(changed) and all(
        fault_of(earlier[role], is_cell=True) and not fault_of(cells[role], is_cell=True) for role in changed
    )


def _identity(cells: dict[Role, str]) -> tuple[str, str, str]:
    return cells["study id"], cells["record number"], date_text(cells["date"])


def _pages(text: str) -> tuple[Page, ...]:
    problem = PageProblem.CUT_SHORT() if len(text) == _FULL_CELL else None
    return tuple(Page(page, problem=problem) for page in split_text(text.encode(errors="replace"), ""))


def _place(path: Path, number: int) -> str:
    return f"{path.name}, row {number}"
