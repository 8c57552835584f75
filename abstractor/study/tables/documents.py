"""The original files, their pages as read, and the reports that are made of those pages."""

import hashlib
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path, PurePath
from sqlite3 import Connection

from pydantic import TypeAdapter

from abstractor.errors import AbstractorError
from abstractor.reading.layers import Replacement
from abstractor.reading.page import Page
from abstractor.study.storage.database import timestamp
from abstractor.study.storage.queries import column
from abstractor.study.storage.schema import CACHES
from abstractor.study.storage.untrusted import unpack
from abstractor.system.files import storable

_PAGE = TypeAdapter(Page)
_EDITS = TypeAdapter(tuple[Replacement, ...])


class ReportHasHistory(AbstractorError):
    pass


@dataclass(frozen=True, slots=True)
class FailedFile:
    id: int
    name: str
    cause: str


@dataclass(frozen=True, slots=True)
class PageSource:
    """What a page's image is drawn from."""

    content: bytes
    position: int
    page: Page


def report_holding(db: Connection, content: bytes) -> str | None:
    """The name of a report that was made from these very bytes."""
    found = db.execute(
        "SELECT name FROM files JOIN pages ON file_id = files.id JOIN reports ON reports.id = coalesce("
        "(SELECT report_id FROM report_pages WHERE page_id = pages.id), "
        "(SELECT report_id FROM arranged_pages WHERE page_id = pages.id)) WHERE sha256 = ? LIMIT 1",
        (hashlib.sha256(content).hexdigest(),),
    ).fetchone()
    return found[0] if found else None


def add_report(db: Connection, path: PurePath, content: bytes, pages: Sequence[Page], codebook: str | None) -> int:
    """Stores a file, and one report of all its pages."""
    (file_id,) = db.execute(
        "INSERT INTO files (path, sha256, added_at, content) VALUES (?, ?, ?, ?) RETURNING id",
        (storable(str(path)), hashlib.sha256(content).hexdigest(), timestamp(), content),
    ).fetchone()
    in_folder = [f"{path.parent.name}/{path.stem}"] if path.parent.name else []
    report_id = add_empty_report(db, path.stem, codebook, in_folder)
    for position, page in enumerate(pages):
        page_id = add_page(db, file_id, position, page)
        db.execute("INSERT INTO report_pages VALUES (?, ?, ?)", (report_id, position, page_id))
    clear_failure(db, path)
    return report_id


def add_page(db: Connection, file_id: int, position: int, page: Page) -> int:
    query = "INSERT INTO pages (file_id, position, text, layout) VALUES (?, ?, ?, ?) RETURNING id"
    return int(db.execute(query, (file_id, position, page.text, _layout(page))).fetchone()[0])


def add_empty_report(db: Connection, name: str, codebook: str | None, other_names: Sequence[str] = ()) -> int:
    """Under the first of these names that is free, or else with a number."""
    names = map(storable, chain([name], other_names, (f"{name} ({number})" for number in count(2))))
    free = next(name for name in names if not db.execute("SELECT 1 FROM reports WHERE name = ?", (name,)).fetchone())
    query = "INSERT INTO reports (name, codebook) VALUES (?, ?) RETURNING id"
    return int(db.execute(query, (free, codebook)).fetchone()[0])


def remove_report(db: Connection, report_id: int) -> None:
    """For a file added by mistake. Its pages and bytes go too, unless another report uses them."""
    query = "SELECT 1 FROM actions WHERE report_id = ?1 UNION ALL SELECT 1 FROM arrangements WHERE report_id = ?1"
    if db.execute(query, (report_id,)).fetchone():
        raise ReportHasHistory(
            "A report that has been worked on, split or joined stays in the study with its history. "
            "To keep it out of exports, set its type to none."
        )
    from abstractor.study.tables.merge_traces import outlive_report  # slow to import

    outlive_report(db, report_id)
    for table in (*CACHES, "report_counts", "report_programs", "report_rows", "type_changes"):
        db.execute(f"DELETE FROM {table} WHERE report_id = ?", (report_id,))
    page_ids = db.execute("DELETE FROM report_pages WHERE report_id = ? RETURNING page_id", (report_id,)).fetchall()
    db.execute("DELETE FROM reports WHERE id = ?", (report_id,))
    for page_id in page_ids:
        db.executemany(
            "DELETE FROM files WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM pages WHERE file_id = ?1)",
            db.execute(
                "DELETE FROM pages WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM report_pages WHERE page_id = ?1) "
                "RETURNING file_id",
                page_id,
            ).fetchall(),
        )


