import pytest

from abstractor.codebook.loading import parse_codebook
from abstractor.codebook.values import parse_typed
from abstractor.exchange.codebooks.files import import_codebook
from abstractor.exchange.codebooks.source import codebook_of, settings_of


def with_choices(*choices, head=""):
    listed = ", ".join(f"{{key: c{at}, {choice}}}" for at, choice in enumerate(choices))
    return parse_codebook(f"{head}name: a\ntitle: A\nfields: [{{key: f, label: F, choices: [{listed}]}}]")


def codes(codebook):
    return [choice.code for choice in codebook.fields[0].choices]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("3|4|5", [3, 4, 5]),
        ("Unknown|5|0|1+", [6, 5, 0, 1]),
        ("Gleason pattern 3|Gleason pattern 4", [3, 4]),
        ("2 - moderate|3 (poor)", [2, 3]),
        ("Left|Right", [1, 2]),
        ("Less than 5|5-10|2.5|3+4|T4", [1, 2, 3, 4, 5]),
    ],
)
def test_a_choice_without_a_code_gets_the_number_in_its_label(labels, expected):
    assert codes(with_choices(*(f"label: '{label}'" for label in labels.split("|")))) == expected


def test_a_spreadsheet_needs_no_codes(tmp_path):
    (tmp_path / "fields.csv").write_text("Label,Kind\nPattern,choice\n")
    (tmp_path / "choices.csv").write_text("Field,Label\nPattern,3\nPattern,4\nPattern,5\n")
    assert codes(import_codebook([tmp_path / "fields.csv", tmp_path / "choices.csv"]).codebook) == [3, 4, 5]


@pytest.mark.parametrize("head", ["", "format: 1\n"])
def test_format_1_keeps_its_codes_when_it_is_edited(head):
    stored = with_choices("label: 3, code: 01", "label: 4, code: +2", "label: 5, code: 3.0", head=head)
    edited = codebook_of(settings_of(stored))
    assert (codes(stored), codes(edited), edited.format) == ([1, 2, 3], [1, 2, 3], 2)


def test_format_2_keeps_a_code_as_it_is_written():
    codebook = with_choices("label: A, code: 01", "label: B, code: 1", "label: C, code: 1X", head="format: 2\n")
    assert codes(codebook) == ["01", 1, "1X"]
    assert parse_typed(codebook.fields[0], "1x") == "c2"


def test_a_typed_label_outranks_the_code_of_another_choice():
    field = with_choices("label: 0, code: 1", "label: 1, code: 2").fields[0]
    assert parse_typed(field, "1") == "c1"
