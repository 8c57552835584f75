"""Finding words, in one report or in all. What is typed is never a pattern, and case and spacing do not count."""

import re
from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from abstractor.spans import Span
from abstractor.study.storage.queries import column

_BEFORE, _AFTER = 50, 160  # characters of context


class Hit(NamedTuple):
    report_id: int
    report: str
    times: int
    context: str
    span: Span  # in the context


def occurrences(words: str, text: str) -> list[Span]:
    pattern = r"\s+".join(map(re.escape, words.split()))
    return [Span(*match.span()) for match in re.finditer(pattern, text, re.IGNORECASE)] if pattern else []


def save_text(db: Connection, report_id: int, text: str) -> None:
    saved = report_id, text
    if db.execute("SELECT * FROM search_texts WHERE report_id = ?", (report_id,)).fetchone() != saved:
        db.execute("INSERT OR REPLACE INTO search_texts VALUES (?, ?)", saved)


def text_of(db: Connection, report_id: int) -> str:
    return next(iter(column(db, "SELECT text FROM search_texts WHERE report_id = ?", report_id)), "")


def reports_matching(db: Connection, pattern: re.Pattern[str]) -> list[tuple[int, str]]:
    found = db.execute("SELECT id, name, text FROM reports JOIN search_texts ON report_id = id ORDER BY name")
    return [(report_id, name) for report_id, name, text in found if pattern.search(text)]


def hits(db: Connection, words: str, report_ids: range) -> Iterator[Hit]:
    """Reads every text. An index of whole words would miss the N1a in pT2N1a, and take 1.5 for 1,5."""
    wanted = _folded(" ".join(words.split()))
    for report_id, name, text in db.execute(
        "SELECT id, name, text FROM search_texts JOIN reports ON id = report_id WHERE report_id >= ? AND report_id < ?",
        (report_ids.start, report_ids.stop),
    ):
        if (at := (folded := _folded(text)).find(wanted)) >= 0:
            start = text.rfind(" ", 0, max(at - _BEFORE, 0)) + 1
            context = text[start : at + len(wanted) + _AFTER]
            yield Hit(report_id, name, folded.count(wanted), context, Span(at - start, at - start + len(wanted)))


def _folded(text: str) -> str:
    return text.replace("İ", "I").lower()  # the one letter whose lower case is longer, which would shift offsets
