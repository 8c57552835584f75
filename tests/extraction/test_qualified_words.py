"""A word that usually settles a field, in a sentence where it does not."""

import pytest


@pytest.mark.parametrize(
    ("ending", "micro"), [("; no micrometastases", ""), (", not micrometastases", ""), (", both micrometastases", "2")]
)
def test_a_denied_kind_of_deposit_is_not_counted(pathology, ending, micro):
    found = pathology(f"DIAGNOSIS:\nLeft axilla, dissection:\nMetastatic carcinoma in 2 of 9 lymph nodes{ending}.")
    assert (found["nodes_positive"], found["nodes_micro"]) == ("2", micro)
