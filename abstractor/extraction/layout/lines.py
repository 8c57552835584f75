"""Printed lines, in reading order and without page furniture."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

from abstractor.extraction.matching.matcher import Matcher
from abstractor.extraction.matching.tokens import Token, tokenize

_MISREAD_RULE = re.compile(r"\s*[^\sA-Za-z]{40,}\s*")
_HEADER_LINES = 8
_LETTERHEAD_LINES = 5
_WRAPPED_FOOTER = 3
_FURNITURE_REACH = 3
_IDENTIFIER_DIGITS = 5
_LONGEST_FOOTER = 30
_WIDEST_LINE = 300
_MARGIN_NOTE = 40
_SHORTEST_COLUMN = 3
_NARROWEST_WRAP = 45
_FULL_LINE = 0.85
_LINES_AROUND = 3


@dataclass(slots=True)
class Line:
    tokens: list[Token]
    offset: int
    width: int
    after_blank: bool
    after_page_break: bool
    options_from: int | None = None  # where tick boxes began
    is_restored: bool = False  # it had lost its line end, and is known not to be the rest of the line above
    follows_full_line: bool = False  # its first word could not have fitted on the line above
    runs_on: bool = False  # it is the rest of a sentence or heading above. `read_entries` settles this

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]

    @property
    def indent(self) -> int:
        return self.tokens[0].start - self.offset


def split_lines(text: str, page_furniture: Matcher) -> list[Line]:
    tokens = tokenize(text)
    starts = [token.start for token in tokens]
    lines: list[Line] = []
    offset, after_blank, after_page_break = 0, False, False
    for printed in text.splitlines(keepends=True):
        own = tokens[bisect_left(starts, offset) : bisect_left(starts, offset + len(printed))]
        if own and not _MISREAD_RULE.fullmatch(printed):
            lines.append(Line(own, offset, own[-1].end - offset, after_blank, after_page_break))
        after_page_break = printed.endswith("\f") or (after_page_break and not own)
        after_blank = not own
        offset += len(printed)
    lines = _with_answers_beside_labels(_without_furniture(lines, page_furniture))
    for at, (above, line) in enumerate(pairwise(lines), 1):
        widest = max(near.width for near in lines[max(at - _LINES_AROUND, 0) : at + _LINES_AROUND])
        wanted = above.width + line.tokens[0].end - line.tokens[0].start
        line.follows_full_line = above.width >= _NARROWEST_WRAP and wanted >= _FULL_LINE * widest
    return lines


def is_gap(before: Token, after: Token, text: str) -> bool:
    """Whether two tokens of a line stand in different columns. Typists put two spaces after punctuation."""
    if after.start - before.end < 2:
        return text[before.end : after.start] == "\t"
    between = text[before.end : after.start].replace("_", "")  # a filled-in blank is no gap
    if between.startswith("("):  # the "(s)" of "Margin(s)"
        between = between.partition(")")[2]
    return len(between) > 1 + (before.word in ".,:;?") or "\t" in between


def column_of(token: Token, text: str) -> int:
    reach = text[max(token.start - _WIDEST_LINE, 0) : token.start]
    return len(reach) - max(reach.rfind("\n"), reach.rfind("\f")) - 1


def _without_furniture(lines: list[Line], page_furniture: Matcher) -> list[Line]:
    """Drops page numbers, and the lines near a page break that repeat the head of the report."""
    dropped = {index for index, line in enumerate(lines) if _is_page_number(line, page_furniture)}
    breaks = dropped | {index for index, line in enumerate(lines) if line.after_page_break}
    head = [line.words for line in lines[:_HEADER_LINES]]
    identifiers = {word for words in head for word in words if word.isdecimal() and len(word) >= _IDENTIFIER_DIGITS}
    for at in breaks:
        for index in range(max(at - _FURNITURE_REACH, _HEADER_LINES), min(at + _FURNITURE_REACH + 1, len(lines))):
            words = lines[index].words
            if identifiers.intersection(words) or (len(words) > 2 and words in head[:_LETTERHEAD_LINES]):
                dropped.add(index)
    dropped |= {at + 1 for at in dropped if at + 2 in dropped and len(lines[at + 1].tokens) <= _WRAPPED_FOOTER}
    for index, line in enumerate(lines):
        if index - 1 in dropped or line.after_page_break:
            line.after_blank = False
    return [line for index, line in enumerate(lines) if index not in dropped]


def _with_answers_beside_labels(lines: list[Line]) -> list[Line]:
    """Two columns may be read one after the other: a paragraph of bare labels, then one of as many answers."""
    starts = [index for index, line in enumerate(lines) if line.after_blank]
    ordered = list(lines)
    for start, end in pairwise([*starts, len(lines)]):
        answers = lines[start:end]
        labels = lines[max(start - len(answers), 0) : start]
        bare = all(line.tokens[-1].word == ":" for line in labels) and not any(":" in line.words for line in answers)
        if bare and len(labels) == len(answers) >= _SHORTEST_COLUMN:
            answers[0].after_blank = False
            ordered[start - len(labels) : end] = [line for pair in zip(labels, answers, strict=True) for line in pair]
    return ordered


def _is_page_number(line: Line, page_furniture: Matcher) -> bool:
    words = line.words
    bare = len(words) == 3 and words[1] == "of" and words[0].isdecimal() and words[2].isdecimal()
    return (bare and (line.after_blank or line.width > _MARGIN_NOTE)) or (
        len(words) < _LONGEST_FOOTER and bool(page_furniture.find(words))
    )
