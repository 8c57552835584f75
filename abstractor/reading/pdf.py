"""PDF files, through PDFium."""

import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from PIL import Image

from abstractor.reading import poppler
from abstractor.reading.annotations import give_appearances
from abstractor.reading.digital import read_or_scan
from abstractor.reading.errors import DamagedFileError, ProtectedFileError, TooManyPixelsError
from abstractor.reading.limits import MAX_PAGE_PARTS, MAX_PIXELS
from abstractor.reading.page import Page
from abstractor.reading.scan import LARGEST_PAGE, PAGE_POINTS, SCAN_SCALE, Scan

PDFIUM = threading.RLock()  # it is not thread-safe, even across documents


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
                image = _draw(page, name, SCAN_SCALE, grey=True)
                # Makes filled form fields and typed notes part of the page's text, once it is loaded anew.
                page.set_cropbox(*page.get_bbox())  # flattening takes a page that inherits its size for US Letter
                page.set_mediabox(*page.get_bbox())
                pdfium_c.FPDFPage_Flatten(page, pdfium_c.FLAT_NORMALDISPLAY)
            with closing(document[index]) as page:
                return read_or_scan(page, image)
    except pdfium.PdfiumError:
        return Scan(poppler.render(data, name, index, SCAN_SCALE).convert("L"))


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
    # A small file can hold a picture that takes gigabytes to unpack, or minutes to draw.
    if pdfium_c.FPDFPage_CountObjects(page) > MAX_PAGE_PARTS or any(
        math.prod(picture.get_px_size()) > MAX_PIXELS for picture in page.get_objects([pdfium_c.FPDF_PAGEOBJ_IMAGE])
    ):
        raise TooManyPixelsError(name)
    give_appearances(page)
    long_side = max(page.get_size())
    with closing(page.render(scale * (PAGE_POINTS / long_side if long_side > LARGEST_PAGE else 1))) as bitmap:
        image: Image.Image = bitmap.to_pil().convert("L" if grey else "RGB")  # a copy, which outlives the bitmap
    return image
