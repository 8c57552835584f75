"""What a page calls itself: its title, its headings and its number."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from abstractor.linking.headers.labels import Line
from abstractor.linking.headers.wording import Kind, pattern, wording

_MOST_TITLE_WORDS, _LONGEST_TITLE = 5, 40
_PAGE_NUMBER = re.compile(r"\b(?:page|pg|p)[.:]? ?(\d{1,2})(?: ?(?:of|/) ?(\d{1,2}))?\b(?![.,]\d)", re.IGNORECASE)


class Title(NamedTuple):
    kind: Kind | None
    text: str


def page_title(lines: Sequence[Line]) -> Title:
    """The first, unless it is that of a report with an addendum. Failing any, the department's name."""
    titles = _titles(lines, wording().titles) or _titles(lines, wording().departments) or [Title(None, "")]
    return next((title for title in titles if title.kind == "addendum" and titles[0].kind != "other"), titles[0])


def has_title(lines: Sequence[Line], kind: Kind | None = None) -> bool:
    return any(kind in (None, title.kind) for title in _titles(lines, wording().titles))


def heading_kind(lines: Sequence[Line]) -> Kind | None:
    """The kind of page that has most of the headings, and at least two."""
    counts = {
        kind: len({match[0].casefold() for line in lines if (match := pattern(labels).match(line.text.lstrip()))})
        for kind, labels in wording().headings.items()
    }
    if any(map(_is_greeting, lines)):
        counts["other"] += 2
    most, second = sorted(counts, key=counts.__getitem__, reverse=True)[:2]
    return most if counts[most] > max(counts[second], 1) else None


def is_opening(line: Line) -> bool:
    return bool(pattern(wording().openings).match(line.text.lstrip()))


def is_diagnosis_heading(line: Line) -> bool:
    return bool(pattern(wording().diagnoses).fullmatch(line.text.strip(" \t:")))


def is_prose(text: str) -> bool:
    return bool(re.search(r"\b[a-z]{4,} [a-z]+ [a-z]|[a-z]\.$", text))


def _titles(lines: Sequence[Line], vocabulary: Mapping[Kind, tuple[str, ...]]) -> list[Title]:
    """In the order of the page. Under a sentence, "Laboratory results" is a report's own heading."""
    found: list[Title] = []
    is_under_prose = False
    for line in takewhile(lambda line: not _is_greeting(line), lines):  # a letter goes on to quote reports
        for cell in re.split(r"\s\s+|\t|\|| - ", _closed_up(line.text)):
            if is_prose(cell):
                is_under_prose |= cell.endswith(".") and len(cell.split()) > _MOST_TITLE_WORDS
                continue
            matches = ((kind, pattern(labels).search(cell)) for kind, labels in vocabulary.items())
            titles = sorted(
                (match.start(), -match.end(), kind)
                for kind, match in matches
                if match and not match[0].islower() and ":" not in cell[: match.start()]
                if kind != "other" or not (is_under_prose or _is_label(cell, match.end()))
            )
            found += [Title(kind, cell.capitalize()[:_LONGEST_TITLE]) for *_, kind in titles]
    return found


def _is_greeting(line: Line) -> bool:
    return bool(pattern(wording().greetings).match(line.text.lstrip()))


def _is_label(cell: str, end: int) -> bool:
    return bool(re.match(r"[^:\d]{0,12}: *[^\W\d]", cell[end:])) or len(cell.split()) > 2 * _MOST_TITLE_WORDS


def page_numbers(line: str) -> Iterator[tuple[int, int]]:
    if bare := re.fullmatch(r"\s*- ?(\d\d?) ?-\s*", line):
        yield int(bare[1]), 0
    for match in _PAGE_NUMBER.finditer(line):
        ends_cell = not re.match(r" ?\w", line[match.end() :])
        if match[2] or (
            match[0].lower().startswith("page") and ends_cell and not re.search(r"[a-z] $", line[: match.start()])
        ):
            yield int(match[1]), int(match[2] or 0)


def _closed_up(line: str) -> str:
    """A title can be s p a c e d   o u t."""
    is_spaced = re.fullmatch(r"(?:\s*\S(?!\S)){8,}\s*", line)
    return " ".join(word.replace(" ", "") for word in line.split("  ") if word.strip()) if is_spaced else line.strip()
