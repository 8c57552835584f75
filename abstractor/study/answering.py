"""Carrying out answers: links, splits and joins. Whatever is answered together is one step for undo."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from sqlite3 import Connection

from abstractor.linking.model import SPLIT_TOPICS, Change, Decide, Join, Patient, SetAside, Setting, Split, When
from abstractor.pipeline import report_type
from abstractor.study import arranging, codebooks, documents, history
from abstractor.study.collection import ReportRemoved
from abstractor.study.history import ActionKind
from abstractor.study.links import link_study
from abstractor.study.settings import keep_setting
from abstractor.study.study import Refused, Study

_OUT_OF_DATE = "Those reports have changed meanwhile. Look at the question again."


def apply_changes(study: Study, changes: Sequence[Change]) -> None:
    """The reports whose pages change are outdated afterwards."""
    types = {change: _types_of_parts(study, change) for change in changes if isinstance(change, Split)}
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
                _split(study, db, action_id, change, types[change])
            elif isinstance(change, Join):
                _join(db, action_id, change)
            elif isinstance(change, SetAside):
                arranging.arrange(db, action_id, {change.report_id: []})
        codebooks.apply_type_changes(db, action_id, is_undone=False)


def bring_back(study: Study, report_id: int) -> None:
    with study.database.transaction() as db:
        if not (pages := arranging.loose_pages(db, report_id)):
            raise Refused(_OUT_OF_DATE)
        arranging.arrange(db, history.add_action(db, None, ActionKind.LINK, study.reviewer), {report_id: pages})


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
    for join in joins:
        with suppress(ReportRemoved):
            study.review(join.into)
    return [(linking.reports[join.report_id].name, linking.reports[join.into].name) for join in joins]


def _decide(db: Connection, action_id: int, change: Decide) -> None:
    choice = change.choice
    about = "patient" if isinstance(choice, Patient) else "when" if isinstance(choice, When) else "apart"
    db.execute(
        "INSERT INTO link_decisions VALUES (?, ?, ?, ?)", (action_id, change.report_id, about, json.dumps(choice))
    )


def _types_of_parts(study: Study, split: Split) -> list[str | None]:
    """A type that was worked under stays with the first part, and so do its decisions."""
    review, known = study.review(split.report_id), study.codebooks()
    pages = review.text.text.split("\f")
    if sorted(page for part in split.parts for page in part) != list(range(len(pages))):
        raise Refused(_OUT_OF_DATE)
    if review.codebook and review.codebook.keywords:  # a person chose it, and it fits any organ
        return [review.codebook.name for _ in split.parts]
    found = [report_type("\f".join(pages[page] for page in part), known) for part in split.parts]
    if not found[0] or any(row.decided for row in review.rows):
        found[0] = review.codebook
    return [codebook.name if codebook else None for codebook in found]


def _split(study: Study, db: Connection, action_id: int, split: Split, types: Sequence[str | None]) -> None:
    pages = arranging.page_ids(db, split.report_id)
    (name,) = db.execute("SELECT name FROM reports WHERE id = ?", (split.report_id,)).fetchone()
    for codebook in study.codebooks():
        if codebook.name in types and not codebooks.stored_codebook(db, codebook.name):
            codebooks.store_codebook(db, codebook)
    codebooks.add_type_changes(db, action_id, [split.report_id], types[0])
    wanted = {split.report_id: [pages[page] for page in split.parts[0]]}
    for part, codebook_name in zip(split.parts[1:], types[1:], strict=True):
        own_name = f"{name} page {part[0] + 1:0{len(str(len(pages)))}}"
        wanted[documents.add_empty_report(db, own_name, codebook_name)] = [pages[page] for page in part]
    arranging.arrange(db, action_id, wanted)


def _join(db: Connection, action_id: int, join: Join) -> None:
    own, added = arranging.page_ids(db, join.into), arranging.page_ids(db, join.report_id)
    if not own or not added or join.into == join.report_id:
        raise Refused(_OUT_OF_DATE)
    arranging.arrange(db, action_id, {join.into: added if join.replaces else own + added, join.report_id: []})
