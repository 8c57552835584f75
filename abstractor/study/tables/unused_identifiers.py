"""What a study keeps under a record number, study id or letterhead, and no longer has any report for."""

import json
from sqlite3 import Connection

from abstractor.ids import plain_code
from abstractor.study.storage.settings import hospital_orders

_READINGS = "SELECT text FROM pages {0} UNION ALL SELECT text FROM page_readings"
_WITHOUT_HEADERS = "WHERE id NOT IN (SELECT page_id FROM report_pages JOIN report_headers USING (report_id))"
_NUMBERS = """
    SELECT record_number FROM cohort UNION SELECT record_number FROM given_identities
    UNION SELECT json_extract(choice, '$[1]') FROM link_decisions WHERE about = 'patient'
"""


def forget_unused_identifiers(db: Connection) -> None:
    """After reports have left. A made-up study id is never given again."""
    headers = [page for (pages,) in db.execute("SELECT headers FROM report_headers") for page in json.loads(pages)]
    used = {plain_code(number) for page in headers for number in page.get("record_numbers", ())}
    used.update(plain_code(number) for (number,) in db.execute(_NUMBERS))
    numbers = {number for (number,) in db.execute("SELECT record_number FROM made_ids")} - used
    unused = _on_no_page(db, numbers, _READINGS.format(_WITHOUT_HEADERS))  # such as those set aside
    db.executemany("DELETE FROM made_ids WHERE record_number = ?", ((number,) for number in unused))
    db.execute(
        "DELETE FROM highest_instances WHERE study_id NOT IN (SELECT study_id FROM row_instances "
        "UNION SELECT study_id FROM redcap_instances UNION SELECT study_id FROM cohort)"
    )
    # An answer on dates is kept under its reports' first line, which some hospitals give to the patient's name.
    orders = hospital_orders(db)
    unused = _on_no_page(db, {*orders.values()} - {page.get("letterhead") for page in headers}, _READINGS.format(""))
    db.executemany("DELETE FROM settings WHERE name = ?", ((name,) for name, each in orders.items() if each in unused))


def _on_no_page(db: Connection, codes: set[str], query: str) -> set[str]:
    for (text,) in db.execute(query):
        if not codes:
            break
        plain = plain_code(text)
        codes = {code for code in codes if code not in plain}
    return codes
