import tempfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from abstractor.codebook.model import Field
from abstractor.errors import AbstractorError
from abstractor.exchange.records import Cell, Record, Status, Table
from abstractor.exchange.sheets import xlsx
from abstractor.exchange.sheets.sheet import cell_text


def columns(sheet):
    """What pandas or R sees: values under one header row, with no formatting."""
    return {name: values for name, *values in sheet.iter_cols(values_only=True)}


def rows(sheet):
    header, *body = sheet.values
    return [dict(zip(header, row, strict=True)) for row in body]


def test_ids_are_text_and_numbers_and_dates_are_true(workbook_of, mixed):
    data = columns(workbook_of(mixed)["pathology"])
    assert data["report"] == ["0007", "0008", "1e5"]
    first = [data[name][0] for name in ("side", "margin_sign", "margin", "nodes", "operated", "grade", "stage")]
    assert first == ["Left", "<", 0.5, 0, datetime(2023, 2, 1), 2, "pt1"]
    assert data["patterns"] == ["Solid | Micropapillary", None, None]


def test_codes_give_each_of_several_choices_a_column_in_which_empty_stays_empty(workbook_of, mixed):
    data = columns(workbook_of(mixed, codes=True)["pathology"])
    assert data["side"] == [1, 2, None]
    assert data["patterns__solid"] == data["patterns__micropapillary"] == [1, None, None]
    assert data["patterns__papillary"] == [0, None, None]


def test_a_fields_own_column_holds_only_reviewed_values(workbook_of, mixed):
    data = columns(workbook_of(mixed)["pathology"])
    assert data["review"] == ["reviewed", "partly reviewed", "unreviewed"]
    assert (data["margin"], data["unreviewed_margin"]) == ([0.5, None, None], [None, 7, None])
    assert (data["margin_sign"], data["unreviewed_margin_sign"]) == (["<", None, None], [None, "≥", None])
    assert (data["nodes"], data["unreviewed_nodes"]) == ([0, None, None], [None, None, 12])


def test_empty_cells_say_whether_anyone_looked_and_why_they_are_empty(workbook_of, mixed):
    data = columns(workbook_of(mixed)["pathology"])
    assert data["review_nodes"][1] == "left empty: illegible"
    assert data["review_operated"][1:] == ["accepted", "unreviewed"]
    assert data["review_grade"][2] == "unreviewed, needs checking"


def test_straight_from_extraction_the_values_show_and_no_column_passes_for_reviewed(workbook_of, codebook, record):
    data = columns(workbook_of(Table(codebook, [record(Status.SUGGESTED, nodes="3")]))["pathology"])
    assert data["unreviewed_nodes"] == [3]
    assert [name for name in data if not name.startswith(("unreviewed_", "review"))] == ["report", "row"]


def test_a_finished_study_has_no_unreviewed_columns(workbook_of, codebook, record):
    data = columns(workbook_of(Table(codebook, [record(nodes="3")]))["pathology"])
    assert data["nodes"] == [3]
    assert not [name for name in data if name.startswith("unreviewed")]


def test_a_stage_is_unreviewed_while_even_an_empty_part_is(workbook_of, codebook, record):
    table = Table(codebook, [record(pt="t2", prefix=Cell("", Status.SUGGESTED)), record(pt="t2", prefix="y")])
    data = columns(workbook_of(table)["pathology"])
    assert (data["stage"], data["unreviewed_stage"]) == ([None, "ypt2"], ["pt2", None])


def test_unreviewed_values_can_be_left_out_of_every_sheet(workbook_of, mixed):
    workbook = workbook_of(mixed, reviewed_only=True)
    everything = {value for sheet in workbook for row in sheet.values for value in row}
    assert not everything & {7, "≥7 mm", "7+", 12, "12", "pt2", "unreviewed_nodes"}
    assert columns(workbook["pathology"])["review_margin"] == ["corrected", "unreviewed, needs checking", "unreviewed"]


def test_provenance_tells_a_corrections_whole_story(workbook_of, mixed):
    story = {(row["row"], row["field"]): row for row in rows(workbook_of(mixed)["provenance"])}
    assert story[1, "margin"] == {
        "report": "0007",
        "sheet": "pathology",
        "row": 1,
        "field": "margin",
        "status": "corrected",
        "value": "<0.5 mm",
        "empty_reason": None,
        "suggested": "5 mm",
        "raw_text": "less than .5 mm",
        "page": 2,
        "rule": "After the label",
        "reasons_to_check": "Faint print | Two distances",
        "reviewer": "AB",
        "decided_at_utc": datetime(2024, 3, 2, 4, 30),
        **dict.fromkeys(("selected_text", "selected_page", "overridden_checks", "override_reason", "note")),
    }
    assert story[2, "nodes"]["empty_reason"] == "illegible"
    assert (story[3, "nodes"]["value"], story[3, "nodes"]["suggested"]) == (None, "12")
    assert {field for row, field in story if row == 3} == {"side", "nodes", "grade", "pt"}


