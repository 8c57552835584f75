"""`import` and `export`, and the Python API's examples."""

import csv
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from PIL import Image, ImageDraw, ImageFont

from abstractor.api import AbstractorError, Study
from abstractor.cli import main
from abstractor.study.review.blinding import BlindAnalyst

HEADER = "Patient: QUILL, Nora\nMRN: 00418273\nDate of surgery: 14 March 2023\n"
OPERATION = f"""OPERATIVE REPORT
{HEADER}
PREOPERATIVE DIAGNOSIS: Left breast cancer.
PROCEDURE PERFORMED: Left breast lumpectomy with sentinel node biopsy.
ANESTHESIA: General.
"""


@pytest.fixture
def folder(tmp_path, monkeypatch, report_text):
    monkeypatch.chdir(tmp_path)
    Path("reports").mkdir()
    Path("reports/quill a.txt").write_text(OPERATION)
    Path("reports/quill b.txt").write_text(report_text.replace("\n", f"\n{HEADER}\n", 1))
    Path("cohort.csv").write_text("study_id,mrn\n0101,00418273\n")
    return tmp_path


def run(line):
    return main(line.split())


def write_rows(*rows):
    with Path("rows.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def test_import_then_every_export(folder, capsys, read_csv):
    assert run("import s.abstractor reports --cohort cohort.csv") == 0
    assert run("import s.abstractor reports") == 0
    assert capsys.readouterr().out == "Added: 2.\nAdded: 0; in the study already: 2.\n"
    assert run("export s.abstractor -o all.xlsx") == 0
    assert openpyxl.load_workbook("all.xlsx").sheetnames[:3] == ["operations", "breast-operative", "breast-pathology"]
    assert run("export s.abstractor -o o.csv --as operations") == 0
    (row,) = read_csv("o.csv")
    assert (row["study_id"], row["date"], row["side"]) == ("0101", "2023-03-14", "left")
    assert row["unreviewed_operative_procedure"].startswith("Lumpectomy")
    assert row["unreviewed_pathology_tumour_size_mm"] == "22"
    for option, size in (("", ""), ("--unreviewed", "22")):
        assert run(f"export s.abstractor -o r.csv --as redcap {option}") == 0
        assert read_csv("r.csv")[-1]["path_tumour_size_mm"] == size
    assert run("export s.abstractor -o shared.xlsx --as sharing --unreviewed") == 0
    with ZipFile("shared.xlsx") as shared:
        content = b"".join(map(shared.read, shared.namelist()))
    assert b">0101<" in content
    assert not re.search(rb"(?i)quill|nora|418273|20[12]\d-\d\d-\d\d|>44999<", content)


def test_sharing_refuses_record_numbers_as_ids_and_offers_lasting_codes(folder, capsys, read_csv):
    Path("cohort.csv").write_text("study_id,mrn\nB418273,00418273\n")
    run("import s.abstractor reports --cohort cohort.csv")
    assert run("export s.abstractor -o a.csv --as sharing") == 1
    assert "holds a record number" in capsys.readouterr().err
    assert not Path("a.csv").exists()
    for name in "ab":
        assert run(f"export s.abstractor -o {name}.csv --as sharing --coded-ids") == 0
    assert re.fullmatch("S[0-9A-F]{12}", read_csv("a.csv")[0]["study_id"])
    assert read_csv("a.csv") == read_csv("b.csv")
    assert run("export s.abstractor -o a.csv --coded-ids") == 1


def test_a_spreadsheet_gives_a_report_a_row_once(folder, report_text, capsys):
    rows = [("007", "2023-05-02", report_text), ("008", "2023-06-20", report_text), ("009", "", "")]
    write_rows(("Who", "When", "Report"), *rows)
    assert run("import s.abstractor rows.csv") == 1
    assert "rows.csv, row 4: its text cell is empty" in capsys.readouterr().err
    write_rows(("Who", "When", "Report"), *reversed(rows[:2]))
    for _ in range(2):
        assert run("import s.abstractor rows.csv --study-id-column who --date-column when") == 0
        assert capsys.readouterr().out.startswith("Added: 0; in the study already: 2")
    with Study("s.abstractor") as study:
        found = [(each.study_id, each.date, each.rows["breast-pathology"].report) for each in study.operations()]
    assert found == [("007", "2023-05-02", "rows row 2"), ("008", "2023-06-20", "rows row 3")]


def test_a_row_cut_by_an_unquoted_separator_is_refused(folder, capsys):
    text = "Right breast biopsy: invasive carcinoma"
    Path("rows.csv").write_text(f"id,text\n1,{text}\n2,{text}.\n3,{text}, not identified\n")
    assert run("import s.abstractor rows.csv --codebook breast-pathology") == 1
    assert "row 4: it has more cells" in capsys.readouterr().err
    with Study("s.abstractor") as study:
        assert [row.codebook for row in study.rows()] == ["breast-pathology"] * 2


def test_concepts_are_exported_by_name_or_kind(folder, capsys, read_csv):
    Path("a.txt").write_text("Sigmoid colon, biopsy: hyperplastic polyp.")
    run("import s.abstractor a.txt --codebook colon-concepts")
    assert run("export s.abstractor -o labels.csv --as labels") == 0
    assert read_csv("labels.csv")[0]["hyperplastic_polyp"] == "1"
    for command in ("export s.abstractor", "extract a.txt --codebook colon-concepts"):
        assert run(f"{command} -o {command[:6]}.ttl") == 0
        assert "@prefix" in Path(f"{command[:6]}.ttl").read_text("utf-8")


def test_extract_marks_a_file_with_two_patients(folder, capsys, read_csv):
    other = OPERATION.replace("00418273", "7730152").replace("QUILL, Nora", "ITO, Mae")
    Path("two.txt").write_text(f"{OPERATION}\f{other}")
    assert run("extract two.txt --codebook breast-operative -o two.csv") == 0
    assert "Page 2 seems to belong to another patient" in capsys.readouterr().err
    assert read_csv("two.csv")[0]["review_procedure"] == "unreviewed, needs checking"


def test_a_blind_file_exports_no_operations(folder):
    with Study("s.abstractor", create=True) as study:
        study.add("reports")
        study._file.analyst = BlindAnalyst(study._file.vectors)
        study.export("a.xlsx")
        with pytest.raises(AbstractorError, match="hides"):
            study.export("a.csv", "operations")
    assert "operations" not in openpyxl.load_workbook("a.xlsx").sheetnames


def test_a_forgotten_study_name_makes_no_file(folder, capsys):
    assert run("import report.pdf reports") == 1
    assert "NAME.abstractor" in capsys.readouterr().err
    assert not Path("report.pdf").exists()


def test_a_study_in_use_can_be_read_but_not_changed(folder):
    with Study("s.abstractor", create=True) as study:
        study.add("reports")
        with Study("s.abstractor", read_only=True) as reader:
            assert len(reader.rows()) == 2
            for change in (lambda: reader.add("reports"), reader.link, lambda: reader.export("r.csv", "redcap")):
                with pytest.raises(AbstractorError, match="read"):
                    change()


def test_the_documented_examples_run_as_a_script_with_no_main_guard(folder, report_text):
    page = Image.new("L", (1700, 800), "white")
    ImageDraw.Draw(page).multiline_text((160, 100), OPERATION, font=ImageFont.load_default(34), spacing=22)
    page.save("reports/scan.png", dpi=(200, 200))
    Path("reports/quill a.txt").unlink()
    write_rows(("Subject", "Report"), ("0102", report_text))
    registry = openpyxl.Workbook()
    registry.active.append(["Study ID", "Side", "Tumour size (mm)"])
    registry.save("registry.xlsx")
    page = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")
    Path("script.py").write_text("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), "utf-8")
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert "0101 2023-03-14 left ['breast-operative', 'breast-pathology']" in done.stdout
    assert "Suggested 22 mm" in done.stdout
    assert Path("redcap-dictionary.csv").exists()
    assert Path("registry merged.xlsx").exists()


def test_import_names_a_pages_problem_and_fails_only_if_the_page_is_lost(folder, capsys):
    Path("noted.txt").write_text(f"{OPERATION}[comment] It was the right side\n")
    assert run("import s.abstractor noted.txt") == 0
    assert "noted: Page 1 has a comment" in capsys.readouterr().err
    Image.new("L", (850, 1100)).save("black.png")
    assert run("import s.abstractor black.png") == 1
    assert "black: Page 1 could not be read" in capsys.readouterr().err
