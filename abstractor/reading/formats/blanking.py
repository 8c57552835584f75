"""A file without some of its pages, and with the others where they were."""

from collections.abc import Collection
from contextlib import ExitStack, closing, suppress
from functools import cache
from io import BytesIO

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from PIL import Image, ImageChops, ImageOps, TiffImagePlugin

from abstractor.reading.formats import images
from abstractor.reading.formats.files import find_page, render_page
from abstractor.reading.formats.pdf.document import PDFIUM
from abstractor.reading.limits import MAX_PAGES
from abstractor.reading.page import Method, Page
from abstractor.reading.scan import SCAN_SCALE

_AS_FILED = Page("", method=Method.SCAN)  # neither turned nor straightened
_TRAILER = b"\n% one picture a page\n"
_OVERHANG = 2  # points, by which a scanner's rounding may put its picture over the page's edge


def keep_only(data: bytes, kept: Collection[int]) -> bytes:
    """With blank pages between the kept ones. A scan keeps its own pixels, and any other page becomes a picture.

    Copying a PDF's pages would not do: they can share pictures, form fields and links with those that must go.
    The pages of attached files become pages of the new file, which has no attachments.
    """
    wanted = [index in kept for index in range(min(max(kept) + 1, MAX_PAGES))]
    if data.startswith(images.SIGNATURES):
        with suppress(OSError, ValueError):  # a damaged page, or a kind of pixel that cannot be written
            return _tiff(data, wanted)
    with PDFIUM, pdfium.PdfDocument.new() as result, ExitStack() as opened:

        @cache
        def document(content: bytes) -> pdfium.PdfDocument | None:
            with suppress(pdfium.PdfiumError):
                return opened.enter_context(pdfium.PdfDocument(content))
            return None

        for index, is_wanted in enumerate(wanted):
            if not is_wanted:
                _add_blank(result)
            elif data.endswith(_TRAILER) and (source := document(data)):  # made here, so its pages share nothing
                result.import_pages(source, [index])
            elif not (image := render_page(data, index, _AS_FILED, SCAN_SCALE)):
                _add_blank(result)
            else:
                holder, place = find_page(data, index)
                if not ((source := document(holder)) and _add_scan(result, source, place, image)):
                    _add_picture(result, image)
        saved = BytesIO()
        result.save(saved)
    return saved.getvalue() + _TRAILER


def _tiff(data: bytes, wanted: list[bool]) -> bytes:
    """Of the tags, only the resolution is carried over."""
    saved = BytesIO()
    with Image.open(BytesIO(data), formats=["TIFF"]) as source, TiffImagePlugin.AppendingTiffWriter(saved) as result:
        for index, is_wanted in enumerate(wanted):
            if is_wanted:
                source.seek(index)
                page, dpi = ImageOps.exif_transpose(source), [float(dots) for dots in source.info.get("dpi", (72, 72))]
                page.info = {}
                if "jpeg" in source.info["compression"]:  # unpacked, it would be ten times the size
                    page.save(result, "TIFF", dpi=dpi, compression="jpeg", quality=90)
                else:
                    page.save(result, "TIFF", dpi=dpi, compression="group4" if page.mode == "1" else "tiff_deflate")
            else:
                Image.new("1", (85, 110), 1).save(result, "TIFF")
            result.newFrame()
    return saved.getvalue()


def _add_blank(document: pdfium.PdfDocument) -> None:
    document.new_page(612, 792).close()


def _add_scan(document: pdfium.PdfDocument, source: pdfium.PdfDocument, index: int, looks: Image.Image) -> bool:
    """Moves a page's picture to a new page, if it shows whole and is all that shows."""
    with suppress(pdfium.PdfiumError), closing(source[index]) as page:
        pictures = list(page.get_objects([pdfium_c.FPDF_PAGEOBJ_IMAGE], max_depth=1))
        if len(pictures) != 1 or not _shows_whole(picture := pictures[0], page):
            return False
        with closing(source.new_page(*page.get_size())) as bare:
            bare.set_mediabox(*page.get_bbox())
            bare.set_rotation(page.get_rotation())
            page.remove_obj(picture)
            bare.insert_obj(picture)
            bare.gen_content()
        with closing(source[len(source) - 1]) as bare:
            if max(bare.get_size()) * SCAN_SCALE > max(looks.size) + 1:  # too large to be drawn at that scale
                return False
            with closing(bare.render(SCAN_SCALE)) as drawn:
                if drawn.to_pil().convert("RGB").tobytes() != looks.tobytes():
                    return False
        document.import_pages(source, [len(source) - 1])
        return True
    return False


def _shows_whole(picture: pdfium.PdfObject, page: pdfium.PdfPage) -> bool:
    left, bottom, right, top = (own - edge for own, edge in zip(picture.get_bounds(), page.get_bbox(), strict=True))
    is_clipped = pdfium_c.FPDFClipPath_CountPaths(pdfium_c.FPDFPageObj_GetClipPath(picture)) > 0
    return not is_clipped and max(-left, -bottom, right, top) <= _OVERHANG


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
