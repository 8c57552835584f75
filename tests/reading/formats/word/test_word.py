from io import BytesIO
from zipfile import ZipFile

import pytest
from docx.enum.text import WD_BREAK
from docx.oxml import parse_xml
from docx.shared import Inches
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from word_files import SPACES, add_table, document, lines, pages, paragraph, run, saved

from abstractor.cli import main
from abstractor.reading import errors
from abstractor.reading.formats.files import open_file, prepare_page, read_page, render_page
from abstractor.reading.formats.word import package as word_package
from abstractor.reading.formats.word.layout import Cell, table_lines
from abstractor.reading.page import Method, Page
from abstractor.reading.scan import Scan
from abstractor.reasons import PageProblem


def picture(size=(850, 1100), kind="PNG"):
    Image.new("L", size, "white").save(file := BytesIO(), kind, dpi=(100, 100))
    return file


def test_header_body_table_and_footer_come_in_reading_order():
    made = document(paragraph("Receptors"))
    add_table(made, ("", "Result", "Cells"), ("Oestrogen", "Positive", "90%"), ("HER2", "", "5%"))
    made.add_paragraph("Signed").add_run().add_break(WD_BREAK.PAGE)
    made.add_paragraph("Addendum")
    made.sections[0].header.paragraphs[0].text = "MRN: 0042"
    made.sections[0].footer.paragraphs[0].text = "End of report"
    assert [page.text for page in pages(made)] == [
        "MRN: 0042\n\nReceptors\n           Result    Cells\nOestrogen  Positive  90%\nHER2                 5%\n\n"
        "Signed\n",
        "Addendum\n\nEnd of report\n",
    ]


def test_a_header_that_no_page_shows_is_left_out():
    made = document(paragraph("Benign"))
    section = made.sections[0]
    section.header.paragraphs[0].text = "Former patient"
    section.different_first_page_header_footer = True
    section.first_page_header.paragraphs[0].text = "This patient"
    assert lines(made) == ["This patient", "Benign"]


def test_columns_of_text_are_read_in_turn_but_labels_stay_beside_their_values():
    made = document()
    add_table(made, ("Size: 9 mm\nGrade: 1", "Size: 30 mm\nGrade: 3"), ("Name\nWard", "Ito\n4"))
    assert lines(made) == ["Size: 9 mm", "Grade: 1", "Size: 30 mm", "Grade: 3", "Name  Ito", "Ward  4"]


def test_tracked_changes_are_read_as_accepted():
    deleted = "<w:del><w:r><w:delText>not </w:delText></w:r></w:del>"
    made = document(
        paragraph("Margin ", deleted, f"<w:ins>{run('focally ')}</w:ins>", settings="<w:rPr><w:del/></w:rPr>"),
        paragraph("involved", f"<w:moveFrom>{run(' by DCIS')}</w:moveFrom>"),
        f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Gone')}</w:tc></w:tr></w:tbl>",
        paragraph("Grade ", run("1", "<w:strike/>"), run("9", "<w:vanish/>"), run("2", '<w:strike w:val="0"/>')),
    )
    assert lines(made) == ["Margin focally involved", "Grade 2"]


def test_automatic_numbers_are_written_out():
    def item(text, depth=0, used=70):
        return paragraph(text, settings=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{used}"/></w:numPr>')

    made = document(item("Breast"), item("Size", 1), item("Grade", 1), item("Node"), item("Count", 1), item("X", 0, 71))
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, kind, text in ((0, "upperLetter", "%1."), (1, "lowerRoman", "%1%2)"))
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="27"/></w:lvlOverride>'
    for part in (
        f'<w:abstractNum {SPACES} w:abstractNumId="70">{levels}</w:abstractNum>',
        f'<w:num {SPACES} w:numId="70"><w:abstractNumId w:val="70"/></w:num>',
        f'<w:num {SPACES} w:numId="71"><w:abstractNumId w:val="70"/>{restart}</w:num>',
    ):
        made.part.numbering_part.element.append(parse_xml(part))
    made.add_paragraph("By style", "List Number")
    made.add_paragraph("Bullet", "List Bullet")
    numbered = ["A. Breast", "Ai) Size", "Aii) Grade", "B. Node", "Bi) Count", "AA. X", "1. By style", "- Bullet"]
    assert lines(made) == numbered


LIST = (
    '<w:dropDownList {}><w:listItem w:displayText="Present or absent?" w:value=""/>'
    '<w:listItem w:displayText="Absent" w:value="2"/></w:dropDownList>'
)


def control(settings, text):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>"


def old_field(settings="", result=""):
    marks = [f'<w:r><w:fldChar w:fldCharType="{step}">{{}}</w:fldChar></w:r>' for step in ("begin", "separate", "end")]
    code = "<w:r><w:instrText>FORM</w:instrText></w:r>"
    return marks[0].format(f"<w:ffData>{settings}</w:ffData>") + code + marks[1].format("") + result + marks[2]


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (control('<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>', "☒"), "[X]"),
        (control('<w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>', "☐"), "[ ]"),
        (control("<w:showingPlcHdr/>", "Present or absent?"), ""),
        (control("<w:dropDownList/>", "Absent"), "Absent"),
        (control(LIST.format('w:lastValue="2"'), ""), "Absent"),
        (control(LIST.format(""), "Present or absent?"), ""),
        (old_field('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'), "[X]"),
        (old_field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'), "[ ]"),
        (old_field('<w:ddList><w:result w:val="1"/><w:listEntry w:val="a"/><w:listEntry w:val="b"/></w:ddList>'), "b"),
        (old_field(result=run("12")), "12"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>', "[X]"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>', "≤"),
        (run("³", '<w:rFonts w:ascii="Symbol"/>'), "≥"),
        (run("&gt;", '<w:u w:val="single"/>'), "≥"),
        (run("2") + run("1", '<w:vertAlign w:val="superscript"/>'), "2¹"),
    ],
)
def test_controls_and_signs_read_as_they_print(markup, shown):
    assert lines(document(paragraph("(", markup, ")"))) == [f"({shown})"]


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{paragraph('ER: positive')}</w:txbxContent>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    assert lines(document(paragraph("Markers", f"<w:r>{both}</w:r>"))) == ["Markers", "ER: positive"]


