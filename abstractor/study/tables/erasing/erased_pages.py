"""The pages that are to be erased: what they say, what else they touch, and deleting them."""

from collections.abc import Callable, Collection, Iterable, Iterator
from sqlite3 import Connection

from abstractor.reading.formats.blanking import keep_only
from abstractor.reading.page import Method
from abstractor.study.storage.queries import column, delete_with_dependants, listed
from abstractor.study.tables import documents

_EVER_HELD = "(SELECT report_id, page_id FROM report_pages UNION SELECT report_id, page_id FROM arranged_pages)"


def readings_of(db: Connection, pages: Collection[int]) -> list[str]:
    query = "SELECT text FROM pages WHERE id IN {0} UNION ALL SELECT text FROM page_readings WHERE page_id IN {0}"
    return column(db, query.format(listed(pages)))


def first_readings(db: Connection, pages: Collection[int]) -> Iterable[tuple[int, str]]:
    return db.execute(f"SELECT id, text FROM pages WHERE id IN {listed(pages)} ORDER BY file_id, id")


def later_readings(db: Connection) -> Iterable[tuple[int, str]]:
    return db.execute("SELECT page_id, text FROM page_readings JOIN actions_in_force ON id = action_id ORDER BY id")


def other_texts(db: Connection, pages: Collection[int]) -> Iterator[str]:
    """The codebooks, and all pages but these."""
    query = f"SELECT source FROM codebooks UNION ALL SELECT text FROM pages WHERE id NOT IN {listed(pages)}"
    return (text for (text,) in db.execute(query))


def files_of(db: Connection, pages: Collection[int]) -> set[int]:
    return set(column(db, f"SELECT file_id FROM pages WHERE id IN {listed(pages)}"))


def reports_from(db: Connection, files: Collection[int]) -> set[int]:
    query = f"SELECT report_id FROM {_EVER_HELD} JOIN pages ON id = page_id WHERE file_id IN {listed(files)}"
    return set(column(db, query))


def former_holders(db: Connection, pages: Collection[int]) -> set[int]:
    return set(column(db, f"SELECT report_id FROM arranged_pages WHERE page_id IN {listed(pages)}"))


def reports_whose_pages(db: Connection, fit: Callable[[str], bool]) -> list[str]:
    """The names of those that ever held such a page."""
    readings = db.execute("SELECT id, text FROM pages UNION ALL SELECT page_id, text FROM page_readings")
    pages = listed(page_id for page_id, text in readings if fit(text))
    query = f"SELECT DISTINCT name FROM reports JOIN {_EVER_HELD} ON report_id = id WHERE page_id IN {pages} ORDER BY 1"
    return column(db, query)


def delete(db: Connection, reports: set[int], pages: set[int]) -> None:
    files = files_of(db, pages)
    _keep_readings_of_other_pages(db, reports, pages)
    delete_with_dependants(db, "reports", f"id IN {listed(reports)}")
    for file_id in files:
        _erase_pages(db, file_id, pages)


def forget_keyword_tags(db: Connection, reports: Collection[int]) -> None:
    for table in ("keyword_tags", "keyword_model_reports"):
        db.execute(f"DELETE FROM {table} WHERE report_id IN {listed(reports)}")


def _keep_readings_of_other_pages(db: Connection, reports: set[int], pages: set[int]) -> None:
    """A page may have been read again while it was part of an erased report. That, and any undo of it, stays."""
    theirs = f"SELECT id FROM actions WHERE report_id IN {listed(reports)}"
    db.execute(f"DELETE FROM text_edits WHERE action_id IN ({theirs})")  # such a step repeats the other pages' edits
    db.execute(
        f"WITH RECURSIVE kept(id) AS (SELECT action_id FROM page_readings WHERE page_id NOT IN {listed(pages)} "
        "UNION SELECT actions.id FROM actions JOIN kept ON undoes = kept.id) "
        f"UPDATE actions SET report_id = NULL WHERE report_id IN {listed(reports)} AND id IN kept"
    )


def _erase_pages(db: Connection, file_id: int, pages: set[int]) -> None:
    delete_with_dependants(db, "pages", f"file_id = {file_id:d} AND id IN {listed(pages)}")
    kept = documents.file_pages(db, file_id)
    if not kept:
        delete_with_dependants(db, "files", f"id = {file_id:d}")
        return
    kept = {position: page for position, page in kept.items() if position >= 0}
    if all(page.method is Method.TEXT for page in kept.values()):  # like parts, they are never drawn from the file
        content = "\f".join(page.text for page in kept.values()).encode(errors="replace")
    else:
        content = keep_only(db.execute("SELECT content FROM files WHERE id = ?", (file_id,)).fetchone()[0], kept)
    # The digest stays the original's, so that importing the same folder again does not bring the patient back.
    db.execute("UPDATE files SET content = ? WHERE id = ?", (content, file_id))
