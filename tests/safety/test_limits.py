"""Small files that stand for a great deal of work, and large ones that are ordinary."""

from datetime import date, timedelta
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import docx
import pypdfium2 as pdfium
import pytest
from openpyxl import Workbook
from PIL import Image

from abstractor import tables
from abstractor.codebook.loading import MOST_BYTES, CodebookError, load_codebook, parse_codebook
from abstractor.errors import AbstractorError
from abstractor.exchange.registry.workbook.book import Book, RegistryError
from abstractor.exchange.registry.workbook.grid import Grid
from abstractor.extraction.extract import Extractor
from abstractor.extraction.matching.matcher import TangledPhrasesError
from abstractor.learning.lesson_file import read_lessons
from abstractor.linking.cohort import read_cohort
from abstractor.linking.headers.header import Header
from abstractor.linking.model import Filed, Patient
from abstractor.linking.operations import find_operations
from abstractor.reading.formats.files import open_file, prepare_page
from abstractor.reading.formats.pdf import document as pdf
from abstractor.reasons import Why
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Doubt, DoubtIndex, Span
from abstractor.tables import TableError, read_tables

ONE_FIELD = "name: x\ntitle: X\nfields:\n- {{key: a, label: A, {}}}\n"


def stuffed(document, end, filling, packing=ZIP_DEFLATED):
    document.save(plain := BytesIO())
    with ZipFile(plain) as old, ZipFile(changed := BytesIO(), "w", packing) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(end, filling + end))
    return changed.getvalue()


def workbook(filling, end=b"</sheetData>", packing=ZIP_DEFLATED):
    book = Workbook()
    book.active["A1"] = "Study id"
    return stuffed(book, end, filling, packing)


def open_document(rows):
    with ZipFile(data := BytesIO(), "w") as book:
        book.writestr("content.xml", f'<table xmlns="{tables._ODS[1:-1]}" xmlns:t="{tables._ODS[1:-1]}">{rows}</table>')
    return data.getvalue()


def repeated(rows, columns, text):
    cell = f'<table-cell t:number-columns-repeated="{columns}"><p>{text}</p></table-cell>'
    return f'<table-row t:number-rows-repeated="{rows}">{cell}</table-row>'


@pytest.mark.parametrize(
    "make",
    [
        lambda: workbook(b'<row r="2000000000"><c><v>1</v></c></row>'),
        lambda: workbook(b'<row><c r="XFD2"/></row>' * 100),
        lambda: workbook(b"<row>" + b"<c/>" * 300_000 + b"</row>"),
        lambda: open_document(repeated(199_999, 1_999, "a")),
        lambda: b"\n" * 30_000,
        lambda: b"a,b,c\n" * 9_000 + b"a;b\tc\n" * 9_000,
    ],
)
def test_too_many_cells_are_refused(make, monkeypatch):
    monkeypatch.setattr(tables, "MOST_CELLS", 20_000)
    with pytest.raises(TableError, match="cells, filled or formatted"):
        read_tables(make(), "sheet")


def test_the_empty_rest_of_an_open_document_sheet_counts_for_nothing():
    rows = repeated(1, 2, "a") + repeated(2, 16_384, "") + repeated(1, 1, "b") + repeated(10**6, 16_384, "") * 50
    assert read_tables(open_document(rows), "sheet")[0].rows == [["a", "a"], [], [], ["b"]]


def test_the_lines_of_quoted_reports_are_not_counted_as_rows(monkeypatch):
    monkeypatch.setattr(tables, "MOST_ROWS", 10)
    (table,) = read_tables(b"Id,Text\r\n" + b'1,"a\r\nb\r\nc"\r\n' * 9, "sheet")
    assert table.rows[-1] == ["1", "a\nb\nc"]
    with pytest.raises(TableError, match="more than 10 rows"):
        read_tables(b"Id,Text\n" + b"1,a\n" * 10, "sheet")


@pytest.mark.parametrize(
    "data",
    [
        "Study id\tSurgery date\r\nSé1\t25/03/2024\r\n".encode("utf-16"),
        "sep=;\r\nStudy id;Surgery date\r\nSé1;45376\r\n".encode("windows-1252"),
        "Study id,Surgery date\rSé1\0\0,45376.5\r".encode("utf-8-sig"),
    ],
)
def test_a_list_is_read_however_it_was_saved(data):
    assert read_cohort(read_tables(data, "list"), "list") == [("Sé1", "", ("2024-03-25",))]


