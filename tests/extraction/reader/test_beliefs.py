import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abstractor.codebook.loading import load_codebook
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.reader.beliefs import stated_beliefs, summed_beliefs
from abstractor.extraction.reader.inputs import BLOCK, framed, inputs_of
from abstractor.extraction.reader.model import bundled_model
from abstractor.extraction.reader.outputs import amounts

field = load_codebook("breast-pathology").field


def read(key, value, odds):
    empty = Candidate.empty(key)
    return Candidate(key, value, empty.statement, empty.place, empty.rule, odds=odds)


def chances(beliefs):
    return {value: round(belief.chance, 3) for value, belief in beliefs.items() if belief.chance > 0.001}


def test_places_with_one_value_add_up_against_empty_and_what_cannot_be_read():
    found = [read("tumour_size_mm", value, odds) for value, odds in (("24", 2), ("24", 4), ("18", 2), ("", 1))]
    beliefs = stated_beliefs(field("tumour_size_mm"), found)
    assert chances(beliefs) == {"24": 0.6, "18": 0.2, "": 0.1}
    assert beliefs["24"].places == (found[1],)


def test_each_of_several_choices_stands_by_itself():
    found = [read("dcis_patterns", "cribriform", 1), read("dcis_patterns", "solid", 9)]
    wanted = {"solid|cribriform": 0.45, "solid": 0.45, "cribriform": 0.05, "": 0.05}
    assert chances(stated_beliefs(field("dcis_patterns"), found)) == wanted


def test_node_counts_are_added_up_with_and_without_a_doubtful_one():
    mentions = [read("nodes_examined", "2", 1e6), read("nodes_examined", "11", 1e6), read("nodes_examined", "13", 0.25)]
    beliefs = summed_beliefs("nodes_examined", mentions)
    assert chances(beliefs) == {"13": 0.8, "26": 0.2}
    assert beliefs["13"].places == tuple(mentions[:2])
    assert chances(summed_beliefs("nodes_positive", mentions)) == {"0": 1}


def test_an_uncounted_specimen_leaves_no_total_and_no_nodes_leave_no_result():
    mentions = [read("nodes_examined", "2", 1e6), read("nodes_examined", "", 1e6), read("nodes_examined", "3", 1e6)]
    assert chances(summed_beliefs("nodes_examined", mentions)) == {"": 1}
    assert chances(summed_beliefs("nodes_positive", [])) == {"": 1}


@pytest.mark.parametrize(
    ("text", "unit", "amount"),
    [("2.1 x 3.4 cm", "written", 34), ("2.1 x 3.4.\ncm", "written", 34), ("Size (cm)\n2.1", "cm", 21)],
)
def test_a_number_gives_its_whole_measure(text, unit, amount):
    inputs = inputs_of(text, bundled_model().words)
    at = [token.word for token in inputs.tokens].index("2.1")
    assert amounts(inputs)[unit][at] == amount


def test_a_slip_is_read_as_the_word_that_it_resembles():
    words = bundled_model().words
    assert words.codes("lymphovasculqr") == words.codes("lymphovascular") != words.codes("cardiovascular")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"x.\n(/<-", " ", "cm", "3", "12.5", "II", "two", "pT2", "☒", "é", "9" * 30]), max_size=40
    )
)
def test_any_text_gives_a_row_for_each_token_and_places_that_hold_their_number(pieces):
    model = bundled_model()
    inputs = inputs_of("".join(pieces), model.words)
    assert len(framed(inputs.codes)) % BLOCK == 0
    assert len(model.features(inputs)) == len(inputs.tokens)
    assert all(0 <= start <= at < end <= len(inputs.tokens) for at, (start, end) in inputs.places.items())
