"""Sending a sample of reports to a second reader, as a study file of its own."""

import random
import secrets
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path, PurePath

from abstractor.errors import AbstractorError
from abstractor.exchange.destination import explained
from abstractor.study.batches import Watcher
from abstractor.study.review.blinding import BLIND, BlindAnalyst
from abstractor.study.review.marking import choose_marking, marking_of
from abstractor.study.second_reader.page_copies import own_file
from abstractor.study.storage.settings import keep_setting, setting
from abstractor.study.study import Study
from abstractor.study.tables import codebooks, reports, second_readers
from abstractor.study.tables.second_readers import Sample, page_list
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


def new_seed() -> int:
    return secrets.randbelow(LARGEST_SEED) + 1


def draw_reports(report_ids: Sequence[int], size: int, seed: int) -> Draw:
    """The same reports and seed give the same sample."""
    return Draw(random.Random(seed).sample(sorted(report_ids), min(size, len(report_ids))), len(report_ids), seed)


def samples(study: Study) -> list[Sample]:
    return study.database.run(second_readers.samples)


def intended_reader(study: Study) -> str | None:
    """Whom this study was sent to, if it is a second reader's file."""
    return study.database.run(setting, READER)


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
                choose_marking(db, study.database.run(marking_of))
            copy.analyst = BlindAnalyst(study.vectors) if is_blind else study.analyst
            sent = [_copy_report(study, report_id, copy) for report_id in watcher.through(draw.report_ids)]
            if len(sent) < len(draw.report_ids):
                raise _Cancelled
    except _Cancelled:
        return False
    with study.database.transaction() as db:
        second_readers.add_sample(db, token, reader, is_blind, draw.seed, draw.drawn_from, study.reviewer, sent)
    return True


def _copy_report(study: Study, report_id: int, copy: Study) -> tuple[str, int, str, int]:
    with study.database.transaction() as db:
        found = reports.name_and_type(db, report_id)
        if not (pages_sent := page_list(db, report_id)) or not found or not found[1]:
            raise SampleError("A report of the sample has just been removed or lost its type. Draw the sample again.")
        codebook = codebooks.stored_codebook(db, found[1])
    content, pages = own_file(study, report_id)
    copy_id = copy.add_report(PurePath(f"report {report_id}"), content, pages, codebook).report_id
    with copy.database.transaction() as db:
        reports.rename(db, copy_id, found[0])
        return pages_sent, copy_id, page_list(db, copy_id), report_id
