"""Words that are struck out or underlined, found by their ink."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto

import cv2
import numpy as np

from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.ocr.engines.ink import Blobs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.engines.patch import Patch, read_alone
from abstractor.reading.ocr.forms.tick_boxes import place_blobs
from abstractor.reading.ocr.overlays.print_lines import Letters
from abstractor.reading.ocr.overlays.strokes import Stroke, trace_stroke

# In heights of a strip of print.
_NARROWEST = 0.5
_FLAT = 0.33
TALLEST_STRIKE = 1.6
_SPACE = 0.12
_LONGEST_TAIL = 2.5  # a line that runs on further is a rule or a fax's streak
_BARRED = frozenset("4+±#=-AHeftEF")
_FAINT = 205  # grey level


class Evidence(IntEnum):
    WEAK = auto()  # the words stay, in doubt
    STRONG = auto()  # they go, and their neighbours are in doubt
    SURE = auto()


@dataclass(frozen=True, slots=True)
class Strike:
    place: PlacedWord
    evidence: Evidence
    is_by_hand: bool = True

    def removes(self, word: PlacedWord) -> bool:
        is_touched = self.place.is_level_with(word) and self.place.shared_width(word) > 0.25 * word.height
        return is_touched and self.evidence is not Evidence.WEAK


def flat_blobs(blobs: Blobs, height: float) -> list[PlacedWord]:
    """The lines that touch no letter."""
    is_flat = (blobs.height <= _FLAT * height) & (blobs.width > 0.3 * height) & (blobs.width > 2.5 * blobs.height)
    return [place_blobs(blobs, index, index) for index in np.flatnonzero(is_flat).tolist()]


def wide_blobs(blobs: Blobs, letters: Letters) -> Iterator[Patch]:
    """Those that a line may run along. This quick choice spares a page of heavy print the tracing of each word."""
    height = letters.height
    is_sized = (blobs.height > _FLAT * height) & (blobs.height < TALLEST_STRIKE * height)
    wide = np.flatnonzero(is_sized & (blobs.width > max(_NARROWEST * height, 8)))
    rows = np.minimum(blobs.top[wide, None] + np.arange(int(TALLEST_STRIKE * height)), len(blobs.labels) - 1)
    lefts, widths = blobs.left[wide, None], blobs.width[wide]
    ends = (lefts + 1, lefts + 2, lefts + widths[:, None] - 3, lefts + widths[:, None] - 2)
    at_ends = np.max([(blobs.labels[rows, end] == wide[:, None]).sum(axis=1) for end in ends], axis=0)
    has_tails = (at_ends <= 0.17 * height) & (widths > 0.65 * blobs.height[wide])
    yield from (Patch.of(blobs, index) for index in wide[has_tails].tolist())
    for index in wide[~has_tails & (widths > (2 if letters.are_heavy else 1) * height)].tolist():
        patch = Patch.of(blobs, index)
        if (not letters.are_heavy and patch.width > 2 * height) or _has_full_row(patch):
            yield patch


def faint_strikes(page: Pixels, blobs: Blobs, letters: Letters) -> Iterator[Strike]:
    """At so pale a grey most letters touch, so only a line as from a ruler counts."""
    for patch in _faintly_joined(page, blobs, letters):
        stroke = trace_stroke(patch, letters.height)
        if not stroke or not _is_through(stroke, patch) or max(stroke.tails) > _LONGEST_TAIL * letters.height:
            continue
        if stroke.is_level and stroke.crossed > 0.62 and (stroke.is_straight or min(stroke.tails) >= 2):
            is_word = (
                patch.ink.mean() < 0.55
                and stroke.thickness < 0.2 * letters.height
                and open_sides(patch.place, blobs, letters.height) == 2
            )
            yield Strike(patch.place, Evidence.STRONG if is_word else Evidence.WEAK)


def _faintly_joined(page: Pixels, blobs: Blobs, letters: Letters) -> Iterator[Patch]:
    """Words whose letters hang on a level line that is too thin or too pale to count as ink."""
    if letters.are_heavy:
        return
    height, is_dark = letters.height, cv2.threshold(page[:, ::2], _FAINT, 1, cv2.THRESH_BINARY_INV)[1]
    cores = cv2.erode(is_dark, np.ones((1, int(0.9 * height) | 1), np.uint8))
    seen: list[PlacedWord] = []
    for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        start, y, length, _ = cv2.boundingRect(outline)
        x, y = (outline[0, 0] * (2, 1)).tolist()
        left, top = max(2 * start - int(4 * height), 0), max(y - int(0.7 * height), 0)
        window = slice(top, y + int(0.7 * height)), slice(left, 2 * (start + length) + int(4 * height))
        touched = np.unique(blobs.labels[y, max(x - int(0.8 * height), 0) : x + int(0.8 * height)])
        if np.count_nonzero(touched) < 2 or any(s.left < x < s.right and s.top <= y <= s.bottom for s in seen):
            continue
        pieces = Patch((page[window] < _FAINT).view(np.uint8), left, top).pieces(1.5 * height)
        for piece in (piece for piece in pieces if piece.left <= x <= piece.left + piece.width):
            seen.append(piece.place)
            if _FLAT * height < piece.height < height:
                yield piece


def judge_line(patch: Patch, blobs: Blobs, letters: Letters) -> Strike | PlacedWord | None:
    """A strike, the place of an underline, or neither."""
    height, place = letters.height, patch.place
    if patch.height <= _FLAT * height:
        return place
    stroke = trace_stroke(patch, height)
    stands_out = patch.width > 0.9 * height and letters.are_separate_beside(place)
    if stroke and _is_through(stroke, patch):
        evidence = _weigh(stroke, patch, open_sides(place, blobs, height), height, stands_out)
        is_by_hand = not stroke.is_straight or min(stroke.tails) > 3
        return Strike(place, evidence, is_by_hand) if evidence else None
    if stroke and (stroke.bare > 0.4 or (stroke.is_straight and stroke.below < 0.2 and stroke.longest_bare > 2)):
        return replace(place, top=stroke.row, bottom=stroke.row)
    if stroke and stands_out and stroke.is_level and patch.width > 2.5 * height and stroke.longest_bare > 3:
        return Strike(place, Evidence.WEAK)
    return None


def is_barred_character(strike: Strike, page: Pixels, height: float) -> bool:
    """Then the line is the character's own, as in a 4."""
    place = strike.place
    if place.width > 0.9 * height:
        return False
    characters = read_alone(page[int(place.top) : int(place.bottom), int(place.left) : int(place.right)])
    return bool(characters) and all(each.text in _BARRED and each.confidence > 0.8 for each in characters)


