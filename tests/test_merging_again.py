"""A registry and REDCap, after what was sent to them has been relinked or corrected."""

import errno
from contextlib import closing
from pathlib import PurePath

import openpyxl
import pytest

from abstractor.cli import main
from abstractor.codebook.loading import load_codebook
from abstractor.errors import AbstractorError
from abstractor.exchange.records import ExportOptions
from abstractor.exchange.registry.matching import NEW
from abstractor.exchange.registry.sources import RECORD_NUMBER
from abstractor.exchange.registry.traces import digest
from abstractor.linking.model import Decide, Patient, SetAside, When
from abstractor.reading.page import Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher
from abstractor.study.exporting.export import export_redcap
from abstractor.study.exporting.merging import merge_study, prepare_merge
from abstractor.study.patients.answers import apply_changes
from abstractor.study.study import Study
from abstractor.study.tables.documents import remove_report
from abstractor.study.tables.history import ActionKind, EmptyReason, add_action

FIRST, SECOND, OTHER = 1, 2, Patient("S3", "5551234")


@pytest.fixture
def study(tmp_path, report_text):
    with closing(Study.create(tmp_path / "s.abstractor", "reader", Vectors())) as study:
        for name, number in (("first", "0048213"), ("second", "7790564")):
            text = f"MRN: {number}\nDate of surgery: 25 March 2024\n{report_text}"
            review = study.add_report(PurePath(name), text.encode(), [Page(text)], load_codebook("breast-pathology"))
            study.accept_in_bulk(review, review.rows[0].id, with_critical=True)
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
    assert not merge_study(study, tmp_path / "merged.xlsx").plan.withdrawn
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
    assert not (plan.additions or plan.withdrawn)
    ((_, doubt, _),) = plan.queries
    assert doubt.options == (2, NEW)
    assert doubt.reason.startswith("Row 2 was merged from this operation's reports, with ")


def test_reports_that_disagree_on_the_side_do_not_become_two_rows(study, workbook_with):
    text = "MRN: 0048213\nDate of surgery: 25 March 2024\nPROCEDURE PERFORMED: Right breast lumpectomy."
    review = study.add_report(PurePath("note"), b"note", [Page(text)], load_codebook("breast-operative"))
    study.accept_in_bulk(review, review.rows[0].id, with_critical=True)
    apply_changes(study, [Decide(review.report_id, Patient("S1", "0048213"))])
    registry = workbook_with("Study ID", "Side", "LVI", "Breast procedure")
    plan = merge_study(study, registry, accept_mapping=True).plan
    assert [row[0].operation.study_id for row in plan.additions] == ["S2"]
    assert plan.queries[0].doubt.reason == "Its reports disagree on the side: first says left, and note right."


def withdrawn(study, registry, **options):
    return {each.address: each.reason for each in merge_study(study, registry, **options).plan.withdrawn}


def test_values_left_with_another_patient_are_cleared_only_when_asked(study, merged):
    apply_changes(study, [Decide(FIRST, OTHER)])
    kept, cleared = merged.with_stem("kept"), merged.with_stem("cleared")
    preview = merge_study(study, merged, kept)
    assert "D2\tfirst\tTumour size (mm)\t22\tIts report is now of S3, 2024-03-25, left\tKept" in str(preview)
    assert list(withdrawn(study, kept)) == ["D2", "E2"]
    assert main(["merge", str(study.path), str(kept), "--preview", "--clear-withdrawn"]) == 0
    merge_study(study, kept, cleared, clear_withdrawn=True)
    rows = [(row[0], row[3]) for row in openpyxl.load_workbook(cleared).active.values]
    assert rows[1:] == [("S1", None), ("S2", 22), ("S3", 22)]
    assert not withdrawn(study, cleared)


def test_the_values_of_reports_that_were_set_aside_are_offered(study, merged):
    apply_changes(study, [SetAside(SECOND)])
    assert withdrawn(study, merged) == dict.fromkeys(["D3", "E3"], "Its report is in no row now")
    apply_changes(study, [SetAside(FIRST)])
    assert list(withdrawn(study, merged)) == ["D2", "E2", "D3", "E3"]
    study.undo()
    study.undo()
    assert not withdrawn(study, merged)


def test_an_emptied_value_is_offered_but_a_cell_typed_by_hand_never(study, merged):
    for report_id in (FIRST, SECOND):
        review = study.review(report_id)
        study.decide(review, review.rows[0].id, "tumour_size_mm", "", EmptyReason.NOT_STATED)
    book = openpyxl.load_workbook(merged)
    book.active["D3"] = "31 or so"
    book.save(merged)
    assert withdrawn(study, merged) == {"D2": "The field is empty now"}


