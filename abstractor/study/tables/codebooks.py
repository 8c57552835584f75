"""A study's own copies of its codebooks, so that it opens the same whatever a later version bundles."""

from collections.abc import Iterable
from sqlite3 import Connection

from abstractor.codebook.loading import bundled_names, load_codebook, parsed_codebook
from abstractor.codebook.model import Codebook
from abstractor.codebook.values import parse_typed
from abstractor.errors import AbstractorError
from abstractor.study.storage.settings import keep_setting, setting


class CodebookConflict(AbstractorError):
    pass


def stored_codebook(db: Connection, name: str) -> Codebook | None:
    """The newest of that name. Earlier versions are kept."""
    query = "SELECT source FROM codebooks_in_force WHERE name = ? ORDER BY id DESC LIMIT 1"
    found = db.execute(query, (name,)).fetchone()
    return parsed_codebook(found[0]) if found else None


def stored_codebooks(db: Connection) -> list[Codebook]:
    newest = db.execute("SELECT source, max(id) FROM codebooks_in_force GROUP BY name ORDER BY name")
    return [parsed_codebook(source) for source, _ in newest]


def stored_versions(db: Connection, name: str) -> list[Codebook]:
    query = "SELECT source FROM codebooks_in_force WHERE name = ? ORDER BY id"
    return [parsed_codebook(source) for (source,) in db.execute(query, (name,))]


def store_codebook(db: Connection, codebook: Codebook, action_id: int | None = None) -> None:
    """Undoing the action brings the earlier version back."""
    earlier = stored_codebook(db, codebook.name)
    if not earlier or earlier.source != codebook.source:
        _check_holds_decisions(db, codebook)
        db.execute(
            "INSERT INTO codebooks (name, title, source, action_id) VALUES (?, ?, ?, ?)",
            (codebook.name, codebook.title, codebook.source, action_id if earlier else None),
        )
        bundled = load_codebook(codebook.name) if codebook.name in bundled_names() else codebook
        if bundled.bundled == codebook.bundled and bundled.source != codebook.source:
            keep_setting(db, _edited_from(codebook), bundled.source)


def edited_from(db: Connection, codebook: Codebook) -> list[Codebook]:
    """The bundled codebook as it was, by which an update tells a person's changes. The study may never have used it."""
    return [parsed_codebook(source) for source in filter(None, [setting(db, _edited_from(codebook))])]


def _edited_from(codebook: Codebook) -> str:
    return f"bundled codebook {codebook.bundled}"


def store_if_new(db: Connection, codebook: Codebook | None) -> None:
    """The study's own version of it stands."""
    if codebook and not stored_codebook(db, codebook.name):
        store_codebook(db, codebook)


def add_type_changes(db: Connection, action_id: int, report_ids: Iterable[int], name: str | None) -> None:
    db.executemany(
        "INSERT INTO type_changes SELECT id, ?1, codebook, ?2 FROM reports WHERE id = ?3",
        ((action_id, name, report_id) for report_id in report_ids),
    )


def apply_type_changes(db: Connection, action_id: int, is_undone: bool) -> set[int]:
    """Returns the reports concerned: those of the action, and all under a codebook that it gave a new version."""
    changed = db.execute(
        "UPDATE reports SET codebook = iif(?2, former, chosen) FROM type_changes "
        "WHERE report_id = id AND action_id = ?1 RETURNING id",
        (action_id, is_undone),
    ).fetchall()
    query = "SELECT reports.id FROM codebooks JOIN reports ON codebook = codebooks.name WHERE action_id = ?"
    return {report_id for (report_id,) in (*changed, *db.execute(query, (action_id,)))}


def _check_holds_decisions(db: Connection, codebook: Codebook) -> None:
    fields = {field.key: field for field in codebook.fields}
    for key, value in db.execute(
        "SELECT DISTINCT field, value FROM decisions JOIN report_rows ON report_rows.id = decisions.row_id "
        "JOIN actions_in_force a ON a.id = action_id WHERE codebook = ? AND value != ''",
        (codebook.name,),
    ):
        try:
            fits = key in fields and set(parse_typed(fields[key], value).split("|")) == set(value.split("|"))
        except AbstractorError:
            fits = False
        if not fits:
            raise CodebookConflict(
                f"This version of {codebook.name} has no place for “{value}” in {key}, which a reviewer decided. "
                "Put that field or choice back, or give the codebook another name."
            )
