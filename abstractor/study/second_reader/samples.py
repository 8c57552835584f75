"""Sending a sample of reports to a second reader, as a study file of its own."""

import random
import secrets
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path, PurePath
from sqlite3 import Connection

from abstractor.errors import AbstractorError
from abstractor.exchange.destination import explained
from abstractor.study.batches import Watcher
from abstractor.study.review import moving_pages as arranging
from abstractor.study.review.blinding import BLIND, BlindAnalyst
from abstractor.study.second_reader.page_copies import own_file
from abstractor.study.storage.database import timestamp
from abstractor.study.storage.settings import keep_setting, setting
from abstractor.study.study import Study
from abstractor.study.tables import codebooks
from abstractor.system.files import replacing_path

TOKEN, READER = "sample", "sample reader"  # settings of the reader's file
LARGEST_SEED = 999_999


class SampleError(AbstractorError):
    pass


class _Cancelled(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Draw:
    report_ids: Sequence[int]
    drawn_from: int
    seed: int | None = None  # None where the reports were chosen


@dataclass(frozen=True, slots=True)
class Sample:
    id: int
    reader: str
    is_blind: bool
    seed: int | None
    drawn_from: int
    sent_at: str
    merged_at: str | None
    reports: int


def new_seed() -> int:
    return secrets.randbelow(LARGEST_SEED) + 1


def draw_reports(report_ids: Sequence[int], size: int, seed: int) -> Draw:
    """The same reports and seed give the same sample."""
    return Draw(random.Random(seed).sample(sorted(report_ids), min(size, len(report_ids))), len(report_ids), seed)


def samples(study: Study) -> list[Sample]:
    with study.database.transaction() as db:
        found = db.execute(
            "SELECT id, reader, is_blind, seed, drawn_from, sent_at, merged_at, "
            "(SELECT count(*) FROM sample_reports WHERE sample_id = id) FROM samples ORDER BY id"
        )
        return [Sample(*row) for row in found]


def intended_reader(study: Study) -> str | None:
    """Whom this study was sent to, if it is a second reader's file."""
    with study.database.transaction() as db:
        return setting(db, READER)


def page_list(db: Connection, report_id: int) -> str:
    """As a sample stores it. It changes when a report is split or joined."""
    return " ".join(map(str, arranging.page_ids(db, report_id)))


def check_sample(path: Path, draw: Draw, reader: str) -> None:
    if not reader.strip():
        raise SampleError("Give the second reader's name.")
    if not draw.report_ids:
        raise SampleError("The sample has no reports. Choose some that have a type.")
    if path.exists():
        raise SampleError(f"{path.name} exists, and may hold someone's work. Give this file another name.")
    if not path.parent.is_dir():
        raise SampleError(f"The folder {path.parent} does not exist. Create it, or choose another.")


def send_sample(study: Study, path: Path, draw: Draw, reader: str, is_blind: bool, watcher: Watcher) -> bool:
    """False if it was cancelled. The file is built from nothing, so no decision, edit, lesson or fix gets into it."""
    check_sample(path, draw, reader)
    known = {sample.reader.casefold(): sample.reader for sample in samples(study)}
    reader, token = known.get(reader.strip().casefold(), reader.strip()), secrets.token_hex(16)
    try:
        with (
            explained(path),
            replacing_path(path) as unfinished,
            closing(study.create_beside(unfinished, reader)) as copy,
        ):
            with copy.database.transaction() as db:
                keep_setting(db, TOKEN, token)
                keep_setting(db, READER, reader)
                keep_setting(db, BLIND, "yes" if is_blind else "")
            copy.analyst = BlindAnalyst(study.vectors) if is_blind else study.analyst
            sent = [_copy_report(study, report_id, copy) for report_id in watcher.through(draw.report_ids)]
            if len(sent) < len(draw.report_ids):
                raise _Cancelled
    except _Cancelled:
        return False
    with study.database.transaction() as db:
        (sample_id,) = db.execute(
            "INSERT INTO samples (token, reader, is_blind, seed, drawn_from, sent_by, sent_at) "
            "VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (token, reader, is_blind, draw.seed, draw.drawn_from, study.reviewer, timestamp()),
        ).fetchone()
        db.executemany(
            "INSERT INTO sample_reports SELECT id, ?, ?, ?, ?, NULL, NULL FROM reports WHERE id = ?",
            ((sample_id, *report) for report in sent),
        )
    return True


def _copy_report(study: Study, report_id: int, copy: Study) -> tuple[str, int, str, int]:
    with study.database.transaction() as db:
        found = db.execute("SELECT name, codebook FROM reports WHERE id = ?", (report_id,)).fetchone()
        if not (pages_sent := page_list(db, report_id)) or not found[1]:
            raise SampleError("A report of the sample has just been removed or lost its type. Draw the sample again.")
        codebook = codebooks.stored_codebook(db, found[1])
    content, pages = own_file(study, report_id)
    copy_id = copy.add_report(PurePath(f"report {report_id}"), content, pages, codebook).report_id
    with copy.database.transaction() as db:
        db.execute("UPDATE reports SET name = ? WHERE id = ?", (found[0], copy_id))
        return pages_sent, copy_id, page_list(db, copy_id), report_id
