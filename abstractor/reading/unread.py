"""The ink that no word accounts for."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from abstractor.reading.covers import Cover, Kind
from abstractor.reading.ink import Marks
from abstractor.reading.networks import Pixels
from abstractor.reading.placing import PlacedWord
from abstractor.reading.print_lines import Letters

_CELL = 3  # pixels
_FEWEST_LETTERS = 4
_GREY = 160


def outside_words(marks: Marks, words: list[PlacedWord]) -> NDArray[np.bool_]:
    """Which marks have their middle in no word."""
    is_free = np.ones([side // _CELL + 1 for side in marks.labels.shape], bool)
    for word in words:
        top, left = max(int(word.top / _CELL), 0), max(int(word.left / _CELL), 0)
        is_free[top : int(word.bottom / _CELL) + 1, left : int(word.right / _CELL) + 1] = False
    return np.asarray(is_free[(marks.top + marks.height // 2) // _CELL, (marks.left + marks.width // 2) // _CELL])


def is_on_page(index: int, marks: Marks, page: Pixels) -> bool:
    """It has not been erased."""
    return bool(page[marks.window(index)][marks.shape(index)].mean() < _GREY)


def unread_print(page: Pixels, marks: Marks, letters: Letters, words: list[PlacedWord]) -> Iterator[Cover]:
    """Rows of letters that were passed over, or swallowed by the larger words of a stamp."""
    usual = [word for word in words if word.height < 1.15 * letters.height]
    is_unread = outside_words(marks, usual)[letters.marks] & (letters.right - letters.left > 0.15 * letters.height)
    while np.count_nonzero(is_unread) >= _FEWEST_LETTERS:
        row = np.flatnonzero(is_unread & letters.in_line_with(int(is_unread.argmax())))
        is_unread[row] = False
        if len(row) < _FEWEST_LETTERS or not all(is_on_page(index, marks, page) for index in letters.marks[row]):
            continue
        left, right = float(letters.left[row].min()), float(letters.right[row].max())
        if (letters.right - letters.left)[row].sum() > 0.4 * (right - left):
            place = letters.stretch(left, right, float(letters.bottom[row[0]]))
            yield Cover(place, Kind.BROAD, place)
