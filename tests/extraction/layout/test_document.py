"""A document keeps every word, and knows where each stands."""

import random

import pytest

from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.judging.judge import judge
from abstractor.extraction.layout.outline import read_document
from abstractor.extraction.matching.tokens import tokenize
from abstractor.spans import Span

REPORT = """FROZEN SECTION DIAGNOSIS
Sentinel node: metastatic carcinoma.

FINAL DIAGNOSIS
A. Left breast, excision: Invasive ductal carcinoma.
Page 1 of 2
B. Right breast, mastectomy: Fibroadenoma of 12 mm.
Lymphovascular invasion: [ ] Present [X] Absent
This assay has not been cleared by the FDA.

GROSS DESCRIPTION
A. Received fresh.
A1-A3: deepest margin
"""


def locate(pathology, words):
    start = REPORT.index(words)
    return read_document(REPORT, pathology.extractor.vocabulary).locate(Span(start, start + len(words)))


def test_a_span_has_its_statement_section_specimen_and_side(pathology):
    statement, place = locate(pathology, "2 mm")
    assert (statement.section.key, statement.specimen.number, statement.sides) == ("diagnosis", "B", {"right"})
    assert statement.passage.words[place.start : place.end] == ["12", "mm"]
    assert not statement.is_aside


@pytest.mark.parametrize(
    ("words", "section", "is_boilerplate", "is_furniture"),
    [
        ("metastatic", "aside", False, False),
        ("cleared", "diagnosis", True, False),
        ("deepest", "gross", True, False),
        ("Page", "diagnosis", False, True),
        ("Present", "diagnosis", False, True),
    ],
)
def test_what_states_nothing_is_kept_with_a_flag(pathology, words, section, is_boilerplate, is_furniture):
    own = locate(pathology, words).statement
    assert own.is_aside
    assert (own.section.key, own.is_boilerplate, own.is_furniture) == (section, is_boilerplate, is_furniture)


def test_blank_space_is_nowhere(pathology):
    assert locate(pathology, "\n\n") is None


def test_every_word_of_any_text_is_located_at_itself(pathology):
    chance, pieces = random.Random(1), [*REPORT.split(" "), "\f", "   ", ":", "\n"]
    for _ in range(60):
        text = " ".join(chance.choices(pieces, k=chance.randrange(150)))
        text = text.replace("\n", ". ") if chance.random() < 0.3 else text
        document = read_document(text, pathology.extractor.vocabulary)
        for token in tokenize(text):
            statement, place = document.locate(Span(token.start, token.end))
            assert statement in document.statements
            assert statement.passage.span(place.start, place.end).overlaps(Span(token.start, token.end))


def test_a_candidate_from_an_aside_beats_only_empty_and_is_marked(pathology):
    document = read_document(REPORT, pathology.extractor.vocabulary)
    start = REPORT.index("metastatic")
    found = Candidate("nodal_metastasis", "present", *document.locate(Span(start, start + 10)), "Pointed at")
    suggestion = judge(document, [found])["nodal_metastasis"]
    assert (suggestion.value, suggestion.raw_text) == ("present", "metastatic")
    assert suggestion.reasons_to_check
    assert judge(document, []) == {}
