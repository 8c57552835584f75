import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.codebook.tnm import stage_meaning
from abstractor.codebook.values import InvalidValueError, display, joined_text, parse_typed

CODEBOOK = load_codebook("breast-pathology")


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("tumour_size_mm", "12", "12"),
        ("tumour_size_mm", " 1,25 CM ", "12.5"),
        ("tumour_size_mm", "<=.5mm", "≤0.5"),
        ("er_percent", "95%", "95"),
        ("nodes_positive", "03", "3"),
        ("focality", "mult", "multiple"),
        ("pt", "t1", "T1"),
        ("dcis_patterns", "comedo, solid", "solid|comedo"),
        ("surgery_date", "3 March 2021", "2021-03-03"),
        ("surgery_date", "", ""),
    ],
)
def test_what_a_person_types(key, typed, value):
    assert parse_typed(CODEBOOK.field(key), typed) == value


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("tumour_size_mm", "2 in"),
        ("tumour_size_mm", "4000"),
        ("er_percent", "81-90%"),
        ("pt", "ypT3"),
        ("pm", "cM0"),
        ("nodes_positive", "1.5"),
        ("nodes_positive", ">2"),
        ("histologic_type", "m"),
        ("surgery_date", "03/04/2021"),
        ("surgery_date", "31/02/2021"),
    ],
)
def test_an_unclear_or_impossible_value_is_refused(key, typed):
    with pytest.raises(InvalidValueError):
        parse_typed(CODEBOOK.field(key), typed)


def test_values_are_shown_with_labels_and_units():
    assert display(CODEBOOK.field("in_situ_type"), "dcis|lcis") == "DCIS, LCIS"
    assert display(CODEBOOK.field("dcis_margin_mm"), "<1") == "<1 mm"


def test_a_joined_stage_leaves_out_what_is_empty():
    [stage] = CODEBOOK.joined
    assert joined_text(stage, {"pt": "T2", "pn": "N0", "pn_suffix": "sn"}) == "pT2 pN0(sn)"
    assert joined_text(stage, {}) == ""


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ({"pn": "N0", "pn_suffix": "sn|i+"}, "pN0(i+)(sn)"),
        ({"stage_prefix": "y", "pt": "T3", "pn": "N1a", "pm": "M1"}, "ypT3 ypN1a pM1"),
        ({"stage_prefix": "y|m", "pt": "T1mi", "pn": "N0", "pn_suffix": "f|mol+"}, "ypT1mi(m) ypN0(mol+)(f)"),
        ({"stage_prefix": "r", "pn": "N1"}, "rpN1"),
        ({"stage_prefix": "m", "pt": "T2"}, "pT2(m)"),
    ],
)
def test_a_joined_stage_is_in_tnm_notation(values, text):
    assert joined_text(CODEBOOK.joined[0], values) == text


def test_stages_mean_the_same_however_they_are_spaced():
    assert stage_meaning("ypT3N0 (sn) (i+)") == stage_meaning("ypT3 ypN0(i+)(sn)") != stage_meaning("pT3 pN0(i+)(sn)")
    assert stage_meaning("pT2 N0 cM0") != stage_meaning("pT2 N0 M0") == stage_meaning("pT2, pN0, pM0")
    assert stage_meaning("IIA") is None
