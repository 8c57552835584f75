import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abstractor.codebook.loading import CodebookError, bundled_names, load_codebook, parse_codebook, parsed_codebook
from abstractor.codebook.parts import part_names, read_part
from abstractor.codebook.settings import entries, read_yaml, write_yaml
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors

HEAD = "format: 2\nname: mine\ntitle: Mine\n"
FIELDS = {field["key"]: name for name in part_names() for field in entries(read_part(name), "fields", "clues")}
EXAMPLES = [(name, example) for name in part_names() for example in read_part(name)["examples"]]


@cache
def extractor(source):
    return Extractor(parse_codebook(HEAD + source), Vectors())


def values(source, text):
    [row] = extractor(source).extract(text)
    return {key: found.value for key, found in row.suggestions.items()}


@pytest.mark.parametrize(("name", "example"), EXAMPLES, ids=[example["text"][:50] for _, example in EXAMPLES])
def test_a_parts_example_gives_its_values(name, example):
    parts = dict.fromkeys([name, *(FIELDS[key] for key in example["values"])])
    shown = [key for key, home in FIELDS.items() if home in parts]
    found = values(f"parts: {', '.join(parts)}\nfields: {', '.join(shown)}", example["text"])
    assert {key: found[key] for key in example["values"]} == example["values"]


def test_every_part_has_examples_and_fields_of_its_own_and_is_no_codebook():
    assert {name for name, _ in EXAMPLES} == set(part_names())
    assert len(FIELDS) == sum(len(entries(read_part(name), "fields", "clues")) for name in part_names())
    assert set(part_names()).isdisjoint(bundled_names())


@pytest.mark.parametrize("key", FIELDS)
def test_any_field_of_a_part_can_be_taken_alone_under_another_key(key):
    codebook = parse_codebook(HEAD + f"fields: [{{key: own, like: {key}}}]")
    assert [field.key for field in codebook.fields] == ["own"]
    assert not codebook.joined


def test_a_field_takes_a_parts_skill_under_its_own_keys_and_codes():
    source = """fields:
      - {key: ln_total, like: nodes_examined, label: Total}
      - {key: ln_pos, like: nodes_positive}
      - key: r_status
        like: margin
        choices: [{key: r0, like: negative, code: 7}, {key: r1, like: positive, code: 8}]
      - {key: lvi, like: lymphovascular_invasion, choices: [{key: y, label: "Yes"}, {key: n, label: "No"}]}
    """
    text = "A. Lymph nodes, dissection: 1/4.\nB. Lymph nodes, dissection: 0/9.\nMargins are free. No vascular invasion."
    assert values(source, text) == {"ln_total": "13", "ln_pos": "1", "r_status": "r0", "lvi": "n"}
    codebook = extractor(source).codebook
    assert [choice.code for choice in codebook.field("r_status").choices] == [7, 8]
    assert ("ln_pos", "ln_total") in [check.ascending for check in codebook.checks]


def test_own_wordings_add_to_the_parts_and_other_settings_replace_them():
    source = "parts: size\nfields: [{key: tumour_size_mm, signposts: largest span, maximum: 50}]"
    assert values(source, "Largest span: 12 mm") == values(source, "Tumour size: 12 mm") == {"tumour_size_mm": "12"}
    assert values(source, "Tumour size: 60 mm") == {"tumour_size_mm": ""}


def test_named_fields_keep_their_place_and_the_rest_follow():
    codebook = parse_codebook(HEAD + "parts: invasion, nodes\nwithout: perineural_invasion\nfields: nodes_micro")
    assert [f.key for f in codebook.fields] == [
        *("nodes_micro", "lymphovascular_invasion", "nodes_examined", "nodes_positive")
    ]


def test_a_rule_loses_the_choices_that_a_codebook_lacks():
    codebook = parse_codebook(HEAD + "parts: nodes, tnm\nfields: [{key: pn, choices: 'N0, N1'}]")
    assert {check.when["pn"].options for check in codebook.checks if "pn" in check.when} == {("empty",)}
    assert "pn_suffix" not in codebook.joined[0].template


def test_a_codebook_is_whole_without_the_parts(monkeypatch):
    codebook = load_codebook("colorectal-pathology")
    assert "parts" not in read_yaml(codebook.source)
    monkeypatch.setattr("abstractor.codebook.parts.read_part", None)
    assert parsed_codebook.__wrapped__(codebook.source) == codebook