def test_a_pasted_scan_is_a_page_of_its_own():
    made = document()
    made.add_picture(picture(), Inches(6))
    assert isinstance(prepare_page(open_file(saved(made), "a.docx"), 0), Scan)
    assert render_page(saved(made), 0, Page("", method=Method.SCAN), 1).size == (612, 792)


def test_what_cannot_be_read_is_an_unread_page():
    linked = '<w:r><w:pict><v:shape style="width:6in;height:1in"><v:imagedata r:id="x"/></v:shape></w:pict></w:r>'
    made = document(paragraph("See below"), '<w:altChunk r:id="x"/>', paragraph(linked))
    assert [str(page.problem).startswith("could not be read") for page in pages(made)] == [False, True, True]


def test_a_strict_file_reads_as_the_usual_kind():
    made = document(paragraph("Margins", settings='<w:ind w:left="400"/>'))
    made.sections[0].header.paragraphs[0].text = "MRN: 0042"
    made.add_paragraph("Clear", "List Number")
    with ZipFile(BytesIO(saved(made))) as usual, ZipFile(file := BytesIO(), "w") as strict:
        for name in usual.namelist():
            content = usual.read(name).replace(b'w:left="400"', b'w:start="20pt"')
            for space in (b"wordprocessingml", b"officeDocument", b"drawingml"):
                content = content.replace(
                    b"schemas.openxmlformats.org/%s/2006" % space, b"purl.oclc.org/ooxml/" + space
                )
            strict.writestr(name, content)
    assert list(open_file(file.getvalue(), "a.docx").parts) == pages(made)
    assert lines(made) == ["MRN: 0042", "    Margins", "1. Clear"]


def without(member):
    with ZipFile(BytesIO(saved(document(paragraph("x"))))) as whole, ZipFile(file := BytesIO(), "w") as part:
        for name in set(whole.namelist()) - {member}:
            part.writestr(name, whole.read(name))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "error"),
    [
        ("a.docx", saved(document(paragraph(" "))), errors.NoTextError),
        ("a.docx", saved(document(paragraph("x")))[:-300], errors.DamagedFileError),
        ("a.docx", without("word/document.xml"), errors.OddWordFileError),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), errors.ProtectedFileError),
        ("a.doc", b"\xd0\xcf\x11\xe0 and more", errors.OldWordFileError),
        ("a.csv", b"id,report", errors.SpreadsheetFileError),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_bad_file_gets_its_cause(name, data, error):
    with pytest.raises(error):
        open_file(data, name)


def test_a_file_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(word_package, "MOST_MARKUP", 1000)
    with pytest.raises(errors.OversizedFileError):
        pages(document(paragraph("x")))


@settings(max_examples=60, derandomize=True, database=None)
@given(st.lists(st.lists(st.text("ab1", max_size=70), min_size=1, max_size=4), max_size=4))
def test_cells_are_never_lost_or_run_together(rows):
    laid = table_lines([[Cell(at, 1, [text]) for at, text in enumerate(row)] for row in rows])
    for row, (line,) in zip(rows, laid, strict=True):
        assert [text.strip() for text in line.split("  ") if text.strip()] == [text for text in row if text]


def test_extract_reads_a_synoptic_table(tmp_path):
    made = document(paragraph("FINAL DIAGNOSIS"), paragraph("Right breast, mastectomy: invasive lobular carcinoma."))
    add_table(made, ("Tumour size", "31 mm"), ("Lymphovascular invasion", "Not identified"))
    made.save(tmp_path / "a.docx")
    assert main(["extract", str(tmp_path), "--codebook", "breast-pathology", "-o", str(tmp_path / "a.jsonl")]) == 0
    line = (tmp_path / "a.jsonl").read_text()
    assert '"tumour_size_mm": "31"' in line
    assert '"lymphovascular_invasion": "absent"' in line


def test_a_comment_follows_its_paragraph_and_puts_only_that_page_in_doubt():
    made = document(paragraph("Grade 2"))
    made.add_page_break()
    made.add_comment(made.add_paragraph("Tumour size: 38 mm").runs, "Should be\n28")
    made.save(data := BytesIO())
    first, second = (read_page(open_file(data.getvalue(), "a.docx"), index) for index in (0, 1))
    assert (first.problem, second.problem) == (None, PageProblem.COMMENTED())
    assert second.text == "Tumour size: 38 mm\n[comment] Should be 28\n"
