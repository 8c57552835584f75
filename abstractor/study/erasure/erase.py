"""Erasing a patient. Unlike everything else that is done to a study, this deletes history, and cannot be undone."""

from collections import defaultdict
from collections.abc import Collection
from itertools import compress
from sqlite3 import Connection

from abstractor.linking.headers.header import Header, read_headers, whole_header
from abstractor.study.erasure.identifiers import identifiers_of
from abstractor.study.erasure.plan import Plan
from abstractor.study.storage.compacting import ask_for_compacting
from abstractor.study.storage.queries import rewriting_history
from abstractor.study.study import Study
from abstractor.study.tables import arrangements, documents, history, page_parts
from abstractor.study.tables.caches import progress
from abstractor.study.tables.erasing import erased_pages, quotations, scrubbing
from abstractor.study.tables.erasing.finders import Finder
from abstractor.study.tables.history import ActionKind
from abstractor.study.tables.reports import listed_ids, name_of
from abstractor.study.tables.unused_identifiers import forget_unused_identifiers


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
        files = erased_pages.files_of(db, pages)
        neighbours, former_holders = erased_pages.reports_from(db, files), erased_pages.former_holders(db, pages)
        outdated = former_holders | scrubbing.reports_that_show(db, identifiers)
        quotations.forget_taught_words(db, reports, pages, identifiers.in_values)
        for report_id in former_holders - reports:
            quotations.forget_former_pages(db, report_id, pages)
        quotations.forget_in_notes(db, plan.identifier_pattern, former_holders - reports)
        erased_pages.delete(db, reports, pages)
        scrubbing.forget_identifiers(db, identifiers)
        forget_unused_identifiers(db)
        scrubbing.forget_in_paths(db, identifiers, neighbours, files)
        scrubbing.forget_in_records(db, identifiers)
        progress.outdate_counts(db, neighbours)
        progress.clear_caches(db, outdated)
        erased_pages.forget_keyword_tags(db, former_holders)
        history.add_action(db, None, ActionKind.ERASE, study.reviewer)
        ask_for_compacting(db, without_backups=not keep_backups)
        mentioning = _mentioning(db, plan, identifiers.anywhere)
    study.database.compact()
    return mentioning


def _mentioning(db: Connection, plan: Plan, identifiers: Finder) -> list[str]:
    mention = plan.mention_pattern  # also of a namesake, who may be the same person under another number
    return erased_pages.reports_whose_pages(db, lambda text: identifiers.finds(text) or bool(mention.search(text)))


def _with_hidden(db: Connection, plan: Plan, reports: set[int]) -> tuple[set[int], list[list[int]]]:
    """The reports' pages, with the copies and versions that were set aside.

    Then come other patients' pages that were set aside among those.
    """
    pages = {page_id for report_id in reports for page_id in arrangements.page_ids(db, report_id)}
    readings = erased_pages.later_readings(db)
    later = {page_id: text for page_id, text in readings if not _is_anonymous(read_headers(text))}
    loose: dict[int, dict[int, str]] = defaultdict(dict)
    holders = arrangements.unused_pages(db)
    for page_id, text in erased_pages.first_readings(db, holders):
        loose[holders[page_id]][page_id] = later.get(page_id, text)
    spared = []
    for holder, texts in loose.items():
        headers = read_headers("\f".join(texts.values()))
        is_theirs_by_name = _is_anonymous(headers) and plan.identifier_pattern.search(name_of(db, holder))
        if holder in reports or any(map(plan.is_theirs, headers)) or is_theirs_by_name:
            strangers = list(compress(texts, plan.are_anothers(headers, texts.values())))
            pages.update(texts.keys() - strangers)
            spared += [strangers] if strangers else []
    return pages, spared


def _former_cuts(db: Connection, pages: set[int]) -> set[int]:
    """The whole of a page that they shared, and its parts from splits that were undone. Each may show them too."""
    current = arrangements.pages_in_use(db).union(arrangements.unused_pages(db))
    return page_parts.relatives(db, pages) - current


def _emptied(db: Connection, pages: set[int], spared: list[list[int]]) -> set[int]:
    """The hidden reports that once had those pages, and now keep no others."""
    gone = pages.union(*spared)
    concerned = erased_pages.former_holders(db, pages) - listed_ids(db)
    holders = {holder for page_id, holder in arrangements.unused_pages(db).items() if page_id not in gone}
    return {each for each in concerned - holders if gone.issuperset(arrangements.loose_pages(db, each))}


def _is_anonymous(headers: tuple[Header, ...]) -> bool:
    whole = whole_header(headers)
    return not (whole.record_numbers or whole.name)


def _set_aside_anew(db: Connection, page_ids: list[int], reviewer: str) -> None:
    """As a report of their own, which can be brought back."""
    report_id = documents.add_empty_report(db, "Pages kept from an erasure", None)
    action_id = history.add_action(db, None, ActionKind.LINK, reviewer)
    arrangements.arrange(db, action_id, {report_id: page_ids}, set_aside=[report_id])
