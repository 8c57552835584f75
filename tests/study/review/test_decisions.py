import pytest

from abstractor.codebook.loading import load_codebook, parse_codebook
from abstractor.exchange.records import Status
from abstractor.reasons import worded
from abstractor.study.batches import Watcher, bring_up_to_date, gather_tables
from abstractor.study.study import Refused
from abstractor.study.tables.codebooks import CodebookConflict
from abstractor.study.tables.history import EmptyReason, Override

SIZE = "tumour_size_mm"
OWN_CODEBOOK = """
name: weights
title: Specimen weights
fields:
  - {key: weight, label: Weight, kind: number, unit: g, signposts: [weight]}
"""


def field(review, key=SIZE):
    return review.rows[0].fields[key]


def decide(study, review, key, value, reason=None):
    return study.decide(review, review.rows[0].id, key, value, reason)


def retype(study, review, old, new):
    assert old in review.text.text
    return study.edit_text(review, review.text.text.replace(old, new))


def test_each_kind_of_decision_is_there_after_a_restart(study, add, reopen):
    review = decide(study, add(), SIZE, "22")
    review = decide(study, review, "histologic_grade", "3")
    review = decide(study, review, "lymphovascular_invasion", "", EmptyReason.ILLEGIBLE)
    (table,) = gather_tables(reopen(study), Watcher())
    cells = table.records[0].cells
    assert (cells[SIZE].value, cells[SIZE].status, cells[SIZE].page) == ("22", Status.ACCEPTED, 1)
    grade, invasion = cells["histologic_grade"], cells["lymphovascular_invasion"]
    assert (grade.value, grade.status, grade.suggested, grade.reviewer) == ("3", Status.CORRECTED, "2", "first reader")
    assert grade.decided_at.tzinfo
    assert (invasion.value, invasion.status, invasion.empty_reason) == ("", Status.LEFT_EMPTY, "illegible")
    assert not cells["nodes_examined"].status.is_reviewed


def test_undo_steps_back_through_decisions_and_edits(study, add):
    first = add()
    decided = decide(study, first, SIZE, "22")
    retype(study, decide(study, decided, SIZE, "30"), "grade: 2", "grade: 1")
    study.undo()
    assert study.review(first.report_id).text.text == first.text.text
    assert study.undo().field == SIZE
    assert study.review(first.report_id).rows == decided.rows
    study.undo()
    assert study.review(first.report_id).rows == first.rows
    assert study.undo() is None
    assert study.summaries()[0].settled == 0


def test_an_edit_changes_suggestions_and_is_kept_apart_from_the_text_as_read(study, add, reopen):
    report_id = retype(study, add(), "22 mm", "27 mm").report_id
    review = reopen(study).review(report_id)
    assert field(review).value == "27"
    assert "22 mm" in review.text.as_read


def test_a_decision_stands_when_its_suggestion_changes_and_is_put_up_for_a_second_look(study, add):
    review = decide(study, decide(study, add(), SIZE, "22"), "histologic_grade", "2")
    review = retype(study, review, "22 mm", "27 mm")
    assert (field(review).value, field(review).is_settled) == ("22", False)
    assert "27 mm" in str(field(review).second_look[0])
    assert review.records()[0].cells[SIZE].reasons_to_check == worded(field(review).second_look)
    assert field(review, "histologic_grade").is_settled
    assert study.summaries()[0].settled == 1
    assert field(decide(study, review, SIZE, "22")).is_settled


def test_a_suggestion_that_comes_round_to_the_decision_needs_no_second_look(study, add):
    review = retype(study, decide(study, add(), SIZE, "27"), "22 mm", "27 mm")
    assert field(review).is_settled


def test_derived_fields_follow_a_persons_value(study, add):
    review = add()
    assert field(review, "nodal_metastasis").value == "present"
    assert field(decide(study, review, "nodes_positive", "0"), "nodal_metastasis").value == "absent"


def test_a_correction_that_fails_a_cross_check_is_questioned_until_it_is_overridden(study, add, reopen):
    review = decide(study, decide(study, add(), "nodes_examined", "3"), "nodes_positive", "12")
    row = review.rows[0]
    (failed,) = study.checks_failed_by(review, row.id, "nodes_positive", "12")
    assert set(failed.keys) == {"nodes_examined", "nodes_positive"}
    assert study.checks_failed_by(review, row.id, "nodes_positive", "2") == []
    review = decide(study, review, "nodes_positive", "12")
    assert field(review, "nodes_positive").second_look == (failed.reason,)
    assert review.records()[0].cells["nodes_positive"].needs_second_look
    study.decide(
        review, row.id, "nodes_positive", "12", override=Override(checks=(failed.reason,), reason="As printed")
    )
    review = reopen(study).review(review.report_id)
    assert field(review, "nodes_positive").is_settled
    assert field(review, "nodes_examined").is_settled
    assert review.records()[0].cells["nodes_positive"].override_reason == "As printed"


