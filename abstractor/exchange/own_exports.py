"""Whether a file is an export as Abstractor wrote it: by its stamp, and without one by its form."""

import csv
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import takewhile
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from abstractor.codebook.loading import bundled_codebooks
from abstractor.exchange.graph_file import TERMS
from abstractor.exchange.records import SECOND_LOOK, Status
from abstractor.exchange.redcap.forms import ANNOTATION, DICTIONARY_HEADER, SETUP_TITLE
from abstractor.exchange.sheets.csv_file import write_rows
from abstractor.exchange.stamps import is_as_stamped

_Rows = Sequence[Sequence[str]]
_MOST_OF_A_PART = 1 << 20
_STATUS = re.compile(rf"|(?:{'|'.join(Status)})(?:, {SECOND_LOOK})?(?:: .+)?")
_REMARKS = re.compile(r"review_(?:\w+_)?(?:notes|overrides)")
_LEADS = (
    ["report", "row", "review"],
    ["report", "specimen_number", "row", "review"],
    ["study_id", "record_number", "operation", "side", "date"],
    ["study_id", "operation", "side", "year", "days"],
)
_FIRST_VARIABLE = ["study_id", "patient", "", "text", "Study id"]  # version 0.2.0 wrote no annotation
_JSON_KEYS = {
    "report",
    "side",
    "values",
    "check",
    "reviewed",
    "accepted_in_bulk",
    "empty_reasons",
    "overrides",
    "notes",
}
_SETUP_LINE = re.compile(
    r"|   .*|\d\. (?:Project Setup|Data Import Tool|Keep the project|Delete by hand|Abstractor made).*"
    r"|(?:For a later export|REDCap ignores|Earlier exports had|An import deletes).*"
)


def is_own_export(path: Path) -> bool:
    if (unchanged := is_as_stamped(path)) is not None:
        return unchanged
    with suppress(OSError, ValueError, KeyError, RuntimeError, csv.Error, BadZipFile):
        return _FORMS[path.suffix.lower()](path)
    return False


def _is_workbook(path: Path) -> bool:
    """Every spreadsheet program sets the time of the last change when it saves."""
    with ZipFile(path) as book:
        core, sheets = (book.open(part).read(_MOST_OF_A_PART) for part in ("docProps/core.xml", "xl/workbook.xml"))
    times, names = re.findall(rb">(\d{4}-[\d:TZ-]+)</dcterms:", core), re.findall(rb'<sheet name="([^"]*)"', sheets)
    is_export = b"dictionary" in names and times == [b"1980-01-01T00:00:00Z"] * 2
    is_comparison = names[:1] == [b"scores"] and names[-1] == b"notes" and len(times) == 2 and times[0] == times[1]
    return is_export or is_comparison


def _is_csv(path: Path) -> bool:
    content = path.read_bytes()
    rows = list(csv.reader(StringIO(content.decode("utf-8-sig"), newline="")))
    write_rows(rows, again := BytesIO())
    if again.getvalue() != content or len({len(row) for row in rows}) != 1 or not rows[0] or not all(map(any, rows)):
        return False
    header, *lines = rows
    if header == ["iri", "report"]:
        return all(iri.startswith("urn:uuid:") for iri, _ in lines)
    if header[0] == "report" and header[-2:] == ["reviewed", "needs_check"]:
        return {flag for line in lines for flag in line[1:]} <= {"0", "1"}
    if tuple(header) == DICTIONARY_HEADER:
        return any(line[-1] == ANNOTATION or line[:5] == _FIRST_VARIABLE for line in lines[:1])
    return _is_data_sheet(header, lines) or _is_redcap_data(path, header)


def _is_data_sheet(header: Sequence[str], lines: _Rows) -> bool:
    """Each field has a column of statuses at the right, which vouches for its other columns and their values."""
    if not (lead := next((lead for lead in _LEADS if header[: len(lead)] == lead), None)):
        return False
    columns = {name: [line[at] for line in lines] for at, name in enumerate(header)}
    if "row" in lead and columns["row"] != [str(number) for number in range(1, len(lines) + 1)]:
        return False
    rest = [name for name in header[len(lead) :] if not _REMARKS.fullmatch(name) or _holds_statuses(columns[name])]
    reviews = list(takewhile(lambda name: name.startswith("review_") and _holds_statuses(columns[name]), rest[::-1]))
    statuses = {name.removeprefix("review_"): columns[name] for name in reviews}
    joined = [each.key for codebook in bundled_codebooks() for each in codebook.joined]
    others = tuple(f"_{key}" for key in ("report", "review", "specimen_number", *joined))
    for name in rest[: len(rest) - len(reviews)]:
        own = name.removeprefix("unreviewed_")
        if key := next((key for key in (own, own.removesuffix("_sign"), own.split("__")[0]) if key in statuses), None):
            cells = zip(columns[name], statuses[key], strict=True)
            if any(value and status.startswith(Status.SUGGESTED) == (own == name) for value, status in cells):
                return False
        elif not (f"_{own}".endswith(others) or f"unreviewed_{own}" in columns):
            return False
    return bool(reviews)


def _holds_statuses(cells: Sequence[str]) -> bool:
    return (any(cells) or not cells) and all(map(_STATUS.fullmatch, set(cells)))


def _is_redcap_data(path: Path, header: Sequence[str]) -> bool:
    """The dictionary that was written with it declares every column."""
    stem = re.sub(r"-clear(-\d+)?$", "", path.stem)
    if not (dictionary := path.with_stem(f"{stem}-dictionary")).is_file() or not is_own_export(dictionary):
        return False
    declared = {"redcap_repeat_instrument", "redcap_repeat_instance"}
    for name, form, *_ in csv.reader(StringIO(dictionary.read_text("utf-8-sig"))):
        declared |= {name, f"{form}_complete"}
    return all(name in declared or name.partition("___")[0] in declared for name in header)


def _is_json_lines(path: Path) -> bool:
    for text in path.read_bytes().decode().removesuffix("\n").split("\n"):
        line = json.loads(text)
        if not (isinstance(line, dict) and {"report", "values", "check"} <= line.keys() <= _JSON_KEYS):
            return False
        if json.dumps(line) != text:
            return False
    return True


def _is_graph(path: Path) -> bool:
    """It speaks only of reports, their concepts and codebooks, and in Turtle has no comment."""
    text = path.read_bytes().decode()
    if path.suffix.lower() == ".ttl":
        is_ours = f"@prefix abstractor: <{TERMS}>" in text and not re.search(r"(?m)^\s*#", text)
        blocks = re.split(r"\n\n+", text.strip())[1:]
        return is_ours and all(re.search(r"a abstractor:Report\b|rdfs:label|dcterms:title", each) for each in blocks)
    graph = json.loads(text)
    return isinstance(graph, dict) and f'"abstractor": "{TERMS}"' in text and graph.keys() <= {"@context", "@graph"}


def _is_setup(path: Path) -> bool:
    title, *lines = path.read_bytes().decode("utf-8-sig").split("\n")
    return title == SETUP_TITLE and all(map(_SETUP_LINE.fullmatch, lines))


_FORMS: dict[str, Callable[[Path], bool]] = {
    ".xlsx": _is_workbook,
    ".csv": _is_csv,
    ".jsonl": _is_json_lines,
    ".ttl": _is_graph,
    ".jsonld": _is_graph,
    ".txt": _is_setup,
}
