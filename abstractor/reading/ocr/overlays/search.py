"""What has been added to a page's print: strikes, rings, underlines and covers."""

from dataclasses import dataclass, field, replace

import numpy as np

from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.ocr.engines.ink import Blobs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.engines.patch import Patch
from abstractor.reading.ocr.overlays.covers import Cover, covers_of_solid, covers_of_strokes
from abstractor.reading.ocr.overlays.large_blobs import take_apart
from abstractor.reading.ocr.overlays.print_lines import Letters
from abstractor.reading.ocr.overlays.rings import find_rings
from abstractor.reading.ocr.overlays.ruled_strikes import ruled_strikes
from abstractor.reading.ocr.overlays.scribbles import find_scribbles
from abstractor.reading.ocr.overlays.strikes import (
    TALLEST_STRIKE,
    Evidence,
    Strike,
    faint_strikes,
    flat_blobs,
    is_barred_character,
    judge_line,
    wide_blobs,
)

# In heights of a strip of print.
_SMALLEST_RING = 0.8
_LARGEST_RINGS = 12  # on lines that follow each other, they are one blob
_TALLER_THAN_PRINT = 0.95
_TALL = 1.25
_LARGE = 1.9  # longer than two letters that touch across lines


@dataclass(slots=True)
class Overlays:
    strikes: list[Strike] = field(default_factory=list)
    underlines: list[PlacedWord] = field(default_factory=list)
    rings: list[PlacedWord] = field(default_factory=list)
    covers: list[Cover] = field(default_factory=list)


def take_out_overlays(page: Pixels, blobs: Blobs, letters: Letters, boxes: list[PlacedWord]) -> Overlays:
    """Finds them, and erases the rings and the struck-out words from the page. `boxes` are its tick boxes."""
    survey = _Survey(page, blobs, letters, [replace(box, text="", doubt=None) for box in boxes])
    freed = survey.look_at_large_blobs()
    survey.look_at_lines(freed)
    for strike in survey.found.strikes:
        if strike.evidence is not Evidence.WEAK:
            _erase_within(strike.place, blobs, page)
    return survey.found


@dataclass(slots=True)
class _Survey:
    page: Pixels
    blobs: Blobs
    letters: Letters
    settled: list[PlacedWord]  # the places of blobs that need no further look
    found: Overlays = field(default_factory=Overlays)

    def look_at_large_blobs(self) -> list[Patch]:
        """Finds the rings and the covers. Returns the words that hung on a table's rules."""
        blobs, height, freed = self.blobs, self.letters.height, []
        is_tall = (blobs.height > _TALL * height) & (blobs.width > 0.4 * height)
        is_bar = (blobs.area > 0.65 * blobs.width * blobs.height) & (blobs.width > height)
        is_bar &= blobs.height > 0.45 * height
        is_bar |= (blobs.area > 0.9 * blobs.width * blobs.height) & (blobs.area > 0.35 * height**2)
        may_be_ring = np.minimum(blobs.width, blobs.height) > _SMALLEST_RING * height
        is_aside = (blobs.left < self.letters.margin - 0.5 * height) & (blobs.width < 3 * height)  # a punched hole
        is_aside |= blobs.left > 0.93 * self.page.shape[1]
        for index in np.flatnonzero((is_tall | is_bar | may_be_ring) & ~is_aside).tolist():
            patch = Patch.of(blobs, index)
            if patch.place in self.settled:
                continue
            rest = [patch] if is_bar[index] else self._take_out_rings(patch)
            if rest != [patch]:
                self.settled.append(patch.place)
            if is_tall[index] or is_bar[index]:
                freed += [word for piece in rest for word in self._find_covers(piece)]
            elif patch.height > _TALLER_THAN_PRINT * height and rest == [patch]:
                self.found.covers += covers_of_strokes(patch, self.letters, is_large=False)
        return freed

    def look_at_lines(self, freed: list[Patch]) -> None:
        """Finds the strikes and the underlines."""
        found, blobs, letters = self.found, self.blobs, self.letters
        for patch in [*freed, *(patch for patch in wide_blobs(blobs, letters) if patch.place not in self.settled)]:
            if isinstance(line := judge_line(patch, blobs, letters), Strike):
                found.strikes.append(line)
            elif line:
                found.underlines.append(line)
        for finder in (ruled_strikes, find_scribbles, faint_strikes):
            known = [*self.settled, *(strike.place for strike in found.strikes if strike.evidence is not Evidence.WEAK)]
            for strike in finder(self.page, blobs, letters):
                place = strike.place
                if not any(place.overlaps(other) and other.width > 0.8 * place.width for other in known):
                    found.strikes.append(strike)
        found.strikes = [
            strike for strike in found.strikes if not is_barred_character(strike, self.page, letters.height)
        ]
        found.underlines += flat_blobs(blobs, letters.height)

    def _take_out_rings(self, patch: Patch) -> list[Patch]:
        """Returns what is left of it."""
        height = self.letters.height
        is_sized = min(patch.width, patch.height) > _SMALLEST_RING * height and patch.height < _LARGEST_RINGS * height
        rings = list(find_rings(patch, self.blobs, height)) if is_sized else []
        if not rings:
            return [patch]
        for ring in rings:
            ring.erase(self.page, self.blobs)
            self.found.rings.append(ring.place)
        return [left for piece in patch.without(rings).pieces(height) for left in self._take_out_rings(piece)]

    def _find_covers(self, patch: Patch) -> list[Patch]:
        height, freed = self.letters.height, []
        solids, rest = take_apart(patch, height)
        for solid in solids:
            self.found.covers += covers_of_solid(solid, self.letters)
            self.settled += [solid.place, patch.place] if patch.height < TALLEST_STRIKE * height else []
        for piece in rest:
            is_large = piece.height > _TALL * height and max(piece.width, piece.height) > _LARGE * height
            if piece.height > _TALLER_THAN_PRINT * height and piece.width > 0.5 * height:
                self.found.covers += covers_of_strokes(piece, self.letters, is_large=is_large)
            elif patch.height >= TALLEST_STRIKE * height and piece.width > height and not solids:
                freed.append(piece)
        return freed


def _erase_within(place: PlacedWord, blobs: Blobs, page: Pixels) -> None:
    """With the points and dots that the line did not touch."""
    x, y = blobs.left + blobs.width / 2, blobs.top + blobs.height / 2
    is_within = (place.left < x) & (x < place.right) & (np.abs(y - place.middle) < 0.5 * place.height + 6)
    for index in np.flatnonzero(is_within & (blobs.height <= place.height) & (blobs.width <= place.width)).tolist():
        Patch.of(blobs, index).erase(page, blobs)
    page[int(place.top) : int(place.bottom), int(place.left) : int(place.right)] = 255
