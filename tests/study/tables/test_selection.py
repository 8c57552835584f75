import pytest

from abstractor.reading.layers import CorrectedText, Place
from abstractor.reading.page import Box, Method, Page, Word
from abstractor.spans import Span
from abstractor.study.tables.selection import Selection

SIZE = "tumour_size_mm"


def selecting(review, words):
    start = review.text.text.rindex(words)
    return Selection.of_spans(review.text, [Span(start, start + len(words))])


def test_selected_evidence_keeps_its_place_through_edits_and_its_words_in_exports(study, add, report_text, reopen):
    review = add(report_text + "\fIt spans 3.1 cm in all.")
    review = study.decide(review, review.rows[0].id, SIZE, "31", selection=selecting(review, "3.1 cm"))
    study.edit_text(review, review.text.text.replace("It spans", "The whole of it spans").replace("3.1", "3.12"))
    review = reopen(study).review(review.report_id)
    (span,) = review.rows[0].fields[SIZE].decision.selection.spans(review.text)
    assert span.of(review.text.text) == "3.12 cm"
    cell = review.records()[0].cells[SIZE]
    assert (cell.selected_text, cell.selected_page, cell.suggested) == ("3.1 cm", 2, "22")


@pytest.mark.parametrize(("new", "found"), [("Now it spans 3.1 cm", ["3.1 cm"]), ("It spans 8.7 mm in all.", [])])
def test_after_a_new_reading_evidence_is_found_again_or_not_shown(study, add, new, found):
    review = add("It spans 3.1 cm in all.")
    text = study.replace_page(review.report_id, 0, Page(new, method=Method.SCAN)).text
    assert [span.of(text.text) for span in selecting(review, "3.1 cm").spans(text)] == found


def test_a_number_selected_without_its_unit_keeps_it(study, add):
    review = add("It spans 3.1 cm in all.")
    assert study.code(review, SIZE, selecting(review, "3.1")) == "31"


def test_a_box_takes_one_column_of_several_lines():
    spans = Span(0, 1), Span(2, 6), Span(7, 8), Span(9, 14)
    corners = (0.1, 0.1), (0.5, 0.1), (0.1, 0.2), (0.5, 0.2)
    words = tuple(Word(span, Box(x, y, x + 0.1, y + 0.05)) for span, (x, y) in zip(spans, corners, strict=True))
    text = CorrectedText([Page("Cover"), Page("a high\nb grade", words, Method.SCAN)])
    place = Place(1, Box(0.4, 0, 0.9, 0.3))
    selection = Selection.of_box(text, place)
    assert (selection.words, selection.places(text)) == ("high grade", [place])


@pytest.mark.parametrize("edited", ["Span 3 cm\nOne\nTwo", "One\nSpan 3 cm\nTwo", "One\nTwo\nSpan 3 cm"])
def test_words_that_a_reviewer_typed_in_can_be_evidence(study, add, edited):
    review = study.edit_text(add("One\nTwo"), edited)
    assert [span.of(edited) for span in selecting(review, "3 cm").spans(review.text)] == ["3 cm"]
