"""The circles and boxes that are drawn around words."""

from collections.abc import Iterator

import cv2
import numpy as np

from abstractor.reading.ocr.engines.ink import Blobs
from abstractor.reading.ocr.engines.patch import Patch

# In heights of a strip of print.
_SMALLEST = 0.62
_TALLEST = 2.4
_WALL = 0.14


def find_rings(patch: Patch, blobs: Blobs, height: float) -> Iterator[Patch]:
    """The ink of each, without the letters that touch it. Rings on neighbouring lines touch too."""
    holes = [cv2.convexHull(hole) for hole in patch.holes() if min(cv2.boundingRect(hole)[2:]) > _SMALLEST * height]
    wall = round(_WALL * height)
    if patch.height < _TALLEST * height and len(holes) < 3 and _is_one_ring(patch, outline := _hull(patch), wall):
        outlines = [outline]
    else:  # the cells of a table are no rings
        outlines = [hole for hole in holes if _is_round(hole) and cv2.boundingRect(hole)[3] < _TALLEST * height]
    for outline in outlines:
        if _holds_print(patch, outline, blobs, height):
            ring = _ink_along(patch, outline, wall)
            is_on_paper = np.count_nonzero(blobs.labels[ring.window]) < 0.5 * ring.ink.size  # unlike a white O
            if is_on_paper and np.count_nonzero(ring.ink) > 0.5 * cv2.arcLength(outline, True):
                yield ring


def _ink_along(patch: Patch, outline: cv2.typing.MatLike, wall: int) -> Patch:
    band = cv2.polylines(np.zeros_like(patch.ink), [outline], True, (1,), 2 * wall)
    letters = cv2.dilate(np.greater(patch.ink, band).view(np.uint8), np.ones((2 * wall - 1,) * 2, np.uint8))
    left, top, across, down = cv2.boundingRect(outline)
    ring = np.greater(patch.ink, letters).view(np.uint8)
    rows, columns = slice(max(top - wall, 0), top + down + wall), slice(max(left - wall, 0), left + across + wall)
    return Patch(ring[rows, columns], patch.left + columns.start, patch.top + rows.start)


def _hull(patch: Patch) -> cv2.typing.MatLike:
    outlines = cv2.findContours(patch.ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.convexHull(np.concatenate(outlines))


def _is_one_ring(patch: Patch, outline: cv2.typing.MatLike, wall: int) -> bool:
    """Its ink follows most of its outline: a pen need not close a ring."""
    edge = cv2.polylines(np.zeros_like(patch.ink), [outline], True, (1,))
    near = cv2.dilate(patch.ink, np.ones((wall | 1, wall | 1), np.uint8))
    return np.count_nonzero(np.logical_and(edge, near)) > 0.68 * np.count_nonzero(edge)


def _is_round(hole: cv2.typing.MatLike) -> bool:
    _, _, across, down = cv2.boundingRect(hole)
    return 0.66 < cv2.contourArea(hole) / (across * down) < 0.87


def _holds_print(patch: Patch, outline: cv2.typing.MatLike, blobs: Blobs, height: float) -> bool:
    """Unlike a large O, and unlike a large G or B, whose own strokes are all that it holds."""
    left, top, across, down = cv2.boundingRect(outline)
    x, y = blobs.left + blobs.width / 2 - patch.left - left, blobs.top + blobs.height / 2 - patch.top - top
    is_within = (np.abs(x - across / 2) < 0.4 * across) & (np.abs(y - down / 2) < 0.3 * down)
    is_letter = (blobs.height > 0.3 * height) & (blobs.height < 0.85 * down)
    core = patch.ink[top + down // 3 : top + down - down // 3, left + across // 6 : left + across - across // 6]
    return bool(
        (is_within & is_letter).any()
        or (across > 2 * down > 1.9 * height and 0.15 < core.mean() < 0.55 and _has_room(patch, outline))
    )


def _has_room(patch: Patch, outline: cv2.typing.MatLike) -> bool:
    """Words whose letters all hang on their ring still leave it mostly paper."""
    return bool(np.count_nonzero(patch.ink) < 0.42 * cv2.contourArea(outline)) and bool(patch.holes())
