"""The counts that a paper's methods section needs."""

from collections import Counter
from importlib.metadata import version

from abstractor.agreement.comparison import figure
from abstractor.study.batches import Watcher, bring_up_to_date
from abstractor.study.patients.operation_rows import gather_operations
from abstractor.study.review.field_state import StatusCode
from abstractor.study.review.marking import marking_of
from abstractor.study.second_reader.adjudication import all_disputes
from abstractor.study.second_reader.audits import Audit, latest_audit
from abstractor.study.second_reader.comparing import compare
from abstractor.study.second_reader.samples import samples
from abstractor.study.second_reader.second_readings import readers
from abstractor.study.second_reader.sources import Kind, Source
from abstractor.study.study import Study
from abstractor.study.tables import documents, history

_STANDINGS = {
    "Accepted one by one": StatusCode.ACCEPTED,
    "Accepted in bulk": StatusCode.BULK_ACCEPTED,
    "Corrected": StatusCode.CORRECTED,
    "Left empty, with a reason": StatusCode.LEFT_EMPTY,
    "Up for a second look, or postponed": StatusCode.SECOND_LOOK + StatusCode.POSTPONED,
    "Not reviewed": StatusCode.SUGGESTED + StatusCode.MARKED,
}


def methods_counts(study: Study, watcher: Watcher) -> str | None:
    """None if it was cancelled."""
    bring_up_to_date(study, watcher)
    parts = [_material(study, watcher), _review(study), _second_readers(study, watcher)]
    audit = latest_audit(study)
    parts.append(["Audit of values accepted in bulk", *(audit_lines(audit) if audit else ["None has been drawn."])])
    return None if watcher.cancel.is_set() else "\n\n".join("\n    ".join(lines) for lines in parts)


def audit_lines(audit: Audit) -> list[str]:
    kind = "values, empty ones too" if audit.with_empty else "values that are not empty"
    lines = [f"Drawn at random: {len(audit.cells) + audit.lost:,} of {audit.drawn_from:,} {kind} (seed {audit.seed})"]
    lines.append(f"Checked: {audit.checked:,}; wrong: {audit.wrong:,}")
    if audit.id > 1:
        lines[0] += f", in audit number {audit.id} of this study"
    if audit.lost:
        lines.append(f"Not checkable, since their rows are gone: {audit.lost:,}")
    if (rate := audit.error_rate) and (left := audit.errors_left):
        lines.append(f"Error rate: {rate.value:.1%} (95% interval {rate.low:.1%} to {rate.high:.1%})")
        lines.append(
            f"Errors left among the {audit.drawn_from - audit.checked:,} unchecked: about {left.value:,.0f} "
            f"({left.low:,.0f} to {left.high:,.0f})"
        )
    return lines


def _material(study: Study, watcher: Watcher) -> list[str]:
    reports = study.summaries()
    pages = study.database.run(documents.count_pages)
    lines = ["Material", f"Program: Abstractor {version('abstractor')}, with {study.vectors.name}"]
    lines.append(f"Reports: {len(reports):,}, of {pages:,} pages")
    lines.append(f"Reports with no type: {sum(not report.type_title for report in reports):,}")
    lines.append(f"Files that could not be read: {len(study.failed_files()):,}")
    if operations := gather_operations(study, watcher):
        rows = operations.rows
        lines.append(
            f"Patients: {len({row.study_id for row in rows}):,}; "
            f"operations: {len({(row.study_id, row.operation) for row in rows}):,}; registry rows: {len(rows):,}; "
            f"reports in no row: {len(operations.left_out):,}"
        )
    return lines


def _review(study: Study) -> list[str]:
    lines, status_codes = ["Review"], Counter[str]()
    for codebook in study.codebooks_in_use():
        rows = study.values(codebook)
        status_codes.update("".join(row.status_codes for row in rows))
        lines.append(
            f"{codebook.title}, version {codebook.version}: fields: {len(codebook.fields)}; "
            f"reports: {len({row.report_id for row in rows}):,}; rows: {len(rows):,}"
        )
    lines.append(f"Reports fully reviewed: {sum(report.is_done for report in study.summaries()):,}")
    lines.append(f"Cells: {status_codes.total():,}")
    for title, letters in _STANDINGS.items():
        count = sum(status_codes[letter] for letter in letters)
        lines.append(f"{title}: {count:,} ({count / max(status_codes.total(), 1):.1%})")
    lines.append(f"Level of marking now: {study.database.run(marking_of)}")
    people, first, last = study.database.run(history.review_period)
    if people:
        lines.append(f"Reviewers in this file: {people}, from {first[:10]} to {last[:10]}")
    return [*lines, f"Lessons kept: {len(study.lessons()):,}; remembered fixes: {len(study.fixes()):,}"]


def _second_readers(study: Study, watcher: Watcher) -> list[str]:
    lines = ["Second reading"]
    for sample in samples(study):
        how = "chosen" if sample.seed is None else f"drawn at random (seed {sample.seed})"
        lines.append(
            f"Sent to {sample.reader}: {sample.reports:,} of {sample.drawn_from:,} reports, {how}, blind to the first "
            f"reader{' and the machine' if sample.is_blind else ' only'}{'' if sample.merged_at else '; not back yet'}"
        )
    for reader in readers(study):
        comparison = compare(study, Source(Kind.FIRST), Source(Kind.SECOND, reader), watcher)
        for overall in comparison.scores[:1] if comparison else ():
            lines.append(
                f"Decided by both the first reader and {reader}: {overall.cells:,} cells, reports: {overall.reports:,}"
            )
            lines.append(f"Agreement (95% interval): {figure(overall.accuracy)}; pooled kappa: {figure(overall.kappa)}")
        found = all_disputes(study, reader, watcher)
        ruled = [each for each in found if each.ruling is not None]
        first, second = (sum(each.ruling == getattr(each, who).value for each in ruled) for who in ("first", "second"))
        lines.append(
            f"Differences, a whole side or specimen counting once: {len(found):,}; "
            f"adjudicated: {len(ruled):,} ({first:,} for the first reader, "
            f"{second:,} for the second, {len(ruled) - first - second:,} for neither)"
        )
    return lines if len(lines) > 1 else [*lines, "No sample has been sent."]
