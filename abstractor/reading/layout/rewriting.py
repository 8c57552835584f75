"""Changes to the text of a page that is being read, which its words and doubts follow."""

from collections.abc import Sequence
from dataclasses import replace

from abstractor.reading.page import Page
from abstractor.spans import Doubt, Span, replaced


def rewritten(page: Page, changes: Sequence[tuple[Span, str]]) -> Page:
    """`changes` are in the order of the text, and do not overlap. A word that is replaced as a whole goes."""

    def moved(span: Span) -> Span:
        start = next((old.end for old, _ in changes if old.start <= span.start < old.end), span.start)
        end = next((old.start for old, _ in changes if old.start < span.end <= old.end), span.end)
        growths = [(old, len(text) - (old.end - old.start)) for old, text in changes]
        return Span(
            start + sum(growth for old, growth in growths if old.end <= start),
            end + sum(growth for old, growth in growths if old.start < end),
        )

    def stays(span: Span) -> bool:
        return not any(old.contains(span) for old, _ in changes)

    words = tuple(replace(word, span=moved(word.span)) for word in page.words if stays(word.span))
    doubts = tuple(Doubt(moved(span), reason) for span, reason in page.doubts if stays(span))
    return replace(page, text=replaced(page.text, changes), words=words, doubts=doubts)
