import math
import struct
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest
from docx.shared import Inches, Pt
from PIL import Image, ImageDraw, ImageFilter, ImageStat
from word_files import add_table, document, embed, lines, pages, paragraph, report, saved, snippet, suggested

from abstractor.reading.formats.blanking import keep_only
from abstractor.reading.formats.files import open_file, render_page
from abstractor.reading.formats.word.drawings import metafile_has_text
from abstractor.reading.formats.word.pictures import shows_only_pictures
from abstractor.reading.page import Method, Page
from abstractor.study.storage.connecting import connect
from abstractor.study.storage.schema import upgrade_script


def drawing(draw, size=(420, 130), paper="white"):
    draw(ImageDraw.Draw(image := Image.new("RGB", size, paper)))
    image.save(file := BytesIO(), "PNG")
    return file


def signature():
    stroke = [
        (20 + at * 1.2 + 18 * math.sin(at / 4), 65 + 40 * math.sin(at / 7) * math.cos(at / 31)) for at in range(300)
    ]
    return drawing(lambda pen: pen.line(stroke, "navy", 3))


def logo():
    return drawing(lambda pen: pen.ellipse((10, 10, 120, 120), "teal"), (130, 130))


@pytest.mark.parametrize(
    "look", [{"letters": 10}, {"letters": 160, "kind": "JPEG"}, {"kind": "GIF", "paper": "navy", "ink": "white"}]
)
def test_a_value_in_a_small_picture_stands_beside_its_label(look):
    made = report()
    line = made.add_paragraph("Estrogen receptor:")
    line.add_run().add_picture(snippet("Negative", **look), height=Pt(11))
    made.add_paragraph("Progesterone receptor: Positive")
    found = suggested(made)
    assert (found["er"], found["pr"]) == (("negative", False), ("positive", False))


def test_pictures_keep_their_cells_and_their_words_can_be_shown():
    table = add_table(made := document(), ("ER", "", "90%"), ("PR", "", "5%"))
    for row, text in enumerate(("Positive", "Weak")):
        table.cell(row, 1).paragraphs[0].add_run().add_picture(snippet(text), Inches(0.8))
    (page,) = pages(made)
    assert page.text == "ER  Positive     90%\nPR  Weak         5%\n"
    assert shows_only_pictures(page)
    image = render_page(saved(made), 0, page, 2).convert("L")
    assert [word.span.of(page.text) for word in page.words] == ["Positive", "Weak"]
    for box in (word.box for word in page.words):
        place = box.left * image.width, box.top * image.height, box.right * image.width, box.bottom * image.height
        assert ImageStat.Stat(image.crop(place)).mean[0] < 235


def test_lines_in_a_picture_and_a_label_in_the_header_are_read():
    made = document(paragraph("Before"))
    made.add_picture(snippet("ER: positive\nHER2: negative", 14), Inches(1))
    made.add_paragraph("After")
    made.sections[0].header.paragraphs[0].add_run().add_picture(snippet("MRN: 7001234"), Inches(1))
    assert lines(made) == ["MRN: 7001234", "Before", "ER: positive", "HER2: negative", "After"]


def test_logos_and_signatures_change_no_field():
    made = report(paragraph("Estrogen receptor: Positive"), paragraph(""))
    plain = suggested(made)
    made.paragraphs[0].insert_paragraph_before().add_run().add_picture(logo(), Inches(2.2))
    made.add_paragraph("Signed by: ").add_run().add_picture(signature(), Inches(4))
    made.sections[0].header.paragraphs[0].add_run().add_picture(logo(), Inches(4))
    assert suggested(made) == plain


@pytest.mark.parametrize("picture", [logo, signature])
def test_an_answer_in_a_picture_that_cannot_be_read_is_marked(picture):
    made = report()
    made.add_paragraph("Lymphovascular invasion: ").add_run().add_picture(picture(), Inches(0.5))
    found = suggested(made)
    assert (found["lymphovascular_invasion"][1], found["tumour_size_mm"]) == (True, ("18", False))


def test_a_line_of_print_that_cannot_be_read_marks_the_empty_fields():
    blurred = Image.open(snippet("Estrogen receptor: negative. HER2: amplified", 20)).filter(
        ImageFilter.GaussianBlur(4)
    )
    blurred.save(file := BytesIO(), "PNG")
    (made := report()).add_picture(file, Inches(5))
    assert suggested(made)["er"] == ("", True)


def test_a_drawing_is_known_to_hold_text():
    def drawn(*kinds):
        return struct.pack("<II32x4s", 1, 44, b" EMF") + b"".join(struct.pack("<II", kind, 8) for kind in kinds)

    assert [metafile_has_text(data) for data in (drawn(54, 84, 14), drawn(54, 14), b"")] == [True, False, False]


def test_a_file_in_an_earlier_study_keeps_its_pages():
    made = document()
    made.add_picture(logo(), Inches(1))
    embed(made, b"<p>One<p style='page-break-before:always'>Two<p style='page-break-before:always'>Three")
    for grey, inches in ((100, 1), (200, 8)):
        made.add_picture(drawing(lambda pen: None, paper=(grey,) * 3), Inches(6), Inches(inches))
    with closing(connect(":memory:")) as db:
        db.executescript(upgrade_script(0, 2))
        db.executemany("INSERT INTO files VALUES (NULL, '', ?, '', ?)", [("a", saved(made)), ("b", b"%PDF-")])
        db.executescript(upgrade_script(2))
        stored, other = (content for (content,) in db.execute("SELECT content FROM files"))
    assert other == b"%PDF-"
    assert stored.endswith(ZipFile(BytesIO(stored)).comment or b"no comment")
    assert open_file(stored, "a.docx").page_count == 3

    def greys(content):
        shown = (render_page(content, index, Page("", method=Method.SCAN), 0.2) for index in (1, 2))
        return [image.getpixel((5, 5))[0] for image in shown]

    assert greys(stored) == [100, 200]
    assert greys(keep_only(stored, {2})) == [255, 200]
