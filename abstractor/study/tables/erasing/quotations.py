"""Words of an erased patient's pages that have found their way into records that stay."""

import json
import re
from collections.abc import Collection
from sqlite3 import Connection

from abstractor.extraction.matching.tokens import tokenize
from abstractor.extraction.rows.specimen_keys import SpecimenKey
from abstractor.study.storage.queries import listed
from abstractor.study.tables import documents
from abstractor.study.tables.erasing.erased_pages import readings_of
from abstractor.study.tables.erasing.finders import ERASED, Finder
from abstractor.study.tables.history import Seen
from abstractor.study.tables.selection import Selection


def forget_taught_words(db: Connection, reports: Collection[int], pages: Collection[int], identifiers: Finder) -> None:
    """Lessons and fixes that name the patient, or whose words stand in these reports and in no other."""
    records = {action_id: json.loads(lessons) for action_id, lessons in db.execute("SELECT * FROM lessons")}
    fixes = db.execute("SELECT action_id, wrong, coalesce(mended, '') FROM fixes").fetchall()
    taught = {lesson.get("words", "") for record in records.values() for lesson in record} | {f[1] for f in fixes}
    texts = (
        "SELECT text FROM pages WHERE id {0} IN {1} UNION ALL SELECT text FROM page_readings WHERE page_id {0} IN {1} "
        "UNION ALL SELECT text FROM search_texts WHERE report_id {0} IN {2}"
    )
    theirs = _plain(" ".join(text for (text,) in db.execute(texts.format("", listed(pages), listed(reports)))))
    unique = {words for words in taught if _plain(words) and _plain(words) in theirs}
    for (text,) in db.execute(texts.format("NOT", listed(pages), listed(reports))):
        if not unique:
            break
        plain = _plain(text)
        unique = {words for words in unique if _plain(words) not in plain}
    unique.update(filter(identifiers.finds, taught), (wrong for _, wrong, mended in fixes if identifiers.finds(mended)))
    for action_id, record in records.items():
        kept = [lesson for lesson in record if lesson.get("words") not in unique]
        db.execute("UPDATE lessons SET lessons = ? WHERE action_id = ?", (json.dumps(kept), action_id))
    db.execute(f"DELETE FROM fixes WHERE action_id IN {listed(each for each, wrong, _ in fixes if wrong in unique)}")


def forget_former_pages(db: Connection, report_id: int, pages: Collection[int]) -> None:
    """A report that once held those pages may quote them in its edits, evidence and second reading."""
    in_force = documents.packed(documents.edits_in_force(db, report_id))
    own_actions = "action_id IN (SELECT id FROM actions WHERE report_id = ?)"
    db.execute(f"UPDATE text_edits SET replacements = ? WHERE {own_actions}", (in_force, report_id))
    db.execute("UPDATE arrangements SET edits = ? WHERE report_id = ?", (in_force, report_id))
    for rowid, sent in db.execute(
        "SELECT rowid, pages FROM sample_reports WHERE report_id = ?", (report_id,)
    ).fetchall():
        if any(int(page_id) in pages for page_id in sent.split()):
            db.execute("DELETE FROM sample_reports WHERE rowid = ?", (rowid,))

    query = (
        "SELECT text FROM search_texts WHERE report_id = ?1 UNION SELECT text FROM arranged_pages "
        f"JOIN pages ON id = page_id WHERE report_id = ?1 AND id NOT IN {listed(pages)}"
    )
    texts = [text for (text,) in db.execute(query, (report_id,))]
    own = _plain(" ".join([*texts, *(page.text for page in documents.report_pages(db, report_id))]))
    gone = _plain(" ".join(readings_of(db, pages)))

    def is_theirs(words: str) -> bool:
        return _plain(words) in gone and _plain(words) not in own

    def quotes(words: str) -> bool:
        return " " in words and is_theirs(words)

    decisions = f"SELECT id, value, seen, selection FROM decisions WHERE {own_actions}"
    for decision_id, value, seen, selection in db.execute(decisions, (report_id,)).fetchall():
        if quotes(value):
            db.execute("DELETE FROM decisions WHERE id = ?", (decision_id,))
        suggestion = Seen.model_validate_json(seen)
        said = filter(None, (suggestion.rule, *suggestion.reasons_to_check))
        quoting = [reason for reason in said if any(map(is_theirs, reason.quoted()))]
        if _plain(suggestion.raw_text) not in own or quotes(suggestion.value) or quoting:
            rule = None if suggestion.rule in quoting else suggestion.rule
            bare = Seen(value="" if quotes(suggestion.value) else suggestion.value, rule=rule)
            db.execute("UPDATE decisions SET seen = ? WHERE id = ?", (bare.model_dump_json(), decision_id))
        if selection and _plain(Selection.model_validate_json(selection).words) not in own:
            db.execute("UPDATE decisions SET selection = NULL WHERE id = ?", (decision_id,))
    _forget_in_specimen_keys(db, report_id, set(own.split()))


def _forget_in_specimen_keys(db: Connection, report_id: int, own_words: Collection[str]) -> None:
    """A specimen's row is known by its words, and outlasts the page that they stood on."""
    rows = db.execute("SELECT id, found_as FROM report_rows WHERE report_id = ?", (report_id,)).fetchall()
    own_tokens = {token.word for word in own_words for token in tokenize(word)}
    for row_id, found_as in rows:
        if key := SpecimenKey.read(found_as):
            kept = ([word for word in part.split() if word in own_tokens] for part in (key.heading, key.findings))
            bare = SpecimenKey.of_words(key.number, *kept)
            db.execute("UPDATE report_rows SET found_as = ? WHERE id = ?", (str(bare), row_id))


def forget_in_notes(db: Connection, identifiers: re.Pattern[str], reports: Collection[int]) -> None:
    """In what people wrote of reports that once held those pages."""
    for table, column in {"actions": "note", "adjudications": "reason"}.items():
        query = f"SELECT rowid, {column} FROM {table} WHERE report_id IN {listed(reports)} AND {column} != ''"
        cleared = [(identifiers.sub(ERASED, words), rowid) for rowid, words in db.execute(query)]
        db.executemany(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", cleared)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
