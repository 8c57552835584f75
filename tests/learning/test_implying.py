import pytest

from abstractor.codebook.loading import parse_codebook
from abstractor.learning.applying import apply_lessons


def summary(lessons):
    return [(lesson.kind, lesson.words, lesson.choice) for lesson in lessons]


@pytest.mark.parametrize(
    ("text", "selected"),
    [
        ("Greatest span: 2.2 cm", ""),
        ("Greatest span: 2.2 cm", "2.2 cm"),
        ("Greatest span: 2.2 cm", "Greatest span: 2.2 cm"),
        ("Greatest span        22 mm", "22 mm"),
        ("Greatest span 22 mm", "22 mm"),
        ("Greatest span - 22 mm", "Greatest span - 22 mm"),
        ("Greatest span (over 5 mm): 22 mm", "22 mm"),
    ],
)
def test_a_label_before_the_value_becomes_a_signpost(correct, kidney, suggest, text, selected):
    lessons = correct(f"Tumour: seen\n{text}\n", "size", "22", selected)
    assert summary(lessons) == [("signpost", "Greatest span", "")]
    assert suggest(apply_lessons(kidney, lessons), "Tumour: seen\nGreatest span: 7 mm")["size"].value == "7"


def test_a_label_under_two_subjects_counts_only_under_its_own(correct, kidney, suggest):
    lessons = correct("Tumour:\n  Span: 30 mm\nCyst:\n  Span: 12 mm\n", "cyst_size", "12", "12 mm")
    assert [lesson.shared for lesson in lessons] == [True]
    assert suggest(apply_lessons(kidney, lessons), "Tumour:\n  Span: 30 mm\n")["cyst_size"].value == ""


def test_an_unlisted_answer_becomes_a_synonym_of_that_field_alone(correct, kidney, suggest):
    lessons = correct("Histologic type: Conventional", "type", "clear_cell")
    assert summary(lessons) == [("synonym", "Conventional", "clear_cell")]
    taught = apply_lessons(kidney, lessons)
    assert suggest(taught, "Histologic type: conventional")["type"].value == "clear_cell"
    assert taught.field("second_type") == kidney.field("second_type")


def test_a_new_label_with_a_new_answer_gives_both_lessons(correct):
    lessons = correct("Morphology: Conventional", "type", "clear_cell", "Conventional")
    assert summary(lessons) == [("signpost", "Morphology", ""), ("synonym", "Conventional", "clear_cell")]


def test_words_selected_in_a_sentence_become_a_phrase(correct):
    lessons = correct("The sections show a hypernephroma of the upper pole.", "type", "clear_cell", "hypernephroma")
    assert summary(lessons) == [("phrase", "hypernephroma", "clear_cell")]


def test_a_near_label_is_refused_or_confirmed(correct, kidney, suggest):
    assert suggest(kidney, "Nods examined: 4")["nodes"].near_label
    text = "Nods examined: 4"
    refused, confirmed = correct(text, "nodes", ""), correct(text, "nodes", "4")
    assert summary(refused) == [("refused_label", "Nods examined", "")]
    assert not suggest(apply_lessons(kidney, confirmed), text)["nodes"].reasons_to_check


def test_a_similar_answer_is_refused(correct, kidney, suggest):
    text = "Histologic type: chromophobic"
    assert suggest(kidney, text)["type"].similarity
    assert summary(correct(text, "type", "")) == [("refused_answer", "chromophobic", "")]


@pytest.mark.parametrize(
    ("text", "key", "value", "selected"),
    [
        ("Tumour size: 22 mm", "size", "23", ""),
        ("Tumour size: 22 mm", "size", "23", "22 mm"),
        ("Tumour size: 22 mm", "size", "22", ""),
        ("Histologic type: Papillary", "type", "clear_cell", "Papillary"),
        ("Histologic type: See comment", "type", "papillary", ""),
        ("Necrosis: Present", "necrosis", "absent", "Present"),
        ("Blocks taken: 4", "nodes", "4", ""),
        ("Calcification: Present", "necrosis", "present", ""),
        ("Greatest span: 22 mm\nLeast span: 22 mm", "size", "22", ""),
        ("Cyst width: 22 mm", "size", "22", ""),
    ],
)
def test_a_correction_that_holds_for_one_report_teaches_nothing(correct, text, key, value, selected):
    assert correct(text, key, value, selected) == ()


@pytest.mark.parametrize(
    "answer",
    ["as in S24-1187", "as on 3 March", "as in March", "as told to Dr Green", "as for Rose", "as Quillfeather found"],
)
def test_no_lesson_holds_a_number_a_date_or_a_name(correct, answer):
    text = "Patient: Rose BAKER\nHistologic type: {}"
    assert correct(text.format("as usual"), "type", "papillary")
    assert correct(text.format(answer), "type", "papillary") == ()


def test_accepting_a_value_gives_no_meaning_to_an_unrelated_answer(correct, kidney):
    codebook = parse_codebook(kidney.source.replace("code: 2\n", "code: 2\n    phrases: papillary\n"))
    assert correct("Papillary carcinoma.\nHistologic type: dictated later", "type", "papillary", "", codebook) == ()


def test_a_label_with_a_reports_own_number_is_not_learnt(correct):
    assert correct("Span in block 14: 22 mm", "size", "22", "22 mm") == ()


def test_a_lesson_may_not_spoil_a_value_that_the_reviewer_accepted(correct, kidney):

    codebook = parse_codebook(
        kidney.source.replace("signposts: cyst size", "signposts: cyst size\n  only_if: {nodes: empty}")
    )
    text = "Cyst size: 9 mm\nGlands found: 4"
    assert correct(text, "nodes", "4", "4", codebook)
    assert correct(text, "nodes", "4", "4", codebook, decided={"cyst_size": "9"}) == ()
