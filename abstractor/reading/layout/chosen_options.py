"""Ticks the options of a page that are circled or underlined."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from abstractor.reading.layout.options import are_rivals, is_chosen, tick_boxes_for
from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.layout.rewriting import rewritten
from abstractor.reading.layout.signs import TICKED, UNTICKED
from abstractor.reading.page import Page, Word
from abstractor.reasons import Misread
from abstractor.spans import Doubt, Span

_LINE = re.compile(r"(?m)^( *)(\S.*)$")


def tick_chosen_options(
    page: Page, size: tuple[int, int], rings: list[PlacedWord], underlines: list[PlacedWord]
) -> Page:
    circled = [span for ring in rings for span in _spans(page, size, ring, is_ring=True)]
    picked = circled + [span for line in underlines for span in _spans(page, size, line, is_ring=False)]
    if not picked:
        return page
    lines, changes, doubts = list(_LINE.finditer(page.text)), [], list(page.doubts)
    for line in lines:
        whole, start = Span(*line.span()), line.start()
        own = [span.shifted(-start) for span in picked if whole.contains(span)]
        if own and TICKED not in line[0] and UNTICKED not in line[0]:
            boxes = tick_boxes_for(line[0], own, is_circled=any(map(whole.contains, circled)))
            if not boxes and any(_is_unclear(span, line[0]) for span in own if span.shifted(start) in circled):
                doubts.append(Doubt(whole, Misread.UNCLEAR_RING()))
            changes += [(span.shifted(start), text) for span, text in boxes]
    changes += _tick_lists(lines, picked)
    page = replace(page, doubts=tuple(doubts))
    return rewritten(page, sorted(changes)) if changes else page


def _is_unclear(circled: Span, line: str) -> bool:
    """It is part of an answer that has more to it. A ring around a whole answer is only emphasis."""
    return any(map(str.isalnum, line[: circled.start].rpartition(":")[2] + line[circled.end :]))


def _spans(page: Page, size: tuple[int, int], place: PlacedWord, *, is_ring: bool) -> Iterator[Span]:
    """The characters in a ring or above a line, with the spaces between them."""
    left, right, y = place.left / size[0], place.right / size[0], place.middle / size[1]
    low, high = (0, 1) if is_ring else (0.65, 1.5)  # of a word's height, from its top
    words = [
        word
        for word in page.words
        if word.box.left < right
        and left < word.box.right
        and low <= (y - word.box.top) / max(word.box.bottom - word.box.top, 1e-4) <= high
    ]
    for _, group in groupby(words, key=lambda word: page.text.rfind("\n", 0, word.span.start)):
        line = list(group)
        yield Span(_offset(line[0], left), _offset(line[-1], right))


def _offset(word: Word, x: float) -> int:
    share = min(max((x - word.box.left) / max(word.box.right - word.box.left, 1e-4), 0), 1)
    return word.span.start + round(share * (word.span.end - word.span.start))


def _tick_lists(lines: list[re.Match[str]], picked: list[Span]) -> Iterator[tuple[Span, str]]:
    """Rival answers that stand one below the other. The first may follow the label."""
    lists: list[list[Span]] = []
    for line in lines:
        answer = line[2].rpartition(":")[2].strip()
        option = Span(line.end() - len(answer), line.end())
        if not lists or answer != line[2] or not all(are_rivals(other.of(line.string), answer) for other in lists[-1]):
            lists.append([])
        lists[-1].append(option)
    for options in lists:
        chosen = [is_chosen(option, picked) for option in options]
        if any(chosen) and not all(chosen):
            for option, is_ticked in zip(options, chosen, strict=True):
                yield Span(option.start, option.start), f"{TICKED if is_ticked else UNTICKED} "
