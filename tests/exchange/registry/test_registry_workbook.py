"""What a merge keeps of a workbook."""

import re
import shutil
import subprocess
from datetime import datetime
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font, PatternFill
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from PIL import Image

from abstractor.exchange.registry.preview import Preview
from abstractor.exchange.registry.workbook.book import RegistryError

SHEET = "xl/worksheets/sheet1.xml"
HEADINGS = ["Study ID", "Date", "Side", "Nodes", "Double", "Share", "Remarks"]
DAY = datetime(2024, 3, 5)
CASES = [["001", DAY, "L", 1], ["002", DAY, "R", None], ["003", DAY, "L", 3]]
SUMMARY = ["=SUM(Cases!D4:D6)", "=Cases!D7", "=SUM(nodes)", '=COUNTIF(Cases!C:C,"R")', "=Cases!E5"]
pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")  # by openpyxl, which checks the copies
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


def by_xlsxwriter(path):
    """With a table and its totals row, a chart, a picture, a comment and sparklines."""
    with xlsxwriter.Workbook(path, {"default_date_format": "dd mmm yyyy"}) as book:
        sheet, summary, lists = (book.add_worksheet(name) for name in ("Cases", "Summary", "Lists"))
        sheet.merge_range("A1:G1", "Breast registry", book.add_format({"bold": True}))
        columns = [{"header": heading} for heading in HEADINGS]
        columns[0]["total_string"], columns[3]["total_function"] = "Total", "sum"
        columns[4]["formula"] = "=Registry[[#This Row],[Nodes]]*2"
        sheet.add_table("A3:G7", {"name": "Registry", "columns": columns, "total_row": True})
        for row, case in enumerate(CASES, 3):
            sheet.write_row(row, 0, case[:3])
            sheet.write(row, 3, case[3], book.add_format({"italic": True}))
            sheet.write_formula(row, 5, f"=D{row + 1}/D$7", None, 999)
        sheet.write_rich_string("G4", "seen ", book.add_format({"bold": True}), "twice")
        sheet.merge_range("A9:C9", "Checked by the data manager", book.add_format())
        sheet.write_comment("A9", "In March")
        sheet.data_validation("C4:C6", {"validate": "list", "source": "=Lists!$A$1:$A$2"})
        sheet.conditional_format("D4:D6", {"type": "data_bar", "data_bar_2010": True})
        picture = BytesIO()
        Image.new("RGB", (8, 8)).save(picture, "png")
        sheet.insert_image("B11", "logo.png", {"image_data": picture})
        sheet.print_area("A1:G9")
        lists.write_column("A1", ["L", "R"])
        lists.hide()
        book.define_name("nodes", "=Cases!$D$4:$D$6")
        for row, formula in enumerate(SUMMARY):
            summary.write_formula(row, 0, formula, None, 999)
        summary.add_sparkline("B1", {"range": "Cases!D4:D6"})
        chart = book.add_chart({"type": "column"})
        chart.add_series({"values": "=Cases!$D$4:$D$6"})
        summary.insert_chart("D2", chart)
    return path


def by_openpyxl(path):
    """With a filter, plain totals and a protected sheet."""
    book = openpyxl.Workbook()
    sheet, summary = book.active, book.create_sheet("Summary")
    sheet.title = "Cases"
    for row in (["Breast registry"], [], HEADINGS):
        sheet.append(row)
    for row, case in enumerate(CASES, 4):
        sheet.append([*case, f"=D{row}*2", f"=D{row}/D$7"])
        sheet[f"B{row}"].number_format, sheet[f"D{row}"].font = "dd mmm yyyy", Font(italic=True)
    sheet["G4"], sheet["A7"], sheet["D7"] = "seen twice", "Total", "=SUM(D4:D6)"
    sheet["A9"] = "Checked by the data manager"
    sheet["A9"].comment = Comment("In March", "")
    sheet.merge_cells("A9:C9")
    sheet.auto_filter.ref = "A3:G6"
    sheet.protection.sheet = True
    sheet.add_data_validation(DataValidation(type="list", formula1='"L,R"', sqref="C4:C6"))
    sheet.conditional_formatting.add("D4:D6", CellIsRule(operator="greaterThan", formula=["2"], font=Font(bold=True)))
    book.defined_names["nodes"] = DefinedName("nodes", attr_text="Cases!$D$4:$D$6")
    for formula in SUMMARY:
        summary.append([formula])
    chart = BarChart()
    chart.add_data(Reference(sheet, 4, 4, 4, 6))
    summary.add_chart(chart, "D2")
    book.save(path)
    return path


