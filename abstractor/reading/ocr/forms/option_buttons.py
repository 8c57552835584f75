"""Round option buttons, which are written as tick boxes. The recogniser reads them as O, 0 or nothing."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.layout.signs import TICKED, UNTICKED
from abstractor.reading.ocr.engines.ink import Blobs
from abstractor.reading.ocr.forms.tick_boxes import has_letter_beside, judge_box, place_blobs
from abstractor.reasons import Misread

# In heights of a strip of print.
_SMALLEST = 0.45
_LARGEST = 1.3


def find_option_buttons(blobs: Blobs, height: float) -> list[PlacedWord]:
    """A ring is a letter or a bullet, unless it has a chosen one of its size for company or is too large for that."""
    narrow, wide = np.minimum(blobs.width, blobs.height), np.maximum(blobs.width, blobs.height)
    is_square = (narrow > _SMALLEST * height) & (wide < _LARGEST * height) & (wide <= 1.06 * narrow + 1)
    rings = {index: ring for index in np.flatnonzero(is_square).tolist() if (ring := _read_ring(blobs, index))}
    # Large or widely set print has a round o, and an e that looks chosen. Those within words give the others away.
    letters = [ring for index, ring in rings.items() if has_letter_beside(blobs, index, 0.55)]
    buttons = []
    for index, ring in rings.items():
        if 2 * _count_alike(ring, letters) >= _count_alike(ring, rings.values()):
            continue
        group = [other for other in rings.values() if _belong_together(ring, other)]
        is_answered = any(other.text == TICKED and not other.doubt for other in group)
        is_large = blobs.towers_over(index, blobs.letters(height), 1.15)
        if len(group) > 1 and any(other.text == UNTICKED for other in group) and (is_answered or is_large):
            buttons.append(ring)
    return buttons


def _count_alike(ring: PlacedWord, others: Iterable[PlacedWord]) -> int:
    return sum(abs(ring.width - other.width) < 0.12 * ring.width for other in others)


def _belong_together(first: PlacedWord, second: PlacedWord) -> bool:
    """Of one size, and in one row or column."""
    offset = min(abs(first.left - second.left), abs(first.top - second.top))
    return abs(first.width - second.width) < 0.12 * first.width and offset < 0.4 * first.width


def _read_ring(blobs: Blobs, index: int) -> PlacedWord | None:
    ring, shape = place_blobs(blobs, index, index), blobs.shape(index)
    if not blobs.stands_apart(index, ring.width / 4):
        return None
    x, y = np.meshgrid(np.linspace(-1, 1, shape.shape[1]), np.linspace(-1, 1, len(shape)))
    radius = np.hypot(x, y)
    sectors = ((np.arctan2(y, x) / np.pi + 1) * 12).astype(int) % 24
    if shape[radius > 1.18].any() or len(np.unique(sectors[shape & (radius > 0.82)])) < 24:
        return None
    if shape[radius < 0.9].mean() > 0.9:  # a disc may also be a bullet
        return replace(ring, text=TICKED, doubt=Misread.UNCLEAR_TICK())
    if shape[(radius > 0.55) & (radius < 0.72)].mean() > 0.6:  # the thick wall of a letter
        return None
    middle = len(shape) // 2
    if shape[middle - 2 : middle + 2].any(axis=0).all() and not shape[:, shape.shape[1] // 2].all():  # the bar of an e
        return None
    return judge_box(ring, min(float((blobs.labels[blobs.window(index)][radius < 0.45] > 0).mean()), 0.5))
