"""The command line. Each command imports what it needs, so that none pays for another's libraries."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING

from abstractor.commands import add_overwrite, compare, doctor, merge, studies, train
from abstractor.commands.pipes import surviving_closed_pipes
from abstractor.errors import AbstractorError
from abstractor.system.discretion import discreetly, tell_fault

if TYPE_CHECKING:
    from abstractor.batch_jobs import Job

_FAULT = 70
_INTERRUPTED = 130


@discreetly()
def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    _write_utf8()
    with surviving_closed_pipes():
        return _run(arguments)


def _run(arguments: list[str]) -> int:
    parser, commands = _parser()
    try:
        if not arguments:
            return _open_window(None)
        if len(arguments) == 1 and arguments[0] not in commands and not arguments[0].startswith("-"):
            return _open_window(Path(arguments[0]))
        options = parser.parse_args(arguments)
        return int(options.run(options))
    except AbstractorError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        tell_fault(error)
        return _FAULT


def _write_utf8() -> None:
    """Into a file or pipe, Windows would write its old code page, and fail on any sign that is not in it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="abstractor",
        usage="abstractor [STUDY]\n       abstractor COMMAND ...",
        description="Turns scanned reports into a checked registry, offline. Without a command, opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"Abstractor {version('abstractor')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="abstractor", required=True)
    commands.add_parser("demo", help="open the window on a fictitious scanned study").set_defaults(run=_demo)

    extract = commands.add_parser("extract", help="write unreviewed values from reports to a table")
    read = commands.add_parser("read", help="write the corrected text of reports")
    for command in (extract, read):
        command.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a report, or a folder of them")
    extract.add_argument("--codebook", required=True, metavar="NAME|FILE", help="a bundled name or a codebook file")
    extract.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="OUT",
        help=".xlsx, .csv or .jsonl; for concept graphs, .ttl or .jsonld",
    )
    extract.add_argument("--codes", action="store_true", help="write choices as numeric codes, not labels")
    extract.add_argument(
        "--as", dest="kind", choices=("rdf", "labels"), help="for a codebook of concepts: graphs, or a table of labels"
    )
    extract.add_argument(
        "--marking",
        choices=("light", "standard", "careful"),
        default="standard",
        help="careful marks more values for checking, and leaves fewer wrong ones unmarked (default: standard)",
    )
    add_overwrite(extract)
    extract.set_defaults(run=_extract)
    read.add_argument("-o", "--output", required=True, type=Path, metavar="FOLDER", help="where to put STEM.txt")
    add_overwrite(read)
    read.set_defaults(run=_read)

    for module in (studies, merge, compare, train, doctor):
        module.add_commands(commands)

    models = commands.add_parser("models", help="install the scispaCy word vectors")
    install = models.add_subparsers(metavar="ACTION", required=True).add_parser(
        "install", help="from AI2's site, or from a file"
    )
    install.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a downloaded model")
    install.set_defaults(run=_install_model)
    return parser, list(commands.choices)


def _open_window(study: Path | None) -> int:
    if study and not study.exists():
        raise AbstractorError(f"There is no study or command '{study}'. See: abstractor --help")
    _require_screen()
    from abstractor.ui.shell.app import run

    return run(study)


def _demo(options: argparse.Namespace) -> int:
    _require_screen()
    from abstractor.ui.shell.app import run_demo

    return run_demo()


def _require_screen() -> None:
    # Without one, Qt aborts the process.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise AbstractorError("There is no screen for the window. `abstractor extract` and `read` need none.")


def _extract(options: argparse.Namespace) -> int:
    from abstractor.exchange.codebooks.files import import_codebook
    from abstractor.exchange.records import ExportOptions

    codebook, notes = import_codebook([Path(options.codebook)])
    for note in notes:
        print(note, file=sys.stderr)
    choices = ExportOptions(options.codes, overwrite=options.overwrite, inputs=(Path(options.codebook),)), options.kind
    return _run_job(options.paths, lambda job: job.extract(codebook, options.output, *choices, options.marking))


def _read(options: argparse.Namespace) -> int:
    return _run_job(options.paths, lambda job: job.read(options.output, options.overwrite))


def _run_job(paths: Sequence[Path], work: Callable[["Job"], None]) -> int:
    from tqdm import tqdm

    from abstractor.batch_jobs import Job
    from abstractor.reading.batch import Progress

    with tqdm(unit=" pages", delay=0.2) as bar:

        def show(progress: Progress) -> None:
            bar.total = progress.pages
            bar.set_description(f"{progress.files_done} of {progress.files} files", refresh=False)
            bar.update(progress.pages_done - bar.n)

        job = Job(paths, show, lambda problem: tqdm.write(problem, file=sys.stderr))
        work(job)
    return int(job.failed)


def _install_model(options: argparse.Namespace) -> int:
    from tqdm import tqdm

    from abstractor.similarity.install import install_model

    with tqdm(unit="B", unit_scale=True, delay=0.2) as bar:

        def show(done: int, total: int | None) -> None:
            bar.total = total
            bar.update(done - bar.n)

        name = install_model(options.file, show)
    print(f"Installed {name}.")
    return 0
