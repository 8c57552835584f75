import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abstractor.agreement.hand_rows import RowFinder, Target
from abstractor.agreement.hand_sheet import HandSheetError, read_hand_sheet, usable_layouts
from abstractor.agreement.hand_values import ColumnReader, Unreadable
from abstractor.codebook.loading import load_codebook
from abstractor.codebook.model import Choice, Field
from abstractor.exchange.operations import OperationRow
from abstractor.exchange.records import Record
from abstractor.exchange.registry.mapping import ColumnMapping, Link
from abstractor.extraction.matching.coding import can_hold
from abstractor.tables import read_tables

PATHOLOGY, OPERATIVE = BOOKS = [load_codebook("breast-pathology"), load_codebook("breast-operative")]
REPORTS = [Target(1, "p1", PATHOLOGY.name), Target(2, "o1", OPERATIVE.name), Target(3, "p2", PATHOLOGY.name)]


def operation(number, date, *reports):
    records = {report.codebook: Record(report.name, {}, report.report_id) for report in reports}
    return OperationRow("007", "00123", date, number, "left", number, records)


def read(text, order=None, remembered=()):
    finder = RowFinder(REPORTS, [operation(1, "2024-03-04", *REPORTS[:2]), operation(2, "2024-04-03", REPORTS[2])])
    sheet = read_hand_sheet(
        usable_layouts(read_tables(text.encode(), "h.csv"), BOOKS, "h.csv", remembered), BOOKS, finder, order
    )
    values = {entry.report: dict(entry.values) for entries in sheet.entries.values() for entry in entries}
    return values, "\n".join(sheet.problems)


def test_columns_and_values_go_by_key_label_or_code():
    pattern, size = PATHOLOGY.field("dcis_patterns"), PATHOLOGY.field("tumour_size_mm")
    first, second = pattern.choices[:2]
    values, problems = read(
        f"Our registry\n\nFile;Laterality;{size.label} (mm);dcis_patterns;ER;Remarks\n"
        f"P1.pdf;L;2,5 cm;{second.label}, {first.code};n/a;slow\n"
    )
    patterns = f"{first.key}|{second.key}"
    assert values == {"p1": {"side": "left", "tumour_size_mm": "25", "dcis_patterns": patterns, "er": ""}}
    assert problems == "h.csv: no field has the key or label Remarks."


def test_what_cannot_be_used_is_named_and_left_out():
    values, problems = read("report,er,pr\np1,pos?,negative\np9,positive,\np2,,\no1,positive,\n")
    assert values == {"p1": {"pr": "negative"}}
    assert all(words in problems for words in ("row 2, er: “pos?”", "no report “p9”", "row 4", "row 5"))


def test_a_coordinators_own_headings_legends_and_units_are_read_and_named():
    values, problems = read(
        "Title\nMRN;DOS;Laterality (1=R, 2=L);Tumor size (cm);LVI;ER;PR;Nodes +\n00123;2024-03-04;2;1.9;No;Pos;-;3\n"
    )
    expected = {"side": "left", "tumour_size_mm": "19", "er": "positive", "nodes_positive": "3"}
    assert values == {"p1": expected | {"pr": "", "lymphovascular_invasion": "absent"}}
    assert "“Laterality (1=R, 2=L)” is read as Side (Left = 2; Right = 1)." in problems


def test_a_dash_is_negative_only_beside_plus_signs():
    assert read("report,er\np1,+\np2,-\n")[0] == {"p1": {"er": "positive"}, "p2": {"er": "negative"}}


