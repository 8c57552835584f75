"""The two halves of a sheet on which two pages stand side by side, and were read a line of each at a time."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from abstractor.reading.page import Page
from abstractor.reading.page_parts import Spans, joined
from abstractor.spans import Span

_FEWEST_LINES = 2  # in each half
_MIDDLE = range(25, 76)  # per cent of the width
_MOST_CROSSING = 0.1  # of the lines, for a fax's banner or a stamp
_NEW_PARAGRAPH = 1.6  # times the usual distance between lines


class _Cell(NamedTuple):
    """Words that stand close together. Its edges are shares of the width."""

    span: Span
    line: int  # its offset
    left: float
    right: float
    top: float


def halves(page: Page) -> tuple[Spans, Spans] | None:
    """Where a gap runs down the page. Whether they are two pages, or a table's columns, is not known here."""
    cells = list(_cells(page))
    lines = len({cell.line for cell in cells})
    if len(cells) < 2 * _FEWEST_LINES:
        return None
    crossing = {x: sum(cell.left < x / 100 < cell.right for cell in cells) for x in _MIDDLE}
    fewest = min(crossing.values())
    if fewest > _MOST_CROSSING * lines:
        return None
    gap = min((x for x in _MIDDLE if crossing[x] == fewest), key=lambda x: abs(x - 50)) / 100
    left, right = ([cell for cell in cells if (cell.left >= gap) == is_right] for is_right in (False, True))
    if min(len({cell.line for cell in half}) for half in (left, right)) < _FEWEST_LINES:
        return None
    return _spans(page, left), _spans(page, right)


def _cells(page: Page) -> Iterator[_Cell]:
    text = page.text
    if not re.search(r"\S(?:   |\t)\s*\S", text):
        return
    boxes = {word.span.start: word.box for word in page.words}, {word.span.end: word.box for word in page.words}
    lines = list(re.finditer(r".+", text))
    width = max(len(line[0].rstrip()) for line in lines)
    for number, line in enumerate(lines):
        for cell in re.finditer(r"\S+(?:  ?\S+)*", line[0]):
            span = Span(line.start() + cell.start(), line.start() + cell.end())
            first, last = boxes[0].get(span.start), boxes[1].get(span.end)
            if first and last:
                yield _Cell(span, line.start(), first.left, last.right, first.top)
            elif page.words:  # a tick, which the reader wrote and which lies where its column does
                yield _Cell(span, line.start(), *_beside(page, span))
            elif "\t" in line[0]:
                column, columns = line[0].count("\t", 0, cell.start()), line[0].count("\t") + 1
                yield _Cell(span, line.start(), column / columns, (column + 1) / columns, number)
            else:
                yield _Cell(span, line.start(), cell.start() / width, cell.end() / width, number)


def _beside(page: Page, span: Span) -> tuple[float, float, float]:
    box = min(page.words, key=lambda word: max(word.span.start - span.end, span.start - word.span.end)).box
    return box.left, box.right, box.top


def _spans(page: Page, cells: list[_Cell]) -> Spans:
    """Each line with its indent and its line end. A blank line stays where this half has one."""
    text, lines = page.text, [list(line) for _, line in groupby(cells, lambda cell: cell.line)]
    margin = min(line[0].span.start - line[0].line for line in lines)
    pitch = median(below[0].top - above[0].top for above, below in pairwise(lines))
    spans = []
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        first = line[0]
        indent = text[first.line + margin : first.span.start]
        spans.append(Span(first.span.start - (0 if indent.strip() else len(indent)), line[-1].span.end))
        if (end := text.find("\n", first.line)) >= 0:
            spans.append(Span(end, end + 1))
            is_apart = below and (not page.words or below[0].top - first.top > _NEW_PARAGRAPH * pitch)
            if below and is_apart and below[0].line > end + 1:
                spans.append(Span(below[0].line - 1, below[0].line))
    return joined(spans)