def through_libreoffice(paths, folder):
    profile = f"-env:UserInstallation={(folder.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return [folder / path.name for path in paths]


@pytest.fixture
def merged(operation, planned, written):
    rows = [operation("002", side="right", nodes="2"), operation("004", nodes="4")]
    return lambda path: written(planned(path, *rows, operation("005", side="right", nodes="10")))


def check_looks(path, parts_of):
    book = openpyxl.load_workbook(path)
    sheet = book["Cases"]
    assert [cell.value for cell in sheet[8][:4]] == ["005", DAY, "R", 10]
    assert (sheet["G4"].value, sheet["A9"].value, sheet["F8"].value) == ("seen twice", "Total", "=D8/D$9")
    assert sheet["D8"].font.italic
    assert sheet["B8"].number_format == sheet["B4"].number_format
    assert "In March" in sheet["A11"].comment.text
    assert "A11:C11" in sheet.merged_cells
    assert [str(each.sqref) for each in sheet.data_validations.dataValidation] == ["C4:C8"]
    assert [str(each.sqref) for each in sheet.conditional_formatting] == ["D4:D8"]
    assert [table.ref for table in sheet.tables.values()] == ["A3:G9"] or sheet.auto_filter.ref == "A3:G8"
    assert book.defined_names["nodes"].attr_text == "Cases!$D$4:$D$8"
    assert any(b"!$D$4:$D$8<" in part for name, part in parts_of(path).items() if "charts/chart" in name)


@pytest.mark.parametrize("maker", [by_xlsxwriter, by_openpyxl])
def test_new_rows_join_the_data_above_its_totals(tmp_path, merged, parts_of, maker):
    path = maker(tmp_path / "rich.xlsx")
    copy = merged(path)
    check_looks(copy, parts_of)
    before, after = parts_of(path), parts_of(copy)
    assert list(before) == list(after)
    following = re.compile(r"sheet[12]\.xml$|workbook\.xml$|chart1|table1|comment|[dD]rawing1")
    assert [name for name in before if before[name] != after[name] and not following.search(name)] == []
    assert b"<v>999<" not in after[SHEET] + after["xl/worksheets/sheet2.xml"]


def test_pictures_notes_and_newer_rules_follow(tmp_path, merged, parts_of):
    parts = parts_of(merged(by_xlsxwriter(tmp_path / "rich.xlsx")))
    assert b"<xdr:row>12</xdr:row>" in parts["xl/drawings/drawing1.xml"]
    assert b"<x:Row>10</x:Row>" in parts["xl/drawings/vmlDrawing1.vml"]
    assert b"<xm:sqref>D4:D8</xm:sqref>" in parts[SHEET]
    assert b"<xm:f>Cases!D4:D8</xm:f>" in parts["xl/worksheets/sheet2.xml"]
    assert b'<autoFilter ref="A3:G8"' in parts["xl/tables/table1.xml"]
    assert b"Cases!$A$1:$G$11" in parts["xl/workbook.xml"]


@needs_libreoffice
def test_libreoffice_recalculates_a_merged_registry_and_finds_everything(tmp_path, merged, parts_of):
    made = [by_xlsxwriter(tmp_path / "xlsxwriter.xlsx"), by_openpyxl(tmp_path / "openpyxl.xlsx")]
    made += through_libreoffice([by_openpyxl(tmp_path / "libreoffice.xlsx")], tmp_path / "saved")
    for path in through_libreoffice([merged(each) for each in made], tmp_path / "recalculated"):
        check_looks(path, parts_of)
        book = openpyxl.load_workbook(path, data_only=True)
        assert [cell.value for cell in book["Summary"]["A"]] == [20, 20, 20, 2, 4]
        assert [row[4].value for row in book["Cases"][5:8]] == [4, 6, 8, 20]
        assert [row[5].value for row in book["Cases"][4:8]] == [0.05, 0.1, 0.15, 0.2, 0.5]
        assert any("media" in name for name in parts_of(path)) == ("xlsxwriter" in path.name)


