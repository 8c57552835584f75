"""A digital page's words, read from the picture. Their places are known, so nothing has to be found."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import cv2
import numpy as np

from abstractor.reading.formats.pdf.characters import TypedWord, ink_around
from abstractor.reading.formats.pdf.parts import Grey, Part
from abstractor.reading.ocr.engines.recognition import recognise

_ROWS, _TYPE_SIZE, _SPACE = 48, 33, 16  # pixels of a strip
_HASTY_WIDTH, _CAREFUL_WIDTH = 15, 20  # that a character is stretched to
_WORDS_A_STRIP = 12


class Reading(NamedTuple):
    text: str
    confidence: float


def read_in_haste(words: Sequence[TypedWord], prints: Mapping[Part, Grey]) -> list[Reading]:
    batches = (words[start : start + _WORDS_A_STRIP] for start in range(0, len(words), _WORDS_A_STRIP))
    return [reading for batch in batches for reading in _read(batch, prints, in_haste=True)]


def read_among_neighbours(words: Sequence[TypedWord], index: int, prints: Mapping[Part, Grey]) -> Reading:
    """Alone, a short word gives no clue to its size, or to whether a 1 is an l."""
    reach = len(words[index]) < 4
    first = max(index - reach, 0)
    return _read(words[first : index + reach + 1], prints, in_haste=False)[index - first]


def _read(words: Sequence[TypedWord], prints: Mapping[Part, Grey], *, in_haste: bool) -> list[Reading]:
    pictures = [_picture(word, prints) for word in words]
    ends = list(accumulate(picture.shape[1] for picture in pictures))
    width = min(max((ends[-1] - _SPACE * len(words)) / sum(map(len, words)), 0.4 * _TYPE_SIZE), 0.6 * _TYPE_SIZE)
    texts, confidences = [""] * len(words), [1.0] * len(words)
    stretch = (_HASTY_WIDTH if in_haste else _CAREFUL_WIDTH) / width
    for character in recognise(np.hstack(pictures), stretch, in_haste=in_haste):
        if character.text != " ":
            index = min(bisect(ends, character.x), len(words) - 1)
            texts[index] += character.text
            confidences[index] = min(confidences[index], character.confidence)
    return [Reading(*pair) for pair in zip(texts, confidences, strict=True)]


def _picture(word: TypedWord, prints: Mapping[Part, Grey]) -> Grey:
    """Its own ink alone, at its height on the line, with half a space on either side."""
    ink, line = ink_around(word).grown(1), word[0].box
    size = max(min(word[0].style.size, 1.2 * line.height), 0.75 * ink.height)
    own = np.minimum.reduce([prints[part][ink.pixels()] for part in {character.part for character in word}])
    scale = _TYPE_SIZE / size
    width, height = max(round(own.shape[1] * scale), 1), min(max(round(own.shape[0] * scale), 1), _ROWS)
    top = min(max(round(_ROWS / 2 + (ink.top - line.centre[1]) * scale), 0), _ROWS - height)
    picture = np.full((_ROWS, width + _SPACE), 255, np.uint8)
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    picture[top : top + height, _SPACE // 2 : _SPACE // 2 + width] = cv2.resize(own, (width, height), interpolation=how)
    return picture
