"""The characters in one level strip of print."""

from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from abstractor.reading.ocr.engines.networks import Network, Pixels, load_network, model_path
from abstractor.reading.ocr.engines.slimming import slim_recogniser

_HEIGHT = 48
_SKIMMED_HEIGHT = 16
_WIDEST = 4000
# Hesitating between these says nothing about the print: context tells them apart.
_TWINS = ("0Oo", "1lIi|", "xX×", "-–—", "'’`", '"“”')


class Character(NamedTuple):
    text: str
    x: float  # in the strip's pixels, somewhere within the character
    confidence: float


@cache
def _recogniser(in_haste: bool) -> tuple[Network, list[str], NDArray[np.float32]]:
    """In haste it has the skimmer's weights, which `training/skimmer` makes."""
    with (files("abstractor.resources") / "skimmer.npz").open("rb") as file:
        model, alphabet = slim_recogniser(model_path("rec"), np.load(file) if in_haste else {})
    kinds = np.array([next((twins for twins in _TWINS if c and c in twins), c.lower()) for c in alphabet])
    return load_network(model), alphabet, (kinds[:, None] == kinds).astype(np.float32)


def recognise(strip: Pixels, stretch: float, *, in_haste: bool = False) -> list[Character]:
    """Spaces included. The strip is read at `stretch` times its width, and the time grows with that."""
    network, alphabet, alike = _recogniser(in_haste)
    width = min(max(round(strip.shape[1] * stretch / 8), 2) * 8, _WIDEST)
    chances = network(skimmed(strip, width) if in_haste else np.asarray(cv2.resize(strip, (width, _HEIGHT)), np.uint8))
    best = chances.argmax(axis=1)
    own = (chances * alike[best]).sum(axis=1).tolist()
    edges = np.flatnonzero(np.diff(best, prepend=-1, append=-1))
    runs = [(start, end, int(best[start])) for start, end in pairwise(edges.tolist()) if best[start]]
    # A character that was nearly read in a pause, such as a faint point, counts against the one before it.
    read = np.array([index for _, _, index in runs] or [0])
    passed = np.searchsorted([start for start, _, _ in runs], np.arange(len(best)), "right")
    expected = np.maximum(alike[read[np.maximum(passed - 1, 0)]], alike[read[np.minimum(passed, len(read) - 1)]])
    expected[:, [0, -1]] = 1  # nothing, and a space
    quiet = (chances * expected).sum(axis=1).tolist()
    characters = []
    for number, (start, end, index) in enumerate(runs):
        pause_end = runs[number + 1][0] if number + 1 < len(runs) else len(best)
        confidence = min(max(own[start:end]), *quiet[end:pause_end], 1.0)
        x = (start + end) / 2 * strip.shape[1] / len(best)
        characters.append(Character(alphabet[index], x, confidence))
    return characters


def skimmed(strip: Pixels, width: int) -> Pixels:
    """What the skimmer is shown of a strip. Rows are averaged, since sampling so few would miss thin strokes."""
    margin = len(strip) // 9
    low = cv2.resize(
        strip[margin : len(strip) - margin], (strip.shape[1], _SKIMMED_HEIGHT), interpolation=cv2.INTER_AREA
    )
    return np.asarray(cv2.resize(low, (width, _SKIMMED_HEIGHT)), np.uint8)
