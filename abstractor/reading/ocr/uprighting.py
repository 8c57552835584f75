"""Turns a page upright and straightens it, together with the strips found on it."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from abstractor.reading.ocr.engines.detection import Strip, find_strips
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.engines.recognition import recognise

_LEAST_TILT = 0.15  # degrees; less is not worth the blur of resampling
_SAMPLES = 5


@dataclass(frozen=True, slots=True)
class Upright:
    page: Pixels
    strips: list[Strip]
    turn: int
    tilt: float


def set_upright(page: Pixels, turn: int | None) -> Upright:
    """Finds the turn unless it is given."""
    known = turn is not None
    turn = turn or 0
    page = np.ascontiguousarray(np.rot90(page, turn // 90))
    strips = find_strips(page)
    if not known and _is_sideways(strips):
        page, turn = np.ascontiguousarray(np.rot90(page)), 90
        strips = find_strips(page)  # it cuts sideways lines in mid-word
    if not known and _is_upside_down(page, strips):
        page, strips = _rotate(page, strips, 180)
        strips = [replace(strip, slope=strip.slope + 180) for strip in strips]
        turn += 180
    tilt = _tilt(strips)
    return Upright(*(_rotate(page, strips, tilt) if tilt else (page, strips)), turn, tilt)


def _is_sideways(strips: list[Strip]) -> bool:
    standing = sum(strip.height for strip in strips if strip.height > 2 * strip.width)
    return standing > sum(strip.width for strip in strips if strip.width > 2 * strip.height)


def _is_upside_down(page: Pixels, strips: list[Strip]) -> bool:
    """Reads pieces of the longest lines both ways up, until one way clearly leads."""
    lead = 0.0
    for strip in sorted(strips, key=lambda strip: -strip.width / strip.height)[:_SAMPLES]:
        piece = strip.part(0, min(strip.width, 8 * strip.height)).cut(page)
        lead += _legibility(piece[::-1, ::-1].copy()) - _legibility(piece)
        if abs(lead) > 12:
            break
    return lead > 0


def _legibility(piece: Pixels) -> float:
    return sum(
        2 * character.confidence**2 - 1
        for character in recognise(piece, 40 / len(piece), in_haste=True)
        if character.text.isalnum()
    )


def _tilt(strips: list[Strip]) -> float:
    """The median slope, in which a strip counts by the square of its length: short ones are all found level."""
    long = sorted((strip.slope, strip.width**2) for strip in strips if strip.width > 4 * strip.height)
    if not long:
        return 0.0
    weights = np.cumsum([weight for _, weight in long])
    slope = long[int(np.searchsorted(weights, weights[-1] / 2))][0]
    return round(slope, 2) if abs(slope) > _LEAST_TILT else 0.0


def _rotate(page: Pixels, strips: list[Strip], degrees: float) -> tuple[Pixels, list[Strip]]:
    """Anticlockwise, onto a canvas that holds the corners, as `scan.straighten` does for display."""
    height, width = page.shape
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    size = round(width * cos + height * sin), round(width * sin + height * cos)
    matrix = np.asarray(cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), degrees, 1), float)
    matrix[:, 2] += (size[0] - width) / 2, (size[1] - height) / 2
    rotated = np.asarray(cv2.warpAffine(page, matrix, size, borderValue=(255,)), np.uint8)
    centres = ((matrix @ (strip.x, strip.y, 1)).tolist() for strip in strips)
    return rotated, [
        replace(strip, x=x, y=y, slope=strip.slope - degrees) for strip, (x, y) in zip(strips, centres, strict=True)
    ]
