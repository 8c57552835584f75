"""Tick boxes, found by their ink. The recogniser reads "[ ]" as "[1", "{]" or nothing, and a drawn box as anything."""

import re
from dataclasses import replace
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.layout.signs import TICK_SIGNS, TICKED, TICKS, UNTICKED
from abstractor.reading.ocr.engines.ink import Blobs, blank_runs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.engines.patch import read_alone
from abstractor.reasons import Misread

# Shares of a box's inside that are ink.
_EMPTY = 0.02
_CLEARLY_TICKED = 0.1
_BLOTTED = 0.75  # filled in, which may as well mean struck out

_TICK = f"[{''.join(sorted(TICKS))}]"
_OPEN_BOX = re.compile(rf"[\[{{]{_TICK}?")
_READ_BOX = re.compile(rf"[\[{{]({_TICK})?[\]}}]")


def find_drawn_boxes(page: Pixels, blobs: Blobs, height: float) -> list[PlacedWord]:
    """`height` is that of a strip of print, about twice a capital's."""
    narrow, wide = np.minimum(blobs.width, blobs.height), np.maximum(blobs.width, blobs.height)
    boxes, blots = [], []
    least = max(0.42 * height, 13)
    for index in np.flatnonzero((narrow >= least) & (wide < 3 * height)).tolist():
        whole = place_blobs(blobs, index, index)
        if _is_within_word(blobs, whole) or (whole.height > 0.7 * height and has_letter_beside(blobs, index, 0.3)):
            continue
        shape = blobs.shape(index)
        if frame := _frame(shape, least, most=1.6 * height):
            inside = blobs.labels[blobs.window(index)][frame] > 0
            if not (inside.any() and whole.height > 0.75 * height and _is_figure(page[blobs.window(index)][frame])):
                boxes.append(judge_box(whole, float(inside.mean())))
        elif shape.mean() > 0.9 and wide[index] < 1.2 * narrow[index]:
            blots.append(judge_box(whole, 1))
    # A black square is a bullet, unless it stands among boxes of its size.
    return boxes + [blot for blot in blots if any(abs(blot.width - box.width) < 0.15 * box.width for box in boxes)]


def find_typed_boxes(page: Pixels, blobs: Blobs, height: float) -> list[PlacedWord]:
    """Pairs of brackets with nothing, or a tick, between them."""
    boxes: list[PlacedWord] = []
    unsure: list[PlacedWord] = []
    for opening, closing in _bracket_pairs(blobs, height):
        box = place_blobs(blobs, opening, closing)
        if _is_within_word(blobs, box):
            continue
        rows = slice(int(box.top), int(box.bottom))
        inside = blobs.labels[rows, blobs.left[opening] + blobs.width[opening] : blobs.left[closing]]
        share = float(np.isin(inside, (0, opening, closing), invert=True).mean())
        if share <= _EMPTY:
            boxes.append(judge_box(box, share))
            continue
        content, confidence = _content(page, box)
        is_round = _is_round(blobs.shape(opening))
        if content in TICKS:
            (unsure if is_round else boxes).append(replace(box, text=TICKED))
        elif len(content) < 2 and (not content.isalnum() or (confidence < 0.9 and not is_round)):
            unsure.append(
                replace(box, text=TICKED if share > _CLEARLY_TICKED else UNTICKED, doubt=Misread.UNCLEAR_TICK())
            )
    # Only on a form are "(x)" and "[-]" boxes, and is "(l" not the start of "(left)".
    return boxes + unsure if len(boxes) > 1 else []


def mend_read_boxes(words: list[PlacedWord]) -> list[PlacedWord]:
    """Boxes whose brackets are broken or touch something are left to the recogniser, and so carry a doubt."""
    joined: list[PlacedWord] = []
    for word in words:
        word = replace(word, text=TICK_SIGNS.get(word.text[0], word.text[0]).replace(" ", "") + word.text[1:])
        is_open = joined and _OPEN_BOX.fullmatch(joined[-1].text)
        if is_open and word.text[0] in "1lI)":  # "[ ]3" is not 13
            word = replace(word, text=f"]{word.text[1:]}", doubt=Misread.UNCLEAR_TICK())
        if is_open and _READ_BOX.match(joined[-1].text + word.text):
            before = joined.pop()
            word = replace(word, text=before.text + word.text, left=before.left)
        joined.append(word)
    mended = []
    for word in joined:
        if box := _READ_BOX.match(word.text):
            cut = word.left + word.width * box.end() / len(word.text)
            mended.append(replace(word, text=TICKED if box[1] else UNTICKED, right=cut, doubt=Misread.UNCLEAR_TICK()))
            word = replace(word, text=word.text[box.end() :], left=cut)
        if word.text:
            mended.append(word)
    return mended


def _is_within_word(blobs: Blobs, box: PlacedWord) -> bool:
    """A box may touch its label on one side, but has room on the other."""
    rows, left, right = blobs.labels[int(box.top) : int(box.bottom)], int(box.left), int(box.right)
    reach = int(box.height / 4)
    return bool(rows[:, max(left - reach, 0) : left].any() and rows[:, right : right + reach].any())


def has_letter_beside(blobs: Blobs, index: int, reach: float) -> bool:
    """Within `reach` times its height, a blob that is as tall and stands on its baseline, as in a word."""
    tall, rights, bottoms = blobs.height[index], blobs.left + blobs.width, blobs.top + blobs.height
    gaps = np.maximum(blobs.left - rights[index], blobs.left[index] - rights)
    is_alike = np.maximum(np.abs(blobs.top - blobs.top[index]), np.abs(bottoms - bottoms[index])) <= 0.05 * tall + 1
    return bool((is_alike & (gaps >= 0) & (gaps < reach * tall)).any())


