import pickle
import shutil

import pytest
from paper import pdf, printed, read, saved, typed
from PIL import Image
from pydantic import TypeAdapter

from abstractor.reading import errors
from abstractor.reading.finding import find_files
from abstractor.reading.formats import files, images, texts
from abstractor.reading.formats.files import load_file, open_file, read_page, render_page
from abstractor.reading.formats.pdf import poppler
from abstractor.reading.page import Box, Method, Page, Word
from abstractor.reasons import Misread, PageProblem
from abstractor.spans import Doubt, Span

GOOD = pdf(typed(40, 200, "Margins are clear."))
LOCK = f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"
SMALL = printed(size=(300, 200))
TIFF = saved(SMALL, "TIFF", save_all=True, append_images=[SMALL, SMALL], compression="tiff_lzw")


@pytest.mark.parametrize(
    ("name", "data", "error", "cause"),
    [
        ("a.pdf", b"", errors.EmptyFileError, "empty"),
        ("a.txt", b" \r\n", errors.EmptyFileError, "empty"),
        ("a.pdf", GOOD[: len(GOOD) // 2], errors.DamagedFileError, "truncated"),
        ("a.pdf", GOOD + b"9 0 obj\n<< /Length", errors.DamagedFileError, "truncated"),
        ("a.pdf", b"%PDF-1.4\nnothing\n%%EOF", errors.DamagedFileError, "damaged"),
        ("a.png", saved(SMALL)[:-200], errors.DamagedFileError, "truncated"),
        ("a.jpg", saved(SMALL, "JPEG")[:-400], errors.DamagedFileError, "truncated"),
        ("a.tif", TIFF[: len(TIFF) // 2], errors.DamagedFileError, "truncated"),
        (
            "a.pdf",
            pdf("", objects=[LOCK], trailer_extra="/Encrypt 5 0 R /ID [<01> <01>]"),
            errors.ProtectedFileError,
            "password",
        ),
        ("a.pdf", b"<html>Sign in</html>", errors.UnsupportedFileError, "not a PDF"),
        ("a.zip", b"PK\x03\x04", errors.UnsupportedFileError, "not a PDF"),
        ("a.txt", b"\0\1\2\3\x81" * 41, errors.UnsupportedFileError, "plain text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(name, data, error, cause):
    with pytest.raises(error, match=f"^{name}: .*{cause}") as raised:
        open_file(data, name)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(errors.UnreadableFileError, match=r"^gone\.pdf: "):
        load_file(tmp_path / "gone.pdf")


@pytest.mark.parametrize(
    ("module", "limit", "data", "unit"),
    [
        (files, "MAX_BYTES", GOOD, "MB"),
        (files, "MAX_PAGES", TIFF, "pages"),
        (images, "MAX_PIXELS", TIFF, "pixels"),
        (texts, "MAX_CHARACTERS", b"Benign", "characters"),
    ],
    ids=["bytes", "pages", "pixels", "characters"],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, module, limit, data, unit):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(errors.OversizedFileError, match=unit):
        open_file(data, "a.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Size: 2 × 3 cm\nDr. Müller’s case – 5 µm\n", "Grade 2\n", "é\n"])
def test_text_as_windows_saves_it(encoding, text):
    file = open_file(text.replace("\n", "\r\n").encode(encoding), "a.TXT")
    assert read_page(file, 0) == Page(text)


def test_a_lone_sign_in_a_long_text_survives():
    text = "Sections show benign tissue. " * 400 + "Margin ≤1 mm"
    assert read_page(open_file(text.encode(), "a.txt"), 0).text == text


def test_form_feeds_part_the_pages_of_a_text_file():
    file = open_file(b"one\ftwo\f", "a.txt")
    assert [read_page(file, index).text for index in range(file.page_count)] == ["one", "two"]
    assert render_page(file.data, 0, read_page(file, 0), 1) is None


def test_a_pdf_behind_a_mail_header_opens():
    assert read(b"X-Scanned: yes\r\n" * 200 + GOOD).text == "Margins are clear.\n"


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Poppler is not installed")
def test_poppler_counts_and_draws_pages():
    assert poppler.count_pages(GOOD, "a.pdf") == 1
    assert poppler.render(GOOD, "a.pdf", 0, 1).convert("L").getextrema()[0] < 100


def test_a_damaged_page_is_shown_as_unread():
    data = pdf(typed(40, 200, "First page"), "").replace(b"7 0 R]", b"0 0 R]")
    assert read(data).text == "First page\n"
    assert "could not be read" in str(read(data, 1).problem)


def test_a_fax_is_drawn_with_square_pixels():
    fax = saved(Image.new("1", (1728, 1100), 1), "TIFF", dpi=(204, 98))
    assert render_page(fax, 0, Page("", method=Method.SCAN), 1).size == (610, 808)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_a_photo_is_drawn_the_way_up_that_its_camera_noted(kind):
    photo, exif = Image.new("L", (400, 200), 255), Image.Exif()
    photo.paste(0, (0, 0, 100, 100))
    exif[274] = 6
    drawn = render_page(saved(photo, kind, exif=exif), 0, Page("", method=Method.SCAN), 200 / 72).convert("L")
    assert drawn.size == (200, 400)
    assert drawn.getpixel((170, 30)) < 50


@pytest.mark.parametrize(
    ("image", "shade"), [(Image.new("RGBA", (90, 90)), 255), (Image.new("I;16", (90, 90), 25700), 100)]
)
def test_transparent_and_deep_images_keep_their_shade(image, shade):
    assert render_page(saved(image), 0, Page("", method=Method.SCAN), 1).getpixel((5, 5)) == (shade,) * 3


def test_a_page_survives_storage_and_the_trip_from_a_worker():
    word = Word(Span(0, 3), Box(0.1, 0.2, 0.3, 0.4), 0.5)
    page = Page(
        "1.5", (word,), Method.SCAN, 90, -1.25, PageProblem.BLURRED(), (Doubt(Span(0, 3), Misread.LOST_POINT("15")),)
    )
    adapter = TypeAdapter(Page)
    assert adapter.validate_json(adapter.dump_json(page)) == page == pickle.loads(pickle.dumps(page))


def test_files_are_found_in_order_without_litter(tmp_path):
    wanted = ["a.pdf", "B.docx", "année 2/c.tif"]
    for name in [*wanted, "Thumbs.db", "~$B.docx", ".DS_Store", ".git/config", "__MACOSX/a.pdf"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = find_files([tmp_path, tmp_path / "a.pdf", tmp_path / "missing"])
    assert [path.relative_to(tmp_path).as_posix() for path in found] == ["a.pdf", "année 2/c.tif", "B.docx", "missing"]