def report_pages(db: Connection, report_id: int) -> tuple[Page, ...]:
    query = (
        "SELECT report_pages.position, text, layout FROM report_pages JOIN pages ON pages.id = page_id "
        "WHERE report_id = ? ORDER BY report_pages.position"
    )
    first = {position: (text, layout) for position, text, layout in db.execute(query, (report_id,))}
    return tuple(_page(*stored) for stored in (first | _later_readings(db, report_id)).values())


def file_pages(db: Connection, file_id: int) -> dict[int, Page]:
    """As they were first read, by position. Parts of pages have positions below zero."""
    found = db.execute("SELECT position, text, layout FROM pages WHERE file_id = ? ORDER BY position", (file_id,))
    return {position: _page(text, layout) for position, text, layout in found}


def file_paths(db: Connection) -> list[Path]:
    return list(map(Path, column(db, "SELECT path FROM files")))


def count_pages(db: Connection) -> int:
    return int(column(db, "SELECT count(*) FROM report_pages")[0])


def is_whole_file(db: Connection, report_id: int) -> bool:
    query = "SELECT file_id, pages.position FROM report_pages JOIN pages ON id = page_id WHERE report_id = ?"
    used = db.execute(f"{query} ORDER BY report_pages.position", (report_id,)).fetchall()
    stored = db.execute("SELECT file_id, position FROM pages WHERE file_id = ? ORDER BY position", used[0][:1])
    positions = [position for _, position in used]
    return used == stored.fetchall() and positions == list(range(len(used)))  # none is a part, or was erased


def every_reading(db: Connection, report_id: int) -> list[str]:
    """The texts of a report's pages, with those that a later reading has replaced."""
    query = (
        "SELECT text FROM report_pages JOIN pages ON pages.id = page_id WHERE report_id = ?1 "
        "UNION ALL SELECT text FROM report_pages JOIN page_readings USING (page_id) WHERE report_id = ?1"
    )
    return column(db, query, report_id)


def page_source(db: Connection, report_id: int, position: int) -> PageSource | None:
    query = "SELECT page_id FROM report_pages WHERE report_id = ? AND position = ?"
    found = db.execute(query, (report_id, position)).fetchone()
    return source_of(db, found[0]) if found else None


def source_of(db: Connection, page_id: int) -> PageSource | None:
    """A part of a page is drawn from a picture of its own."""
    found = db.execute(
        "SELECT coalesce(part.content, files.content), max(position, 0) FROM pages JOIN files ON files.id = file_id "
        "LEFT JOIN part_pictures part ON page_id = pages.id WHERE pages.id = ?",
        (page_id,),
    ).fetchone()
    return PageSource(found[0], found[1], current_page(db, page_id)) if found else None


def page_number(db: Connection, page_id: int) -> int:
    """In its file, from 1. A part has the number of its whole page, while the study has that."""
    query = "SELECT position, whole_id FROM pages LEFT JOIN page_parts ON page_id = id WHERE id = ?"
    position, whole_id = db.execute(query, (page_id,)).fetchone()
    return page_number(db, whole_id) if whole_id else max(int(position), 0) + 1


