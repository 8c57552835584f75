"""The rows of dots or dashes that lead from a label to its value. Left on the page, their last makes ".5" of "5"."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from abstractor.reading.ocr.engines.ink import Blobs
from abstractor.reading.ocr.engines.networks import Pixels

# In heights of a strip of print.
_DOT = 0.22
_LONGEST_STEP = 1.2
_FEWEST_DOTS = 5


def erase_leaders(page: Pixels, blobs: Blobs, height: float) -> None:
    is_dot = (blobs.area > 2) & (blobs.height < _DOT * height) & (blobs.width < 2 * _DOT * height)
    dots = np.flatnonzero(is_dot)
    bands = defaultdict(list)
    for dot in dots[np.argsort(blobs.left[dots])].tolist():
        band = int(blobs.top[dot] / (_DOT * height))
        bands[band].append(dot)
        bands[band + 1].append(dot)  # they overlap, so that no row falls between two
    for band_dots in bands.values():
        rows = [band_dots[:1]]
        for dot, following in pairwise(band_dots):
            if not _leads_to(blobs, dot, following, height):
                rows.append([])
            rows[-1].append(following)
        for dot in (dot for row in rows if len(row) >= _FEWEST_DOTS for dot in row):
            blobs.erase(dot, page)


def _leads_to(blobs: Blobs, dot: int, following: int, height: float) -> bool:
    """With no print between them, as the dots of i's and the points of a date have."""
    start, end, top = blobs.left[dot] + blobs.width[dot], blobs.left[following], blobs.top[dot]
    if not 0 < end - start < _LONGEST_STEP * height:
        return False
    between = blobs.labels[max(top - int(0.3 * height), 0) : top + int(0.3 * height), start:end]
    return bool(np.count_nonzero(between) < 4)
