"""One scope of negation, whichever codebook reads the sentence."""

import pytest

HEAD = "FINAL DIAGNOSIS\nLeft breast, excision: Invasive carcinoma.\n"


@pytest.mark.parametrize("cue", ["Negative for", "No evidence of"])
def test_a_denial_of_several_words_takes_a_whole_list(pathology, colorectal, cue):
    for read in (pathology, colorectal):
        found = read(f"{HEAD}{cue} necrosis, perineural invasion and lymphovascular invasion.")
        assert found["lymphovascular_invasion"] == "absent"


@pytest.mark.parametrize("rest", ["but with lymphovascular invasion", "and lymphovascular invasion is present"])
def test_a_denial_ends_with_its_clause(pathology, rest):
    assert pathology(f"{HEAD}Negative for necrosis, calcification {rest}.")["lymphovascular_invasion"] == "present"
