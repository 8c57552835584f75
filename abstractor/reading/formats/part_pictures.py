"""A page's picture with one part left, and the rest white."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from abstractor.reading.page import Box, Page
from abstractor.reading.page_parts import PagePart
from abstractor.reading.scan import SCAN_SCALE

_INK = 160  # of 255
_SPECKS = 0.002  # of a line of pixels, beyond the ink of the cleanest
_BORDER = 2  # pixels around a word

_Pixels = tuple[int, int, int, int]  # left, top, right, bottom


def part_picture(part: PagePart, image: Image.Image) -> tuple[Page, bytes]:
    """From the picture that the whole page's boxes refer to. The part moves to its top left corner, straightened."""
    own: list[_Pixels] = []
    others: list[_Pixels] = []
    for word in part.whole.words:
        (own if part.holds(word.span) else others).append(_pixels(word.box, image.size))
    frame, among = _frame(own, others, np.asarray(image.convert("L")) < _INK) if own else ((0, 0, 0, 0), [])
    shown = Image.new("1", image.size)
    for box in own if among else [frame]:  # where no straight cut parts them, only its own words are kept
        ImageDraw.Draw(shown).rectangle(box, fill=1)
    for box in among:
        ImageDraw.Draw(shown).rectangle(box, fill=0)
    kept = Image.new(image.mode, image.size, "white")
    kept.paste(image, (-frame[0], -frame[1]), shown)
    saved = BytesIO()
    kept.rotate(-part.whole.turn, expand=True).save(saved, "PNG", dpi=(72 * SCAN_SCALE,) * 2, compress_level=3)
    page, left, top = part.page(), frame[0] / image.width, frame[1] / image.height
    words = tuple(replace(word, box=_moved(word.box, left, top)) for word in page.words)
    return replace(page, words=words, tilt=0.0), saved.getvalue()


def _moved(box: Box, left: float, top: float) -> Box:
    return Box(max(box.left - left, 0), max(box.top - top, 0), box.right - left, box.bottom - top)


def _pixels(box: Box, size: tuple[int, int]) -> _Pixels:
    width, height = size
    left, top, right, bottom = box.left * width, box.top * height, box.right * width, box.bottom * height
    return round(left) - _BORDER, round(top) - _BORDER, round(right) + _BORDER, round(bottom) + _BORDER


def _frame(own: Sequence[_Pixels], others: Sequence[_Pixels], ink: NDArray[np.bool_]) -> tuple[_Pixels, list[_Pixels]]:
    """The part's share of the page, and the others' words that lie among its own."""
    low, high = ([pick(box[axis + side] for box in own) for axis in (0, 1)] for pick, side in ((min, 0), (max, 2)))
    start, end = [0, 0], [ink.shape[1], ink.shape[0]]
    for axis in (1, 0) if _are_stacked(low[1], high[1], others) else (0, 1):
        middles = {box: (box[axis] + box[axis + 2]) / 2 for box in others}
        inked = ink[start[1] : end[1]].mean(axis=0) if axis == 0 else ink[:, start[0] : end[0]].mean(axis=1)
        if before := [box[axis + 2] for box in others if middles[box] < low[axis]]:
            start[axis] = _cut(inked, max(before), low[axis])
        if after := [box[axis] for box in others if middles[box] > high[axis]]:
            end[axis] = _cut(inked, high[axis], min(after))
        others = [box for box in others if low[axis] <= middles[box] <= high[axis]]
    return (start[0], start[1], max(end[0] - 1, start[0]), max(end[1] - 1, start[1])), list(others)


def _are_stacked(top: int, bottom: int, others: Sequence[_Pixels]) -> bool:
    return not any(top <= (box[1] + box[3]) / 2 <= bottom for box in others)


def _cut(inked: NDArray[np.float64], one: int, other: int) -> int:
    """In the widest clean band between two edges, so that a signature or a sticker stays with its own report."""
    start, end = max(min(one, other), 0), max(one, other)
    gap = inked[start:end]
    if not gap.size:
        return start
    edges = np.flatnonzero(np.diff(gap <= gap.min() + _SPECKS, prepend=False, append=False))
    widest = int(np.argmax(edges[1::2] - edges[::2]))
    return start + int(edges[2 * widest] + edges[2 * widest + 1]) // 2
