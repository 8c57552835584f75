import pytest

from abstractor.codebook.loading import bundled_codebooks, load_codebook
from abstractor.codebook.model import Choice, Field
from abstractor.errors import AbstractorError
from abstractor.ui.review.answers import UnclearAnswer, digit_keys, matching_choices, value_of


def field(key):
    return load_codebook("breast-pathology").field(key)


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("pt", "2", "T2"),
        ("pt", "1c", "T1c"),
        ("pt", "pT1", "T1"),
        ("pt", "is", "Tis"),
        ("pn", "1mi", "N1mi"),
        ("pm", "x", "MX"),
        ("histologic_type", "lob", "lobular"),
        ("er", "neg", "negative"),
        ("dcis_patterns", "crib, sol", "solid|cribriform"),
        ("tumour_size_mm", "<0,1 cm", "<1"),
    ],
)
def test_a_few_letters_are_enough(key, typed, value):
    assert value_of(field(key), typed) == value


@pytest.mark.parametrize(("key", "typed"), [("histologic_type", "m"), ("er", "maybe"), ("dcis_patterns", ";")])
def test_an_unclear_answer_is_never_guessed(key, typed):
    with pytest.raises(UnclearAnswer):
        value_of(field(key), typed)


def test_a_digit_never_picks_a_choice_that_bears_another_number():
    assert {digit: choice.key for digit, choice in digit_keys(field("pm")).items()} == {"0": "M0", "1": "M1"}
    assert digit_keys(field("pt")) == {}


def test_every_bundled_choice_can_be_typed_by_its_label():
    for codebook in bundled_codebooks():
        for each in codebook.fields:
            assert [value_of(each, choice.label) for choice in each.choices] == [c.key for c in each.choices]


@pytest.mark.parametrize("keys", [("3", "2", "1"), ("high", "middle", "low")])
def test_a_digit_picks_its_own_number_whatever_the_order(keys):
    choices = tuple(Choice(key=key, label=f"Grade {3 - at}", code=at) for at, key in enumerate(keys))
    assert digit_keys(Field(key="grade", label="Grade", choices=choices))["1"].label == "Grade 1"


@pytest.mark.parametrize(
    ("key", "typed", "words"),
    [
        ("pt", "ypT3", "Type T3 here, and “y” in"),
        ("pn", "pN0(i+)(sn)", "Type N0 here"),
        ("pm", "cM0", "clinical"),
        ("pt", "pN1", "No choice"),
        ("pn", "M0", "No choice"),
        ("pt", "mT2", "No choice"),
        ("er_percent", "81-90%", "a range"),
    ],
)
def test_a_typed_value_never_loses_part_of_its_meaning(key, typed, words):
    with pytest.raises(AbstractorError, match=words):
        value_of(field(key), typed)


def test_suffixes_are_typed_as_a_report_has_them():
    assert value_of(field("pn_suffix"), "(i+)(sn)") == "sn|i+"


def test_a_number_picks_no_range_that_merely_has_its_digits():
    labels = "1-10%", "51-60%", "81-90%"
    choices = tuple(Choice(key=f"band{at}", label=label, code=at) for at, label in enumerate(labels, 10))
    share = Field(key="share", label="Share", choices=choices)
    assert [len(matching_choices(share, typed)) for typed in ("5", "90", "81-90", "51-")] == [0, 0, 1, 1]
