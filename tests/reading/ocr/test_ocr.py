import re

import numpy as np
import pytest
from paper import FONT, REPORT, printed, read, saved, word_box
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from abstractor.reading.confidence import SURE_FIGURE, differ_in_value
from abstractor.reading.formats.files import render_page
from abstractor.reading.layers import CorrectedText
from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.ocr.engines.detection import Strip, StripWord
from abstractor.reading.ocr.engines.ink import find_blobs
from abstractor.reading.ocr.engines.recognition import Character
from abstractor.reading.ocr.forms.tick_boxes import mend_read_boxes
from abstractor.reading.ocr.words.numerals import with_lone_strokes, with_strokes_counted
from abstractor.reading.ocr.words.spacing import split_words
from abstractor.reading.ocr.words.strips import mend_strips
from abstractor.reasons import Misread


def lines_of(page):
    return [" ".join(line.split()) for line in page.text.splitlines() if line]


def doubted(page):
    corrected = CorrectedText([page])
    return [doubt.span.of(corrected.text) for doubt in corrected.doubts]


def scanned(image, blur=0.7, noise=12):
    random = np.random.default_rng(1)
    grey = np.asarray(image.filter(ImageFilter.GaussianBlur(blur)), float)
    return Image.fromarray((grey + random.normal(0, noise, grey.shape) > 165) & (random.random(grey.shape) > 0.0003))


@pytest.mark.parametrize(("turn", "tilt"), [(0, 0), (90, 1.5), (180, -4), (270, 9)])
def test_a_turned_tilted_speckled_page_is_read_and_shown_upright(turn, tilt):
    crooked = printed().rotate(-tilt, Image.Resampling.BICUBIC, fillcolor=255).rotate(-turn, expand=True)
    data = saved(scanned(crooked))
    page = read(data)
    assert "\n".join(lines_of(page)).lower() == "\n".join(REPORT).lower()
    assert (page.turn, page.tilt, page.problem) == (turn, pytest.approx(tilt, abs=0.4), None)
    shown, box = render_page(data, 0, page, 200 / 72), word_box(page, "2/11")
    edges = (
        box.left * shown.width - 6,
        box.top * shown.height - 6,
        box.right * shown.width + 6,
        box.bottom * shown.height + 6,
    )
    framed = Image.new("RGB", (400, 200), "white")
    framed.paste(shown.crop(edges), (100, 80))
    assert read(framed, turn=0).text == "2/11\n"


def test_a_person_can_set_the_way_up():
    page = read(printed(), turn=180)
    assert page.turn == 180
    assert "Tumor" not in page.text


def test_a_clean_page_raises_no_doubt():
    assert doubted(read(printed())) == []


def test_grey_print_on_shaded_coloured_paper():
    light = np.linspace(0.55, 0.95, 1200) * (0.45 + 0.55 * np.asarray(printed()) / 255)
    assert lines_of(read(Image.fromarray((light[..., None] * (255, 240, 190)).astype(np.uint8)))) == REPORT


def test_the_second_page_of_a_fax():
    first, second = (image.resize((1200, 400), Image.Resampling.BOX) for image in (printed([]), printed()))
    assert lines_of(read(saved(first, "TIFF", dpi=(200, 100), save_all=True, append_images=[second]), 1)) == REPORT


def test_a_ruled_table_with_a_black_heading_a_redaction_and_lone_digits():
    image = printed(
        ["", [(80, "Nodes examined"), (700, "7")], [(80, "Nodes involved"), (700, "0")], [(80, "Grade"), (700, "III")]]
    )
    draw = ImageDraw.Draw(image)
    draw.rectangle((60, 92, 900, 138), fill=0)
    draw.text((80, 100), "LYMPH NODES", font=FONT, fill=255)
    draw.rectangle((200, 236, 420, 264), fill=0)
    for y in (183, 227, 271):
        draw.line((60, y, 900, y), width=2)
    for x in (60, 660, 900):
        draw.line((x, 138, x, 271), width=2)
    page = read(image)
    assert lines_of(page) == ["LYMPH NODES", "Nodes examined 7", "Nodes involved 0", "Grade III"]
    assert len({line.rindex(" ") for line in page.text.splitlines()[1:]}) == 1


