"""Lessons and the codebook editor, through the window and its study."""

import pytest
from PySide6.QtWidgets import QLineEdit

from abstractor.ui.editing.fields import FieldsPage
from abstractor.ui.widgets.status_styles import StatusStyle, style_of

CLOCK = "tumour_clock"


@pytest.fixture
def form(report_text):
    return lambda hour: f"{report_text}Compass bearing: {hour}\n"


def teach_by_selection(reviewer):
    reviewer.go_to(CLOCK)
    reviewer.press("Ctrl+F")
    reviewer.type("4")
    reviewer.press("Ctrl+D", "Return")
    offer = reviewer.workspace.teaching.offer
    reviewer.until(lambda: offer.offered and not offer.is_busy)
    return offer


def test_a_correction_teaches_other_and_future_reports_until_it_is_undone(reviewer, form):
    reviewer.add(a=form(4), b=form(8))
    offer = teach_by_selection(reviewer)
    assert "Compass bearing" in offer.message.text()
    assert "1 other report" in offer.effect.text()
    reviewer.press("Alt+K")
    reviewer.restart()
    reviewer.add(c=form(9))
    for hour in "89":
        reviewer.press("PgDown")
        assert reviewer.field(CLOCK).value == hour
    reviewer.press("Ctrl+Z")
    assert (reviewer.field(CLOCK).value, reviewer.workspace.study.lessons()) == ("", ())


def test_a_decision_that_a_lesson_goes_against_stands_and_gets_a_second_look(reviewer, form):
    reviewer.add(a=form(4), b=form(8))
    reviewer.press("PgDown", "Ctrl+Return", "Return", "PgUp")
    teach_by_selection(reviewer)
    marked = reviewer.workspace.list.reports.reports[1].marked
    reviewer.press("Alt+K")
    assert reviewer.workspace.study.lessons() == ()  # it is shown in full first
    reviewer.dialog.accept()
    reviewer.wait()
    assert reviewer.workspace.list.reports.reports[1].marked == marked + 1
    reviewer.press("PgDown")
    assert (reviewer.field(CLOCK).value, style_of(reviewer.field(CLOCK))) == ("", StatusStyle.SECOND_LOOK)
    reviewer.press("Ctrl+Shift+L")
    reviewer.dialog.remove_button.click()
    assert style_of(reviewer.field(CLOCK)) is StatusStyle.BULK_ACCEPTED


def test_the_editor_saves_a_version_without_the_lessons_and_undo_brings_back_the_last(reviewer, form):
    reviewer.add(a=form(4), b=form(8))
    teach_by_selection(reviewer)
    reviewer.press("Alt+K", "Ctrl+Shift+K")
    reviewer.dialog.title.setFocus()
    reviewer.press("Ctrl+A")
    reviewer.type("Our form")
    reviewer.press("Ctrl+S")
    reviewer.until(lambda: not reviewer.dialog)
    reviewer.wait()
    study = reviewer.workspace.study
    _, newer = study.codebook_versions("breast-pathology")
    assert "compass bearing" not in newer.source.lower()
    assert {report.type_title for report in reviewer.workspace.list.reports.reports} == {"Our form"}
    reviewer.press("PgDown")
    assert reviewer.field(CLOCK).value == "8"
    reviewer.press("Ctrl+Z")
    assert reviewer.review.codebook.title == "Breast pathology"


def test_undoing_a_correction_withdraws_its_offer(reviewer, form):
    reviewer.add(a=form(4), b=form(8))
    offer = teach_by_selection(reviewer)
    reviewer.press("Ctrl+Z", "Alt+K")
    assert (offer.isVisible(), reviewer.workspace.study.lessons()) == (False, ())


def test_a_correction_that_is_made_again_is_offered_again(reviewer, form):
    reviewer.add(a=form(4), b=form(8))
    teach_by_selection(reviewer)
    reviewer.press("Ctrl+Z")
    assert teach_by_selection(reviewer).offered


def test_a_value_that_is_replaced_withdraws_its_offer(reviewer, form):
    reviewer.add(a=form(4), b=form(8))
    offer = teach_by_selection(reviewer)
    reviewer.go_to(CLOCK)
    reviewer.press("Ctrl+1")
    reviewer.until(lambda: not offer.is_busy)
    assert not offer.offered


def test_the_rest_in_bulk_offers_lessons_until_it_is_undone(reviewer):
    reviewer.add(a="Size of mass: measures 5 mm", b="Size of mass: 7 mm")
    field = "{key: size, label: Mass size, kind: length, unit: mm, signposts: [diameter], phrases: 'measures {length}'}"
    (codebook := reviewer.folder / "own.yaml").write_text(f"{{name: masses, title: Masses, fields: [{field}]}}")
    reviewer.press("Ctrl+K")
    reviewer.dialog.add_file(codebook)
    reviewer.press("Alt+A", "Return")
    reviewer.wait()
    reviewer.press("Return")
    assert style_of(reviewer.field("size")) is StatusStyle.BULK_ACCEPTED
    offer = reviewer.workspace.teaching.offer
    reviewer.until(lambda: offer.offered)
    assert "Size of mass" in offer.message.text()
    reviewer.press("Ctrl+Z")
    assert not offer.offered


def test_the_editor_opens_at_the_field_in_hand(reviewer, form):
    reviewer.add(a=form(4))
    reviewer.go_to(CLOCK)
    reviewer.press("Ctrl+Shift+K")
    assert reviewer.dialog.fields.list.currentItem().text() == "Clock position"
    reviewer.press("Esc")


def test_the_word_that_no_report_has_a_new_type_goes_once_one_has(reviewer, form):
    reviewer.add(a=form(4))
    (codebook := reviewer.folder / "own.yaml").write_text(
        "{name: weights, title: Weights, fields: [{key: w, label: W, kind: number, signposts: [weight]}]}"
    )
    reviewer.press("Ctrl+Shift+K")
    reviewer.dialog.files.import_from([codebook])
    reviewer.until(lambda: reviewer.dialog.title.text() == "Weights")
    reviewer.press("Ctrl+S")
    assert "No report has that type" in reviewer.workspace.banner.message.text()
    reviewer.press("Ctrl+K")
    reviewer.type("Wei")
    reviewer.press("Return")
    assert reviewer.workspace.banner.isHidden()


def test_enter_does_not_discard_the_changes_to_a_codebook(reviewer, form):
    reviewer.add(a=form(4))
    reviewer.press("Ctrl+Shift+K")
    editor = reviewer.dialog
    editor.title.setFocus()
    reviewer.type("Our ")
    reviewer.press("Esc", "Return")
    assert reviewer.dialog is editor
    reviewer.press("Esc", "Alt+D")
    reviewer.until(lambda: not reviewer.dialog)


def test_saving_a_new_field_goes_to_it(reviewer, report_text):
    reviewer.add(a=f"{report_text}\nGROSS DESCRIPTION\nIt is firm. Slices taken: 9. All are grey.")
    reviewer.press("Ctrl+Shift+K")
    reviewer.dialog.findChild(FieldsPage).adder.findChild(QLineEdit).setFocus()
    reviewer.type("Slices taken")
    reviewer.press("Return", "N", "Ctrl+S")
    reviewer.until(lambda: not reviewer.dialog)
    assert (reviewer.state.field.label, reviewer.state.value) == ("Slices taken", "9")
