"""What a digital page draws among its words: rules, which cost nothing, and other shapes, which OCR must look at."""

import math
from collections.abc import Sequence
from ctypes import c_float
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from abstractor.reading.formats.pdf.parts import Edges, Part, around, matrix_of
from abstractor.reading.layout.placing import PlacedWord, Rule

Outline = list[tuple[float, float]]  # the points of a path, from one lifting of the pen to the next
Boxes = NDArray[np.float64]  # a row for each word: left, top, right and bottom

_THICKEST_RULE = 9  # pixels
_LARGEST_BOX = 60  # a tick box's side, in pixels
_FAINT = 225  # the grey level from which a line means nothing
_SHADING = 170  # and a filled shape
_BLACK = 70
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


@dataclass(eq=False, slots=True)
class Shape:
    points: Outline
    edges: Edges
    is_stroked: bool
    is_square_cut: bool
    is_black: bool  # inside

    @property
    def is_thin(self) -> bool:
        return min(self.edges.width, self.edges.height) < _THICKEST_RULE


def shapes_of(paths: Sequence[Part]) -> list[Shape]:
    """Without shading. Some programs draw a pen's stroke in pieces, which are joined."""
    shapes: list[Shape] = []
    for path in (path for path in paths if path.shade < _FAINT):
        for points in outlines_of(path):
            shape = Shape(points, _edges(points), path.stroke < _FAINT, is_square_cut(points), path.fill < _BLACK)
            if shapes and _goes_on(shapes[-1], shape):
                last = shapes[-1]
                last.points += points
                last.edges, last.is_square_cut = around([last.edges, shape.edges]), False
            elif shape.is_thin or shape.is_stroked or path.fill <= _SHADING:
                shapes.append(shape)
    return shapes


def _goes_on(last: Shape, shape: Shape) -> bool:
    are_rules = last.is_square_cut and shape.is_square_cut
    return last.is_stroked and shape.is_stroked and not are_rules and math.dist(last.points[-1], shape.points[0]) < 1


def boxes_of(words: Sequence[PlacedWord]) -> Boxes:
    return np.array([(word.left, word.top, word.right, word.bottom) for word in words])


def touched(edges: Edges, boxes: Boxes) -> list[int]:
    left, top, right, bottom = boxes.T
    is_met = (left < edges.right) & (edges.left < right) & (top < edges.bottom) & (edges.top < bottom)
    return [int(index) for index in np.flatnonzero(is_met)]


def upright_rules(shapes: Sequence[Shape], size: float) -> list[Rule]:
    """`size` is that of the page's usual type, whose l is no rule."""
    lines = [shape.edges for shape in shapes if shape.is_thin]
    for shape in shapes:
        if shape.is_stroked and not shape.is_thin:
            lines += [side for side in map(_edges, pairwise(shape.points)) if side.width < _ASKEW]
    return [Rule(line.centre[0], line.top, line.bottom) for line in lines if line.height > max(line.width, 0.8 * size)]


def needs_a_look(shape: Shape, boxes: Boxes, size: float) -> bool:
    """A tick, a box, a ring, a black bar or a pen's stroke, and not a rule, a table's cell or a rounded frame."""
    edges = shape.edges
    if shape.is_thin and shape.is_square_cut:
        return False
    if max(edges.width, edges.height) < _LARGEST_BOX:
        return max(edges.width, edges.height) > _THICKEST_RULE / 2
    if shape.is_black and edges.height > 0.6 * size and touched(edges.grown(2 * size), boxes):
        return True  # a redaction that took its text with it
    if shape.is_square_cut:
        return shape.is_stroked and frames_words(edges, boxes)
    slanted = (step for step in map(_edges, pairwise(shape.points)) if min(step.width, step.height) >= _ASKEW)
    places = [edges] if edges.height < 3.5 * size else slanted
    return len(shape.points) > 20 or any(touched(place.grown(0.35 * size), boxes) for place in places)


def frames_words(edges: Edges, boxes: Boxes) -> bool:
    """Closely, as a table's cell seldom does."""
    if not len(inside := boxes[touched(edges.grown(-_THICKEST_RULE / 2), boxes)]):
        return False
    line = (inside[:, 3] - inside[:, 1]).max()
    return bool(edges.height < 2.5 * line and edges.width < inside[:, 2].max() - inside[:, 0].min() + 2.5 * line)


def has_outlined_letters(shapes: Sequence[Shape], boxes: Boxes, size: float, body: Edges) -> bool:
    """Within the lines, or many in the page's `body`. A tick or a bullet is as wide as it is tall."""
    count = 0
    for edges in (shape.edges for shape in shapes if not (shape.is_stroked or shape.is_square_cut)):
        if max(0.35 * size, 1.25 * edges.width) < edges.height < 1.15 * size:
            count += body.holds(edges)
            if count > _MANY_LETTERS or touched(
                Edges(edges.left - size, edges.top + 2, edges.right + 2, edges.bottom - 2), boxes
            ):
                return True
    return False


def _edges(points: Sequence[tuple[float, float]]) -> Edges:
    across, down = zip(*points, strict=True)
    return Edges(min(across), min(down), max(across), max(down))
