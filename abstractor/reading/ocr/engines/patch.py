"""Ink that is cut out of a page, to be looked at closely."""

from dataclasses import dataclass

import cv2
import numpy as np

from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.ocr.engines.ink import Blobs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.engines.recognition import Character, recognise

_FRINGE = 2  # pixels of grey around the ink


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    ink: Pixels  # 1 where there is ink, 0 elsewhere
    left: int
    top: int

    @classmethod
    def of(cls, blobs: Blobs, index: int) -> "Patch":
        return cls(blobs.shape(index).view(np.uint8), int(blobs.left[index]), int(blobs.top[index]))

    @property
    def width(self) -> int:
        return int(self.ink.shape[1])

    @property
    def height(self) -> int:
        return len(self.ink)

    @property
    def window(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    @property
    def place(self) -> PlacedWord:
        return PlacedWord("", self.left, self.top, self.left + self.width, self.top + self.height)

    def only(self, ink: Pixels) -> "Patch":
        return Patch(ink, self.left, self.top)

    def without(self, parts: list["Patch"]) -> "Patch":
        ink = self.ink.copy()
        for part in parts:
            ink[Patch(part.ink, part.left - self.left, part.top - self.top).window][part.ink > 0] = 0
        return self.only(ink)

    def pieces(self, least: float) -> list["Patch"]:
        """Its connected parts that are so many pixels wide or high."""
        outlines, family = cv2.findContours(self.ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        pieces = []
        for number, outline in enumerate(outlines):
            left, top, across, down = cv2.boundingRect(outline)
            if family[0, number, 3] < 0 and max(across, down) >= least:
                ink = self.ink[top : top + down, left : left + across].copy()
                x, y = outline[0, 0].tolist()
                cv2.floodFill(ink, None, (x - left, y - top), (2,), flags=8)
                pieces.append(Patch(np.equal(ink, 2).view(np.uint8), self.left + left, self.top + top))
        return pieces

    def holes(self) -> list[cv2.typing.MatLike]:
        """The outline of each bit of paper that it encloses."""
        outlines, family = cv2.findContours(self.ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        return [outline for number, outline in enumerate(outlines) if family[0, number, 3] >= 0]

    def erase(self, page: Pixels, blobs: Blobs) -> None:
        """With its grey fringe, and without harm to the ink beside it."""
        grown = cv2.dilate(np.pad(self.ink, _FRINGE), np.ones((2 * _FRINGE + 1,) * 2, np.uint8))
        rows, columns = grown.nonzero()
        is_own = np.pad(self.ink, _FRINGE)[rows, columns] > 0
        rows = np.clip(rows + self.top - _FRINGE, 0, len(page) - 1)
        columns = np.clip(columns + self.left - _FRINGE, 0, page.shape[1] - 1)
        goes = is_own | (blobs.labels[rows, columns] == 0)
        page[rows[goes], columns[goes]] = 255


def read_alone(pixels: Pixels) -> list[Character]:
    """A word or a sign that is cut out close to its ink."""
    return recognise(np.pad(pixels, round(0.25 * len(pixels)), constant_values=255), 1.3)