def _is_through(stroke: Stroke, patch: Patch) -> bool:
    is_midway = 0.22 < (stroke.row - patch.top) / patch.height < 0.74
    return is_midway and stroke.crossed > 0.17 and min(stroke.above, stroke.below) > 0.3 and stroke.bare < 0.75


def open_sides(place: PlacedWord, blobs: Blobs, height: float) -> int:
    """How many of its two ends have a word's space beside them."""
    rows = blobs.labels[int(place.top + place.height / 4) : int(place.bottom - place.height / 4)]
    left, right, reach = int(place.left), int(place.right), int(_SPACE * height)
    return sum(not beside.any() for beside in (rows[:, max(left - reach, 0) : left], rows[:, right : right + reach]))


def _has_full_row(patch: Patch) -> bool:
    middle = patch.ink[patch.height // 4 : -patch.height // 4]
    return len(middle) > 1 and bool((middle[1:] | middle[:-1]).sum(axis=1).max() > 0.93 * patch.width)


def _weigh(stroke: Stroke, patch: Patch, sides: int, height: float, stands_out: bool) -> Evidence | None:
    if max(stroke.tails) > _LONGEST_TAIL * height:
        return Evidence.WEAK if min(stroke.tails) < _LONGEST_TAIL * height else None
    length = patch.width / height
    if length < 2 and patch.height > 1.1 * height:  # handwriting, or a stamp's letter
        return None
    runs_on = min(stroke.tails) >= 2 and stroke.longest_bare >= 4
    is_ruled = stroke.is_level and stroke.crossed > (0.45 if stroke.is_straight else 0.62)
    if length < 0.9:  # a lone figure, unless it is a plus sign
        is_figure = patch.height > 0.52 * height and (1 - stroke.bare) * length > 0.2
        return Evidence.STRONG if is_figure and is_ruled and runs_on and min(stroke.tails) > 2 else None
    if stroke.thickness > 0.25 * height:  # a bar, or the strokes of bold letters
        return None
    is_long = length > 2 and patch.height < height
    if runs_on or (is_ruled and (is_long or (stroke.is_straight and stroke.longest_bare >= 5))):
        return Evidence.SURE if sides == 2 else Evidence.STRONG if is_long or is_ruled else Evidence.WEAK
    if stands_out and sides == 2 and is_ruled and stroke.is_straight and stroke.crossed > 0.6 and stroke.bare > 0.15:
        return Evidence.STRONG
    if stands_out and sides and is_long and (stroke.is_level or min(stroke.tails) >= 2):
        return Evidence.STRONG
    is_likely = is_ruled and stroke.is_straight and stroke.bare > 0.12 and sides == 2
    return Evidence.WEAK if is_likely or (length > 2 and stroke.longest_bare > 0.25 * height) else None
