"""Pages that were cut from a page that several reports share. The whole page stays, for an undo or a join."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from sqlite3 import Connection

from abstractor.reading.formats.files import render_page
from abstractor.reading.formats.part_pictures import part_picture
from abstractor.reading.layers import Replacement
from abstractor.reading.page import Page
from abstractor.reading.page_parts import PagePart, Spans, joined
from abstractor.reading.scan import SCAN_SCALE
from abstractor.spans import Span
from abstractor.study.storage.queries import listed
from abstractor.study.tables import documents

Edits = list[tuple[int, Replacement]]  # each with the id of its page


@dataclass(frozen=True, slots=True)
class Cut:
    """A part that is ready to be saved."""

    part: PagePart
    page: Page
    picture: bytes | None


def cut_page(source: documents.PageSource, parts: Sequence[Spans]) -> list[Cut]:
    image = render_page(source.content, source.position, source.page, SCAN_SCALE)
    cut = [PagePart(source.page, spans) for spans in parts]
    return [Cut(part, *part_picture(part, image)) if image else Cut(part, part.page(), None) for part in cut]


def add_part(db: Connection, whole_id: int, cut: Cut) -> int:
    (file_id,) = db.execute("SELECT file_id FROM pages WHERE id = ?", (whole_id,)).fetchone()
    (position,) = db.execute("SELECT min(min(position), 0) - 1 FROM pages WHERE file_id = ?", (file_id,)).fetchone()
    page_id = documents.add_page(db, file_id, position, cut.page)
    db.execute("INSERT INTO page_parts VALUES (?, ?, ?)", (page_id, whole_id, json.dumps(cut.part.spans)))
    db.execute("INSERT INTO part_pictures VALUES (?, ?)", (page_id, cut.picture or b""))
    return page_id


def made_whole(db: Connection, page_ids: Sequence[int], edits: Edits) -> tuple[list[int], Edits]:
    """With the whole page in place of all its parts, where they follow each other. Also returns its edits."""
    wholes = dict(db.execute(f"SELECT page_id, whole_id FROM page_parts WHERE page_id IN {listed(page_ids)}"))
    pages: list[int] = []
    added: Edits = []
    for whole_id, group in groupby(page_ids, wholes.get):
        run = list(group)
        if whole_id and (carried := _edits_of_whole(db, whole_id, run, edits)) is not None:
            pages.append(whole_id)
            added += [(whole_id, edit) for edit in carried]
        else:
            pages += run
    if pages == list(page_ids):
        return pages, []
    pages, more = made_whole(db, pages, edits + added)
    return pages, added + more


def relatives(db: Connection, page_ids: Collection[int]) -> set[int]:
    """Those pages, what they were cut from, and all else that was ever cut from that."""
    query = (
        f"WITH RECURSIVE found(id) AS (SELECT id FROM pages WHERE id IN {listed(page_ids)} "
        "UNION SELECT whole_id FROM page_parts JOIN found ON page_id = id "
        "UNION SELECT page_id FROM page_parts JOIN found ON whole_id = id) SELECT id FROM found"
    )
    return {page_id for (page_id,) in db.execute(query)}


def _edits_of_whole(db: Connection, whole_id: int, page_ids: list[int], edits: Edits) -> list[Replacement] | None:
    """None if a part is missing, or has a reading or an edit that the whole could not hold."""
    whole = documents.current_page(db, whole_id)
    stored = db.execute(f"SELECT page_id, spans FROM page_parts WHERE page_id IN {listed(page_ids)}")
    parts = {page_id: PagePart(whole, tuple(Span(*span) for span in json.loads(spans))) for page_id, spans in stored}
    together = PagePart(whole, joined(span for part in parts.values() for span in part.spans))
    if not together.holds_all(Span(0, len(whole.text))):
        return None
    if any(documents.current_page(db, page_id).text != part.text for page_id, part in parts.items()):
        return None
    carried = [parts[page_id].carry_back(edit) for page_id, edit in edits if page_id in parts]
    return None if None in carried else list(filter(None, carried))