def test_the_values_of_a_removed_report_are_offered_until_a_patient_is_erased(
    study, workbook_with, report_text, tmp_path
):
    text = f"MRN: 5551234\nDate of surgery: 25 March 2024\n{report_text}"
    review = study.add_report(PurePath("third"), b"third", [Page(text)], load_codebook("breast-pathology"))
    copy = tmp_path / "copy.xlsx"
    merge_study(study, workbook_with("MRN", "Tumour size (mm)"), copy, accept_mapping=True, unreviewed=True)
    with study.database.transaction() as db:
        remove_report(db, review.report_id)
    (cell,) = merge_study(study, copy).plan.withdrawn
    assert openpyxl.load_workbook(copy).active[f"A{cell.row}"].value == "5551234"
    with study.database.transaction() as db:
        add_action(db, None, ActionKind.ERASE, "reader")
    assert not withdrawn(study, copy)


def test_what_stays_of_a_removed_report_fits_many_numbers_and_clears_no_other_row(
    study, workbook_with, report_text, tmp_path
):
    text = f"MRN: 5551234\nDate of surgery: 25 March 2024\n{report_text}"
    review = study.add_report(PurePath("third"), b"third", [Page(text)], load_codebook("breast-pathology"))
    copy = tmp_path / "copy.xlsx"
    merge_study(study, workbook_with("MRN", "Tumour size (mm)", "LVI"), copy, accept_mapping=True, unreviewed=True)
    with study.database.transaction() as db:
        remove_report(db, review.report_id)
        (mark,) = db.execute("SELECT mark FROM removed_merges").fetchone()
    numbers = (str(number) for number in range(5_551_234, 10**7))
    fitting = (number for number in numbers if digest(f"{RECORD_NUMBER}={number}").startswith(mark))
    assert next(fitting) == "5551234"
    before = withdrawn(study, copy)
    book = openpyxl.load_workbook(copy)
    book.active.append([next(fitting), 9, book.active["C3"].value])
    book.save(copy)
    assert len(before) == 2
    assert withdrawn(study, copy) == before


def test_an_undone_review_is_offered_but_not_a_value_merged_unreviewed(study, workbook_with, report_text, tmp_path):
    text = f"MRN: 5551234\nDate of surgery: 25 March 2024\n{report_text}"
    review = study.add_report(PurePath("third"), b"third", [Page(text)], load_codebook("breast-pathology"))
    apply_changes(study, [Decide(review.report_id, OTHER)])
    copy, review = tmp_path / "copy.xlsx", study.review(review.report_id)
    study.decide(review, review.rows[0].id, "tumour_size_mm", "22")
    merge_study(study, workbook_with("ID", "Tumour size (mm)", "LVI"), copy, accept_mapping=True, unreviewed=True)
    assert not withdrawn(study, copy)
    study.undo()
    assert withdrawn(study, copy) == {"B4": "Its review was undone"}


@pytest.mark.parametrize("step", ["write_copy", "keep_traces", "remember_mapping", "show", "rename", "rival", "cancel"])
def test_a_failed_merge_leaves_no_copy_and_no_trace(study, workbook_with, tmp_path, monkeypatch, step):
    def fail(*_):
        raise OSError(errno.ENOSPC, "Full")

    registry, copy, watcher = workbook_with("Study ID", "LVI"), tmp_path / "out" / "copy.xlsx", Watcher()
    copy.parent.mkdir()
    places = {"write_copy": "exchange.registry.plan.write_copy", "rename": "system.files.patiently"}
    show = {"show": fail, "rival": lambda _: copy.write_text("theirs")}.get(step, lambda _: None)
    if step == "cancel":
        monkeypatch.setattr("abstractor.exchange.registry.plan.write_copy", lambda *_: watcher.cancel.set())
    elif step not in ("show", "rival"):
        monkeypatch.setattr(f"abstractor.{places.get(step, f'study.exporting.merging.{step}')}", fail)
    with pytest.raises(AbstractorError):
        merge_study(study, registry, copy, accept_mapping=True, watcher=watcher, show=show)
    assert [path.read_text() for path in copy.parent.iterdir()] == ["theirs"] * (step == "rival")
    assert not prepare_merge(study, registry, Watcher()).traces


def test_redcap_instances_that_have_gone_are_named(study, tmp_path):
    def export():
        exported = export_redcap(study, tmp_path / "r.csv", ExportOptions(), Watcher())
        return [name for name, _ in exported.left_out], "S1, operation #1" in exported.paths[2].read_text("utf-8")

    assert export() == ([], False)
    apply_changes(study, [Decide(FIRST, OTHER)])
    assert export() == (["record S1, breast_pathology #1", "record S1, operation #1"], True)
    assert export() == ([], True)
