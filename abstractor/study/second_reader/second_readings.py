"""A second reader's values: merging them in from their file, and reading them back. They change no value here."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from sqlite3 import Connection

from pydantic import TypeAdapter

from abstractor.codebook.model import Codebook, Field
from abstractor.extraction.matching.coding import can_hold
from abstractor.study.batches import Watcher
from abstractor.study.review.report import Review
from abstractor.study.second_reader.samples import TOKEN, SampleError
from abstractor.study.storage.file_errors import NeedsPassphrase
from abstractor.study.storage.settings import setting
from abstractor.study.study import Study
from abstractor.study.tables import codebooks, second_readers
from abstractor.study.tables.history import Verdict, has_action, last_action
from abstractor.study.tables.second_readers import page_list
from abstractor.study.tables.selection import Selection


@dataclass(frozen=True, slots=True)
class Answer:
    """What a reader decided for one field."""

    value: str
    in_bulk: bool = False
    empty_reason: str = ""
    note: str = ""
    selection: Selection | None = None
    reviewer: str = ""


@dataclass(frozen=True, slots=True)
class Reading:
    """One reader's work on one report."""

    codebook: str
    rows: dict[int, dict[str, Answer]]  # by the row's id where it was read, in the report's order
    sides: dict[int, str]
    is_finished: bool
    measures: dict[str, str] = field(default_factory=dict)  # each field's kind and unit when it was read


_READING = TypeAdapter(Reading)


@dataclass(frozen=True, slots=True)
class SecondReading:
    sample_id: int
    reading: Reading
    problems: list[str]  # why some of it, or all, has been left out


@dataclass(slots=True)
class Merged:
    reader: str
    reports: int
    finished: int = 0
    begun: int = 0
    is_repeat: bool = False
    notes: list[str] = field(default_factory=list)


def merge_reading(study: Study, path: Path, watcher: Watcher) -> Merged | None:
    """A newer file takes the place of what an earlier one of its sample gave. None if it was cancelled."""
    if path.exists() and path.samefile(study.path):
        raise SampleError(f"{path.name} is the study that is open. Choose the file that the second reader sent back.")
    with closing(_opened(study, path)) as theirs:
        with theirs.database.transaction() as db:
            token, newest = setting(db, TOKEN), last_action(db)
        if not token:
            raise SampleError(f"{path.name} is not a second reader's file. Choose the one that they sent back.")
        with study.database.transaction() as db:
            if not (sample := second_readers.sample_with(db, token)):
                raise SampleError(
                    f"{path.name} was sent from another study, or from a later copy of this one. Merge it there."
                )
            sent = second_readers.reports_sent(db, sample.id)
        merged, known = Merged(sample.reader, len(sent)), sample.last_action
        if not newest[0]:
            raise SampleError(f"Nothing has been read in {path.name}. Ask {merged.reader} for the copy they worked in.")
        merged.is_repeat = newest == known
        goes_on = not known[0] or theirs.database.run(has_action, *known)
        if not goes_on and newest[::-1] < known[::-1]:
            raise SampleError(f"A newer file from {merged.reader} has been merged already, so {path.name} is left out.")
        if not goes_on:
            merged.notes.append("This copy does not go on from the file merged before, and replaces what it has read.")
        readings = []
        for report_id, name, copy_id, copy_pages in watcher.through(sent):
            is_as_sent = theirs.database.run(page_list, copy_id) == copy_pages
            if not is_as_sent:
                merged.notes.append(f"{name}: {merged.reader} removed, split or joined it, so it is left out.")
            reading = as_it_stands(theirs.review(copy_id)) if is_as_sent else None
            reading = reading if reading and any(reading.rows.values()) else None
            if reading or goes_on:
                readings.append((report_id, name, reading))
        if watcher.cancel.is_set():
            return None
        merged.notes += _changed_codebooks(study, theirs)
    with study.database.transaction() as db:
        if not merged.is_repeat:
            packed = {at: _READING.dump_json(each).decode() if each else None for at, _, each in readings}
            second_readers.keep_readings(db, sample.id, newest, packed)
        for report_id, name, reading in readings:
            merged.finished += bool(reading and reading.is_finished)
            merged.begun += bool(reading and not reading.is_finished)
            if reading and (kept := second_reading(db, report_id, merged.reader)):
                merged.notes += [f"{name}: {problem}" for problem in kept.problems]
    return merged


