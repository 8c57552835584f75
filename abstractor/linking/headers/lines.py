"""A page's lines. Text that has lost its line ends, as in a spreadsheet's cell, gets them back around its headers."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from abstractor.linking.headers.labels import Line
from abstractor.linking.headers.wording import pattern, wording

_LONGEST_LINE = 400  # characters looked at
_RUN_ON = 100  # characters
_LETTER = re.compile(r"[^\W_]")
_SENTENCE_END = re.compile(r"(?:(?<=[\w)%]{3})|(?<=[\d)%])|(?<=[cm]m))(?<!Mrs)(?<!Prof)[.!] +(?=[A-Z*=_-])")


def lines_of(page: str, start: int = 0) -> list[Line]:
    """Without the blank ones."""
    lines = list(re.finditer(r".+", page))
    return [
        Line(start + line.start() + begin, text[:_LONGEST_LINE])
        for line in lines
        for begin, end in pairwise(_breaks(line[0], is_alone=len(lines) == 1))
        if _LETTER.search(text := line[0][begin:end].rstrip())
    ]


def places_to_cut(page: str) -> list[Line]:
    """Each line, and in a long one each sentence."""
    starts = {line.start for line in lines_of(page)}
    for line in re.finditer(rf".{{{_RUN_ON},}}", page):
        starts.update(line.start() + end.end() for end in _SENTENCE_END.finditer(line[0]))
    return [Line(start, page[start:end].partition("\n")[0]) for start, end in pairwise([*sorted(starts), len(page)])]


def _breaks(line: str, is_alone: bool) -> list[int]:
    is_run_on = len(line) > _RUN_ON and (is_alone or ("      " not in line and _SENTENCE_END.search(line)))
    if not is_run_on or not (labels := list(_header_edges(line))):
        return [0, len(line)]
    return sorted({0, *labels, *(end.end() for end in _SENTENCE_END.finditer(line)), len(line)})


def _header_edges(line: str) -> Iterator[int]:
    words = wording()
    labels = tuple(chain(words.names, words.births, words.accessions, *words.record_numbers, *words.operation_dates))
    for label in pattern(labels).finditer(line):
        before = line[max(label.start() - 12, 0) : label.start()]
        after = line[label.end() : label.end() + 3]
        is_label = re.match(r"\.? ?[:#]", after) or (label[0].isupper() and re.match(r" \d", after))
        if is_label and label[0][0].isupper() and not (pattern(words.earlier).search(before) or before.endswith("(")):
            yield label.start()
    for title in pattern(tuple(chain(*words.titles.values()))).finditer(line):
        if title[0].isupper() or (title[0].istitle() and not re.search(r"\b[a-z]+ $", line[: title.start()][-20:])):
            yield from title.span()
