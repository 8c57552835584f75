"""Each page's header, stored, so that linking a study needs no report opened."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from abstractor.linking.duplicates import fingerprint
from abstractor.linking.headers.header import Header
from abstractor.reading.layers import CorrectedText

_HEADERS = TypeAdapter(tuple[Header, ...])


class StoredHeaders(NamedTuple):
    report_id: int
    name: str
    codebook: str | None
    path: str  # of the file that its first page came from
    fingerprint: str
    pages: tuple[Header, ...]


def save_headers(db: Connection, report_id: int, text: CorrectedText, pages: tuple[Header, ...]) -> None:
    packed = _HEADERS.dump_json(pages, exclude_defaults=True).decode()
    db.execute("REPLACE INTO report_headers VALUES (?, ?, ?)", (report_id, fingerprint(text.text), packed))


def stored_headers(db: Connection, report_ids: range) -> Iterator[StoredHeaders]:
    found = db.execute(
        "SELECT r.id, name, codebook, path, fingerprint, headers FROM reports r "
        "JOIN report_headers h ON h.report_id = r.id JOIN report_pages p ON p.report_id = r.id AND p.position = 0 "
        "JOIN pages ON pages.id = page_id JOIN files ON files.id = file_id WHERE r.id >= ? AND r.id < ?",
        (report_ids.start, report_ids.stop),
    )
    for report_id, name, codebook, path, digest, packed in found:
        try:
            yield StoredHeaders(report_id, name, codebook, path, digest, _HEADERS.validate_json(packed))
        except ValidationError:  # by another version, and about to be brought up to date
            continue
