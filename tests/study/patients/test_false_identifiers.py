"""No two patients are joined by what only stands in the place of an identifier, or against a header."""

import csv

import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.linking.cohort import CohortError, Member
from abstractor.linking.file_names import id_in
from abstractor.linking.identifiers import fault_of
from abstractor.linking.link import UnclearPatient
from abstractor.linking.model import Decide, Patient, Topic
from abstractor.study.batches import Watcher
from abstractor.study.importing.unattended import import_reports
from abstractor.study.patients.answers import apply_changes
from abstractor.study.patients.links import keep_cohort, load_cohort
from abstractor.study.patients.operation_rows import current_links

FALSE = (
    "NULL|N/A|#N/A|nan|None|Unknown|not known|<NA>|\\N|-|?|0|0.0|000000|000-00-0000|MR0000000|999999999|-99|####|#REF!|"
    "#DIV/0!|XXXXXX|***-**-1234|1.23457E+11|1,23457E+11|1.2e11|1E+11|123457000000|123,457,000,000|123457000000.0|"
    "see chart|[MRN]"
)
SOUND = "1|99|999|0042|1111111|1000000|5550000|12E345|A-0000001|#4471|NA0012|S99|ABC|123456789012|1234567890123450"


@pytest.fixture
def sheet(study, tmp_path):
    def sheet(*rows):
        with (path := tmp_path / "rows.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("Study id", "MRN", "Surgery date", "Report"), *rows])
        import_reports(study, [path], Watcher(), load_codebook("breast-pathology"))
        return links(study)

    return sheet


def links(study):
    return current_links(study, Watcher())[0]


def text(size):
    return f"FINAL DIAGNOSIS\nLeft breast: invasive carcinoma.\nTumour size: {size} mm"


def topics(linking):
    return [question.topic for question in linking.questions]


def test_false_identifiers_are_told_from_sound_ones():
    assert [code for code in FALSE.split("|") if not fault_of(code)] == []
    assert [code for code in SOUND.split("|") if fault_of(code)] == []


@pytest.mark.parametrize("code", ["NULL", "000000", "1,23457E+11", "123457000000", "1234567890123450"])
def test_a_false_identifier_in_a_column_is_a_question_that_names_it(sheet, code):
    linking = sheet(("", code, "", text(1)), ("", code, "", text(2)), (code, "", "", text(3)), (code, "", "", text(4)))
    assert (topics(linking), linking.patients) == ([Topic.FALSE_NUMBER] * 4, {})
    assert all(f"“{code}”" in question.text for question in linking.questions)


def test_the_header_links_where_the_column_says_nothing_against_it(sheet, headed):
    numbers = {"123456789012": "1.23457E+11", "123457111111": "1.23457E+11", "7700456": "NULL", "0004417": "4417.0"}
    linking = sheet(*(("N/A", cell, "", headed("pathology", "", number)) for number, cell in numbers.items()))
    assert [patient.record_number for patient in linking.patients.values()] == [*list(numbers)[:3], "4417"]
    assert not linking.questions


@pytest.mark.parametrize("code", ["0000000", "NULL", "1,23457E+11", "1.23457E+11", "123457000000"])
def test_a_false_number_in_a_header_links_nobody(sheet, headed, code):
    linking = sheet(*(("", "", "", headed("pathology", "", code, f"{day} May 2023")) for day in (1, 20)))
    assert (topics(linking), linking.patients) == ([Topic.FALSE_NUMBER] * 2, {})
    assert f"“{code}”" in linking.questions[0].text


def test_a_mended_spreadsheet_gives_the_same_reports_their_patients(sheet):
    sheet(("", "1.23457E+11", "", text(1)), ("", "1.23457E+11", "", text(1)))
    for _ in range(2):
        linking = sheet(("", "123456789012", "", text(1)), ("", "123457111999", "", text(1)))
        assert (len(linking.reports), len(set(linking.patients.values())), linking.questions) == (2, 2, [])


@pytest.mark.parametrize(("choice", "number", "day"), [(0, "0001234", "2023-03-14"), (1, "7700456", "2023-05-02")])
def test_a_column_against_the_header_is_a_question(study, sheet, headed, choice, number, day):
    linking = sheet(("", "7700456", "2023-05-02", headed("pathology")))
    for topic in (Topic.CONFLICT, Topic.DATE_CONFLICT):
        assert (topics(linking), [each for each in linking.operations if each.reports]) == ([topic], [])
        apply_changes(study, linking.questions[0].answers[choice].changes)
        linking = links(study)
    assert [(each.patient.record_number, each.when.date) for each in linking.operations] == [(number, day)]


def test_a_column_that_follows_another_rule_takes_one_answer(study, sheet, headed):
    linking = sheet(
        *(("", f"E{at}{at}{at}1", "2023-05-02", headed("pathology", "", f"{at}{at}{at}5005")) for at in range(1, 6))
    )
    apply_changes(study, linking.questions[0].answers[2].changes)
    apply_changes(study, links(study).questions[0].answers[2].changes)
    assert (len(set(links(study).patients.values())), links(study).questions) == (5, [])


def test_a_column_against_a_known_patient_is_a_question(study, sheet):
    keep_cohort(study, [Member("A", "5550123"), Member("B", "8800111")])
    rows = [("A", "5550124"), ("C", "8800111"), ("D", "7700456"), ("D", "7700457")]
    linking = sheet(*((*row, f"2023-0{at}-15", text(at)) for at, row in enumerate(rows, 1)))
    assert (topics(linking), linking.patients) == ([Topic.CONFLICT] * 4, {})


def test_what_an_older_study_holds_joins_nobody(study, sheet):
    keep_cohort(study, [Member("A", "000000")])
    linking = sheet(("", "000000", "", text(1)), ("", "NULL", "", text(2)))
    apply_changes(study, [Decide(report_id, Patient("", "NULL")) for report_id in linking.reports])
    assert links(study).patients == {}


@pytest.mark.parametrize("row", ["#N/A,5550123", "0,5550123", "1,999999999", "1,####", "1,123457000000", "1E+11,"])
def test_a_cohort_list_is_refused_with_the_cell(study, tmp_path, row):
    (tmp_path / "list.csv").write_text(f"id,mrn\n{row}\n")
    with pytest.raises(CohortError, match=r"row 2.*“.+”"):
        load_cohort(study, tmp_path / "list.csv")


def test_what_is_typed_is_refused_or_questioned(sheet, headed):
    reports = headed("pathology"), headed("pathology", "SOMEONE, Bea", ""), text(1)
    linking = sheet(*((study_id, "", "", each) for study_id, each in zip(("A", "", ""), reports, strict=True)))
    ann, bea, nameless = ([report_id] for report_id in linking.reports)
    for typed in (("NULL", ""), ("B", "1.23457E+11")):
        with pytest.raises(UnclearPatient, match="is no"):
            linking.patient_meant(*typed)
    assert "record number 0001234, not 7700456" in linking.contradiction("", "7700456", ann)
    assert "another person" in linking.contradiction("a", "", bea) == linking.contradiction("", "0001234", bea)
    assert "Patient A has" in linking.contradiction("A", "7700456", nameless)
    assert not any((linking.contradiction("A", "", nameless), linking.contradiction("Z", "0001234", ann)))


@pytest.mark.parametrize("name", ["000000-path", "NULL (2)", "999999999 (2)", "1.23457E+11 (2)", "0"])
def test_a_filler_in_a_name_is_no_study_id(name):
    assert not id_in(name, {})
    assert id_in("0042 (2)", {}) == "0042"


def test_no_word_is_a_record_number(sheet):
    linking = sheet(("", "outside", "2023-03-14", text(18)), ("", "outside", "2023-06-14", text(9)))
    assert (linking.patients, len(linking.questions)) == ({}, 2)
