"""Flat grey that is broader than any letter's stroke: a watermark, or a highlighter's stripe."""

import cv2
import numpy as np
from numpy.typing import NDArray

from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.engines.patch import Patch

_STEP = 3  # pixels between those that are sampled
_DARKEST, _LIGHTEST = 30, 225
_FLAT = 28  # grey levels
_FEWEST = 25  # samples
_BROADEST_STROKE = 9  # pixels
_SHOWS_THROUGH = 0.6  # of the grey's level, for print to be read in it
_MARGIN = 12


def lift_tints(page: Pixels) -> Pixels:
    """Makes paper of the grey that print shows through, and black of that which hides print."""
    sample, square = np.ascontiguousarray(page[::_STEP, ::_STEP]), np.ones((3, 3), np.uint8)
    darkest, lightest = cv2.erode(sample, square), cv2.dilate(sample, square)
    is_flat = (darkest > _DARKEST) & (lightest < _LIGHTEST) & (cv2.subtract(lightest, darkest) < _FLAT)
    if np.count_nonzero(is_flat) < _FEWEST:
        return page
    page = page.copy()
    regions = np.asarray(cv2.dilate(is_flat.view(np.uint8), np.ones((11, 11), np.uint8)), np.uint8)
    for region in Patch(regions, 0, 0).pieces(1):
        flat = sample[region.window][is_flat[region.window]]
        if len(flat) < _FEWEST:
            continue
        tone = float(np.median(flat))
        down, across = (slice(max(_STEP * s.start - _MARGIN, 0), _STEP * s.stop + _MARGIN) for s in region.window)
        _lift(page[down, across], tone)
    return page


def _lift(pixels: Pixels, tone: float) -> None:
    broad = cv2.getStructuringElement(cv2.MORPH_RECT, (_BROADEST_STROKE,) * 2)
    ground = cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, broad)
    is_tint = (np.abs(ground - np.float32(tone)) < _FLAT).view(np.uint8)
    inside = cv2.erode(is_tint, np.ones((5, 5), np.uint8)) > 0
    is_print = pixels < _SHOWS_THROUGH * tone
    if np.count_nonzero(is_print & inside) > 0.01 * np.count_nonzero(inside):
        near = (cv2.dilate(is_tint, broad) > 0) & (ground > tone - _FLAT)
        pixels[near] = cv2.divide(pixels, ground, scale=255)[near]
    elif np.count_nonzero(is_print & (cv2.dilate(is_tint, broad) > 0)) > 20:
        for part in Patch(np.asarray(cv2.morphologyEx(is_tint, cv2.MORPH_CLOSE, broad), np.uint8), 0, 0).pieces(1):
            _blacken(pixels[part.window], part, is_print[part.window])


def _blacken(pixels: Pixels, tint: Patch, is_print: NDArray[np.bool_]) -> None:
    """Whitening the paper has left only the rim of a large patch, with nothing inside."""
    pixels[tint.ink > 0] = 0
    for hole in tint.holes():
        inside = cv2.drawContours(np.zeros_like(tint.ink), [hole], 0, (1,), cv2.FILLED) > 0
        if np.count_nonzero(is_print & inside) < 0.01 * np.count_nonzero(inside):
            pixels[inside] = 0
