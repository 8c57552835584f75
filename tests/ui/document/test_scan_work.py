"""Pointing at evidence, finding words, and reading a page again."""

from pathlib import PurePath

from PySide6.QtCore import QPoint, Qt

from abstractor.codebook.loading import load_codebook
from abstractor.reading.page import unread_page
from abstractor.reasons import PageProblem
from abstractor.study.tables.caches.search import occurrences

SIZE = "tumour_size_mm"


def drag(reviewer, rect):
    viewport, button = reviewer.workspace.document.scan.viewport(), Qt.MouseButton.LeftButton
    reviewer.qtbot.mousePress(viewport, button, pos=rect.topLeft())
    reviewer.qtbot.mouseMove(viewport, rect.bottomRight())
    reviewer.qtbot.mouseRelease(viewport, button, pos=rect.bottomRight())


def test_found_words_become_a_value_and_its_evidence_by_keys_alone(reviewer, report_text):
    reviewer.add(a=report_text + "A ruler shows 3.1 cm, and then 3.1 CM again.\n")
    reviewer.go_to(SIZE)
    reviewer.press("Ctrl+F")
    reviewer.type("3.1 cm")
    reviewer.press("Return")
    assert reviewer.workspace.document.find_bar.count.text() == "2 of 2"
    reviewer.press("Ctrl+D")
    assert (reviewer.workspace.fields.card.editor.text(), reviewer.state.decision) == ("31", None)
    reviewer.press("Return")
    reviewer.go_to(SIZE)
    assert reviewer.state.value == "31"
    assert [span.of(reviewer.review.text.text) for span in reviewer.workspace.document.text.evidence] == ["3.1 CM"]


def test_enter_takes_a_selection_whole_and_leaves_the_text_alone(reviewer, report_text):
    reviewer.add(a=report_text + "125 mm")
    reviewer.go_to(SIZE)
    reviewer.press("Ctrl+T", "Ctrl+End", *["Shift+Left"] * 4, "Return", "Return")
    assert (reviewer.field(SIZE).value, reviewer.review.text.edits) == ("125", ())


def test_words_that_give_no_value_wait_for_one(reviewer, report_text):
    reviewer.add(a=report_text + "zebra")
    reviewer.go_to("histologic_grade")
    reviewer.press("Ctrl+T", "Ctrl+End", "Shift+Home", "Return", "Return", "Down")
    assert (reviewer.state.field.key, reviewer.state.decision) == ("histologic_grade", None)
    reviewer.type("3")
    assert reviewer.field("histologic_grade").decision.selection.words == "zebra"


def test_a_box_on_the_scan_gives_a_value_and_its_crop(reviewer, scan, report_text):
    reviewer.drop(scan("a.pdf", report_text + "A ruler shows 31 mm"))
    reviewer.go_to(SIZE)
    view, card = reviewer.workspace.document.scan, reviewer.workspace.fields.card
    reviewer.until(lambda: view.is_drawn and card.crop.excerpt)
    assert card.crop.excerpt.image
    (place,) = reviewer.review.text.places(occurrences("31 mm", reviewer.review.text.text)[0])
    drag(reviewer, view.place_in_view(place).toRect())
    reviewer.press("Return")
    assert (reviewer.field(SIZE).value, reviewer.field(SIZE).decision.selection.words) == ("31", "31 mm")

    reviewer.go_to("nodes_examined")  # as for handwriting, which has no words
    drag(reviewer, view.place_in_view(place).toRect().translated(QPoint(250, 0)))
    reviewer.type("4")
    reviewer.press("Return")
    reviewer.go_to("nodes_examined")
    assert [place.box for place in view.evidence] == [reviewer.state.decision.selection.box]


def test_an_unread_page_is_read_again_and_turned_without_losing_a_decision(reviewer, scan):
    content, pathology = scan("a.pdf").read_bytes(), load_codebook("breast-pathology")
    reviewer.workspace.study.add_report(
        PurePath("a.pdf"), content, [unread_page(PageProblem.OCR_TOO_SLOW())], pathology
    )
    reviewer.restart()
    document = reviewer.workspace.document
    reviewer.go_to("er")
    reviewer.type("1")
    document.problems.button.click()
    reviewer.until(lambda: not document.rereading.lane.is_busy)
    assert (reviewer.field(SIZE).value, reviewer.field("er").value) == ("22", "positive")
    assert not document.problems.isVisible()
    reviewer.press("Ctrl+]")
    reviewer.until(lambda: not document.rereading.lane.is_busy)
    assert reviewer.review.text.pages[0].turn == 270
    reviewer.press("Ctrl+Z")
    assert (reviewer.review.text.pages[0].turn, reviewer.field(SIZE).value) == (0, "22")
