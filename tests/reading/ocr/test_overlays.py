import math

import numpy as np
import pytest
from paper import FONT, pdf, printed, read, typed
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from abstractor.codebook.loading import load_codebook
from abstractor.extraction.extract import Extractor
from abstractor.pipeline import suggest
from abstractor.reading.layers import CorrectedText
from abstractor.similarity.vectors import Vectors

HEAD = ["FINAL DIAGNOSIS", "Left breast, lumpectomy: invasive ductal carcinoma."]
FINDINGS = [
    *HEAD,
    "Tumor size: 1.8 cm",
    "Histologic grade: 2",
    "Lymphovascular invasion: Not identified",
    "Number of lymph nodes examined: 13",
    "Estrogen receptor: Positive",
]


def lines_of(page):
    return [" ".join(line.split()) for line in page.text.splitlines() if line]


def doubted_lines(page):
    return {page.text.count("\n", 0, doubt.span.start) for doubt in CorrectedText([page]).doubts}


def place(lines, row, words):
    """Their left and right, and the height of the middle of their small letters."""
    left = 80 + FONT.getlength(lines[row][: lines[row].index(words)])
    return left, left + FONT.getlength(words), 100 + 44 * row + 20


def wave(left, right, y):
    return [[(x, y + 3 * math.sin(x / 7)) for x in np.arange(left - 4, right + 4)]]


STRIKES = {
    "single": lambda left, right, y: [[(left, y), (right, y)]],
    "double": lambda left, right, y: [[(left - 4, y + d), (right + 4, y + d)] for d in (-4, 3)],
    "slanted": lambda left, right, y: [[(left - 4, y + 6), (right + 4, y - 9)]],
    "wavy": wave,
    "crossed": lambda left, right, y: [[(left - 4, y - 2 + d), (right + 4, y - 2 - d)] for d in (-14, 14)],
    "zigzag": lambda left, right, y: [[(x, y - 2 + 12 * (-1) ** n) for n, x in enumerate(np.arange(left, right, 6))]],
}


def test_struck_out_words_give_way_to_their_corrections():
    lines = [*HEAD, *(f"Margin, {kind}:  Negative  Positive" for kind in STRIKES)]
    image = printed(lines)
    for row, strokes in enumerate(STRIKES.values(), len(HEAD)):
        for stroke in strokes(*place(lines, row, "Negative")):
            ImageDraw.Draw(image).line(stroke, 0, 2)
    assert lines_of(read(image)) == [*HEAD, *(f"Margin, {kind}: Positive" for kind in STRIKES)]


def test_a_strike_leaves_no_gap_in_a_sentence_and_shows_where_no_answer_is_left():
    lines = [*HEAD, "There is invasive lobular ductal carcinoma.", "Necrosis: Present", "Margins are not involved."]
    image = printed(lines)
    for row, words in ((2, "lobular"), (3, "Present"), (4, lines[4])):
        ImageDraw.Draw(image).line(STRIKES["single"](*place(lines, row, words))[0], 0, 2)
    assert read(image).text.splitlines()[2:] == ["There is invasive ductal carcinoma.", "Necrosis: [struck out]"]


def test_short_words_and_lone_figures_are_struck_out_too():
    lines = [*HEAD, "Grade:  3  2", "Nodes examined:  12  14", "There is  no  necrosis, 4 mm, HER2 3 + 4"]
    image = printed(lines)
    for row, words in ((2, "3"), (3, "12"), (4, "no")):
        left, right, y = place(lines, row, words)
        ImageDraw.Draw(image).line([(left - 1, y - 1), (right + 1, y - 1)], 0, 2)
    assert lines_of(read(image))[2:] == ["Grade: 2", "Nodes examined: 14", "There is necrosis, 4 mm, HER2 3 + 4"]