def _is_figure(inside: Pixels) -> bool:
    """Then the box is drawn around an answer."""
    characters = read_alone(inside)
    return bool(characters) and all(each.text.isdigit() and each.confidence > 0.95 for each in characters)


def place_blobs(blobs: Blobs, first: int, last: int) -> PlacedWord:
    right, bottom = blobs.left[last] + blobs.width[last], blobs.top[first] + blobs.height[first]
    return PlacedWord("", float(blobs.left[first]), float(blobs.top[first]), float(right), float(bottom))


def judge_box(box: PlacedWord, share: float) -> PlacedWord:
    is_clear = share <= _EMPTY or _CLEARLY_TICKED <= share <= _BLOTTED
    text = TICKED if share > (_EMPTY + _CLEARLY_TICKED) / 2 else UNTICKED
    return replace(box, text=text, doubt=None if is_clear else Misread.UNCLEAR_TICK())


def _frame(shape: NDArray[np.bool_], least: float, most: float) -> tuple[slice, slice] | None:
    """The inside of the square that a blob holds. A pen's tick may cross its sides."""
    if not (across := _straight_lines(shape, least)) or not (down := _straight_lines(shape.T, least)):
        return None
    (top, inner_top), (inner_bottom, bottom) = across
    (left, inner_left), (inner_right, right) = down
    narrow, wide = sorted((bottom - top, right - left))
    if narrow < least or wide > min(most, 1.2 * narrow) or inner_right - inner_left < 0.58 * (right - left):
        return None
    sides = shape[top:inner_top, left:right], shape[inner_bottom:bottom, left:right]
    flanks = shape[top:bottom, left:inner_left].T, shape[top:bottom, inner_right:right].T
    if min(side.any(axis=0).mean() for side in (*sides, *flanks)) < 0.93:
        return None
    # Letters such as D and O bulge beyond their straight parts, and so have no corners.
    rows = np.flatnonzero(shape[:, left:right].mean(axis=1) > 0.4)
    columns = np.flatnonzero(shape[top:bottom].mean(axis=0) > 0.4)
    square, reach = shape[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], max(narrow // 9, 2)
    if min(np.rot90(square, quarter)[:reach, :reach].mean() for quarter in range(4)) < 0.25:
        return None
    margin = max(narrow // 12, 1)
    return slice(inner_top + margin, inner_bottom - margin), slice(inner_left + margin, inner_right - margin)


def _straight_lines(shape: NDArray[np.bool_], least: float) -> list[tuple[int, int]]:
    """The first and the last band of rows with a stroke nearly as long as the longest."""
    if shape.sum(axis=1).max() < least:
        return []
    totals = np.cumsum(shape, axis=1)
    longest: NDArray[np.int_] = (totals - np.maximum.accumulate(np.where(shape, 0, totals), axis=1)).max(axis=1)
    is_line = longest >= max(0.8 * longest.max(), 0.9 * least)
    bands = blank_runs(~is_line)
    return [bands[0], bands[-1]] if len(bands) > 1 else []


def _bracket_pairs(blobs: Blobs, height: float) -> list[tuple[int, int]]:
    slim = (blobs.height > 0.4 * height) & (blobs.height < 1.2 * height) & (blobs.width < 0.5 * blobs.height)
    candidates = np.flatnonzero(slim & (blobs.width > 2) & (blobs.height > 8)).tolist()
    sides = {index: facing(blobs.shape(index)) for index in candidates}
    closings = np.array([index for index, side in sides.items() if side < 0], int)
    pairs = []
    for opening in (index for index, side in sides.items() if side > 0):
        tall = blobs.height[opening]
        gaps = blobs.left[closings] - blobs.left[opening] - blobs.width[opening]
        level = np.abs(blobs.top[closings] - blobs.top[opening]) < 0.2 * tall
        alike = np.abs(blobs.height[closings] - tall) < 0.14 * tall
        near = level & alike & (gaps > 0.1 * tall) & (gaps < 1.7 * tall)
        if near.any():
            pairs.append((opening, int(closings[near][gaps[near].argmin()])))
    is_letter = blobs.letters(height)
    is_letter[[index for index, side in sides.items() if side]] = False
    # The two halves of a broken O or 0 are no taller than letters.
    sure = [blobs.height[first] for first, _ in pairs if blobs.towers_over(first, is_letter, 1.08)]
    return [pair for pair in pairs if sure and blobs.height[pair[0]] > 0.9 * np.median(sure)]


def facing(shape: NDArray[np.bool_]) -> int:
    """1 for an opening bracket, whose two ends reach right of its stem; -1 for a closing one; otherwise 0."""
    end = max(len(shape) // 8, 1)
    columns = (part.nonzero()[1].tolist() for part in (shape[:end], shape[2 * end : -2 * end], shape[-end:]))
    top, stem, bottom = map(fmean, columns)
    return int(min(top, bottom) - stem > 0.35) - int(stem - max(top, bottom) > 0.35)


def _is_round(opening: NDArray[np.bool_]) -> bool:
    stem = np.flatnonzero(opening[len(opening) // 2])[0]
    return not (opening[:2, : stem + 2].any() and opening[-2:, : stem + 2].any())


def _content(page: Pixels, box: PlacedWord) -> tuple[str, float]:
    characters = read_alone(page[int(box.top) : int(box.bottom), int(box.left) : int(box.right)])
    content = "".join(character.text for character in characters).strip("[](){} ")
    return content, min((character.confidence for character in characters if character.text in content), default=0)
