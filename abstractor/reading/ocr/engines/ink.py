"""The separate blobs of ink on a page."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from abstractor.reading.ocr.engines.networks import Pixels

_SMOOTHING = 0.8  # pixels; it closes the ragged strokes of black-and-white scans
_SOLID = 0.4  # of the ink is left when strokes lose a pixel of their width
_SPECK = 2  # pixels; at 200 dpi the point of 7-point print has 4 or more


@dataclass(frozen=True, slots=True)
class Blobs:
    """Connected patches of ink, as arrays with one entry each. Entry 0 is the paper, and has no size."""

    labels: NDArray[np.int32]  # for each pixel, its blob
    left: NDArray[np.int32]
    top: NDArray[np.int32]
    width: NDArray[np.int32]
    height: NDArray[np.int32]
    area: NDArray[np.int32]

    def window(self, index: int) -> tuple[slice, slice]:
        top, left = self.top[index], self.left[index]
        return slice(top, top + self.height[index]), slice(left, left + self.width[index])

    def shape(self, index: int) -> NDArray[np.bool_]:
        return np.equal(self.labels[self.window(index)], index)

    def erase(self, index: int, page: Pixels) -> None:
        """From the page, with its grey fringe."""
        down, across = self.window(index)
        page[max(down.start - 2, 0) : down.stop + 2, max(across.start - 2, 0) : across.stop + 1] = 255

    def stands_apart(self, index: int, space: float) -> bool:
        """With so much paper on both sides."""
        down, across = self.window(index)
        reach = round(space)
        before, after = slice(max(across.start - reach, 0), across.start), slice(across.stop, across.stop + reach)
        return bool(np.count_nonzero(self.labels[down, before]) + np.count_nonzero(self.labels[down, after]) <= _SPECK)

    def letters(self, strip_height: float) -> NDArray[np.bool_]:
        """Which are as tall as a letter."""
        return (self.height > 0.25 * strip_height) & (self.height < 1.2 * strip_height)

    def towers_over(self, index: int, letters: NDArray[np.bool_], factor: float) -> bool:
        """Whether it is taller than the tall letters on its line, or on the page where its line has few."""
        tall = self.height[index]
        beside = letters & (np.abs(self.top + self.height / 2 - self.top[index] - tall / 2) < tall / 2)
        heights = np.sort(self.height[beside if beside.sum() > 5 else letters])
        return not heights.size or bool(tall > factor * heights[int(0.85 * (heights.size - 1) + 0.5)])


def ink_of(grey: Pixels) -> Pixels:
    """1 where there is ink, 0 elsewhere."""
    return np.asarray(cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1], np.uint8)


def find_blobs(ink: Pixels) -> Blobs:
    _, labels, measures, _ = cv2.connectedComponentsWithStats(ink, connectivity=8)
    measures[0] = 0
    return Blobs(np.asarray(labels, np.int32), *np.asarray(measures, np.int32).T)


def clean(page: Pixels) -> Pixels:
    """White paper and dark print, whatever the paper's shade and the light, without specks."""
    small = cv2.resize(page, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8)), (7, 7))
    paper = np.maximum(paper, np.uint8(np.percentile(np.asarray(paper), 90) // 2))  # black bars are not shadows
    even = cv2.divide(page, cv2.resize(paper, page.shape[::-1]), scale=255)
    darkest = min(float(np.partition(even[::2, ::2].ravel(), 50)[50]), 190)
    levels = np.clip((np.arange(256) - darkest) * 255 / (255 - darkest), 0, 255).astype(np.uint8)
    even = np.asarray(cv2.LUT(even, levels), np.uint8)
    dark = (even < 160).astype(np.uint8)
    # Near other ink, a pixel or two may be all that faint print has left of a stroke.
    is_solid = cv2.countNonZero(cv2.erode(dark, np.ones((2, 2), np.uint8))) > _SOLID * cv2.countNonZero(dark)
    lone = dark & (cv2.boxFilter(dark, -1, (5, 5) if is_solid else (9, 9), normalize=False) <= _SPECK)
    even[cv2.dilate(lone, np.ones((3, 3), np.uint8)) > 0] = 255
    return np.asarray(cv2.GaussianBlur(even, (0, 0), _SMOOTHING), np.uint8)


def blank_runs(has_ink: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """Start and end of each stretch without ink."""
    padded = np.concatenate(([True], has_ink, [True]))
    edges = (padded[1:] != padded[:-1]).nonzero()[0].tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def inked_runs(ink: Pixels) -> list[tuple[int, int]]:
    """Start and end of each stretch of columns with ink."""
    return blank_runs(np.asarray(~ink.any(axis=0)))
