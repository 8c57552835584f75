"""Answers that print their options and choose none."""

import pytest

from abstractor.codebook.loading import load_codebook, parse_codebook
from abstractor.extraction.extract import Extractor
from abstractor.reasons import Why
from abstractor.similarity.vectors import Vectors

HEAD = "FINAL DIAGNOSIS\nLeft breast, lumpectomy: Invasive carcinoma.\n"
OWN = """
name: own
title: Own
fields:
  - {key: drain, label: Drain, signposts: drain,
     choices: [{key: y, label: Placed, code: 1, polarity: yes},
       {key: n, label: None, code: 0, polarity: no}]}
  - {key: route, label: Route, signposts: route, pick: listed,
     choices: [{key: open, label: Open, code: 1},
       {key: robotic, label: Robotic, code: 2}]}
  - {key: remark, label: Remark, signposts: remark, kind: text}
  - {key: ports, label: Ports, signposts: ports, kind: number}
  - {key: depth, label: Depth, signposts: depth, kind: length, signed: true, pick: largest}
"""


@pytest.mark.parametrize(
    "layout",
    ["{} / {}", "{}/{}", "{} or {}", "{}  {}", "{} {}", "{}, {}", "{} | {}", "{} - {}", "({} / {})", "\n  {}\n  {}",
     "\n{}\n{}", "{} [X] {}", "{} X {}", "{} ✓ {}", "{} [ ] {}", "{} / [X] {}", "{} [X] / {}",
     "[X] {} / {}", "[X] {} [X] {}",
     "{} / {} (circle one)", "{} / {} / Cannot be determined"],
)  # fmt: skip
@pytest.mark.parametrize(
    ("label", "key", "options"),
    [
        ("Estrogen receptor", "er", ("Negative", "Positive")),
        ("HER2", "her2", ("Negative", "Positive")),
        ("Margins", "invasive_margin", ("Negative", "Positive")),
        ("Margins", "invasive_margin", ("Uninvolved by carcinoma", "Involved by carcinoma")),
        ("Lymphovascular invasion", "lymphovascular_invasion", ("Present", "Not identified")),
        ("Lymphovascular invasion", "lymphovascular_invasion", ("Yes", "No")),
        ("Extranodal extension", "extranodal_extension", ("Present", "Absent")),
    ],
)
def test_opposed_options_give_no_sure_value_in_either_order(pathology, layout, label, key, options):
    for order in (options, options[::-1]):
        assert pathology(f"{HEAD}{label}: {layout.format(*order)}\nTumour size: 18 mm").reasons(key)


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("Histologic grade: 1 2 3", "histologic_grade"),
        ("Tumour size: 12 18 mm", "tumour_size_mm"),
        ("Tumour size: 1.2 cm 1.8 cm", "tumour_size_mm"),
        ("Histologic grade: I / II / III", "histologic_grade"),
        ("Histologic grade: G1  G2  G3", "histologic_grade"),
        ("Histologic grade: Grade 1 / Grade 2 / Grade 3", "histologic_grade"),
        ("Histologic grade   1   2   3", "histologic_grade"),
        ("The carcinoma is Nottingham grade 1/2/3.", "histologic_grade"),
        ("HER2 score: 0 1+ 2+ 3+", "her2_score"),
        ("HER2: 0 (negative) / 1+ (negative) / 2+ (equivocal) / 3+ (positive)", "her2"),
        ("ER: + / -", "er"),
        ("ER: a) Positive b) Negative", "er"),
        ("Lymphovascular invasion: None / Focal / Extensive", "lymphovascular_invasion"),
        ("Closest margin: Superior / Inferior", "invasive_margin_closest"),
        ("Histologic grade: Low / High", "histologic_grade"),
        ("ER Negative [X] Positive", "er"),
        ("ER positive / negative, PR positive.", "er"),
        ("pT: pT1 / pT2 / pT3", "pt"),
        ("Number of foci: 1 2 3 4", "foci_count"),
        ("Tumour size: <20 mm / >20 mm", "tumour_size_mm"),
        ("Lymphovascular invasion is / is not identified.", "lymphovascular_invasion"),
        ("Lymphovascular invasion present / absent.", "lymphovascular_invasion"),
        ("The margins are involved / clear.", "invasive_margin"),
        ("Focality: Unifocal / Multifocal", "focality"),
    ],
)
def test_scales_and_sentences_with_options_are_marked(pathology, line, key):
    assert pathology(HEAD + line).reasons(key)


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("Estrogen receptor: [X] Negative / [ ] Positive", "er", "negative"),
        ("Estrogen receptor: [ ] Negative / [X] Positive", "er", "positive"),
        ("Estrogen receptor: Negative [ ] / Positive [X]", "er", "positive"),
        ("ER positive / PR negative.", "er", "positive"),
        ("ER: Positive (positive / negative)", "er", "positive"),
        ("Lymphovascular invasion (present / absent): absent", "lymphovascular_invasion", "absent"),
        ("Lymphovascular invasion: None identified", "lymphovascular_invasion", "absent"),
        ("Lymphovascular invasion: Present\nNo necrosis", "lymphovascular_invasion", "present"),
        ("Histologic grade: 2/3", "histologic_grade", "2"),
        ("Histologic grade: [ ] 1  [X] 2  [ ] 3", "histologic_grade", "2"),
        ("DCIS, solid / cribriform.", "dcis_patterns", "solid|cribriform"),
    ],
)
def test_a_chosen_answer_stays_sure(pathology, line, key, value):
    found = pathology(HEAD + line)
    assert (set(found[key].split("|")), found.reasons(key)) == (set(value.split("|")), "")


