"""Ranges, and the letters before and after a stage."""

import pytest

HEAD = "FINAL DIAGNOSIS\nLeft breast, lumpectomy: Invasive carcinoma.\n"


@pytest.mark.parametrize(
    "band", ["81-90%", "81 – 90 %", "81%-90%", "81% to 90%", "81 to 90 percent", "between 81 and 90%"]
)
@pytest.mark.parametrize(
    "line", ["ER: Positive ({})", "ER percentage: {}", "The tumour is ER positive in {} of cells."]
)
def test_a_band_of_percentages_is_marked(pathology, line, band):
    found = pathology(HEAD + line.format(band))
    assert found["er_percent"] == "90"
    assert "range" in found.reasons("er_percent")


@pytest.mark.parametrize(
    "stage",
    ["pT2 pN0 cM0", "pT2N0cM0", "pT2 pN0 c M0", "pT2 pN0 cM0(i+)", "pT2 pN0 M0 (clinical)", "pT2 pN0\npM: cM0",
     "pT2 pN0\nDistant metastasis (cM): M0", "pT2 pN0\nClinical stage: T1 N0 M0", "pT2 pN0, clinical M0"],
)  # fmt: skip
def test_a_clinical_category_is_no_pathologic_one(pathology, colorectal, stage):
    for read in (pathology, colorectal):
        found = read(f"{HEAD}Pathologic stage: {stage}")
        assert found.pick(["pt", "pn", "pm"]) == {"pt": "T2", "pn": "N0", "pm": ""}
    assert pathology(f"{HEAD}Pathologic stage: {stage}")["pn_suffix"] == ""


@pytest.mark.parametrize(
    "stage",
    [
        "ypT3 N0",
        "ypT3N0",
        "y pT3",
        "yp T3",
        "(y)pT3",
        "pT3(y)",
        "YPT3",
        "ypT: 3",
        "ypT category: T3",
        "Stage (ypTNM): T3 N0",
    ],
)
def test_a_stage_after_treatment_keeps_its_prefix(pathology, colorectal, stage):
    for read in (pathology, colorectal):
        assert read(HEAD + stage).pick(["pt", "stage_prefix"]) == {"pt": "T3", "stage_prefix": "y"}


@pytest.mark.parametrize("stage", ["pN0(i+)(sn)", "pN0(sn)(i+)", "(sn)pN0(i+)", "pN0 (sn, i+)"])
def test_both_suffixes_are_kept(pathology, stage):
    assert set(pathology(HEAD + stage)["pn_suffix"].split("|")) == {"sn", "i+"}
