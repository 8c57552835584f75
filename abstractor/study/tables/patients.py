"""What linking is told, and what of its results must stay the same: made-up ids, date orders and REDCap's instances."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from abstractor.codebook.dates import Order
from abstractor.codebook.model import SURGERY_DATE
from abstractor.linking.cohort import Member
from abstractor.linking.model import Decide, Patient, When
from abstractor.study.storage.queries import column


def give_identity(db: Connection, report_id: int, study_id: str, record_number: str, date: str) -> None:
    """What a spreadsheet says beside a report's text."""
    given = (" ".join(each.split()) for each in (study_id, record_number, date))
    db.execute("REPLACE INTO given_identities VALUES (?, ?, ?, ?)", (report_id, *given))


def copy_identity(db: Connection, from_report: int, to_report: int) -> None:
    """Without the date."""
    query = "INSERT INTO given_identities SELECT ?, study_id, record_number, '' FROM given_identities"
    db.execute(f"{query} WHERE report_id = ?", (to_report, from_report))


def given_identities(db: Connection) -> dict[int, Sequence[str]]:
    return {report_id: given for report_id, *given in db.execute("SELECT * FROM given_identities")}


def cohort(db: Connection) -> list[Member]:
    found = db.execute("SELECT study_id, record_number, days FROM cohort ORDER BY rowid")
    return [Member(study_id, number, tuple(days.split())) for study_id, number, days in found]


def replace_cohort(db: Connection, members: Iterable[Member]) -> None:
    db.execute("DELETE FROM cohort")
    db.executemany("INSERT INTO cohort VALUES (?, ?, ?)", ((*each[:2], " ".join(each.days)) for each in members))


def add_link_decision(db: Connection, action_id: int, change: Decide) -> None:
    choice = change.choice
    about = "patient" if isinstance(choice, Patient) else "when" if isinstance(choice, When) else "apart"
    decision = action_id, change.report_id, about, json.dumps(choice)
    db.execute("INSERT INTO link_decisions VALUES (?, ?, ?, ?)", decision)


def link_decisions(db: Connection) -> list[tuple[int, str, str, str | None]]:
    """Oldest first: the report, what it is about, the choice, and any date that a reviewer has corrected since."""
    return db.execute(
        "SELECT d.report_id, about, choice, "
        "(SELECT value FROM actions_in_force a JOIN decisions c ON c.action_id = a.id "
        " WHERE a.report_id = d.report_id AND a.id > d.action_id AND about = 'when' AND field = ? "
        " AND verdict = 'correct' ORDER BY a.id DESC LIMIT 1) "
        "FROM link_decisions d CROSS JOIN actions_in_force ON id = action_id ORDER BY d.rowid",
        (SURGERY_DATE,),
    ).fetchall()


def made_numbers(db: Connection) -> dict[str, int]:
    return dict(db.execute("SELECT record_number, number FROM made_ids"))


def make_number(db: Connection, record_number: str) -> int:
    return int(column(db, "REPLACE INTO made_ids (record_number) VALUES (?) RETURNING number", record_number)[0])


def date_orders(db: Connection) -> dict[int, Order]:
    return dict(db.execute("SELECT report_id, date_order FROM date_orders"))


def date_order(db: Connection, report_id: int) -> Order | None:
    return next(iter(column(db, "SELECT date_order FROM date_orders WHERE report_id = ?", report_id)), None)


def set_date_order(db: Connection, report_id: int, order: Order | None) -> None:
    db.execute("DELETE FROM date_orders WHERE report_id = ?", (report_id,))
    db.executemany("INSERT INTO date_orders VALUES (?, ?)", [(report_id, order)] if order else [])


def instances(db: Connection, rows: Iterable[tuple[str, Sequence[int]]]) -> list[int]:
    """For each study id and rows of its reports, the number that any of them has had. None is given to another."""
    stored = {row_id: (study_id, instance) for row_id, study_id, instance in db.execute("SELECT * FROM row_instances")}
    highest = Counter(dict(db.execute("SELECT study_id, highest FROM highest_instances")))
    taken: set[tuple[str, int]] = set()
    numbers = []
    for study_id, row_ids in rows:
        had = {stored.get(row_id, ("", 0)) for row_id in row_ids} - taken
        if not (instance := min((number for owner, number in had if owner == study_id), default=0)):
            instance = highest[study_id] = highest[study_id] + 1
            db.execute("REPLACE INTO highest_instances VALUES (?, ?)", (study_id, instance))
        taken.add((study_id, instance))
        numbers.append(instance)
        for row_id in row_ids:
            if stored.get(row_id) != (study_id, instance):
                db.execute("REPLACE INTO row_instances VALUES (?, ?, ?)", (row_id, study_id, instance))
    return numbers
