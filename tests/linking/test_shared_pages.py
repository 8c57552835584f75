"""Several reports on one page, or in a text without page breaks."""

from itertools import product, zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abstractor.linking.headers.mixed_files import doubt_of_file
from abstractor.linking.headers.regions import cut_region, read_regions, region_text
from abstractor.linking.headers.splitting import propose_parts
from abstractor.reading.layers import CorrectedText
from abstractor.reading.page import Page
from abstractor.reading.page_parts import PagePart, Region

ANN = {"name": "NOBODY, Ann", "number": "0001234", "date": "14 March 2023", "case": "S23-1001"}
BEA = {"name": "SOMEONE, Bea", "number": "7700456", "date": "14 March 2023", "case": "S23-2517"}
CAT = {"name": "Cathy Thirdly", "number": "3355771", "date": "2 May 2023", "case": "S23-4880"}
ANN_AGAIN = ANN | {"date": "20 June 2023", "case": "S23-6342"}
FINDINGS = "FINAL DIAGNOSIS\nLeft breast, lumpectomy: invasive ductal carcinoma.\nTumour size: 22 mm\n"
STYLES = {
    "letterhead": "NORTH FICTITIOUS HOSPITAL\n1 Invented Road, Nowhere\nTel: 555 0100\n\nSURGICAL PATHOLOGY REPORT\n"
    "Patient: {name}    MRN: {number}\nAccession: {case}    Date of surgery: {date}\n\n" + FINDINGS + "Page 1 of 1\n",
    "one a line": "Name: {name}\nHospital No: {number}\nSex: F\nConsultant: Miss Cutter\nLab No: {case}\n"
    "Collected: {date}\nHISTOPATHOLOGY\n" + FINDINGS + "Reported by Dr Lens\n",
    "table": "Pathology Report\nPatient          Unit number     Date of operation\n{name:17}{number:16}{date}\n"
    + FINDINGS,
    "footer": "Lakeside Clinic\nPATHOLOGY REPORT\nPatient: {name}    MRN: {number}\nCollected: {date}\n"
    + FINDINGS
    + "Patient: {name}    MRN: {number}    Page 1 of 1\n",
    "no title": "MRN: {number}   Date of surgery: {date}\nLeft breast: invasive ductal carcinoma, 22 mm, grade 2.\n",
    "operative": "OPERATIVE NOTE\nPatient: {name}\nMRN: {number}\nDate: {date}\nSurgeon: Dr Blade\n"
    "Procedure: left lumpectomy.\nThe wound was closed in layers and she went to recovery.\n",
}


def text_of(text):
    return CorrectedText([Page(page) for page in text.split("\f")])


def reports_in(source):
    text = text_of(source)
    return [region_text(text, header.region).text.split() for header in read_regions(text)]


def doubt(source):
    return str(doubt_of_file(read_regions(text_of(source))) or "")


@pytest.mark.parametrize("between", ["", "\n\n", "-----------\n"])
@pytest.mark.parametrize("second", [BEA, ANN_AGAIN], ids=["patient", "operation"])
def test_the_cut_falls_between_two_reports_in_any_two_styles(second, between):
    for styles in product(STYLES.values(), repeat=2):
        one, other = styles[0].format(**ANN) + between, styles[1].format(**second)
        assert reports_in(one + other) == [one.split(), other.split()], one + other
        assert doubt(one + other)


@pytest.mark.parametrize("style", sorted(STYLES.keys() - {"table"}))
def test_reports_in_a_cell_without_line_ends_are_marked_and_keep_their_own_numbers(style):
    cell = " ".join("".join(STYLES[style].format(**each) for each in (ANN, BEA, CAT)).split())
    found = reports_in(cell)
    assert len(found) == 3
    for words, own in zip(found, (ANN, BEA, CAT), strict=True):
        assert {each["number"] for each in (ANN, BEA, CAT) if each["number"] in words} == {own["number"]}
    assert "patient" in doubt(cell)


@pytest.mark.parametrize("gap", ["\t", " " * 70])
def test_reports_side_by_side_come_apart(gap):
    for styles in product(STYLES.values(), repeat=2):
        one, other = styles[0].format(**ANN), styles[1].format(**BEA)
        rows = zip_longest(one.splitlines(), other.splitlines(), fillvalue="")
        sheet = "\n".join(left + (gap if gap == "\t" else gap[len(left) :]) + right for left, right in rows)
        assert reports_in(sheet) == [one.split(), other.split()], sheet


@pytest.mark.parametrize(
    "header", ["Patient: {name}", "MRN {number}", "Re: {name} (MRN {number})", "PATHOLOGY REPORT\nDossier: {number}"]
)
def test_a_name_or_number_alone_parts_two_patients(header):
    one, other = (f"{header}\n{FINDINGS}".format(**each) for each in (ANN, BEA))
    assert reports_in(one + other) == [one.split(), other.split()]
    assert doubt(one + other)
    assert doubt(f"{one}\f{other}")


def test_a_report_that_ends_halfway_down_its_second_page():
    one, other = STYLES["letterhead"].format(**ANN).replace("Page 1 of 1\n", ""), STYLES["letterhead"].format(**BEA)
    assert reports_in(f"{one}\fHER2: Negative\n{other}") == [one.split(), ["HER2:", "Negative"], other.split()]
    assert reports_in(f"{one}\fFax: 555 0199\n{other}") == [one.split(), ["Fax:", "555", "0199", *other.split()]]


