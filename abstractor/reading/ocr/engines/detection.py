"""Where the print is on a page: its strips, and the words within one."""

import math
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.ocr.engines.ink import find_blobs
from abstractor.reading.ocr.engines.networks import Network, Pixels, load_network, model_path
from abstractor.reading.ocr.engines.slimming import slim_detector
from abstractor.reasons import Reason

_LETTER_PIXELS = 5.6  # the size at which the network is shown a usual letter; smaller, it runs lines together
_LONG_SIDES = 896, 1600  # the least and the most pixels that it is shown
_SAMPLE = 400  # pixels
_SQUEEZE = 0.55  # of the width: finding lines takes rows, not columns
_GROWTH = 1.3  # the network marks only the core of a line; more takes in the lines above and below
_PRINT_HEIGHT = 0.75  # of a strip's


@dataclass(frozen=True, slots=True)
class Strip:
    """A rectangle around one stretch of print: its centre and size in pixels, and its slope."""

    x: float
    y: float
    width: float
    height: float
    slope: float = 0.0  # degrees clockwise
    is_stray: bool = False  # only ink suggests it, so it may be dirt

    def point(self, along: float, down: float = 0.0) -> tuple[float, float]:
        """The page's point that lies `along` from the strip's left end and `down` from its centre line."""
        cos, sin = math.cos(math.radians(self.slope)), math.sin(math.radians(self.slope))
        along -= self.width / 2
        return self.x + along * cos - down * sin, self.y + along * sin + down * cos

    def part(self, start: float, end: float) -> "Strip":
        x, y = self.point((start + end) / 2)
        return replace(self, x=x, y=y, width=end - start)

    def cut(self, page: Pixels) -> Pixels:
        """Its pixels, level."""
        (x, y), (x1, y1), (x2, y2) = self.point(0, -self.height / 2), self.point(1), self.point(0)
        cos, sin = x1 - x2, y1 - y2
        matrix = np.array([[cos, -sin, round(x)], [sin, cos, round(y)]])
        size = max(round(self.width), 1), max(round(self.height), 1)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(page, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE), np.uint8)


@cache
def _detector() -> Network:
    return load_network(slim_detector(model_path("det")))


def find_strips(page: Pixels) -> list[Strip]:
    """Sideways print gives strips that are taller than wide."""
    shrink = min(np.clip(_LETTER_PIXELS / _letter_size(page), *np.divide(_LONG_SIDES, max(page.shape))), 1)
    height, width = (max(round(side * shrink / 32), 1) * 32 for side in (len(page), _SQUEEZE * page.shape[1]))
    small = np.asarray(cv2.resize(page, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    likelihood = _detector()(small)[0]
    stretch = np.array([page.shape[1] / width, page.shape[0] / height])
    strips = []
    for outline in cv2.findContours((likelihood > 0.3).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        left, top, across, down = cv2.boundingRect(outline)
        if min(across, down) < 2 or likelihood[top : top + down, left : left + across].max() < 0.6:
            continue
        (x, y), (across_, down_), slope = cv2.minAreaRect(((outline[:, 0] + 0.5) * stretch).astype(np.float32))
        quarters = round(slope / 90)
        sides = np.array([down_, across_] if quarters % 2 else [across_, down_]) + stretch
        sides += 2 * _GROWTH * sides.prod() / (2 * sides.sum())
        strips.append(Strip(x, y, float(sides[0]), float(sides[1]), slope - 90 * quarters))
    return strips


def _letter_size(page: Pixels) -> float:
    """In the square with the most edges, whichever way up it is."""
    ink = (page[::2, ::2] < 128).astype(np.uint8)
    edges = cv2.boxFilter(ink[:, 1:] ^ ink[:, :-1], cv2.CV_32F, (_SAMPLE // 2,) * 2, borderType=cv2.BORDER_CONSTANT)
    x, y = (max(2 * at - _SAMPLE // 2, 0) for at in cv2.minMaxLoc(edges)[3])
    blobs = find_blobs((page[y : y + _SAMPLE, x : x + _SAMPLE] < 128).astype(np.uint8))
    sizes = np.maximum(blobs.width, blobs.height)
    return float(np.percentile(sizes[sizes > 6], 35)) if (sizes > 6).sum() > 20 else math.inf


@dataclass(frozen=True, slots=True)
class StripWord:
    text: str
    start: float  # in the strip's pixels
    end: float
    confidence: float
    doubt: Reason | None = None

    def placed_in(self, strip: Strip) -> PlacedWord:
        (left, y0), (right, y1) = strip.point(self.start), strip.point(self.end)
        middle, half = (y0 + y1) / 2, _PRINT_HEIGHT * strip.height / 2
        return PlacedWord(self.text, left, middle - half, right, middle + half, self.confidence, self.doubt)
