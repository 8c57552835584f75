import pytest


def note(procedure, indications="", description="", diagnosis="Left breast cancer."):
    return (
        f"PREOPERATIVE DIAGNOSIS: {diagnosis}\n\nPROCEDURE PERFORMED: {procedure}\n\n"
        f"INDICATIONS: {indications}\n\nTECHNIQUE: {description}\n"
    )


@pytest.mark.parametrize(
    ("procedure", "breast", "axilla"),
    [
        ("Left partial mastectomy with sentinel node biopsy.", "lumpectomy", "sentinel_biopsy"),
        ("Left modified radical mastectomy.", "total_mastectomy", "dissection"),
        ("Left nipple-sparing mastectomy.", "nipple_sparing_mastectomy", "none"),
        ("L WLE + SLNB + ANC", "lumpectomy", "both"),
        ("Re-excision of left lumpectomy margin.", "re_excision", "none"),
        ("Left capsulotomy and implant exchange.", "none", "none"),
    ],
)
def test_the_list_of_procedures(operative, procedure, breast, axilla):
    row = operative(note(procedure))
    assert (row["side"], row["procedure"], row["axillary_surgery"]) == ("left", breast, axilla)


def test_what_was_planned_or_discussed_was_not_done(operative):
    row = operative(
        "PROCEDURE PLANNED: Left nipple-sparing mastectomy and axillary dissection.\n\n"
        + note("Left lumpectomy.", "We discussed mastectomy with implant reconstruction.")
    )
    assert row.pick(["procedure", "axillary_surgery", "immediate_reconstruction"]) == {
        "procedure": "lumpectomy",
        "axillary_surgery": "none",
        "immediate_reconstruction": "",
    }


@pytest.mark.parametrize(
    ("indications", "key", "value"),
    [
        ("A vacuum-assisted biopsy was positive.", "preop_biopsy", "core"),
        ("She finished four cycles of paclitaxel.", "neoadjuvant", "chemotherapy"),
        ("She has had no neoadjuvant treatment.", "neoadjuvant", "none"),
        ("She will have adjuvant chemotherapy.", "neoadjuvant", ""),
        ("She declined reconstruction.", "immediate_reconstruction", "no"),
        ("Her sister had a prophylactic mastectomy.", "indication", "primary_treatment"),
    ],
)
def test_the_indications(operative, indications, key, value):
    assert operative(note("Left total mastectomy.", indications))[key] == value


def test_the_axillary_incision_is_not_the_breast_incision(operative):
    description = "A curvilinear incision was made in the axilla. The breast was then opened by a radial incision."
    assert operative(note("Left lumpectomy.", description=description))["incision"] == "radial"


def test_a_seed_is_no_wire(operative):
    assert operative(note("Left seed-localised lumpectomy."))["wire_localization"] == "no"


def test_each_side_has_its_own_operation(operative):
    text = note(
        "\n1. Left skin-sparing mastectomy and sentinel node biopsy.\n2. Right prophylactic simple mastectomy.\n"
        "3. Immediate bilateral reconstruction with tissue expanders."
    )
    keys = ["indication", "procedure", "axillary_surgery", "reconstruction_type"]
    assert list(operative(text, "left").pick(keys).values()) == [
        "primary_treatment",
        "skin_sparing_mastectomy",
        "sentinel_biopsy",
        "expander",
    ]
    assert list(operative(text, "right").pick(keys).values()) == ["prophylaxis", "total_mastectomy", "none", "expander"]


def test_a_drain_left_in_place_is_no_side(operative):
    text = note("Right mastectomy.", description="A drain was left in place.", diagnosis="Right breast cancer.")
    assert not operative(text).reasons("side")


SIDE_BY_SIDE = """
                    LEFT BREAST             RIGHT BREAST
Goal                Recurrence              {0}
Resection           Simple mastectomy       {1}
Approach            Elliptical              {2}
Nodes               ALND                    {3}
"""


def test_columns_are_sides(operative):
    text = SIDE_BY_SIDE.format("Prophylactic", "Skin-sparing", "Vertical", "None")
    assert [operative(text, side).pick(["incision", "axillary_surgery"]) for side in ("left", "right")] == [
        {"incision": "elliptical", "axillary_surgery": "dissection"},
        {"incision": "vertical", "axillary_surgery": "none"},
    ]


def test_an_empty_column_is_no_side(operative):
    assert operative(SIDE_BY_SIDE.format(*["--"] * 4))["side"] == "left"


def test_a_telling_answer_under_an_unknown_label_is_proposed_and_marked(operative):
    row = operative("Side: Left\nGoal: Primary\nBiopsy: Core\nWay in: Radial\nNodes: None\nResection: Lumpectomy")
    assert row["incision"] == "radial"
    assert "not a known one" in row.reasons("incision")


def test_the_options_in_a_label_are_not_its_answer(operative):
    row = operative("Side -> Left\nSampled how (FNA / core): Core\nGoal -> Primary\nResection -> Lumpectomy")
    assert row.pick(["side", "preop_biopsy"]) == {"side": "left", "preop_biopsy": "core"}


def test_an_unknown_operation_on_the_axilla_is_marked(operative):
    row = operative("PROCEDURE: Right lumpectomy and exploration of the axilla.")
    assert "names the axilla" in row.reasons("axillary_surgery")


def test_a_mastectomy_after_involved_margins_is_a_marked_completion(operative):
    row = operative("DIAGNOSIS: Right DCIS.\n\nPROCEDURE: Right mastectomy.\n\nHISTORY: Two margins remain involved.")
    assert row["indication"] == "completion_mastectomy"
    assert row.reasons("indication")