@pytest.mark.parametrize("heading", ["Clinical history:", "HISTORY\n", "Preoperative diagnosis:"])
def test_a_codebook_of_fields_alone_takes_history_for_no_finding(heading):
    source = "fields: [{key: ulcer, label: Ulcer, choices: [{key: present, label: Present, phrases: ulcerated}]}]"
    assert values(source, f"{heading} Ulcerated lesion.\n\nDiagnosis: Melanoma.") == {"ulcer": ""}
    assert values(source, f"{heading} A lesion.\n\nDiagnosis: Ulcerated melanoma.") == {"ulcer": "present"}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("parts: node", "there is no part named 'node'"),
        ("parts: ../breast-pathology", "there is no part named"),
        ("parts: size\nwithout: grade", "no field of its parts named 'grade'"),
        ("fields: [{key: a, like: weight}]", "fields > a: there is no field of a part named 'weight'"),
        ("fields: [{key: a, like: margin, choices: [{key: b, like: near}]}]", "no choice of 'margin' named 'near'"),
        ("parts: tnm\nfields: [{key: pt, choices: 'T1, T9'}]", "fields > pt > choices > T9 > label"),
        ("parts: size\nfields: [tumour_size_mm, tumour_size_mm]", "defined twice"),
    ],
)
def test_a_fault_in_the_use_of_parts_is_named(source, message):
    with pytest.raises(CodebookError, match=re.escape(message)):
        parse_codebook(HEAD + source)


NAMES = "fields clues choices key like parts without sections terms specimens kinds checks only_if margins targets"
WORDS = st.sampled_from([*NAMES.split(), "margin", "pt", "nodes", "history", "signposts", "edge", ""])
VALUES = st.recursive(WORDS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=3))


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.dictionaries(WORDS, VALUES, max_size=2), st.dictionaries(WORDS, VALUES, max_size=2))
def test_any_settings_load_or_are_refused(general, field):
    written = {"name": "a", "title": "A", "parts": "margins", "fields": [{"key": "margin"} | field]} | general
    with suppress(CodebookError):
        assert parse_codebook(write_yaml(written)).name == "a"


def test_the_example_in_the_docs_does_what_they_say():
    page = (Path(__file__).parents[2] / "docs" / "codebook-parts.md").read_text("utf-8")
    source, report = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("yaml", "text"))
    [row] = Extractor(parse_codebook(source), Vectors()).extract(report)
    said = dict(re.findall(r"`(\w+)` is `(\w+)`", page))
    assert {key: row.suggestions[key].value for key in said} == said != {}


PLAIN = """fields:
  - {key: depth, label: Depth, kind: length, signposts: depth}
  - {key: ulcer, label: Ulcer, choices: [{key: present, label: Present, phrases: ulcerated}]}
  - {key: own, label: Own, kind: text, signposts: indication; diagnosis; specimen; frozen section; comment}
"""


@pytest.mark.parametrize(
    ("label", "ulcer"),
    [("Indication", ""), ("Frozen section", ""), ("Diagnosis", "present"), ("Specimen", "present")],
)
def test_a_field_whose_label_is_a_heading_keeps_its_answer(label, ulcer):
    [row] = extractor(PLAIN).extract(f"{label}: ulcerated lesion")
    assert (row.suggestions["own"].value, row.suggestions["own"].reasons_to_check) == ("ulcerated lesion", ())
    assert row.suggestions["ulcer"].value == ulcer


def test_a_history_on_one_line_does_not_swallow_the_form_below_it():
    assert values(PLAIN, "History: ulcerated lesion\nDepth: 2 mm") == {"depth": "2", "ulcer": "", "own": ""}


def test_an_answer_that_only_the_history_gives_is_offered_but_is_no_finding():
    history = "CLINICAL HISTORY\nAn earlier biopsy.\nDepth: 2 mm\n\nMICROSCOPIC\n"
    depth = extractor(PLAIN).extract(history + "A scar.")[0].suggestions["depth"]
    assert (depth.value, [rival.value for rival in depth.rivals], len(depth.reasons_to_check)) == ("", ["2"], 1)
    depth = extractor(PLAIN).extract(history + "Depth: 3 mm")[0].suggestions["depth"]
    assert (depth.value, depth.reasons_to_check) == ("3", ())


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        ("pTaN0", "Ta N0"),
        ("PTA PN0", "Ta N0"),
        ("Stage (pTa)", "Ta "),
        ("ypT1b1N0M0", "T1b1 N0"),
        ("PT1B1, PN1", "T1b1 N1"),
        ("pT 1b1 pN0", "T1b1 N0"),
        ("pT1b N0", "T1b N0"),
        ("pT: 1b1", "T1b1 "),
        ("pT3a2 pN4", "T3a2 N4"),
        ("cT1b1", " "),
        ("pT1b12", " "),
        ("TA: 120/80. Seen by the PTA and sent to Tampa.", " "),
    ],
)
def test_stage_codes_come_from_the_codebook(text, stage):
    source = """fields:
      - {key: pt, like: pt, choices: [Ta, T1b, T1b1, {key: T3a2, label: T3a2, stages: T3a2}]}
      - {key: pn, like: pn, choices: [N0, N1, {key: N4, label: N4, stages: N4}]}
    """
    assert " ".join(values(source, text).values()) == stage
