"""Moving pages between reports. Edits and later readings go with their pages; decisions stay with their report."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from sqlite3 import Connection

from abstractor.study.storage.queries import column
from abstractor.study.tables import documents
from abstractor.study.tables.caches import progress
from abstractor.study.tables.page_parts import Edits

_LAST_ARRANGEMENT = (
    "SELECT max(id) FROM arrangements a CROSS JOIN actions_in_force ON id = action_id WHERE a.report_id = ?1"
)
_KEEPS_WHOLE = "about = 'apart' AND choice = CAST(d.report_id AS TEXT)"


def page_ids(db: Connection, report_id: int) -> list[int]:
    return column(db, "SELECT page_id FROM report_pages WHERE report_id = ? ORDER BY position", report_id)


def edits_of(db: Connection, report_id: int) -> Edits:
    pages = page_ids(db, report_id) or loose_pages(db, report_id)
    return [(pages[edit.page], edit) for edit in documents.edits_in_force(db, report_id)] if pages else []


def arrange(
    db: Connection,
    action_id: int,
    wanted: Mapping[int, Sequence[int]],
    set_aside: Collection[int] = (),
    new_edits: Edits | None = None,
) -> None:
    """Gives each report these pages. One with none, or set aside with its pages, is hidden until that is undone."""
    former = {report_id: page_ids(db, report_id) for report_id in wanted}
    edits = [each for report_id in wanted for each in edits_of(db, report_id)] + (new_edits or [])
    for report_id, pages in wanted.items():
        positions = {page_id: position for position, page_id in enumerate(pages)}
        carried = tuple(replace(edit, page=positions[page_id]) for page_id, edit in edits if page_id in positions)
        db.execute("REPLACE INTO arrangements VALUES (?, ?, ?)", (report_id, action_id, documents.packed(carried)))
        db.execute("DELETE FROM set_aside_arrangements WHERE report_id = ? AND action_id = ?", (report_id, action_id))
        if report_id in set_aside:
            db.execute("INSERT INTO set_aside_arrangements VALUES (?, ?)", (report_id, action_id))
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
    kept_whole = f"SELECT report_id FROM link_decisions d WHERE action_id = ? AND {_KEEPS_WHOLE}"
    progress.outdate_counts(db, column(db, kept_whole, action_id))


def is_kept_whole(db: Connection, report_id: int) -> bool:
    """Whether a person has said that its present pages are all one report."""
    query = (
        "SELECT 1 FROM link_decisions d CROSS JOIN actions_in_force ON id = action_id "
        f"WHERE d.report_id = ?1 AND {_KEEPS_WHOLE} AND id > coalesce(({_LAST_ARRANGEMENT}), 0)"
    )
    return db.execute(query, (report_id,)).fetchone() is not None


def hidden_reports(db: Connection) -> list[tuple[int, str]]:
    """Those that were set aside, and whose pages no other report has taken."""
    found = db.execute("SELECT id, name FROM reports WHERE id NOT IN (SELECT id FROM listed_reports) ORDER BY name")
    return [(report_id, name) for report_id, name in found.fetchall() if loose_pages(db, report_id)]


def loose_pages(db: Connection, report_id: int) -> list[int]:
    """The pages that a report was set aside with. Format 2 took them from it, and gave them to no other."""
    (action_id,) = db.execute(_LAST_ARRANGEMENT, (report_id,)).fetchone()
    holds_them = _is_set_aside(db, report_id, action_id)
    query = "SELECT page_id FROM arranged_pages WHERE report_id = ? AND action_id = ? AND is_former = ?"
    found = db.execute(f"{query} ORDER BY position", (report_id, action_id, not holds_them))
    pages = [page_id for (page_id,) in found]
    taken = (
        "SELECT 1 FROM arranged_pages CROSS JOIN actions_in_force ON id = action_id WHERE page_id = ?1 AND id >= ?2 "
        "AND NOT is_former UNION ALL SELECT 1 FROM report_pages WHERE page_id = ?1 "
        "UNION ALL SELECT 1 FROM pages WHERE id = ?1 AND position < 0"
    )
    return pages if holds_them or not any(db.execute(taken, (page, action_id)).fetchone() for page in pages) else []


def pages_in_use(db: Connection) -> set[int]:
    return set(column(db, "SELECT page_id FROM report_pages"))


def unused_pages(db: Connection) -> dict[int, int]:
    """Each page that is in no listed report, and the one that had it last. Not a page whose parts took its place."""
    wholes = dict(db.execute("SELECT page_id, whole_id FROM page_parts"))

    def lineage(page_id: int) -> list[int]:
        return [wholes[page_id], *lineage(wholes[page_id])] if page_id in wholes else []

    holders: dict[int, int] = {}
    rows = db.execute(
        "SELECT action_id, a.report_id, is_former, page_id FROM arranged_pages a "
        "JOIN actions_in_force ON id = action_id ORDER BY action_id, is_former DESC, a.report_id, position"
    )
    for _, group in groupby(rows, lambda row: row[0]):
        changed = list(group)
        former = {page_id: report_id for _, report_id, is_former, page_id in changed if is_former}
        given = {page_id: report_id for _, report_id, is_former, page_id in changed if not is_former}
        holders |= former
        for page_id, report_id in given.items():
            holders.setdefault(page_id, next((former[each] for each in lineage(page_id) if each in former), report_id))
        cut = {whole for page_id in given for whole in lineage(page_id)}
        for page_id in former:
            if page_id in cut or not given.keys().isdisjoint(lineage(page_id)):
                del holders[page_id]
    in_use = pages_in_use(db)
    return {page_id: report_id for page_id, report_id in holders.items() if page_id not in in_use}


def _is_set_aside(db: Connection, report_id: int, action_id: int) -> bool:
    query = "SELECT 1 FROM set_aside_arrangements WHERE report_id = ? AND action_id = ?"
    return db.execute(query, (report_id, action_id)).fetchone() is not None


def _put_pages(db: Connection, report_id: int, action_id: int, is_former: bool) -> None:
    db.execute("DELETE FROM report_pages WHERE report_id = ?", (report_id,))
    if is_former or not _is_set_aside(db, report_id, action_id):
        db.execute(
            "INSERT INTO report_pages SELECT report_id, position, page_id FROM arranged_pages "
            "WHERE report_id = ? AND action_id = ? AND is_former = ?",
            (report_id, action_id, is_former),
        )
    progress.clear_caches(db, [report_id])
