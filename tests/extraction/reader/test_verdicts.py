"""The bundled reader and judge, on whole reports."""

import re

import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.extraction.extract import Extractor
from abstractor.extraction.judging.weights import SURE_ENOUGH, Weights, bundled_weights
from abstractor.extraction.reader.finder import LONGEST_READ
from abstractor.extraction.reader.model import Model, bundled_model
from abstractor.learning.applying import apply_lessons
from abstractor.learning.lesson import Lesson
from abstractor.reasons import How, Why
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Doubt, Span

BREAST = load_codebook("breast-pathology")
REPORT = """SURGICAL PATHOLOGY REPORT
FINAL DIAGNOSIS
A. Left breast, lumpectomy:
Invasive ductal carcinoma, Nottingham grade 2 (tubules 3, nuclei 2, mitoses 1).
{}
Ductal carcinoma in situ, intermediate nuclear grade, solid type.
Lymphovascular invasion is not identified.
All margins are negative for carcinoma.
B. Left axilla, sentinel lymph nodes, excision:
Two lymph nodes, negative for carcinoma (0/2).
Estrogen receptor: positive (90%). Progesterone receptor: positive (70%). HER2: negative (1+).
GROSS DESCRIPTION
Received fresh is a piece of fibrofatty tissue, which is inked and serially sectioned.
"""
UNLISTED = "Tumorsize (cm) 2.4"  # which the codebook's words do not read
SIZE = "tumour_size_mm"


def row_of(text, codebook=BREAST, doubts=(), **settings):
    [row] = Extractor(codebook, Vectors(), **settings).extract(text, doubts)
    return row


def judged_by(options, chance=0):
    """A judge with these weights alone, whose chance for every cell is one and the same."""
    return bundled_model(), Weights(bundled_weights().fields, options, {"any": chance}, {})


FOR_THE_READER = {"reader": 9}
FOR_THE_RULES = {"rules": 3, "reader chance": 1}


def test_the_reader_finds_what_the_rules_miss_and_shows_where(pathology):
    size = pathology(REPORT.format(UNLISTED)).row.suggestions[SIZE]
    assert (size.value, size.raw_text) == ("24", "2.4")
    assert How.READER() in size.rule.args


def test_a_plain_report_is_read_with_high_chances_and_no_marks(pathology):
    found = pathology(REPORT.format("Tumor size: 2.4 cm.")).row.suggestions
    for key, value in {SIZE: "24", "histologic_grade": "2", "nodes_examined": "2", "er": "positive"}.items():
        assert (found[key].value, found[key].reasons_to_check) == (value, ())
        assert found[key].verdict.chance > SURE_ENOUGH["standard"]
    assert found["surgery_date"].verdict is None


def test_an_unsure_cell_names_its_rival_which_has_evidence():
    text = REPORT.format(UNLISTED)
    size = row_of(text, reader=judged_by(FOR_THE_RULES)).suggestions[SIZE]
    assert size.value == ""
    assert Why.MAY_MEAN("24 mm") in size.reasons_to_check
    assert [(rival.value, rival.evidence[0].of(text)) for rival in size.rivals] == [("24", "2.4")]


def test_each_level_marks_below_its_own_chance():
    reader, text = judged_by(FOR_THE_READER, chance=2.5), REPORT.format(UNLISTED)  # 92%
    sizes = {level: row_of(text, marking=level, reader=reader).suggestions[SIZE] for level in SURE_ENOUGH}
    assert {size.value for size in sizes.values()} == {"24"}
    assert [level for level, size in sizes.items() if size.reasons_to_check] == ["careful"]


def test_the_judges_file_says_what_each_level_costs_and_leaves():
    light, standard, careful = (bundled_weights().levels[level] for level in SURE_ENOUGH)
    assert light["marked"] < standard["marked"] < careful["marked"]
    assert light["wrong and unmarked"] > standard["wrong and unmarked"] > careful["wrong and unmarked"]


def test_a_doubtful_scan_marks_the_readers_value_however_sure():
    text = REPORT.format(UNLISTED)
    doubt = Doubt(Span(*re.search("2.4", text).span()), Why.SENTENCE("Smudged"))
    size = row_of(text, doubts=[doubt], reader=judged_by(FOR_THE_READER, chance=9)).suggestions[SIZE]
    assert (size.value, size.reasons_to_check) == ("24", (doubt.reason,))


