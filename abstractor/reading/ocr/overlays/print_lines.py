"""Lines of print, known by their ink alone: letters that stand on one baseline, as handwriting and dirt do not."""

import numpy as np
from numpy.typing import NDArray

from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.ocr.engines.ink import Blobs

_FEWEST_LETTERS = 4
_LEVEL = 2  # pixels
# In heights of a strip of print.
_NEAR = 5
_JOINED = 0.9


class Letters:
    """The blobs of a page that are as tall as its letters. `height` is that of a strip of print."""

    def __init__(self, blobs: Blobs, height: float) -> None:
        self.height = height
        is_stripe = blobs.area > 0.78 * blobs.width * blobs.height  # as in a bar code
        self.blobs = np.flatnonzero((blobs.height > 0.3 * height) & (blobs.height < 0.8 * height) & ~is_stripe)
        self.left, self.top = blobs.left[self.blobs], blobs.top[self.blobs]
        self.right, self.bottom = self.left + blobs.width[self.blobs], self.top + blobs.height[self.blobs]
        self.margin = float(np.sort(self.left)[len(self.left) // 40]) if self.blobs.size else 0.0
        widths = self.right - self.left
        joined = widths[widths > _JOINED * height]
        # In heavy print the letters touch, so that a word in one piece proves nothing.
        self.are_heavy = bool(joined.sum() > 0.15 * widths.sum() and len(joined) > 40)

    def in_line_with(self, letter: int) -> NDArray[np.bool_]:
        is_near = np.maximum(self.left - self.right[letter], self.left[letter] - self.right) < _NEAR * self.height
        return np.asarray(is_near & (np.abs(self.bottom - self.bottom[letter]) <= _LEVEL))

    def is_in_line(self, letter: int) -> bool:
        return np.count_nonzero(self.in_line_with(letter)) >= _FEWEST_LETTERS

    def stretch(self, left: float, right: float, baseline: float) -> PlacedWord:
        """The place that a word would have there."""
        return PlacedWord("", left, baseline - 0.62 * self.height, right, baseline + 0.13 * self.height)

    def stand_beside(self, place: PlacedWord) -> bool:
        """Whether a line of print runs level with a place, however far away."""
        return any(map(self.is_in_line, self._beside(place).tolist()))

    def are_separate_beside(self, place: PlacedWord) -> bool:
        """Whether the letters of its line stand apart, so that something else must have joined its own."""
        beside = self._beside(place)
        widths = np.sort((self.right - self.left)[beside])
        return not self.are_heavy and len(widths) > 3 and widths[int(0.8 * len(widths))] < 0.55 * place.width

    def _beside(self, place: PlacedWord) -> NDArray[np.intp]:
        is_level = (self.bottom > place.middle) & (self.top < place.middle)
        return np.flatnonzero(is_level & ((self.right < place.left) | (self.left > place.right)))
