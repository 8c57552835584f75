"""Commands replace their own untouched output, and nobody's work."""

import csv
import shutil
import sys
from pathlib import Path

import openpyxl
import pytest

from abstractor import batch_jobs
from abstractor.api import AbstractorError, Study
from abstractor.cli import main

EXTRACT = "extract reports --codebook breast-pathology -o"
CONCEPTS = "extract reports --codebook colon-concepts -o"
EXPORT = "export s.abstractor --unreviewed -o"


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    (folder / "reports").mkdir()
    text = "MRN: 00418273\nDate of surgery: 14 March 2023\nFINAL DIAGNOSIS\nLeft breast: invasive ductal carcinoma.\n"
    (folder / "reports/a.txt").write_text(text + "Tumour size: 22 mm\nStage: pT2 pN0\n")
    (folder / "rows.csv").write_text(f'Report\n"{text.replace("March", "June")}"\n')
    with Study(folder / "s.abstractor", create=True) as study:
        study.add(folder / "reports", folder / "rows.csv", codebook="breast-pathology", columns={"text": "Report"})
    return folder


@pytest.fixture(autouse=True)
def folder(prepared, tmp_path, monkeypatch):
    shutil.copytree(prepared, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def run(line):
    return main(line.split())


def save_anew(path, content=None):
    """As a copy or Excel does, which loses the stamp."""
    content = path.read_bytes() if content is None else content
    path.unlink()
    path.write_bytes(content)


def contents():
    return {path: path.read_bytes() for path in Path().glob("out*")}


@pytest.mark.parametrize(
    "line",
    [
        *(f"{EXTRACT} out.{suffix}" for suffix in ("xlsx", "csv", "csv --codes", "jsonl")),
        *(f"{CONCEPTS} out.{suffix}" for suffix in ("ttl", "jsonld", "csv --as labels")),
        *(f"{EXPORT} out.csv --as {kind}" for kind in ("reports", "operations", "sharing", "redcap")),
        f"{EXPORT} out.xlsx --as sharing",
    ],
)
def test_each_file_is_replaced_while_it_is_ours_and_else_only_when_told(line, capsys):
    assert run(line) == run(line) == 0
    for path in contents():
        save_anew(path)
    assert run(line) == 0
    for path in contents():
        save_anew(path, b"Study id,Remark\r\n7,ring her\r\n")
        before = contents()
        assert run(line) == 1
        assert "--overwrite" in capsys.readouterr().err
        assert contents() == before
        assert run(f"{line} --overwrite") == 0


def test_a_workbook_that_someone_has_saved_is_their_work():
    run(f"{EXTRACT} out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    book.create_sheet("Mine")
    book.save("out.xlsx")
    save_anew(Path("out.xlsx"))
    assert run(f"{EXTRACT} out.xlsx") == 1


@pytest.mark.parametrize(
    "edit",
    [
        lambda header, row: [[*header, "review_date"], [*row, "May"]],
        lambda header, row: [[*header[:4], "checked", *header[4:]], [*row[:4], "yes", *row[4:]]],
        lambda header, row: [header, row, ["by hand", *[""] * (len(row) - 1)]],
        lambda header, row: [header, [*row[:-1], "looks right"]],
    ],
)
def test_a_csv_file_that_someone_has_added_to_is_their_work(edit):
    run(f"{EXTRACT} out.csv")
    rows = edit(*csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    Path("out.csv").unlink()
    with Path("out.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    assert run(f"{EXTRACT} out.csv") == 1


@pytest.mark.skipif(sys.platform == "darwin", reason="files get no stamp there")
@pytest.mark.parametrize(("line", "name"), [(f"{EXTRACT} out.csv", "out.csv"), ("read reports -o out", "out/a.txt")])
def test_one_corrected_value_is_work_too(line, name):
    run(line)
    Path(name).write_bytes(Path(name).read_bytes().replace(b"22", b"23"))
    assert (run(line), run(f"{line} --overwrite")) == (1, 0)


def test_the_refusal_comes_before_any_reading(monkeypatch):
    monkeypatch.delattr(batch_jobs, "read_files")
    Path("out.ttl-key.csv").write_text("mine")
    assert run(f"{CONCEPTS} out.ttl") == 1


def test_an_input_or_a_study_is_never_replaced(prepared, capsys):
    shutil.copy("s.abstractor", "other.csv")
    Path("link.csv").hardlink_to("reports/a.txt")
    Path("book.csv").write_text("Label,Kind\nSize,length\n")
    for line in (
        f"{EXTRACT} link.csv",
        f"{EXTRACT} other.csv",
        "extract rows.csv --codebook breast-pathology -o ./rows.csv",
        "extract reports --codebook book.csv -o book.csv",
        f"{EXPORT} {prepared / 'rows.csv'}",
        "read reports -o reports",
    ):
        assert run(f"{line} --overwrite") == 1
        assert "never replaced" in capsys.readouterr().err


def test_a_script_can_overwrite_too():
    Path("out.csv").write_text("mine")
    with Study("s.abstractor") as study:
        with pytest.raises(AbstractorError, match="overwrite=True"):
            study.export("out.csv")
        study.export("out.csv", overwrite=True)


def test_read_replaces_an_earlier_reading_but_not_notes():
    run("read reports -o out")
    text = (target := Path("out/a.txt")).read_bytes()
    for earlier, status in ((text.replace(b"ductal", b"ducta1"), 0), (b"Ring her", 1), (text + b"\nAsk Dr Ames", 1)):
        save_anew(target, earlier)
        assert run("read reports -o out") == status
        assert target.read_bytes() == (earlier if status else text)
