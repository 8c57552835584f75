"""Sentences with several numbers of nodes, or with a size class that the deposit is not in."""

import pytest

BEFORE = "DIAGNOSIS:\nA. Left breast, lumpectomy:\nInvasive ductal carcinoma.\nB. Left axilla, dissection:\n"


@pytest.mark.parametrize(
    ("sentence", "positive", "examined"),
    [
        ("Metastatic carcinoma in 3 level I lymph nodes and 1 level II lymph node, of 17 examined", "4", "17"),
        ("Metastasis in 2 sentinel nodes and 2 axillary nodes, out of a total of 11", "4", "11"),
        ("Metastasis in 2 sentinel nodes and 1 axillary node of 9 examined", "3", "9"),
        ("Of 12 lymph nodes examined, 2 level I nodes and 1 level II node contain metastatic carcinoma", "3", "12"),
        ("Metastatic carcinoma in two lymph nodes among 8 recovered", "2", "8"),
        ("Metastatic carcinoma in 2 of 9 level I lymph nodes and 1 of 4 level II lymph nodes", "3", "13"),
    ],
)
def test_groups_of_positive_nodes_are_added_up_and_marked(pathology, sentence, positive, examined):
    found = pathology(f"{BEFORE}{sentence}.")
    assert (found["nodes_positive"], found["nodes_examined"]) == (positive, examined)
    assert found.reasons("nodes_positive")


def test_a_group_that_is_left_out_is_marked(pathology):
    found = pathology(f"{BEFORE}Metastatic carcinoma in 2 level I lymph nodes and 1 level III lymph node.")
    assert "another count" in found.reasons("nodes_positive")


def test_levels_of_a_section_are_not_nodes(pathology):
    assert pathology(f"{BEFORE}Tumor is seen in 2 of 5 levels of one lymph node.")["nodes_examined"] == "1"


@pytest.mark.parametrize(
    "words",
    [
        "too large for micrometastasis",
        "too big to be called a micrometastasis",
        "exceeding the size limit for micrometastasis",
        "larger than a micrometastasis",
        "too small for macrometastasis",
    ],
)
def test_a_deposit_is_not_of_the_class_it_is_compared_with(pathology, words):
    found = pathology(f"{BEFORE}Metastatic carcinoma in 1 of 4 lymph nodes, the deposit {words}.")
    assert (found["nodes_positive"], found["nodes_micro"], found["nodes_macro"]) == ("1", "", "")
    assert found.reasons("nodes_micro")
    assert found.reasons("nodes_macro")


def test_a_deposit_short_of_a_micrometastasis_marks_the_count(pathology):
    found = pathology(f"{BEFORE}One lymph node with tumor cells too few for micrometastasis.")
    assert "too small" in found.reasons("nodes_positive")


@pytest.mark.parametrize(
    "sentence",
    [
        "Two of seven lymph nodes positive (2/7), without macrometastasis",
        "Two of seven lymph nodes positive (2/7), negative for extranodal extension",
        "Two of seven lymph nodes (2/7) positive for carcinoma",
    ],
)
def test_a_ratio_repeated_in_brackets_counts_once(pathology, sentence):
    found = pathology(f"{BEFORE}{sentence}.")
    assert (found["nodes_positive"], found["nodes_examined"], found.reasons("nodes_examined")) == ("2", "7", "")
