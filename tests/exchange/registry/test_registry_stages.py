"""A stage keeps its meaning in a registry."""

import pytest
from openpyxl.worksheet.datavalidation import DataValidation

from abstractor.codebook.loading import load_codebook
from abstractor.codebook.model import Choice
from abstractor.exchange.registry.codes import meaning


@pytest.fixture
def codebook():
    return load_codebook("breast-pathology")


@pytest.fixture
def merged(workbook, operation, planned, written, rows_of):
    def merge(headings, held=(), listed="", settings=None, **values):
        rule = DataValidation(type="list", formula1=f'"{listed}"', sqref="B2:B9")
        rows = [["ID", *headings], *([f"B{at}", each] for at, each in enumerate(held))]
        path = workbook(*rows, finish=lambda sheet: listed and sheet.add_data_validation(rule))
        plan = planned(path, operation("A1", **values), settings=settings)
        return rows_of(written(plan))[-1][1] if plan.additions else [reason for *_, reason in plan.unwritten]

    return merge


@pytest.fixture
def operation(operation):
    def make(*given, **values):
        row = operation(*given, **values)
        row.records["breast-pathology"] = row.records.pop("pathology")
        return row

    return make


@pytest.mark.parametrize(
    ("headings", "held", "listed", "prefix", "outcome"),
    [
        (["pT"], ["pT1"], "", "", "pT3"),
        (["pT"], ["ypT3"], "", "", "pT3"),
        (["pT"], ["pT1"], "", "y", "ypT3"),
        (["pT"], ["T1"], "", "y|m", "ypT3"),
        (["pT"], [], "pT3,ypT3", "y", "ypT3"),
        (["pT"], [], "ypT2,ypT3", "y", "ypT3"),
        (["pT"], [], "pT2,pT3", "y", ["“ypT3” is not in the drop-down"]),
        (["pT"], [], "ypT2,ypT3", "", ["“pT3” is not in the drop-down"]),
        (["pT"], [], "cT2,cT3", "", ["no code for T3"]),
        (["pT (1=T1, 3=T3)"], [], "", "y", ["no code for ypT3. Map a column to Stage descriptors"]),
        (["pT", "Stage descriptors"], ["T1"], "", "y", "T3"),
        (["T stage"], ["T1"], "", "y", "T3"),
        (["ypT"], ["T1"], "", "y", "T3"),
        (["ypT"], ["T1"], "", "", ["it is pT3, and the column holds ypT"]),
    ],
)
def test_a_category_keeps_its_prefix(merged, headings, held, listed, prefix, outcome):
    settings = {"ypT": {"source": "breast-pathology/pt", "codes": {"T3": "T3"}}}
    assert merged(headings, held, listed, settings, pt="T3", stage_prefix=prefix) == outcome


@pytest.mark.parametrize(("held", "prefix", "agrees"), [("ypT3", "", 0), ("pT3", "y", 0), ("ypT3", "y", 1)])
def test_a_cell_with_another_prefix_is_a_conflict(workbook, operation, planned, held, prefix, agrees):
    plan = planned(
        workbook(["ID", "pT", "Stage"], ["A1", held, f"{held}N0 (sn)"]),
        operation("A1", pt="T3", pn="N0", pn_suffix="sn", stage_prefix=prefix),
    )
    assert (plan.agreeing, len(plan.conflicts)) == (2 * agrees, 2 - 2 * agrees)


@pytest.mark.parametrize(
    ("held", "listed", "outcome"),
    [(["pN1"], "", "pN0"), (["pN1(sn)"], "", "pN0(i+)(sn)"), ([], "pN0,pN0 (i+),pN1", "pN0 (i+)")],
)
def test_a_column_that_has_suffixes_gets_them(merged, held, listed, outcome):
    assert merged(["pN"], held, listed, pn="N0", pn_suffix="sn|i+", stage_prefix="m") == outcome


def test_a_clinical_category_is_no_code_for_a_pathologic_one(merged):
    assert merged(["pM"], listed="cM0,cM1,pM1", pm="M0") == ["no code for M0"]
    assert merged(["pM"], listed="cM0,cM1,pM1", pm="M1") == "pM1"


@pytest.mark.parametrize(
    ("heading", "held", "listed"),
    [
        ("Stage", ["I", "IIA", "Stage IIIB"], ""),
        ("Stage", [1, "2b"], ""),
        ("Stage", [], "0,IA,IV"),
        ("Stage (I/II/III)", [], ""),
    ],
)
def test_a_column_of_stage_groups_takes_no_tnm(merged, heading, held, listed):
    assert merged([heading], held, listed, pt="T2") == []
    (reason,) = merged([heading], held, listed, {heading: {"source": "breast-pathology/stage"}}, pt="T2")
    assert "holds stage groups" in reason


@pytest.mark.parametrize("text", ["<1", ">1", "≥ 1", "1-2", "1/2", "1.2", "1 to 2"])
def test_a_bound_or_a_range_names_no_number(text):
    assert not meaning(text, [Choice(key=key, label=key, code=key) for key in ("1", "2", "12")])
