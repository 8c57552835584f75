"""The files that REDCap takes: records for its import tool, those that clear values, a data dictionary, the set-up."""

import glob
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO

from abstractor.exchange.destination import explained
from abstractor.exchange.own_exports import is_own_export
from abstractor.exchange.records import ExportOptions
from abstractor.exchange.redcap.forms import dictionary_rows
from abstractor.exchange.redcap.records import Instance, Records
from abstractor.exchange.redcap.setup import setup_text
from abstractor.exchange.replacing import write_export
from abstractor.exchange.sheets.csv_file import write_rows
from abstractor.exchange.sheets.sheet import cell_text

_REPEAT = ("redcap_repeat_instrument", "redcap_repeat_instance")
# Not a negative number or code. Where Excel expects semicolons, it starts a cell after each.
_FORMULA = re.compile(r'(?:^|(?<=[;\n]))(?="*(?:[=+@]|-(?!\d*[.,]?\d+(?:$|, ))))')


@dataclass(slots=True)
class _Line:
    values: dict[str, str]
    withdrawn: set[str] = field(default_factory=set)
    forms: list[str] = field(default_factory=list)  # the instruments whose cells an import would take from it


@dataclass(slots=True)
class _Clearing:
    """A file to import with empty cells overwriting. It has no empty cell where people may have entered a value."""

    lines: list[_Line] = field(default_factory=list)
    columns: set[str] = field(default_factory=set)
    spared: set[str] = field(default_factory=set)


def redcap_paths(path: Path) -> list[Path]:
    """The records, the dictionary and the set-up."""
    return [path, path.with_stem(f"{path.stem}-dictionary"), path.with_name(f"{path.stem}-setup.txt")]


def clearing_paths(path: Path) -> list[Path]:
    """Those that exist."""
    named = path.parent.glob(f"{glob.escape(path.stem)}-clear*{path.suffix}")
    return sorted(each for each in named if re.fullmatch(r"-clear(-\d+)?", each.stem[len(path.stem) :]))


def write_redcap(
    records: Records, path: Path, options: ExportOptions, gone: Collection[Instance] = (), made_up: Collection[str] = ()
) -> list[Path]:
    _, dictionary, set_up = redcap_paths(path)
    lines = _lines(records)
    place = [records.project.record_id, *(_REPEAT if records.repeating else ())]
    header = list(_header(records))
    clearing = {
        path.with_stem(f"{path.stem}-clear{f'-{number}' if number > 1 else ''}"): _table(
            [*place, *(name for name in header if name in each.columns)], each.lines
        )
        for number, each in enumerate(_clearings(records, lines), 1)
    }
    # An older one would clear values that have since been entered again.
    outdated = [each for each in clearing_paths(path) if each not in clearing and is_own_export(each)]
    steps = setup_text(records, path.name, dictionary.name, [each.name for each in clearing], gone, made_up)
    written = write_export(
        {
            path: partial(_write_csv, _table([*place, *header], lines)),
            dictionary: partial(_write_csv, dictionary_rows(records.project)),
            set_up: lambda file: file.write(steps.encode("utf-8-sig")),
            **{each: partial(_write_csv, table) for each, table in clearing.items()},
        },
        options,
    )
    for each in outdated:
        with explained(each):
            each.unlink()
    return written


def _lines(records: Records) -> list[_Line]:
    """A record's instruments that do not repeat share one line."""
    lines: dict[tuple[str, str, str], _Line] = {}
    for (study_id, form, number), entry in records.entries.items():
        place = (study_id, form, str(number)) if form in records.repeating else (study_id, "", "")
        line = lines.setdefault(place, _Line(dict(zip((records.project.record_id, *_REPEAT), place, strict=True))))
        line.values |= entry.values | {f"{form}_complete": entry.status}
        line.withdrawn |= entry.withdrawn
        line.forms = [form] if place[1] else [name for name in records.columns if name not in records.repeating]
    return list(lines.values())


def _header(records: Records) -> Iterator[str]:
    """As in REDCap's own exports, a missing-data code has a check box's column only where it is or was used."""
    used = set[str]().union(*(entry.filled for entry in records.entries.values()))
    for form, columns in records.columns.items():
        yield from (name for name in columns if name in used or not records.boxes.get(name))
        yield f"{form}_complete"


def _clearings(records: Records, lines: Iterable[_Line]) -> list[_Clearing]:
    files: list[_Clearing] = []
    for line in (line for line in lines if line.withdrawn):
        spared = {name for form in line.forms for name in records.columns[form]} - {*line.values, *line.withdrawn}
        fitting = (each for each in files if spared.isdisjoint(each.columns) and line.withdrawn.isdisjoint(each.spared))
        if not (file := next(fitting, None)):
            files.append(file := _Clearing())
        file.lines.append(line)
        file.columns |= line.withdrawn
        file.spared |= spared
    return files


def _table(header: Sequence[str], lines: Iterable[_Line]) -> Iterator[Sequence[str]]:
    yield header
    yield from ([line.values.get(column, "") for column in header] for line in lines)


def _write_csv(rows: Iterable[Sequence[str]], file: BinaryIO) -> None:
    """A space keeps Excel from running a text as a formula. An apostrophe would become part of the data."""
    write_rows(([text and _FORMULA.sub(" ", cell_text(text)) for text in row] for row in rows), file)
