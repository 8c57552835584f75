"""Exports into a stand-in for a REDCap project, which imports as REDCap is documented to."""

import csv
from contextlib import closing
from pathlib import PurePath

import pytest

from abstractor import api
from abstractor.codebook.loading import load_codebook
from abstractor.exchange.codebooks.files import import_codebook
from abstractor.exchange.codebooks.redcap_units import find_unit
from abstractor.exchange.codebooks.source import codebook_of, settings_of
from abstractor.exchange.destination import ExportError
from abstractor.exchange.records import ExportOptions
from abstractor.linking.model import Decide, Patient, When
from abstractor.reading.page import Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher
from abstractor.study.exporting.export import export_redcap, export_reports
from abstractor.study.patients.answers import apply_changes
from abstractor.study.study import Study
from abstractor.study.tables.history import EmptyReason

DICTIONARY = """\
field_name,form_name,field_type,field_label,select_choices_or_calculations,field_note,\
text_validation_type_or_show_slider_number
case_no,intake,text,Case,,,
side,intake,radio,Side,"L, Left | R, Right | NA, No side",,
seen_date,intake,text,Seen,,Enter as MM/DD/YYYY,
width_cm,tumour,text,Width,,,number
depth,tumour,text,Depth (cm),,,number_2dp_comma_decimal
grade,tumour,radio,Grade,"01, Low | 0, None | 99, Unknown",,
necrosis,tumour,yesno,Necrosis,,,
sites,tumour,checkbox,Sites,"A, Apex | -9, Base | 1.5, Hilum",,
"""


class Redcap:
    def __init__(self, study, path):
        self.study, self.path, self.data = study, path, {}

    def export(self):
        return export_redcap(self.study, self.path, ExportOptions(reviewed_only=True), Watcher())

    def update(self):
        records, _, _, *clearing = (exported := self.export()).paths
        for path in (records, *clearing):
            for line in csv.DictReader(path.read_text("utf-8-sig").splitlines()):
                record, instrument = line.pop(next(iter(line))), line.pop("redcap_repeat_instrument", "")
                saved = self.data.setdefault((record, instrument, line.pop("redcap_repeat_instance", "")), {})
                saved.update({name: value for name, value in line.items() if value or path != records})
        return exported

    def holds(self, *place):
        saved = self.data[(*place, "", "")[:3]].items()
        return {k: v for k, v in saved if v and not k.endswith("_complete") and not ("___" in k and v == "0")}


@pytest.fixture
def study(tmp_path):
    with closing(Study.create(tmp_path / "s.abstractor", "reader", Vectors())) as study:
        yield study


@pytest.fixture
def codebook(tmp_path):
    (tmp_path / "kidney.csv").write_text(DICTIONARY)
    return import_codebook([tmp_path / "kidney.csv"]).codebook


@pytest.fixture
def redcap(study, tmp_path):
    return Redcap(study, tmp_path / "r.csv")


@pytest.fixture
def add(study, codebook):
    def add(patient, day="2024-03-01", codebook=codebook, **values):
        text = f"Report of {patient} on {day} for {codebook.name}"
        report_id = study.add_report(PurePath(text), text.encode(), [Page(text)], codebook).report_id
        apply_changes(study, [Decide(report_id, Patient(patient, "")), Decide(report_id, When(day))])
        decide(study, report_id, **values)
        return report_id

    return add


def decide(study, report_id, **values):
    for key, value in values.items():
        review = study.review(report_id)
        study.decide(review, review.rows[0].id, key, *(("", value) if isinstance(value, EmptyReason) else [value]))


def test_a_project_gets_its_own_names_codes_and_units(redcap, add):
    add("7", side_2="left", seen_date="2024-02-03", width_cm="18", depth="3", grade="low", necrosis="no")
    add("8", side_2=EmptyReason.NOT_APPLICABLE, grade="none", sites="apex|base|hilum")
    redcap.update()
    assert redcap.path.read_text("utf-8-sig").splitlines()[0] == (
        "case_no,side,seen_date,intake_complete,width_cm,depth,grade,necrosis,"
        "sites___a,sites____9,sites___15,tumour_complete"
    )
    assert redcap.holds("7") == {
        "side": "L", "seen_date": "02/03/2024", "width_cm": "1.8", "depth": "0,30", "grade": "01", "necrosis": "0",
    }  # fmt: skip
    assert redcap.holds("8") == {"side": "NA_2", "grade": "0", "sites___a": "1", "sites____9": "1", "sites___15": "1"}


def test_other_exports_have_the_projects_units_and_codes_too(study, add, tmp_path, read_csv):
    add("7", width_cm="<0.5", grade="low")
    export_reports(study, tmp_path / "a.csv", ExportOptions(codes=True), Watcher())
    (row,) = read_csv(tmp_path / "a.csv")
    assert (row["width_cm_sign"], row["width_cm"], row["grade"]) == ("<", "0.05", "01")
    with api.Study(study.path, read_only=True) as opened:
        assert opened.rows()[0].values["width_cm"] == "<0.05"


