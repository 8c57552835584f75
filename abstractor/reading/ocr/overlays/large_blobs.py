"""Blobs taller than a line of print, taken apart into solid ink, table rules and the rest."""

import cv2
import numpy as np
from numpy.typing import NDArray

from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.engines.patch import Patch

_SHRINK = 4
# In heights of a strip of print.
_THINNEST_SOLID = 0.4
_SHORTEST_UPRIGHT = 1.9
_SHORTEST_LEVEL = 6


def take_apart(patch: Patch, height: float) -> tuple[list[Patch], list[Patch]]:
    """The solid parts, and what is neither solid nor a rule. The letters that a rule touched come free."""
    ink = np.pad(patch.ink, ((0, -patch.height % _SHRINK), (0, -patch.width % _SHRINK)))
    size = ink.shape[1] // _SHRINK, len(ink) // _SHRINK
    small = np.asarray(cv2.resize(ink * np.uint8(255), size, interpolation=cv2.INTER_AREA), np.uint8)
    cells = height / _SHRINK
    solid = _opened(small > 200, _THINNEST_SOLID * cells, _THINNEST_SOLID * cells)
    thin = (small > 0) & (solid == 0)
    rules = _opened(thin, _SHORTEST_UPRIGHT * cells, 1) | _opened(thin, 1, _SHORTEST_LEVEL * cells)
    stays = np.logical_and(rules == 0, cv2.dilate(solid, np.ones((3, 3), np.uint8)) == 0)
    solids = [
        Patch(_enlarged(part.ink), patch.left + _SHRINK * part.left, patch.top + _SHRINK * part.top)
        for part in Patch(solid, 0, 0).pieces(1)
    ]
    return solids, patch.only(ink & _enlarged(stays.view(np.uint8))).pieces(0.5 * height)


def _opened(cells: NDArray[np.bool_], rows: float, columns: float) -> Pixels:
    kernel = np.ones((int(rows) | 1, int(columns) | 1), np.uint8)
    opened = cv2.morphologyEx(
        cells.view(np.uint8), cv2.MORPH_OPEN, kernel, borderType=cv2.BORDER_CONSTANT, borderValue=(0,)
    )
    return np.asarray(opened, np.uint8)


def _enlarged(cells: Pixels) -> Pixels:
    return np.asarray(cv2.resize(cells, None, fx=_SHRINK, fy=_SHRINK, interpolation=cv2.INTER_NEAREST), np.uint8)
