"""A codebook from a file in any form that people bring, and to a file."""

import re
from collections.abc import Sequence
from pathlib import Path

from abstractor.codebook.loading import CodebookError, bundled_names, load_codebook, read_small_file
from abstractor.codebook.model import Codebook
from abstractor.exchange.codebooks.published import read_sheets
from abstractor.exchange.codebooks.redcap import read_dictionary
from abstractor.exchange.codebooks.tables import Imported
from abstractor.exchange.codebooks.workbook import read_workbook, workbook_bytes
from abstractor.exchange.destination import write_whole
from abstractor.tables import read_tables

_YAML = (".yaml", ".yml")
_TABLES = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv")
_PUBLISHED_NAME = re.compile(r"(.*)(code_book|column_mappings)", re.IGNORECASE)


def import_codebook(paths: Sequence[Path]) -> Imported:
    """Also takes a bundled codebook's name. Several files are read as the sheets of one workbook."""
    first = paths[0]
    if str(first) in bundled_names() or first.suffix.lower() in _YAML or not first.is_file():
        return Imported(load_codebook(str(first)))
    paths = paths if len(paths) > 1 else _with_partner(first)
    tables = [table for path in paths for table in read_tables(read_small_file(path), path.name)]
    for read in (read_workbook, read_dictionary, read_sheets):
        if imported := read(tables, first.name):
            return imported
    if first.suffix.lower() not in _TABLES and any(row[:1] == ["fields:"] for table in tables for row in table.rows):
        return Imported(load_codebook(str(first)))
    raise CodebookError(
        f"{first.name} lacks the headings of a codebook. They are Label and Kind in an exported codebook; "
        "Variable / Field Name, Field Type and Field Label in a REDCap data dictionary; "
        "and col, num and value in an EMR_pipeline code book."
    )


def export_codebook(codebook: Codebook, path: Path) -> None:
    """As a codebook file where the name ends in .yaml, and else as a workbook."""
    content = codebook.source.encode() if path.suffix.lower() in _YAML else workbook_bytes(codebook)
    write_whole({path: lambda file: file.write(content)})


def _with_partner(path: Path) -> list[Path]:
    """The published tool keeps X_code_book.ods beside X_column_mappings.csv."""
    if not (named := _PUBLISHED_NAME.fullmatch(path.stem)):
        return [path]
    stem = named[1] + ("column_mappings" if named[2].lower() == "code_book" else "code_book")
    return [path, *[other for suffix in _TABLES if (other := path.with_name(stem + suffix)).is_file()][:1]]
