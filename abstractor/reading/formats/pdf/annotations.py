"""A PDF page's annotations, made to look as viewers show them."""

from collections.abc import Callable, Iterator
from ctypes import POINTER, c_float, c_uint, c_ushort, cast, create_string_buffer
from textwrap import wrap
from typing import Any, TypeAlias

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

Annotation: TypeAlias = pdfium_c.FPDF_ANNOTATION
Rectangle = tuple[float, float, float, float]

_NORMAL = pdfium_c.FPDF_ANNOT_APPEARANCEMODE_NORMAL
_NOTE_SIZE = 11  # points
_HIDDEN = pdfium_c.FPDF_ANNOT_FLAG_HIDDEN | pdfium_c.FPDF_ANNOT_FLAG_NOVIEW
# Their contents are drawn, repeat another's, or only describe them.
_WITHOUT_COMMENTS = (
    pdfium_c.FPDF_ANNOT_FREETEXT,
    pdfium_c.FPDF_ANNOT_POPUP,
    pdfium_c.FPDF_ANNOT_LINK,
    pdfium_c.FPDF_ANNOT_WIDGET,
    pdfium_c.FPDF_ANNOT_STAMP,
    pdfium_c.FPDF_ANNOT_FILEATTACHMENT,
    pdfium_c.FPDF_ANNOT_REDACT,
    pdfium_c.FPDF_ANNOT_WATERMARK,
)


def annotations_of(page: pdfium.PdfPage) -> Iterator[Annotation]:
    """Each is valid until the next is asked for."""
    for index in range(pdfium_c.FPDFPage_GetAnnotCount(page)):
        if annotation := pdfium_c.FPDFPage_GetAnnot(page, index):
            try:
                yield annotation
            finally:
                pdfium_c.FPDFPage_CloseAnnot(annotation)


def give_appearances(page: pdfium.PdfPage) -> None:
    """A file may leave it to the viewer to draw an annotation, and PDFium draws only some kinds."""
    for annotation in annotations_of(page):
        kind = pdfium_c.FPDFAnnot_GetSubtype(annotation)
        if kind == pdfium_c.FPDF_ANNOT_HIGHLIGHT:
            # Its own appearance may count on the viewer to make it see-through. PDFium's is so.
            if pdfium_c.FPDFAnnot_HasKey(annotation, b"C"):
                pdfium_c.FPDFAnnot_SetAP(annotation, _NORMAL, None)
        elif kind in _DRAWINGS and not pdfium_c.FPDFAnnot_HasKey(annotation, b"AP"):
            content = create_string_buffer(f"{_DRAWINGS[kind](annotation)}\0".encode("utf-16-le"))
            pdfium_c.FPDFAnnot_SetAP(annotation, _NORMAL, cast(content, POINTER(c_ushort)))


def comments_on(page: pdfium.PdfPage) -> Iterator[str]:
    """The words that a viewer shows only when a mark is clicked: a sticky note's, or those to insert or put instead."""
    for annotation in annotations_of(page):
        is_hidden = pdfium_c.FPDFAnnot_GetFlags(annotation) & _HIDDEN
        if pdfium_c.FPDFAnnot_GetSubtype(annotation) not in _WITHOUT_COMMENTS and not is_hidden:
            yield " ".join(string_from(pdfium_c.FPDFAnnot_GetStringValue, annotation, b"Contents").split())


def rectangle_of(annotation: Annotation) -> Rectangle:
    """Left, bottom, right and top, in points."""
    edges = pdfium_c.FS_RECTF()
    pdfium_c.FPDFAnnot_GetRect(annotation, edges)
    (left, right), (bottom, top) = sorted((edges.left, edges.right)), sorted((edges.bottom, edges.top))
    return left, bottom, right, top


def string_from(function: Callable[..., int], *arguments: Any) -> str:
    """Calls one of PDFium's functions that fill a buffer with UTF-16."""
    buffer = create_string_buffer(function(*arguments, None, 0))
    function(*arguments, cast(buffer, POINTER(c_ushort)), len(buffer))
    return buffer.raw[:-2].decode("utf-16-le", errors="replace")


