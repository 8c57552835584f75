"""Agreeing with a suggestion changes no other field."""

import random

import pytest

from abstractor.codebook.loading import load_codebook

DCIS_ONLY = """FINAL DIAGNOSIS
Right breast, lumpectomy: Ductal carcinoma in situ, high grade. No invasive carcinoma.
SYNOPTIC REPORT
Size of DCIS: 14 mm
Margins: Negative
Distance from closest margin: 2 mm
Closest margin: Deep
"""
# A report takes one line of each group, or none.
LINES = {
    "breast-pathology": [
        [
            "Left breast, lumpectomy: " + found
            for found in (
                "DCIS. No invasive carcinoma.",
                "Invasive ductal carcinoma.",
                "Carcinoma.",
                "Fibroadenoma.",
                "DCIS, solid, high grade.",
            )
        ],
        ["Tumour size: 18 mm", "Tumour size: 2-3 cm", "Size of DCIS: 9 mm"],
        ["Nuclear score: 3", "Tubule formation: 3\nNuclear pleomorphism: 2\nMitotic count: 1\nHistologic grade: 3"],
        ["Margins: Negative", "Margins: Positive", "Margins: Negative / Positive", "Margins: possibly involved"],
        ["Distance from closest margin: 1 mm\nClosest margin: Superior", "Distance from closest margin: 1-2 mm"],
        ["Focality: Multifocal", "Number of foci: 1", "Number of foci: 3"],
        ["Sentinel nodes examined: 2", "Lymph nodes examined: 0", "One of four lymph nodes has a micrometastasis."],
        ["Nodes with macrometastases: 2", "Nodes with micrometastases: 1", "Extranodal extension: Present"],
        ["ER: 81-90%", "ER: Negative (40%)", "HER2: 2+. FISH: amplified.", "HER2: Positive (1+)"],
        ["pT1c pN0", "pTis pN1mi"],
    ],
    "breast-operative": [
        [
            "Procedure: Left " + done
            for done in ("lumpectomy", "mastectomy with tissue expander", "re-excision of margins")
        ],
        ["Sentinel lymph node biopsy with blue dye.", "Axillary dissection, levels I and II.", "No axillary surgery."],
        ["Three sentinel nodes were removed.", "A wire had been placed."],
        ["A drain was placed.", "Drains: none", "Estimated blood loss: 20-50 mL"],
    ],
    "colorectal-pathology": [
        ["Sigmoid colon, resection: " + found for found in ("Adenocarcinoma.", "Mucinous adenocarcinoma, grade 2.")],
        ["Margins: Negative", "Margins: Positive", "The tumour is 3 mm from the radial margin."],
        ["Lymph nodes: negative", "2 of 14 lymph nodes are positive.", "ypT3 pN0"],
    ],
    "colon-concepts": [
        ["Colon, biopsy: " + found for found in ("tubular adenoma.", "possible adenocarcinoma.", "normal mucosa.")],
        ["High grade dysplasia.", "No dysplasia.", "Hyperplastic polyp."],
    ],
    "specimen-keywords": [
        ["A. Colon, biopsy: Tubular adenoma.", "A. Skin, arm, excision: Zorbic change."],
        ["B. Cervix, cone biopsy: Squamous carcinoma.", "B. Lung: possibly adenocarcinoma"],
    ],
}


def values(review):
    return {(row.id, key): state.value for row in review.rows for key, state in row.fields.items()}


def marked(review):
    return {(row.id, key) for row in review.rows for key, state in row.fields.items() if state.reasons_to_check}


def accept(study, review, row_id, key):
    return study.decide(review, row_id, key, review.row(row_id).fields[key].value)


def test_accepting_the_empty_invasive_margin_keeps_that_of_dcis(study, add):
    review = add(DCIS_ONLY)
    [row] = review.rows
    for key in ("invasive_margin", "invasive_margin_mm", "invasive_margin_closest"):
        review = accept(study, review, row.id, key)
    fields = review.row(row.id).fields
    assert (fields["dcis_margin"].value, fields["dcis_margin_mm"].value) == ("negative", "2")


def test_accepting_a_field_that_hides_a_doubtful_value_does_not_vouch_for_it(study, add):
    review = add(DCIS_ONLY.replace("2 mm", "1-2 mm"))
    [row] = review.rows
    assert (row.id, "dcis_margin_mm") in marked(accept(study, review, row.id, "invasive_margin_mm"))


@pytest.mark.parametrize(("name", "reports"), [("breast-pathology", 8), *((name, 3) for name in list(LINES)[1:])])
def test_accepting_in_any_order_changes_no_other_field(study, add, name, reports):
    chance, codebook = random.Random(name), load_codebook(name)
    for number in range(reports):
        first, *bulk = LINES[name]
        lines = [chance.choice(group) for group in (first, *bulk) if group is first or chance.random() < 0.7]
        review = add("\n".join(["FINAL DIAGNOSIS", *lines]), f"{number}.txt", codebook)
        cells = chance.sample(list(values(review)), len(values(review)))
        for row_id, key in cells:
            state = review.row(row_id).fields[key]
            if state.field.choices and key != "side" and chance.random() < 0.08:  # corrections come in between
                review = study.decide(review, row_id, key, chance.choice(state.field.choices).key)
                continue
            before, review = review, accept(study, review, row_id, key)
            assert values(review) == values(before), (lines, key)
            assert marked(review) <= marked(before), (lines, key)
            # Another field's mark goes only with the checking of a value that was in doubt, or that it depends on.
            for _, other in marked(before) - marked(review) - {(row_id, key)}:
                assert key in codebook.field(other).only_if or state.reasons_to_check, (lines, key, other)
