"""Taking an erased patient's names and numbers out of every record that stays, whichever feature's table holds it."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from abstractor.codebook.loading import parsed_codebook
from abstractor.errors import AbstractorError
from abstractor.ids import plain_code
from abstractor.study.storage.queries import listed
from abstractor.study.storage.schema import CACHES
from abstractor.study.storage.settings import BACKUPS, keep_setting, setting
from abstractor.study.tables.erasing.finders import ERASED, Finder, Identifiers

_NOTES = {"actions.note", "adjudications.reason", "decisions.override", "failed_files.cause"}
_VALUES = {"decisions", "text_edits", "arrangements", "sample_reports", "adjudications", "audit_cells", "settings"}
_LEFT = {*CACHES, "pages", "page_readings", "codebooks", "cohort", "given_identities", "link_decisions"}
_KEYS = {"study_id", "record_number", "pages", "copy_pages", "field", "reader"}
_DIGEST_OR_DATE = re.compile(r"[0-9a-f]{16,}|\d{4}-\d\d-\d\d(T[\d:+]+)?")
_COLUMNS = """
    SELECT t.name, c.name, c.pk, c.type FROM sqlite_schema t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'
"""


class _Column(NamedTuple):
    table: str
    name: str
    is_key: bool
    type: str


def forget_identifiers(db: Connection, identifiers: Identifiers) -> None:
    """Where they stand in tables that refer to no report, or to one that has since gone to another patient."""

    def is_theirs(given: str) -> bool:
        code = plain_code(given)
        if code in identifiers.numbers or (given and given.casefold() == identifiers.study_id.casefold()):
            return True
        return code not in identifiers.others and identifiers.in_paths.finds(given)

    for table, column, *_ in _columns(db):
        if column in ("study_id", "record_number"):
            change = f"DELETE FROM {table}"
            if table == "given_identities":  # whose date is still the report's
                change = f"UPDATE {table} SET study_id = '', record_number = ''"
            theirs = [given for given in db.execute(f"SELECT DISTINCT {column} FROM {table}") if is_theirs(given[0])]
            db.executemany(f"{change} WHERE {column} = ?", theirs)
    decided = db.execute("SELECT rowid, choice FROM link_decisions WHERE about = 'patient'")
    wrong = listed(rowid for rowid, choice in decided if any(map(is_theirs, json.loads(choice))))
    db.execute(f"DELETE FROM link_decisions WHERE rowid IN {wrong}")


def forget_in_paths(db: Connection, identifiers: Identifiers, reports: Collection[int], files: Collection[int]) -> None:
    """Of all files and reports. In those given, which shared pages with theirs, a short study id counts too."""

    def cleared(name: str, is_shared: bool) -> str:
        name = identifiers.in_paths.cleared(name)
        return identifiers.in_shared.sub(ERASED, name) if is_shared else name

    for table in ("failed_files", "unfinished_imports"):
        for (path,) in db.execute(f"SELECT path FROM {table}").fetchall():
            own_part = " / ".join(re.split(r"[\\/]", path)[-3:])  # higher folders, such as a year's, are everyone's
            if cleared(own_part, is_shared=True) != own_part or identifiers.in_paths.finds(path):
                db.execute(f"DELETE FROM {table} WHERE path = ?", (path,))
    if backups := setting(db, BACKUPS):
        keep_setting(db, BACKUPS, cleared(backups, is_shared=False))
    for file_id, path in db.execute("SELECT id, path FROM files").fetchall():
        if (new := cleared(path, file_id in files)) != path:
            db.execute("UPDATE files SET path = ? WHERE id = ?", (new, file_id))
    for report_id, name in db.execute("SELECT id, name FROM reports").fetchall():
        if (new := cleared(name, report_id in reports)) != name:
            db.execute("UPDATE reports SET name = ? WHERE id = ?", (f"{new} #{report_id}", report_id))


def forget_in_records(db: Connection, identifiers: Identifiers) -> None:
    """Not in the pages of other reports, which are the hospital's record of someone else."""
    for column in _columns(db):
        table, name = column.table, column.name
        if column.type != "TEXT" or table in _LEFT or name in _KEYS:
            continue
        finder = identifiers.in_values if table in _VALUES else identifiers.anywhere
        finder = identifiers.in_notes if f"{table}.{name}" in _NOTES else finder
        stored = db.execute(f"SELECT DISTINCT {name} FROM {table} WHERE {name} != ''")
        for new, old in [(new, old) for (old,) in stored if (new := _cleared(finder, old)) != old]:
            if column.is_key or (new == ERASED and (table, name) == ("decisions", "value")):  # no field could hold it
                db.execute(f"DELETE FROM {table} WHERE {name} = ?", (old,))
            else:
                db.execute(f"UPDATE {table} SET {name} = ? WHERE {name} = ?", (new, old))
    _forget_in_codebooks(db, identifiers.anywhere)
    _forget_in_spreadsheet_rows(db, identifiers.in_notes)


def reports_that_show(db: Connection, identifiers: Identifiers) -> set[int]:
    """Whose cached text, name, notes or values hold any identifier."""
    query = "SELECT report_id, text FROM search_texts UNION ALL SELECT report_id, cells FROM row_values"
    shown = {report_id for report_id, text in db.execute(query) if identifiers.in_notes.finds(text)}
    names = db.execute("SELECT id, name FROM reports")
    return shown | {
        each for each, name in names if identifiers.in_paths.finds(name) or identifiers.in_shared.search(name)
    }


def _columns(db: Connection) -> Iterator[_Column]:
    return map(_Column._make, db.execute(_COLUMNS).fetchall())


def _cleared(finder: Finder, stored: str) -> str:
    """Of JSON only the strings change, so that it can still be read."""

    def within(part: object) -> object:
        if isinstance(part, str):
            return part if _DIGEST_OR_DATE.fullmatch(part) else finder.cleared(part)
        if isinstance(part, dict):
            return {key: within(value) for key, value in part.items()}
        return list(map(within, part)) if isinstance(part, list) else part

    if "\\" not in stored and not finder.finds(stored):  # an escape can hide a letter or a word's start
        return stored
    if stored.startswith(("[", "{")):
        with suppress(ValueError):
            parsed = json.loads(stored)
            return stored if (new := within(parsed)) == parsed else json.dumps(new)
    return str(within(stored))


def _forget_in_codebooks(db: Connection, finder: Finder) -> None:
    """As in an example. A limit that happens to equal their number is not a word that can be replaced."""
    for codebook_id, source in db.execute("SELECT id, source FROM codebooks").fetchall():
        if (new := finder.cleared(source)) != source:
            with suppress(AbstractorError):
                db.execute("UPDATE codebooks SET source = ? WHERE id = ?", (parsed_codebook(new).source, codebook_id))


def _forget_in_spreadsheet_rows(db: Connection, finder: Finder) -> None:
    """A row is stored with the cells beside its text, which may have named the wrong patient."""
    for (file_id,) in db.execute("SELECT id FROM files WHERE path LIKE '%.txt'").fetchall():
        (content,) = db.execute("SELECT content FROM files WHERE id = ?", (file_id,)).fetchone()
        if content.startswith(b'{"row"'):
            row = content.decode(errors="replace")
            if (new := _cleared(finder, row)) != row:
                db.execute("UPDATE files SET content = ? WHERE id = ?", (new.encode(), file_id))
