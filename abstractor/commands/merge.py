"""`merge`."""

import argparse
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from abstractor.commands import Subparsers
from abstractor.commands.common import opened_study, watching

if TYPE_CHECKING:
    from abstractor.exchange.registry.preview import Preview


def add_commands(commands: Subparsers) -> None:
    merge = commands.add_parser("merge", help="merge a study into a copy of a registry workbook")
    merge.add_argument("study", type=Path, metavar="STUDY")
    merge.add_argument("registry", type=Path, metavar="REGISTRY", help=".xlsx or .xlsm; it is never changed")
    outcome = merge.add_mutually_exclusive_group(required=True)
    outcome.add_argument("-o", "--output", type=Path, metavar="COPY", help="where to write the merged registry")
    outcome.add_argument("--preview", action="store_true", help="list what would change, and write nothing")
    merge.add_argument("--sheet", default="", metavar="NAME", help="the registry's sheet, if not the one found")
    merge.add_argument("--accept-mapping", action="store_true", help="use the proposed mapping, and remember it")
    merge.add_argument("--replace-conflicts", action="store_true", help="overwrite filled cells that differ")
    merge.add_argument(
        "--clear-withdrawn", action="store_true", help="empty cells that a merge filled and the study no longer gives"
    )
    merge.add_argument("--unreviewed", action="store_true", help="also write values that nobody has reviewed")
    merge.add_argument("--overwrite", action="store_true", help="replace COPY if it exists")
    merge.set_defaults(run=_merge)


def _merge(options: argparse.Namespace) -> int:
    from abstractor.study.exporting.merging import merge_study

    def show(preview: "Preview") -> None:
        with suppress(BrokenPipeError):  # whoever has read enough still wants the copy
            print(preview.text(with_additions=options.preview), flush=True)

    with (
        opened_study(options.study, only_reads=options.preview) as study,
        watching("Gathering") as watcher,
    ):
        merge_study(
            study,
            options.registry,
            options.output,
            sheet=options.sheet,
            accept_mapping=options.accept_mapping,
            unreviewed=options.unreviewed,
            replace_conflicts=options.replace_conflicts,
            clear_withdrawn=options.clear_withdrawn,
            overwrite=options.overwrite,
            watcher=watcher,
            show=show,
        )
    return 0
