"""A registry and REDCap, after what was sent to them has been relinked or corrected."""

from contextlib import closing
from pathlib import PurePath

import openpyxl
import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.exchange.records import ExportOptions
from abstractor.exchange.registry.matching import NEW
from abstractor.linking.model import Decide, Patient, SetAside, When
from abstractor.reading.page import Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.answering import apply_changes
from abstractor.study.batches import Watcher
from abstractor.study.exporting import export_redcap
from abstractor.study.history import EmptyReason
from abstractor.study.merging import merge_study, prepare_merge
from abstractor.study.study import Study

FIRST, SECOND, OTHER = 1, 2, Patient("S3", "5551234")


@pytest.fixture
def study(tmp_path, report_text):
    with closing(Study.create(tmp_path / "s.abstractor", "reader", Vectors())) as study:
        for name, number in (("first", "0048213"), ("second", "7790564")):
            text = f"MRN: {number}\nDate of surgery: 25 March 2024\n{report_text}"
            review = study.add_report(PurePath(name), text.encode(), [Page(text)], load_codebook("breast-pathology"))
            study.accept_rest(review, review.rows[0].id, with_critical=True)
            apply_changes(study, [Decide(review.report_id, Patient(f"S{review.report_id}", number))])
        yield study


@pytest.fixture
def workbook_with(tmp_path):
    def make(*headings):
        book = openpyxl.Workbook()
        book.active.append(headings)
        book.save(tmp_path / "empty.xlsx")
        return tmp_path / "empty.xlsx"

    return make


@pytest.fixture
def merged(study, workbook_with, tmp_path):
    empty = workbook_with("Study ID", "Surgery date", "Side", "Tumour size (mm)", "LVI")
    plan = merge_study(study, empty, tmp_path / "merged.xlsx", accept_mapping=True).plan
    assert len(plan.additions) == 2
    assert not merge_study(study, tmp_path / "merged.xlsx").plan.strays
    return tmp_path / "merged.xlsx"


def test_a_coordinators_headings_for_nodes_are_recognised(study, workbook_with):
    registry = prepare_merge(study, workbook_with("ID", "Nodes +", "LNs removed"), Watcher())
    assert [link.source.partition("/")[2] for link in registry.links[1:3]] == ["nodes_positive", "nodes_examined"]


def correct_side(study):
    review = study.review(FIRST)
    study.decide(review, review.rows[0].id, "side", "right")


def correct_date(study):
    apply_changes(study, [Decide(FIRST, When("2023-11-20"))])


@pytest.mark.parametrize("correct", [correct_side, correct_date])
def test_a_corrected_key_adds_no_second_row(study, merged, correct):
    correct(study)
    plan = merge_study(study, merged).plan
    assert not (plan.additions or plan.strays)
    ((_, doubt, _),) = plan.queries
    assert doubt.options == (2, NEW)
    assert doubt.reason.startswith("Row 2 was merged from this operation's reports, with ")


def test_reports_that_disagree_on_the_side_do_not_become_two_rows(study, workbook_with):
    text = "MRN: 0048213\nDate of surgery: 25 March 2024\nPROCEDURE PERFORMED: Right breast lumpectomy."
    review = study.add_report(PurePath("note"), b"note", [Page(text)], load_codebook("breast-operative"))
    study.accept_rest(review, review.rows[0].id, with_critical=True)
    apply_changes(study, [Decide(review.report_id, Patient("S1", "0048213"))])
    registry = workbook_with("Study ID", "Side", "LVI", "Breast procedure")
    plan = merge_study(study, registry, accept_mapping=True).plan
    assert [row[0].operation.study_id for row in plan.additions] == ["S2"]
    assert plan.queries[0].doubt.reason == "Its reports disagree on the side: first says left, and note right."


def test_values_left_with_another_patient_are_named_until_they_are_gone(study, merged):
    apply_changes(study, [Decide(FIRST, OTHER)])
    again = merged.with_stem("again")
    preview = merge_study(study, merged, again)
    assert len(preview.plan.additions) == 1
    assert "2\tfirst\tIs now of S3, 2024-03-25, left\tTumour size (mm), LVI" in preview.text(with_additions=False)
    book = openpyxl.load_workbook(again)
    for cell, left in (("D2", [("LVI",)]), ("E2", [])):
        book.active[cell] = None
        book.save(again)
        assert [stray.headings for stray in merge_study(study, again).plan.strays] == left


def test_the_row_of_a_report_that_was_set_aside_is_named(study, merged):
    apply_changes(study, [SetAside(SECOND)])
    assert merge_study(study, merged).plan.strays == [(3, "second", None, True, ("Tumour size (mm)", "LVI"))]
    study.undo()
    assert not merge_study(study, merged).plan.strays


def test_a_merged_value_that_was_taken_back_is_named_but_one_typed_by_hand_is_not(study, merged):
    for report_id in (FIRST, SECOND):
        review = study.review(report_id)
        study.decide(review, review.rows[0].id, "tumour_size_mm", "", EmptyReason.NOT_STATED)
    book = openpyxl.load_workbook(merged)
    book.active["D3"] = 31
    book.save(merged)
    preview = merge_study(study, merged)
    assert len(preview.plan.strays) == 1
    assert "2\tfirst\tGives no value now\tTumour size (mm)" in str(preview)


def test_redcap_instances_that_have_gone_are_named(study, tmp_path):
    def export():
        exported = export_redcap(study, tmp_path / "r.csv", ExportOptions(), Watcher())
        return [name for name, _ in exported.left_out], "S1, operation #1" in exported.paths[2].read_text("utf-8")

    assert export() == ([], False)
    apply_changes(study, [Decide(FIRST, OTHER)])
    assert export() == (["record S1, breast_pathology #1", "record S1, operation #1"], True)
    assert export() == ([], True)
