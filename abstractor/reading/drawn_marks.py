"""What a digital page draws among its words: rules, which cost nothing, and marks, which OCR must look at."""

from collections.abc import Iterator, Sequence
from ctypes import c_float
from itertools import pairwise

import numpy as np
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from abstractor.reading.pdf_parts import UNPAINTED, Edges, Part, matrix_of
from abstractor.reading.placing import PlacedWord, Rule

Outline = list[tuple[float, float]]  # the points of a path, from one lifting of the pen to the next

_THICKEST_RULE = 9  # pixels
_LARGEST_BOX = 60  # a tick box's side, in pixels
_FAINT = 225  # the grey level from which a line marks nothing
_SHADING = 170  # and a filled shape
_MANY_LETTERS = 40
_ASKEW = 0.6  # pixels by which a straight line may miss being level or upright


def outlines_of(path: Part) -> list[Outline]:
    matrix, x, y = matrix_of(path.raw).multiply(path.outer), c_float(), c_float()
    outlines: list[Outline] = []
    for index in range(pdfium_c.FPDFPath_CountSegments(path.raw)):
        segment = pdfium_c.FPDFPath_GetPathSegment(path.raw, index)
        if not outlines or pdfium_c.FPDFPathSegment_GetType(segment) == pdfium_c.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        pdfium_c.FPDFPathSegment_GetPoint(segment, x, y)
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return [outline for outline in outlines if len(outline) > 1]


def is_square_cut(outline: Outline) -> bool:
    return all(min(abs(x1 - x0), abs(y1 - y0)) < _ASKEW for (x0, y0), (x1, y1) in pairwise(outline))


def is_block(outline: Outline) -> bool:
    edges = _edges(outline)
    return is_square_cut(outline) and min(edges.width, edges.height) >= _THICKEST_RULE


def survey(paths: Sequence[Part], words: Sequence[PlacedWord]) -> tuple[list[Rule], bool]:
    """The upright rules, and whether anything may be writing or may cross, underline or encircle a word."""
    boxes = np.array([(word.left, word.top, word.right, word.bottom) for word in words])
    line = float(np.median(boxes[:, 3] - boxes[:, 1]))
    uprights, levels, has_marks = [], [], False
    for path in paths:
        if path.stroke >= _FAINT and path.fill >= _FAINT:
            continue
        for outline in outlines_of(path):
            edges = _edges(outline)
            is_thin = min(edges.width, edges.height) < _THICKEST_RULE
            if not is_thin and path.stroke == UNPAINTED and path.fill > _SHADING:
                continue
            if not is_square_cut(outline):
                has_marks = has_marks or _is_free_mark(outline, boxes, line)
            elif not is_thin:
                has_marks = has_marks or max(edges.width, edges.height) < _LARGEST_BOX
                has_marks = has_marks or (path.stroke < _FAINT and _frames_words(edges, boxes))
            lines = [edges] if is_thin else list(_sides(outline)) if path.stroke < _FAINT else []
            levels += [each for each in lines if each.width > each.height]
            uprights += [each for each in lines if each.height > max(each.width, 0.7 * line)]  # taller than an l
    rules = [Rule(each.centre[0], each.top, each.bottom) for each in uprights]
    return rules, has_marks or any(_marks_words(each, boxes, rules) for each in levels)


def has_outlined_letters(paths: Sequence[Part], words: Sequence[PlacedWord], body: Edges) -> bool:
    """Within the lines, or many in the page's `body`. A tick or a bullet is as wide as it is tall."""
    boxes = np.array([(word.left, word.top, word.right, word.bottom) for word in words])
    line, count = float(np.median(boxes[:, 3] - boxes[:, 1])), 0
    for outline in (outline for path in paths if path.fill < _SHADING for outline in outlines_of(path)):
        left, top, right, bottom = edges = _edges(outline)
        if max(0.3 * line, 1.25 * edges.width) < edges.height < line and not is_square_cut(outline):
            count += body.holds(edges)
            if count > _MANY_LETTERS or len(_touched(Edges(left - line, top + 2, right + 2, bottom - 2), boxes)):
                return True
    return False


def _edges(points: Sequence[tuple[float, float]]) -> Edges:
    across, down = zip(*points, strict=True)
    return Edges(min(across), min(down), max(across), max(down))


def _sides(outline: Outline) -> Iterator[Edges]:
    return (side for side in map(_edges, pairwise(outline)) if min(side.width, side.height) < _ASKEW)


def _touched(edges: Edges, boxes: NDArray[np.float64]) -> NDArray[np.float64]:
    left, top, right, bottom = boxes.T
    is_met = (left < edges.right) & (edges.left < right) & (top < edges.bottom) & (edges.top < bottom)
    return boxes.compress(is_met, axis=0)


def _is_free_mark(outline: Outline, boxes: NDArray[np.float64], line: float) -> bool:
    """A tick, a ring, a stroke of a pen or a letter's outline, and not a frame with round corners."""
    edges = _edges(outline)
    if max(edges.width, edges.height) < _LARGEST_BOX:
        return max(edges.width, edges.height) > _THICKEST_RULE / 2
    if edges.height < 3 * line:
        return len(outline) > 20 or len(_touched(edges.grown(0.3 * line), boxes)) > 0
    slanted = (step for step in map(_edges, pairwise(outline)) if min(step.width, step.height) >= _ASKEW)
    return len(outline) > 20 or any(len(_touched(step.grown(0.3 * line), boxes)) for step in slanted)


def _frames_words(edges: Edges, boxes: NDArray[np.float64]) -> bool:
    """Closely, as a table's cell seldom does."""
    if not len(inside := _touched(edges.grown(-_THICKEST_RULE / 2), boxes)):
        return False
    line = (inside[:, 3] - inside[:, 1]).max()
    return bool(edges.height < 2.5 * line and edges.width < inside[:, 2].max() - inside[:, 0].min() + 2.5 * line)


def _marks_words(line: Edges, boxes: NDArray[np.float64], rules: list[Rule]) -> bool:
    """It runs through a word, or under words from their start to their end."""
    left, top, right, bottom = boxes.T
    height, y = bottom - top, line.centre[1]
    depth = (y - top) / np.maximum(height, 1)
    is_along = (left < line.right - 1) & (line.left + 1 < right)
    if (is_along & (depth > 0.25) & (depth < 0.75)).any():
        return True
    if not (is_above := is_along & (depth >= 0.75) & (depth < 1.35)).any():
        return False
    reach = 1.2 * height[is_above].max()
    if line.left < left[is_above].min() - reach or line.right > right[is_above].max() + reach:
        return False
    ends = {rule.x for rule in rules if rule.top - 4 < y < rule.bottom + 4}
    is_cell = all(any(abs(x - end) < 4 for x in ends) for end in (line.left, line.right))
    return not is_cell or (_frames_words(Edges(line.left, y - reach, line.right, y), boxes) and len(ends) == 2)
