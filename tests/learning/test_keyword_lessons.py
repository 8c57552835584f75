import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.extraction.extract import Extractor
from abstractor.learning.applying import apply_lessons
from abstractor.learning.implying import Correction, implied_lessons
from abstractor.learning.lesson import describe
from abstractor.similarity.vectors import Vectors

CODEBOOK, VECTORS = load_codebook("specimen-keywords"), Vectors()
TEXT = "Skin, biopsy: Scar.\n\nStomach, antrum, lesser curvature, biopsy: Chronic gastritis, mild."


def lessons_of(key, value):
    row = Extractor(CODEBOOK, VECTORS).extract(TEXT)[1]
    return implied_lessons(CODEBOOK, Correction("r", TEXT, row.key, key, row.suggestions[key], value), VECTORS)


@pytest.mark.parametrize(
    ("key", "value", "told", "elsewhere"),
    [
        (
            "specimen",
            "stomach antrum lesser curvature",
            "The words “lesser curvature” belong to Specimen.",
            "Stomach, body, lesser curvature",
        ),
        ("pathology", "Chronic gastritis", "The words “mild” are left out of Pathology.", "Erosive gastritis"),
    ],
)
def test_a_corrected_keyword_teaches_other_reports(key, value, told, elsewhere):
    lessons = lessons_of(key, value)
    assert [describe(lesson, CODEBOOK) for lesson in lessons] == [told]
    other = "Stomach, body, lesser curvature, biopsy: Erosive gastritis, mild."
    (row,) = Extractor(apply_lessons(CODEBOOK, lessons), VECTORS).extract(other)
    assert row.suggestions[key].value == elsewhere


@pytest.mark.parametrize("value", ["Lymphoma", "", "Chronic gastritis, mild, with ulcer"])
def test_another_diagnosis_or_words_from_nowhere_teach_nothing(value):
    assert lessons_of("pathology", value) == ()
