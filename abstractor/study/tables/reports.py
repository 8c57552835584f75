"""The reports' names and types, and their rows. One that is set aside or joined to another is not listed."""

from dataclasses import dataclass
from sqlite3 import Connection

from abstractor.codebook.model import SIDE
from abstractor.extraction.rows.specimen_keys import SpecimenKey
from abstractor.study.storage.queries import column
from abstractor.study.tables.history import RowHistory, row_histories


def all_ids(db: Connection) -> list[int]:
    return column(db, "SELECT id FROM reports ORDER BY id")


def listed_ids(db: Connection) -> set[int]:
    return set(column(db, "SELECT id FROM listed_reports"))


def name_and_type(db: Connection, report_id: int) -> tuple[str, str | None] | None:
    """None unless it is listed."""
    found = db.execute("SELECT name, codebook FROM listed_reports WHERE id = ?", (report_id,)).fetchone()
    return (found[0], found[1]) if found else None


def with_a_type(db: Connection, only_begun: bool = False) -> list[tuple[int, str, str]]:
    query = "SELECT id, name, codebook FROM listed_reports WHERE codebook IS NOT NULL"
    begun = " AND id IN (SELECT report_id FROM actions_in_force WHERE row_id IS NOT NULL)"
    return db.execute(query + begun * only_begun).fetchall()


def of_type(db: Connection, codebook: str | None) -> list[int]:
    return column(db, "SELECT id FROM listed_reports WHERE codebook IS ? ORDER BY name", codebook)


def types_in_use(db: Connection) -> set[str | None]:
    return set(column(db, "SELECT DISTINCT codebook FROM listed_reports"))


def name_of(db: Connection, report_id: int) -> str:
    return str(column(db, "SELECT name FROM reports WHERE id = ?", report_id)[0])


def rename(db: Connection, report_id: int, name: str) -> None:
    db.execute("UPDATE reports SET name = ? WHERE id = ?", (name, report_id))


@dataclass(slots=True)
class StoredRow:
    id: int
    found_as: str  # the key under which extraction last found it
    history: RowHistory

    @property
    def side(self) -> str:
        decision = self.history.decisions.get(SIDE)
        return decision.value if decision and decision.value else self.found_as

    @property
    def specimen(self) -> SpecimenKey:
        return SpecimenKey.read(self.found_as) or SpecimenKey(0)

    @property
    def holds_work(self) -> bool:
        done = self.history
        return not done.removed and any((done.added, done.decisions, done.postponed, *done.notes.values()))


def stored_rows(db: Connection, report_id: int, codebook: str) -> list[StoredRow]:
    histories = row_histories(db, report_id)
    return [
        StoredRow(row_id, found_as, histories.get(row_id, RowHistory()))
        for row_id, found_as in db.execute(
            "SELECT id, found_as FROM report_rows WHERE report_id = ? AND codebook = ? ORDER BY id",
            (report_id, codebook),
        )
    ]


def add_row(db: Connection, report_id: int, codebook: str, key: str) -> StoredRow:
    (row_id,) = db.execute(
        "INSERT INTO report_rows (report_id, codebook, found_as) VALUES (?, ?, ?) RETURNING id",
        (report_id, codebook, key),
    ).fetchone()
    return StoredRow(row_id, key, RowHistory())


def set_row_key(db: Connection, row_id: int, key: str) -> None:
    db.execute("UPDATE report_rows SET found_as = ? WHERE id = ?", (key, row_id))
