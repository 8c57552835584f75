import pytest
from paper import REPORT, pdf, printed, read, stream, typed, word_box

from abstractor.reading.formats.files import render_page
from abstractor.reading.page import Method

WHOLE_PAGE = "q 432 0 0 288 0 0 cm /Im1 Do Q\n"


def test_typed_text_keeps_its_columns_indentation_and_gaps():
    rows = [(40, 240, "Size"), (200, 240, "1.5 cm"), (40, 226, "Lymphovascular invasion"), (200, 226, "Absent")]
    page = read(pdf("".join(typed(*row) for row in [*reversed(rows), (62, 212, "see note"), (40, 170, "Comment")])))
    lines = page.text.splitlines()
    assert page.method is Method.DIGITAL
    assert lines[0].index("1.5 cm") == lines[1].index("Absent") > len("Lymphovascular invasion ")
    assert lines[2:] == ["    see note", "", "Comment"]


def test_a_long_label_that_nearly_reaches_its_column_stays_apart_from_it():
    rows = [
        (40, 240, "Size of the tumor"),
        (159, 240, "12 mm"),
        (40, 226, "Distance to the margin"),
        (159, 226, "3 mm"),
    ]
    assert read(pdf("".join(typed(*row) for row in rows))).text.splitlines()[1] == "Distance to the margin  3 mm"


@pytest.mark.parametrize("cover", ["0 g", "1 g"], ids=["black", "white"])
def test_text_under_a_redaction_box_stays_hidden(cover):
    page = read(
        pdf(typed(40, 200, "Name:") + typed(80, 200, "Jill Quigley-Smith, 1961") + f"{cover} 78 196 130 14 re f")
    )
    assert page.text == "Name:\n"


def test_white_text_on_a_black_bar_is_read():
    assert read(pdf("0 g 30 194 300 20 re f\n" + typed(40, 200, "FINAL DIAGNOSIS", "1 g"))).text == "FINAL DIAGNOSIS\n"


def test_a_raised_footnote_is_not_part_of_the_number():
    assert read(pdf(typed(40, 200, "Nodes 12) Tj 4 Ts /F1 7 Tf (3").replace("\\", ""))).text == "Nodes 12 3\n"


def test_a_hidden_layer_is_not_trusted_and_a_typed_header_does_not_stop_ocr():
    hidden = typed(30, 200, "Tumor size: 71 mm", "3 Tr")
    page = read(pdf(WHOLE_PAGE + hidden + typed(30, 270, "Copy for the registry"), image=printed()))
    assert page.method is Method.SCAN
    assert [line.strip() for line in page.text.splitlines() if line] == ["Copy for the registry", *REPORT]


def test_a_picture_of_text_on_a_typed_page_is_read():
    picture = printed(["Ki-67 index: 23%"], size=(500, 200))
    page = read(pdf(typed(40, 220, "Results follow.") + "q 180 0 0 72 11 120 cm /Im1 Do Q", image=picture))
    assert page.text.split() == ["Results", "follow.", "Ki-67", "index:", "23%"]


def test_filled_form_fields_and_their_tick_boxes_count():
    def widget(rectangle, appearance, entries):
        return f"<< /Type /Annot /Subtype /Widget /F 4 /Rect [{rectangle}] /AP << /N {appearance} >> {entries} >>"

    form = "/Subtype /Form /Resources << /Font << /F1 3 0 R >> >> /BBox "
    objects = [
        widget("100 196 200 212", "8 0 R", "/FT /Tx /T (size) /V (23 mm)"),
        widget("40 168 52 180", "<< /Yes 9 0 R /Off 10 0 R >>", "/FT /Btn /T (left) /V /Off /AS /Off"),
        widget("140 168 152 180", "<< /Yes 9 0 R /Off 10 0 R >>", "/FT /Btn /T (right) /V /Yes /AS /Yes"),
        stream(typed(2, 4, "23 mm"), form + "[0 0 100 16]"),
        stream("0.5 0.5 11 11 re S " + typed(2.4, 2, "X"), form + "[0 0 12 12]"),
        stream("0.5 0.5 11 11 re S", form + "[0 0 12 12]"),
    ]
    fields = "[5 0 R 6 0 R 7 0 R]"
    labels = typed(40, 200, "Tumor size:") + typed(57, 170, "Left") + typed(157, 170, "Right")
    page = read(
        pdf(labels, objects=objects, page_extra=f"/Annots {fields}", catalog_extra=f"/AcroForm << /Fields {fields} >>")
    )
    assert " ".join(page.text.split()) == "Tumor size: 23 mm [ ] Left [X] Right"


@pytest.mark.parametrize(("rotation", "matrix"), [(0, ""), (90, "0 1 -1 0 288 0 cm "), (90, ""), (180, "")])
def test_boxes_lie_on_the_words_however_the_page_is_turned(rotation, matrix):
    data = pdf(matrix + typed(40, 200, "The deep margin is free of tumor"), page_extra=f"/Rotate {rotation}")
    page = read(data)
    assert page.text == "The deep margin is free of tumor\n"
    image, box = render_page(data, 0, page, 2).convert("L"), word_box(page, "margin")
    corners = box.left * image.width, box.top * image.height, box.right * image.width, box.bottom * image.height
    assert image.crop(corners).getextrema()[0] < 100


def test_a_thin_rule_parts_two_close_cells():
    page = read(pdf(typed(40, 200, "Nodes") + "73 195 0.5 16 re f\n" + typed(76, 200, "12 of 14 are involved")))
    assert (page.text, page.method) == ("Nodes  12 of 14 are involved\n", Method.DIGITAL)


def test_a_huge_picture_costs_its_page_and_is_not_unpacked():
    data = pdf("q 432 0 0 288 0 0 cm /Im1 Do Q", typed(40, 200, "Second page"))
    data = data.replace(b"/Subtype /Image /Width 1 /Height 1 ", b"/Subtype/Image/Width 20000/Height 20000")
    assert "too large a picture" in str(read(data).problem)
    assert read(data, 1).text == "Second page\n"
