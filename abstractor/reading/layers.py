"""The text as read, with corrections and a person's edits on top, and the offsets between the two."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Indel

from abstractor.reading.confidence import find_doubts
from abstractor.reading.layout.running_lines import find_running_lines
from abstractor.reading.layout.signs import UNREAD
from abstractor.reading.page import PAGE_BREAK, Box, Method, Page
from abstractor.reasons import Misread, PageProblem, Reason, worded
from abstractor.spans import Doubt, Span


class Origin(StrEnum):
    """Where two replacements overlap, the later kind wins."""

    AUTOMATIC = "automatic"
    REMEMBERED = "remembered"
    EDIT = "edit"


@dataclass(frozen=True, slots=True)
class Replacement:
    """It is tied to its page, so that reading one page again leaves the others' edits in place."""

    page: int  # from 0
    span: Span  # in that page's text as read
    text: str
    origin: Origin
    doubtful: bool = False  # it changed a number, or was a guess


class Applied(NamedTuple):
    replacement: Replacement
    span: Span  # in the corrected text
    original: str


class Place(NamedTuple):
    page: int  # from 0
    box: Box


class CorrectedText:
    """Offsets "as read" are those of `as_read`, the pages' own texts joined by form feeds."""

    def __init__(self, pages: Sequence[Page], replacements: Iterable[Replacement] = ()) -> None:
        self.pages = tuple(pages)
        self.as_read = PAGE_BREAK.join(page.text for page in self.pages)
        self.page_starts = list(accumulate((len(page.text) + 1 for page in self.pages), initial=0))
        self.replacements = without_overlaps(replacements)
        self._old = [self._on_page(replacement.page, replacement.span) for replacement in self.replacements]
        self._edited = [old for r, old in zip(self.replacements, self._old, strict=True) if r.origin is Origin.EDIT]
        self._new: list[Span] = []
        parts, done, shift = [], 0, 0
        for replacement, old in zip(self.replacements, self._old, strict=True):
            parts += [self.as_read[done : old.start], replacement.text]
            self._new.append(Span(old.start + shift, old.start + shift + len(replacement.text)))
            done, shift = old.end, self._new[-1].end - old.end
        self.text = "".join(parts) + self.as_read[done:]

    @property
    def edits(self) -> tuple[Replacement, ...]:
        """All that needs storing: the other replacements can be made again."""
        return tuple(replacement for replacement in self.replacements if replacement.origin is Origin.EDIT)

    @property
    def applied(self) -> tuple[Applied, ...]:
        """Each replacement that changes something, with its place in the corrected text."""
        placed = zip(self.replacements, self._new, (old.of(self.as_read) for old in self._old), strict=True)
        return tuple(Applied(replacement, new, old) for replacement, new, old in placed if replacement.text != old)

    @property
    def problems(self) -> tuple[str, ...]:
        """A sentence for each page that was not read in full. With any, an empty field proves nothing."""
        return worded(self.page_problems)

    @cached_property
    def page_problems(self) -> tuple[Reason, ...]:
        """Hidden print is no longer one once a person has typed it in, or deleted its sign."""
        problems = []
        for number, (page, text) in enumerate(zip(self.pages, self.text.split(PAGE_BREAK), strict=False), 1):
            if page.problem:
                problems.append(Misread.ON_PAGE(number, page.problem))
            elif page.method is not Method.TEXT and (gap := UNREAD.search(text)):
                problems.append(Misread.ON_PAGE(number, PageProblem.HIDDEN_PRINT(gap[0])))
        return tuple(problems)

    @cached_property
    def body(self) -> str:
        """`text` with spaces in place of running headers and footers, unless a person has edited them."""
        characters = list(self.text)
        for page, line in find_running_lines(self.pages):
            old = self._on_page(page, line)
            if not any(edit.start <= old.end and old.start <= edit.end for edit in self._edited):
                start, end = self.to_corrected(old)
                characters[start:end] = " " * (end - start)
        return "".join(characters)

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        """What may have been misread, in the corrected text. What a person has retyped is beyond doubt."""
        doubts = []
        for old, reason in self._reading_doubts():
            if not any(edit.contains(old) for edit in self._edited):
                doubts.append(Doubt(self.to_corrected(old), reason))
        return tuple(sorted([*doubts, *self._correction_doubts(), *self._page_doubts()], key=lambda doubt: doubt.span))

    def to_read(self, span: Span) -> Span:
        """A span that reaches into a replacement grows to hold all of it."""
        return _carry(span, self._new, self._old)

    def to_corrected(self, span: Span) -> Span:
        return _carry(span, self._old, self._new)

    def page_at(self, offset: int) -> int:
        """The page, from 0, of an offset in the corrected text."""
        return self.text.count(PAGE_BREAK, 0, offset)

    def places(self, span: Span) -> tuple[Place, ...]:
        """Where corrected text lies on the scan: one box for each printed line. Text files have none."""
        old = self.to_read(span)
        lines: dict[tuple[int, int], Box] = {}
        for index in range(self.page_at(span.start), self.page_at(span.end) + 1):
            page = self.pages[index]
            for word in page.words:
                if self._on_page(index, word.span).overlaps(old):
                    line = index, page.text.rfind("\n", 0, word.span.start)
                    lines[line] = lines.get(line, word.box).union(word.box)
        return tuple(Place(index, box) for (index, _), box in lines.items())

    def span_at(self, page: int, x: float, y: float) -> Span | None:
        """The corrected text of the word at a point of the scan."""
        for word in self.pages[page].words:
            if word.box.left <= x <= word.box.right and word.box.top <= y <= word.box.bottom:
                return self.to_corrected(self._on_page(page, word.span))
        return None

    def after_edit(self, new_text: str) -> tuple[Replacement, ...]:
        """The replacements once a person has changed `text` to `new_text`. Page breaks cannot be added or removed."""
        corrected = self
        for span, text in reversed(list(_changes(self.text, new_text))):
            corrected = CorrectedText(self.pages, corrected._after_change(span, text))
        return corrected.replacements

    def after_undo(self, undone: Replacement) -> tuple[Replacement, ...]:
        """The replacements with one undone. An edit that repeats the text as read keeps corrections away from it."""
        original = undone.span.of(self.pages[undone.page].text)
        kept = Replacement(undone.page, undone.span, original, Origin.EDIT)
        return tuple(kept if replacement == undone else replacement for replacement in self.replacements)

    def _after_change(self, changed: Span, text: str) -> list[Replacement]:
        """One edit takes the place of the replacements that the change overlaps, and of the edits that it touches."""
        page = self.page_at(changed.start)
        kept, grown, olds = [], changed, [self.to_read(changed)]
        for replacement, old, new in zip(self.replacements, self._old, self._new, strict=True):
            touches = new.start <= changed.end and changed.start <= new.end
            if new.overlaps(changed) or (touches and replacement.origin is Origin.EDIT):
                grown = Span(min(grown.start, new.start), max(grown.end, new.end))
                olds.append(old)
            else:
                kept.append(replacement)
        start = self.page_starts[page]
        span = Span(min(old.start for old in olds) - start, max(old.end for old in olds) - start)
        text = self.text[grown.start : changed.start] + text + self.text[changed.end : grown.end]
        return [*kept, Replacement(page, span, text, Origin.EDIT)]

    def _on_page(self, page: int, span: Span) -> Span:
        return span.shifted(self.page_starts[page])

    def _page_doubts(self) -> Iterator[Doubt]:
        start = 0
        for number, (page, text) in enumerate(zip(self.pages, self.text.split(PAGE_BREAK), strict=False), 1):
            if page.problem:
                yield Doubt(Span(start, start + len(text)), Misread.ON_PAGE(number, page.problem))
            start += len(text) + 1

    def _correction_doubts(self) -> Iterator[Doubt]:
        for replacement, span, original in self.applied:
            if replacement.doubtful:
                yield Doubt(span, Misread.CORRECTED(original, replacement.text))

    def _reading_doubts(self) -> Iterator[Doubt]:
        for index, page in enumerate(self.pages):
            yield from (Doubt(self._on_page(index, span), reason) for span, reason in find_doubts(page))


