"""`compare`."""

import sys
from argparse import ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from abstractor.commands import Subparsers, add_overwrite
from abstractor.commands.common import opened_study, watching
from abstractor.errors import AbstractorError

if TYPE_CHECKING:
    from abstractor.codebook.dates import Order
    from abstractor.study.second_reader.sources import Source

_SOURCES = "machine, taught, first, second, second:NAME, adjudicated, reviewed, or a spreadsheet"
_ORDERS: "dict[str, Order]" = {"day-first": "day first", "month-first": "month first"}


def add_commands(commands: Subparsers) -> None:
    command = commands.add_parser("compare", help="measure agreement between the machine, readers and spreadsheets")
    command.add_argument("study", type=Path, metavar="STUDY")
    command.add_argument("reference", metavar="REFERENCE", help=f"what is taken as right: {_SOURCES}")
    command.add_argument("other", nargs="?", default="machine", metavar="OTHER", help="what is judged (the machine)")
    command.add_argument("-o", "--output", type=Path, metavar="OUT.xlsx", help="also write the workbook")
    command.add_argument("--dates", choices=_ORDERS, help="for a spreadsheet whose dates do not show their order")
    command.add_argument(
        "--unit",
        action="append",
        default=[],
        type=_unit,
        metavar="[HEADING=]mm|cm",
        help="for a spreadsheet's lengths that state none: for one column, or for all",
    )
    add_overwrite(command)
    command.set_defaults(run=_compare)


def _unit(text: str) -> tuple[str, str]:
    heading, _, unit = text.rpartition("=")
    if (unit := unit.strip().lower()) not in ("mm", "cm"):
        raise ArgumentTypeError('give mm or cm, or a heading with it, such as "Tumour size=cm"')
    return heading, unit


def _compare(options: Namespace) -> int:
    from abstractor.agreement.comparison import HEADINGS, score_row
    from abstractor.agreement.hand_units import EVERY_COLUMN
    from abstractor.agreement.workbook import write_comparison
    from abstractor.exchange.records import ExportOptions
    from abstractor.exchange.registry.columns import same_heading
    from abstractor.study.exporting.export import checked_outputs
    from abstractor.study.second_reader.comparing import check_output, compare
    from abstractor.study.second_reader.sources import sources

    with opened_study(options.study, only_reads=True) as study, watching("Comparing") as watcher:
        known, order = sources(study), _ORDERS.get(options.dates)
        reference, other = (_source(name, known, order, options.unit) for name in (options.reference, options.other))
        if options.output:
            check_output(options.output, reference, other)
            checked_outputs(study, [options.output], ExportOptions(overwrite=options.overwrite))
        comparison = compare(study, reference, other, watcher)
    for note in comparison.notes if comparison else ():
        print(note, file=sys.stderr)
    answered = {same_heading(heading) for heading, _ in options.unit}
    for heading in comparison.unit_questions if comparison and EVERY_COLUMN not in answered else ():
        if same_heading(heading) not in answered:
            print(f'Give the unit with --unit "{heading}=mm" or --unit "{heading}=cm".', file=sys.stderr)
    if not comparison or not comparison.scores:
        raise AbstractorError(f"{reference.title} and {other.title} have no cell in common, so nothing was compared.")
    table = [HEADINGS, *map(score_row, comparison.scores)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    print(comparison.title)
    for row in table:
        print("  ".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip())
    if options.output:
        write_comparison(comparison, options.output)
    return 0


def _source(name: str, known: "list[Source]", order: "Order | None", units: list[tuple[str, str]]) -> "Source":
    from abstractor.study.second_reader.sources import Kind, Source

    found = [each for each in known if name.casefold() in (each.kind, f"{each.kind}:{each.name}".casefold())]
    if len(found) == 1:
        return found[0]
    if Path(name).suffix and not name.startswith(f"{Kind.SECOND}:"):
        return Source(Kind.SPREADSHEET, name, order, tuple(units))
    names = ", ".join(f"{each.kind}:{each.name}" if each.name else each.kind for each in known)
    raise AbstractorError(f"'{name}' does not name one source of this study. Give a spreadsheet, or one of: {names}.")
