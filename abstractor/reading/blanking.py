"""A PDF or TIFF without some of its pages, and with the others where they were."""

from collections.abc import Collection
from contextlib import closing
from io import BytesIO

import pypdfium2 as pdfium
from PIL import Image, ImageChops

from abstractor.reading.files import render_page
from abstractor.reading.limits import MAX_PAGES
from abstractor.reading.page import Method, Page
from abstractor.reading.pdf import PDFIUM
from abstractor.reading.scan import SCAN_SCALE

_AS_FILED = Page("", method=Method.SCAN)  # neither turned nor straightened
_MARK = b"\n% one picture a page\n"


def keep_only(data: bytes, kept: Collection[int]) -> bytes:
    """A PDF of pictures of the kept pages, with blank ones between them.

    Copying a PDF's pages would not do: they can share pictures, form fields and links with those that must go.
    """
    page_count = min(max(kept) + 1, MAX_PAGES)
    with PDFIUM, pdfium.PdfDocument.new() as result:
        if data.endswith(_MARK):  # made here, so its pages share nothing, and need not lose sharpness again
            with pdfium.PdfDocument(data) as source:
                for index in range(page_count):
                    result.import_pages(source, [index]) if index in kept else _add_blank(result)
        else:
            for index in range(page_count):
                image = render_page(data, index, _AS_FILED, SCAN_SCALE) if index in kept else None
                _add_picture(result, image) if image else _add_blank(result)
        saved = BytesIO()
        result.save(saved)
    return saved.getvalue() + _MARK


def _add_blank(document: pdfium.PdfDocument) -> None:
    document.new_page(612, 792).close()


def _add_picture(document: pdfium.PdfDocument, image: Image.Image) -> None:
    jpeg = BytesIO()
    (image.convert("L") if _is_grey(image) else image).save(jpeg, "JPEG", quality=85)
    jpeg.seek(0)
    width, height = (side / SCAN_SCALE for side in image.size)
    picture = pdfium.PdfImage.new(document)
    picture.load_jpeg(jpeg, inline=True)
    picture.set_matrix(pdfium.PdfMatrix().scale(width, height))
    with closing(document.new_page(width, height)) as page:
        page.insert_obj(picture)
        page.gen_content()


def _is_grey(image: Image.Image) -> bool:
    return ImageChops.difference(image, image.convert("L").convert("RGB")).getbbox() is None
