"""The texts, paths and pictures that a PDF page draws, and the page as it looks with only some of them."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from ctypes import c_float, c_int, c_uint
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

Grey = NDArray[np.uint8]

PALE = 150  # the grey level from which a colour is no pen's or printer's
WHITE = 245
_DEEPEST_FORM = 15


class Edges(NamedTuple):
    """In pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Edges":
        return Edges(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, other: "Edges") -> bool:
        """Its centre."""
        x, y = other.centre
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def encloses(self, other: "Edges") -> bool:
        return self == around([self, other])

    def meets(self, other: "Edges") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def pixels(self, step: int = 1) -> tuple[slice, slice]:
        """The rows and columns that it touches, in a picture that has one for each `step`."""
        left, top, right, bottom = self
        return (
            slice(max(int(top // step), 0), max(int(bottom // step) + 1, 0)),
            slice(max(int(left // step), 0), max(int(right // step) + 1, 0)),
        )


def around(boxes: Collection[Edges]) -> Edges:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Edges(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(eq=False, slots=True)
class Part:
    raw: pdfium_c.FPDF_PAGEOBJECT
    kind: int
    order: int  # a later one is drawn over an earlier one
    edges: Edges
    outer: pdfium.PdfMatrix  # from the form that holds it to pixels
    is_annotation: bool
    fill: float  # the grey level that it gives white paper
    stroke: float

    @property
    def is_text(self) -> bool:
        return bool(self.kind == pdfium_c.FPDF_PAGEOBJ_TEXT)

    @property
    def is_path(self) -> bool:
        return bool(self.kind == pdfium_c.FPDF_PAGEOBJ_PATH)

    @property
    def is_picture(self) -> bool:
        return bool(self.kind == pdfium_c.FPDF_PAGEOBJ_IMAGE)

    @property
    def shade(self) -> float:
        return min(self.fill, self.stroke)


class Sheet:
    """On a flattened page, PDFium has made the annotations the last form."""

    def __init__(self, page: pdfium.PdfPage, scale: float, *, is_flattened: bool) -> None:
        self.page, self._scale = page, scale
        left, bottom, right, top = page.get_bbox()
        self.size = width, height = math.ceil(page.get_width() * scale), math.ceil(page.get_height() * scale)
        matrix = pdfium.PdfMatrix().translate(-left, -top).scale(1 / (right - left), -1 / (top - bottom))
        for _ in range(page.get_rotation() // 90):
            matrix = matrix.multiply(pdfium.PdfMatrix(0, 1, -1, 0, 1, 0))
        self.to_pixels = matrix.scale(width, height)
        self.parts: list[Part] = []
        count = pdfium_c.FPDFPage_CountObjects(page)
        for index in range(count):
            raw = pdfium_c.FPDFPage_GetObject(page, index)
            self.parts += self._parts_of(raw, self.to_pixels, is_flattened and index == count - 1, 0)
        self._shown = set(self.parts)

    def draw(self, parts: Collection[Part]) -> Grey:
        wanted = set(parts)
        for part in wanted ^ self._shown:
            pdfium_c.FPDFPageObj_SetIsActive(part.raw, part in wanted)
        self._shown = wanted
        with closing(self.page.render(self._scale, grayscale=True, draw_annots=False, may_draw_forms=False)) as bitmap:
            return np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)

    @contextmanager
    def painted(self, parts: Collection[Part], grey: int) -> Iterator[None]:
        """They are drawn in that shade meanwhile. Black is also made opaque."""
        colours = [(part, put, _colour(get, part.raw)) for part in parts for get, put in (_FILL, _STROKE)]
        for part, put, colour in colours:
            put(part.raw, grey, grey, grey, colour[3] if grey else 255)
        yield
        for part, put, colour in colours:
            put(part.raw, *colour)

    def _parts_of(
        self, raw: pdfium_c.FPDF_PAGEOBJECT, outer: pdfium.PdfMatrix, is_annotation: bool, depth: int
    ) -> Iterator[Part]:
        kind = pdfium_c.FPDFPageObj_GetType(raw)
        if kind == pdfium_c.FPDF_PAGEOBJ_FORM:
            inner = matrix_of(raw).multiply(outer)
            for index in range(pdfium_c.FPDFFormObj_CountObjects(raw) if depth < _DEEPEST_FORM else 0):
                yield from self._parts_of(pdfium_c.FPDFFormObj_GetObject(raw, index), inner, is_annotation, depth + 1)
            return
        bounds = [c_float() for _ in range(4)]
        pdfium_c.FPDFPageObj_GetBounds(raw, *bounds)
        edges = Edges(*outer.on_rect(*(edge.value for edge in bounds)))
        yield Part(raw, kind, len(self.parts), edges, outer, is_annotation, *_shades(raw, kind))


def matrix_of(raw: pdfium_c.FPDF_PAGEOBJECT) -> pdfium.PdfMatrix:
    pdfium_c.FPDFPageObj_GetMatrix(raw, matrix := pdfium_c.FS_MATRIX())
    return pdfium.PdfMatrix.from_raw(matrix)


UNPAINTED = 256  # in place of a grey level
_FILL = pdfium_c.FPDFPageObj_GetFillColor, pdfium_c.FPDFPageObj_SetFillColor
_STROKE = pdfium_c.FPDFPageObj_GetStrokeColor, pdfium_c.FPDFPageObj_SetStrokeColor


def _shades(raw: pdfium_c.FPDF_PAGEOBJECT, kind: int) -> tuple[float, float]:
    if kind == pdfium_c.FPDF_PAGEOBJ_PATH:
        pdfium_c.FPDFPath_GetDrawMode(raw, fills := c_int(), strokes := c_int())
        painted = bool(fills.value), bool(strokes.value)
    elif kind == pdfium_c.FPDF_PAGEOBJ_TEXT:
        mode = pdfium_c.FPDFTextObj_GetTextRenderMode(raw) % 4  # the upper four also clip
        painted = mode in (0, 2), mode in (1, 2)
    else:
        return 0, UNPAINTED
    fill, stroke = (
        _grey(*_colour(get, raw)) if is_painted else UNPAINTED
        for is_painted, (get, _) in zip(painted, (_FILL, _STROKE), strict=True)
    )
    return fill, stroke


def _colour(get: Callable[..., int], raw: pdfium_c.FPDF_PAGEOBJECT) -> list[int]:
    parts = [c_uint(), c_uint(), c_uint(), c_uint(255)]
    get(raw, *parts)
    return [part.value for part in parts]


def _grey(red: int, green: int, blue: int, alpha: int) -> float:
    return 255 - (255 - (30 * red + 59 * green + 11 * blue) / 100) * alpha / 255
