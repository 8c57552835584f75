from pathlib import PurePath

from PIL import Image, ImageDraw, ImageFont

from abstractor.codebook.loading import load_codebook
from abstractor.reading.formats.files import open_file, read_page

LINES = [
    "FINAL DIAGNOSIS",
    "Left breast, lumpectomy: invasive ductal carcinoma.",
    "Tumor size: 1.8 cm",
    "Lymphovascular invasion: Present",
    "Estrogen receptor: Positive",
]


def test_a_blacked_out_line_is_pointed_out_and_marks_the_empty_fields(reviewer, tmp_path):
    image = Image.new("L", (1700, 1100), "white")
    for row, line in enumerate(LINES):
        ImageDraw.Draw(image).text((160, 180 + 50 * row), line, font=ImageFont.load_default(32))
    ImageDraw.Draw(image).rectangle((155, 330, 680, 368), "black")
    image.save(tmp_path / "a.png", dpi=(200, 200))
    content = (tmp_path / "a.png").read_bytes()
    pages = [read_page(open_file(content, "a.png"), 0)]
    reviewer.workspace.study.add_report(PurePath("a.png"), content, pages, load_codebook("breast-pathology"))
    reviewer.restart()
    document = reviewer.workspace.document
    assert document.problems.isVisible()
    assert "[obscured]" in document.problems.message.text()
    assert "[obscured]" in document.text.toPlainText()
    assert reviewer.field("lymphovascular_invasion").suggestion.reasons_to_check
    assert not reviewer.field("er").suggestion.reasons_to_check
