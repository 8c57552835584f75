"""Puts a person's corrections in the place of the words that are struck out."""

import re
from dataclasses import replace

import numpy as np

from abstractor.reading.layout.placing import PlacedWord, Run, with_doubt, with_inserted
from abstractor.reading.layout.rewriting import rewritten
from abstractor.reading.layout.signs import ILLEGIBLE, STRUCK_OUT
from abstractor.reading.ocr.engines.ink import Blobs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.overlays.strikes import Evidence, Strike
from abstractor.reading.ocr.overlays.unread import is_on_page, outside_words
from abstractor.reading.page import Page
from abstractor.reasons import Misread
from abstractor.spans import Span

# It holds the place of struck-out words while lines are laid out, so that they leave no column gap in a sentence.
_FILLER = "\ue000"
_FILLED = re.compile(rf"(?m)^ *(?:{_FILLER}+ *)+\n|{_FILLER}+(?: {_FILLER}+)* (?=\S)| *{_FILLER}+$|({_FILLER}+)")
_ANSWER = re.compile(r"\d|\w{3}|(?i:no)")  # a unit alone is none
_TYPED_OVER = re.compile("xx|XX")
_CLEAR = 0.99
# In heights of a strip of print.
_ABUTS = 0.15
_BETWEEN_LINES = 1.7
_ASIDE = 5


def amend(runs: list[Run], strikes: list[Strike], page: Pixels, blobs: Blobs, height: float) -> list[Run]:
    """The struck-out words have been erased from `page`, and are not among `runs`."""
    typed_over = [word for run in runs for word in run if _TYPED_OVER.search(word.text)]
    strikes = [*strikes, *(Strike(replace(word, right=word.right + height), Evidence.WEAK) for word in typed_over)]
    for strike in strikes:
        if strike.evidence is Evidence.WEAK:
            runs = with_doubt(runs, strike.place.is_level_with, Misread.STRIKE_ON_LINE())
    for strike in _joined([strike for strike in strikes if strike.evidence is not Evidence.WEAK], height):
        runs = _amend(runs, strike, page, blobs, height)
    return runs


def close_up(page: Page) -> Page:
    """Once it is laid out. Columns keep their places."""
    if _FILLER not in page.text:
        return page
    changes = [(Span(*match.span()), " " * len(match[1] or "")) for match in _FILLED.finditer(page.text)]
    return rewritten(page, changes)


def _joined(strikes: list[Strike], height: float) -> list[Strike]:
    """Words that are struck out one by one are corrected together."""
    joined: list[Strike] = []
    for strike in sorted(strikes, key=lambda strike: strike.place.left):
        for at, other in enumerate(joined):
            if other.place.is_level_with(strike.place) and other.place.shared_width(strike.place) > -0.7 * height:
                place = replace(other.place, right=max(other.place.right, strike.place.right))
                joined[at] = Strike(place, min(other.evidence, strike.evidence), other.is_by_hand or strike.is_by_hand)
                break
        else:
            joined.append(strike)
    return joined


def _amend(runs: list[Run], strike: Strike, page: Pixels, blobs: Blobs, height: float) -> list[Run]:
    middle = strike.place.middle
    place = replace(strike.place, top=middle - 0.38 * height, bottom=middle + 0.38 * height)
    words = [word for run in runs for word in run]
    line = sorted(filter(place.is_level_with, words), key=lambda word: word.left)
    before = [word for word in line if word.left < place.left]
    after = [word for word in line if word.left >= place.left]
    abuts = any(word.shared_width(place) > -_ABUTS * height for word in after[:1] if len(word.text) > 1) or any(
        word.shared_width(place) > -_ABUTS * height and word.text[-1].isalnum() for word in before[-1:]
    )
    if strike.evidence is not Evidence.SURE or abuts:
        runs = with_doubt(runs, line.__contains__, Misread.UNCLEAR_STRIKE())
    elif strike.is_by_hand and any(word.confidence < _CLEAR for word in after[:2]):
        runs = with_doubt(runs, after[:2].__contains__, Misread.HANDWRITTEN_CORRECTION())
    stand_in = [replace(place, text=_FILLER * max(round(place.width / (0.42 * height)), 1))]
    if before and (written := _written_between_lines(words, place, before[0].left, height)):
        runs = [[word for word in run if word not in written] for run in runs]
        stand_in = _moved(written, place)
    elif any(len(word.text) > 2 for word in before) and _has_unread_ink(place, words, page, blobs, height):
        stand_in = [replace(place, text=ILLEGIBLE, doubt=Misread.ILLEGIBLE_CORRECTION())]
    elif before and before[-1].text.endswith(":") and not any(_ANSWER.search(word.text) for word in after):
        stand_in = [replace(place, text=STRUCK_OUT, doubt=Misread.STRUCK_OUT())]
    return with_inserted(runs, stand_in)


def _written_between_lines(
    words: list[PlacedWord], place: PlacedWord, margin: float, height: float
) -> list[PlacedWord]:
    """Words just above or below it that belong to no line of their own."""
    off_line = [word for word in words if not word.is_level_with(place) and word.shared_width(place) > -height]
    for word in sorted(off_line, key=lambda word: (word.middle > place.middle, abs(word.middle - place.middle))):
        if abs(word.middle - place.middle) < _BETWEEN_LINES * height:
            row = [other for other in words if abs(other.middle - word.middle) < 0.25 * height]
            left, right = max(place.left - 2 * height, margin + height), place.right + _ASIDE * height
            if all(left < other.left and other.right < right and ":" not in other.text for other in row):
                return sorted(row, key=lambda other: other.left)
    return []


def _moved(written: list[PlacedWord], place: PlacedWord) -> Run:
    step, doubt = place.width / len(written), Misread.BETWEEN_LINES()
    return [
        replace(word, left=left, right=left + 0.9 * step, top=place.top, bottom=place.bottom, doubt=word.doubt or doubt)
        for word, left in ((word, place.left + number * step) for number, word in enumerate(written))
    ]


def _has_unread_ink(place: PlacedWord, words: list[PlacedWord], page: Pixels, blobs: Blobs, height: float) -> bool:
    x, y = blobs.left + blobs.width / 2, blobs.top + blobs.height / 2
    is_near = (
        (x > place.left - height) & (x < place.right + _ASIDE * height) & (np.abs(y - place.middle) < 1.4 * height)
    )
    is_unread = is_near & (blobs.height > 0.4 * height) & (blobs.height < 3 * height) & outside_words(blobs, words)
    return any(is_on_page(index, blobs, page) for index in np.flatnonzero(is_unread).tolist())
