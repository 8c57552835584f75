"""What reviewers taught. Each record holds the whole list, so that an undo only has to pass over it."""

from collections.abc import Iterable
from functools import lru_cache
from sqlite3 import Connection

from pydantic import TypeAdapter

from abstractor.learning.lesson import Lesson

_LESSONS = TypeAdapter(tuple[Lesson, ...])
_parse = lru_cache(maxsize=4)(_LESSONS.validate_json)


def in_force(db: Connection) -> tuple[Lesson, ...]:
    query = "SELECT lessons FROM lessons CROSS JOIN actions_in_force ON id = action_id ORDER BY action_id DESC LIMIT 1"
    found = db.execute(query).fetchone()
    return _parse(found[0]) if found else ()


def add_change(db: Connection, action_id: int, lessons: Iterable[Lesson]) -> None:
    db.execute("INSERT INTO lessons VALUES (?, ?)", (action_id, _LESSONS.dump_json(tuple(lessons)).decode()))


def reports_concerned(db: Connection, before: Iterable[Lesson]) -> list[int]:
    """By the change from `before` to what is now in force."""
    names = {lesson.codebook for lesson in set(before).symmetric_difference(in_force(db))}
    return [report_id for report_id, name in db.execute("SELECT id, codebook FROM reports") if name in names]