def _line(annotation: Annotation) -> str:
    if pdfium_c.FPDFAnnot_GetSubtype(annotation) == pdfium_c.FPDF_ANNOT_LINE:
        points = [pdfium_c.FS_POINTF(), pdfium_c.FS_POINTF()]
        pdfium_c.FPDFAnnot_GetLine(annotation, *points)
    else:
        corners = (pdfium_c.FS_POINTF * pdfium_c.FPDFAnnot_GetVertices(annotation, None, 0))()
        pdfium_c.FPDFAnnot_GetVertices(annotation, corners, len(corners))
        points = list(corners)
    width = c_float(1)
    pdfium_c.FPDFAnnot_GetBorder(annotation, c_float(), c_float(), width)
    left, bottom, right, top = rectangle_of(annotation)  # that of a level line may have no height
    room = width.value
    pdfium_c.FPDFAnnot_SetRect(annotation, pdfium_c.FS_RECTF(left - room, top + room, right + room, bottom - room))
    path = " ".join(f"{point.x:f} {point.y:f} {'l' if number else 'm'}" for number, point in enumerate(points))
    is_closed = pdfium_c.FPDFAnnot_GetSubtype(annotation) == pdfium_c.FPDF_ANNOT_POLYGON
    fill = _colour(annotation, b"IC") if is_closed else ""
    pen = f"{_colour(annotation, b'C') or '0 0 0'} RG {width.value:f} w"
    return f"{pen} {fill} rg {path} b" if fill else f"{pen} {path} {'s' if is_closed else 'S'}"


def _redaction(annotation: Annotation) -> str:
    """What is marked for redaction is not to be read, even if the mark was never applied."""
    boxes = []
    for index in range(pdfium_c.FPDFAnnot_CountAttachmentPoints(annotation)):
        pdfium_c.FPDFAnnot_GetAttachmentPoints(annotation, index, quad := pdfium_c.FS_QUADPOINTSF())
        across, up = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append((min(across), min(up), max(across), max(up)))
    return " ".join(_filled(box, _colour(annotation, b"IC") or "0 0 0") for box in boxes or [rectangle_of(annotation)])


def _note(annotation: Annotation) -> str:
    """In Helvetica, which PDFium takes for a font that it does not find, and small enough to fit."""
    left, bottom, right, top = edges = rectangle_of(annotation)
    text = string_from(pdfium_c.FPDFAnnot_GetStringValue, annotation, b"Contents").replace("≥", ">=").replace("≤", "<=")
    for size in range(_NOTE_SIZE, 3, -1):
        letters = max(int((right - left - 2) / (0.6 * size)), 1)
        lines = [line for paragraph in text.splitlines() for line in wrap(paragraph, letters, break_long_words=False)]
        if 1.1 * size * len(lines) <= top - bottom and all(len(line) <= letters for line in lines):
            break
    shown = " ".join(f"<{line.encode('cp1252', errors='replace').hex()}> Tj T*" for line in lines)
    colour = _colour(annotation, b"C")
    ground = _filled(edges, colour) if any(map(float, colour.split())) else ""  # PDFium gives "no colour" as black
    return f"{ground} 0 g BT /Helv {size} Tf {1.1 * size:f} TL {left + 1:f} {top - 0.9 * size:f} Td {shown} ET"


def _filled(edges: Rectangle, colour: str) -> str:
    left, bottom, right, top = edges
    return f"{colour} rg {left:f} {bottom:f} {right - left:f} {top - bottom:f} re f"


def _colour(annotation: Annotation, key: bytes) -> str:
    if not pdfium_c.FPDFAnnot_HasKey(annotation, key):
        return ""
    kind = pdfium_c.FPDFANNOT_COLORTYPE_Color if key == b"C" else pdfium_c.FPDFANNOT_COLORTYPE_InteriorColor
    *parts, alpha = (c_uint() for _ in range(4))
    pdfium_c.FPDFAnnot_GetColor(annotation, kind, *parts, alpha)
    return " ".join(f"{part.value / 255:f}" for part in parts)


_DRAWINGS = {
    pdfium_c.FPDF_ANNOT_LINE: _line,
    pdfium_c.FPDF_ANNOT_POLYLINE: _line,
    pdfium_c.FPDF_ANNOT_POLYGON: _line,
    pdfium_c.FPDF_ANNOT_REDACT: _redaction,
    pdfium_c.FPDF_ANNOT_FREETEXT: _note,
}