def test_shared_formulas_macros_and_the_order_of_calculation(workbook, patch, operation, planned, written, parts_of):
    rows = [["ID", "Nodes", "Grade", "Running"], ["A1", 1, "=B2", "=SUM(B$2:B2)"], ["A2", 2, "=B3", "=SUM(B$2:B3)"]]
    path = workbook(*rows, name="registry.xlsm")
    patch(
        path, SHEET, ("<f>B2</f>", '<f t="shared" si="0" ref="C2:C3">B2</f>'), ("<f>B3</f>", '<f t="shared" si="0"/>')
    )
    link = '<Relationship Id="chain" Target="calcChain.xml" Type="http://example.org/relationships/calcChain"/></Rel'
    added = {"xl/calcChain.xml": "<calcChain/>", "xl/vbaProject.bin": b"\xd0\xcf macros"}
    patch(path, "xl/_rels/workbook.xml.rels", ("</Rel", link), **added)
    rows = operation("A2", nodes="2", grade="3"), operation("A3", nodes="5", grade="1")
    plan = planned(path, *rows, settings={"Grade": {"source": "pathology/grade", "codes": {"1": "1", "3": "3"}}})
    assert [reason for *_, reason in plan.unwritten] == ["the cell holds a formula", "the column holds formulas"]
    copy = written(plan)
    assert [cell.value for cell in openpyxl.load_workbook(copy).active[4]] == ["A3", 5, "=B4", "=SUM(B$2:B4)"]
    parts = parts_of(copy)
    assert parts["xl/vbaProject.bin"] == added["xl/vbaProject.bin"]
    assert b"calcChain" not in b"".join([*parts.values(), *map(str.encode, parts)])
    assert b'fullCalcOnLoad="1"' in parts["xl/workbook.xml"]


def test_prepared_rows_are_used_before_any_is_inserted(workbook, operation, planned, written, rows_of):
    def paint(sheet):
        sheet["C4"].fill = PatternFill("solid", "FFEEEE")

    prepared = [[n - 1, None, None, f'=IF(C{n}="","",C{n}*2)'] for n in (3, 4)]
    first = [1, "A1", 1, '=IF(C2="","",C2*2)']
    path = workbook(["No.", "ID", "Nodes", "Double"], first, *prepared, [], [None, None, "=SUM(C2:C4)"], finish=paint)
    copy = written(planned(path, *(operation(f"A{n}", nodes=str(n)) for n in (2, 3, 4))))
    assert [row[:3] for row in rows_of(copy)[2:]] == [
        [2, "A2", 2],
        [3, "A3", 3],
        [None, "A4", 4],
        [None, None, None],
        [None, None, "=SUM(C2:C5)"],
    ]
    sheet = openpyxl.load_workbook(copy).active
    assert (sheet["C4"].fill.fgColor.rgb, sheet["D5"].value) == ("00FFEEEE", '=IF(C5="","",C5*2)')


@pytest.mark.parametrize(
    "foot", [["Total", 1], ["n = 1"], ["Checked in 2024 by the manager"], [None, None, "ask"], ["=COUNTA(A2:A2)"]]
)
def test_a_new_row_never_lands_on_or_under_a_note(workbook, operation, planned, written, rows_of, foot):
    plan = planned(workbook(["ID", "Nodes", "Remarks"], ["A1", 1, "=2+3"], foot), operation("A2", nodes="2"))
    assert "Row 3 and all below it move down by 1" in str(Preview(plan))
    rows = rows_of(written(plan))
    assert rows[2] == ["A2", 2, None]
    assert rows[3][: len(foot)] == [each.replace(":A2", ":A3") if isinstance(each, str) else each for each in foot]


def test_data_goes_on_past_a_gap_but_a_dated_note_is_none(workbook, operation, planned, written, rows_of):
    path = workbook(["ID", "Date", "Nodes"], ["A1", DAY], [], ["A7", DAY], ["Total"], ["Last reviewed", DAY])
    rows = rows_of(written(planned(path, operation("A2", nodes="2"))))
    assert [row[0] for row in rows] == ["ID", "A1", None, "A7", "A2", "Total", "Last reviewed"]


