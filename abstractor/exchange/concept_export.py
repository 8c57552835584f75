"""The two exports of a codebook of concepts: graphs, and a table of labels to train other models on."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO

from abstractor.codebook.model import Codebook
from abstractor.exchange.destination import ExportError, check_writable
from abstractor.exchange.export import destinations
from abstractor.exchange.graph_file import FORMATS, graph_fields, needs_check, report_iris, with_concepts, write_graph
from abstractor.exchange.records import ExportOptions, Table
from abstractor.exchange.replacing import write_export
from abstractor.exchange.sheets.csv_file import write_sheet_csv
from abstractor.exchange.sheets.sheet import Sheet, Value


def export_graphs(tables: Sequence[Table], path: Path, options: ExportOptions) -> list[Path]:
    """All reports go into one file. Their names, which often identify a patient, go into a key beside it."""
    check_name("rdf", path)
    named = report_iris(tables)
    graph = partial(write_graph, tables, (iri for iri, _ in named), suffix=path.suffix, options=options)
    key = Sheet.from_rows("key", ("iri", "report"), [(iri, record.report) for iri, record in named])
    return write_export({path: graph, key_path(path): partial(write_sheet_csv, key)}, options)


def key_path(graph: Path) -> Path:
    """With the suffix in its name, so that a .jsonld of the same stem, whose IRIs differ, does not replace it."""
    return graph.with_name(f"{graph.name}-key.csv")


def export_labels(tables: Sequence[Table], path: Path, options: ExportOptions) -> list[Path]:
    """Each codebook has its own labels, and so its own file."""
    check_name("labels", path)
    tables = with_concepts(tables)
    paths = destinations([table.codebook.name for table in tables], path)
    writers = (partial(_write_labels, table, options=options) for table in tables)
    return write_export(dict(zip(paths, writers, strict=True)), options)


CONCEPT_EXPORTS = {"rdf": export_graphs, "labels": export_labels}


def kind_by_name(path: Path) -> str:
    return "rdf" if path.suffix.lower() in FORMATS else "reports"


def concept_paths(kind: str, codebooks: Sequence[Codebook], path: Path) -> list[Path]:
    """The files that the export would write."""
    if kind == "rdf":
        return [path, key_path(path)]
    return destinations([codebook.name for codebook in codebooks if codebook.concepts], path)


def check_name(kind: str, path: Path) -> None:
    if kind == "rdf" and path.suffix.lower() not in FORMATS:
        raise ExportError(f"Graphs are written as Turtle or JSON-LD. End the name {path.name} in .ttl or .jsonld.")
    if kind == "labels" and path.suffix.lower() != ".csv":
        raise ExportError(f"Labels are written as CSV. End the name {path.name} in .csv.")
    check_writable(path)


def _write_labels(table: Table, file: BinaryIO, options: ExportOptions) -> None:
    """A row left out is not a row of zeros, which would teach that the report has no label."""
    labels = graph_fields(table.codebook)[-1]
    header = ["report", *(choice.key for choice in labels.choices), "reviewed", "needs_check"]
    rows: list[list[Value]] = []
    for record in table.records:
        cell = record.cells[labels.key]
        if options.includes(cell):
            flags = [choice.key in cell.value.split("|") for choice in labels.choices]
            flags += [cell.status.is_reviewed, needs_check(cell)]
            rows.append([record.report, *map(int, flags)])
    write_sheet_csv(Sheet.from_rows("labels", header, rows), file)
