import pytest

from abstractor.codebook.loading import CodebookError, parse_codebook
from abstractor.codebook.values import InvalidValueError, parse_typed
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors

SOURCE = """
name: notes
title: Notes
fields:
  - {key: fixative, label: Fixative, kind: text, signposts: fixative}
"""


def fixative(text):
    (row,) = Extractor(parse_codebook(SOURCE), Vectors()).extract(text)
    return row.suggestions["fixative"]


@pytest.mark.parametrize(
    ("text", "value", "is_marked"),
    [
        ("Fixative: 10% buffered formalin.\nWeight: 3 g", "10% buffered formalin", False),
        ("Fixative: Bouin solution,\n   then ethanol", "Bouin solution, then ethanol", False),
        ("Fixative: Formalin. Changed to ethanol overnight.", "Formalin", True),
        ("Fixative: not stated", "", False),
        ("The fixative had leaked.", "", False),
    ],
)
def test_a_text_field_holds_its_labels_answer(text, value, is_marked):
    found = fixative(text)
    assert (found.value, bool(found.reasons_to_check)) == (value, is_marked)


def test_two_answers_are_rivals():
    found = fixative("Fixative: formalin\nFixative: ethanol")
    assert (found.value, [rival.value for rival in found.rivals]) == ("formalin", ["ethanol"])
    assert found.reasons_to_check


def test_typed_text_is_one_line_of_limited_length():
    field = parse_codebook(SOURCE).field("fixative")
    assert parse_typed(field, " =B5\tor\x00 zinc | formalin\n") == "=B5 or zinc / formalin"
    with pytest.raises(InvalidValueError, match="Shorten"):
        parse_typed(field, "x" * 2001)


@pytest.mark.parametrize(
    "source",
    [SOURCE.replace("kind: text", "kind: text, pick: largest"), SOURCE + "checks: [{message: m, ascending: fixative}]"],
)
def test_text_is_no_number(source):
    with pytest.raises(CodebookError, match="text"):
        parse_codebook(source)
