import csv
import io
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from abstractor.codebook.loading import CodebookError, bundled_names, load_codebook
from abstractor.errors import AbstractorError
from abstractor.exchange.codebooks.files import export_codebook, import_codebook
from abstractor.exchange.codebooks.source import add_choice, add_field, blank_settings, codebook_of, mean_the_same
from abstractor.exchange.codebooks.workbook import read_workbook, workbook_bytes
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors
from abstractor.tables import read_tables

DICTIONARY = """\
Variable / Field Name,Form Name,Section Header,Field Type,Field Label,"Choices, Calculations, OR Slider Labels",\
Text Validation Type OR Show Slider Number,Text Validation Max,Identifier?,Branching Logic (Show field only if...)
record_id,tumour,,text,Record ID,,,,,
born,tumour,,text,Date of birth,,date_ymd,,y,
capsule,tumour,<b>Findings</b>,radio,Capsule,"1, Intact | 2, Breached, gross | -9, Not évaluable",,,,
breach,tumour,,text,Breach width (cm),,number,"4,5",,[capsule] = '2'
necrosis,tumour,,yesno,Necrosis?,,,,,
sites,tumour,,checkbox,Sites,"u, Upper pole | l, Lower pole",,,,[breach] > 1
psa,blood,,text,PSA (ng/mL),,number_1dp,,,
total,blood,,calc,Total,[psa]*2,,,,
"""
CODES = (
    'col,num,value\nAccess,1,"open,flank incision"\nAccess,2,laparoscopic\nAccess,2,keyhole\nWidth,-1,to_mm\nNote,-1,\n'
)
MAPPINGS = """pdf_col,alternative,col_to_collect,zero_empty
"approach?,route (surgical)",technique,Access,false
greatest width,,Width,TRUE
"""


def load(path):
    return import_codebook([Path(path)]).codebook


def values(codebook, text):
    found = Extractor(codebook, Vectors()).extract(text)[0].suggestions
    return {key: suggestion.value for key, suggestion in found.items() if suggestion.value}


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def save_sheets(path, **sheets):
    workbook = Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize("name", bundled_names())
@pytest.mark.parametrize("suffix", [".xlsx", ".yaml"])
def test_a_bundled_codebook_comes_back_whole(tmp_path, name, suffix):
    export_codebook(load(name), tmp_path / f"copy{suffix}")
    assert mean_the_same(load(tmp_path / f"copy{suffix}"), load_codebook(name))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("a1 =+\"'[]{}();:,#\n\t\x01é≥"), max_size=12))
def test_any_text_comes_back_from_a_workbook(text):
    draft = blank_settings(f"T{text}")
    field = add_field(draft, f"{text}a")
    field["help"] = text
    add_choice(field, f"{text}b")
    codebook = codebook_of(draft)
    assert mean_the_same(read_workbook(read_tables(workbook_bytes(codebook), "a"), "a").codebook, codebook)


def test_choices_that_differ_by_a_sign_are_told_apart():
    draft = blank_settings("Signs")
    field = add_field(draft, "Share")
    for name in ("<50%", ">50%"):
        add_choice(field, name)
    assert values(codebook_of(draft), "Share: >50%") == {"share": "over_50"}


def test_no_text_is_a_formula(tmp_path):
    draft = blank_settings("=1+1")
    add_choice(add_field(draft, "=SUM(A1)"), "+2")
    export_codebook(codebook_of(draft), tmp_path / "a.xlsx")
    cells = [cell for sheet in load_workbook(tmp_path / "a.xlsx") for row in sheet.rows for cell in row if cell.value]
    assert {"=1+1", "=SUM(A1)", "+2"} <= {cell.value for cell in cells}
    assert {cell.data_type for cell in cells} == {"s"}


def test_a_workbook_typed_from_nothing_needs_few_columns(tmp_path):
    path = save_sheets(
        tmp_path / "Kidney.xlsx",
        Fields=[
            ["My study"],
            [],
            ["LABEL", "kind", "Signposts", "Remarks"],
            ["Size", "Length", "size\nspan", "x"],
            [],
            ["Capsule", "choice", "capsule"],
        ],
        Choices=[["Field", "Label", "Code"], ["capsule", "Intact", 1], ["Capsule", "Breached", 2.0]],
    )
    assert values(load(path), "Span: 2 cm\nCapsule: breached") == {"size": "20", "capsule": "breached"}
    assert "“Remarks” is no setting" in import_codebook([path]).notes[0]


