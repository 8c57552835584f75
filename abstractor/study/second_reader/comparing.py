"""Comparing any two sources of a study's values."""

from collections.abc import Sequence
from pathlib import Path

from abstractor.agreement.comparison import Comparison
from abstractor.agreement.pairing import Pair, PairedRow, Pairing, match_rows
from abstractor.agreement.scores import score
from abstractor.agreement.workbook import check_workbook_path
from abstractor.errors import AbstractorError
from abstractor.study.batches import Watcher, typed_reviews
from abstractor.study.second_reader.adjudication import entries_of
from abstractor.study.second_reader.samples import samples
from abstractor.study.second_reader.second_readings import Answer, as_it_stands
from abstractor.study.second_reader.sources import Gatherer, Kind, Source, persons_reading
from abstractor.study.study import Study

_MOST_NAMED = 30


class ComparisonError(AbstractorError):
    pass


def compare(study: Study, reference: Source, other: Source, watcher: Watcher) -> Comparison | None:
    """None if it was cancelled."""
    if reference == other:
        raise ComparisonError("Choose two different sources.")
    ours, theirs = (Gatherer(study, source, watcher) for source in (reference, other))
    pairing = Pairing()
    for review in typed_reviews(study, watcher, ours.report_ids & theirs.report_ids):
        if review.codebook:
            one, another = ours.entries(review), theirs.entries(review)
            pairing.add(review.codebook, ours.placed(one, another), theirs.placed(another, one))
    if watcher.cancel.is_set():
        return None
    names = {report.id: report.name for report in study.summaries() if report.type_title}
    notes = [*ours.notes, *theirs.notes]
    if gone := (ours.report_ids | theirs.report_ids) - names.keys():
        notes.append(
            f"Reports that have been joined to others or have lost their type are not compared ({len(gone):,})."
        )
    for one_source, the_other, lone in ((ours, theirs, pairing.only_reference), (theirs, ours, pairing.only_other)):
        lone += sorted(names[at] for at in one_source.report_ids - the_other.report_ids if at in names)
        if lone:
            some = ", ".join(lone[:_MOST_NAMED]) + (" and more" if len(lone) > _MOST_NAMED else "")
            notes.append(
                f"Reports with no values from {the_other.source.title} are not compared ({len(lone):,}): {some}."
            )
    notes += [_lone_row(row, reference, other) for row in pairing.rows if not (row.reference and row.other)]
    notes += [*ours.caveats(pairing, is_reference=True), *theirs.caveats(pairing, is_reference=False)]
    if {reference.kind, other.kind} & {Kind.MACHINE, Kind.TAUGHT}:
        notes += _saw_suggestions(study, reference, other)
    unit_questions = tuple(dict.fromkeys([*ours.unit_questions, *theirs.unit_questions]))
    return Comparison(reference.title, other.title, pairing, score(pairing.rows), notes, unit_questions)


def _lone_row(row: PairedRow, reference: Source, other: Source) -> str:
    counted = "Its filled cells count as differences" if row.pairs else "It is not compared"
    return f"{row.name}: only {(reference if row.reference else other).title} has this row. {counted}."


def _saw_suggestions(study: Study, *compared: Source) -> list[str]:
    sighted = {sample.reader for sample in samples(study) if not sample.is_blind}
    return [
        f"{source.title}: the machine's suggestions were on show during review, which favours agreement with them."
        for source in compared
        if source.kind in (Kind.FIRST, Kind.ADJUDICATED, Kind.REVIEWED)
        or (source.kind is Kind.SECOND and source.name in sighted)
    ]


def answers_behind(study: Study, row: PairedRow, pair: Pair, compared: Sequence[Source]) -> tuple[int, list[Answer]]:
    """The study's row for a difference (0 if it has none), and each source's answer with what it pointed at."""
    review = study.review(row.entry.report_id)
    row_id = row.entry.row_id
    if not row_id and review.codebook:
        matched = match_rows(review.codebook, [row.entry], entries_of(review, as_it_stands(review), is_ours=True))
        row_id = next((ours.row_id for theirs, ours in matched if theirs and ours), 0)
    answers = []
    for source, entry, value in zip(compared, (row.reference, row.other), (pair.reference, pair.other), strict=True):
        reading = persons_reading(study, source, review)
        rows = zip(entries_of(review, reading, False), reading.rows.values(), strict=True) if reading else ()
        given = (found.get(pair.field.key) for each, found in rows if entry and each.key == entry.key)
        answers.append(next((each for each in given if each and each.value == value), Answer(value)))
    return row_id, answers


def check_output(path: Path, *compared: Source) -> None:
    if any(each.kind is Kind.SPREADSHEET and Path(each.name).resolve() == path.resolve() for each in compared):
        raise ComparisonError(f"{path.name} is the spreadsheet that is being compared. Choose another name.")
    check_workbook_path(path)
