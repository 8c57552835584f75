"""Whose values can be compared, and what each says of a report."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from abstractor.agreement.hand_columns import RECORD_NUMBER, STUDY_ID
from abstractor.agreement.hand_rows import RowFinder, Target
from abstractor.agreement.hand_sheet import HandSheet, read_hand_sheet, usable_layouts
from abstractor.agreement.pairing import Entry, Pairing, match_rows
from abstractor.codebook.dates import Order
from abstractor.codebook.model import SIDE
from abstractor.study.batches import Watcher
from abstractor.study.exporting.merging import remembered_mappings
from abstractor.study.patients.operation_rows import gather_operations
from abstractor.study.review.analysis import Material
from abstractor.study.review.report import Review
from abstractor.study.second_reader.adjudication import disputes, entries_of
from abstractor.study.second_reader.first_readings import first_reading
from abstractor.study.second_reader.second_readings import Answer, Reading, as_it_stands, readers, second_reading
from abstractor.study.study import Study
from abstractor.study.tables import codebooks, patients, reports
from abstractor.study.tables.reports import with_a_type
from abstractor.study.tables.second_readers import reports_read_by
from abstractor.tables import load_tables


class Kind(StrEnum):
    """The values are the names on the command line."""

    MACHINE = "machine"
    TAUGHT = "taught"
    FIRST = "first"
    SECOND = "second"
    ADJUDICATED = "adjudicated"
    REVIEWED = "reviewed"
    SPREADSHEET = "spreadsheet"


_TITLES = {
    Kind.MACHINE: "Machine",
    Kind.TAUGHT: "Machine with lessons and edits",
    Kind.FIRST: "First reader",
    Kind.ADJUDICATED: "Adjudicated values",
    Kind.REVIEWED: "Reviewed values as they stand",
}


@dataclass(frozen=True, slots=True)
class Source:
    kind: Kind
    name: str = ""  # of the second reader, or the spreadsheet's path
    order: Order | None = None  # of day and month in the spreadsheet
    units: tuple[tuple[str, str], ...] = ()  # of its lengths that state none, by heading

    @property
    def title(self) -> str:
        if self.kind is Kind.SECOND:
            return f"Second reader ({self.name})"
        return _TITLES.get(self.kind) or Path(self.name).name


def sources(study: Study) -> list[Source]:
    """Those inside the study."""
    second = [Source(Kind.SECOND, reader) for reader in readers(study)]
    of_two_readers = [*second, Source(Kind.ADJUDICATED)] if second else []
    return [Source(Kind.MACHINE), Source(Kind.TAUGHT), Source(Kind.FIRST), *of_two_readers, Source(Kind.REVIEWED)]


def persons_reading(study: Study, source: Source, review: Review, problems: list[str] | None = None) -> Reading | None:
    """None for the machine and a spreadsheet."""
    with study.database.transaction() as db:
        if source.kind is Kind.FIRST:
            return first_reading(db, review)
        if source.kind is Kind.SECOND and (second := second_reading(db, review.report_id, source.name)):
            if problems is not None:
                problems += [f"{review.name}: {problem}" for problem in second.problems]
            return second.reading
    return as_it_stands(review) if source.kind in (Kind.ADJUDICATED, Kind.REVIEWED) else None


class Gatherer:
    def __init__(self, study: Study, source: Source, watcher: Watcher) -> None:
        self._study, self.source = study, source
        self.notes: list[str] = []
        self.unit_questions: list[str] = []
        self._in_bulk: set[tuple[int, str, str]] = set()
        self._counts: Counter[str] = Counter()
        self._readers = readers(study)
        self._by_hand: dict[int, list[Entry]] = {}
        if source.kind is Kind.SPREADSHEET:
            sheet = _hand_sheet(study, Path(source.name), source.order, dict(source.units), watcher)
            self._by_hand, self.notes, self.unit_questions = sheet.entries, sheet.problems, sheet.unit_questions
        with study.database.transaction() as db:
            if source.kind in (Kind.SECOND, Kind.ADJUDICATED):
                self.report_ids = reports_read_by(db, source.name or None)
            elif source.kind is Kind.SPREADSHEET:
                self.report_ids = set(self._by_hand)
            else:
                only_begun = source.kind in (Kind.FIRST, Kind.REVIEWED)
                self.report_ids = {report_id for report_id, _, _ in with_a_type(db, only_begun)}

    def entries(self, review: Review) -> list[Entry]:
        kind = self.source.kind
        if kind is Kind.SPREADSHEET:
            return self._by_hand[review.report_id]
        if kind in (Kind.MACHINE, Kind.TAUGHT):
            return entries_of(review, self._suggested(review), is_ours=False)
        if not (reading := persons_reading(self._study, self.source, review, self.notes)):
            return []
        entries = entries_of(review, reading, is_ours=kind is not Kind.SECOND)
        for entry, answers in zip(entries, reading.rows.values(), strict=True):
            self._in_bulk.update((review.report_id, entry.key, key) for key, a in answers.items() if a.in_bulk)
            self._counts["undecided"] += len(review.rows[0].fields) - len(answers) if review.rows else 0
        return self._settled(review, entries) if kind is Kind.ADJUDICATED else entries

    def placed(self, entries: list[Entry], beside: list[Entry]) -> list[Entry]:
        """A spreadsheet's row with no side could be either of two."""
        if self.source.kind is not Kind.SPREADSHEET or len(beside) < 2 or all(entry.key for entry in entries):
            return entries
        self.notes.append(f"{entries[0].report} has several sides. A row that does not say which is not compared.")
        return [replace(entry, is_finished=False) for entry in entries if entry.key]

    def caveats(self, pairing: Pairing, is_reference: bool) -> list[str]:
        in_bulk = sum(
            (entry.report_id, entry.key, pair.field.key) in self._in_bulk
            for row in pairing.rows
            if (entry := row.reference if is_reference else row.other)
            for pair in row.pairs
        )
        texts = {
            "cells not decided yet, and so not compared": self._counts["undecided"],
            "cells that await adjudication, and so are not compared": self._counts["open"],
            "cells that only one reader has decided, and so are not compared": self._counts["read once"],
            "compared cells that were accepted in bulk": in_bulk,
        }
        return [f"{self.source.title}, {text}: {count:,}." for text, count in texts.items() if count]

    def _suggested(self, review: Review) -> Reading:
        """Never with the values that follow from a person's decisions."""
        analysis, name = review.analysis, review.codebook.name if review.codebook else ""
        if self.source.kind is Kind.MACHINE:
            with self._study.database.transaction() as db:
                written, order = codebooks.stored_codebook(db, name), patients.date_order(db, review.report_id)
            untaught = Material(review.text.pages, written, {}, date_order=order)
            if self._study.analyst.stamp(untaught) != analysis.stamp:
                analysis = self._study.analyst.analyse(untaught)
        rows = [{key: found.value for key, found in row.suggestions.items()} for row in analysis.rows]
        return Reading(
            codebook=name,
            rows={at: {key: Answer(value) for key, value in row.items()} for at, row in enumerate(rows)},
            sides={at: row.get(SIDE, "") for at, row in enumerate(rows)},
            is_finished=True,
        )

    def _settled(self, review: Review, entries: list[Entry]) -> list[Entry]:
        """The cells that two readers have decided, where they agree or a ruling has been made."""
        twice: set[tuple[int, str]] = set()
        unsettled: set[tuple[int | None, str]] = set()
        for reader in self._readers:
            second = self._study.database.run(second_reading, review.report_id, reader)
            if second and review.codebook:
                for ours, theirs in match_rows(review.codebook, entries, entries_of(review, second.reading, False)):
                    if ours and (theirs or second.reading.is_finished):
                        twice.update((ours.row_id, key) for key in (theirs or ours).values)
                found = disputes(self._study, review, reader)
                unsettled.update((each.row_id, each.key) for each in found if each.ruling is None)
        kept = []
        for entry in entries:
            read = {key: value for key, value in entry.values.items() if (entry.row_id, key) in twice}
            values = {k: v for k, v in read.items() if not unsettled & {(entry.row_id, k), (entry.row_id, "")}}
            self._counts.update({"read once": len(entry.values) - len(read), "open": len(read) - len(values)})
            kept.append(replace(entry, values=values, is_finished=entry.is_finished and (None, "") not in unsettled))
        return kept


def _hand_sheet(study: Study, path: Path, order: Order | None, units: Mapping[str, str], watcher: Watcher) -> HandSheet:
    in_use = study.codebooks_in_use()
    usable = usable_layouts(load_tables(path), in_use, path.name, remembered_mappings(study), units)
    found = study.database.run(reports.with_a_type)
    by_patient = any(layout.keys.keys() & {STUDY_ID, RECORD_NUMBER} for layout in usable)
    operations = gather_operations(study, watcher) if by_patient else None
    finder = RowFinder((Target(*row) for row in found), operations.rows if operations else [])
    return read_hand_sheet(usable, in_use, finder, order)
