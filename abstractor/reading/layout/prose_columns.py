"""Two columns of running text, which are read one after the other. A label and its value must stay on one line."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from abstractor.reading.layout.placing import Run

_GUTTER = 2  # characters, at least
_LEAST_RUN_ON = 3  # lines of each column that break off in mid-sentence
_RUN_ON_SHARE = 0.3
_FULL = 0.75  # of the column's width
_FULL_WORDS = 4


class Line(NamedTuple):
    words: Run
    shift: float = 0.0  # how far its column lies from the left one


def unfold_columns(lines: list[Run], pitch: float) -> list[Line]:
    left, right = min(line[0].left for line in lines), max(line[-1].right for line in lines)
    starts = sorted(
        after.left
        for line in lines
        for word, after in pairwise(line)
        if after.left - word.right > _GUTTER * pitch and 0.35 < (after.left - left) / (right - left) < 0.68
    )
    if not starts:
        return [Line(line) for line in lines]
    edge = max(starts, key=lambda start: sum(0 <= other - start < pitch for other in starts))
    gutter = edge - _GUTTER * pitch, edge - pitch / 2
    blocks = groupby(lines, lambda line: any(word.left < gutter[1] and gutter[0] < word.right for word in line))
    return [
        line
        for is_crossed, block in blocks
        for line in (map(Line, block) if is_crossed else _unfold(list(block), gutter[1]))
    ]


def _unfold(block: list[Run], gutter: float) -> Iterator[Line]:
    first = [words for line in block if (words := [word for word in line if word.left < gutter])]
    second = [words for line in block if (words := [word for word in line if word.left >= gutter])]
    if _is_prose(first) and _is_prose(second):
        shift = min(line[0].left for line in second) - min(line[0].left for line in first)
        yield from map(Line, first)
        yield from (Line(line, shift) for line in second)
    else:
        yield from map(Line, block)


def _is_prose(column: list[Run]) -> bool:
    if not column:
        return False
    width = max(line[-1].right for line in column) - min(line[0].left for line in column)
    run_on = sum(
        len(line) >= _FULL_WORDS
        and line[-1].right - line[0].left > _FULL * width
        and line[-1].text[-1] not in ".:?"
        and following[0].text[0].islower()
        for line, following in pairwise(column)
    )
    labels = sum(line[-1].text[-1] in ":?" for line in column)
    return run_on >= max(_LEAST_RUN_ON, _RUN_ON_SHARE * len(column), 2 * labels)
