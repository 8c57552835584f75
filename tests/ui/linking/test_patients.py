from contextlib import closing
from threading import Event

import pytest

from abstractor.similarity.vectors import Vectors
from abstractor.study.study import Study

BEA = {"name": "SOMEONE, Bea", "number": "7700456"}


@pytest.fixture
def settle(reviewer):
    def settle():
        for _ in range(2):  # linking can outdate reports, and updating them links again
            reviewer.wait()
            reviewer.until(lambda: not reviewer.workspace.linking.links.lane.is_busy)
        view = reviewer.workspace.linking.view
        return [
            (line.operation.patient.study_id, line.operation.when.date, *sorted(r.name for r in line.operation.reports))
            for line in view.operations.lines
        ]

    return settle


def names(reviewer):
    return [report.name for report in reviewer.workspace.list.reports.reports]


def test_a_joined_file_is_pointed_out_split_with_one_key_and_put_back_by_undo(reviewer, settle, headed):
    reviewer.add(batch="\f".join([headed("pathology"), headed("operative"), headed("pathology", **BEA)]))
    settle()
    assert reviewer.workspace.linking.warning.message.text() == "batch seems to hold 3 reports."
    reviewer.press("F9", "1")
    assert settle() == [("P0001", "2023-03-14", "batch", "batch page 2"), ("P0002", "2023-03-14", "batch page 3")]
    reviewer.press("Tab")
    assert settle() == [("P0002", "2023-03-14", "batch page 3")]
    reviewer.press("Return")
    assert reviewer.review.name == "batch page 3"
    assert reviewer.workspace.linking.whose.text() == "Patient P0002  ·  14 Mar 2023"
    reviewer.press("Ctrl+Z")
    settle()
    assert (names(reviewer), reviewer.review.name) == (["batch"], "batch")


def test_pages_are_split_by_hand_and_joined_again(reviewer, settle, headed):
    reviewer.add(long=f"{headed('pathology')}\fSecond page\fThird page")
    settle()
    reviewer.press("Ctrl+Shift+S", "Down", "L", "Return")
    settle()
    assert names(reviewer) == ["long", "long page 2"]
    assert reviewer.review.text.text.endswith("\fThird page")
    reviewer.press("PgDown", "Ctrl+Shift+J", "Return")
    settle()
    assert names(reviewer) == ["long"]
    assert reviewer.review.text.text.endswith("\fThird page\fSecond page")


def test_a_page_is_split_at_a_line_by_hand_and_joined_again(reviewer, settle):
    reviewer.add(sheet="First\nreport\nSecond\nreport\n")
    settle()
    reviewer.press("Ctrl+Shift+S", "S", "Down", "Return", "Return")
    settle()
    assert (names(reviewer), reviewer.review.text.text) == (["sheet", "sheet part 2"], "First\nreport\n")
    reviewer.press("PgDown", "Ctrl+Shift+J", "Return")
    settle()
    assert (names(reviewer), reviewer.review.text.text) == (["sheet"], "First\nreport\nSecond\nreport\n")


def test_a_charts_pages_are_set_aside_looked_at_and_brought_back(reviewer, settle, headed):
    note = "CLINIC NOTE\nPatient: NOBODY, Ann    MRN: 0001234\nDate: {} May 2023\nShe is well."
    reviewer.add(chart="\f".join([note.format(1), note.format(2), headed("pathology"), "Fax", note.format(3)]))
    settle()
    reviewer.press("Ctrl+Shift+S")
    assert [line[1] for line in reviewer.dialog.pages.texts()] == ["Set aside", "Set aside", "1", "1", "Set aside"]
    reviewer.press("Down", "A", "Return")
    settle()
    assert reviewer.review.text.text == headed("pathology")
    reviewer.press("F9", "Shift+Tab", "Shift+Tab", "Return", "Down")
    reviewer.until(lambda: "2 May" in reviewer.dialog.head.content)
    reviewer.press("Space", "Return")
    settle()
    assert names(reviewer) == ["chart", "chart page 2"]


def test_a_report_is_relinked_and_a_date_is_never_guessed(reviewer, settle, headed):
    reviewer.add(a=headed("operative"), b=headed("pathology", "", "", ""))
    settle()
    reviewer.press("PgDown", "Ctrl+Shift+P")
    reviewer.type("P0001")
    reviewer.press("Tab")
    dialog = reviewer.dialog
    assert dialog.number.text() == "0001234"
    dialog.date.setFocus()
    reviewer.type("3/4/2023")
    reviewer.press("Return")
    assert "could be" in dialog.problem.text()
    reviewer.press("Ctrl+A")
    reviewer.type("14/3/2023")
    reviewer.press("Return")
    assert settle() == [("P0001", "2023-03-14", "a", "b")]


