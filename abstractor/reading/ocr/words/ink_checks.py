"""What the recogniser judges badly and a ruler judges well: the size and height of a blob."""

import re
from dataclasses import replace

import cv2
import numpy as np

from abstractor.reading.ocr.engines.detection import StripWord
from abstractor.reading.ocr.engines.ink import inked_runs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.words.numerals import with_strokes_counted
from abstractor.reasons import Misread

_SPECK = re.compile(r"^[.,](?=[A-Za-z]{2})|^`|`$|^['’]$")
_SPECK_OR_QUOTE = re.compile(rf"{_SPECK.pattern}|^['’](?=[^\W_])(?!\d\d\b)")
_CLOSING_QUOTE = re.compile(r"\w[.,]?['’]\W*$")


def check_against_ink(words: list[StripWord], ink: Pixels) -> list[StripWord]:
    rows = ink.sum(axis=1)
    body = np.flatnonzero(rows >= 0.4 * rows.max())  # the rows of small letters
    counted = (with_strokes_counted(word, ink) for word in _without_specks(words))
    sized = (_checked_for_size(word, ink, len(words) == 1) for word in counted)
    return [_with_capital(_with_full_stop(word, ink, int(body[-1])), ink, body[0], body[-1]) for word in sized if word]


def _with_full_stop(word: StripWord, ink: Pixels, baseline: int) -> StripWord:
    """A comma hangs below the line."""
    if len(word.text) < 2 or word.text[-1] != ",":
        return word
    own = ink[:, int(word.start) : int(word.end) + 1]
    blobs = inked_runs(own)
    if len(blobs) < 2:
        return word
    _, top, width, height = cv2.boundingRect(own[:, slice(*blobs[-1])].copy())
    is_point = height <= width + 1 and baseline - 1 <= top + height - 1 <= baseline + 1
    return replace(word, text=word.text[:-1] + ".") if is_point else word


def _with_capital(word: StripWord, ink: Pixels, top: int, baseline: int) -> StripWord:
    """For a first letter whose capital is only larger."""
    if word.text[0] not in "cosuvwz" or not word.text.isalpha() or len(word.text) < 2:
        return word
    first = ink[:, int(word.start) : int(word.start + 0.55 * (word.end - word.start) / len(word.text))]
    above = first[max(top - round(0.25 * (baseline - top)) - 1, 0) : top]
    return (
        replace(word, text=word.text[0].upper() + word.text[1:]) if len(above) > 2 and above.any(axis=1).all() else word
    )


def _without_specks(words: list[StripWord]) -> list[StripWord]:
    """Dirt is read as a quotation mark that nothing closes, or as a point in front of a word."""
    is_quoting = any(_CLOSING_QUOTE.search(word.text) for word in words)
    speck = _SPECK if is_quoting else _SPECK_OR_QUOTE
    cleaned = (replace(word, text=speck.sub("", word.text)) if speck.search(word.text) else word for word in words)
    return [word for word in cleaned if word.text]


def _checked_for_size(word: StripWord, ink: Pixels, is_alone: bool) -> StripWord | None:
    """The recogniser makes a "1", an "H" or a point of a lone dash or speck, and a bar of a table's rule."""
    if len(word.text) > 1 or not (word.text.isalnum() or word.text in ".,•"):
        return None if word.text in "|!" else word
    _, _, width, height = cv2.boundingRect(ink[:, int(word.start) : int(word.end) + 1].copy())
    if height > 0.22 * len(ink):
        if word.text not in "1lI7" or width > 0.3 * height:
            return word
        if is_alone and height > 0.74 * len(ink):
            return None
        is_bare_stroke = width < 0.2 * height and (is_alone or word.text == "1")  # the digit has a flag or a foot
        return replace(word, doubt=Misread.I_OR_STRAY_INK(word.text)) if is_bare_stroke else word
    if height and width > 1.4 * height:
        return replace(word, text="-", confidence=1.0)
    return None if word.text.isalnum() else word
