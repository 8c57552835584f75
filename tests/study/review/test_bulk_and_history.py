import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.exchange.records import Status
from abstractor.reading.page import Method, Page
from abstractor.study.review.field_state import Priority
from abstractor.study.tables.history import ActionKind

SIZE = "tumour_size_mm"


def statuses(review):
    return {key: cell.status for key, cell in review.records()[0].cells.items()}


def test_the_rest_is_accepted_without_marked_postponed_or_critical_fields(study, add, report_text):
    review = add(report_text + "Histologic grade: 3\n")
    row = review.rows[0]
    found = statuses(study.accept_in_bulk(study.postpone(review, row.id, SIZE), row.id))
    assert found["nodes_examined"] is Status.BULK_ACCEPTED
    assert found["histologic_grade"] is found[SIZE] is Status.MARKED
    assert found["side"] is found["nodes_positive"] is found["er"] is Status.SUGGESTED
    assert study.undo().kind is ActionKind.ACCEPT_IN_BULK
    assert study.summaries()[0].settled == 0


def test_critical_fields_go_in_bulk_only_when_asked_and_marked_ones_never(study, add, report_text):
    review = add(report_text + "Histologic grade: 3\n")
    found = statuses(study.accept_in_bulk(review, review.rows[0].id, with_critical=True))
    assert (found["nodes_positive"], found["histologic_grade"]) == (Status.BULK_ACCEPTED, Status.MARKED)


@pytest.mark.parametrize(
    ("line", "priority"), [("", Priority.CRITICAL), ("In situ carcinoma: Not identified\n", Priority.BULK)]
)
def test_a_critical_field_needs_no_key_only_where_a_stated_value_rules_it_out(add, report_text, line, priority):
    assert add(report_text + line).rows[0].fields["dcis_margin"].priority is priority


def test_a_postponed_field_keeps_its_report_open_until_it_is_decided(study, add, reopen):
    review = add()
    row = review.rows[0].id
    study.postpone(study.decide(review, row, SIZE, "25"), row, SIZE)
    study = reopen(study)
    review = study.review(review.report_id)
    assert (study.summaries()[0].postponed, study.summaries()[0].settled) == (1, 0)
    cell = review.records()[0].cells[SIZE]
    assert (cell.value, cell.needs_second_look) == ("25", True)
    study.decide(review, row, SIZE, "25")
    assert (study.summaries()[0].postponed, study.summaries()[0].settled) == (0, 1)


def test_undo_and_redo_go_through_every_kind_of_action(study, add, pathology, report_text):
    report_id = add(report_text + "Pxesxnt\fPage two").report_id
    row = study.review(report_id).rows[0].id
    actions = [
        lambda review: study.decide(review, row, SIZE, "25"),
        lambda review: study.postpone(review, row, "er"),
        lambda review: study.leave_note(review, row, "er", "Ask for the addendum"),
        lambda review: study.accept_in_bulk(review, row),
        lambda review: study.add_side(review, "right"),
        lambda review: study.remove_side(review, review.rows[1].id),
        lambda review: study.edit_text(review, review.text.text.replace("grade: 2", "grade: 1")),
        lambda review: study.replace_page(report_id, 1, Page("ER: positive", method=Method.SCAN, turn=90)),
        lambda review: study.remember_fix("Pxesxnt", "Present", pathology),
        lambda review: study.forget_fix("Pxesxnt"),
        lambda review: study.set_codebook([report_id], load_codebook("breast-operative")),
    ]

    def snapshot():
        review = study.review(report_id)
        return review.rows, review.text.text, study.summaries(), study.values(pathology), study.search("addendum")

    stages = [snapshot()]
    for act in actions:
        act(study.review(report_id))
        stages.append(snapshot())
        assert stages[-1] != stages[-2]
    for _ in range(2):
        for priority in reversed(stages[:-1]):
            study.undo()
            assert snapshot() == priority
        assert study.undo() is None
        for priority in stages[1:]:
            study.redo()
            assert snapshot() == priority
        assert study.redo() is None


def test_a_new_action_leaves_nothing_to_redo(study, add):
    review = add()
    study.decide(review, review.rows[0].id, SIZE, "25")
    study.undo()
    study.decide(review, review.rows[0].id, "er", "positive")
    assert study.redo() is None


def test_a_report_whose_type_was_set_can_still_be_removed(study, add, pathology):
    report_id = add(codebook=None).report_id
    study.set_codebook([report_id], pathology)
    study.remove([report_id])
    assert study.undo().kind is ActionKind.SET_TYPE
    assert study.summaries() == study.search("breast") == []


def test_a_page_read_again_costs_only_its_own_edits(study, add, report_text, reopen):
    review = add(report_text + "\fsmudge")
    review = study.edit_text(review, review.text.text.replace("22", "27").replace("smudge", "blot"))
    stale = study.decide(review, review.rows[0].id, SIZE, "27")
    study.replace_page(review.report_id, 1, Page("ER: positive", method=Method.SCAN, turn=180))
    assert study.postpone(stale, review.rows[0].id, "pr").text.text.endswith(
        "27 mm" + report_text.split("22 mm")[1] + "\fER: positive"
    )
    study = reopen(study)
    fields = study.review(review.report_id).rows[0].fields
    assert (fields[SIZE].is_settled, fields["er"].value) == (True, "positive")
    assert study.page_source(review.report_id, 1).page.turn == 180
