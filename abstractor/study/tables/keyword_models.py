"""A study's trained keyword models, and the tags that they gave its reports. Reading either needs no PyTorch."""

from collections.abc import Collection, Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import BaseModel, TypeAdapter

from abstractor.errors import AbstractorError
from abstractor.extraction.keywords.tags import Tagged
from abstractor.study.storage.database import Database
from abstractor.study.storage.queries import column

_PART = 4_000_000  # bytes a transaction, so that saving a model never holds up a key press
_TAGS = TypeAdapter(tuple[Tagged, ...])


class ModelDropped(AbstractorError):
    def __init__(self) -> None:
        super().__init__("A report that the keyword model was trained on has been erased. Train the model again.")


class FieldScore(BaseModel, frozen=True):
    key: str
    label: str
    rules: int  # cells exactly right
    model: int

    @property
    def is_used(self) -> bool:
        return self.model > self.rules


class Outcome(BaseModel, frozen=True):
    base: str
    trained_at: str
    reports: int  # trained on
    specimens: int
    unseen_reports: int  # scored on
    unseen_specimens: int
    scores: tuple[FieldScore, ...]

    @property
    def used(self) -> tuple[str, ...]:
        return tuple(score.key for score in self.scores if score.is_used)


class StoredModel(NamedTuple):
    id: int
    codebook: str
    outcome: Outcome


def stored_models(db: Connection) -> dict[str, StoredModel]:
    """By the name of their codebook."""
    found = db.execute("SELECT id, codebook, outcome FROM keyword_models WHERE outcome IS NOT NULL ORDER BY id")
    return {name: StoredModel(model_id, name, Outcome.model_validate_json(told)) for model_id, name, told in found}


def store_model(
    database: Database, codebook: str, outcome: Outcome, files: Mapping[str, bytes], report_ids: Collection[int]
) -> StoredModel:
    """The earlier model stays until this one is whole."""
    with database.transaction() as db:
        if not {report_id for (report_id,) in db.execute("SELECT id FROM reports")}.issuperset(report_ids):
            raise ModelDropped
        query = "INSERT INTO keyword_models (codebook) VALUES (?) RETURNING id"
        (model_id,) = db.execute(query, (codebook,)).fetchone()
        db.executemany("INSERT INTO keyword_model_reports VALUES (?, ?)", ((each, model_id) for each in report_ids))
    for name, content in files.items():
        for start in range(0, len(content), _PART):
            with database.transaction() as db:
                _check_is_there(db, model_id)
                part = model_id, name, start, content[start : start + _PART]
                db.execute("INSERT INTO keyword_model_files VALUES (?, ?, ?, ?)", part)
    with database.transaction() as db:
        _check_is_there(db, model_id)
        db.execute("UPDATE keyword_models SET outcome = ? WHERE id = ?", (outcome.model_dump_json(), model_id))
    drop_models(database, codebook, but=model_id)
    return StoredModel(model_id, codebook, outcome)


def drop_models(database: Database, codebook: str, but: int = 0) -> None:
    others = "SELECT id FROM keyword_models WHERE codebook = ? AND id != ?"
    with database.transaction() as db:
        db.execute(f"UPDATE keyword_models SET outcome = NULL WHERE id IN ({others})", (codebook, but))
        parts = db.execute(f"SELECT rowid FROM keyword_model_files WHERE model_id IN ({others})", (codebook, but))
        rows = parts.fetchall()
    for row in rows:
        with database.transaction() as db:
            db.execute("DELETE FROM keyword_model_files WHERE rowid = ?", row)
    with database.transaction() as db:
        db.execute(f"DELETE FROM keyword_models WHERE id IN ({others})", (codebook, but))


def model_files(database: Database, model_id: int) -> dict[str, bytes]:
    with database.transaction() as db:
        query = "SELECT rowid, name FROM keyword_model_files WHERE model_id = ? ORDER BY name, position"
        places = db.execute(query, (model_id,)).fetchall()
    parts: dict[str, list[bytes]] = {}
    for row, name in places:
        with database.transaction() as db:
            _check_is_there(db, model_id)
            parts.setdefault(name, []).extend(
                db.execute("SELECT content FROM keyword_model_files WHERE rowid = ?", (row,)).fetchone()
            )
    return {name: b"".join(own) for name, own in parts.items()}


def _check_is_there(db: Connection, model_id: int) -> None:
    if not db.execute("SELECT 1 FROM keyword_models WHERE id = ?", (model_id,)).fetchone():
        raise ModelDropped


def tags_of(db: Connection, report_id: int) -> tuple[Tagged, ...]:
    found = db.execute("SELECT tags FROM keyword_tags WHERE report_id = ?", (report_id,)).fetchone()
    return _TAGS.validate_json(found[0]) if found else ()


def keep_tags(db: Connection, report_id: int, model_id: int, tags: Sequence[Tagged]) -> None:
    query = "REPLACE INTO keyword_tags SELECT id, ?, ? FROM reports WHERE id = ?"
    db.execute(query, (model_id, _TAGS.dump_json(tuple(tags)).decode(), report_id))


def has_read(db: Connection, model: StoredModel, report_id: int) -> bool:
    query = "SELECT 1 FROM keyword_tags WHERE report_id = ? AND model_id = ?"
    return bool(db.execute(query, (report_id, model.id)).fetchone())


def untagged_reports(db: Connection, model: StoredModel) -> list[int]:
    query = (
        "SELECT id FROM listed_reports LEFT JOIN keyword_tags ON report_id = id "
        "WHERE codebook = ? AND model_id IS NOT ? ORDER BY name"
    )
    return column(db, query, model.codebook, model.id)


def drop_tags(db: Connection, codebook: str) -> list[int]:
    query = (
        "DELETE FROM keyword_tags WHERE report_id IN (SELECT id FROM reports WHERE codebook = ?) RETURNING report_id"
    )
    return [report_id for (report_id,) in db.execute(query, (codebook,)).fetchall()]
