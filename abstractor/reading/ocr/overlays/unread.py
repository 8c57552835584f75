"""The ink that no word accounts for."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.ocr.engines.ink import Blobs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.overlays.covers import Cover, Kind
from abstractor.reading.ocr.overlays.print_lines import Letters

_CELL = 3  # pixels
_FEWEST_LETTERS = 4
_GREY = 160


def outside_words(blobs: Blobs, words: list[PlacedWord]) -> NDArray[np.bool_]:
    """Which blobs have their middle in no word."""
    is_free = np.ones([side // _CELL + 1 for side in blobs.labels.shape], bool)
    for word in words:
        top, left = max(int(word.top / _CELL), 0), max(int(word.left / _CELL), 0)
        is_free[top : int(word.bottom / _CELL) + 1, left : int(word.right / _CELL) + 1] = False
    return np.asarray(is_free[(blobs.top + blobs.height // 2) // _CELL, (blobs.left + blobs.width // 2) // _CELL])


def is_on_page(index: int, blobs: Blobs, page: Pixels) -> bool:
    """It has not been erased."""
    return bool(page[blobs.window(index)][blobs.shape(index)].mean() < _GREY)


def unread_print(page: Pixels, blobs: Blobs, letters: Letters, words: list[PlacedWord]) -> Iterator[Cover]:
    """Rows of letters that were passed over, or swallowed by the larger words of a stamp."""
    usual = [word for word in words if word.height < 1.15 * letters.height]
    is_unread = outside_words(blobs, usual)[letters.blobs] & (letters.right - letters.left > 0.15 * letters.height)
    while np.count_nonzero(is_unread) >= _FEWEST_LETTERS:
        row = np.flatnonzero(is_unread & letters.in_line_with(int(is_unread.argmax())))
        is_unread[row] = False
        if len(row) < _FEWEST_LETTERS or not all(is_on_page(index, blobs, page) for index in letters.blobs[row]):
            continue
        left, right = float(letters.left[row].min()), float(letters.right[row].max())
        if (letters.right - letters.left)[row].sum() > 0.4 * (right - left):
            place = letters.stretch(left, right, float(letters.bottom[row[0]]))
            yield Cover(place, Kind.BROAD, place)