@pytest.mark.parametrize(("codes", "legend"), [(False, "Left; Right"), (True, "1 = Left; 2 = Right")])
def test_the_dictionary_describes_every_column(workbook_of, mixed, codes, legend):
    workbook = workbook_of(mixed, codes=codes)
    described = {row["column"]: row for row in rows(workbook["dictionary"])}
    assert list(described) == list(columns(workbook["pathology"]))
    assert described["side"]["values"] == legend
    assert (described["margin"]["unit"], described["margin"]["help"]) == ("mm", "To the closest margin.")


def test_every_sheet_is_frozen_filtered_and_wide_enough(workbook_of, mixed):
    for sheet in workbook_of(mixed):
        assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", sheet.dimensions)
        assert sheet.column_dimensions["A"].width > len(sheet["A1"].value)


def test_cells_that_need_checking_are_coloured_by_their_own_review_column(workbook_of, mixed):
    sheet = workbook_of(mixed)["pathology"]
    letter = {cell.value: cell.column_letter for cell in sheet[1]}
    (rule,) = sheet.conditional_formatting["{0}2:{0}4".format(letter["unreviewed_margin"])]
    assert rule.formula == [f'${letter["review_margin"]}2="unreviewed, needs checking"']


def test_a_streaming_reader_sees_every_row(workbook_of, mixed, tmp_path):
    expected = list(workbook_of(mixed)["pathology"].values)
    streamed = openpyxl.load_workbook(next(tmp_path.glob("*.xlsx")), read_only=True)
    assert list(streamed["pathology"].values) == expected
    streamed.close()


@pytest.mark.parametrize("text", ["=1+1", "{=A1}", "@A1", "#N/A", "<r>&</r>", "mailto:a", " 2 ", "_x0041_", "a\nb"])
def test_text_stays_text(workbook_of, codebook, record, text):
    cell = workbook_of(Table(codebook, [record(report=text)]))["pathology"]["A2"]
    assert (unescape(cell.value), cell.data_type, cell.hyperlink) == (text, "s", None)


@settings(max_examples=15, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(exclude_categories=()), min_size=1))
def test_no_text_breaks_the_file(workbook_of, codebook, record, text):
    cell = workbook_of(Table(codebook, [record(report=text)]))["pathology"]["A2"]
    assert unescape(cell.value) == cell_text(text)


def test_control_characters_become_spaces_and_a_cut_shows(workbook_of, codebook, record):
    raw = Cell("", Status.MARKED, raw_text="a\x00b\x0cc\udc80" + "😀" * 40_000)
    (row,) = rows(workbook_of(Table(codebook, [record(Status.SUGGESTED, nodes=raw)]))["provenance"])
    assert row["raw_text"].startswith("a b c 😀") and row["raw_text"].endswith("[…]")
    assert len(row["raw_text"].encode("utf-16-le")) // 2 <= 32_767


def test_a_date_that_excel_cannot_hold_is_kept_as_text(workbook_of, codebook, record):
    data = columns(workbook_of(Table(codebook, [record(operated="1899-05-01")]))["pathology"])
    assert data["operated"] == ["1899-05-01"]


def test_sheet_names_are_legal_and_distinct(workbook_of, codebook):
    names = ["a/b:[c]?", "x" * 40, "X" * 41, "Dictionary", "History", "''", "y" * 30 + "'z"]
    workbook = workbook_of(*(Table(codebook.model_copy(update={"name": name}), []) for name in names))
    expected = ["a b c", "x" * 31, "X" * 29 + "_2", "Dictionary_2", "History_2", "data", "y" * 30 + " "]
    assert workbook.sheetnames == [*expected, "dictionary", "provenance"]


def test_a_field_named_like_another_column_keeps_its_own(workbook_of, codebook):
    odd = codebook.model_copy(update={"fields": (Field(key="row", label="Row", kind="number"),), "joined": ()})
    data = columns(workbook_of(Table(odd, [Record("a", {"row": Cell("9", Status.ACCEPTED)})]))["pathology"])
    assert (data["row"], data["row_2"]) == ([1], [9])


def test_rows_beyond_excels_limit_go_on_in_another_sheet(workbook_of, mixed, monkeypatch):
    whole = rows(workbook_of(mixed)["provenance"])
    monkeypatch.setattr(xlsx, "MOST_ROWS", 8)
    parts = [sheet for sheet in workbook_of(mixed) if sheet.title.startswith("provenance")]
    assert [sheet.title for sheet in parts] == ["provenance", "provenance_2", "provenance_3"]
    assert [row for sheet in parts for row in rows(sheet)] == whole


def test_too_many_columns_are_refused(workbook_of, mixed, monkeypatch):
    monkeypatch.setattr(xlsx, "MOST_COLUMNS", 8)
    with pytest.raises(AbstractorError, match="as CSV"):
        workbook_of(mixed)


def test_the_temporary_folder_is_never_used(workbook_of, mixed, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert workbook_of(mixed).sheetnames == ["pathology", "dictionary", "provenance"]