def test_a_wrong_link_is_mended_where_it_is_seen(reviewer, settle, headed):
    reviewer.add(a=headed("operative"), b=headed("pathology"))
    settle()
    reviewer.press("F9", *["Right"] * 6, "Ctrl+Shift+P")
    reviewer.type("S9")
    reviewer.press("Tab")
    reviewer.type("7700456")
    reviewer.press("Return")
    assert "has the record number 0001234, not 7700456" in reviewer.dialog.problem.text()
    reviewer.press("Return")
    assert settle() == [("P0001", "2023-03-14", "a"), ("S9", "2023-03-14", "b")]


def test_a_cohort_list_names_the_patients_and_lost_zeros_are_settled_together(reviewer, settle, headed, tmp_path):
    reviewer.add(a=headed("operative"), b=headed("operative", "SOMEONE, Bea", "0770456"))
    settle()
    (tmp_path / "list.csv").write_text("Study ID;MRN\n011;1234\n012;770456\n")
    reviewer.press("F9", "Alt+D", "C")
    reviewer.dialog.load(tmp_path / "list.csv")
    reviewer.press("Return")
    settle()
    reviewer.press("Shift+Tab", "Alt+L")
    reviewer.until(lambda: reviewer.dialog)
    reviewer.press("Return")
    assert settle() == [("011", "2023-03-14", "a"), ("012", "2023-03-14", "b")]


def test_a_hospitals_order_of_dates_can_be_changed_after_it_was_answered(reviewer, settle, headed):
    cases = ("NORTH", "25/12/2022"), ("SOUTHERNMOST", "12/25/2022"), ("BY THE LAKE", "03/04/2023")
    for at, (place, day) in enumerate(cases, 1):
        reviewer.add(**{"abc"[at - 1]: headed("operative", "", str(1111111 * at), day, hospital=place)})
    settle()
    reviewer.press("F9", "1")
    assert settle()[2] == ("P0003", "2023-04-03", "c")
    reviewer.press("Alt+D", "C")
    list(reviewer.dialog.boxes.values())[-1].setFocus()
    reviewer.press("Down")
    reviewer.dialog.accept()
    assert settle()[2] == ("P0003", "2023-03-04", "c")


def test_an_addendum_joins_the_open_report(reviewer, settle, headed):
    reviewer.add(first=headed("pathology", more="Accession: S23-1001"))
    reviewer.add(later="ADDENDUM\nMRN: 0001234    Accession: S23-1001\n\nHER2 by in situ hybridisation: amplified.")
    settle()
    assert names(reviewer) == ["first"]
    assert reviewer.field("her2").value == "positive"
    assert "As an addendum, later joined first." in reviewer.workspace.banner.message.text()


def test_someone_who_may_only_read_sees_the_questions_and_cannot_answer(reviewer, settle, headed):
    reviewer.add(batch="\f".join([headed("pathology"), headed("pathology", **BEA)]))
    settle()
    path = reviewer.workspace.study.path
    reviewer.press("Ctrl+W")
    with closing(Study(path, "Dr Okafor", Vectors())):
        reviewer.press("Return", "Return")
        reviewer.until(lambda: reviewer.workspace and not reviewer.dialog)
        settle()
        reviewer.press("F9")
        settle()
        card = reviewer.workspace.linking.view.card
        assert card.text.text() == "batch seems to hold 2 reports."
        assert not any(button.isEnabled() for button in (*card.answers, card.other, card.join, card.all))
        reviewer.press("1")
        assert not reviewer.workspace.linking.links.is_changing
        assert not reviewer.messages


def test_the_view_does_not_call_a_study_unlinked_while_it_is_being_updated(reviewer, settle):
    settle()
    view, release = reviewer.workspace.linking.view, Event()
    reviewer.workspace.tasks.updating.start(lambda _: release.wait(20))
    reviewer.press("F9")
    said = view.operations.when_empty
    release.set()
    settle()
    assert said.startswith("Reports are being linked")
    assert view.operations.when_empty == "No report is linked to a patient yet."