def readers(study: Study) -> list[str]:
    """Those whose work has been merged."""
    return study.database.run(second_readers.merged_readers)


def second_reading(db: Connection, report_id: int, reader: str) -> SecondReading | None:
    """From the reader's newest sample of this report, without what no longer fits the report or its codebook."""
    if not (found := second_readers.newest_reading(db, report_id, reader)):
        return None
    sample_id, pages, reading = found[0], found[1], _READING.validate_json(found[2])
    codebook = codebooks.stored_codebook(db, found[3] or "")
    rows: dict[int, dict[str, Answer]] = {}
    problems = []
    if pages != page_list(db, report_id):
        problems.append(f"it was split or joined after it was sent, so what {reader} read is left out.")
    elif not codebook or codebook.name != reading.codebook:
        problems.append(f"{reader} read it as another type, {reading.codebook}, so that is left out.")
    else:
        fields = {each.key: each for each in codebook.fields if reading.measures.get(each.key) == _measure(each)}
        for row_id, answers in reading.rows.items():
            rows[row_id] = {
                key: answer for key, answer in answers.items() if key in fields and _fits(fields[key], answer.value)
            }
            problems += [
                f"the codebook here has no place for “{answer.value}” in {key} from {reader}, so that is left out."
                for key, answer in answers.items()
                if answer.value and key not in rows[row_id]
            ]
    return SecondReading(sample_id, replace(reading, rows=rows), problems)


def _opened(study: Study, path: Path) -> Study:
    try:
        return study.open_beside(path)
    except NeedsPassphrase:
        raise SampleError(
            f"{path.name} does not have this study's passphrase, so it may be from another study. "
            "If the passphrase was changed since, open that file, and give it the new one with Study ▸ Passphrase."
        ) from None


def _fits(of: Field, value: str) -> bool:
    return not value or of.kind == "date" or can_hold(of, value)


def _measure(of: Field) -> str:
    return f"{of.kind} {of.unit}"


def as_it_stands(review: Review) -> Reading:
    """Only what the reader decided: a suggestion that they have not looked at is no reading."""
    rows = {
        row.id: {
            key: Answer(
                value=decision.value,
                in_bulk=decision.verdict is Verdict.BULK_ACCEPT,
                empty_reason=decision.empty_reason or "",
                note=state.note,
                selection=decision.selection,
                reviewer=decision.reviewer,
            )
            for key, state in row.fields.items()
            if (decision := state.decision)
        }
        for row in review.rows
    }
    return Reading(
        codebook=review.codebook.name if review.codebook else "",
        rows=rows,
        sides={row.id: row.side for row in review.rows},
        is_finished=all(state.decision or state.is_postponed for row in review.rows for state in row.fields.values()),
        measures={each.key: _measure(each) for each in review.codebook.fields} if review.codebook else {},
    )


def _changed_codebooks(study: Study, theirs: Study) -> list[str]:
    def meanings(codebook: Codebook) -> dict[str, object]:
        return {each.key: (_measure(each), each.help, [c.key for c in each.choices]) for each in codebook.fields}

    ours = {codebook.name: meanings(codebook) for codebook in study.codebooks()}
    notes = []
    for codebook in theirs.codebooks_in_use():
        here, there = ours.get(codebook.name, {}), meanings(codebook)
        if changed := [key for key in here | there if here.get(key) != there.get(key)]:
            notes.append(f"The reader's version of {codebook.title} differs from this study's in {', '.join(changed)}.")
    return notes
