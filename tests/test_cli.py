import csv
import json

import openpyxl
import pytest

from abstractor.batch_jobs import report_names
from abstractor.cli import main
from abstractor.demo import demo_reports

REPORT = "Laterality: Left\nProcedure: Lumpectomy\nHistologic type: Lobular\nTumour size: 2.5 em\nDC1S: Present\n"


@pytest.fixture
def folder(tmp_path):
    reports = tmp_path / "reports é"
    reports.mkdir()
    (reports / "0007.txt").write_text(REPORT)
    return reports


def extract(source, output, *options):
    return main(["extract", str(source), "--codebook", "breast-pathology", "-o", str(output), *options])


def test_extract_writes_a_line_for_each_row(folder, tmp_path, capsys):
    assert extract(folder, tmp_path / "out.jsonl") == 0
    [line] = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert (line["report"], line["side"]) == ("0007", "left")
    assert (line["values"]["tumour_size_mm"], line["values"]["in_situ_type"]) == ("25", "dcis")
    assert "histologic_grade" in line["check"]
    assert capsys.readouterr().out == ""


def test_extract_writes_a_workbook_and_csv(folder, tmp_path):
    assert extract(folder, tmp_path / "out.xlsx") == extract(folder, tmp_path / "out.csv", "--codes") == 0
    header, row = openpyxl.load_workbook(tmp_path / "out.xlsx").worksheets[0].values
    cells = dict(zip(header, row, strict=True))
    assert (cells["report"], cells["unreviewed_tumour_size_mm"]) == ("0007", 25)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["unreviewed_histologic_type"] == "2"


def test_a_scan_goes_all_the_way(tmp_path):
    [scan] = [path for path in demo_reports() if path.name == "0003-path.pdf"]
    assert extract(scan, tmp_path / "out.jsonl") == 0
    values = json.loads((tmp_path / "out.jsonl").read_text("utf-8"))["values"]
    assert (values["tumour_size_mm"], values["nodes_positive"], values["pn"]) == ("42", "5", "N2a")


def test_bad_files_are_named_and_the_rest_are_written(folder, tmp_path, capsys):
    (folder / "empty.pdf").touch()
    (folder / "letter.pdf").write_text("Dear colleague")
    assert extract(folder, tmp_path / "out.jsonl") == 1
    errors = capsys.readouterr().err
    assert "empty.pdf: the file is empty" in errors
    assert "letter.pdf: the file is not a PDF" in errors
    assert len((tmp_path / "out.jsonl").read_text("utf-8").splitlines()) == 1


def test_an_earlier_result_survives_a_run_that_reads_nothing(tmp_path, capsys):
    (tmp_path / "out.csv").write_text("earlier")
    assert extract(tmp_path / "missing.pdf", tmp_path / "out.csv", "--overwrite") == 1
    assert "missing.pdf" in capsys.readouterr().err
    assert (tmp_path / "out.csv").read_text() == "earlier"


def test_a_result_inside_the_folder_is_not_read_as_a_report(folder):
    assert extract(folder, folder / "out.csv") == extract(folder, folder / "out.csv") == 0


def test_read_writes_corrected_text(folder, tmp_path):
    (folder / "two.txt").write_text("First\fSecond")
    for _ in range(2):
        assert main(["read", str(folder), "-o", str(folder / "text")]) == 0
    assert sorted(path.name for path in (folder / "text").iterdir()) == ["0007.txt", "two.txt"]
    assert "2.5 cm\nDCIS" in (folder / "text" / "0007.txt").read_text("utf-8")
    assert (folder / "text" / "two.txt").read_text("utf-8") == "First\fSecond"


def test_read_never_overwrites_its_input(folder, capsys):
    assert main(["read", str(folder), "-o", str(folder)]) == 1
    assert "is an input" in capsys.readouterr().err
    assert (folder / "0007.txt").read_text() == REPORT


def test_names_take_folders_only_where_stems_collide(tmp_path):
    files = [tmp_path / name for name in ("a/x.pdf", "b/X.pdf", "a/y.pdf", "b/z.pdf", "b/z.txt")]
    assert list(report_names(files).values()) == ["a/x", "b/X", "y", "z.pdf", "z.txt"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["extrct"], "no study or command"),
        (["extract", ".", "--codebook", "lung", "-o", "x.csv"], "no codebook 'lung'"),
        (["extract", ".", "--codebook", "breast-pathology", "-o", "x.doc"], ".xlsx, .csv or .jsonl"),
    ],
)
def test_a_slip_gets_a_message(arguments, message, capsys):
    assert main(arguments) == 1
    assert message in capsys.readouterr().err


def test_values_from_a_report_of_another_type_are_marked(tmp_path):
    report = tmp_path / "bowel.txt"
    report.write_text("Pathology report\nDIAGNOSIS: Sigmoid colectomy: adenocarcinoma, pT3, into the subserosa.")
    assert main(["extract", "--codebook", "breast-pathology", str(report), "-o", str(tmp_path / "out.jsonl")]) == 0
    row = json.loads((tmp_path / "out.jsonl").read_text())
    assert row["values"]["pt"] == "T3"
    assert "pt" in row["check"]
