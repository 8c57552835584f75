"""Erasing a patient. Unlike everything else that is done to a study, this deletes history, and cannot be undone."""

from collections import defaultdict
from collections.abc import Collection
from itertools import compress
from sqlite3 import Connection

from abstractor.linking.headers.header import Header, read_headers, whole_header
from abstractor.reading.blanking import keep_only
from abstractor.reading.page import Method
from abstractor.study.erasure import scrubbing as erasure_names
from abstractor.study.erasure import traces as erasure_traces
from abstractor.study.erasure.identifiers import Finder, identifiers_of
from abstractor.study.erasure.plan import Plan
from abstractor.study.review import moving_pages as arranging
from abstractor.study.review import progress
from abstractor.study.storage.cascading import delete_with_dependants, listed, rewriting_history
from abstractor.study.storage.compacting import ask_for_compacting
from abstractor.study.study import Study
from abstractor.study.tables import documents, history, page_parts
from abstractor.study.tables.history import ActionKind
from abstractor.study.tables.unused_identifiers import forget_unused_identifiers

_EVER_HELD = "(SELECT report_id, page_id FROM report_pages UNION SELECT report_id, page_id FROM arranged_pages)"


def erase(study: Study, plan: Plan, report_ids: Collection[int], keep_backups: bool = False) -> list[str]:
    """All or nothing. Of the patient, the study keeps only that someone erased one, and when.

    Returns the names of other patients' reports, set aside or not, whose own pages mention them.
    """
    with study.database.transaction() as db, rewriting_history(db):
        reports = set(report_ids)
        pages, spared = _with_hidden(db, plan, reports)
        identifiers = identifiers_of(db, plan, reports, pages)
        pages |= _former_cuts(db, pages)
        reports |= _emptied(db, pages, spared)
        for page_ids in spared:
            _set_aside_anew(db, page_ids, study.reviewer)
        files = _column(db, f"SELECT file_id FROM pages WHERE id IN {listed(pages)}")
        neighbours = _column(
            db, f"SELECT report_id FROM {_EVER_HELD} JOIN pages ON id = page_id WHERE file_id IN {listed(files)}"
        )
        former_holders = _column(db, f"SELECT report_id FROM arranged_pages WHERE page_id IN {listed(pages)}")
        outdated = former_holders | erasure_names.reports_that_show(db, plan, identifiers)
        erasure_traces.forget_taught_words(db, reports, pages, identifiers.in_values)
        for report_id in former_holders - reports:
            erasure_traces.forget_former_pages(db, report_id, pages)
        erasure_traces.forget_in_notes(db, plan.identifier_pattern, former_holders - reports)
        _keep_readings_of_other_pages(db, reports, pages)
        delete_with_dependants(db, "reports", f"id IN {listed(reports)}")
        for file_id in files:
            _erase_pages(db, file_id, pages)
        erasure_names.forget_identifiers(db, plan, identifiers)
        forget_unused_identifiers(db)
        erasure_names.forget_in_paths(db, plan, identifiers, neighbours, files)
        erasure_names.forget_in_records(db, identifiers)
        progress.outdate_counts(db, outdated | neighbours)
        for table in erasure_names.CACHES:
            db.execute(f"DELETE FROM {table} WHERE report_id IN {listed(outdated)}")
        for table in ("keyword_tags", "keyword_model_reports"):  # made from those pages
            db.execute(f"DELETE FROM {table} WHERE report_id IN {listed(former_holders)}")
        history.add_action(db, None, ActionKind.ERASE, study.reviewer)
        ask_for_compacting(db, without_backups=not keep_backups)
        mentioning = _mentioning(db, plan, identifiers.anywhere)
    study.database.compact()
    return mentioning


def _mentioning(db: Connection, plan: Plan, identifiers: Finder) -> list[str]:
    mention = plan.mention_pattern  # also of a namesake, who may be the same person under another number
    readings = db.execute("SELECT id, text FROM pages UNION ALL SELECT page_id, text FROM page_readings")
    pages = listed(page_id for page_id, text in readings if identifiers.finds(text) or mention.search(text))
    query = f"SELECT DISTINCT name FROM reports JOIN {_EVER_HELD} ON report_id = id WHERE page_id IN {pages} ORDER BY 1"
    return [name for (name,) in db.execute(query)]


