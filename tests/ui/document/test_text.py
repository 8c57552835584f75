from pathlib import PurePath

from PySide6.QtCore import Qt

from abstractor.codebook.loading import load_codebook
from abstractor.reading.layers import Place
from abstractor.reading.page import Box, Method, Page, Word, unread_page
from abstractor.reasons import PageProblem
from abstractor.spans import Span
from abstractor.ui.widgets.status_styles import StatusStyle, style_of

SIZE = "tumour_size_mm"


def open_as_scanned(reviewer, *pages):
    pages = [Page(page, method=Method.SCAN) if isinstance(page, str) else page for page in pages]
    reviewer.workspace.study.add_report(PurePath("scan.pdf"), b"no image", pages, load_codebook("breast-pathology"))
    reviewer.restart()


def test_editing_extracts_again_and_leaves_decisions_alone(reviewer, report_text):
    reviewer.add(a=report_text)
    reviewer.go_to(SIZE)
    reviewer.press("Return")
    reviewer.retype("22", "27")
    assert not reviewer.workspace.document.offer.isVisible()  # a number is no misspelling
    reviewer.retype("grade: 2", "grade: 3")
    assert reviewer.field("histologic_grade").value == "3"
    assert (reviewer.field(SIZE).value, style_of(reviewer.field(SIZE))) == ("22", StatusStyle.SECOND_LOOK)
    reviewer.go_to(SIZE)
    reviewer.press("Alt+1")
    assert (reviewer.field(SIZE).value, style_of(reviewer.field(SIZE))) == ("27", StatusStyle.ACCEPTED)


def test_typing_is_saved_after_a_pause_without_moving_the_cursor(reviewer, report_text, qtbot):
    reviewer.add(a=report_text)
    reviewer.press("Ctrl+T", "Ctrl+End")
    reviewer.type("Fir")
    reviewer.until(lambda: reviewer.review.text.text.endswith("Fir"))
    reviewer.type("st")
    reviewer.restart()
    assert reviewer.review.text.text.endswith("First")


def test_unsaved_typing_stays_with_its_own_report(reviewer, report_text):
    reviewer.add(a=report_text, b=report_text + "Second")
    reviewer.press("Ctrl+T", "Ctrl+End")
    reviewer.type("Note")
    reviewer.press("Ctrl+J")
    assert reviewer.review.text.text.endswith("Second")
    reviewer.press("PgUp")
    assert reviewer.review.text.text.endswith("Note")


def test_evidence_and_edits_keep_their_place_after_page_breaks_and_wide_characters(reviewer, report_text):
    reviewer.add(a="Cover \U0001f4c4\U0001f4c4\u00a0sheet\n\f" + report_text)
    reviewer.retype("22", "27")
    reviewer.go_to(SIZE)
    (lit, *_) = reviewer.workspace.document.text.extraSelections()
    assert lit.cursor.selectedText().endswith("27 mm")
    assert [(edit.page, edit.text) for edit in reviewer.review.text.edits] == [(1, "27")]


def test_a_page_break_cannot_be_typed_away(reviewer, report_text):
    reviewer.add(a="Cover\f" + report_text)
    reviewer.press("Ctrl+T", "Ctrl+Home", "End", "Del", "Esc")
    assert reviewer.review.text.text == "Cover\f" + report_text
    assert reviewer.workspace.document.text.toPlainText() == "Cover\n" + report_text


def test_page_breaks_keep_their_place_through_new_lines_and_undo(reviewer):
    reviewer.add(a="Cover\fSecond\fThird")
    reviewer.press(
        "Ctrl+T", "Ctrl+A", "Del", "Ctrl+Z", "Ctrl+End", "Home", "Return", "Up", "Up", "Right", "Return", "Esc"
    )
    assert reviewer.review.text.text == "Cover\fS\necond\f\nThird"


def test_an_automatic_correction_shows_what_was_read_and_is_undone(reviewer, report_text):
    open_as_scanned(reviewer, "DC1S: present\n" + report_text)
    text = reviewer.workspace.document.text
    reviewer.press("Ctrl+T", "Ctrl+Home", "Right")
    assert "DCIS" in [mark.cursor.selectedText() for mark in text.extraSelections()]
    assert "read as “DC1S”" in text.explain(text.cursorRect().center())
    reviewer.press("Ctrl+U")
    assert text.toPlainText().startswith("DC1S")


def test_a_fix_is_offered_remembered_listed_and_forgotten(reviewer, report_text):
    garbled = report_text.replace("Present", "Pxesxnt")
    open_as_scanned(reviewer, garbled)
    study = reviewer.workspace.study
    other = study.add_report(PurePath("z.pdf"), b"other", reviewer.review.text.pages, reviewer.review.codebook)
    reviewer.retype("Pxesxnt", "Present")
    assert "“Pxesxnt” to “Present”" in reviewer.workspace.document.offer.message.text()
    reviewer.press("Ctrl+R")
    reviewer.wait()
    reviewer.press("PgDown")
    assert reviewer.review.report_id == other.report_id
    assert reviewer.field("lymphovascular_invasion").value == "present"
    reviewer.press("Ctrl+Shift+L")
    reviewer.dialog.remove_button.click()
    assert "Pxesxnt" in reviewer.workspace.document.text.toPlainText()


def test_the_scan_follows_the_cursor_and_a_click_on_it_finds_the_word(reviewer, qtbot):
    text = "Left breast\nfoot"
    words = Word(Span(0, 4), Box(0.1, 0.05, 0.2, 0.07)), Word(Span(12, 16), Box(0.1, 0.9, 0.2, 0.92))
    open_as_scanned(reviewer, Page(text, words, Method.SCAN))
    scan, foot = reviewer.workspace.document.scan, Place(0, words[1].box)
    assert scan.place_in_view(foot).top() > scan.height()
    reviewer.press("Ctrl+T", "Ctrl+End")
    assert scan.place_in_view(foot).bottom() < scan.height()
    reviewer.press("Esc")
    qtbot.mouseClick(scan.viewport(), Qt.MouseButton.LeftButton, pos=scan.place_in_view(foot).center().toPoint())
    reviewer.type("bare")
    reviewer.press("Esc")
    assert reviewer.review.text.text == "Left breast\nbarefoot"


def test_an_unread_page_is_shown_as_such(reviewer, report_text):
    open_as_scanned(reviewer, report_text, unread_page(PageProblem.DAMAGED()))
    problems = reviewer.workspace.document.problems
    assert problems.isVisible()
    assert "Page 2 could not be read: it is damaged" in problems.message.text()
    assert style_of(reviewer.field("her2")) is StatusStyle.MARKED
