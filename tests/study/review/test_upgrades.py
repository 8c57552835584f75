"""A later version of the program is played by one that misreads some words."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from abstractor.linking.model import Join
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher, bring_up_to_date
from abstractor.study.cell_history import cell_history
from abstractor.study.patients.answers import apply_changes
from abstractor.study.storage.database import Access
from abstractor.study.study import Study
from abstractor.study.tables.caches import progress

SIZE = "tumour_size_mm"
LEFT = "DIAGNOSIS\nLeft breast, excision: Invasive ductal carcinoma.\nTumour size: 22 mm\nHistologic grade: 2\n"
OTHER = "Other breast, excision: Invasive lobular carcinoma.\nTumour size: 9 mm\n"


def finish(study, review):
    while due := [(row.id, state) for row in review.rows for state in row.in_order if not state.is_settled]:
        row_id, state = due[0]
        review = study.accept_in_bulk(study.decide(review, row_id, state.field.key, state.value), row_id, True)
    return review


def listed(study):
    bring_up_to_date(study, Watcher())
    return [(each.field, each.decided, each.suggested) for each in study.disputed()]


def is_done(study, review):
    return study.summaries(review.report_id)[0].is_done


def test_a_changed_suggestion_is_listed_and_nothing_that_is_exported_changes(study, add, new_version):
    before = finish(study, add(LEFT))
    new_version({"22 mm": "24 mm"}, study)
    assert listed(study) == [(SIZE, "22 mm", "24 mm")]
    assert "22 mm" in study.disputed()[0].evidence
    assert is_done(study, before)
    assert study.review(before.report_id).records() == before.records()


def test_undecided_suggestions_change_and_a_correction_of_the_same_one_is_no_dispute(study, add, new_version):
    review = add(LEFT)
    study.decide(review, review.rows[0].id, SIZE, "30")
    new_version({"grade: 2": "grade: 3"}, study)
    assert listed(study) == []
    assert study.review(review.report_id).rows[0].fields["histologic_grade"].value == "3"


def test_a_value_is_kept_until_a_version_suggests_yet_another(study, add, new_version, reopen):
    review = finish(study, add(LEFT))
    new_version({"22 mm": "24 mm"}, study)
    kept = study.keep_as_decided(study.review(review.report_id), review.rows[0].id, SIZE)
    assert (listed(study), kept.records()) == ([], review.records())
    assert "Kept as decided" in [step.what for step in cell_history(study, kept, kept.rows[0].id, SIZE)]
    study.undo()
    assert len(listed(study)) == 1
    study.redo()
    new_version({"22 mm": "24 mm"})
    study = reopen(study)
    assert listed(study) == []
    new_version({"22 mm": "25 mm"}, study)
    assert listed(study) == [(SIZE, "22 mm", "25 mm")]


@pytest.mark.parametrize("edit_comes_first", [False, True])
def test_an_edit_reopens_only_its_own_field(study, add, new_version, edit_comes_first):
    review = finish(study, add(LEFT))
    if not edit_comes_first:
        new_version({"22 mm": "24 mm"}, study)
    study.edit_text(study.review(review.report_id), LEFT.replace("grade: 2", "grade: 3"))
    new_version({"22 mm": "24 mm"}, study)
    assert listed(study) == [(SIZE, "22 mm", "24 mm")]
    fields = study.review(review.report_id).rows[0].fields
    assert [key for key, state in fields.items() if state.second_look] == ["histologic_grade"]


def test_an_addendum_reopens_its_field_even_before_the_report_has_been_extracted_again(study, add, new_version):
    review, addendum = finish(study, add(LEFT)), add("ADDENDUM\nEstrogen receptor: Positive", "later.txt")
    new_version({"22 mm": "24 mm"}, study)
    apply_changes(study, [Join(addendum.report_id, review.report_id)])
    fields = study.review(review.report_id).rows[0].fields
    assert fields["er"].second_look
    assert (fields[SIZE].is_settled, fields[SIZE].is_disputed) == (True, True)


def test_emptied_caches_reopen_nothing_and_settle_nothing(study, add, new_version):
    plain, edited = finish(study, add(LEFT)), finish(study, add(LEFT, "edited.txt"))
    study.edit_text(edited, LEFT.replace("grade: 2", "grade: 3"))
    study.database.run(progress.clear_caches, [plain.report_id, edited.report_id])
    new_version({"22 mm": "24 mm"}, study)
    bring_up_to_date(study, Watcher())
    assert (is_done(study, plain), is_done(study, edited)) == (True, False)


def test_another_side_is_one_dispute_and_the_row_keeps_its_decisions(study, add, new_version):
    before = finish(study, add(LEFT))
    new_version({"Left breast,": "Right breast"}, study)
    assert listed(study) == [("side", "Left", "Right")]
    assert study.review(before.report_id).records() == before.records()


def test_a_side_that_is_no_longer_found_is_one_dispute(study, add, new_version):
    before = finish(study, add(LEFT + OTHER.replace("Other", "Right")))
    new_version({OTHER.replace("Other", "Right"): " " * len(OTHER)}, study)
    assert listed(study) == [("side", "Right", "No such row")]
    assert study.review(before.report_id).records() == before.records()


@pytest.mark.parametrize("is_added", [False, True])
def test_a_new_side_joins_a_finished_report_only_when_asked(study, add, new_version, is_added):
    before = finish(study, add(LEFT + OTHER))
    new_version({"Other": "Right"}, study)
    assert ("", "No such row", "Right") in listed(study)
    review = study.review(before.report_id)
    assert review.records() == before.records()
    review = (study.add_new_row if is_added else study.keep_as_decided)(review, review.new_rows[0].id)
    assert ([row.side for row in review.rows], review.new_rows) == (["left", "right"][: 1 + is_added], ())
    assert is_done(study, review) != is_added


def test_a_new_side_that_was_turned_down_comes_when_the_text_says_more_of_it(study, add, new_version):
    review = finish(study, add(LEFT + OTHER))
    new_version({"Other": "Right"}, study)
    review = study.review(review.report_id)
    review = study.keep_as_decided(review, review.new_rows[0].id)
    review = study.edit_text(review, LEFT.replace("22", "23") + OTHER)
    assert len(review.rows) == 1
    assert len(study.edit_text(review, LEFT + OTHER.replace("9 mm", "8 mm")).rows) == 2


@pytest.mark.parametrize("access", [Access.WORK, Access.READ])
@pytest.mark.parametrize("version", [1, 2])
def test_a_study_of_a_released_format_has_nothing_reopened(version, access, tmp_path, new_version):
    fixture = shutil.copy(Path(__file__).parents[1] / "formats" / f"format-{version}.abstractor", tmp_path)
    new_version({"22 mm": "24 mm"})
    with closing(Study(Path(fixture), "later reader", Vectors(), access=access)) as study:
        settled = {each.id: each.settled for each in study.summaries()}
        assert (SIZE, "22 mm", "24 mm") in listed(study)
        assert {each.id: each.settled for each in study.summaries()} == settled
