"""What people did. Records are only ever added; an undo is one more, and so is a redo."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from sqlite3 import Connection
from typing import Any

from pydantic import BaseModel

from abstractor.reasons import Reason, Why
from abstractor.study.storage.database import timestamp
from abstractor.study.storage.queries import column
from abstractor.study.tables.codebooks import stored_versions
from abstractor.study.tables.selection import Selection

# With the undos of its actions, and the redos of those undos.
_CELL_ACTIONS = """
    WITH RECURSIVE own (id) AS (
        SELECT a.id FROM actions a LEFT JOIN decisions d ON action_id = a.id AND field = :key
        WHERE report_id = :report AND a.row_id = :row
            AND (d.id IS NOT NULL OR field_key = :key OR kind IN ('add_row', 'remove_row'))
        UNION SELECT actions.id FROM actions JOIN own ON undoes = own.id
    )
    SELECT a.id, kind, undoes, reviewer, at, note, verdict, value, empty_reason, seen, selection, override
    FROM own JOIN actions a ON a.id = own.id LEFT JOIN decisions ON action_id = a.id AND field = :key ORDER BY a.id
"""


class ActionKind(StrEnum):
    DECIDE = "decide"
    ACCEPT_IN_BULK = "accept_rest"
    POSTPONE = "postpone"
    NOTE = "note"
    KEEP = "keep"
    ADD_ROW = "add_row"
    REMOVE_ROW = "remove_row"
    EDIT_TEXT = "edit_text"
    READ_PAGE = "read_page"
    SET_TYPE = "set_type"
    CHANGE_FIXES = "change_fixes"
    CHANGE_LESSONS = "change_lessons"
    GIVE_REASON = "give_reason"
    LINK = "link"
    ERASE = "erase"
    UNDO = "undo"
    REDO = "redo"


class Verdict(StrEnum):
    ACCEPT = "accept"
    BULK_ACCEPT = "bulk_accept"
    CORRECT = "correct"
    LEAVE_EMPTY = "leave_empty"


class EmptyReason(StrEnum):
    NOT_STATED = "not stated"
    NOT_APPLICABLE = "not applicable"
    CANNOT_BE_DETERMINED = "cannot be determined"
    ILLEGIBLE = "illegible"


class Seen(BaseModel, frozen=True):
    """The suggestion that a person had before them, in a form that no later extraction can shift."""

    value: str = ""
    raw_text: str = ""
    page: int | None = None
    rule: Reason | None = None
    reasons_to_check: tuple[Reason, ...] = ()


class Override(BaseModel, frozen=True):
    """Why a value stands although it fails cross-checks."""

    checks: tuple[Reason, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class Decision:
    verdict: Verdict
    value: str
    empty_reason: EmptyReason | None
    seen: Seen
    selection: Selection | None
    override: Override | None
    reviewer: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Action:
    id: int
    report_id: int | None  # None where it concerns the whole study
    kind: ActionKind
    row_id: int | None
    field: str | None


@dataclass(slots=True)
class RowHistory:
    """What is in force for one row."""

    decisions: dict[str, Decision] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    postponed: set[str] = field(default_factory=set)
    kept: dict[str | None, str] = field(default_factory=dict)  # by field, a digest of the suggestion turned down
    added: bool = False
    removed: bool = False


def add_action(
    db: Connection,
    report_id: int | None,
    kind: ActionKind,
    reviewer: str,
    row_id: int | None = None,
    key: str | None = None,
    *,
    note: str | None = None,
    undoes: int | None = None,
) -> int:
    (action_id,) = db.execute(
        "INSERT INTO actions (report_id, kind, row_id, field_key, note, undoes, reviewer, at) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        (report_id, kind, row_id, key, note, undoes, reviewer, timestamp()),
    ).fetchone()
    return int(action_id)


def add_decision(
    db: Connection,
    action_id: int,
    row_id: int,
    key: str,
    verdict: Verdict,
    value: str,
    seen: Seen,
    empty_reason: EmptyReason | None = None,
    selection: Selection | None = None,
    override: Override | None = None,
) -> None:
    parts = (part.model_dump_json() if part else None for part in (seen, selection, override))
    db.execute(
        "INSERT INTO decisions (action_id, row_id, field, verdict, value, empty_reason, seen, selection, override) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (action_id, row_id, key, verdict, value, empty_reason, *parts),
    )


def row_histories(db: Connection, report_id: int) -> dict[int, RowHistory]:
    histories: dict[int, RowHistory] = {}
    for kind, row_id, key, note, reviewer, at, verdict, value, reason, seen, selection, override in db.execute(
        "SELECT kind, a.row_id, coalesce(field, field_key), note, reviewer, at, verdict, value, empty_reason, seen, "
        "selection, override FROM actions_in_force a LEFT JOIN decisions ON action_id = a.id "
        "WHERE report_id = ? AND a.row_id IS NOT NULL ORDER BY a.id",
        (report_id,),
    ):
        history = histories.setdefault(row_id, RowHistory())
        if kind in (ActionKind.ADD_ROW, ActionKind.REMOVE_ROW):
            history.added, history.removed = kind == ActionKind.ADD_ROW, kind == ActionKind.REMOVE_ROW
        elif kind == ActionKind.POSTPONE:
            history.postponed.add(key)
        elif kind == ActionKind.NOTE:
            history.notes[key] = note
        elif kind == ActionKind.KEEP:
            history.kept[key] = note
        elif verdict:
            history.postponed.discard(key)
            history.decisions.pop(key, None)  # so that they stay in the order in which they were made
            history.decisions[key] = Decision(
                Verdict(verdict),
                value,
                EmptyReason(reason) if reason else None,
                Seen.model_validate_json(seen),
                Selection.model_validate_json(selection) if selection else None,
                _override(db, row_id, override) if override else None,
                reviewer,
                datetime.fromisoformat(at),
            )
    return histories


def _override(db: Connection, row_id: int, stored: str) -> Override:
    """Formats 1 and 2 name a check by its message, which the study's versions of the codebook still hold."""
    override = Override.model_validate_json(stored)
    if not any(check.code is Why.SENTENCE for check in override.checks):
        return override
    (name,) = db.execute("SELECT codebook FROM report_rows WHERE id = ?", (row_id,)).fetchone()
    known = [check.failure for codebook in stored_versions(db, name) for check in codebook.checks]
    meant = (each for old in override.checks for each in [new for new in known if new.is_among([old])] or [old])
    return Override(checks=tuple(dict.fromkeys(meant)), reason=override.reason)


