"""A value is written as its cell's validation has it, or held back."""

from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

from abstractor.exchange.registry.bands import band
from abstractor.exchange.registry.workbook.formula_syntax import Unknown, parse

REFUSED, UNKNOWN = "validation refuses", "cannot be worked out"


def with_lists(*rules):
    def finish(sheet):
        book = sheet.parent
        lists = book.create_sheet("My lists")
        for row in (["Grade", "Left", "Right", 40], ["G1", "G1", "III"], ["G2", "G2"], ["G3"]):
            lists.append(row)
        lists.add_table(Table(displayName="Grades", ref="A1:A4"))
        names = {"named": "Grades[Grade]", "Left": "'My lists'!$B$2:$B$3", "Right": "'My lists'!$C$2", "loop": "loop"}
        for name, formula in (names | {"own": "'My lists'!$C$2"}).items():
            book.defined_names[name] = DefinedName(name, attr_text=formula)
        sheet.defined_names["own"] = DefinedName("own", attr_text="'My lists'!$A$2:$A$4")
        for cells, kind, *formulas in rules:
            given = dict(zip(("formula1", "formula2", "operator"), formulas, strict=False))
            sheet.add_data_validation(DataValidation(sqref=cells, type=kind, **given))

    return finish


def outcomes(plan, heading):
    values = [entry.value for entry in plan.entries() if entry.coder.link.heading == heading]
    return values + [reason for _, column, reason in plan.unwritten if column == heading]


@pytest.mark.parametrize(
    "source",
    [
        '"G1,G2,G3"',
        "'My lists'!$A$2:$A$4",
        "'my LISTS'!$A:$A",
        "named",
        "own",
        'INDIRECT("Grades[Grade]")',
        'INDIRECT("Grades")',
        'INDIRECT("Grades[[#Data],[Grade]]")',
        "INDIRECT(\"'My lists'!A2:A4\")",
        "OFFSET('My lists'!$A$1,1,0,COUNTA('My lists'!$A:$A)-1,1)",
        "'My lists'!$A$2:INDEX('My lists'!$A:$A,COUNTA('My lists'!$A:$A))",
        "INDEX('My lists'!$A$2:$C$4,,MATCH(\"grade\",'My lists'!$A$1:$C$1,0))",
    ],
)
def test_every_kind_of_list_gives_the_codes(workbook, operation, planned, written, rows_of, source):
    path = workbook(["ID", "Grade"], finish=with_lists(("B2:B9", "list", source)))
    assert rows_of(written(planned(path, operation("A1", grade="3"))))[1] == ["A1", "G3"]


@pytest.mark.parametrize("source", ["INDIRECT(B2)", "INDIRECT($B2)", 'IF(B2="Left",Left,Right)'])
def test_a_list_that_depends_on_its_row(workbook, operation, planned, source):
    path = workbook(["ID", "Side", "Grade"], ["A1", "Left"], finish=with_lists(("C2:C9", "list", source)))
    rows = operation("A1", grade="2"), operation("A2", side="right", grade="3"), operation("A3", grade="3")
    assert outcomes(planned(path, *rows), "Grade") == ["III", "G2", "“3” is not in the drop-down"]


@pytest.mark.parametrize(
    ("rule", "kept", "refused", "why"),
    [
        (("whole", "0", "'My lists'!$D$1"), "40", "41", REFUSED),
        (("whole", "0", "50"), "2", "2.5", REFUSED),
        (("decimal", "1E1", None, "lessThan"), "9.5", "10", REFUSED),
        (("decimal", "1", "3", "notBetween"), "4", "2", REFUSED),
        (("textLength", "1", None, "equal"), "7", "12", REFUSED),
        (("list", '"1,2,3"'), "3", "4", "not in the drop-down"),
        (("custom", "AND(ISNUMBER(B2),MOD(B2,2)=0)"), "4", "5", REFUSED),
        (("custom", 'OR(B2="n/a",-B2^2>=50%*8)'), "2", "1", REFUSED),
        (("custom", "B2<=C2"), "6", "7", REFUSED),
        (("custom", "COUNTIF($B$2:$B$2,B2)=1"), "6", "6", REFUSED),
        (("custom", 'COUNTIFS($B:$B,">0",$C:$C,6)<2'), "6", "5", REFUSED),
        (("custom", "IF(B2>5,BESSELJ(B2,1)>0,TRUE)"), "5", "6", UNKNOWN),
        (("custom", "IF(B2>5,loop,1)"), "5", "6", UNKNOWN),
        (("custom", "IF(B2>5,[1]Other!A1,1)"), "5", "6", UNKNOWN),
    ],
)
def test_a_rule_lets_one_value_through_and_holds_the_other_back(workbook, operation, planned, rule, kept, refused, why):
    path = workbook(["ID", "Nodes", "Margin (mm)"], finish=with_lists(("B2", *rule)))
    plan = planned(path, operation("A1", nodes=kept, margin="6"), operation("A2", nodes=refused, margin="6"))
    value, reason = outcomes(plan, "Nodes")
    assert value == float(kept)
    assert why in reason


