"""The stretches of lines that lie under a stamp, a watermark, a black bar or a pen's long stroke."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.ocr.engines.ink import inked_runs
from abstractor.reading.ocr.engines.patch import Patch
from abstractor.reading.ocr.overlays.print_lines import Letters

# In heights of a strip of print.
_TOUCH = 0.8
_BESIDE_BLOCK = 4
_SAME_COVER = 2
_LINE = 1.6  # the tallest bar over a single line
_HIDES = 0.9  # of a line's length under thin strokes


class Kind(IntEnum):
    SOLID = auto()
    BROAD = auto()  # strokes that may hide whole letters
    THIN = auto()  # a lone stroke, which only makes them hard to read
    SLIGHT = auto()  # ink a little too tall for a letter: it matters only where the words there are misread


@dataclass(frozen=True, slots=True)
class Cover:
    place: PlacedWord  # on one line
    kind: Kind
    whole: PlacedWord  # the place of all its ink


def covers_of_solid(patch: Patch, letters: Letters) -> list[Cover]:
    """A bar may cover a line from end to end, and then no print runs into it."""
    height, place = letters.height, patch.place
    if patch.height < (0.75 if patch.width < height else 0.58) * height:  # a bullet, a filled box or a heavy rule
        return []
    is_block = patch.ink.mean() > 0.6
    if is_block and patch.height < _LINE * height:
        return [Cover(place, Kind.SOLID, place)]
    reach = _BESIDE_BLOCK if is_block and patch.width > 2 * height else _TOUCH
    crossed = [Cover(stretch, Kind.SOLID, place) for stretch, _ in _crossed_lines(patch, letters, reach * height)]
    return crossed or ([Cover(place, Kind.SOLID, place)] if is_block and patch.width > 2 * patch.height else [])


def covers_of_strokes(patch: Patch, letters: Letters, *, is_large: bool) -> Iterator[Cover]:
    for stretch, inked in _crossed_lines(patch, letters, _TOUCH * letters.height):
        kind = Kind.SLIGHT if not is_large else Kind.BROAD if inked > _HIDES * letters.height else Kind.THIN
        yield Cover(stretch, kind, patch.place)


def _crossed_lines(patch: Patch, letters: Letters, reach: float) -> Iterator[tuple[PlacedWord, int]]:
    """Where lines of print run into it, and how many columns it has ink in there."""
    height, place = letters.height, patch.place
    is_near = (letters.bottom > place.top + 0.25 * height) & (letters.top < place.bottom - 0.25 * height)
    is_near &= (letters.right > place.left - reach) & (letters.left < place.right + reach)
    near = np.flatnonzero(is_near)
    while near.size:
        base = int(np.sort(letters.bottom[near])[0])
        is_on_line = letters.bottom[near] <= base + 0.3 * height
        line, near = near[is_on_line], near[~is_on_line]
        base = int(np.median(letters.bottom[line]))
        band = patch.ink[max(base - int(0.45 * height) - patch.top, 0) : max(base - patch.top, 0)]
        for start, end, inked in _stretches(inked_runs(band), _SAME_COVER * height):
            left, right = patch.left + start, patch.left + end
            touching = line[(letters.right[line] > left - reach) & (letters.left[line] < right + reach)]
            if any(map(letters.is_in_line, touching.tolist())):
                yield letters.stretch(left, right, base), inked


def _stretches(runs: list[tuple[int, int]], gap: float) -> list[tuple[int, int, int]]:
    stretches: list[tuple[int, int, int]] = []
    for start, end in runs:
        first, _, inked = stretches.pop() if stretches and start - stretches[-1][1] < gap else (start, end, 0)
        stretches.append((first, end, inked + end - start))
    return stretches