def _with_hidden(db: Connection, plan: Plan, reports: set[int]) -> tuple[set[int], list[list[int]]]:
    """The reports' pages, with the copies and versions that were set aside.

    Then come other patients' pages that were set aside among those.
    """
    pages = _column(db, f"SELECT page_id FROM report_pages WHERE report_id IN {listed(reports)}")
    readings = db.execute("SELECT page_id, text FROM page_readings JOIN actions_in_force ON id = action_id ORDER BY id")
    later = {page_id: text for page_id, text in readings if not _is_anonymous(read_headers(text))}
    loose: dict[int, dict[int, str]] = defaultdict(dict)
    holders = arranging.unused_pages(db)
    query = f"SELECT id, text FROM pages WHERE id IN {listed(holders)} ORDER BY file_id, id"
    for page_id, text in db.execute(query):
        loose[holders[page_id]][page_id] = later.get(page_id, text)
    spared = []
    for holder, texts in loose.items():
        (name,) = db.execute("SELECT name FROM reports WHERE id = ?", (holder,)).fetchone()
        headers = read_headers("\f".join(texts.values()))
        is_theirs_by_name = _is_anonymous(headers) and plan.identifier_pattern.search(name)
        if holder in reports or any(map(plan.is_theirs, headers)) or is_theirs_by_name:
            strangers = list(compress(texts, plan.are_anothers(headers, texts.values())))
            pages.update(texts.keys() - strangers)
            spared += [strangers] if strangers else []
    return pages, spared


def _former_cuts(db: Connection, pages: set[int]) -> set[int]:
    """The whole of a page that they shared, and its parts from splits that were undone. Each may show them too."""
    current = _column(db, "SELECT page_id FROM report_pages").union(arranging.unused_pages(db))
    return page_parts.relatives(db, pages) - current


def _emptied(db: Connection, pages: set[int], spared: list[list[int]]) -> set[int]:
    """The hidden reports that once had those pages, and now keep no others."""
    gone = pages.union(*spared)
    hidden = _column(db, "SELECT id FROM reports EXCEPT SELECT id FROM listed_reports")
    concerned = hidden & _column(db, f"SELECT report_id FROM arranged_pages WHERE page_id IN {listed(pages)}")
    holders = {holder for page_id, holder in arranging.unused_pages(db).items() if page_id not in gone}
    return {each for each in concerned - holders if gone.issuperset(arranging.loose_pages(db, each))}


def _is_anonymous(headers: tuple[Header, ...]) -> bool:
    whole = whole_header(headers)
    return not (whole.record_numbers or whole.name)


def _set_aside_anew(db: Connection, page_ids: list[int], reviewer: str) -> None:
    """As a report of their own, which can be brought back."""
    report_id = documents.add_empty_report(db, "Pages kept from an erasure", None)
    action_id = history.add_action(db, None, ActionKind.LINK, reviewer)
    arranging.arrange(db, action_id, {report_id: page_ids}, set_aside=[report_id])


def _keep_readings_of_other_pages(db: Connection, reports: set[int], pages: set[int]) -> None:
    """A page may have been read again while it was part of an erased report. That, and any undo of it, stays."""
    theirs = f"SELECT id FROM actions WHERE report_id IN {listed(reports)}"
    db.execute(f"DELETE FROM text_edits WHERE action_id IN ({theirs})")  # such a step repeats the other pages' edits
    db.execute(
        f"WITH RECURSIVE kept(id) AS (SELECT action_id FROM page_readings WHERE page_id NOT IN {listed(pages)} "
        "UNION SELECT actions.id FROM actions JOIN kept ON undoes = kept.id) "
        f"UPDATE actions SET report_id = NULL WHERE report_id IN {listed(reports)} AND id IN kept"
    )


def _erase_pages(db: Connection, file_id: int, pages: set[int]) -> None:
    delete_with_dependants(db, "pages", f"file_id = {file_id:d} AND id IN {listed(pages)}")
    kept = documents.file_pages(db, file_id)
    if not kept:
        delete_with_dependants(db, "files", f"id = {file_id:d}")
        return
    kept = {position: page for position, page in kept.items() if position >= 0}
    if all(page.method is Method.TEXT for page in kept.values()):  # like parts, they are never drawn from the file
        content = "\f".join(page.text for page in kept.values()).encode(errors="replace")
    else:
        content = keep_only(db.execute("SELECT content FROM files WHERE id = ?", (file_id,)).fetchone()[0], kept)
    # The digest stays the original's, so that importing the same folder again does not bring the patient back.
    db.execute("UPDATE files SET content = ? WHERE id = ?", (content, file_id))


def _column(db: Connection, query: str) -> set[int]:
    return {value for (value,) in db.execute(query)}