def test_an_addendum_outranks_a_reader_that_prefers_the_diagnosis():
    text = REPORT.format("Tumor size: 2.4 cm.") + "ADDENDUM\nTumor size: 3.1 cm."
    size = row_of(text, reader=judged_by({"rules": -9, "filled": 20}, chance=9)).suggestions[SIZE]
    assert (size.value, [rival.value for rival in size.rivals]) == ("31", ["24"])


@pytest.mark.parametrize(("box", "value"), [("[ ]", ""), ("[x]", "single")])
def test_an_unticked_option_is_never_read(box, value):
    form = f"Tumor focality\n[ ] Multiple foci of invasive carcinoma\n{box} Single focus of invasive carcinoma"
    focality = row_of(REPORT.format(form), reader=judged_by(FOR_THE_READER)).suggestions["focality"]
    assert (focality.value, focality.rivals) == (value, ())


def test_a_few_words_are_left_to_the_rules():
    assert row_of(f"Left breast. {UNLISTED}", reader=judged_by(FOR_THE_READER)).suggestions[SIZE].value == ""


def test_a_lesson_outranks_the_reader_where_its_words_appear():
    lesson = Lesson(kind="signpost", codebook=BREAST.name, field=SIZE, words="Span of note")
    taught, reader = apply_lessons(BREAST, [lesson]), judged_by(FOR_THE_READER)
    assert (
        row_of(REPORT.format(f"{UNLISTED}\nSpan of note: 7 mm"), taught, reader=reader).suggestions[SIZE].value == "7"
    )
    assert row_of(REPORT.format(UNLISTED), taught, reader=reader).suggestions[SIZE].value == "24"


@pytest.mark.parametrize("change", [{"label": "Size with DCIS"}, {"pick": "smallest"}])
def test_a_field_with_another_meaning_is_left_to_the_rules(change):
    fields = tuple(field.model_copy(update=change) if field.key == SIZE else field for field in BREAST.fields)
    found = row_of(REPORT.format(UNLISTED), BREAST.model_copy(update={"fields": fields})).suggestions
    assert (found[SIZE].value, found[SIZE].verdict) == ("", None)
    assert found["er"].verdict


def test_accepting_changes_no_other_field_and_a_correction_carries_through(pathology):
    row = pathology(REPORT.format(UNLISTED)).row
    accepted = {key: found.value for key, found in row.suggestions.items()}
    for decided in (accepted, *({key: value} for key, value in accepted.items())):
        again = pathology.extractor.reconsider(row, decided).suggestions
        assert {key: found.value for key, found in again.items()} == accepted
    corrected = pathology.extractor.reconsider(row, {"nodes_positive": "1"}).suggestions["nodal_metastasis"]
    assert (corrected.value, corrected.verdict) == ("present", None)


def test_nodes_in_the_history_are_not_this_operations():
    text = re.sub(r"B\. Left axilla.*\n.*\n", "", REPORT.format("Tumor size: 2.4 cm."))
    text = text.replace("FINAL", "CLINICAL HISTORY\nSentinel nodes: two lymph nodes, negative (0/2).\nFINAL")
    nodes = row_of(text, reader=judged_by(FOR_THE_READER)).suggestions["nodes_examined"]
    assert (nodes.value, nodes.rivals) == ("", ())


def test_a_label_that_is_answered_with_no_answer_gives_no_value():
    text = REPORT.replace(
        "All margins are negative for carcinoma.", "Margins for invasive carcinoma: Cannot be assessed"
    )
    margin = row_of(text.format(UNLISTED), reader=judged_by(FOR_THE_READER)).suggestions["invasive_margin"]
    assert (margin.value, margin.rivals) == ("", ())


def test_a_text_too_long_for_the_network_is_left_to_the_rules(monkeypatch):
    extractor, text = Extractor(BREAST, Vectors()), REPORT.format("Tumour size: 18 mm")
    assert extractor.extract(text)[0].suggestions["tumour_size_mm"].verdict
    monkeypatch.setattr(Model, "features", lambda *_: pytest.fail("the network ran"))
    size = extractor.extract(text.ljust(LONGEST_READ + 1))[0].suggestions["tumour_size_mm"]
    assert (size.value, size.verdict) == ("18", None)
