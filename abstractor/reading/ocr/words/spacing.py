"""One strip's characters as words. The ink says where each begins and ends, and where a space was lost."""

import math
import re
from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import itemgetter
from statistics import median

import cv2
import numpy as np

from abstractor.reading.ocr.engines.detection import StripWord
from abstractor.reading.ocr.engines.ink import blank_runs, ink_of
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.engines.recognition import Character
from abstractor.reading.ocr.words.ink_checks import check_against_ink
from abstractor.reasons import Misread

# C, O, S and their like differ from their capitals only in size, which the recogniser judges badly.
_MEANT_AS_CAPITALS = re.compile(r"\b[A-Z](?=[a-zA-Z]{3})(?=[a-zA-Z]*[ABD-NP-RTY])[A-Zcosuvwxz]+\b")
_MEANT_AS_SMALL = re.compile(r"\b([a-zA-Z])(?=[a-zA-Z]*[abd-np-rty])([a-zCOSUVWZ]{2,})\b")
_STAGE_LIKE = re.compile(r"[a-z]+[TNM]|Yp")


_Group = tuple[list[Character], float, float]  # a word's characters, and where its ink starts and ends


def print_of(pixels: Pixels) -> Pixels:
    """A strip's ink, without rules, redaction bars and the edges of the lines above and below."""
    ink = ink_of(pixels)
    height = len(ink)
    for rows, columns in ((1, 2 * height + 1), (height // 2 | 1, height // 2 | 1)):
        ink[cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((rows, columns), np.uint8)) > 0] = 0
    ink[:, ink.all(axis=0)] = 0
    ink[: height // 8] = ink[height - height // 10 :] = 0
    return ink


def split_words(characters: list[Character], ink: Pixels) -> list[StripWord]:
    pairs = pairwise([*characters[:1], *characters])
    printed = [(character, before.text == " ") for before, character in pairs if character.text != " "]
    if not printed:
        return []
    blanks = blank_runs(np.asarray(ink.any(axis=0)))
    steps = [second.x - first.x for (first, _), (second, _) in pairwise(printed)]
    step = max(median(steps) if len(steps) > 3 else 0, 0.35 * len(ink))
    gaps = [_widest(blanks, first.x, second.x) for (first, _), (second, _) in pairwise(printed)]
    widths = [(end - start) / step for start, end in gaps]
    spaces = [width for width, (_, spaced) in zip(widths, printed[1:], strict=True) if spaced]
    space = max(median(spaces), 0.65) if len(spaces) > 1 else math.inf
    groups: list[_Group] = []
    word = [printed[0][0]]
    start = _widest(blanks, word[0].x - 2 * step, word[0].x)[1]
    for at, (character, spaced) in enumerate(printed[1:]):
        pair = word[-1].text + character.text
        if spaced:
            is_space = not (pair[0].isalpha() and pair[1] in ",;:" and widths[at] < 1.3)
        else:
            is_space = steps[at] > (0.7 if pair[0] in ".," else 1.2) * step and widths[at] > _least_space(
                pair, space, widths[at - 1]
            )
        if is_space:
            end, next_start = gaps[at]
            groups.append((word, start, end))
            word, start = [], next_start
        word.append(character)
    groups.append((word, start, _widest(blanks, word[-1].x, word[-1].x + 2 * step)[0]))
    return check_against_ink([_word(*group, ink) for group in _with_ink(groups)], ink)


def _with_ink(groups: list[_Group]) -> list[_Group]:
    """Characters with no ink of their own are a word's last, put out late, or a line's first, put out early."""
    inked: list[_Group] = []
    early: list[Character] = []
    for characters, start, end in groups:
        if end > start + 1:
            inked.append((early + characters, start, end))
            early = []
        else:
            (inked[-1][0] if inked else early).extend(characters)
    return inked or groups


def _widest(blanks: list[tuple[int, int]], start: float, end: float) -> tuple[float, float]:
    middle = (start + end) / 2
    within = blanks[bisect_right(blanks, start, key=itemgetter(1)) : bisect_left(blanks, end, key=itemgetter(0))]
    return max(within, key=lambda blank: min(blank[1], end) - max(blank[0], start), default=(middle, middle))


def _least_space(pair: str, usual: float, blank_before: float) -> float:
    """The blank, in characters, from which the recogniser has left out a space between two characters.

    In typewriter print, points and colons stand in wide blanks of their own.
    """
    before, after = pair[0], pair[1]
    if before in ",;:" and after.isalpha():
        return 0.5
    if before in ".," and after.isdigit():  # a decimal point stands midway; that of "B1. 3 nodes" does not
        return min(max(blank_before + 0.35, 0.7), 1.4)
    least = 1 if (before.isalnum() or before in ",:=") and after.isalnum() else 1.4
    return min(least, 0.85 * usual) if pair.replace("-", "a").isalnum() and not pair.isdigit() else least


def _word(characters: list[Character], start: float, end: float, ink: Pixels) -> StripWord:
    text = "".join(character.text for character in characters).replace("×", "x")
    if not _STAGE_LIKE.match(text):
        text = _MEANT_AS_CAPITALS.sub(lambda match: match[0].upper(), text)
        text = _MEANT_AS_SMALL.sub(lambda match: match[1] + match[2].lower(), text)
    # Whether a word ends in a point or a comma changes no value.
    confidence = min(character.confidence for character in characters[: len(text.rstrip(".,:;")) or None])
    has_hole = any(_has_room_for_point(first, second, ink) for first, second in pairwise(characters))
    doubt = Misread.LOST_POINT(text) if has_hole else None
    return StripWord(text, max(start, 0), max(end, start + 1), confidence, doubt)


def _has_room_for_point(first: Character, second: Character, ink: Pixels) -> bool:
    """Two digits stand further apart than any typeface sets them, above the height of a point."""
    if not (first.text + second.text).isdigit():
        return False
    reach = (second.x - first.x) / 2
    pair = ink[:, max(int(first.x - reach), 0) : int(second.x + reach) + 1]
    _, top, _, height = cv2.boundingRect(pair.copy())
    upper = np.asarray(pair[top : top + round(0.72 * height)].any(axis=0))
    gap = max((end - start for start, end in blank_runs(upper) if start and end < len(upper)), default=0)
    return gap > (0.62 if "1" in first.text + second.text else 0.52) * height
