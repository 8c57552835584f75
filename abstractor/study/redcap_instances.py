"""The instances that exports have sent to REDCap. An import there adds and changes, but never deletes."""

from collections.abc import Sequence
from sqlite3 import Connection

from abstractor.exchange.operations import OperationRow
from abstractor.exchange.redcap_forms import OPERATION, Form
from abstractor.exchange.redcap_records import Instance

Sent = set[tuple[int, Instance]]  # each with a report's row that it holds


def instances_of(forms: Sequence[Form], rows: Sequence[OperationRow]) -> Sent:
    names = {form.codebook.name: form.name for form in forms}
    return {
        (record.row_id, Instance(row.study_id, form, row.instance))
        for row in rows
        for codebook, record in row.records.items()
        for form in (OPERATION, names[codebook])
    }


def gone_instances(db: Connection, sent: Sent) -> dict[Instance, bool]:
    """Those of earlier exports that are not `sent` now, and whether the last export still had each."""
    present = {instance for _, instance in sent}
    earlier = db.execute("SELECT study_id, form, instance, max(is_latest) FROM redcap_instances GROUP BY 1, 2, 3")
    return {each: bool(is_latest) for *place, is_latest in earlier if (each := Instance(*place)) not in present}


def remember_instances(db: Connection, sent: Sent) -> None:
    db.execute("UPDATE redcap_instances SET is_latest = 0")
    db.executemany(
        "REPLACE INTO redcap_instances SELECT id, ?2, ?3, ?4, 1 FROM report_rows WHERE id = ?1",
        ((row_id, *instance) for row_id, instance in sent),
    )