def test_the_options_are_offered_as_rivals(pathology):
    found = pathology(HEAD + "Margins: Negative / Positive").row.suggestions["invasive_margin"]
    assert (found.value, {rival.value for rival in found.rivals}) == ("", {"negative", "positive"})


@pytest.mark.parametrize("answer", ["No / Yes", "Not performed / Performed"])
def test_a_value_that_follows_from_silence_is_marked_where_options_stand(operative, answer):
    assert operative(f"Procedure: Left mastectomy\nSentinel lymph node biopsy: {answer}").reasons("axillary_surgery")


@pytest.mark.parametrize("answer", ["Left / Right", "right or left", "Left   Right", "L / R", "Left [X] Right"])
def test_both_sides_printed_give_no_sure_side(operative, answer):
    rows = operative.extractor.extract(f"Procedure: Mastectomy\nSide: {answer}")
    assert all(row.suggestions["side"].reasons_to_check for row in rows)


@pytest.mark.parametrize(
    "line",
    [
        "Drain: No / Yes",
        "Route: Open / Robotic",
        "Remark: Yes / No",
        "Ports: No / Yes",
        "Ports: 1 2 3",
        "Depth: <1 mm or >1 mm",
    ],
)
def test_every_kind_of_a_users_own_field_is_marked(line):
    [row] = Extractor(parse_codebook(OWN), Vectors()).extract(line)
    assert row.suggestions[line.partition(":")[0].lower()].reasons_to_check


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("colon-concepts", "Diagnosis:\nColon, biopsy: tubular adenoma.\nHigh grade dysplasia: absent / present"),
        ("colon-concepts", "Diagnosis:\nColon, biopsy: tubular adenoma.\nHigh grade dysplasia: Yes  No"),
        ("colon-concepts", "Diagnosis:\nColon, biopsy: tubular adenoma with low / high grade dysplasia."),
        ("colon-concepts", "Diagnosis:\nColon, biopsy: hyperplastic polyp / adenocarcinoma"),
        ("specimen-keywords", "Diagnosis:\nSkin, arm, excision: benign / malignant"),
        ("specimen-keywords", "Diagnosis:\nKidney, left / right, nephrectomy: oncocytoma"),
    ],
)
def test_concepts_and_keywords_are_marked(name, text):
    [row] = Extractor(load_codebook(name), Vectors()).extract(text)
    assert any(Why.NONE_CHOSEN() in found.reasons_to_check for found in row.suggestions.values())
