import pytest

from abstractor.codebook.loading import parse_codebook
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors

CODEBOOK = """
name: skin
title: Skin
fields:
  - key: growth
    label: Growth
    signposts: growth pattern
    choices:
      - {key: nodular, label: Nodular, code: 1}
      - {key: superficial, label: Superficial spreading, code: 2}
  - key: ulceration
    label: Ulceration
    signposts: ulceration
    choices:
      - {key: present, label: Present, code: 1, polarity: yes}
      - {key: absent, label: Absent, code: 0, polarity: no}
  - key: aspect
    label: Aspect
    signposts: aspect
    choices:
      - {key: anterior, label: Anterior, code: 1}
      - {key: posterior, label: Posterior, code: 2}
  - {key: depth, label: Depth, kind: length, signed: true, signposts: breslow thickness}
  - {key: small, label: Microsatellites, kind: number, signposts: microsatellites}
"""


class Table(Vectors):
    """Similarities given by the test."""

    def __init__(self, scores):
        super().__init__()
        self.scores = scores

    def similarity(self, text, phrase):
        return self.scores.get(phrase, 0.0)


def suggestions(text, vectors=None):
    [row] = Extractor(parse_codebook(CODEBOOK), vectors or Vectors()).extract(text)
    return row.suggestions


def test_a_new_field_needs_only_a_signpost():
    found = suggestions("Breslow thickness ..... at least 0.12 cm\nUlceration: not identified")
    assert (found["depth"].value, found["ulceration"].value) == ("≥1.2", "absent")


@pytest.mark.parametrize("label", ["Breslow thickmess", "Bres low thickness", "Breslowthicknes"])
def test_a_misread_label_goes_to_the_nearest_signpost_and_is_marked(label):
    found = suggestions(f"{label}: 2 mm")["depth"]
    assert found.value == "2"
    assert "was taken for" in str(found.reasons_to_check[0])


def test_a_label_with_the_opposite_prefix_is_no_near_match():
    assert suggestions("Macrosatellites: 2")["small"].value == ""


def test_a_label_between_two_rivals_goes_to_neither(pathology):
    row = pathology("Nodes examined: 9\nNumber of nodes with mxcrometastases: 3")
    assert (row["nodes_micro"], row["nodes_macro"]) == ("", "")


def test_a_longer_label_of_something_else_is_not_read(pathology):
    assert pathology("Dermal lymphovascular invasion: Present")["lymphovascular_invasion"] == ""


def test_a_match_by_similarity_is_always_marked():
    found = suggestions("Growth pattern: superficially spreading")["growth"]
    assert found.value == "superficial"
    assert "similar" in str(found.reasons_to_check[0])


@pytest.mark.parametrize(
    "scores", [{"nodular": 0.6}, {"nodular": 0.9, "superficial spreading": 0.85}], ids=["too low", "no clear lead"]
)
def test_an_unclear_similarity_leaves_the_raw_text_marked(scores):
    found = suggestions("Growth pattern: Polypoid", Table(scores))["growth"]
    assert (found.value, found.raw_text) == ("", "Polypoid")
    assert found.reasons_to_check


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Ulceration: evident", "ulceration"),
        ("Aspect: frontal", "aspect"),
        ("Growth pattern: hardly, no lumps", "growth"),
    ],
)
def test_similarity_never_decides_polarity_or_direction(text, key):
    found = suggestions(text, Table({"present": 1.0, "anterior": 1.0, "nodular": 1.0}))[key]
    assert found.value == ""
    assert found.reasons_to_check


FIGURES = """
name: figures
title: Figures
fields:
  - {key: level, label: Level, signposts: level, choices: [{key: 1, label: I, code: 1}, {key: 1a, label: 1a, code: 2}]}
  - {key: share, label: Share, signposts: share, choices: [{key: minor, label: "<50%", code: 1}]}
  - {key: age, label: Age, kind: number, unit: years, signposts: age}
"""


@pytest.mark.parametrize(
    ("key", "sure", "other"), [("level", "1a", "1b"), ("share", "<50%", ">50%"), ("age", "18 years", "18 months")]
)
def test_an_answer_that_only_contains_a_value_is_marked(key, sure, other):
    extractor = Extractor(parse_codebook(FIGURES), Vectors())
    found = [extractor.extract(f"{key.title()}: {answer}")[0].suggestions[key] for answer in (sure, other)]
    assert found[0].value
    assert [bool(suggestion.reasons_to_check) for suggestion in found] == [False, True]