@pytest.mark.parametrize(
    ("changed", "is_settled"),
    [("{message: Too heavy., expect: {weight: ..9}}", True), ("{message: Odd., expect: {weight: ..8}}", False)],
)
def test_an_override_outlasts_a_checks_wording_but_not_its_test(study, add, changed, is_settled):
    first = parse_codebook(OWN_CODEBOOK + "checks: [{message: Odd., expect: {weight: ..9}}]")
    review = add("Weight: 5 g", "weighed.txt", first)
    (failed,) = study.checks_failed_by(review, review.rows[0].id, "weight", "12")
    override = Override(checks=(failed.reason,), reason="As printed")
    study.decide(review, review.rows[0].id, "weight", "12", override=override)
    study.set_codebook([review.report_id], parse_codebook(f"{OWN_CODEBOOK}checks: [{changed}]"))
    state = field(study.review(review.report_id), "weight")
    assert (state.is_settled, bool(state.failed_checks)) == (is_settled, not is_settled)


def test_a_reason_for_no_value_answers_a_check_that_misses_one(study, add):
    assert field(decide(study, add(), SIZE, "", EmptyReason.ILLEGIBLE)).is_settled


def test_decisions_come_back_with_their_report_type(study, add, pathology):
    review = decide(study, add(), SIZE, "30")
    study.set_codebook([review.report_id], load_codebook("breast-operative"))
    assert not any(state.decision for state in study.review(review.report_id).rows[0].fields.values())
    study.set_codebook([review.report_id], None)
    assert gather_tables(study, Watcher()) == []
    study.set_codebook([review.report_id], pathology)
    assert study.review(review.report_id).rows == review.rows


def test_a_study_keeps_its_own_copy_of_a_codebook(study, add, reopen):
    report_id = add("Weight: 41 g", codebook=parse_codebook(OWN_CODEBOOK)).report_id
    study = reopen(study)
    assert field(study.review(report_id), "weight").value == "41"
    assert "weights" in [codebook.name for codebook in study.codebooks()]


def test_a_new_version_of_a_codebook_reaches_every_report_unless_it_drops_a_decision(study, add):
    first, second = (add("Weight: 41 g", name, parse_codebook(OWN_CODEBOOK)) for name in "ab")
    decide(study, first, "weight", "41")
    with pytest.raises(CodebookConflict, match="41"):
        study.set_codebook([second.report_id], parse_codebook(OWN_CODEBOOK.replace("key: weight", "key: mass")))
    longer = OWN_CODEBOOK + "  - {key: width, label: Width, kind: length, unit: mm, signposts: [width]}\n"
    study.set_codebook([second.report_id], parse_codebook(longer))
    bring_up_to_date(study, Watcher())
    assert [(summary.fields, summary.settled) for summary in study.summaries()] == [(2, 1), (2, 0)]


def test_a_remembered_fix_mends_other_and_future_reports_until_it_is_forgotten(study, add, pathology, report_text):
    garbled = report_text.replace("Present", "Pxesxnt")
    other, unconcerned = add(garbled, "other"), add(name="clean")
    study.remember_fix("Pxesxnt", "Present", pathology)
    assert study.outdated_reports() == [other.report_id]
    future = add(garbled, "future")
    for review in (study.review(other.report_id), future):
        assert field(review, "lymphovascular_invasion").value == "present"
    study.forget_fix("Pxesxnt")
    assert study.fixes() == {}
    assert "Pxesxnt" in study.review(future.report_id).text.text
    assert unconcerned.report_id not in study.outdated_reports()


def test_a_change_to_a_number_is_never_remembered(study, pathology):
    with pytest.raises(Refused):
        study.remember_fix("22", "27", pathology)
    assert study.fixes() == {}


def test_an_automatic_correction_stays_undone(study, add, reopen, report_text):
    review = add(report_text + "DC1S: present\n")
    (applied,) = [applied for applied in review.text.applied if applied.original == "DC1S"]
    study.undo_correction(review, applied.replacement)
    assert "DC1S" in reopen(study).review(review.report_id).text.text


def test_a_decision_made_on_an_outdated_view_records_what_was_seen(study, add):
    old = add()
    retype(study, old, "22 mm", "27 mm")
    state = field(decide(study, old, SIZE, "22"))
    assert (state.decision.seen.value, state.is_settled) == ("22", False)
