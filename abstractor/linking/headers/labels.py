"""Numbers and dates that stand after or under a label."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from abstractor.codebook.dates import date_readings
from abstractor.linking.headers.wording import pattern, wording
from abstractor.spans import Span

_CELL = re.compile(r"[^\s|]+(?: [^\s|]+)*")
# A label may go on in brackets, or after a slash in a second language.
_AFTER_LABEL = re.compile(
    r"(?: ?\([^()]{0,14}\)|\.? ?/ ?[^\W\d]+(?:[ '’][^\W\d]+){0,3}(?= ?:|\s\s| \d|$))?[\s.:#;=_|-]*"
)
RECORD_NUMBER = re.compile(
    r"(?:[A-Z]{1,4}[-/]?|[A-Z] )?(?:\d{2,4}(?: \d{2,4})+(?![\w/.:-])|\d[\dA-Z]*(?:[-/.][\dA-Z]+)*)(?![a-z])"
)
ACCESSION = re.compile(r"(?:[A-Z]{1,4}[-/: ]?)?\d[\dA-Z]*(?:[-/.:,][\dA-Z]+)*(?![a-z])")
_ANY_LABEL = re.compile(r"(?<![\w.])([A-Za-z][A-Za-z.]{0,15}(?: [A-Za-z.]{1,15}){0,2}(?: ?#)?)(?:(?<=#)| *:)[\s:-]*")
_DATE_START = re.compile(r"(?i:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?=\d|[A-Za-z]{3,9}\.? ?\d)")
_LONGEST_DATE = len("30th of September, 2024")


class Line(NamedTuple):
    start: int
    text: str
    gap: str = ""  # what parts a value from its label


def values_of(lines: Sequence[Line], labels: tuple[str, ...], starts_cell: bool) -> Iterator[Line]:
    """For each label, the text after it and then the text under it."""
    for index, line in enumerate(lines):
        for label in pattern(labels).finditer(line.text):
            before = line.text[: label.start()]
            gap = _AFTER_LABEL.match(line.text, label.end())
            opens_cell = not before.strip() or before.endswith(("  ", "\t", "| ", "|"))
            if not gap or (starts_cell and not opens_cell and not (":" in gap[0] and re.search(r"\d\W*$", before))):
                continue
            # In prose, "the patient" or "taken" is no label.
            if (label[0][0].isupper() or ":" in gap[0]) and not pattern(wording().earlier).search(before[-12:]):
                yield Line(line.start + gap.end(), line.text[gap.end() :], gap[0])
                is_whole_cell = opens_cell and (gap.end() == len(line.text) or re.search(r"\s\s|[\t|]", gap[0]))
                if is_whole_cell and index + 1 < len(lines):
                    yield from _under(line, label.start(), lines[index + 1])


def codes(
    lines: Sequence[Line], labels: tuple[str, ...], shape: re.Pattern[str], starts_cell: bool = False
) -> Iterator[tuple[str, Span]]:
    for value in values_of(lines, labels, starts_cell):
        code = shape.match(value.text)
        if code and _is_code(code[0]):
            yield code[0], Span(value.start, value.start + code.end())


def second_code(lines: Sequence[Line], labels: tuple[str, ...], shape: re.Pattern[str]) -> str:
    """Where one label opens two cells of a line, as when two headers stand side by side."""
    for line in lines:
        found = [code for code, _ in codes([line], labels, shape, starts_cell=True)]
        if len(found) > 1 and len({label.casefold() for label in pattern(labels).findall(line.text)}) < len(found):
            return found[-1]
    return ""


def labelled_codes(lines: Sequence[Line]) -> Iterator[tuple[str, str]]:
    for line in lines:
        for label in _ANY_LABEL.finditer(line.text):
            code = RECORD_NUMBER.match(line.text, label.end())
            if (
                code
                and _is_code(code[0])
                and not date_readings(line.text[label.end() :][:_LONGEST_DATE].split("  ")[0])
            ):
                yield label[1].strip(), code[0]


def first_date(lines: Sequence[Line], *ranked: tuple[str, ...], starts_cell: bool = False) -> str:
    for labels in ranked:
        for value in values_of(lines, labels, starts_cell):
            if start := _DATE_START.match(value.text):
                rest = value.text[start.end() : start.end() + _LONGEST_DATE]
                rest = re.split(r"\s\s\s|[A-Za-z] ?:", rest)[0]  # up to the next cell or label
                ends = (word.end() for word in re.finditer(r"\d+", rest))
                if written := next((rest[:end] for end in ends if date_readings(rest[:end])), ""):
                    return written
    return ""


def _under(line: Line, column: int, below: Line) -> Iterator[Line]:
    labels, cells = list(_CELL.finditer(line.text)), list(_CELL.finditer(below.text))
    if len(labels) == len(cells) and not re.search(r"\d", line.text):
        cells = [cell for label, cell in zip(labels, cells, strict=True) if label.start() == column]
    else:
        cells = [cell for cell in cells if abs(cell.start() - column) <= 3]
    yield from (Line(below.start + cell.start(), cell[0]) for cell in cells)


def _is_code(text: str) -> bool:
    return sum(map(str.isdigit, text)) >= 4 and not _is_date(text)


def _is_date(code: str) -> bool:
    """12-03-45 is as likely a record number."""
    return bool(re.fullmatch(r"\d\d?/\d\d?/\d+|\d\d?[-.]\d\d?[-.]\d{4}|\d{4}-\d\d-\d\d", code) and date_readings(code))
