import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abstractor.codebook.loading import load_codebook
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors

KEYS = "specimen", "procedure", "pathology"
FLATTENINGS = {
    "one space": lambda text: re.sub(r"\s*\n\s*", " ", text),
    "indents kept": lambda text: text.replace("\n", " "),
}


@pytest.fixture(scope="module")
def read():
    """A question mark follows a value that is marked for checking."""
    extractor = Extractor(load_codebook("specimen-keywords"), Vectors())

    def shown(text):
        found = [[row.suggestions[key] for key in KEYS] for row in extractor.extract(text)]
        return [" # ".join(each.value + "?" * bool(each.reasons_to_check) for each in row) for row in found]

    return shown


@pytest.mark.parametrize("flatten", FLATTENINGS.values(), ids=FLATTENINGS)
@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Pleura, left, biopsy;\n  1. Fibrosis\n     1) Size: 2 cm\n     2) Calcification\n  2. Empyema",
            ["Pleura, left # biopsy # Fibrosis|Empyema"],
        ),
        (
            "1. Ileum, biopsy:\n   1. Ileitis\n   2. Lipoma\n2. Cecum, biopsy:\n   Melanosis coli",
            ["Ileum # biopsy # Ileitis|Lipoma", "Cecum # biopsy # Melanosis coli"],
        ),
        (
            "1. Ileum, biopsy;\n  Neuroendocrine tumor, grade 2\n2. Anus, excision;\n  Fissure",
            ["Ileum # biopsy # Neuroendocrine tumor, grade 2", "Anus # excision # Fissure"],
        ),
        (
            "Tonsil, left, excision;\n  Classic Hodgkin lymphoma\nLymph node, level IV, biopsy;\n  Sinus histiocytosis",
            [
                "Tonsil, left # excision # Classic Hodgkin lymphoma",
                "Lymph node, level IV # biopsy # Sinus histiocytosis",
            ],
        ),
        (
            "Lip, shave biopsy\n  Actinic cheilitis\nChin, punch biopsy\n  Folliculitis",
            ["Lip # shave biopsy # Actinic cheilitis", "Chin # punch biopsy # Folliculitis"],
        ),
        (
            "Kidney, nephrectomy;\n  Ureter: Ureteritis\n  Renal pelvis: Calculus\n    Weight: 4 g",
            ["Kidney # nephrectomy # Ureter: Ureteritis|Renal pelvis: Calculus"],
        ),
        ("Vulva, biopsy;\n  Condyloma\nNote) A carcinoma was considered", ["Vulva # biopsy # Condyloma"]),
        ("Vulva, biopsy;\n  Condyloma\nAddendum\n  This is a carcinoma", ["Vulva # biopsy # Condyloma?"]),
        ("Jejunum, entero-\nenterostomy;\n  Ulcer", ["Jejunum # entero- enterostomy # Ulcer"]),
        (
            "ELM ROAD LABORATORY\nClinical history: Melanoma of the back\nFINAL DIAGNOSIS\n"
            "A. SCALP, EXCISION:\n  - PILAR CYST\n  - NO ATYPIA\nB. NECK, SHAVE:\n  - WART\n"
            "Gross Description\nA. Skin, ellipse: a firm nodule",
            ["SCALP # EXCISION # PILAR CYST", "NECK # SHAVE # WART"],
        ),
    ],
)
def test_a_report_reads_the_same_without_its_line_ends(read, flatten, text, wanted):
    assert read(flatten(text)) == read(text) == wanted


def test_a_letter_that_ends_a_diagnosis_numbers_nothing(read):
    text = "Liver, biopsy; Chronic hepatitis C. Spleen, splenectomy; Infarct"
    assert read(text) == ["Liver # biopsy # Chronic hepatitis C", "Spleen # splenectomy # Infarct"]


def test_a_run_of_spaces_parts_diagnoses_in_capitals(read):
    assert read("NAIL, AVULSION:    ONYCHOMYCOSIS    HEMATOMA") == ["NAIL # AVULSION # ONYCHOMYCOSIS|HEMATOMA?"]


@pytest.mark.parametrize(
    "text",
    [
        "NAIL, AVULSION: ONYCHOMYCOSIS HEMATOMA",
        "Anus, biopsy; Squamous cell carcinoma Well differentiated",
        "SKIN, BIOPSY: SCAR RECENT LEFT OVARY, BIOPSY: FIBROMA",
        "Colon, biopsy: ulcer ileum, biopsy: ileitis",
        "A. SKIN, EAR SEBORRHEIC KERATOSIS",
    ],
)
def test_a_diagnosis_whose_end_nothing_shows_is_marked(read, text):
    assert read(text)[0].endswith("?")


@pytest.mark.parametrize("between", [" ", "\f"])
def test_every_keyword_of_a_long_report_is_marked(read, between):
    page = " ".join(f"{number}. Skin, left arm, punch biopsy: Dermal scar." for number in range(1, 16))
    assert set(read(page + between + page)) == {"Skin, left arm? # punch biopsy? # Dermal scar?"}


@pytest.mark.parametrize("parts", ["B., C., D.", "B, C, D.", "B and C.", "B) & C)", "B.-D.", "2., 3.", "B :"])
@pytest.mark.parametrize("between", ["\n", " "])
def test_the_letters_of_parts_are_not_in_the_specimen(read, parts, between):
    text = f"A. SPLEEN, SPLENECTOMY: INFARCT.{between}{parts} PLEURA, BIOPSY: FIBROSIS."
    assert read(text) == ["SPLEEN # SPLENECTOMY # INFARCT", "PLEURA # BIOPSY # FIBROSIS"]


PIECES = [
    *["Colon", "LEFT", "biopsy", "Excision", "Carcinoma", "polyp", "with", "No", "DIAGNOSIS", "Note", "Addendum"],
    *["1.", "2)", "A.", "B.,", "Part", "#1", "①", "ii)", "grade", "Size", "entero-", "  ", "²"],
    *',;:.()[]<>#*-"\f\t',
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=20), st.sampled_from([" ", ""]))
def test_any_line_gives_only_its_own_letters_in_order(read, pieces, between):
    text = between.join(pieces)
    rows = read(text)
    assert rows
    for value in (value for row in rows for value in re.split(r" # |\|", row)):
        letters = iter(text)
        assert all(letter in letters for letter in filter(str.isalpha, value))
