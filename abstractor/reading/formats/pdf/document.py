"""PDF files, through PDFium."""

import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from PIL import Image

from abstractor.reading.errors import DamagedFileError, ProtectedFileError, TooManyPixelsError
from abstractor.reading.formats.pdf import poppler
from abstractor.reading.formats.pdf.annotations import comments_on, give_appearances
from abstractor.reading.formats.pdf.form_fields import Note, flatten
from abstractor.reading.limits import MAX_BLENDED, MAX_PAGE_PARTS, MAX_PIXELS
from abstractor.reading.page import COMMENT, Page
from abstractor.reading.scan import LARGEST_PAGE, PAGE_POINTS, SCAN_SCALE, SCANNED_SHARE, Scan

PDFIUM = threading.RLock()  # it is not thread-safe, even across documents
_FEW_TEXTS = 8
_SHORTEST_COPY = 20  # characters; a shorter comment may stand on the page by chance


def count_pages(data: bytes, name: str) -> int:
    if _is_cut_short(data):
        raise DamagedFileError(name)
    try:
        with opened(data) as document:
            return len(document)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY):
            raise ProtectedFileError(name) from error
        return poppler.count_pages(data, name)


def render(data: bytes, name: str, index: int, scale: float) -> Image.Image:
    try:
        with opened(data) as document, closing(document[index]) as page:
            return _draw(page, name, scale)
    except pdfium.PdfiumError:
        return poppler.render(data, name, index, scale)


def prepare(data: bytes, name: str, index: int) -> Page | Scan:
    try:
        with opened(data) as document:
            with closing(document[index]) as page:
                if _is_scanned(page):
                    return Scan(_draw(page, name, SCAN_SCALE, grey=True))
                scale = _make_ready(page, name, SCAN_SCALE)
                if not (notes := flatten(document, page)):
                    return _read_digital(page, scale, notes)
            with closing(document[index]) as page:
                _check_size(page, name)
                return _read_digital(page, scale, notes)
    except pdfium.PdfiumError:
        return Scan(poppler.render(data, name, index, SCAN_SCALE).convert("L"))


def with_comments(read: Page, data: bytes, index: int) -> Page:
    """After its last line. Some viewers only copy the marked words into one."""
    shown, comments = " ".join(read.text.split()), []
    with suppress(pdfium.PdfiumError), opened(data) as document, closing(document[index]) as page:
        comments = [text for text in comments_on(page) if text and (len(text) < _SHORTEST_COPY or text not in shown)]
    if not comments or (read.problem and not shown):  # an unread page must stay so
        return read
    lines = "".join(f"\n{COMMENT}{text}\n" for text in dict.fromkeys(comments))
    return replace(read, text=read.text + lines)


def _read_digital(page: pdfium.PdfPage, scale: float, notes: list[Note]) -> Page | Scan:
    from abstractor.reading.formats.pdf.digital import (
        read_or_scan,  # loads the recogniser, which only the workers need for scans
    )

    return read_or_scan(page, scale, notes)


def _is_scanned(page: pdfium.PdfPage) -> bool:
    """One picture fills much of it, and little is typed on it."""
    largest, texts = 0.0, 0
    for index in range(pdfium_c.FPDFPage_CountObjects(page)):
        part = pdfium_c.FPDFPage_GetObject(page, index)
        if pdfium_c.FPDFPageObj_GetType(part) == pdfium_c.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = pdfium.PdfObject(part, page=page).get_bounds()
            largest = max(largest, (right - left) * (top - bottom))
        texts += pdfium_c.FPDFTextObj_GetTextRenderMode(part) == pdfium_c.FPDF_TEXTRENDERMODE_FILL
        if texts > _FEW_TEXTS:
            return False
    return bool(largest > SCANNED_SHARE * math.prod(page.get_size()))


def _is_cut_short(data: bytes) -> bool:
    """Both readers open some truncated files, and show the lost pages as blank or not at all."""
    end = max(data.rfind(b"startxref"), data.rfind(b"%%EOF"), data.rfind(b"trailer"))
    return end < 0 or re.search(rb"\d \d+ obj\b", data[end:]) is not None


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    # Mail and record systems put headers in front, and PDFium looks past only 1,024 bytes of them.
    with PDFIUM, pdfium.PdfDocument(data[max(data.find(b"%PDF-"), 0) :]) as document:
        document.init_forms()
        yield document


def _draw(page: pdfium.PdfPage, name: str, scale: float, *, grey: bool = False) -> Image.Image:
    with closing(page.render(_make_ready(page, name, scale))) as bitmap:
        image: Image.Image = bitmap.to_pil().convert("L" if grey else "RGB")  # a copy, which outlives the bitmap
    return image


def _make_ready(page: pdfium.PdfPage, name: str, scale: float) -> float:
    """For drawing, at the scale that it returns."""
    _check_size(page, name)
    give_appearances(page)
    long_side: float = max(page.get_size())
    return scale * (PAGE_POINTS / long_side if long_side > LARGEST_PAGE else 1)


def _check_size(page: pdfium.PdfPage, name: str) -> None:
    """A small file can hold a picture that takes gigabytes to unpack, or minutes to draw."""
    if pdfium_c.FPDFPage_CountObjects(page) > MAX_PAGE_PARTS:
        raise TooManyPixelsError(name)
    area, blended = math.prod(page.get_size()), 0.0
    for picture in page.get_objects([pdfium_c.FPDF_PAGEOBJ_IMAGE]):
        if pdfium_c.FPDFPageObj_HasTransparency(picture):
            left, bottom, right, top = picture.get_bounds()
            blended += min((right - left) * (top - bottom), area)
        if math.prod(picture.get_px_size()) > MAX_PIXELS or blended > MAX_BLENDED * area:
            raise TooManyPixelsError(name)