def without_overlaps(replacements: Iterable[Replacement]) -> tuple[Replacement, ...]:
    """In the order of the text. Of two that overlap, the stronger origin stays, and otherwise the first given."""

    def place(replacement: Replacement) -> tuple[int, Span]:
        return replacement.page, replacement.span

    rank = {origin: -number for number, origin in enumerate(Origin)}
    kept: list[Replacement] = []
    for replacement in sorted(replacements, key=lambda replacement: rank[replacement.origin]):
        at = bisect_left(kept, place(replacement), key=place)
        neighbours = (other.span for other in kept[max(at - 1, 0) : at + 1] if other.page == replacement.page)
        if not any(span == replacement.span or span.overlaps(replacement.span) for span in neighbours):
            kept.insert(at, replacement)
    return tuple(kept)


def _carry(span: Span, sources: list[Span], targets: list[Span]) -> Span:
    """Maps a span across the replacements, which lie at `sources` on one side and at `targets` on the other."""
    i = bisect_right(sources, span.start, key=lambda source: source.end)
    if i < len(sources) and sources[i].start < span.start:
        start = targets[i].start
    else:
        start = span.start + (targets[i - 1].end - sources[i - 1].end if i else 0)
    j = bisect_left(sources, span.end, key=lambda source: source.start) - 1
    end = span.end if j < 0 else targets[j].end + max(span.end - sources[j].end, 0)
    return Span(start, max(start, end))


_TOKEN = re.compile(r"\w+(?:[.,]\d\w*)*|\W")


def _changes(old: str, new: str) -> Iterator[tuple[Span, str]]:
    """The changed stretches of `old`, as whole words and numbers within one page, each with its new text."""
    if old.count(PAGE_BREAK) == new.count(PAGE_BREAK):
        pairs = list(zip(old.split(PAGE_BREAK), new.split(PAGE_BREAK), strict=True))
    else:
        pairs = [(old, new)]
    start = 0
    for before, after in pairs:
        for span, text in _changed_words(before, after):
            offset = start + span.start
            text = text.replace(PAGE_BREAK, "\n")
            for part in span.of(before).split(PAGE_BREAK):
                if part or text:
                    yield Span(offset, offset + len(part)), text
                offset, text = offset + len(part) + 1, ""
        start += len(before) + 1


def _changed_words(old: str, new: str) -> Iterator[tuple[Span, str]]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    offsets = list(accumulate(map(len, before), initial=0))
    i = j = 0
    for block in Indel.editops(before, after).as_matching_blocks():
        if (i, j) != (block.a, block.b):
            yield Span(offsets[i], offsets[block.a]), "".join(after[j : block.b])
        i, j = block.a + block.size, block.b + block.size
