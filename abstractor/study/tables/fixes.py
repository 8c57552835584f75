"""Misreadings that a person asked to have mended in every report."""

from collections.abc import Iterable, Mapping
from sqlite3 import Connection


def remembered(db: Connection) -> dict[str, str]:
    newest = dict(
        db.execute("SELECT wrong, mended FROM fixes CROSS JOIN actions_in_force ON id = action_id ORDER BY action_id")
    )
    return {wrong: mended for wrong, mended in sorted(newest.items()) if mended is not None}


def add_change(db: Connection, action_id: int, wrong: str, mended: str | None) -> None:
    """Without `mended`, the fix is forgotten."""
    db.execute("INSERT INTO fixes VALUES (?, ?, ?)", (action_id, wrong, mended))


def bearing_on(fixes: Mapping[str, str], texts: Iterable[str]) -> dict[str, str]:
    """The fixes that could change these pages. A new fix then costs only the reports that it concerns."""
    folded = "\f".join(texts).casefold()
    return {wrong: mended for wrong, mended in fixes.items() if _could_occur(wrong, folded)}


def reports_concerned(db: Connection, action_id: int) -> set[int]:
    (wrong,) = db.execute("SELECT wrong FROM fixes WHERE action_id = ?", (action_id,)).fetchone()
    pages = db.execute(
        "SELECT report_id, text FROM pages JOIN report_pages ON page_id = pages.id "
        "UNION ALL SELECT report_id, text FROM page_readings JOIN report_pages USING (page_id)"
    )
    return {report_id for report_id, text in pages if _could_occur(wrong, text.casefold())}


def _could_occur(wrong: str, folded_text: str) -> bool:
    return all(word in folded_text for word in wrong.casefold().split())
