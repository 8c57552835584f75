from contextlib import closing
from pathlib import PurePath

import pytest
from openpyxl import load_workbook

from abstractor.cli import main
from abstractor.codebook.loading import load_codebook
from abstractor.exchange.export import export
from abstractor.exchange.records import ExportOptions
from abstractor.reading.page import Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher, gather_tables
from abstractor.study.study import Study


@pytest.fixture
def study(tmp_path, report_text):
    with closing(Study.create(tmp_path / "s.abstractor", "Al", Vectors())) as study:
        review = study.add_report(PurePath("=1+1.txt"), b"a", [Page(report_text)], load_codebook("breast-pathology"))
        changes = {"tumour_size_mm": "<25", "dcis_patterns": "solid|comedo", "surgery_date": "2024-03-04"}
        for key, state in review.rows[0].fields.items():
            study.decide(review, review.rows[0].id, key, changes.get(key, state.value))
        for name, codes in (("labels.xlsx", False), ("codes.csv", True)):
            export(gather_tables(study, Watcher()), tmp_path / name, ExportOptions(codes))
    return str(study.path)


def test_it_prints_the_scores_and_colours_the_differences(study, tmp_path, capsys):
    assert main(["compare", study, "first", "machine", "-o", str(tmp_path / "out.xlsx")]) == 0
    assert capsys.readouterr().out.splitlines()[2].split()[::2][:2] == ["Overall", "3"]
    workbook = load_workbook(tmp_path / "out.xlsx")
    cells = {cell.value: cell for cell in workbook["breast pathology"][2]}
    assert cells["=1+1"].data_type == "s"
    assert cells["<25 mm → 22 mm"].fill.fgColor.rgb != cells["2024-03-04 → (empty)"].fill.fgColor.rgb
    assert cells["Left"].fill.fill_type is None
    assert workbook["differences"].max_row == 4


@pytest.mark.parametrize("name", ["labels.xlsx", "codes.csv"])
def test_the_studys_own_export_agrees_in_every_field(study, tmp_path, capsys, name):
    assert main(["compare", study, str(tmp_path / name), "reviewed"]) == 0
    fields = len(load_codebook("breast-pathology").fields)
    assert capsys.readouterr().out.splitlines()[2].split()[:3] == ["Overall", str(fields), "0"]


def test_mistakes_are_explained(study, tmp_path, capsys):
    assert main(["compare", study, "second"]) == 1
    assert "one of: machine, taught, first, reviewed" in capsys.readouterr().err
    sheet = str(tmp_path / "labels.xlsx")
    assert main(["compare", study, sheet, "-o", sheet]) == 1
    assert "being compared" in capsys.readouterr().err
    (mine := tmp_path / "mine.xlsx").write_text("notes")
    command = ["compare", study, "first", "-o", str(mine)]
    assert [main(command), main([*command, "--overwrite"]), main(command)] == [1, 0, 0]


def test_the_unit_of_a_length_is_asked(study, tmp_path, capsys):
    sheet = tmp_path / "hand.csv"
    sheet.write_text("Report,Tumour size,Side\n=1+1,2.2,left\n")
    for options, cells, differences in ((), 1, 0), (("--unit", "tumour size=cm"), 2, 0), (("--unit", "mm"), 2, 1):
        assert main(["compare", study, str(sheet), *options]) == 0
        printed = capsys.readouterr()
        assert printed.out.splitlines()[2].split()[:3] == ["Overall", str(cells), str(differences)]
        assert ('--unit "Tumour size=cm"' in printed.err) == (not options)