def test_typed_tick_boxes():
    rows = [
        [(80, "Side:"), (300, "[ ] Left"), (520, "[X] Right"), (760, "[  ] Both")],
        [(80, "Drain (a):"), (300, "(x) Yes"), (520, "( ) No")],
    ]
    page = read(scanned(printed(rows)))
    assert [line.lower() for line in lines_of(page)] == [
        "side: [ ] left [x] right [ ] both",
        "drain (a): [x] yes [ ] no",
    ]
    assert doubted(page) == []


def test_drawn_tick_boxes():
    image = printed(
        [[(125, label)] for label in ("Empty box", "Crossed box", "Ticked by pen", "Blotted out", "GOOD DOOR 800")]
    )
    draw = ImageDraw.Draw(image)
    for row in range(4):
        draw.rectangle((80, 104 + 44 * row, 104, 128 + 44 * row), outline=0, width=2, fill=0 if row == 3 else None)
    draw.line((80, 148, 104, 172), width=2)
    draw.line((80, 172, 104, 148), width=2)
    draw.line((83, 202, 91, 212, 113, 182), width=3)
    page = read(scanned(image.rotate(1.2, Image.Resampling.BICUBIC, fillcolor=255)))
    assert lines_of(page) == [
        "[ ] Empty box",
        "[X] Crossed box",
        "[X] Ticked by pen",
        "[X] Blotted out",
        "GOOD DOOR 800",
    ]
    assert [doubt.span.start for doubt in page.doubts] == [page.text.index("[X] Blotted")]


def test_boxes_that_only_the_recogniser_saw_are_doubted():
    words = mend_read_boxes([PlacedWord(text, 0, 0, 9, 9) for text in ("[", "]Left", "{x]", "Right", "[1]", "[", "13")])
    assert [(word.text, bool(word.doubt)) for word in words] == [
        ("[ ]", True),
        ("Left", False),
        ("[X]", True),
        ("Right", False),
        ("[1]", False),
        ("[ ]", True),
        ("3", True),
    ]


def test_a_decimal_point_that_the_scanner_lost_is_doubted():
    image = printed(["The tumor measures 2.5 cm and lies near the skin."])
    point = 80 + FONT.getlength("The tumor measures 2")
    ImageDraw.Draw(image).rectangle((point, 118, point + FONT.getlength("."), 135), fill=255)
    assert [text.replace(" ", "") for text in doubted(read(image))] == ["25"]