@pytest.mark.parametrize(
    ("sheet", "cell", "text", "message"),
    [
        ("Choices", "D3", "2, 3", "sheet Choices, row 3: “Code” is not well formed"),
        ("Choices", "D3", "1", "sheet Choices, row 3: The code '1' is defined twice. Change one"),
        ("Choices", "A2", "sde", "sheet Choices, row 2: There is no field “sde”"),
        ("Fields", "C3", "day", "sheet Fields, row 3: “Kind” must be 'choice'"),
        ("Fields", "E3", "date (of", "sheet Fields, row 3: .* lacks a closing"),
        ("Fields", "E1", "Signpsts", "sheet Fields, row 1: “Signpsts” is not a setting"),
        ("Checks", "C2", "nothing = filled", "sheet Checks, row 2: There is no field named 'nothing'"),
        ("Checks", "C1", "Wanted", "sheet Checks, row 1: A heading is missing"),
        ("Checks", "C2", "procedure", "sheet Checks, row 2: Write “expect”"),
        ("Codebook", "A4", "name", "sheet Codebook, row 4: “name” is given twice"),
    ],
)
def test_an_error_names_the_sheet_the_row_and_the_remedy(tmp_path, sheet, cell, text, message):
    export_codebook(load("breast-operative"), path := tmp_path / "a.xlsx")
    workbook = load_workbook(path)
    workbook[sheet][cell] = text
    workbook.save(path)
    with pytest.raises(CodebookError, match=message):
        load(path)


def test_a_redcap_dictionary_reads_reports(write):
    codebook, notes = import_codebook([write("kidney.csv", DICTIONARY)])
    text = "Capsule: Breached, gross\nBreach width: 1.2 cm\nNecrosis: not identified\n"
    text += "Sites: upper pole, lower pole\nPSA: 4.5"
    assert values(codebook, text) == {
        "capsule": "breached_gross",
        "breach": "12",
        "necrosis": "no",
        "sites": "upper_pole|lower_pole",
        "psa": "4.5",
    }
    assert [choice.code for choice in codebook.field("capsule").choices] == [1, 2, -9]
    assert [(field.group, field.maximum) for field in codebook.fields[:2]] == [("Findings", None), ("Findings", 45)]
    noted = [note.split(": ")[1].split()[0] for note in notes]
    assert noted == ["record_id", "born", "breach", "sites", "total"]


@pytest.mark.parametrize(("printed", "value"), [("pT3a", "3a"), ("T3a", "3a"), ("pT3", "3"), ("pTX", "x")])
def test_a_bare_stage_is_read_as_reports_print_it(write, printed, value):
    row = "t,tumour,,dropdown,Pathologic T stage,X | 2 | 3 | 3a | 3b,,,,\n"
    assert values(load(write("kidney.csv", DICTIONARY + row)), f"Pathologic T stage: {printed}") == {"t": value}


def test_a_stage_code_fills_neither_a_clinical_stage_nor_one_of_two_fields(write):
    labels = "Clinical N stage", "Pathologic T stage at first", "Pathologic T stage at relapse"
    rows = "".join(f"s{at},tumour,,dropdown,{label},0 | 1 | 2,,,,\n" for at, label in enumerate(labels))
    assert values(load(write("kidney.csv", DICTIONARY + rows)), "Stage: pT2 pN1") == {}


def test_branching_empties_a_field_only_on_a_known_other_answer(write):
    codebook = load(write("kidney.csv", DICTIONARY))
    assert "breach" not in values(codebook, "Capsule: intact\nBreach width: 3 mm")
    assert "breach" in values(codebook, "Breach width: 3 mm")


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), (",", "utf-8-sig"), ("\t", "utf-16")])
def test_a_dictionary_as_excel_saves_it_gives_the_same(write, separator, encoding):
    headings, *rows = rows_of(DICTIONARY)
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(
        [["Our study"], [], [h.upper() for h in headings], ["", ""], *rows]
    )
    expected = load(write("kidney.csv", DICTIONARY))
    assert mean_the_same(load(write("kidney.csv", saved.getvalue().encode(encoding))), expected)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("radio", "radoi", "row 4: The field type “radoi” is unknown"),
        ("2, Breached", "1, Breached", "row 4: The code '1' is defined twice"),
        ('"u, Upper pole | l, Lower pole"', "", "row 7: Write the choices as"),
        ("psa,blood", "sites,blood", "row 8: Give each row a variable name of its own"),
        ("Field Type", "Sort", "lacks the headings"),
    ],
)
def test_a_bad_dictionary_is_refused(write, old, new, message):
    with pytest.raises(CodebookError, match=message):
        load(write("kidney.csv", DICTIONARY.replace(old, new)))


