"""Carrying out answers: links, splits and joins. Whatever is answered together is one step for undo."""

from collections.abc import Collection, Sequence
from sqlite3 import Connection

from abstractor.linking.model import SPLIT_TOPICS, Change, Decide, Join, SetAside, Setting, Split
from abstractor.pipeline import report_type
from abstractor.study.batches import reviews
from abstractor.study.patients.links import link_study
from abstractor.study.patients.splitting import OTHER_PAGES, OUT_OF_DATE, PreparedSplit
from abstractor.study.storage.settings import keep_setting
from abstractor.study.study import Refused, Study
from abstractor.study.tables import arrangements, codebooks, documents, history, page_parts, patients
from abstractor.study.tables.caches import progress
from abstractor.study.tables.history import ActionKind
from abstractor.study.tables.reports import name_of


def apply_changes(study: Study, changes: Sequence[Change]) -> None:
    """The reports whose pages change are outdated afterwards."""
    splits = {change: PreparedSplit(study, change) for change in changes if isinstance(change, Split)}
    # What a new version of the program changes is told from what an addendum changes by coming first.
    list(reviews(study, [change.into for change in changes if isinstance(change, Join)]))
    with study.database.transaction() as db:
        for name, value in (change for change in changes if isinstance(change, Setting)):
            keep_setting(db, name, value)
        if all(isinstance(change, Setting) for change in changes):
            return
        action_id = history.add_action(db, None, ActionKind.LINK, study.reviewer)
        for change in changes:
            if isinstance(change, Decide):
                _decide(db, action_id, change)
            elif isinstance(change, Split):
                splits[change].save(db, action_id)
            elif isinstance(change, Join):
                _join(db, action_id, change)
            elif isinstance(change, SetAside):
                _set_aside(db, action_id, change.report_id)
        codebooks.apply_type_changes(db, action_id, is_undone=False)


def bring_back(study: Study, report_id: int, positions: Collection[int] = ()) -> None:
    """A report that was set aside, or only those of its pages, as a report of their own."""
    known = study.codebooks()
    with study.database.transaction() as db:
        pages = arrangements.loose_pages(db, report_id)
        if not pages or any(at not in range(len(pages)) for at in positions):
            raise Refused(OUT_OF_DATE)
        action_id = history.add_action(db, None, ActionKind.LINK, study.reviewer)
        if len(set(positions)) in (0, len(pages)):
            arrangements.arrange(db, action_id, {report_id: pages})
            return
        taken = [page for at, page in enumerate(pages) if at in positions]
        codebook = report_type("\f".join(documents.current_page(db, page).text for page in taken), known)
        codebooks.store_if_new(db, codebook)
        name = f"{name_of(db, report_id).removesuffix(OTHER_PAGES)} page {documents.page_number(db, taken[0])}"
        own = documents.add_empty_report(db, name, codebook.name if codebook else None)
        left = [page for page in pages if page not in taken]
        arrangements.arrange(db, action_id, {report_id: left, own: taken}, set_aside=[report_id])


def accept_splits(study: Study) -> int:
    """Every proposed one. Returns the number of reports that were split."""
    splits = [each.answers[0].changes[0] for each in link_study(study).questions if each.topic in SPLIT_TOPICS]
    apply_changes(study, splits)
    return len(splits)


def join_addenda(study: Study, new: Collection[int]) -> list[tuple[str, str]]:
    """Where identifiers are equal and one of the two reports is new. Returns each addendum's name, and its report's."""
    linking = link_study(study)
    joins = [
        change
        for question in linking.questions
        if question.is_sure and any(report_id in new for report_id in (*question.reports, *question.shown))
        for change in question.answers[0].changes
        if isinstance(change, Join)
    ]
    # Of several that would take one report's place, only a person can tell the newest.
    replaced = [join.into for join in joins if join.replaces]
    joins = [join for join in joins if join.into not in replaced or sum(each.into == join.into for each in joins) == 1]
    apply_changes(study, joins)
    list(reviews(study, [join.into for join in joins]))
    return [(linking.reports[join.report_id].name, linking.reports[join.into].name) for join in joins]


def _decide(db: Connection, action_id: int, change: Decide) -> None:
    patients.add_link_decision(db, action_id, change)
    if change.choice == change.report_id:  # its values were marked as perhaps another report's
        progress.outdate_counts(db, [change.report_id])


def _join(db: Connection, action_id: int, join: Join) -> None:
    own, added = arrangements.page_ids(db, join.into), arrangements.page_ids(db, join.report_id)
    if not own or not added or join.into == join.report_id:
        raise Refused(OUT_OF_DATE)
    edits = arrangements.edits_of(db, join.into) + arrangements.edits_of(db, join.report_id)
    pages, edits = page_parts.made_whole(db, added if join.replaces else own + added, edits)
    arrangements.arrange(db, action_id, {join.into: pages, join.report_id: []}, new_edits=edits)


def _set_aside(db: Connection, action_id: int, report_id: int) -> None:
    if pages := arrangements.page_ids(db, report_id):
        arrangements.arrange(db, action_id, {report_id: pages}, set_aside=[report_id])
