"""Part of a page as a page of its own. A part is some spans of the page's text as read, in their order."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from abstractor.reading.layers import Replacement
from abstractor.reading.page import Page
from abstractor.spans import Span

Spans = tuple[Span, ...]


class Region(NamedTuple):
    page: int  # from 0
    spans: Spans = ()  # none for the whole page


class PagePart:
    """Carries offsets between a page's text and a part's."""

    def __init__(self, whole: Page, spans: Spans = ()) -> None:
        self.whole = whole
        self.spans = spans or (Span(0, len(whole.text)),)
        self.text = "".join(span.of(whole.text) for span in self.spans)
        self._starts = list(accumulate((span.end - span.start for span in self.spans), initial=0))

    def page(self) -> Page:
        words = (replace(word, span=self.to_part(word.span)) for word in self.whole.words if self.holds(word.span))
        doubts = (each._replace(span=self.to_part(each.span)) for each in self.whole.doubts if self.holds(each.span))
        return replace(self.whole, text=self.text, words=tuple(words), doubts=tuple(doubts))

    def cut_at(self, offset: int) -> tuple[Spans, Spans]:
        """What lies before an offset of the page's text, and the rest."""
        before = (Span(span.start, min(span.end, offset)) for span in self.spans if span.start < offset)
        rest = (Span(max(span.start, offset), span.end) for span in self.spans if span.end > offset)
        return tuple(before), tuple(rest)

    def holds(self, span: Span) -> bool:
        """Any of its print. Blank text goes with the print before it on its line, or else with the next."""
        return any(map(self._has, self._print_of(span)))

    def holds_all(self, span: Span) -> bool:
        return all(map(self._has, self._print_of(span)))

    def to_part(self, span: Span) -> Span:
        return Span(self._kept_before(span.start), self._kept_before(span.end))

    def to_whole(self, offset: int) -> int:
        at = min(bisect_right(self._starts, offset), len(self.spans)) - 1
        return self.spans[at].start + offset - self._starts[at]

    def in_whole(self, spans: Spans) -> Spans:
        """Spans of the part's text as spans of the page's."""
        found: list[Span] = []
        for span in spans:
            rest = PagePart(self.whole, self.cut_at(self.to_whole(span.start))[1])
            found += rest.cut_at(self.to_whole(span.end - 1) + 1)[0]
        return joined(found)

    def carry(self, replacements: Iterable[Replacement]) -> Iterator[Replacement]:
        """Those of the whole page's that concern the part, as of a first page."""
        return (replace(each, page=0, span=self.to_part(each.span)) for each in replacements if self.holds(each.span))

    def carry_back(self, replacement: Replacement) -> Replacement | None:
        """None where the page has another part's words among those replaced."""
        start, end = replacement.span
        last = self.to_whole(end - 1) + 1 if end else self.to_whole(0)
        is_after_print = start == end and self.text[start - 1 : start].strip()
        span = Span(last if is_after_print else self.to_whole(start), last)
        span = Span(span.start, max(span))
        return replace(replacement, span=span) if self.holds_all(span) else None

    def _has(self, offset: int) -> bool:
        at = bisect_right(self.spans, offset, key=lambda span: span.start) - 1
        return at >= 0 and offset < self.spans[at].end

    def _kept_before(self, offset: int) -> int:
        at = bisect_right(self.spans, offset, key=lambda span: span.start) - 1
        return self._starts[at] + min(offset, self.spans[at].end) - self.spans[at].start if at >= 0 else 0

    def _print_of(self, span: Span) -> list[int]:
        text = self.whole.text
        if own := [offset for offset in range(span.start, min(span.end, len(text))) if not text[offset].isspace()]:
            return own
        if span.start == span.end and text[span.start : span.start + 1].strip():
            return [span.start]
        line = text.rfind("\n", 0, span.start) + 1
        if before := text[line : span.start].rstrip():
            return [line + len(before) - 1]
        following = re.compile(r"\S").search(text, span.start)
        return [following.start() if following else max(len(text.rstrip()) - 1, 0)]


def joined(spans: Iterable[Span]) -> Spans:
    """In order, with those that touch as one."""
    found: list[Span] = []
    for span in sorted(spans):
        if found and span.start <= found[-1].end:
            found[-1] = Span(found[-1].start, max(found[-1].end, span.end))
        else:
            found.append(span)
    return tuple(found)
