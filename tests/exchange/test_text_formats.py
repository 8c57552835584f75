import json

import pytest

from abstractor.exchange.export import ExportOptions, export
from abstractor.exchange.records import Cell, Status, Table


def exported_lines(table, folder, **options):
    (path,) = export([table], folder / "out.jsonl", ExportOptions(**options))
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_csv_is_the_workbooks_data_sheet(mixed, workbook_of, tmp_path, read_csv):
    (path,) = export([mixed], tmp_path / "out.CSV")
    first, second, _ = read_csv(path)
    assert list(first) == [cell.value for cell in workbook_of(mixed)["pathology"][1]]
    assert [first[name] for name in ("report", "margin", "nodes", "operated")] == ["0007", "0.5", "0", "2023-02-01"]
    assert [second[name] for name in ("margin", "unreviewed_margin_sign", "unreviewed_margin")] == ["", "≥", "7"]
    assert path.read_bytes().startswith(b"\xef\xbb\xbfreport,")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        (" -A1", "' -A1"),
        ("@A1", "'@A1"),
        ("\r=1", "' =1"),
        ("a;=1", "a;'=1"),
        ("a\n=1", "a\n'=1"),
        ('0412-path, "b"', '0412-path, "b"'),
    ],
)
def test_csv_text_is_never_a_formula(codebook, record, tmp_path, text, written, read_csv):
    (path,) = export([Table(codebook, [record(report=text)])], tmp_path / "out.csv")
    assert read_csv(path)[0]["report"] == written


def test_an_extracted_row_is_one_plain_line(codebook, record, tmp_path):
    marked = {"side": Cell("left", Status.MARKED), "grade": Cell("", Status.MARKED)}
    row = record(Status.SUGGESTED, margin="≥5", patterns="solid|papillary", **marked)
    values = {"margin": "≥5", "patterns": "solid|papillary"}
    assert exported_lines(Table(codebook, [row]), tmp_path) == [
        {"report": "0007", "side": "left", "values": values, "check": ["side", "grade"]}
    ]


def test_side_stands_only_where_rows_are_sides(codebook, record, tmp_path):
    table = Table(codebook.model_copy(update={"rows": "report"}), [record(Status.SUGGESTED)])
    assert exported_lines(table, tmp_path) == [{"report": "0007", "values": {}, "check": []}]


def test_a_studys_line_names_what_was_reviewed_and_why_it_is_empty(mixed, tmp_path):
    line = exported_lines(mixed, tmp_path)[1]
    assert (line["values"], line["empty_reasons"]) == ({"margin": "≥7"}, {"nodes": "illegible"})
    assert "nodes" in line["reviewed"] and "margin" not in line["reviewed"]
    assert exported_lines(mixed, tmp_path, reviewed_only=True)[1]["values"] == {}


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
def test_each_codebook_gets_a_file(mixed, record, tmp_path, suffix):
    other = Table(mixed.codebook.model_copy(update={"name": "../op"}), [record(report="only here")])
    paths = export([mixed, other], tmp_path / f"out{suffix}")
    assert paths == [tmp_path / f"out-pathology{suffix}", tmp_path / f"out--op{suffix}"]
    assert ["only here" in path.read_text(encoding="utf-8") for path in paths] == [False, True]
