"""Which version of the program last extracted each report, and what that version changed in its finished work."""

import json
from collections.abc import Set
from sqlite3 import Connection

_TEXT_CHANGED = """
    SELECT 1 FROM actions_in_force WHERE id IN (
        SELECT id FROM actions WHERE report_id = ?1 AND kind IN ('edit_text', 'read_page')
        UNION SELECT action_id FROM arrangements WHERE report_id = ?1
    ) AND id > (SELECT min(id) FROM actions_in_force WHERE report_id = ?1 AND row_id NOT NULL)
"""


def stored(db: Connection, report_id: int) -> tuple[str, set[str]]:
    found = db.execute("SELECT program, changes FROM report_programs WHERE report_id = ?", (report_id,)).fetchone()
    return (found[0], set(json.loads(found[1]))) if found else ("", set())


def save(db: Connection, report_id: int, program: str, changes: Set[str]) -> None:
    db.execute("REPLACE INTO report_programs VALUES (?, ?, ?)", (report_id, program, json.dumps(sorted(changes))))


def has_text_changed_under_work(db: Connection, report_id: int) -> bool:
    return db.execute(_TEXT_CHANGED, (report_id,)).fetchone() is not None