def test_a_roman_ratio_is_counted_and_an_unproven_one_doubted():
    ink = np.zeros((36, 90), np.uint8)
    ink[8:28, [15, 16, 22, 23, 43, 44, 50, 51, 57, 58]] = 1
    for row in range(8, 28):
        ink[row, 39 - row // 3 : 41 - row // 3] = 1
    read = StripWord("I/II", 15, 59, 1.0)
    assert with_strokes_counted(read, ink) == StripWord("II/III", 15, 59, 1.0, Misread.TWO_READINGS("II/III", "I/II"))
    ink[12:20, 15:59] = 1
    assert with_strokes_counted(read, ink).confidence < SURE_FIGURE


def test_an_unread_lone_stroke_is_a_doubted_numeral():
    ink = np.zeros((36, 60), np.uint8)
    ink[8:28, 29:31] = 1
    assert [(word.text, bool(word.doubt)) for word in with_lone_strokes([], ink)] == [("I", True)]


def test_small_print_on_a_full_page():
    image = Image.new("L", (1700, 2200), 255)
    for row, line in enumerate(REPORT * 2):
        ImageDraw.Draw(image).text((100, 100 + 19 * row), line, font=ImageFont.load_default(16), fill=0)
    assert [line.replace(" ", "") for line in lines_of(read(image))] == [line.replace(" ", "") for line in REPORT * 2]


def test_strokes_are_counted_in_a_roman_numeral():
    ink = np.zeros((36, 60), np.uint8)
    ink[8:28, [15, 16, 27, 28, 39, 40]] = 1
    (word,) = split_words([Character("I", 16, 1), Character("I", 38, 1)], ink)
    assert (word.text, str(word.doubt)) == ("III", '"III" may also be read as "II"')


@pytest.mark.parametrize(
    ("first", "second", "differ"),
    [
        ("1.5", "15", True),
        ("2 5", "25", True),
        ("2. 11", "2.11", True),
        ("5 mm", "5mm", False),
        ("<1", "1", True),
        ("3+", "3", True),
        ("0/3", "013", True),
        ("not", "hot", True),
        ("II", "III", True),
        ("pN0", "pNO", False),
        ("1.5", "1,5", False),
        ("margin", "margln", False),
    ],
)
def test_which_disagreements_matter(first, second, differ):
    assert differ_in_value(first, second) is differ


def test_a_blank_page_is_empty_and_no_problem():
    page = read(scanned(printed([])))
    assert (page.text, page.problem) == ("", None)


def test_a_thumbnail_is_shown_as_unread():
    assert "too small" in str(read(Image.new("L", (3, 2))).problem)


def test_a_photograph_does_not_pass_for_a_blank_page():
    blotches = Image.fromarray(np.random.default_rng(2).integers(30, 230, (12, 18), np.uint8))
    assert "photograph" in str(read(blotches.resize((1200, 800), Image.Resampling.BICUBIC)).problem)


def test_a_ruined_page_says_so():
    assert read(scanned(printed(REPORT * 2), blur=2.8, noise=40)).problem


def test_scribble_does_not_pass_for_a_blank_page():
    image, random = printed([]), np.random.default_rng(3)
    for x in range(80, 1100, 110):
        for y in range(100, 700, 70):
            ImageDraw.Draw(image).line([(x + 6 * step, y + random.integers(40)) for step in range(14)], width=2)
    assert read(image).problem


def test_a_close_ruled_table_keeps_its_cells_apart_and_in_columns():
    rows = [
        [(88, "Group"), (268, "Examined"), (408, "Positive")],
        [(88, "Sentinel"), (378, "3"), (408, "1")],
        [(88, "Axillary"), (320, "14"), (450, "2")],
    ]
    image = printed(rows)
    for x in (80, 260, 400, 520):
        ImageDraw.Draw(image).line((x, 94, x, 226), width=2)
    page = read(scanned(image.rotate(1, Image.Resampling.BICUBIC, fillcolor=255)))
    assert lines_of(page) == ["Group Examined Positive", "Sentinel 3 1", "Axillary 14 2"]
    columns = {tuple(gap.end() for gap in re.finditer(" {2,}", line)) for line in page.text.splitlines()}
    assert [len(starts) for starts in columns] == [2]


def test_a_typed_bar_is_a_gap_and_never_a_numeral():
    page = read(scanned(printed(["Nuclear grade | Low", "Nodes involved | 1 of 12 | Level I", "Margin | 4 mm"])))
    cells = [re.split(" {2,}", line) for line in page.text.splitlines()]
    assert cells == [["Nuclear grade", "Low"], ["Nodes involved", "1 of 12", "Level I"], ["Margin", "4 mm"]]


def test_thin_letters_are_no_bars():
    lines = ["muscularis and lamina propria", "muscularis and lamina propria", "Level I and zone I are clear"]
    assert lines_of(read(printed([*lines, "Margin | 4 mm"])))[:3] == lines


def test_leaders_are_a_gap_and_lend_no_point_to_the_value():
    page = read(scanned(printed(["Closest margin..................5 mm", "Received on 3.4.2019 in formalin"])))
    assert re.split(" {2,}|\n+", page.text.strip()) == ["Closest margin", "5 mm", "Received on 3.4.2019 in formalin"]


def test_round_buttons_are_ticks_and_the_letter_o_is_not():
    image = printed([[(80, "Side:"), (340, "Left"), (560, "Right")], "Blocks O and P hold 0 nodes"])
    for x in (300, 520):
        ImageDraw.Draw(image).ellipse((x, 104, x + 24, 128), outline=0, width=2)
    ImageDraw.Draw(image).ellipse((526, 110, 538, 122), fill=0)
    assert lines_of(read(scanned(image))) == ["Side: [ ] Left [X] Right", "Blocks O and P hold 0 nodes"]


def test_a_figure_that_is_larger_than_the_print_may_be_handwritten():
    image = printed([*REPORT, "", "Nodes examined:"])
    ImageDraw.Draw(image).text((420, 340), "16", font=ImageFont.load_default(52), fill=0)
    assert [str(doubt.reason) for doubt in read(image).doubts] == ['"16" may be handwritten']


def test_sloping_lines_do_not_swallow_each_other():
    strips = [Strip(600, y, 1100, 28, slope=-1.4) for y in (100, 127)]
    paper = np.zeros((300, 1200), np.uint8)
    assert len(mend_strips(strips, ~paper, find_blobs(paper))) == 2


def on_ink(text, gaps):
    """Blocks for characters, with a blank of so many pixels in front of each."""
    ink, characters, x = np.zeros((32, 400), np.uint8), [], 0
    for character, gap in zip(text, gaps, strict=True):
        width, rows = (
            (3, slice(21, 24)) if character in ".," else (2, slice(8, 11)) if character == "'" else (11, slice(8, 24))
        )
        x += gap
        if character != " ":
            ink[rows, x : x + width] = 1
            ink[10:22, x + 3 : x + width - 3] = 0
        characters.append(Character(character, x + width / 2, 1))
        x += width
    return " ".join(word.text for word in split_words(characters, ink))


def test_a_point_is_decimal_only_midway_between_its_digits():
    assert on_ink("B2.3", [9, 3, 3, 3]) == "B2.3"
    assert on_ink("B2.3", [9, 3, 3, 16]) == "B2. 3"


def test_specks_are_no_punctuation():
    assert on_ink("9 'of 9", [9, 0, 3, 3, 3, 0, 3]) == "9 of 9"
    assert on_ink("'of'", [9, 3, 3, 3]) == "'of'"
    assert on_ink("ink,", [9, 3, 3, 3]) == "ink."


def test_an_asterisk_in_brackets_is_a_tick():
    rows = [[(80, "Drain:"), (300, "( ) Yes"), (520, "(*) No")], [(80, "Clips:"), (300, "(*) Yes"), (520, "( ) No")]]
    assert re.findall(r"\[.\]", read(printed(rows)).text) == ["[ ]", "[X]", "[X]", "[ ]"]


@pytest.mark.parametrize(("is_italic", "expected"), [(False, "/"), (True, "I")])
def test_a_leaning_stroke_is_a_slash_unless_all_the_print_leans(is_italic, expected):
    strip = Image.new("L", (120, 40))
    lean = 7 * is_italic
    for foot, head in ((10, 10 + lean), (22, 22 + lean), (60, 67)):
        ImageDraw.Draw(strip).line((foot, 31, head, 9), 1, 3)
    assert with_strokes_counted(StripWord("I", 58, 70, 0.8), np.array(strip)).text == expected


def test_punched_holes_in_the_margin_are_no_figures():
    page = printed(REPORT).convert("L")
    for top in (60, 170):
        ImageDraw.Draw(page).chord((page.width - 70, top, page.width - 20, top + 50), 270, 90, fill=0)
        ImageDraw.Draw(page).ellipse((page.width - 70, top, page.width - 20, top + 50), outline=0)
    assert re.findall(r"\d+", read(saved(page)).text) == re.findall(r"\d+", " ".join(REPORT))


def test_a_figure_that_stands_alone_in_a_column_is_read():
    figures, image, font = list("032902390023"), Image.new("L", (1200, 800), 255), ImageFont.load_default(20)
    for row, figure in enumerate(figures):
        for x, text in ((80, "Number of lymph nodes:"), (800, figure)):
            ImageDraw.Draw(image).text((x, 80 + 46 * row), text, font=font, fill=0)
    page = read(image.filter(ImageFilter.GaussianBlur(0.8)).point(lambda level: 255 * (level > 160)))
    assert [line.split()[-1] for line in lines_of(page)] == figures