def test_a_confirmed_mapping_overrules_the_codebooks_codes_and_units():
    sheet = "ID,When,Side,Tumour size,ER,PR\n007,04/03/2024,2,1.9,9,1\n"
    links = (
        Link(heading="ID", source="study_id"),
        Link(heading="When", source="date", date_order="day first"),
        Link(heading="Side", source="side", codes={"left": "2", "right": "1"}),
        Link(heading="Tumour size", source="breast-pathology/tumour_size_mm", unit="cm"),
        Link(heading="ER", source="breast-pathology/er", codes={"(not stated)": "9"}),
        Link(heading="PR", source="breast-pathology/pr", codes={"positive": "2"}),
    )
    values, problems = read(sheet, remembered=[ColumnMapping(sheet="", links=links)])
    assert values == {"p1": {"side": "left", "tumour_size_mm": "19", "er": ""}}
    assert "PR: “1” is not compared" in problems
    assert "read as the codebook's codes in Side, PR" in read(sheet)[1]
    other = "ID,Date,Side,ER,PR,HER2,pT,pN,Focality,Incision\n007,2024-03-04,1,,1,,,,,\n"
    assert read(other, remembered=[ColumnMapping(sheet="", links=links)])[0]["p1"]["side"] == "left"


def test_two_rows_that_disagree_are_both_left_out():
    values, problems = read("report,side,er\np1,left,positive\np1,left,negative\n")
    assert not values
    assert "row 2 and h.csv, row 3" in problems


def test_an_operations_row_reaches_both_its_reports():
    values, problems = read(
        "MRN,Date,Side,er,incision,procedure\n00123,2024-03-04,left,positive,radial,total_mastectomy\n"
    )
    assert values == {
        "p1": {"side": "left", "er": "positive"},
        "o1": {"side": "left", "incision": "radial", "procedure": "total_mastectomy"},
    }
    assert not problems


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("7,2024-03-04", "leading zeros"),
        ("007,", "several operations"),
        ("007,2024-03-05", "no operation on 2024-03-05"),
        ("007,03/04/2024", "day or the month"),
    ],
)
def test_no_operation_is_guessed(row, cause):
    values, problems = read(f"Study id,surgery_date,er\n{row},positive\n")
    assert not values
    assert cause in problems


def test_the_order_of_day_and_month_comes_from_other_dates_or_is_given():
    sheet = "Study id,surgery_date,er\n007,03/04/2024,positive\n"
    assert read(sheet + "008,25/04/2024,negative\n")[0] == {"p2": {"er": "positive"}}
    assert read(sheet, "month first")[0] == {"p1": {"er": "positive"}}


def test_a_sheet_without_keys_or_fields_is_refused():
    with pytest.raises(HandSheetError, match="whose rows"):
        read("er,pr\npositive,negative\n")
    with pytest.raises(HandSheetError, match="No column"):
        read("report,colour\np1,red\n")


def test_a_number_that_is_one_choices_name_and_anothers_code():
    choices = tuple(Choice(key=f"s{at}", label=str(at), code=at + 1) for at in range(3))
    field = Field(key="score", label="Score", choices=choices)
    assert ColumnReader(field, ["0", "1"], None).read("1") == "s1"
    assert ColumnReader(field, ["3", "1"], None).read("1") == "s0"
    with pytest.raises(Unreadable, match="s0 or s1"):
        ColumnReader(field, ["1", "2"], None).read("1")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(PATHOLOGY.fields), st.text("0123.,;|<- /cmlnopsx", max_size=8))
def test_any_text_gives_a_value_that_the_field_can_hold_or_is_unreadable(field, text):
    try:
        value = ColumnReader(field, [text], None).read(text)
    except Unreadable:
        return
    assert not value or field.kind == "date" or can_hold(field, value)


def test_a_cell_is_never_read_as_a_value_with_another_meaning():
    values, problems = read("report,er_percent,pt,pn,pm,histologic_grade,er\np1,81-90%,ypT3,pN0(sn),cM0,>2,pos\n")
    assert values == {"p1": {"er": "positive"}}
    assert problems.count("is not compared") == 5
    assert read("report,pt\np1,1\np2,2\n")[0] == {"p1": {"pt": "T1"}, "p2": {"pt": "T2"}}


def test_a_biopsys_column_is_not_scored():
    values, problems = read(",Core biopsy,,Excision\nreport,Histologic grade,ER,Histologic grade\np1,1,pos,2\n")
    assert values == {"p1": {"histologic_grade": "2"}}
    assert "“Core biopsy ▸ ER” is not of the operation itself" in problems
