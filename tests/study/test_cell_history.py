import pytest

from abstractor.study.cell_history import NothingToExplain, cell_history, give_reason
from abstractor.study.tables.history import EmptyReason

SIZE = "tumour_size_mm"


def story(study, review, key=SIZE):
    return cell_history(study, study.review(review.report_id), review.rows[0].id, key)


def test_an_untouched_cell_tells_its_page_and_rule(study, add, report_text):
    (step,) = story(study, add(f"Cover sheet\f{report_text}"))
    assert (step.what, step.new, step.page, step.when) == ("Suggested", "22 mm", 2, None)
    assert "22" in step.words
    assert step.rule


def test_every_step_is_told_with_old_value_and_reason_and_undone_ones_too(study, add):
    review = add()
    row = review.rows[0].id
    review = study.leave_note(review, row, SIZE, "Ask the pathologist")
    review = study.decide(review, row, SIZE, "22")
    review = study.decide(review, row, "histologic_grade", "3")
    study.reviewer = "second reader"
    review = study.decide(review, row, SIZE, "25", why="Adjudicated: the addendum")
    study.decide(review, row, SIZE, "", EmptyReason.ILLEGIBLE)
    study.undo()
    study.undo()
    study.redo()
    give_reason(study, study.review(review.report_id), row, SIZE, "Measured again")
    assert [(s.what, s.who[:1], s.old, s.new, s.reason, s.is_undone) for s in story(study, review)] == [
        ("Suggested", "", "", "22 mm", "", False),
        ("Note", "f", "", "", "Ask the pathologist", False),
        ("Accepted", "f", "22 mm", "22 mm", "", False),
        ("Corrected", "s", "22 mm", "25 mm", "Adjudicated: the addendum", False),
        ("Left empty", "s", "25 mm", "illegible", "", True),
        ("Undid: left empty", "s", "illegible", "25 mm", "", False),
        ("Undid: corrected", "s", "25 mm", "22 mm", "", False),
        ("Redid: corrected", "s", "22 mm", "25 mm", "", False),
        ("Reason given", "s", "", "", "Measured again", False),
    ]
    assert study.review(review.report_id).rows[0].fields[SIZE].value == "25"


def test_a_bulk_step_and_a_later_suggestion_are_told(study, add):
    review = add()
    review = study.accept_in_bulk(review, review.rows[0].id, with_critical=True)
    study.edit_text(review, review.text.text.replace("22 mm", "28 mm"))
    steps = [(step.what, step.new) for step in story(study, review)]
    assert steps == [("Suggested", "22 mm"), ("Accepted in bulk", "22 mm"), ("Suggested anew", "28 mm")]


def test_a_reason_needs_a_decision(study, add):
    review = add()
    with pytest.raises(NothingToExplain):
        give_reason(study, review, review.rows[0].id, SIZE, "Because")