def test_a_value_that_the_project_cannot_hold_is_named_and_not_sent(redcap, add):
    add("7", width_cm="<1", depth="0.25", grade="low")
    assert [name for name, _ in redcap.update().left_out] == [
        f"record 7, tumour #1, {n}" for n in ("width_cm", "depth")
    ]
    assert redcap.holds("7") == {"grade": "01"}


def test_what_is_withdrawn_is_cleared_and_what_people_typed_in_redcap_stays(study, redcap, add):
    first = add("7", width_cm="18", sites=EmptyReason.ILLEGIBLE, necrosis="yes")
    second = add("8", necrosis="yes")
    decide(study, second, grade=EmptyReason.NOT_STATED, sites="apex")
    redcap.update()
    assert redcap.holds("8") == {"necrosis": "1", "grade": "NI", "sites___a": "1"}
    redcap.data["7", "", ""]["grade"] = "99"
    redcap.data["8", "", ""]["width_cm"] = "4"
    study.undo()
    study.undo()
    decide(study, first, width_cm="", sites="base")
    redcap.export()  # and never imported
    assert [path.name for path in redcap.update().paths[3:]] == ["r-clear.csv", "r-clear-2.csv"]
    assert redcap.holds("7") == {"sites____9": "1", "necrosis": "1", "grade": "99"}
    assert redcap.holds("8") == {"necrosis": "1", "width_cm": "4"}
    decide(study, first, width_cm="20")
    decide(study, second, grade="low")
    redcap.update()
    assert not list(redcap.path.parent.glob("r-clear*"))


def test_an_instance_of_an_older_study_is_cleared_whatever_it_was_sent(study, redcap, add):
    report_id = add("7", codebook=load_codebook("breast-pathology"), tumour_size_mm="18")
    redcap.update()
    with study.database.transaction() as db:
        db.execute("UPDATE redcap_instances SET filled = NULL")
    decide(study, report_id, tumour_size_mm="")
    redcap.update()
    assert redcap.holds("7", "breast_pathology", "1") == {}


def test_a_second_operation_never_takes_the_place_of_the_first(redcap, add):
    add("7", width_cm="18")
    add("7", "2024-09-01", width_cm="9")
    setup = redcap.update().paths[2].read_text("utf-8")
    assert [redcap.holds("7", "tumour", number) for number in "12"] == [{"width_cm": "1.8"}, {"width_cm": "0.9"}]
    assert "must repeat.\n     tumour\n3." in setup


def test_a_bundled_codebook_beside_a_project_shares_its_record_id(redcap, add):
    add("7", width_cm="18")
    add("7", codebook=load_codebook("breast-operative"))
    setup = redcap.update().paths[2].read_text("utf-8")
    assert redcap.path.read_text("utf-8-sig").startswith("case_no,redcap_repeat_instrument,")
    assert redcap.holds("7") == {"width_cm": "1.8"}
    assert "once.\n     patient\n     operation\n     breast_operative\n" in setup


def test_two_codebooks_of_one_project_fill_one_record_unless_they_disagree(redcap, add, codebook):
    add("7", width_cm="18", grade="low", necrosis=EmptyReason.NOT_STATED)
    add("7", codebook=codebook_of(settings_of(codebook) | {"name": "notes"}), width_cm="20", necrosis="yes")
    assert [name for name, _ in redcap.update().left_out] == ["record 7, tumour #1, width_cm"]
    assert redcap.holds("7") == {"grade": "01", "necrosis": "1"}


def test_two_projects_do_not_share_a_file(redcap, add, codebook):
    add("7")
    add("8", codebook=codebook_of(settings_of(codebook) | {"name": "other", "redcap_record_id": "id"}))
    with pytest.raises(ExportError, match="different REDCap projects"):
        redcap.export()


@pytest.mark.parametrize(
    ("label", "name", "note", "unit"),
    [
        ("Size [CM]", "size", "", "cm"),
        ("Size in centimeters", "size", "", "cm"),
        ("Size, cm", "size", "", "cm"),
        ("Size", "size_cm", "", "cm"),
        ("Size (mm)", "size_cm", "", "mm"),
        ("Size", "size", "Convert mm to cm", "cm"),
        ("Size", "size", "Not mm: give it in cm", "cm"),
        ("Depth (microns)", "depth", "", "µm"),
        ("Volume (cm3)", "volume", "", ""),
        ("Mitoses per mm", "mitoses", "", ""),
        ("Nodes within 2 mm", "nodes", "", ""),
        ("Pressure (mm Hg)", "pressure", "", ""),
        ("Rate (mm/h)", "rate", "", "mm/h"),
    ],
)
def test_a_unit_is_found_wherever_a_dictionary_gives_it(label, name, note, unit):
    assert find_unit(label, name, note)[0] == unit
