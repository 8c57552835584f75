"""Handwriting, which the recogniser may read wrongly and be sure of. It is larger than print, and less level."""

from dataclasses import replace
from statistics import fmean, median

import numpy as np

from abstractor.reading.ocr.engines.detection import StripWord
from abstractor.reading.ocr.engines.ink import find_blobs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reasons import Misread

# In heights of the page's usual strip, of which printed digits have little over half.
_LARGE_STRIP = 1.3
_LARGE_LETTERS = 0.62
_LARGE_DIGITS = 0.78
_LEVEL = 0.7  # share of neighbouring letters that stand on one line


def doubt_handwriting(words: list[StripWord], ink: Pixels, usual_height: float) -> list[StripWord]:
    """`ink` is that of the words' strip."""
    if not words or len(ink) < 1.1 * usual_height:
        return words
    blobs = find_blobs(ink)
    letters = np.flatnonzero(blobs.height > 0.25 * len(ink))
    letters = letters[np.argsort(blobs.left[letters])]
    heights, middles = blobs.height[letters], (blobs.left + blobs.width / 2)[letters]
    if not letters.size or np.percentile(heights, 75) < _LARGE_LETTERS * usual_height:
        return words
    steps = np.abs(np.diff(blobs.top[letters] + heights))
    is_uneven = len(steps) > 1 and (steps <= max(0.07 * np.percentile(heights, 75), 1)).mean() < _LEVEL
    confidence = fmean(word.confidence for word in words)
    is_written = len(ink) > _LARGE_STRIP * usual_height and confidence < (0.99 if is_uneven else 0.8)

    def has_large_digits(word: StripWord) -> bool:
        own = heights[(word.start < middles) & (middles < word.end)]
        return any(map(str.isdigit, word.text)) and own.size > 0 and median(own.tolist()) > _LARGE_DIGITS * usual_height

    return [
        replace(word, doubt=Misread.HANDWRITTEN(word.text)) if is_written or has_large_digits(word) else word
        for word in words
    ]