def test_a_correction_above_takes_the_place_and_an_unreadable_one_leaves_a_gap():
    lines = [*HEAD, "", "Tumor size: 2.5 cm", "", "Nodes examined: eleven"]
    image = printed(lines)
    pen = ImageDraw.Draw(image)
    left, right, y = place(lines, 3, "2.5 cm")
    pen.line([(left - 3, y), (right + 3, y)], 0, 2)
    pen.text((left + 10, y - 56), "1.5 cm", font=FONT, fill=0)
    left, right, y = place(lines, 5, "eleven")
    pen.line([(left - 3, y), (right + 3, y)], 0, 2)
    pen.line([(right + 30 + k + 12 * math.cos(k / 2), y + 20 * math.sin(k / 3)) for k in range(60)], 0, 2)
    page = read(image)
    assert lines_of(page)[2] == "Tumor size: 1.5 cm"
    assert "eleven" not in page.text
    assert len(doubted_lines(page)) == 2


def test_rules_blanks_dashes_and_a_streak_delete_nothing():
    lines = [*FINDINGS, "Cassettes A1-A4 - see the comment + 3+"]
    image = printed(lines)
    pen = ImageDraw.Draw(image)
    for row, words in ((0, lines[0]), (2, "1.8 cm"), (6, "Positive")):
        left, right, y = place(lines, row, words)
        pen.line([(left - 3, y + 8), (right + 60, y + 8)], 0, 2)
    pen.line([(0, y := place(lines, 4, "Not")[2]), (image.width, y)], 0, 1)
    pen.rectangle((60, 225, 900, 268), outline=0, width=2)
    assert [line.replace("-", " ").split() for line in lines_of(read(image))] == [
        line.replace("-", " ").split() for line in lines
    ]


def test_circled_boxed_and_underlined_options_are_ticked():
    lines = [
        *HEAD,
        "ER:  Negative  /  Positive",
        "Grade:   1    2    3",
        "Necrosis   Yes   No",
        "Margins:",
        "Involved",
        "Clear",
    ]
    image = printed(lines)
    pen = ImageDraw.Draw(image)
    left, right, y = place(lines, 2, "Positive")
    pen.arc((left - 13, y - 24, right + 13, y + 19), 20, 350, 0, 2)
    left, right, y = place(lines, 3, "2")
    pen.rectangle((left - 10, y - 20, right + 10, y + 16), outline=0, width=2)
    for row, words in ((4, "No"), (7, "Clear"), (1, "ductal")):
        left, right, y = place(lines, row, words)
        pen.line([(left, y + 12), (right, y + 13)], 0, 2)
    assert lines_of(read(image))[1:] == [
        HEAD[1],
        "ER: [ ] Negative [X] Positive",
        "Grade: [ ] 1 [X] 2 [ ] 3",
        "Necrosis [ ] Yes [X] No",
        "Margins:",
        "[ ] Involved",
        "[X] Clear",
    ]


def test_lines_drawn_on_a_digital_page():
    lines = ["Tumor size: 2.5 cm 1.5 cm", "Grade: 3 2", "ER: Negative / Positive", "Number of lymph nodes: 12 13"]
    text = "".join(typed(40, 240 - 20 * row, line) for row, line in enumerate(lines))
    drawn = [(100.5, 133.5, 243), (76.7, 82.8, 223), (114, 152.5, 198), (162.9, 175.1, 183)]
    page = read(pdf(text + "".join(f"0.6 w {left} {y} m {right} {y} l S\n" for left, right, y in drawn)))
    assert lines_of(page) == [
        "Tumor size: 1.5 cm",
        "Grade: 2",
        "ER: [ ] Negative [X] Positive",
        "Number of lymph nodes: 13",
    ]


def test_words_typed_over_on_a_digital_page():
    text = typed(40, 240, "Left breast") + typed(40, 220, "ER: Negative Positive") + typed(61.4, 220, "xxxxxxxx")
    assert lines_of(read(pdf(text + typed(40, 200, "MRN: XXXX")))) == ["Left breast", "ER: Positive", "MRN: XXXX"]


