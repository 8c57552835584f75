"""What the study's merges have written, by which a later one knows its own cells from those typed by hand."""

import json
from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection

from abstractor.exchange.registry.traces import REMOVED, Trace

_Stored = tuple[int, str, str]  # row, row key and tokens
_TRACES = """SELECT row_id, name, mark, tokens FROM merged_rows
    JOIN report_rows ON report_rows.id = row_id JOIN reports ON reports.id = report_id"""
_UNDONE = """SELECT d.row_id, field FROM undos_in_force u JOIN decisions d ON d.action_id = u.undoes"""


def stored_traces(db: Connection) -> list[Trace]:
    undone: dict[int, frozenset[str]] = defaultdict(frozenset)
    for row_id, key in db.execute(_UNDONE):
        undone[row_id] |= {key}
    found = [
        *db.execute(_TRACES),
        *db.execute("SELECT ?, 'A removed report', mark, digests FROM removed_merges", (REMOVED,)),
    ]
    return [Trace(row_id, name, row_key, json.loads(tokens), undone[row_id]) for row_id, name, row_key, tokens in found]


def set_of(traces: Iterable[Trace]) -> set[_Stored]:
    return {(each.row_id, each.row_key, json.dumps(each.tokens)) for each in traces}


def keep_traces(db: Connection, traces: Iterable[_Stored]) -> None:
    db.executemany("INSERT INTO merged_rows SELECT id, ?2, ?3 FROM report_rows WHERE id = ?1", traces)


def drop_traces(db: Connection, traces: Iterable[_Stored]) -> None:
    db.executemany("DELETE FROM merged_rows WHERE row_id = ? AND mark = ? AND tokens = ?", traces)


def outlive_report(db: Connection, report_id: int) -> None:
    """Before a report is removed. Nothing that stays says whose it was."""
    for row_id, name, row_key, tokens in db.execute(f"{_TRACES} WHERE report_id = ?", (report_id,)).fetchall():
        left = Trace(row_id, name, row_key, json.loads(tokens)).removed()
        db.execute("INSERT INTO removed_merges VALUES (?, ?)", (left.row_key, json.dumps(left.tokens)))
