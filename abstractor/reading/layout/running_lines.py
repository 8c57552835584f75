"""Running headers and footers: lines that stand at the same height near the edge of several pages."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from abstractor.reading.page import Page
from abstractor.spans import Span

# Shares of the page's height.
_EDGE = 0.2
_SLIP = 0.025
_REACH = 2  # pages; left and right ones may differ
_PAGE_NUMBER = re.compile(r"(?i:\bp(?:age|g)?[.:]? ?)\d+|^\W*\d+(?= ?of ?\d+\W*$)")


class _Line(NamedTuple):
    span: Span
    text: str
    y: float
    is_set_off: bool  # by a blank line, on the side away from the edge


def find_running_lines(pages: Sequence[Page]) -> Iterator[tuple[int, Span]]:
    """The page and span of each. The first header and the last footer, which interrupt nothing, are not among them."""
    for is_header in (True, False):
        edges = [_edge_lines(page, is_header) for page in pages]
        for index, lines in enumerate(edges):
            others = edges[max(index - _REACH, 0) : index] if is_header else edges[index + 1 : index + 1 + _REACH]
            repeated = _leading_repeats(lines, [line for other in others for line in other])
            while repeated and not repeated[-1].is_set_off:  # the body may open alike on two pages
                repeated.pop()
            yield from ((index, line.span) for line in repeated)


def _edge_lines(page: Page, is_header: bool) -> list[_Line]:
    """From the edge inwards."""
    lines = []
    for _, group in groupby(page.words, lambda word: page.text.rfind("\n", 0, word.span.start)):
        words = list(group)
        span, y = Span(words[0].span.start, words[-1].span.end), words[0].box.top
        if (y if is_header else 1 - y) < _EDGE:
            is_set_off = (
                page.text.startswith("\n\n", span.end)
                if is_header
                else page.text[: span.start].rstrip(" ").endswith("\n\n")
            )
            lines.append(_Line(span, _wording(span.of(page.text)), y, is_set_off))
    return lines if is_header else lines[::-1]


def _wording(line: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", _PAGE_NUMBER.sub("page", " ".join(line.lower().split()))))


def _leading_repeats(lines: list[_Line], others: list[_Line]) -> list[_Line]:
    return list(takewhile(lambda line: any(_repeats(line, other) for other in others), lines))


def _repeats(line: _Line, other: _Line) -> bool:
    """Misread letters are forgiven, but no figure or word may be added or changed: that could be a finding."""
    words, other_words = line.text.split(), other.text.split()
    return (
        abs(line.y - other.y) < _SLIP
        and re.findall(r"\d+", line.text) == re.findall(r"\d+", other.text)
        and ("".join(words) == "".join(other_words) or _are_misreadings(words, other_words))
    )


def _are_misreadings(words: list[str], others: list[str]) -> bool:
    pairs = zip(words, others, strict=True)
    return len(words) == len(others) and all(
        Levenshtein.distance(word, other) <= (len(word) > 3) for word, other in pairs
    )