def test_the_published_sheets_are_read_from_two_files_or_one(write, tmp_path):
    write("kidney_code_book.csv", CODES)
    codebook, notes = import_codebook([write("kidney_column_mappings.csv", MAPPINGS)])
    assert values(codebook, "Route (surgical): keyhole\nGreatest width: 3 cm") == {
        "access": "laparoscopic",
        "width": "30",
    }
    assert values(codebook, "Technique: flank incision") == {"access": "open"}
    assert [note.split("“")[1].split("”")[0] for note in notes] == ["Width", "Width", "Note"]
    workbook = save_sheets(tmp_path / "kidney.xlsx", codes=rows_of(CODES), mappings=rows_of(MAPPINGS))
    assert mean_the_same(load(workbook), codebook)


def test_an_opendocument_code_book_counts_its_repeated_rows(tmp_path):
    def row(*texts):
        cells = "".join(f"<t:table-cell><x:p>{text}</x:p></t:table-cell>" for text in texts)
        return f'<t:table-row>{cells}<t:table-cell t:number-columns-repeated="16000"/></t:table-row>'

    def save(code):
        spaces = 'xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0" xmlns:x="text"'
        gap = '<t:table-row t:number-rows-repeated="3"/>'
        rows = row("col", "num", "value") + gap + row("Access", code, "open<x:s/>flank")
        with ZipFile(tmp_path / "a.ods", "w") as archive:
            archive.writestr("content.xml", f'<d {spaces}><t:table t:name="Codes">{rows}</t:table></d>')
        return tmp_path / "a.ods"

    assert [(choice.label, choice.code) for choice in load(save("4")).fields[0].choices] == [("open flank", 4)]
    with pytest.raises(CodebookError, match="sheet Codes, row 5: “num” must be a whole number"):
        load(save("four"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", MAPPINGS, "together with its code book"),
        ("a.csv", "", "lacks the headings"),
        ("a.xlsx", b"PK\x03\x04cut short", "damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0", r"Save it as \.xlsx"),
    ],
)
def test_a_file_that_is_no_codebook_is_refused(write, name, content, message):
    with pytest.raises(AbstractorError, match=message):
        load(write(name, content))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_a_mangled_table_loads_or_gets_a_message(tmp_path_factory, data):
    text = data.draw(st.sampled_from([DICTIONARY, CODES]))
    at = data.draw(st.integers(len(text) // 3, len(text)))
    inserted = data.draw(st.text(st.sampled_from('a1-,|"\n([<{;\x00'), max_size=4))
    path = tmp_path_factory.getbasetemp() / "mangled.csv"
    path.write_bytes((text[:at] + inserted + text[at + data.draw(st.integers(0, 9)) :]).encode())
    try:
        assert load(path).fields
    except AbstractorError as error:
        assert "mangled.csv" in str(error)


def test_a_sheet_gives_a_field_a_parts_skill_and_the_sections(tmp_path):
    save_sheets(path := tmp_path / "own.xlsx", Fields=rows_of("Label,Kind,Like\nGlands,,nodes_examined\nDepth,length,"))
    text = "History: 2/9 lymph nodes positive.\n\nDiagnosis:\nA. Lymph nodes, biopsy: 0/4\nB. Lymph node, biopsy: 0/1"
    assert values(load(path), text) == {"glands": "5"}
    save_sheets(path, Fields=rows_of("Label,Kind,Like\nGlands,,nodes"))
    with pytest.raises(CodebookError, match="row 2: There is no field of a part named 'nodes'"):
        load(path)


def test_a_workbook_of_format_1_is_read(tmp_path):
    general = rows_of("Setting,Part,Value\nformat,,1\ntitle,,Hernia operation\nterms,ki,ki 67")
    save_sheets(path := tmp_path / "a.xlsx", Fields=rows_of("Label,Kind,Marker\nIndex,number,ki"), Codebook=general)
    assert (load(path).is_operative, load(path).fields[0].biomarker) == (True, "ki")
