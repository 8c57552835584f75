"""Level strikes that show even in a short word, and those that run on into the words beside them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from abstractor.reading.ocr.engines.ink import Blobs, blank_runs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.engines.patch import Patch
from abstractor.reading.ocr.overlays.print_lines import Letters
from abstractor.reading.ocr.overlays.strikes import Evidence, Strike, open_sides
from abstractor.reading.ocr.overlays.strokes import trace_stroke

_EVEN = 32  # grey levels by which a line varies; the joints of letters that touch vary more
_FIGURE = 0.7  # the widest, in heights of a strip of print
_BRIDGE = 4  # pixels


def ruled_strikes(page: Pixels, blobs: Blobs, letters: Letters) -> Iterator[Strike]:
    height = letters.height
    sized = np.flatnonzero((blobs.width > 0.42 * height) & (blobs.height > 0.35 * height) & (blobs.height < height))
    rows = np.minimum(blobs.top[sized, None] + np.arange(int(height)), len(page) - 1)
    ends = blobs.left[sized, None], (blobs.left + blobs.width)[sized, None] - 1
    first, last = (blobs.labels[rows, end] == sized[:, None] for end in ends)
    # Only the line reaches the outermost columns, and it does so at one height.
    is_pointed = (np.maximum(first.sum(axis=1), last.sum(axis=1)) <= max(0.09 * height, 2)) & (first & last).any(axis=1)
    for index in sized[is_pointed].tolist():
        patch = Patch.of(blobs, index)
        is_word = patch.width >= _FIGURE * height
        is_apart = open_sides(patch.place, blobs, height) == 2 if is_word else blobs.stands_apart(index, 0.17 * height)
        if is_apart and _is_ruled_through(patch, page, height):
            yield Strike(patch.place, Evidence.SURE if is_word else Evidence.STRONG, is_by_hand=False)
    for index in sized[blobs.width[sized] > (1.7 if letters.are_heavy else 0.85) * height].tolist():
        patch = Patch.of(blobs, index)
        if word := _doubly_struck(patch, height) or _struck_between_bridges(patch, height):
            yield Strike(word.place, Evidence.STRONG)


def _is_ruled_through(patch: Patch, page: Pixels, height: float) -> bool:
    """As by a word processor, whose line ends with the word."""
    ink, slack = patch.ink, patch.width // 16
    inner = ink[:, slack : patch.width - slack]
    bands = blank_runs((inner[1:] | inner[:-1]).sum(axis=1) < 0.98 * inner.shape[1])
    if len(bands) != 1:
        return False
    top, bottom = bands[0]
    is_figure = patch.width < _FIGURE * height  # and then neither the bar of an e, nor that of a 4
    if not 0.39 < (top + bottom) / 2 / patch.height < (0.66 if is_figure else 0.8) or bottom - top < 2:
        return False
    if bottom + 2 >= patch.height or (is_figure and patch.height < 0.54 * height):
        return False
    line, is_alone = ink[top : bottom + 1], (ink[top - 1] | ink[bottom + 1]) == 0
    is_plus = np.count_nonzero(ink) - np.count_nonzero(line) < 0.055 * height**2
    if (
        is_plus
        or line[:, [0, -1]].sum(axis=0).min() < 2
        or np.count_nonzero(is_alone[: 2 * patch.width // 3]) < 0.1 * patch.width
    ):
        return False
    return bool(page[patch.window][top : bottom + 1].min(axis=0)[is_alone].std() < _EVEN)


def _doubly_struck(patch: Patch, height: float) -> Patch | None:
    """By two lines that are closer than the serifs at the top and the foot of letters."""
    ink = patch.ink
    rows = blank_runs((ink[1:] | ink[:-1]).sum(axis=1) < 0.9 * patch.width)
    if len(rows) != 2 or not 0.12 * height < rows[1][0] - rows[0][0] < 0.28 * height:
        return None
    (top, upper_end), (lower, bottom) = rows
    others = np.vstack([ink[:top], ink[[(upper_end + lower) // 2]], ink[bottom + 1 :]])
    return _between(patch, ~others.any(axis=0) & (ink.sum(axis=0) > 3), 3, height) if top > 1 else None


def _struck_between_bridges(patch: Patch, height: float) -> Patch | None:
    """A bridge is a stretch in which the blob is only a line, at the height of its letters."""
    ink, rim = patch.ink, max(patch.height // 7, 2)
    is_bare = ink.sum(axis=0) <= 0.17 * height
    if np.count_nonzero(is_bare) < 2 * _BRIDGE:
        return None
    word = _between(patch, is_bare & ~ink[: rim + 1].any(axis=0) & ~ink[-rim:].any(axis=0), _BRIDGE, height)
    stroke = trace_stroke(word, height) if word else None
    if not stroke or not stroke.is_level or stroke.bare > 0.6:
        return None
    return word if stroke.crossed > (0.25 if stroke.is_straight else 0.5) else None


def _between(patch: Patch, is_bare: NDArray[np.bool_], least: int, height: float) -> Patch | None:
    """From the first to the last stretch of at least so many bare columns."""
    bridges = [run for run in blank_runs(~is_bare) if run[1] - run[0] >= least]
    if len(bridges) < 2 or bridges[-1][1] - bridges[0][0] < 0.85 * height:
        return None
    return Patch(patch.ink[:, bridges[0][0] : bridges[-1][1]], patch.left + bridges[0][0], patch.top)
