"""`compare`."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from abstractor.commands import Subparsers
from abstractor.commands.common import opened_study, watching
from abstractor.errors import AbstractorError

if TYPE_CHECKING:
    from abstractor.codebook.dates import Order
    from abstractor.study.readers.sources import Source

_SOURCES = "machine, taught, first, second, second:NAME, adjudicated, reviewed, or a spreadsheet"
_ORDERS: "dict[str, Order]" = {"day-first": "day first", "month-first": "month first"}


def add_commands(commands: Subparsers) -> None:
    command = commands.add_parser("compare", help="measure agreement between the machine, readers and spreadsheets")
    command.add_argument("study", type=Path, metavar="STUDY")
    command.add_argument("reference", metavar="REFERENCE", help=f"what is taken as right: {_SOURCES}")
    command.add_argument("other", nargs="?", default="machine", metavar="OTHER", help="what is judged (the machine)")
    command.add_argument("-o", "--output", type=Path, metavar="OUT.xlsx", help="also write the workbook")
    command.add_argument("--dates", choices=_ORDERS, help="for a spreadsheet whose dates do not show their order")
    command.set_defaults(run=_compare)


def _compare(options: Namespace) -> int:
    from abstractor.agreement.comparison import HEADINGS, score_row
    from abstractor.agreement.workbook import write_comparison
    from abstractor.study.readers.comparing import check_output, compare
    from abstractor.study.readers.sources import sources

    with opened_study(options.study, only_reads=True) as study, watching("Comparing") as watcher:
        known, order = sources(study), _ORDERS.get(options.dates)
        reference, other = (_source(name, known, order) for name in (options.reference, options.other))
        if options.output:
            check_output(options.output, reference, other)
        comparison = compare(study, reference, other, watcher)
    for note in comparison.notes if comparison else ():
        print(note, file=sys.stderr)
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


def _source(name: str, known: "list[Source]", order: "Order | None") -> "Source":
    from abstractor.study.readers.sources import Kind, Source

    found = [each for each in known if name.casefold() in (each.kind, f"{each.kind}:{each.name}".casefold())]
    if len(found) == 1:
        return found[0]
    if Path(name).suffix and not name.startswith(f"{Kind.SECOND}:"):
        return Source(Kind.SPREADSHEET, name, order)
    names = ", ".join(f"{each.kind}:{each.name}" if each.name else each.kind for each in known)
    raise AbstractorError(f"'{name}' does not name one source of this study. Give a spreadsheet, or one of: {names}.")
