"""Precedence, doubts and derivations."""

from abstractor.reasons import Why
from abstractor.spans import Doubt, Span


def test_an_addendum_outranks_the_form_and_the_rival_is_kept(pathology):
    row = pathology("""
        SYNOPTIC REPORT
        Lymphovascular invasion: Not identified

        ADDENDUM 3 May 2020:
        Deeper levels show lymphovascular invasion.
    """)
    suggestion = row.row.suggestions["lymphovascular_invasion"]
    assert (suggestion.value, suggestion.rivals[0].value) == ("present", "absent")
    assert "synoptic section also gives Absent" in row.reasons("lymphovascular_invasion")


def test_a_doubtful_reading_marks_what_rests_on_it(pathology):
    text = "Tubule score: 3\nNuclear score: 2\nMitotic score: 1"
    row = pathology(text, doubts=[Doubt(Span(14, 15), Why.SENTENCE("Read with low confidence"))])
    assert row.reasons("glandular_score") == "Read with low confidence"
    assert "rests on" in row.reasons("nottingham_score")
    assert not row.reasons("nuclear_score")


def test_derived_values_follow_a_correction(pathology):
    row = pathology("Nodes examined: 4\nNodes positive: 0").row
    assert row.suggestions["nodal_metastasis"].value == "absent"
    after = pathology.extractor.reconsider(row, {"nodes_positive": "1"}).suggestions
    assert (after["nodal_metastasis"].value, after["nodes_macro"].value) == ("present", "")


def test_an_addendum_corrects_the_form(operative):
    text = "Side: Left\nGoal: Primary\nBiopsy: Core\nWire: No\n\nADDENDUM: A hookwire was in fact used."
    assert operative(text)["wire_localization"] == "yes"
