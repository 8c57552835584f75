import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.learning.applying import apply_lessons
from abstractor.learning.reports import extractor_for


@pytest.fixture(scope="module")
def colon():
    return load_codebook("colon-concepts")


def test_selected_words_become_a_mention_that_can_be_denied_and_gives_a_label(correct, suggest, colon):
    text = "Rectum, biopsy: ulcer with colloid tumour."
    (lesson,) = correct(text, "diagnoses", "adenocarcinoma|ulcer", "colloid tumour", colon)
    assert (lesson.kind, lesson.choice) == ("phrase", "adenocarcinoma")
    taught = apply_lessons(colon, [lesson])
    assert suggest(taught, "Colloid tumor of the sigmoid.")["labels"].value == "cancer"
    assert suggest(taught, "No colloid tumor.")["labels"].value == "non_informative"


def test_a_label_can_be_taught_directly(correct, suggest, colon):
    lessons = correct("Colon: colloid tumour.", "labels", "cancer", "colloid tumour", colon)
    found = suggest(apply_lessons(colon, lessons), "Colloid tumour and a hyperplastic polyp.")
    assert found["labels"].value == "cancer|hyperplastic_polyp"


def test_a_refused_look_alike_is_not_linked_again(correct, suggest, colon):
    assert suggest(colon, "Colitis and adenomyoma.")["diagnoses"].value == "adenoma|colitis"
    lessons = correct("Colitis and adenomyoma.", "diagnoses", "colitis", codebook=colon)
    assert suggest(apply_lessons(colon, lessons), "Ileum: adenomyoma.")["diagnoses"].value == ""


def test_accepting_what_the_rules_found_teaches_nothing(correct, colon):
    assert correct("Sigmoid: tubular adenoma.", "diagnoses", "tubular_adenoma", codebook=colon) == ()


def test_selected_words_are_coded_in_any_of_the_languages(colon, vectors):
    code = extractor_for(colon, vectors).code
    assert code("diagnoses", "displasia grave") == "severe_dysplasia"
    assert code("labels", "ernstige dysplasie") == "high_grade_dysplasia"
    assert code("labels", "frammenti") == ""