def overprinted(words, size, tone, *, is_opaque=False):
    layer = Image.new("L", (1200, 800), 255)
    ImageDraw.Draw(layer).text((330, 270), words, tone, ImageFont.load_default(size), "mm", stroke_width=size // 30)
    layer = layer.rotate(15, center=(330, 270), fillcolor=255)
    if is_opaque:
        return Image.composite(layer, printed(FINDINGS), layer.point(lambda level: 255 * (level < 255)))
    return ImageChops.multiply(printed(FINDINGS), layer)


@pytest.mark.parametrize("tone", [110, 200])
def test_print_is_read_through_a_watermark(tone):
    page = read(overprinted("COPY", 190, tone).filter(ImageFilter.GaussianBlur(0.6)))
    assert (lines_of(page), CorrectedText([page]).problems) == (FINDINGS, ())


def blacked_out(lines, row, words):
    image, (left, right, y) = printed(lines), place(lines, row, words)
    ImageDraw.Draw(image).rectangle((left - 3, y - 18, right + 3, y + 14), 0)
    return image


@pytest.mark.parametrize(
    "make",
    [
        lambda: overprinted("RECEIVED\n21 MAR 2023", 56, 40),
        lambda: overprinted("VOID", 70, 150, is_opaque=True),
        lambda: blacked_out(FINDINGS, 4, FINDINGS[4]),
    ],
    ids=["stamp", "opaque watermark", "black highlighter"],
)
def test_hidden_lines_are_shown_and_no_field_is_wrong_or_empty_without_a_mark(make):
    text = CorrectedText([read(make())])
    assert text.problems == ("Page 1 has print that cannot be read, shown in the text as [obscured]",)
    (row,) = suggest(Extractor(load_codebook("breast-pathology"), Vectors()), text)
    right = {"tumour_size_mm": "18", "histologic_grade": "2", "lymphovascular_invasion": "absent", "er": "positive"}
    for key, value in right.items():
        assert row.suggestions[key].value == value or row.suggestions[key].reasons_to_check
    assert not row.suggestions["histologic_type"].reasons_to_check
    assert CorrectedText(text.pages, text.after_edit(text.text.replace("[obscured]", ""))).problems == ()


def test_a_blacked_out_line_under_a_heading_is_shown():
    lines = [*HEAD, "", "", *FINDINGS[2:]]
    assert lines_of(read(blacked_out(lines, 1, HEAD[1])))[:2] == [HEAD[0], "[obscured]"]


def test_a_name_that_is_blacked_out_hides_no_finding():
    lines = [*FINDINGS, "The margin was discussed with Dr. Madeupton"]
    assert CorrectedText([read(blacked_out(lines, 7, "Madeupton"))]).problems == ()


@pytest.mark.parametrize("size", [48, 72])
def test_large_letters_are_no_tick_boxes(size):
    image = printed(["", "", "", *FINDINGS])
    font, x = ImageFont.load_default(size), 80
    for letter in "BLOOD GOOD node score":
        ImageDraw.Draw(image).text((x, 90), letter, font=font, fill=0)
        x += 0.72 * size
    assert "[" not in read(image).text


@pytest.mark.parametrize(("top", "is_logo"), [(88, True), (220, False)])
def test_a_logo_hides_no_finding_but_a_sticker_among_the_findings_does(top, is_logo):
    head = [[(200, "Invented Hospital")], [(200, "Surgical pathology laboratory")]]
    image = printed([*head, *([(200, line)] for line in FINDINGS)], (1200, 1200))
    left = 85 if is_logo else 250
    ImageDraw.Draw(image).rectangle((left, top, left + 90, top + 90), 0)
    ImageDraw.Draw(image).rectangle((left + 35, top + 15, left + 55, top + 75), 255)
    ImageDraw.Draw(image).rectangle((left + 15, top + 35, left + 75, top + 55), 255)
    assert ("[obscured]" not in read(image).text) == is_logo
