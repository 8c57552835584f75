"""Moving pages between reports. Edits and later readings go with their pages; decisions stay with their report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection

from abstractor.study import documents, progress


def page_ids(db: Connection, report_id: int) -> list[int]:
    query = "SELECT page_id FROM report_pages WHERE report_id = ? ORDER BY position"
    return [page_id for (page_id,) in db.execute(query, (report_id,))]


def arrange(db: Connection, action_id: int, wanted: Mapping[int, Sequence[int]]) -> None:
    """Gives each report these pages. One with none is hidden, and comes back whole if the action is undone."""
    former = {report_id: page_ids(db, report_id) for report_id in wanted}
    edits = [
        (pages[edit.page], edit)
        for report_id, pages in former.items()
        if pages
        for edit in documents.edits_in_force(db, report_id)
    ]
    for report_id, pages in wanted.items():
        positions = {page_id: position for position, page_id in enumerate(pages)}
        carried = tuple(replace(edit, page=positions[page_id]) for page_id, edit in edits if page_id in positions)
        db.execute("REPLACE INTO arrangements VALUES (?, ?, ?)", (report_id, action_id, documents.packed(carried)))
        # One action may change a report twice. What it began with is then on record already.
        recorded = "FROM arranged_pages WHERE report_id = ? AND action_id = ?"
        is_first = not db.execute(f"SELECT 1 {recorded}", (report_id, action_id)).fetchone()
        db.execute(f"DELETE {recorded} AND NOT is_former", (report_id, action_id))
        for is_former, listed in ((True, former[report_id] if is_first else []), (False, pages)):
            db.executemany(
                "INSERT INTO arranged_pages VALUES (?, ?, ?, ?, ?)",
                ((report_id, action_id, is_former, *each) for each in enumerate(listed)),
            )
        _put_pages(db, report_id, action_id, is_former=False)


def apply_arrangements(db: Connection, action_id: int, is_undone: bool) -> None:
    for (report_id,) in db.execute("SELECT report_id FROM arrangements WHERE action_id = ?", (action_id,)).fetchall():
        _put_pages(db, report_id, action_id, is_former=is_undone)


def hidden_reports(db: Connection) -> list[tuple[int, str]]:
    """Those that were set aside, and whose pages no other report has taken."""
    found = db.execute("SELECT id, name FROM reports WHERE id NOT IN (SELECT id FROM listed_reports) ORDER BY name")
    return [(report_id, name) for report_id, name in found.fetchall() if loose_pages(db, report_id)]


def loose_pages(db: Connection, report_id: int) -> list[int]:
    """The pages that a hidden report last had, unless any is in use."""
    query = (
        "SELECT page_id FROM arranged_pages WHERE report_id = ?1 AND is_former AND action_id = "
        "(SELECT max(id) FROM arrangements JOIN actions_in_force ON id = action_id WHERE arrangements.report_id = ?1) "
        "ORDER BY position"
    )
    pages = [page_id for (page_id,) in db.execute(query, (report_id,))]
    is_used = any(db.execute("SELECT 1 FROM report_pages WHERE page_id = ?", (page,)).fetchone() for page in pages)
    return [] if is_used else pages


def _put_pages(db: Connection, report_id: int, action_id: int, is_former: bool) -> None:
    for table in ("report_pages", "row_values", "search_texts", "report_headers", "analyses"):
        db.execute(f"DELETE FROM {table} WHERE report_id = ?", (report_id,))
    db.execute(
        "INSERT INTO report_pages SELECT report_id, position, page_id FROM arranged_pages "
        "WHERE report_id = ? AND action_id = ? AND is_former = ?",
        (report_id, action_id, is_former),
    )
    progress.outdate_counts(db, [report_id])
