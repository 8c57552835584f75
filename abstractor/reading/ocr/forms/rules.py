"""The upright lines of tables and frames. Left on the page, they are read as 1, I or l."""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from abstractor.reading.layout.placing import Rule
from abstractor.reading.ocr.engines.detection import Strip
from abstractor.reading.ocr.engines.ink import Blobs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.forms.tick_boxes import facing

# In heights of a strip of print.
_SHORTEST = 1.15
_THICKEST = 0.35
_FAINT = 190  # grey level: a hairline is lighter than print
_FRINGE = 2  # pixels


def take_out_rules(page: Pixels, strips: list[Strip], height: float) -> list[Rule]:
    """Finds them, and erases them from the page."""
    ink = np.asarray(cv2.threshold(page, _FAINT, 1, cv2.THRESH_BINARY_INV)[1], np.uint8)
    upright = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((round(_SHORTEST * height) | 1, 1), np.uint8))
    rules = []
    for outline in cv2.findContours(upright, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, across, down = cv2.boundingRect(outline)
        rule = Rule(left + across / 2, top, top + down)
        if across > _THICKEST * height + 0.01 * down or any(_holds(strip, rule) for strip in strips):
            continue
        # The gaps between white letters on black are upright too, but have no paper beside them.
        beside = [max(left - _FRINGE, 0), min(left + across + _FRINGE - 1, ink.shape[1] - 1)]
        if ink[top : top + down, beside].mean() < 0.35:
            cv2.drawContours(page, [outline], 0, (255,), cv2.FILLED)
            cv2.drawContours(page, [outline], 0, (255,), 2 * _FRINGE)
            rules.append(rule)
    return rules


def take_out_bars(page: Pixels, blobs: Blobs, height: float) -> list[Rule]:
    """The typed rule, "|", which unlike any digit or letter reaches from the ascenders to the descenders."""
    letters = blobs.letters(height)
    thin = np.flatnonzero(letters & (blobs.width <= 0.2 * blobs.height + 2)).tolist()
    # A tick box's brackets are erased by now.
    strokes = [i for i in thin if blobs.stands_apart(i, 0.2 * height) and page[blobs.window(i)].min() < _FAINT]
    x, y = blobs.left + blobs.width / 2, blobs.top + blobs.height / 2
    sound = [index for index in strokes if _is_bar(blobs, index, letters, height)]
    rules = []
    for index in strokes:  # a worn or broken one is known by the sound ones above and below it
        if any(abs(x[index] - x[bar]) < 3 and abs(y[index] - y[bar]) < 3.5 * height for bar in sound):
            blobs.erase(index, page)
            rules.append(Rule(float(x[index]), float(y[index]) - height / 2, float(y[index]) + height / 2))
    return rules


def _is_bar(blobs: Blobs, index: int, letters: NDArray[np.bool_], height: float) -> bool:
    tall, bottoms = blobs.height[index], blobs.top + blobs.height
    if tall < 0.55 * height or not blobs.towers_over(index, letters, 1.1) or facing(blobs.shape(index)):
        return False
    beside = bottoms[letters & (np.abs(bottoms - bottoms[index]) < tall / 2) & (blobs.width > 0.2 * height)]
    return bool(beside.size < 3 or bottoms[index] - np.median(beside) > 0.12 * tall)


def cut_at_rules(strips: list[Strip], rules: list[Rule]) -> Iterator[Strip]:
    """So that the digits of two cells never make one number."""
    for strip in strips:
        left = strip.x - strip.width / 2
        cuts = sorted(rule.x - left for rule in rules if rule.parts(left, left + strip.width, strip.y))
        parts = (strip.part(start, end) for start, end in pairwise([0, *cuts, strip.width]))
        yield from (part for part in parts if not cuts or part.width > 0.3 * strip.height)


def _holds(strip: Strip, rule: Rule) -> bool:
    """Then it is a stroke of large print."""
    is_within = strip.y - strip.height / 2 < rule.top and rule.bottom < strip.y + strip.height / 2
    return is_within and abs(rule.x - strip.x) < strip.width / 2
