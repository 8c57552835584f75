"""The exports that take a study's joined rows."""

import re
from dataclasses import replace

import openpyxl
import pytest

from abstractor.codebook.loading import bundled_codebooks
from abstractor.codebook.model import Choice, Codebook, Field
from abstractor.exchange.codebooks.files import import_codebook
from abstractor.exchange.destination import ExportError
from abstractor.exchange.export import export
from abstractor.exchange.operations import OperationRow, Operations
from abstractor.exchange.records import Cell, ExportOptions, Record, Status, Table
from abstractor.exchange.redcap.forms import make_project
from abstractor.exchange.redcap.records import Records
from abstractor.exchange.redcap_export import write_redcap
from abstractor.exchange.sharing import shared_sheet

SURGERY = Codebook(
    name="breast-surgery",
    title="Surgery",
    fields=(
        Field(key="nodes", label="Nodes", kind="number"),
        Field(key="remark", label="Remark", kind="text"),
        Field(key="chart", label="Chart", kind="number"),
        Field(key="aids", label="Aids", several=True, choices=(Choice(key="odd", label="A | <b", code=-9),)),
    ),
)


@pytest.fixture
def operations(mixed):
    cells = {
        "nodes": Cell("4", Status.CORRECTED, raw_text="Ms Quill", reviewer="Dr Ames", note="ring Ms Quill"),
        "remark": Cell("=Ms Quill", Status.ACCEPTED),
        "chart": Cell("418273", Status.ACCEPTED),
        "aids": Cell("", Status.LEFT_EMPTY, empty_reason="not stated"),
    }
    first, second, third = ({"pathology": record} for record in mixed.records)
    rows = [
        OperationRow("01", "00418273", "2023-01-30", 1, "left", 2, first | {SURGERY.name: Record("quill-op", cells)}),
        OperationRow("01", "00418273", "2023-03-01", 2, "right", 1, second),
        OperationRow("02", "", "", 1, "left", 1, third),
    ]
    return Operations([SURGERY, mixed.codebook], rows, [("stray", "No patient.")])


def test_a_workbook_begins_with_the_operations(operations, mixed, tmp_path):
    export([mixed], tmp_path / "a.xlsx", ExportOptions(), operations)
    workbook = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert workbook.sheetnames == ["operations", "pathology", "left_out", "dictionary", "provenance"]
    columns = {name: values for name, *values in workbook["operations"].iter_cols(values_only=True)}
    assert columns["study_id"] == ["01", "01", "02"]
    assert columns["surgery_nodes"] == [4, None, None]
    assert columns["surgery_review"] == ["reviewed", "no report", "no report"]
    assert columns["pathology_nodes"] == [0, None, None]
    assert columns["unreviewed_pathology_nodes"] == [None, None, 12]
    assert columns["review_pathology_nodes"] == ["accepted", "left empty: illegible", "unreviewed"]
    assert [line[1] for line in workbook["dictionary"].values if line[0] == "operations"] == list(columns)
    assert list(workbook["left_out"].values)[1] == ("stray", "No patient.")


def test_a_codebook_keeps_its_sheet_name(operations, mixed, tmp_path):
    table = Table(mixed.codebook.model_copy(update={"name": "operations"}), mixed.records)
    export([table], tmp_path / "a.xlsx", ExportOptions(), operations)
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").sheetnames[:2] == ["operations_2", "operations"]


def test_sharing_has_years_and_days_and_nothing_that_identifies(operations):
    sheet, dictionary = shared_sheet(operations, ExportOptions())
    columns = {column.name: list(column.values) for column in sheet.columns}
    assert (columns["year"], columns["days"]) == ([2023, 2023, None], [0, 30, None])
    assert (columns["pathology_operated_year"][0], columns["pathology_operated_days"][0]) == (2023, 2)
    assert columns["surgery_nodes"][0] == 4
    assert not re.search(r"(?i)quill|ames|418273|0007|stray|date\(|2023-", repr((columns, dictionary)))


def test_free_text_alone_is_not_shared(operations):
    words = SURGERY.model_copy(update={"fields": (SURGERY.field("remark"),)})
    with pytest.raises(ExportError, match="free text"):
        shared_sheet(replace(operations, codebooks=[words]), ExportOptions())


