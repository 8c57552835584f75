"""`import` and `export`."""

import argparse
import sys
from pathlib import Path

from abstractor.commands import Subparsers, add_overwrite
from abstractor.commands.common import opened_study, watching
from abstractor.errors import AbstractorError

_COLUMNS = ("text", "name", "study id", "record number", "date")
_TYPE_HELP = "the type of them all, or without PATH of those that have none; else each is recognised"
_KINDS = {
    "reports": "a table for each codebook, as .xlsx, .csv or .jsonl (the default)",
    "operations": "a row for each patient, operation and side, as .xlsx or .csv",
    "redcap": "records as .csv, with a data dictionary and the steps to take",
    "sharing": "operations without identifiers or exact dates, as .xlsx or .csv",
    "rdf": "concept graphs, as .ttl or .jsonld (the default for those names)",
    "labels": "a column of 0 or 1 for each label of a concept codebook, as .csv",
}


def add_commands(commands: Subparsers) -> None:
    importing = commands.add_parser("import", help="add reports to a study, and link them to patients")
    importing.add_argument("study", type=Path, metavar="STUDY", help="a study, which is made if it is missing")
    importing.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a report, folder or spreadsheet")
    importing.add_argument("--codebook", metavar="NAME|FILE", help=_TYPE_HELP)
    importing.add_argument("--cohort", type=Path, metavar="FILE", help="a list of the patients, as .xlsx or .csv")
    importing.add_argument("--dates", choices=("day-first", "month-first"), help="the order in a date such as 3/4/24")
    importing.add_argument("--study-id-from", choices=("file", "folder", "none"), help="which names hold study ids")
    importing.add_argument("--accept-splits", action="store_true", help="split files of several reports as proposed")
    spreadsheets = importing.add_argument_group("a spreadsheet with a report in each row")
    spreadsheets.add_argument("--sheet", default="", metavar="NAME")
    for role in _COLUMNS:
        spreadsheets.add_argument(f"--{role.replace(' ', '-')}-column", dest=role, metavar="HEADING")
    importing.set_defaults(run=_import)

    exporting = commands.add_parser("export", help="write a study's values to a file")
    exporting.add_argument("study", type=Path, metavar="STUDY")
    exporting.add_argument("-o", "--output", required=True, type=Path, metavar="OUT")
    meanings = "; ".join(f"{kind}: {meaning}" for kind, meaning in _KINDS.items())
    exporting.add_argument("--as", dest="kind", choices=list(_KINDS), help=meanings)
    exporting.add_argument("--codes", action="store_true", help="write choices as numeric codes, not labels")
    exporting.add_argument(
        "--unreviewed",
        action=argparse.BooleanOptionalAction,
        help="include values that nobody has reviewed; redcap and sharing leave them out unless told",
    )
    exporting.add_argument("--coded-ids", action="store_true", help="for sharing: codes in place of study ids")
    add_overwrite(exporting)
    exporting.set_defaults(run=_export)


def _import(options: argparse.Namespace) -> int:
    from abstractor.pipeline import has_lost_page
    from abstractor.reading.formats.report_columns import ROLES
    from abstractor.study.importing.likely_type import likely_type
    from abstractor.study.importing.unattended import find_codebook, finish_linking, import_reports, settle_linking
    from abstractor.study.storage.database import SUFFIX
    from abstractor.study.training.keyword_tagging import Tagging, read_with_models

    if not options.study.exists() and not (options.paths and options.study.suffix == SUFFIX):
        raise AbstractorError(f"There is no study {options.study}. To make one, give NAME{SUFFIX} and then reports.")
    headings = {role: heading for role in ROLES if (heading := getattr(options, role))}
    with opened_study(options.study, create=True) as study:
        codebook, notes = find_codebook(study, options.codebook) if options.codebook else (None, ())
        _tell(*notes)
        if codebook and not options.paths and (untyped := study.reports_of(None)):
            study.set_codebook(untyped, codebook)
            _tell(f"Given the type {codebook.name}: {len(untyped):,}.")
        settle_linking(study, options.cohort, options.dates, options.study_id_from)
        with watching("Reading") as watcher:
            result = import_reports(study, options.paths, watcher, codebook, headings, options.sheet)
        with watching("Linking") as watcher:
            questions = finish_linking(study, options.accept_splits, watcher)
        if Tagging(study).waiting():
            with watching("Suggesting") as watcher:
                _tell(*read_with_models(study, watcher))
        untyped = study.reports_of(None) if result.untyped else []
        likely = likely_type(study, study.review(untyped[0]).text.body) if untyped else None
        flawed = [
            study.review(each.id) for each in study.summaries() if each.unread_pages and each.id in result.report_ids
        ]
    _tell(*(f"{name}: {cause}" for name, cause in result.failed))
    _tell(*(f"{name} was added to {to} as its addendum; changed fields are open again." for name, to in result.joined))
    _tell(*(f"{review.name}: {problem}" for review in flawed for problem in review.text.problems), *questions)
    if likely:
        _tell(f'To give those of no type the likely one: abstractor import "{options.study}" --codebook {likely.name}')
    counts = {
        "of no known type": len(result.report_ids.intersection(untyped)),  # a split may have given one its type
        "joined to an earlier report": len(result.joined),
        "in the study already": len(result.duplicates),
        "not read": len(result.failed),
        "questions for the window": len(questions),
    }
    others = "".join(f"; {what}: {count:,}" for what, count in counts.items() if count)
    print(f"Added: {result.added:,}{others}.")
    return int(bool(result.failed) or any(has_lost_page(review.text) for review in flawed))


def _export(options: argparse.Namespace) -> int:
    from abstractor.study.exporting.export import export_as, saves_in_study

    only_reads = not saves_in_study(options.kind, options.coded_ids)
    with opened_study(options.study, only_reads=only_reads) as study, watching("Exporting") as watcher:
        choices = options.codes, options.unreviewed, options.coded_ids, options.overwrite
        exported = export_as(options.kind, study, options.output, watcher, *choices)
    _tell(*(f"Left out {name}: {why}" for name, why in exported.left_out))
    print(*exported.paths, sep="\n")
    return 0


def _tell(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)