def test_a_newer_drop_down_is_read_and_stretched(workbook, patch, operation, planned, written, parts_of):
    def add_list(sheet):
        sheet.parent.create_sheet("Lists").append(["Lt", "Rt"])

    path = workbook(["ID", "Side", "Nodes"], ["A1", "Lt"], finish=add_list)
    rule = (
        '<extLst><ext uri="x" xmlns:n="urn:n" xmlns:m="urn:m"><n:dataValidations><n:dataValidation type="list">'
        "<n:formula1><m:f>Lists!$A$1:$B$1</m:f></n:formula1><m:sqref>B2</m:sqref></n:dataValidation>"
        "</n:dataValidations></ext></extLst></worksheet>"
    )
    patch(path, SHEET, ("</worksheet>", rule), (' r="A2"', ""), (' r="B2"', ""), (' r="2"', ""))
    sheet = parts_of(written(planned(path, operation("A1", nodes="1"), operation("A2", side="right", nodes="1"))))[
        SHEET
    ]
    assert b"<m:sqref>B2:B3</m:sqref>" in sheet
    assert b"<t>Rt</t>" in sheet


def test_a_pivot_tables_source_and_merged_remarks_take_in_new_rows(
    workbook, patch, operation, planned, written, parts_of
):
    path = workbook(["ID", "Nodes", "Remarks"], ["A1", 1], finish=lambda sheet: sheet.merge_cells("C2:D2"))
    link = '<Relationship Id="p" Target="/xl/pivot.xml" Type="http://example.org/pivotCacheDefinition"/></Rel'
    cache = '<pivotCacheDefinition><worksheetSource ref="A1:C2" sheet="Cases"/></pivotCacheDefinition>'
    patch(path, "xl/_rels/workbook.xml.rels", ("</Rel", link), **{"xl/pivot.xml": cache})
    plan = planned(path, operation("A2", nodes="2"))
    assert "refresh" in str(Preview(plan))
    parts = parts_of(written(plan))
    assert b'ref="A1:C3"' in parts["xl/pivot.xml"]
    assert b'<mergeCell ref="C3:D3"/>' in parts[SHEET]


def test_nothing_to_add_leaves_every_part_as_it_was(tmp_path, operation, planned, written, parts_of):
    path = by_xlsxwriter(tmp_path / "rich.xlsx")
    assert parts_of(written(planned(path, operation("001", nodes="1")))) == parts_of(path)


def test_what_will_not_hold_is_named_first(tmp_path, patch, operation, planned):
    path = by_openpyxl(tmp_path / "rich.xlsx")
    patch(path, SHEET, **{"_xmlsignatures/sig1.xml": "<Signature/>"})
    notes = " ".join(Preview(planned(path, operation("009", nodes="1"))).notes())
    assert "is protected" in notes
    assert "signature will not be valid" in notes


def test_the_original_is_never_written(tmp_path, workbook, operation, planned):
    path = workbook(["ID", "Nodes"])
    plan = planned(path, operation("A1", nodes="1"))
    for copy, words in ((tmp_path / "." / path.name, "never changed"), (tmp_path / "copy.xlsm", "End the copy's name")):
        with pytest.raises(RegistryError, match=words):
            plan.write(copy)
    workbook(["ID", "Nodes"], ["A1", 7])
    with pytest.raises(RegistryError, match="has changed since the preview"):
        plan.write(tmp_path / "copy.xlsx")
    assert list(tmp_path.iterdir()) == [path]


def test_a_workbook_that_is_open_gets_a_clear_message(tmp_path, workbook, opened, monkeypatch):
    path = workbook(["ID", "Nodes"])
    (tmp_path / "~$registry.xlsx").touch()
    with pytest.raises(RegistryError, match=r"registry\.xlsx is open in Excel.*Save and close it"):
        opened(path)
    (tmp_path / "~$registry.xlsx").unlink()

    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(RegistryError, match="is open in Excel"):
        opened(path)


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.xlsx", b"", "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "password"),
        ("a.csv", b"ID,Nodes", "not an .xlsx"),
        ("a.xlsx", b"PK\x05\x06" + bytes(18), "damaged"),
    ],
)
def test_other_files_are_refused(tmp_path, opened, name, data, words):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(RegistryError, match=words):
        opened(tmp_path / name)
