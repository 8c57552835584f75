from io import BytesIO

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageDraw

from abstractor.reading.formats.blanking import keep_only
from abstractor.reading.formats.files import open_file, render_page
from abstractor.reading.page import Method, Page


def bundle(kind):
    pages = [Image.new("RGB", size, "white") for size in ((850, 1100), (850, 1100), (1100, 850))]
    for number, page in enumerate(pages):
        ImageDraw.Draw(page).rectangle((100 + 200 * number, 100, 200 + 200 * number, 300), "red" if number else "black")
    pages[0].save(saved := BytesIO(), kind, save_all=True, append_images=pages[1:], dpi=(100, 100))
    return saved.getvalue()


def drawn(data, index):
    return np.asarray(render_page(data, index, Page("", method=Method.SCAN), 1), dtype=float)


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_the_other_pages_keep_their_place_and_looks(kind):
    before = bundle(kind)
    after = keep_only(before, {0, 2})
    assert open_file(after, "bundle").page_count == 3
    assert drawn(after, 1).min() == 255
    for index in (0, 2):
        assert np.abs(drawn(after, index) - drawn(before, index)).mean() < 0.5

    again = keep_only(after, {2})
    assert (drawn(again, 2) == drawn(after, 2)).all()
    assert drawn(again, 0).min() == 255
    if kind == "PDF":
        assert again.count(b"DCTDecode") == 1
        with pdfium.PdfDocument(again) as document:
            assert [len(list(page.get_objects())) for page in document] == [0, 0, 1]