@pytest.mark.parametrize(
    "more",
    [
        STYLES["letterhead"].format(**ANN).replace("1 of 1", "2 of 2"),
        "Patient: NOBODY, Ann    MRN: 0001284\nAccession: S23-1007\nGross description: one piece.\n",
        "ADDENDUM\nPatient: NOBODY, Ann    MRN: 0001234\nAccession: M23-9090    Collected: 2 May 2023\nHER2: Negative",
        "Previous specimens\nAccession: S22-5150\nDate of procedure: 3 January 2022\nDiagnosis: benign.\n",
        "Prior pathology report\nAccession: S22-5150    Collected: 3 January 2022\n" + FINDINGS,
        "Comment: the core biopsy (Accession: S22-5150, collected 3 January 2022) was reviewed.\n",
        "Her sister (MRN 7700456) has the same variant.\n",
        "Outside slides\nCase: X22-40404\nDiagnosis: as above.\n",
        "LABORATORY RESULTS\nEstrogen receptor: Positive\n",
        "Pathologist\nName: Lens, Peter\n",
        "ADDENDUM\nCase #\nPatient:\nThe ER status was repeated.\n",
        "Patient:\nIndicated the need for surgery.\n",
        "NHS No: 999 000 1111\n",
    ],
)
def test_repeated_and_quoted_headers_begin_nothing(more):
    source = STYLES["letterhead"].format(**ANN).replace("1 of 1", "1 of 2") + more
    assert len(reports_in(source)) == 1
    assert not doubt(source)


def test_two_patients_side_by_side_are_marked_even_with_no_gap_to_cut_at():
    assert "two patients" in doubt(f"MRN: 0001234    MRN: 7700456\n{FINDINGS}")
    assert not doubt(f"MRN: 0001234    Patient ID: 7700456\n{FINDINGS}")


def test_each_file_of_a_portfolio_is_a_report():
    pages = [Page("A cover sheet"), *(Page(FINDINGS, attachment=number) for number in (1, 1, 2))]
    headers = read_regions(CorrectedText(pages))
    assert [part.pages for part in propose_parts(headers)] == [[0, 1, 2], [3]]
    assert doubt_of_file(headers)


def test_dictated_notes_with_no_header_part_at_their_first_heading():
    note = "PREOPERATIVE DIAGNOSIS: cancer.\nPOSTOPERATIVE DIAGNOSIS: the same.\nThe lump was removed.\n"
    assert reports_in(note * 2) == [note.split()] * 2
    assert "operation" in doubt(note * 2)


def test_a_header_or_table_in_two_columns_is_one_report():
    rows = [("PATHOLOGY REPORT", ""), ("Patient: NOBODY, Ann", "MRN: 0001234"), ("Sex: F", "Accession: S23-1001")]
    rows += [("Tumour size", "22 mm"), ("Histologic grade", "2"), ("Margins", "Negative")]
    assert len(reports_in("\n".join(f"{left:40}{right}" for left, right in rows))) == 1


PIECES = st.sampled_from([*(style.format(**who) for style in STYLES.values() for who in (ANN, BEA)), "\f", "\n", "\t"])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(PIECES | st.text("ab :.\n", max_size=8), max_size=6).map("".join))
def test_every_word_is_in_one_region(source):
    assert sorted("".join(word for words in reports_in(source) for word in words)) == sorted("".join(source.split()))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(["one", "two", "\n", " ", "\n\n"]), min_size=1, max_size=12), st.data())
def test_an_edit_goes_with_its_line_and_comes_back(words, data):
    page = Page("first\n" + " ".join(words) + "\nlast")
    at = data.draw(st.integers(0, len(page.text)))
    edited = CorrectedText([page], CorrectedText([page]).after_edit(f"{page.text[:at]}X{page.text[at:]}"))
    regions = cut_region(edited, Region(0), [edited.text.index("\n", data.draw(st.integers(0, 5))) + 1])
    parts = [region_text(edited, region) for region in regions]
    assert "".join(part.text for part in parts).split() == edited.text.split()
    back = [
        PagePart(page, region.spans).carry_back(edit)
        for region, part in zip(regions, parts, strict=True)
        for edit in part.edits
    ]
    assert CorrectedText([page], back).text.split() == edited.text.split()


@pytest.mark.parametrize("above", ["", "Subject {}\n", "=== Case {} ===\n", "Participant BC-0{}\n"])
def test_reports_without_headers_are_cut_at_their_diagnoses(above):
    texts = [above.format(size) + FINDINGS.replace("22", size) for size in ("18", "9", "31")]
    assert reports_in("\n".join(texts)) == [text.split() for text in texts]
    assert doubt("\n".join(texts))


@pytest.mark.parametrize(
    "rest", [FINDINGS, "FINAL DIAGNOSIS\nB. Skin: naevus.\n", "ADDENDUM\n" + FINDINGS.replace("22", "9")]
)
def test_one_report_may_repeat_its_diagnosis_heading(rest):
    assert len(reports_in(FINDINGS + rest)) == 1