def undo(db: Connection, reviewer: str) -> Action | None:
    """Takes back the newest action in force, and returns it."""
    found = db.execute("SELECT id FROM actions_in_force ORDER BY id DESC LIMIT 1").fetchone()
    if not found:
        return None
    action = _action(db, found[0])
    if action.kind is ActionKind.ERASE:  # what came before may need pages that are gone
        return None
    add_action(db, action.report_id, ActionKind.UNDO, reviewer, undoes=action.id)
    return action


def redo(db: Connection, reviewer: str) -> Action | None:
    """Takes back the newest undo, unless something else has been done since. Returns what is in force again."""
    found = db.execute(
        "SELECT id, undoes FROM undos_in_force WHERE id > (SELECT max(id) FROM actions WHERE undoes IS NULL) "
        "ORDER BY id DESC LIMIT 1"
    ).fetchone()
    if not found:
        return None
    action = _action(db, found[1])
    add_action(db, action.report_id, ActionKind.REDO, reviewer, undoes=found[0])
    return action


def _action(db: Connection, action_id: int) -> Action:
    query = "SELECT report_id, kind, row_id, field_key FROM actions WHERE id = ?"
    report_id, kind, row_id, key = db.execute(query, (action_id,)).fetchone()
    return Action(action_id, report_id, ActionKind(kind), row_id, key)


def last_action(db: Connection) -> tuple[int, str]:
    found = db.execute("SELECT id, at FROM actions ORDER BY id DESC LIMIT 1").fetchone()
    return (found[0], found[1]) if found else (0, "")


def has_action(db: Connection, action_id: int, at: str) -> bool:
    return bool(column(db, "SELECT 1 FROM actions WHERE id = ? AND at = ?", action_id, at))


def cell_actions(db: Connection, report_id: int, row_id: int, key: str) -> list[Any]:
    return db.execute(_CELL_ACTIONS, {"report": report_id, "row": row_id, "key": key}).fetchall()


def reviewers(db: Connection) -> list[str]:
    return column(db, "SELECT DISTINCT reviewer FROM actions")


def review_period(db: Connection) -> tuple[int, str, str]:
    """How many people have decided values, from when, and until when."""
    query = "SELECT count(DISTINCT reviewer), min(at), max(at) FROM actions_in_force"
    people, first, last = db.execute(f"{query} WHERE id IN (SELECT action_id FROM decisions)").fetchone()
    return people, first, last


def reports_with_decided(db: Connection, codebook: str, keys: Collection[str]) -> list[int]:
    """Those with a row in which all these fields are decided."""
    query = (
        "SELECT DISTINCT reports.id FROM decisions JOIN actions_in_force a ON a.id = action_id "
        "JOIN report_rows r ON r.id = decisions.row_id JOIN listed_reports reports ON reports.id = r.report_id "
        "WHERE reports.codebook = ?1 AND r.codebook = ?1 AND field IN (SELECT value FROM json_each(?2)) "
        "GROUP BY r.id HAVING count(DISTINCT field) = ?3"
    )
    return column(db, query, codebook, json.dumps(list(keys)), len(keys))
