"""A word that usually settles a field, in a sentence where it does not."""

import pytest


@pytest.mark.parametrize(
    ("ending", "micro"), [("; no micrometastases", ""), (", not micrometastases", ""), (", both micrometastases", "2")]
)
def test_a_denied_kind_of_deposit_is_not_counted(pathology, ending, micro):
    found = pathology(f"DIAGNOSIS:\nLeft axilla, dissection:\nMetastatic carcinoma in 2 of 9 lymph nodes{ending}.")
    assert (found["nodes_positive"], found["nodes_micro"]) == ("2", micro)


def test_an_ablation_does_not_make_a_lumpectomy_a_mastectomy(pathology):
    found = pathology("DIAGNOSIS:\nLeft breast, lumpectomy:\nInvasive ductal carcinoma.\nAblation changes are present.")
    assert found["procedure"] == "lumpectomy"


def test_an_ablation_alone_hints_at_a_mastectomy(pathology):
    found = pathology("DIAGNOSIS:\nAblation, left side, with invasive ductal carcinoma.")
    assert found["procedure"] == "mastectomy"
    assert found.reasons("procedure")


def test_a_diagnosis_that_meets_criteria_is_no_note_on_methods(pathology):
    found = pathology(
        "DIAGNOSIS:\nLeft breast, lumpectomy:\nInvasive carcinoma, meeting the criteria for tubular carcinoma.\n"
        "DCIS is present.\nThe criteria for a positive HER2 result are those of the current guideline."
    )
    assert (found["invasive_carcinoma"], found["histologic_type"], found["her2"]) == ("present", "tubular", "")