def test_a_registry_has_no_more_columns_than_excel_and_no_odd_packing(tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(workbook(b'<cols><col min="1" max="2000000000"/></cols>', b"<sheetData>"))
    assert len(Grid(Book(path), "Sheet").column_styles) == 16_384
    path.write_bytes(workbook(b"", packing=ZIP_BZIP2))
    with pytest.raises(RegistryError, match="damaged"):
        Book(path)


def test_reports_past_a_limit_are_refused():
    Image.new("1", (1, 70_000)).save(thin := BytesIO(), "png")
    with pytest.raises(AbstractorError, match="pixels a side"):
        open_file(thin.getvalue(), "a.png")
    with pytest.raises(AbstractorError, match="500,000 pieces"):
        open_file(stuffed(docx.Document(), b"</w:body>", b"<w:p/>" * 500_000), "a.docx")


def test_a_page_with_too_much_drawn_on_it_is_left_unread(monkeypatch):
    document = pdfium.PdfDocument.new()
    page = document.new_page(100, 100)
    for _ in range(3):
        picture = pdfium.PdfImage.new(document)
        picture.set_bitmap(pdfium.PdfBitmap.from_pil(Image.new("L", (2, 2))))
        page.insert_obj(picture)
    page.gen_content()
    document.save(data := BytesIO())
    monkeypatch.setattr(pdf, "MAX_PAGE_PARTS", 2)
    assert "too large" in str(prepare_page(open_file(data.getvalue(), "a.pdf"), 0).problem)


@pytest.mark.parametrize(
    ("settings", "rest", "cause"),
    [
        (f'signposts: "{"(" * 400}a{")" * 400}"', "", "more than 20 deep"),
        ('signposts: "' + f"{'(a|b) ' * 10};" * 200 + '"', "", "wordings in all"),
        ("help: h", "terms:\n  t0: a\n" + "".join(f"  t{n + 1}: <t{n}> <t{n}>\n" for n in range(30)), "terms in terms"),
        ("help: h", f'joined: [{{key: j, label: J, template: "{"[" * 2000}"}}]', "1000 characters"),
        ("help: h", "terms: !!python/object/apply:os.abort []", "valid dictionary"),
        ("help: h", "- {key: ../b, label: B, kind: number}", "pattern"),
    ],
    ids=range(6),
)
def test_a_codebook_past_a_limit_is_refused(settings, rest, cause):
    with pytest.raises(CodebookError, match=cause):
        parse_codebook(ONE_FIELD.format(f"kind: number, {settings}") + rest)


def value_under(settings, text):
    return Extractor(parse_codebook(ONE_FIELD.format(settings)), Vectors()).extract(text)[0].suggestions["a"].value


def test_phrases_that_fit_in_endless_ways_are_stopped():
    with pytest.raises(TangledPhrasesError):
        value_under(f'kind: number, phrases: "a {"... {number} " * 60}"', "a " + "1 " * 70)


@pytest.mark.parametrize(
    ("settings", "text", "value"),
    [
        ('kind: number, phrases: "nodes [{number}]"', "Nodes were seen. Nodes 4.", "4"),
        ('kind: number, phrases: "stage {stage}"', "Stage pT1c.", ""),
        ("kind: date, signposts: seen, pick: smallest", "Seen: 2 May 2021\nSeen: 2 May 2020", "2020-05-02"),
        ("kind: date, signposts: seen, pick: listed", "Seen: 2 May 2021", "2021-05-02"),
    ],
)
def test_an_odd_but_valid_codebook_gives_a_result(settings, text, value):
    assert value_under(settings, text) == value


def test_a_lesson_file_past_its_limit_is_refused(tmp_path):
    (tmp_path / "a.json").write_text(" " * (MOST_BYTES + 1))
    with pytest.raises(AbstractorError, match="too large"):
        read_lessons(tmp_path / "a.json")


@pytest.mark.parametrize("name", ["colon-concepts", "specimen-keywords"])
def test_long_runs_of_one_sign_do_not_hide_what_follows(name):
    text = f"DIAGNOSIS:\n{'- ' * 5000}\n{'x' * 20_000}\n\nA. Colon, biopsy: adenocarcinoma."
    rows = Extractor(load_codebook(name), Vectors()).extract(text)
    assert any("adenocarcinoma" in found.value for row in rows for found in row.suggestions.values())


def test_doubts_are_found_across_stretches_and_keep_their_order():
    a, b, c = map(Why.SENTENCE, "abc")
    index = DoubtIndex([Doubt(Span(990, 1010), b), Doubt(Span(0, 5000), a), Doubt(Span(1010, 1011), c)])
    assert index.reasons_on([Span(1005, 1010), Span(3000, 3001)]) == [b, a]


def test_one_record_number_on_a_thousand_reports_loses_none():
    headers = [Header(date=str(date(1990, 1, 1) + timedelta(days=9 * (at // 2)))) for at in range(1000)]
    reports = [Filed(at, str(at), header, (header,), is_operative=bool(at % 2)) for at, header in enumerate(headers)]
    operations, questions = find_operations(Patient("S1", ""), reports, set(), {})
    assert sum(len(each.reports) for each in (*operations, *questions)) == 1000
