"""The two exports of a codebook of concepts: graphs, and a table of labels to train other models on."""

import csv
from codecs import getwriter
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from abstractor.exchange.csv_file import _csv_text as csv_text
from abstractor.exchange.export import ExportError, check_writable, destinations, explained
from abstractor.exchange.graph_file import FORMATS, graph_fields, with_concepts, write_graph
from abstractor.exchange.records import ExportOptions, Table
from abstractor.files import replacing


def export_graphs(tables: Sequence[Table], path: Path, options: ExportOptions) -> list[Path]:
    """All reports go into one file."""
    if path.suffix.lower() not in FORMATS:
        raise ExportError(f"Graphs are written as Turtle or JSON-LD. End the name {path.name} in .ttl or .jsonld.")
    check_writable(path)
    with explained(path), replacing(path) as file:
        write_graph(tables, file, path.suffix, options)
    return [path]


def export_labels(tables: Sequence[Table], path: Path, options: ExportOptions) -> list[Path]:
    """Each codebook has its own labels, and so its own file."""
    if path.suffix.lower() != ".csv":
        raise ExportError(f"Labels are written as CSV. End the name {path.name} in .csv.")
    tables = with_concepts(tables)
    paths = destinations([table.codebook.name for table in tables], path)
    for destination in paths:
        check_writable(destination)
    with explained(path), ExitStack() as stack:
        for table, destination in zip(tables, paths, strict=True):
            _write_labels(table, stack.enter_context(replacing(destination)), options)
    return paths


def _write_labels(table: Table, file: BinaryIO, options: ExportOptions) -> None:
    """A row left out is not a row of zeros, which would teach that the report has no label."""
    labels = graph_fields(table.codebook)[-1]
    writer = csv.writer(getwriter("utf-8-sig")(file))
    writer.writerow(["report", *(choice.key for choice in labels.choices), "reviewed", "needs_check"])
    for record in table.records:
        cell = record.cells[labels.key]
        if cell.status.is_reviewed or not options.reviewed_only:
            flags = [choice.key in cell.value.split("|") for choice in labels.choices]
            flags += [cell.status.is_reviewed, bool(cell.reasons_to_check)]
            writer.writerow([csv_text(record.report), *map(int, flags)])
