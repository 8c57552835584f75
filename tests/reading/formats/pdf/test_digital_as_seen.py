"""A digital page gives what a person sees on it, whatever its file says."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paper import pdf, read, stream, typed, word_box
from PIL import Image, ImageDraw, ImageFont

from abstractor.reading.formats.files import open_file, prepare_page, render_page
from abstractor.reading.layers import CorrectedText
from abstractor.reading.page import Method, Page
from abstractor.reasons import PageProblem

LINES = [
    "Invasive ductal carcinoma of the left breast",
    "Tumor size: 38 mm",
    "Distance from closest margin: <2 mm",
    "Lymph nodes involved: 6 of 19",
    "Estrogen receptor: Positive",
    "Vascular invasion: Not identified",
    "Signed by the staff pathologist, >50 slides",
]
BODY = "".join(typed(40, 250 - 20 * number, line) for number, line in enumerate(LINES))
OVER_POSITIVE = "131 166 176 181"
FORM = "/Subtype /Form /Resources << /Font << /F1 3 0 R >> /ExtGState << /Half << /ca 0.4 >> >> >> /BBox [0 0 432 288]"


def lines(page):
    return [" ".join(line.split()) for line in page.text.splitlines() if line]


def but(number, line):
    return [*LINES[:number], line, *LINES[number + 1 :]]


def is_quick(data):
    return isinstance(prepare_page(open_file(data, ""), 0), Page)


def see_through(data):
    return data.replace(b"/XObject <<", b"/ExtGState << /Through << /BM /Multiply >> >> /XObject <<")


def annotated(*annotations, content=BODY, objects=(), catalog_extra=""):
    listed = " ".join(f"<< /Type /Annot /F 4 {entries} >>" for entries in annotations)
    return pdf(content, objects=objects, page_extra=f"/Annots [{listed}]", catalog_extra=catalog_extra)


def with_looks(kind, drawing, edges=OVER_POSITIVE):
    looks = stream(drawing, FORM.replace("0 0 432 288", edges))
    return annotated(f"/Subtype /{kind} /Rect [{edges}] /AP << /N 5 0 R >>", objects=[looks])


def mapped(claims, content=BODY, glyphs=""):
    """The font says that each key's glyph is its value. `glyphs` are the font's /Differences."""
    table = {chr(code): chr(code) for code in range(32, 127)} | claims
    pairs = " ".join(f"<{ord(code):02x}> <{text.encode('utf-16-be').hex()}>" for code, text in table.items())
    cmap = f"1 begincodespacerange <00> <ff> endcodespacerange {len(table)} beginbfchar {pairs} endbfchar"
    font = f"<< /Subtype /Type1 /BaseFont /Helvetica /ToUnicode 6 0 R /Encoding << /Differences [{glyphs}] >> >>"
    form = stream(content, FORM.replace("/F1 3 0 R", "/F1 5 0 R /F2 3 0 R"))
    return pdf("/Im1 Do", objects=[font, stream(cmap), form]).replace(b"/Im1 4 0 R", b"/Im1 7 0 R")


@pytest.mark.parametrize(
    "claims",
    [
        {"3": "8", "8": "3"},
        {"6": "9"},
        {"<": ">"},
        {"<": ">", ">": "<"},
        {"8": " "},
        {"8": "\ue038"},
        {"3": "§"},
        {"v": "w"},
        {"e": "€"},
        {chr(code): chr(code + 1) for code in range(97, 122)},
        {chr(code): chr(code - 97 + 0x430) for code in range(97, 123)},
        {chr(code): chr(code + 0x4E00) for code in range(33, 127)},
    ],
    ids=lambda claims: ascii(next(iter(claims.items()))),
)
def test_a_wrong_font_map_gives_way_to_the_picture(claims):
    assert lines(read(pdf(BODY))) == LINES  # so that the same glyphs are already known by their right names
    assert lines(read(mapped(claims))) == LINES


def test_a_point_that_is_called_a_comma_is_read_as_a_point():
    content = BODY + typed(40, 100, "Quickly judged.") + typed(40, 80, "Size: 1.250 cm")
    assert lines(read(mapped({".": ","}, content)))[-1] == "Size: 1.250 cm"


def test_one_wrong_font_leaves_the_others_text_exact():
    page = read(mapped({"1": "7", "4": "2"}, BODY.replace("/F1", "/F2") + typed(40, 90, "Mitoses: 14")))
    assert (lines(page), page.method) == ([*LINES, "Mitoses: 14"], Method.DIGITAL)
    assert [doubt.span.of(page.text) for doubt in page.doubts] == ["14"]


@pytest.mark.parametrize("claim", ["fi", "\ufb01", "f", "Ɵ", "O", " ", "\0", "\ue001", "ß", "?"], ids=ascii)
def test_a_ligature_is_read_however_it_is_mapped(claim):
    page = read(mapped({"\1": claim}, BODY.replace("fi", "\1"), "1 /fi"))
    assert lines(page) == LINES


@pytest.mark.parametrize("box", ["/MediaBox [0 0 595 842]", "/MediaBox [-50 -600 900 300] /CropBox [20 60 400 280]"])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_page_that_inherits_its_size_is_read_whole_with_annotations(box, rotation):
    data = annotated("/Subtype /Link /Rect [40 70 90 80]", "/Subtype /Highlight /C [1 1 0] /Rect [40 226 90 240]")
    data = data.replace(b"/MediaBox [0 0 432 288]", b"").replace(
        b"/Count 1", f"/Count 1 {box} /Rotate {rotation}".encode()
    )
    page = prepare_page(open_file(data, ""), 0)
    assert lines(page) == LINES
    image, box = render_page(data, 0, page, 2).convert("L"), word_box(page, "slides")
    corners = box.left * image.width, box.top * image.height, box.right * image.width, box.bottom * image.height
    assert image.crop(corners).getextrema()[0] < 100


@pytest.mark.parametrize("kind", ["FreeText", "Square", "Widget", "Ink"])
def test_a_correction_takes_the_place_of_what_it_covers(kind):
    page = read(with_looks(kind, "1 g 0 0 432 288 re f 1 0 0 rg " + typed(132, 170, "Negative")))
    assert (lines(page), page.doubts, page.problem) == (but(4, "Estrogen receptor: Negative"), (), None)


def test_a_typed_note_without_an_appearance_is_read():
    page = read(annotated("/Subtype /FreeText /Rect [131 166 196 181] /C [1 1 0.8] /Contents (Negative)"))
    assert (lines(page), page.problem) == (but(4, "Estrogen receptor: Negative"), None)


def test_a_note_that_lets_the_old_text_show_through_casts_doubt_on_both():
    page = read(with_looks("FreeText", typed(132, 170, "Negative")))
    assert {doubt.span.of(page.text) for doubt in page.doubts} == {"Positive", "Negative"}


def test_whited_out_text_is_gone():
    page = read(annotated(f"/Subtype /Square /Rect [{OVER_POSITIVE}] /C [1 1 1] /IC [1 1 1]"))
    assert (lines(page), page.problem) == (but(4, "Estrogen receptor:"), None)


QUADS = f"/Rect [{OVER_POSITIVE}] /QuadPoints [131 181 176 181 131 166 176 166]"


@pytest.mark.parametrize(
    "data",
    [
        annotated(f"/Subtype /Square /Rect [{OVER_POSITIVE}] /IC [0 0 0]"),
        annotated(f"/Subtype /Square /Rect [{OVER_POSITIVE}] /C [1 1 0] /IC [1 1 0]"),
        annotated(f"/Subtype /Redact {QUADS}"),
        annotated(f"/Subtype /Highlight /C [0 0 0] {QUADS}"),
        annotated(f"/Subtype /Ink /C [0 0 1] /Rect [{OVER_POSITIVE}] /BS << /W 14 >> /InkList [[132 174 176 174]]"),
        with_looks("Stamp", "1 g 0 0 432 288 re f"),
        pdf("131 166 45 15 re f " + BODY),
        pdf("131 166 45 15 re f " + BODY.replace("Positive", "")),
    ],
    ids=["square", "yellow", "redact", "highlight", "ink", "stamp", "highlighter", "applied redaction"],
)
def test_covered_text_is_gone_and_shown_as_obscured(data):
    page = read(data)
    assert lines(page) == but(4, "Estrogen receptor: [obscured]")
    assert CorrectedText([page]).problems


@pytest.mark.parametrize(
    "data",
    [
        annotated(f"/Subtype /Highlight /C [0 1 0] {QUADS}"),
        annotated(
            f"/Subtype /Highlight /C [1 1 0] /AP << /N 5 0 R >> {QUADS}", objects=[stream("0 0 432 288 re f", FORM)]
        ),
        with_looks("Square", "/Half gs 1 0 0 rg 0 0 432 288 re f"),
        annotated(f"/Subtype /Square /Rect [{OVER_POSITIVE}] /IC [0 0 0] /F 32"),
        annotated("/Subtype /Text /Rect [140 166 160 186]"),
        annotated(f"/Subtype /Highlight /C [0 1 0] {QUADS} /Contents (Estrogen receptor: Positive)"),
        pdf("0 1 0 rg 131 166 45 15 re f 0 g " + BODY),
    ],
    ids=["highlight", "opaque looks", "tint", "not for view", "empty note", "copied words", "highlighter"],
)
def test_text_that_shows_through_is_kept(data):
    page = read(data)
    assert (lines(page), page.doubts, page.problem, is_quick(data)) == (LINES, (), None, True)


@pytest.mark.parametrize(
    "mark",
    [
        "BT 0.8 g /F1 70 Tf .8 .6 -.6 .8 60 110 Tm (DRAFT) Tj ET",
        "BT 0.3 g /F1 90 Tf 40 150 Td (COPY 2) Tj ET",
        "BT 0.85 g /F1 14 Tf 40 170 Td (Unofficial copy, not for the chart 123) Tj ET",
        "".join(
            f"BT 0.8 g /F1 11 Tf .8 .6 -.6 .8 {x} {y} Tm (COPY 1) Tj ET " for x in (40, 90) for y in (130, 160, 200)
        ),
        "/Through gs 0.6 g 60 120 m 200 250 l 220 240 l 80 110 l f 150 120 m 100 250 l 120 250 l 170 120 l f",
    ],
    ids=["slanted", "dark", "small", "tiled", "outlines"],
)
@pytest.mark.parametrize("order", ["{body} q {mark} Q", "q {mark} Q {body}"], ids=["over", "under"])
def test_a_watermark_stays_out_of_the_lines(mark, order):
    page = read(see_through(pdf(order.format(body=BODY, mark=mark))))
    assert lines(page) == LINES


@pytest.mark.parametrize("tilt", ["1 0 0 1", ".98 .17 -.17 .98"])
def test_a_stamps_words_follow_the_lines_that_they_cross(tilt):
    stamp = f"q {tilt} 80 180 cm 1 0 0 rg 1 0 0 RG 0 -8 120 30 re S BT /F1 20 Tf 6 0 Td (RECEIVED) Tj ET Q"
    for data in (pdf(BODY + stamp), with_looks("Stamp", stamp, "70 165 210 230")):
        assert (lines(read(data)), is_quick(data)) == ([*LINES, "RECEIVED"], True)


def test_an_opaque_stamp_is_no_correction():
    stamp = "1 g 1 0 0 RG 90 144 130 60 re B 1 0 0 rg BT /F1 20 Tf 96 168 Td (RECEIVED) Tj ET"
    assert ["[obscured]" in line for line in lines(read(pdf(BODY + stamp))) if line != "RECEIVED"].count(True) == 3


@pytest.mark.parametrize("order", ["{body} {mark}", "{mark} {body}"], ids=["over", "under"])
def test_a_picture_as_watermark_does_not_make_a_scan(order):
    picture = Image.new("L", (600, 400), 255)
    ImageDraw.Draw(picture).text((20, 80), "COPY", font=ImageFont.load_default(220), fill=190)
    data = pdf(order.format(body=BODY * 2, mark="q /Through gs 432 0 0 288 0 0 cm /Im1 Do Q"), image=picture)
    data = see_through(data)
    assert (lines(read(data)), is_quick(data)) == (LINES, True)


def test_text_that_is_drawn_twice_is_read_once():
    shadow = typed(40.4, 89.6, "Grade 2", "0.8 g") + typed(40, 90, "Grade 2")
    redrawn = typed(40, 70, "Grade 3") + "1 g 30 60 99 22 re f 0 g " + typed(40, 70, "Grade 3")
    page = read(pdf(BODY + shadow + redrawn))
    assert (lines(page), page.doubts) == ([*LINES, "Grade 2", "Grade 3"], ())


def test_a_figure_drawn_as_an_outline_is_read():
    seven = "77.5 97.9 m 82.7 97.9 l 82.7 97.1 l 79.7 90 l 78.6 90 l 81.6 97 l 77.5 97 l f"
    assert lines(read(pdf(BODY + typed(40, 90, "Nodes:") + seven))) == [*LINES, "Nodes: 7"]


def field(entries, edges="200 86 330 102", looks=None):
    widget = f"<< /Type /Annot /Subtype /Widget /F 4 /T (answer) /DA (/F1 11 Tf 0 g) /Rect [{edges}] {entries} >>"
    objects = [widget, stream(looks or "", FORM.replace("0 0 432 288", edges))]
    extra = "/AcroForm << /Fields [5 0 R] /DR << /Font << /F1 3 0 R >> >> >>"
    page = read(pdf(BODY + typed(40, 90, "HER2:"), objects=objects, page_extra="/Annots [5 0 R]", catalog_extra=extra))
    return " ".join(lines(page)[len(LINES) :]), bool(page.doubts)


OPTIONS = "/FT /Ch /MK << /BC [0] /BG [1] >> /Opt [[(1) (Positive)] [(2) (Not done)] [(3) (Equivocal)]]"


def test_a_list_gives_its_shown_choice():
    assert field(f"{OPTIONS} /Ff 131072 /V (2)") == ("HER2: Not done", False)
    assert field(f"{OPTIONS} /Ff 131072 /V (2) /AP << /N 6 0 R >>", looks=typed(202, 90, "2")) == (
        "HER2: Not done",
        False,
    )
    assert field(f"{OPTIONS} /Ff 393216 /V (Sent away)") == ("HER2: Sent away", False)
    assert field(f"{OPTIONS} /Ff 131072") == ("HER2:", False)
    assert field(f"{OPTIONS} /V (3)", "200 50 330 102") == ("HER2: Equivocal", False)
    assert field(f"{OPTIONS} /Ff 2097152 /V [(1) (3)]", "200 50 330 102") == ("HER2: Positive, Equivocal", False)
    assert field(OPTIONS, "200 50 330 102") == ("HER2:", False)


def test_a_field_that_is_too_short_gives_all_that_was_typed():
    entries = "/FT /Tx /V (Positive in the core, negative here) /AP << /N 6 0 R >>"
    looks = typed(202, 90, "Positive in the core, negative here")
    assert field(entries, "200 86 243 102", looks) == ("HER2: Positive in the core, negative here", False)


def test_a_button_whose_form_was_lost_gives_its_state():
    button = "/Subtype /Widget /AS /Yes /Rect [40 88 52 100] /AP << /N << /Yes 5 0 R >> >>"
    assert (
        lines(read(annotated(button, content=BODY + typed(57, 90, "Left"), objects=[stream("", FORM)])))[-1]
        == "[X] Left"
    )


def test_a_drop_down_that_shows_another_choice_than_it_holds_is_doubted():
    stale = field(f"{OPTIONS} /Ff 131072 /V (2) /AP << /N 6 0 R >>", looks=typed(202, 90, "Positive"))
    assert stale == ("HER2: Positive", True)


@pytest.mark.parametrize("flags", [0, 49152], ids=["check box", "radio button"])
@pytest.mark.parametrize(("state", "sign"), [("On", "[X]"), ("Off", "[ ]")])
def test_a_button_gives_its_state_whatever_its_looks(flags, state, sign):
    entries = f"/FT /Btn /Ff {flags} /V /{state} /AS /{state} /AP << /N << /On 6 0 R >> >>"
    assert field(entries, "90 88 102 100", typed(93, 90, "4")) == (f"HER2: {sign}", False)


TABLE = "".join(f"35 {245 - 20 * row} 300 20 re S " for row in range(7)) + "280 125 m 280 265 l S "


@pytest.mark.parametrize(
    "drawing",
    [
        TABLE,
        "".join(f"35 {246 - 20 * row} 350 0.5 re f " for row in range(7)),
        "0.9 g 35 185 300 40 re f 0 g",
        "30 120 m 320 120 l 330 120 330 120 330 130 c 330 270 l 30 270 l s",
    ],
    ids=["table", "rules", "shading", "round corner"],
)
def test_a_ruled_page_needs_no_ocr(drawing):
    assert is_quick(pdf(f"{drawing} {BODY}"))


AMENDED = BODY + typed(40, 100, "Grade: 3 2") + typed(40, 80, "HER2: Negative / Positive")
ON_THREE = "/C [1 0 0] /Rect [76.7 97 82.8 110] /QuadPoints [76.7 110 82.8 110 76.7 97 82.8 97]"
ON_POSITIVE = "/C [1 0 0] /Rect [128 77 167 90] /QuadPoints [128 90 167 90 128 77 167 77]"


@pytest.mark.parametrize(
    "data",
    [
        pdf(AMENDED + "0.6 G 76.7 103.5 m 82.8 103.5 l S"),
        pdf(AMENDED + TABLE + "76.7 103 6.1 0.6 re f"),
        pdf(AMENDED + "30 20 m 300 20 l 76 99 m 83 108 l 83 99 m 76 108 l S"),
        annotated(f"/Subtype /StrikeOut {ON_THREE}", content=AMENDED),
        annotated("/Subtype /Line /L [76 104 83 104] /Rect [76 104 83 104]", content=AMENDED),
        annotated("/Subtype /Ink /C [0 0 1] /Rect [70 95 90 112] /InkList [[75 103 79 105 84 104]]", content=AMENDED),
    ],
    ids=["grey", "in a table", "cross", "StrikeOut", "Line", "Ink"],
)
def test_a_struck_out_figure_gives_way_to_its_correction(data):
    page = read(data)
    assert (lines(page), page.doubts) == ([*LINES, "Grade: 2", "HER2: Negative / Positive"], ())


@pytest.mark.parametrize("line", ["0 103.5 m 432 103.5 l S", "40 70 m 170 130 l S"], ids=["long", "across"])
def test_a_line_that_may_be_no_strike_leaves_the_words_in_doubt(line):
    page = read(pdf(AMENDED + line))
    assert "3" in [doubt.span.of(page.text) for doubt in page.doubts]


@pytest.mark.parametrize(
    "data",
    [
        pdf(AMENDED + TABLE + "128 78 39 0.6 re f"),
        annotated(f"/Subtype /Underline {ON_POSITIVE}", content=AMENDED),
        annotated(f"/Subtype /Squiggly {ON_POSITIVE}", content=AMENDED),
        annotated("/Subtype /Circle /C [1 0 0] /Rect [125 74 171 94]", content=AMENDED),
        pdf(AMENDED + "126.5 76 42 15 re S"),
    ],
    ids=["line", "Underline", "Squiggly", "Circle", "box"],
)
def test_an_underlined_or_ringed_option_is_the_answer(data):
    assert (lines(read(data))[-1], is_quick(data)) == ("HER2: [ ] Negative [X] Positive", True)


def test_a_box_around_a_figure_is_no_tick_box():
    page = read(pdf(BODY + typed(40, 90, "Grade: 1 / 2 / 3") + "89.5 87 11 13 re S"))
    assert lines(page)[-1] == "Grade: [ ] 1 [X] 2 [ ] 3"


def test_a_tables_narrow_cell_chooses_nothing():
    row = typed(40, 90, "HER2:") + typed(84, 90, "Negative") + typed(140, 90, "Positive")
    assert lines(read(pdf(BODY + row + "80 86 56 16 re S 136 86 150 16 re S")))[-1] == "HER2: Negative Positive"


def test_an_underlined_sign_means_or_equal():
    assert lines(read(pdf(BODY + typed(40, 90, ">2 mm") + "40 88.5 6.4 0.6 re f")))[-1] == "≥2 mm"


NUMBER = st.sampled_from([0, 1, -1, 0.01, 0.7, 12, 140, 170, 431, -500, 90000])
PIECES = [
    "BT /F1 {} Tf {} {} {} {} 130 170 Tm (Not 12) Tj ET",
    "BT /F1 11 Tf {} Tz {} Tc {} Ts {} {} Td (a b) Tj ET",
    "BT 1 g 1 Tr /F1 11 Tf {} {} Td ( ) Tj (x) Tj ET",
    "{} g {} {} {} {} re f",
    "{} w {} {} m {} {} l S",
    "{} {} {} {} re W n",
    "q {} 0 0 {} {} {} cm /Im1 Do Q",
]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.tuples(*[NUMBER] * 5)), max_size=4), st.integers(0, 4))
def test_whatever_is_drawn_a_page_is_prepared_with_its_words_in_place(pieces, body_at):
    drawn = [piece.format(*numbers) for piece, numbers in pieces]
    page = prepare_page(open_file(pdf(" ".join([*drawn[:body_at], BODY, *drawn[body_at:]])), ""), 0)
    if isinstance(page, Page):
        assert " ".join(word.span.of(page.text) for word in page.words).split() == page.text.split()
    else:
        assert page.image.size in ((1200, 800), (800, 1200), (1201, 801), (801, 1201))


@pytest.mark.parametrize("kind", ["Text", "Caret", "Highlight"])
def test_a_comment_is_shown_and_puts_its_page_in_doubt(kind):
    text = CorrectedText([read(annotated(f"/Subtype /{kind} /Rect [400 20 420 40] /Contents (Should be\\r28)"))])
    assert lines(text.pages[0]) == [*LINES, "[comment] Should be 28"]
    assert any("38 mm" in doubt.span.of(text.text) for doubt in text.doubts)


def test_a_page_under_many_blended_pictures_is_left_unread():
    page = read(see_through(pdf(BODY + "q /Through gs 432 0 0 288 0 0 cm /Im1 Do Q " * 1000)))
    assert page.problem == PageProblem.TOO_LARGE()
