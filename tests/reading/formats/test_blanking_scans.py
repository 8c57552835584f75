from io import BytesIO

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

from abstractor.reading.formats.blanking import keep_only
from abstractor.reading.formats.files import open_file, render_page
from abstractor.reading.page import Method, Page

HERS, HIS = b"Quillfeather" * 300, np.random.default_rng(1).bytes(3600)


def drawn(data, index):
    image = render_page(data, index, Page("", method=Method.SCAN), 300 / 72)
    return image.size, image.tobytes()


def pdf(his_page, his_keys=""):
    """Two pages that share one list of pictures, as some scanners write them."""

    def stream(content, keys=""):
        return f"<< {keys} /Length {len(content)} >>\nstream\n".encode() + content + b"\nendstream"

    page = "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 14.4 14.4] /Resources 5 0 R /Contents {} 0 R {} >>"
    picture = "/Subtype /Image /Width 60 /Height 60 /ColorSpace /DeviceGray /BitsPerComponent 8"
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R 4 0 R] /Count 2 >>",
        page.format(6, "").encode(),
        page.format(7, his_keys).encode(),
        b"<< /XObject << /Hers 8 0 R /His 9 0 R >> >>",
        stream(b"14.4 0 0 14.4 0 0 cm /Hers Do"),
        stream(his_page),
        stream(HERS, picture),
        stream(HIS, picture),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<< /Root 1 0 R >>\n%%EOF\n"


def pictures(data):
    with pdfium.PdfDocument(data) as document:
        return [bytes(each.get_data(decode_simple=True)) for page in document for each in page.get_objects()]


@pytest.mark.parametrize("keys", ["", "/Rotate 90"])
def test_a_scan_in_a_pdf_keeps_its_own_picture_and_brings_no_other_along(keys):
    data = pdf(b"14.4 0 0 14.4 0 0 cm /His Do", keys)
    kept = keep_only(keep_only(data, {1}), {1})
    assert pictures(kept) == [HIS]
    assert kept.replace(b" ", b"").count(b"/Subtype/Image") == 1
    assert drawn(kept, 1) == drawn(data, 1)


@pytest.mark.parametrize(
    "page",
    [
        b"q 14.4 0 0 14.4 0 0 cm /Hers Do Q 14.4 0 0 14.4 0 0 cm /His Do",
        b"q 14.4 0 0 14.4 0 0 cm /Hers Do Q 1 g 0 0 14 14 re f",
        b"0 0 1 1 re W n 14.4 0 0 14.4 0 0 cm /Hers Do",
        b"14.4 0 0 99 0 14 cm /Hers Do",
    ],
    ids=["under another", "painted over", "clipped", "off the page"],
)
def test_what_does_not_show_on_a_page_is_not_kept(page):
    (picture,) = pictures(keep_only(pdf(page), {1}))
    assert picture.startswith(b"\xff\xd8")


@pytest.mark.parametrize(
    ("mode", "compression", "dpi"),
    [("1", "group4", (204, 98)), ("L", "tiff_lzw", (300, 300)), ("P", "raw", (600, 600))],
)
def test_a_tiff_keeps_the_pixels_of_its_other_pages_and_no_tags(mode, compression, dpi):
    hers, his = (Image.frombytes("L", (60, 60), each).convert(mode) for each in (HERS, HIS))
    options = {"compression": compression, "dpi": dpi, "description": "Quillfeather", "tiffinfo": {700: HERS}}
    his.save(file := BytesIO(), "TIFF", save_all=True, append_images=[hers, his], **options)
    kept = keep_only(file.getvalue(), {0, 2})
    assert b"Quillfeather" not in kept
    assert open_file(kept, "batch.tif").page_count == 3
    assert drawn(kept, 0) == drawn(kept, 2) == drawn(file.getvalue(), 2)
    assert set(drawn(kept, 1)[1]) == {255}
