"""What to doubt on a scanned page: words that were read unsurely, and two readings that differ in a value."""

import re
from collections.abc import Iterator

from abstractor.reading.page import Method, Page
from abstractor.reasons import Misread
from abstractor.spans import Doubt, Span

SURE_FIGURE = 0.9
_SURE_WORD = 0.6
_FIGURE = re.compile(r"[\d<>≤≥+]|^\W*(?:[IV]+|[Nn]ot?|NOT?)\W*$")
# A faint point leaves a space or a leading zero, and the recogniser is sure of what is left.
_LOST_POINT = re.compile(r"(?<![\w.,/:-])(?:\d{1,2} \d(?![\w/'’]|[.,]\d)|0\d(?= ?(?i:[cm]m|x)\b))")
_LOST_LETTER = re.compile(r"(?<=\d\s)m\b(?![./]\w)")  # of cm or mm
_TWINS = str.maketrans("OolIi|,≤≥", "001111.<>")
_NEGATION = re.compile(r"\b(?:no|not|non|none|nor|without)\b", re.IGNORECASE)


def bears_a_value(word: str) -> bool:
    """A figure, a sign, a Roman numeral or a negation."""
    return bool(_FIGURE.search(word))


def find_doubts(page: Page) -> Iterator[Doubt]:
    """In the page's text as read."""
    yield from page.doubts
    if page.method is not Method.SCAN:
        return
    explained = {doubt.span for doubt in page.doubts}
    for word in page.words:
        if word.confidence < SURE_FIGURE and word.span not in explained:
            text = word.span.of(page.text)
            if bears_a_value(text) or (word.confidence < _SURE_WORD and any(map(str.isalpha, text))):
                yield Doubt(word.span, Misread.UNCLEAR_ON_SCAN(text))
    for match in _LOST_POINT.finditer(page.text):
        yield Doubt(Span(*match.span()), Misread.LOST_POINT(match[0]))
    for match in _LOST_LETTER.finditer(page.text):
        yield Doubt(Span(match.start() - 2, match.end()), Misread.LOST_UNIT())


def differ_in_value(first: str, second: str) -> bool:
    """In a digit, a point, a sign or a negation. O for 0 and l for 1 are no difference: context settles them."""
    if re.search(r"[\d<>≤≥]|\bII", f"{first} {second}"):
        return _figures(first) != _figures(second)
    return len(_NEGATION.findall(first)) != len(_NEGATION.findall(second))


def _figures(text: str) -> list[str]:
    """A space counts only between digits, where it may be all that is left of a point."""
    parts = re.split(r"(?:(?<=\d)|(?<=\d\.)) (?=\d)", text)
    return re.findall(r"[<>+]|\.?\d+", " ".join(part.replace(" ", "") for part in parts).translate(_TWINS))
