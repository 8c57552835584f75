"""What the queries of all tables share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Any

_REFERENCES = """
    SELECT child.name, group_concat(key."from"), group_concat(key."to")
    FROM sqlite_schema child, pragma_foreign_key_list(child.name) key
    WHERE child.type = 'table' AND key."table" = ?1 AND child.name != ?1 GROUP BY child.name, key.id
"""
_PRIMARY_KEY = "SELECT group_concat(name) FROM (SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk)"


def column(db: Connection, query: str, *arguments: object) -> list[Any]:
    return [value for (value,) in db.execute(query, arguments)]


def listed(ids: Iterable[int]) -> str:
    """For `IN`."""
    return f"({', '.join(f'{each:d}' for each in ids)})"


def delete_with_dependants(db: Connection, table: str, condition: str) -> None:
    """Rows that refer to their own table have to meet the condition themselves."""
    for child, columns, referred in db.execute(_REFERENCES, (table,)).fetchall():
        referred = referred or db.execute(_PRIMARY_KEY, (table,)).fetchone()[0]
        delete_with_dependants(db, child, f"({columns}) IN (SELECT {referred} FROM {table} WHERE {condition})")
    db.execute(f"DELETE FROM {table} WHERE {condition}")


@contextmanager
def rewriting_history(db: Connection) -> Iterator[None]:
    """Lifts the triggers that keep records from being changed. Within a transaction, so that no crash leaves it so."""
    query = "SELECT name, sql FROM sqlite_schema WHERE type = 'trigger' AND sql LIKE '%RAISE(ABORT%'"
    guards = db.execute(query).fetchall()
    for name, _ in guards:
        db.execute(f"DROP TRIGGER {name}")
    yield
    for _, definition in guards:
        db.execute(definition)
