"""What exports have sent to REDCap. An import there adds and changes, but deletes nothing and ignores empty cells."""

import json
from collections.abc import Mapping
from sqlite3 import Connection

from abstractor.exchange.redcap.records import Entry, Filled, Instance


def filled_columns(db: Connection) -> Filled:
    """Whether or not the last export was imported is not known, so this holds all that any export has filled."""
    filled: dict[Instance, frozenset[str] | None] = {}
    for *place, names in db.execute("SELECT study_id, form, instance, filled FROM redcap_instances"):
        known = filled.get(instance := Instance(*place), frozenset())
        filled[instance] = None if names is None or known is None else known.union(json.loads(names))
    return filled


def gone_instances(db: Connection, sent: Mapping[Instance, Entry]) -> dict[Instance, bool]:
    """Those of earlier exports that are not `sent` now, and whether the last export still had each."""
    earlier = db.execute("SELECT study_id, form, instance, max(is_latest) FROM redcap_instances GROUP BY 1, 2, 3")
    return {each: bool(is_latest) for *place, is_latest in earlier if (each := Instance(*place)) not in sent}


def remember_instances(db: Connection, sent: Mapping[Instance, Entry]) -> None:
    db.execute("UPDATE redcap_instances SET is_latest = 0")
    db.executemany(
        "REPLACE INTO redcap_instances SELECT id, ?2, ?3, ?4, 1, ?5 FROM report_rows WHERE id = ?1",
        (
            (row_id, *instance, json.dumps(sorted(entry.filled)))
            for instance, entry in sent.items()
            for row_id in entry.row_ids
        ),
    )
