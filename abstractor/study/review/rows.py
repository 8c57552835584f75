"""Rows keep their ids, and so their decisions, whatever sides or specimens a later extraction finds."""

from collections.abc import Callable, Sequence
from sqlite3 import Connection

from abstractor.codebook.model import UNKNOWN_SIDE
from abstractor.extraction.matching.tokens import phrase_words
from abstractor.extraction.rows.specimen_keys import SpecimenKey, pair_specimens
from abstractor.study.tables.reports import StoredRow, add_row, set_row_key, stored_rows


def pair_rows(rows: Sequence[StoredRow], keys: Sequence[str]) -> dict[int, str]:
    """For each stored row's id, the key of the extracted row that speaks for it, where one safely can."""
    if specimens := [key for key in map(SpecimenKey.read, keys) if key]:
        return {row_id: str(key) for row_id, key in _pair_specimen_rows(rows, specimens).items()}
    paired: dict[int, str] = {}

    def pair(candidates: Sequence[StoredRow], key_of: Callable[[StoredRow], str]) -> None:
        for row in candidates:
            if row.id not in paired and key_of(row) in keys and key_of(row) not in paired.values():
                paired[row.id] = key_of(row)

    def pair_across_unknown(candidates: Sequence[StoredRow]) -> None:
        lone_rows = [row for row in candidates if row.id not in paired]
        lone_keys = [key for key in keys if key not in paired.values()]
        if len(lone_rows) == len(lone_keys) == 1 and UNKNOWN_SIDE in (lone_rows[0].side, lone_keys[0]):
            paired[lone_rows[0].id] = lone_keys[0]

    worked_on = [row for row in rows if row.holds_work]
    known_keys = {row.found_as for row in rows}
    pair([row for row in worked_on if row.side == row.found_as], lambda row: row.side)
    # A person's side is followed only when the extraction has moved. Otherwise, swapping two rows' sides
    # would also swap the suggestions under their decisions.
    pair([row for row in worked_on if row.found_as not in keys or row.side not in known_keys], lambda row: row.side)
    pair(worked_on, lambda row: row.found_as)
    pair([row for row in rows if row.history.removed], lambda row: row.found_as)
    untouched = [row for row in rows if not row.holds_work and not row.history.removed]
    pair(untouched, lambda row: row.found_as)
    pair_across_unknown([row for row in worked_on if not row.history.added])
    pair_across_unknown(untouched)
    return paired


def _pair_specimen_rows(rows: Sequence[StoredRow], keys: Sequence[SpecimenKey]) -> dict[int, SpecimenKey]:
    by_claim = sorted(rows, key=lambda row: (not (row.holds_work or row.history.removed), row.specimen.number))
    paired = pair_specimens({row.id: row.specimen for row in by_claim if row.specimen.is_from_text}, keys)
    # A specimen that a person added is the newly found one that has the words which they gave it.
    for row in (row for row in rows if row.holds_work and row.id not in paired and not row.specimen.is_from_text):
        given = {w for decision in row.history.decisions.values() for w in phrase_words(decision.value) if w.isalnum()}
        free = [key for key in keys if key not in paired.values()]
        fitting = [key for key in free if given and given <= {*key.heading.split(), *key.findings.split()}]
        if len(fitting) == 1 or (not row.history.added and len(keys) == len(free) == 1):
            paired[row.id] = (fitting or free)[0]
    bare = {row.id: row.specimen for row in by_claim if row.id not in paired and not row.history.added}
    for row_id, key in bare.items():
        if key in keys and key not in paired.values():
            paired[row_id] = key
    return paired


def follow_changed_side(db: Connection, report_id: int, codebook: str, keys: Sequence[str]) -> None:
    """Where the text is the same and only the program is new, one side lost and another found are the same row."""
    rows = stored_rows(db, report_id, codebook)
    paired = pair_rows(rows, keys)
    lost = [row for row in rows if row.holds_work and not row.history.added and row.id not in paired]
    found = [key for key in keys if key not in paired.values()]
    if len(lost) == len(found) == 1:
        set_row_key(db, lost[0].id, found[0])


def place_rows(
    db: Connection, report_id: int, codebook: str, keys: Sequence[str]
) -> list[tuple[StoredRow, str | None]]:
    """The rows to show, each with its extracted row's key, or None where only a person's work keeps it."""
    rows = stored_rows(db, report_id, codebook)
    paired = pair_rows(rows, keys)
    for row in rows:
        key = paired.get(row.id, row.found_as)
        # A known side is kept through "unknown", or left could reach right in two steps.
        if key not in (row.found_as, UNKNOWN_SIDE):
            row.found_as = key
            set_row_key(db, row.id, key)
    for key in keys:
        if key not in paired.values():
            rows.append(add_row(db, report_id, codebook, key))
            paired[rows[-1].id] = key
    rows.sort(key=lambda row: (row.specimen.number, row.id not in paired and row.specimen.number > 0))
    return [
        (row, paired.get(row.id)) for row in rows if row.holds_work or (row.id in paired and not row.history.removed)
    ]
