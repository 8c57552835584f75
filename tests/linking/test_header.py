import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abstractor.linking.headers.header import Header, read_headers
from abstractor.linking.headers.mixed_files import doubt_of_file
from abstractor.linking.headers.splitting import propose_parts
from abstractor.spans import Doubt, Span


def header(text):
    return read_headers(text)[0]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Account: 5550199   MRN: 0004417   Phone: 555 0100", "0004417"),
        ("Hospital no. ....... K0091223", "K0091223"),
        ("M.R.N.# 12-03-45", "12-03-45"),
        ("UR No: 044 102    Ward 7", "044 102"),
        ("MRN: 004400112 03/04/1950", "004400112"),
        ("NHS No: 999 000 1111    Unit Number: Z100200", "Z100200"),
        ("Surname      Chart No     Ward\n-------      --------     ----\nInvented     0077123      4 West", "0077123"),
        ("File Number      Taken: 2 May 2020\n0077123          Seen: 4 May 2020", "0077123"),
        ("Tel 555 0100   Medical Records 555-555-0101\nChart No. / Dossier: 20-11-05", "20-11-05"),
        ("Operative Note        NOBODY, ANN B - 000-111-2222", "000-111-2222"),
        ("MRN:            Date: 03/04/2020", ""),
        ("The record 20045 shows nothing.", ""),
    ],
)
def test_the_record_number_is_told_from_the_numbers_around_it(text, number):
    assert header(text).record_number == number


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("DOB: 01/02/1950    Date of surgery: 14-Mar-2023    Reported: 20-Mar-2023", "14-Mar-2023"),
        ("Received: 3/5/21 09:10    Collected: 3/4/21 16:40", "3/4/21"),
        ("Operation performed on Friday 2 June 2023 by the registrar", "2 June 2023"),
        ("OPERATION NOTE\nDate: 2021-11-30", "2021-11-30"),
        ("PATHOLOGY REPORT\nDate: 2021-11-30", ""),
        ("OPERATION NOTE\nUnit No      Date of Birth\n0077123      04/05/1950", ""),
        ("Previous Surgery Date: 01/06/2019\nProcedure Date: 07/08/2020", "07/08/2020"),
        ("Case:      Collected Date/Time:     Received:\nS-1001     5/6/2021 08:00           5/7/2021", "5/6/2021"),
        ("A biopsy was performed on 3 May 2020.", ""),
    ],
)
def test_only_the_date_of_this_operation_counts_as_such(text, date):
    assert header(text).date == date


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Patient: NOBODY, Ann MRN: 0001234", "NOBODY, Ann"),
        ("Surname: Nobody     Forename: Ann", "Nobody Ann"),
        ("ANY HOSPITAL\nNOBODY, Ann    F\nChart No. 0001234", "NOBODY, Ann"),
        ("Mrs Ann NOBODY      Unit number 0001234", "Ann NOBODY"),
        ("PATIENT        SPECIMEN\nNobody, Ann    Lab no: 21-1001", "Nobody, Ann"),
        ("Surgeon name: Miss Cutter", ""),
        ("Patient:          Ward:\nMICROSCOPIC FINDINGS (continued):", ""),
        ("Patient:          Ward:\nClinical Details (as given): a lump", ""),
        ("Patient: NOBODY, Ann (continued)", "NOBODY, Ann"),
    ],
)
def test_names(text, name):
    assert header(text).name == name


def test_a_title_is_told_from_a_mention():
    assert header("ANY HOSPITAL\nSURGICAL PATHOLOGY\nSUPPLEMENTARY REPORT").kind == "addendum"
    assert header("Department of Surgery - Operative Note").kind == "operative"
    assert header("  O p e r a t i v e   N o t e").kind == "operative"
    assert header("The findings are set out in the Pathology Report of last week.").kind is None


def test_a_doubt_on_the_number_is_kept():
    text = "First page\fMRN: 0001234"
    assert [page.is_number_unclear for page in read_headers(text, [Doubt(Span(17, 20), "faint")])] == [False, True]


def parts(*pages):
    return [part.pages for part in propose_parts(read_headers("\f".join(pages)))]


ANN = "Patient: NOBODY, Ann    MRN: 0001234\n"
BEA = "Patient: SOMEONE, Bea    MRN: 7700456\n"
OP, PATH = "OPERATIVE REPORT\n", "PATHOLOGY REPORT\n"


def test_a_report_begins_with_another_patient_kind_date_or_accession():
    may, june = "Date of surgery: 2 May 2020", "Date of surgery: 9 June 2020"
    pages = OP + ANN + may, "and so on", PATH + ANN + may, OP + ANN + may, OP + ANN + june, OP + BEA + june
    assert parts(*pages) == [[0, 1], [2], [3], [4], [5]]
    assert parts(PATH + ANN + "Accession: S20-1001", PATH + ANN + "Accession: S20-1002") == [[0], [1]]


def test_a_repeated_header_a_misread_number_and_an_addendum_begin_nothing():
    first = PATH + ANN + "Accession: S20-1001\n"
    pages = (
        first + "Page 1 of 3",
        first + "Page 2 of 3",
        ANN.replace("1234", "1284") + "Page 3 of 3",
        "ADDENDUM\n" + ANN,
    )
    assert parts(*pages) == [[0, 1, 2, 3]]
    assert not doubt_of_file(read_headers("\f".join(pages)))


def test_page_numbers_that_start_again_part_reports_without_names():
    assert parts(PATH + "Page 1 of 2", "Page 2 of 2", PATH + "Page 1 of 1") == [[0, 1], [2]]


def test_a_full_header_of_another_kind_begins_a_report_whatever_its_page_number():
    may = ANN + "Date of surgery: 2 May 2020\n"
    assert parts(OP + may, may, PATH + may) == [[0], [1], [2]]
    assert parts(OP + may, OP + may.replace("2 May", "7 May") + "Page 2", PATH + may + "Page 2") == [[0, 1], [2]]


def test_another_hospitals_page_begins_a_report_even_with_no_readable_header():
    first = f"EAST COUNTY HOSPITAL\n{OP}{ANN}"
    assert parts(first, "East County Hospital\nand so on", "will attend the clinic", "Lakeside Clinic") == [
        [0, 1, 2],
        [3],
    ]


def test_a_loose_page_of_another_patient_is_taken_out_and_its_neighbours_stay_together():
    pages = PATH + ANN + "Page 1 of 2", BEA + "Page 2 of 3", ANN + "Page 2 of 2"
    assert parts(*pages) == [[0, 2], [1]]
    assert "Page 2 seems to belong to another patient" in str(doubt_of_file(read_headers("\f".join(pages))))


PIECES = st.sampled_from(
    [ANN, BEA, OP, PATH, "\f", "\n", "  ", "Page 2 of 2", "MRN", ":", "Date", "3/4/05", "Name", "|"]
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(PIECES | st.text(max_size=6), max_size=30).map("".join))
def test_any_text_has_a_header_for_each_page_and_each_page_one_part(text):
    headers = read_headers(text)
    for page, found in zip(text.split("\f"), headers, strict=True):
        assert isinstance(found, Header)
        assert all(fact in page for fact in (*found.record_numbers, found.date, found.accession))
    assert sorted(page for part in propose_parts(headers) for page in part.pages) == list(range(len(headers)))