def current_page(db: Connection, page_id: int) -> Page:
    """Its latest reading."""
    query = (
        "SELECT text, layout, 0 FROM pages WHERE id = ?1 UNION ALL SELECT text, layout, id FROM page_readings "
        "CROSS JOIN actions_in_force ON id = action_id WHERE page_id = ?1 ORDER BY 3 DESC LIMIT 1"
    )
    return _page(*db.execute(query, (page_id,)).fetchone()[:2])


def add_reading(db: Connection, action_id: int, position: int, page: Page) -> None:
    db.execute(
        "INSERT INTO page_readings SELECT ?1, ?2, ?3, ?4, page_id FROM actions JOIN report_pages USING (report_id) "
        "WHERE id = ?1 AND position = ?2",
        (action_id, position, page.text, _layout(page)),
    )


def have_pages_changed(db: Connection, report_id: int) -> bool:
    """Even if that was undone."""
    query = (
        "SELECT 1 FROM report_pages JOIN page_readings USING (page_id) WHERE report_id = ?1 "
        "UNION ALL SELECT 1 FROM arrangements WHERE report_id = ?1"
    )
    return db.execute(query, (report_id,)).fetchone() is not None


def add_edits(db: Connection, action_id: int, edits: tuple[Replacement, ...]) -> None:
    """Each record holds all of a report's edits, so that an undo only has to pass over it."""
    db.execute("INSERT INTO text_edits VALUES (?, ?)", (action_id, packed(edits)))


def packed(edits: tuple[Replacement, ...]) -> str:
    return _EDITS.dump_json(edits).decode()


def edits_in_force(db: Connection, report_id: int) -> tuple[Replacement, ...]:
    found = db.execute(
        "SELECT replacements, id FROM actions_in_force JOIN text_edits ON action_id = id WHERE report_id = ?1 "
        "UNION ALL SELECT edits, id FROM arrangements a CROSS JOIN actions_in_force ON id = action_id "
        "WHERE a.report_id = ?1 ORDER BY id DESC LIMIT 1",
        (report_id,),
    ).fetchone()
    return _EDITS.validate_json(found[0]) if found else ()


def note_failure(db: Connection, path: PurePath, cause: str) -> None:
    db.execute(
        "INSERT INTO failed_files (path, name, cause) VALUES (?, ?, ?) "
        "ON CONFLICT (path) DO UPDATE SET cause = excluded.cause",
        (storable(str(path)), storable(path.name), cause),
    )


def clear_failure(db: Connection, path: PurePath) -> None:
    db.execute("DELETE FROM failed_files WHERE path = ?", (storable(str(path)),))


def remove_failure(db: Connection, failure_id: int) -> None:
    db.execute("DELETE FROM failed_files WHERE id = ?", (failure_id,))


def failed_files(db: Connection) -> list[FailedFile]:
    return [FailedFile(*row) for row in db.execute("SELECT id, name, cause FROM failed_files ORDER BY id")]


def note_import(db: Connection, paths: Iterable[PurePath], is_over: bool) -> None:
    statement = (
        "DELETE FROM unfinished_imports WHERE path = ?" if is_over else "REPLACE INTO unfinished_imports VALUES (?)"
    )
    db.executemany(statement, ((storable(str(path)),) for path in paths))


def unfinished_imports(db: Connection) -> list[Path]:
    return [Path(path) for (path,) in db.execute("SELECT path FROM unfinished_imports ORDER BY path")]


def _later_readings(db: Connection, report_id: int) -> dict[int, tuple[str, bytes]]:
    query = (
        "SELECT p.position, text, layout FROM report_pages p CROSS JOIN page_readings USING (page_id) "
        "CROSS JOIN actions_in_force ON id = action_id WHERE p.report_id = ? ORDER BY id"
    )
    return {position: (text, layout) for position, text, layout in db.execute(query, (report_id,))}


def _layout(page: Page) -> bytes:
    return zlib.compress(_PAGE.dump_json(replace(page, text="")))


def _page(text: str, layout: bytes) -> Page:
    return replace(_PAGE.validate_json(unpack(layout)), text=text)