@pytest.fixture
def redcap(operations, tmp_path, read_csv):
    def write(reviewed_only=True):
        records = Records(make_project(operations.codebooks, {}), operations.rows, reviewed_only, {})
        write_redcap(records, tmp_path / "r.csv", ExportOptions())
        place = "study_id", "redcap_repeat_instrument", "redcap_repeat_instance"
        return {
            tuple(map(line.pop, place)): {k: v for k, v in line.items() if v} for line in read_csv(tmp_path / "r.csv")
        }

    return write


def test_redcap_records_follow_its_format(redcap):
    lines = redcap()
    assert lines["01", "", ""] == {"record_number": "00418273", "patient_complete": "2"}
    assert lines["01", "operation", "2"]["operation_date"] == "2023-01-30"
    assert lines["01", "breast_surgery", "2"] == {
        "nodes": "4", "remark": " =Ms Quill", "chart": "418273", "aids____9": "0", "aids___ni": "1",
        "breast_surgery_complete": "2",
    }  # fmt: skip
    assert lines["01", "pathology", "2"] == {
        "side": "1", "margin_sign": "1", "margin": "0.5", "path_nodes": "0", "operated": "2023-02-01", "grade": "2",
        "patterns___1": "1", "patterns___2": "0", "patterns___3": "1", "pt": "1", "pathology_complete": "2",
    }  # fmt: skip
    assert lines["01", "pathology", "1"]["path_nodes"] == "ILLEG"


def test_redcap_gets_unreviewed_values_only_when_asked_and_as_unverified(redcap):
    assert redcap()["02", "pathology", "1"] == {"pathology_complete": "0"}
    assert redcap()["02", "operation", "1"]["operation_complete"] == "1"
    assert redcap(False)["02", "pathology", "1"] == {
        "side": "1",
        "path_nodes": "12",
        "pt": "2",
        "pathology_complete": "1",
    }


def test_every_redcap_column_is_declared(redcap, tmp_path, read_csv):
    redcap()
    declared = {"redcap_repeat_instrument", "redcap_repeat_instance", "aids___ni"}
    for line in read_csv(tmp_path / "r-dictionary.csv"):
        name, choices = line["Variable / Field Name"], line["Choices, Calculations, OR Slider Labels"].split(" | ")
        boxes = {f"{name}___{choice.split(',')[0].replace('-', '_')}" for choice in choices}
        declared |= {f"{line['Form Name']}_complete", *(boxes if line["Field Type"] == "checkbox" else [name])}
    assert set(read_csv(tmp_path / "r.csv")[0]) == declared
    assert "ILLEG, Illegible" in (tmp_path / "r-setup.txt").read_text("utf-8")


def test_redcap_names_are_legal_and_never_move():
    keys = ("1st", "Größe", "a__b", "a-b", "er+", "study_id", "x_complete", "redcap_event_name", "nodes")
    odd = Codebook(name="2-Odd", title="Odd", fields=tuple(Field(key=key, label=key, kind="number") for key in keys))
    given = {}
    (alone,) = make_project([SURGERY], given).forms
    forms = make_project([odd, SURGERY, *bundled_codebooks()], given).forms
    assert forms[1] == alone
    assert len(set(given.values())) == len(given)
    for name in given.values():
        assert re.fullmatch(r"(?!redcap_)[a-z][a-z0-9]*(_[a-z0-9]+)*(?<!_complete)", name)


@pytest.mark.parametrize("codebook", bundled_codebooks(), ids=lambda codebook: codebook.name)
def test_the_dictionary_reads_back_as_a_codebook(codebook, tmp_path):
    project = make_project([codebook], {})
    (form,) = project.forms
    written = write_redcap(Records(project, [], True, {}), tmp_path / "r.csv", ExportOptions())
    read = import_codebook([written[1]]).codebook
    for variable in form.variables:
        own, back = variable.field, read.fields_and_clues.get(variable.name)
        if own.kind != "text":
            assert (back.kind, back.several, back.unit, back.maximum) == (own.kind, own.several, own.unit, own.maximum)
            assert [(each.code, each.label) for each in back.choices] == [(e.code, e.label) for e in own.choices]


def test_redcap_refuses_an_id_that_cannot_name_a_record(operations):
    with pytest.raises(ExportError, match="A#1"):
        Records(make_project([], {}), [replace(operations.rows[0], study_id="A#1")], True, {})
