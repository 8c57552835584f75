"""Mends the detector's strips with the ink: it cuts lines in odd places and overlooks lone characters."""

import math
from dataclasses import replace

import cv2
import numpy as np

from abstractor.reading.ocr.engines.detection import Strip
from abstractor.reading.ocr.engines.ink import Blobs
from abstractor.reading.ocr.engines.networks import Pixels

_MOST_STRAYS = 150  # more are the grain of a picture or of shading


def usual_height(strips: list[Strip]) -> float:
    heights = [strip.height for strip in strips]
    return float(np.median(np.repeat(heights, [math.ceil(strip.width / strip.height) for strip in strips])))


def mend_strips(strips: list[Strip], page: Pixels, blobs: Blobs) -> list[Strip]:
    """Blobs that have been erased from the page no longer count."""
    height = usual_height(strips)
    strips = [_level(strip, height) for strip in strips if strip.height > 0.4 * height]
    mended: list[Strip] = []
    for strip in sorted([*strips, *_strays(strips, page, blobs, height)], key=lambda strip: strip.x - strip.width / 2):
        before = next((index for index, other in enumerate(mended) if _runs_into(other, strip)), None)
        if before is None:
            mended.append(strip)
        else:
            mended[before] = _join(mended[before], strip)
    return [strip.part(-0.35 * strip.height, strip.width + 0.35 * strip.height) for strip in mended]


def _level(strip: Strip, height: float) -> Strip:
    """The detector's slope means little for a short strip, and its height little for a lone character."""
    if strip.width < 3 * strip.height:
        return replace(strip, slope=0.0, height=max(strip.height, 0.9 * height))
    rise = abs(strip.width * math.sin(math.radians(strip.slope)))
    return replace(strip, slope=0.0) if rise < 0.25 * strip.height else strip


def _strays(strips: list[Strip], page: Pixels, blobs: Blobs, height: float) -> list[Strip]:
    """Strips for the blobs of a character's size that no strip holds."""
    covered = np.zeros_like(blobs.labels, np.uint8)
    for strip in strips:
        corners = cv2.boxPoints(((strip.x, strip.y), (strip.width, strip.height), strip.slope))
        cv2.fillConvexPoly(covered, corners.astype(np.int32), (1,))
    sized = (blobs.height > 0.3 * height) & (blobs.height < 0.95 * height) & (blobs.width < 1.5 * height)
    strays = []
    for index in np.flatnonzero(sized & (blobs.width > 1)).tolist():
        window = blobs.window(index)
        if cv2.mean(covered[window])[0] < 0.6 and page[window].min() < 128 and not _is_in_rule(blobs, index, height):
            x, y = blobs.left[index] + blobs.width[index] / 2, blobs.top[index] + blobs.height[index] / 2
            strays.append(Strip(float(x), float(y), float(blobs.width[index]) + 0.3 * height, height, is_stray=True))
    return strays if len(strays) <= _MOST_STRAYS else []


def _is_in_rule(blobs: Blobs, index: int, height: float) -> bool:
    """A piece of a broken rule, or of a page's edge, has more of it just above or below."""
    if blobs.width[index] > 0.35 * blobs.height[index]:
        return False
    down, across = blobs.window(index)
    reach = round(0.3 * height)
    return bool(
        blobs.labels[max(down.start - reach, 0) : down.start, across].any()
        or blobs.labels[down.stop : down.stop + reach, across].any()
    )


def _runs_into(first: Strip, second: Strip) -> bool:
    low, high = sorted((first.height, second.height))
    gap = second.x - first.x - (first.width + second.width) / 2
    if gap >= 0.7 * low or high >= 1.5 * low or abs(first.y - second.y) > high + 0.2 * (first.width + second.width):
        return False
    # Compared at one place: on a slope, a line ends as high as the line above it starts.
    end, start = first.point(first.width + min(gap, 0))[1], second.point(0)[1]
    aligned = abs(end - start) < (0.4 if first.is_stray or second.is_stray else 0.25) * low
    is_parallel = abs(first.slope - second.slope) < 0.5 or min(first.width, second.width) < 10 * low
    return aligned and is_parallel


def _join(first: Strip, second: Strip) -> Strip:
    left = first.x - first.width / 2
    right = max(first.x + first.width / 2, second.x + second.width / 2)
    longer = max(first, second, key=lambda strip: (not strip.is_stray, strip.width))
    own_left = longer.x - longer.width / 2
    return longer.part(left - own_left, right - own_left)
