"""Words that are scribbled out, crossed out or typed over with x. Their ink is dense, and full of holes."""

from collections.abc import Iterator

import cv2
import numpy as np

from abstractor.reading.ocr.engines.ink import Blobs, blank_runs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.engines.patch import Patch, read_alone
from abstractor.reading.ocr.overlays.print_lines import Letters
from abstractor.reading.ocr.overlays.strikes import Evidence, Strike
from abstractor.reading.ocr.overlays.strokes import trace_stroke
from abstractor.reading.spelling.lexicon import is_strange

_DENSE = 1.15  # times the ink in a column of the page's heavier letters
_SOLID = 0.8  # of its rectangle: that is a bar
# In heights of a strip of print.
_SPACE = 0.2
_TALL = 0.76
_TALLEST = 1.3
_LONGEST = 12


def find_scribbles(page: Pixels, blobs: Blobs, letters: Letters) -> Iterator[Strike]:
    height, weights = letters.height, blobs.area / np.maximum(blobs.width, 1)
    if not letters.blobs.size:
        return
    usual = float(np.percentile(weights[letters.blobs], 75))
    is_sized = (blobs.height > 0.4 * height) & (blobs.height < _TALLEST * height) & (blobs.width > 0.4 * height)
    is_large = (blobs.width > height) & (blobs.height > _TALL * height)
    is_large |= (blobs.width > 2 * height) & (not letters.are_heavy)
    seeds = np.flatnonzero(is_sized & ((weights > _DENSE * usual) | is_large))
    while seeds.size:
        seed = int(seeds[blobs.width[seeds].argmax()])
        word = Patch.of(blobs, seed) if blobs.width[seed] > 2.5 * height else _word_around(blobs, seed, height)
        x, y = blobs.left[seeds] - word.left, blobs.top[seeds] + blobs.height[seeds] // 2 - word.top
        seeds = seeds[(seeds != seed) & ~((x >= 0) & (x < word.width) & (y >= 0) & (y < word.height))]
        if evidence := _weigh(page, word, blobs.width[seed] > 0.8 * word.width, usual, letters):
            yield Strike(word.place, evidence)


def _word_around(blobs: Blobs, seed: int, height: float) -> Patch:
    down, across = blobs.window(seed)
    start = max(across.start - int(_LONGEST * height / 2), 0)
    ink = blobs.labels[down, start : across.stop + int(_LONGEST * height / 2)] > 0
    spaces = [blank for blank in blank_runs(np.asarray(ink.any(axis=0))) if blank[1] - blank[0] > _SPACE * height]
    left = max((end for _, end in spaces if end <= across.start - start), default=0)
    right = min((begin for begin, _ in spaces if begin >= across.stop - start), default=ink.shape[1])
    return Patch(np.ascontiguousarray(ink[:, left:right]).view(np.uint8), start + left, down.start)


def _weigh(page: Pixels, word: Patch, is_one_blob: bool, usual: float, letters: Letters) -> Evidence | None:
    length, weight = word.width / letters.height, np.count_nonzero(word.ink) / word.width / usual
    stands_out = is_one_blob and length > 1.5 and letters.are_separate_beside(word.place)
    is_tall = is_one_blob and word.height > _TALL * letters.height
    if length < 0.8 or weight < (0.85 if is_tall or stands_out else 1.05) or weight * usual > _SOLID * word.height:
        return None
    holes = len(word.holes()) / length
    if holes < (0.8 if is_one_blob else 2) or not letters.stand_beside(word.place) or _holds_bar(word, letters.height):
        return None
    if is_one_blob and word.height > 0.68 * letters.height and _is_cross(word):
        return Evidence.STRONG
    if weight < 1.05 or _is_underlined(word, letters.height):
        return None
    if length > _LONGEST:  # a streak, which would be slow to read
        return Evidence.WEAK
    # Bold letters touch and enclose paper too, but they can be read.
    characters = read_alone(page[word.window])
    text = "".join(character.text for character in characters)
    if 3 * text.lower().count("x") > max(len(text), 3):
        return Evidence.SURE if 2 * text.lower().count("x") > len(text) else Evidence.STRONG
    if text and min(character.confidence for character in characters) > 0.7 and not is_strange(text):
        return Evidence.WEAK if stands_out and weight > 1.1 and holes > 1.5 else None
    is_dense = weight > (1.1 if stands_out else 1.3 if letters.are_heavy else _DENSE) and (is_one_blob or holes > 3)
    return Evidence.STRONG if is_dense and 0.58 < word.height / letters.height < 0.97 else Evidence.WEAK


def _is_cross(word: Patch) -> bool:
    """Two lines reach its corners, and draw together from there, as serifs do not."""
    rim = word.height // 4
    ends = word.ink[:, :3], word.ink[:, -3:]
    if not all(end[:rim].any() and end[-rim:].any() and not end[rim + 2 : -rim - 2].any() for end in ends):
        return False
    middle = word.ink[:, word.width // 3 : -word.width // 3]
    return bool(max(middle[:2].any(axis=0).mean(), middle[-2:].any(axis=0).mean()) < 0.25)


def _holds_bar(word: Patch, height: float) -> bool:
    return bool(cv2.erode(word.ink, np.ones((int(0.45 * height), int(height)), np.uint8), borderValue=(0,)).any())


def _is_underlined(word: Patch, height: float) -> bool:
    stroke = trace_stroke(word, height)
    return bool(stroke and stroke.is_level and stroke.longest_bare > 3 and stroke.below < 0.3)