@pytest.mark.parametrize(
    "rule",
    [
        ("B2:B9", "date", "DATE(2024,1,1)", "TODAY()"),
        ("B2:B9", "date", "45292", None, "greaterThan"),
        ("B2:B9", "custom", "YEAR(B2)=2024"),
        ("A2:A9", "textLength", "2", None, "equal"),
        ("A2:A9", "custom", 'AND(EXACT(LEFT(A2),"A"),LEN(A2)<3)'),
    ],
)
def test_a_row_whose_key_is_refused_is_not_added(workbook, operation, planned, written, rows_of, rule):
    path = workbook(["ID", "Date", "Nodes"], finish=with_lists(rule))
    plan = planned(path, operation("A10", "2023-03-05", nodes="1"), operation("A2", nodes="2"))
    assert rows_of(written(plan))[1:] == [["A2", datetime(2024, 3, 5), 2]]
    assert plan.unwritten[-1][2] == "a new row needs its keys"


def test_an_id_keeps_the_studys_form_where_only_that_is_allowed(workbook, operation, planned):
    path = workbook(["ID", "Nodes"], ["0001"], finish=with_lists(("A2:A9", "textLength", "3", None, "equal")))
    assert outcomes(planned(path, operation("203", nodes="1")), "ID") == ["203"]


def test_each_cell_has_its_own_rule_and_a_time_takes_no_count(workbook, operation, planned):
    rules = with_lists(("B2", "list", '"I,II"'), ("B3", "list", '"G1,G2"'), ("C2:C3", "time", "0", "1"))
    path = workbook(["ID", "Grade", "Nodes"], ["A1"], ["A2"], finish=rules)
    plan = planned(path, *(operation(name, grade="2", nodes="0") for name in ("A1", "A2", "A3")))
    assert (outcomes(plan, "Grade"), len(plan.unwritten)) == (["G2", "II", "G2"], 3)


def test_an_amount_goes_into_the_one_band_that_holds_it(workbook, operation, planned, written, rows_of):
    bands = with_lists(("B2:B9", "list", '"<1%,1-10%,10-80%,81-90%,>90%"'))
    path = workbook(["ID", "Nodes"], ["A0", "81-90%"], finish=bands)
    amounts = ["85", "90", "<1", ">95", "10", ">80"]
    plan = planned(path, *(operation(f"A{at}", nodes=amount) for at, amount in enumerate(amounts)))
    assert [row[1] for row in rows_of(written(plan))[2:]] == ["81-90%", "<1%", ">90%"]
    assert (plan.agreeing, len(plan.unwritten)) == (1, 2)
    assert planned(workbook(["ID", "Nodes"], ["A0", "81-90%"]), operation("A0", nodes="90")).conflicts


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*'()+-,:%&"=<{}[] ', "A1", "IF(", "1", "x!", "#REF!"]), max_size=10).map("".join))
def test_any_formula_is_parsed_or_unknown(formula):
    try:
        tree = parse(formula)
    except Unknown:
        return
    assert tree == parse(f"({formula.removeprefix('=')})")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, 99), st.integers(0, 99), st.integers(0, 999), st.sampled_from(["-", " to ", " – "]))
def test_a_band_holds_what_lies_between_its_ends(low, high, millimetres, sign):
    assert band(f"{low}{sign}{high} cm", 1).holds(band(str(millimetres), 1)) == (low <= millimetres / 10 <= high)
