from datetime import datetime

import pytest
from openpyxl import Workbook

from abstractor.linking.cohort import CohortError, Member, read_cohort
from abstractor.linking.file_names import id_in
from abstractor.tables import load_tables, read_tables

MEMBERS = [Member("0101", "0004417", ("2023-03-04",)), Member("0102", "7700456", ("2023-05-22",))]


def read(text, encoding="utf-8"):
    return read_cohort(read_tables(text.encode(encoding), "list.csv"), "list.csv")


@pytest.mark.parametrize(
    "text",
    [
        "study_id,mrn,surgery_date\n0101,0004417,2023-03-04\n0102,7700456,2023-05-22\n",
        "Cohort of 2023\r\n\r\nSTUDY ID;Hospital No.;Date of operation\r\n"
        "0101;0004417;04.03.2023\r\n;;\r\n0102;7700456;22.05.2023",
        "Subject #\tNotes\tMRN\tOR date\n0101\tx\t'0004417\t3/4/23\n 0102 \t\t7700456\t5/22/23\nTwo patients in all\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_as_people_save_it(text, encoding):
    assert read(text, encoding) == MEMBERS


def test_zeros_that_a_cell_only_shows_are_kept(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Study ID", "MRN", "Surgery date"])
    workbook.active.append([101, 4417, datetime(2023, 3, 4)])
    workbook.active["A2"].number_format, workbook.active["B2"].number_format = "0000", "0000000"
    workbook.save(tmp_path / "list.xlsx")
    assert read_cohort(load_tables(tmp_path / "list.xlsx"), "list.xlsx") == MEMBERS[:1]


def test_a_date_that_the_list_leaves_open_stays_open():
    assert read("id,date\n7,3/4/2023")[0].days == ("2023-04-03", "2023-03-04")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,age\nAnn,60", "no column headed “Study id”"),
        ("id,mrn\n1,5550001\n2,5550001", "row 3: record number 5550001 has two study ids"),
        ("id,mrn\n1,4.41E+09", "row 2: a spreadsheet has rounded"),
        ("id,mrn\n,5550001", "row 2 has no study id"),
        ("id,date\n1,13/1/2020\n2,1/13/2020", "row 2 has the day first, and list.csv, row 3 the month"),
        ("id,date\n1,soon", "“soon” is not a date"),
    ],
)
def test_a_faulty_list_is_refused_with_its_row(text, message):
    with pytest.raises(CohortError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("name", "study_id"),
    [
        ("0042-op2", "0042"),
        ("path_0042 (1)", "0042"),
        ("2021-03-04 BR-0042 operative note", "BR-0042"),
        ("0042-Nobody", "0042"),
        ("letter", ""),
    ],
)
def test_the_id_in_a_name(name, study_id):
    assert id_in(name, {}) == study_id


def test_the_cohort_list_says_which_part_of_a_name_is_the_id():
    assert id_in("batch 7 br_0042", {"BR0042": "BR-0042"}) == "BR-0042"
