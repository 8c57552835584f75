"""Tables with a row of column headings, to one entry for each cell."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from abstractor.extraction.layout.entry import Entry
from abstractor.extraction.layout.lines import column_of
from abstractor.extraction.matching.laterality import side_matches
from abstractor.extraction.matching.tokens import Token, is_word, words_of
from abstractor.extraction.matching.vocabulary import Vocabulary

_LONGEST_HEADING = 4
_COLUMN_SLACK = 3
_NARROWEST_CORNER = 12


def with_cells(entries: Sequence[Entry], text: str, vocabulary: Vocabulary) -> Iterator[Entry]:
    """A cell's label is its row's followed by its column's: "Deep" under "DCIS" becomes "Deep DCIS"."""
    corner: list[Token] = []
    headings: list[list[Token]] = []
    starts: list[int] = []
    for entry in entries:
        cells = _cells(entry)
        if headings and len(cells) > 1 and _line_up(cells, starts, text):
            for heading, (left, right) in zip(headings, pairwise([*starts, math.inf]), strict=True):
                value = [token for token in entry.value if left <= column_of(token, text) + _COLUMN_SLACK < right]
                cell = replace(entry, value=value, cuts=set())
                for own in _paired(cell, vocabulary) or [cell] * any(map(is_word, words_of(value))):
                    yield replace(own, label=[*corner, *own.label, *heading])
            continue
        lacks_corner = bool(cells) and entry.indent >= _NARROWEST_CORNER
        headings = [entry.label, *cells] if lacks_corner else cells
        if len(headings) > 1 and all(map(_is_heading, headings)) and not _is_answered(entry, vocabulary):
            corner = entry.label if vocabulary.signposts.is_bare_subject(entry.label_words) and not lacks_corner else []
            starts = [column_of(heading[0], text) for heading in headings]
            headings = [_side_words(heading, text, vocabulary) or heading for heading in headings]
            yield from [] if lacks_corner and all(len(heading) == 1 for heading in headings) else [entry]
        else:
            headings = []
            yield from _paired(entry, vocabulary) or [entry]


def _side_words(heading: list[Token], text: str, vocabulary: Vocabulary) -> list[Token]:
    return [heading[match.start] for match in side_matches(vocabulary.match(text, heading), vocabulary.codebook)]


def _paired(entry: Entry, vocabulary: Vocabulary) -> list[Entry]:
    """Several labels answered in turn, as in "A / B: 3 / 2"."""
    labels, values = _listed(entry.label), _listed(entry.value)
    fewest = 2 if "/" in entry.label_words else 3  # one comma only inverts a label
    if not (entry.explicit and fewest <= len(labels) == len(values) and all(values)) or "(" in entry.label_words:
        return []
    while len(labels[0]) > 1 and not vocabulary.signposts.exact(words_of(labels[0])):
        del labels[0][0]  # as in "Scores for A / B"
    signposts = [vocabulary.signposts.exact(words_of(label)) for label in labels]
    if not all(signpost and signpost.targets for signpost in signposts):
        return []
    return [replace(entry, label=label, value=value, cuts=set()) for label, value in zip(labels, values, strict=True)]


def _listed(tokens: Sequence[Token]) -> list[list[Token]]:
    separator = "/" if "/" in words_of(tokens) else ","
    items: list[list[Token]] = [[]]
    for token in tokens:
        if token.word == separator:
            items.append([])
        else:
            items[-1].append(token)
    return items


def _cells(entry: Entry) -> list[list[Token]]:
    cells: list[list[Token]] = []
    for token in entry.value if entry.in_column else ():
        if token.start in entry.cuts or not cells:
            cells.append([])
        cells[-1].append(token)
    return cells


def _is_heading(cell: Sequence[Token]) -> bool:
    return len(cell) <= _LONGEST_HEADING and not any(token.word[-1].isdecimal() or token.word == ":" for token in cell)


def _is_answered(entry: Entry, vocabulary: Vocabulary) -> bool:
    signpost = vocabulary.signposts.exact(entry.label_words)
    return bool(signpost and signpost.targets) and not vocabulary.signposts.is_bare_subject(entry.label_words)


def _line_up(cells: Sequence[Sequence[Token]], starts: Sequence[int], text: str) -> bool:
    return all(any(abs(column_of(cell[0], text) - start) <= _COLUMN_SLACK for start in starts) for cell in cells)
