import pytest
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from abstractor.codebook.loading import parse_codebook
from abstractor.errors import AbstractorError
from abstractor.extraction.suggestion import Suggestion
from abstractor.learning.implying import Correction
from abstractor.learning.lesson import Lesson
from abstractor.learning.reports import Report
from abstractor.similarity.vectors import Vectors
from abstractor.ui.editing.changes import ChangesDialog
from abstractor.ui.teaching.lessons_dialog import LessonsDialog, Shelf
from abstractor.ui.teaching.offer import LessonOffer
from abstractor.ui.widgets.lanes import stop_lanes

CODEBOOK = parse_codebook("""
name: kidney
title: Kidney
fields:
  - {key: size, label: Size, kind: length, unit: mm, signposts: size, phrases: "measures {length}"}
  - {key: depth, label: Depth, kind: length, unit: mm}
  - key: type
    label: Type
    signposts: type
    choices: [{key: papillary, label: Papillary, code: 1}, {key: chromophobe, label: Chromophobe, code: 2}]
""")
SPAN = Lesson(kind="signpost", codebook="kidney", field="size", words="Span")
PATIENCE_MS = 30_000


@pytest.fixture
def reports():
    return [Report("one", "Span: 5 mm"), Report("two", "Span: 7 mm"), Report("three", "Size: 9 mm")]


@pytest.fixture
def kept():
    return []


@pytest.fixture
def page(qtbot, theme):
    qtbot.addWidget(page := QWidget())
    QVBoxLayout(page).addWidget(typing := QLineEdit())
    page.show()
    typing.setFocus()
    return page


@pytest.fixture
def offer(page, reports, kept):
    page.layout().addWidget(offer := LessonOffer(lambda name: reports, Vectors(), kept.extend))
    yield offer
    stop_lanes(offer)


@pytest.fixture
def decide(qtbot, offer):
    def decide(text="Span: 5 mm", key="size", suggested=""):
        offer.consider(CODEBOOK, Correction("one", text, "", key, Suggestion(suggested), "5"))
        qtbot.waitUntil(lambda: not offer.is_busy, timeout=PATIENCE_MS)

    return decide


def test_an_offer_says_what_it_changes_and_leaves_the_keyboard(page, offer, decide, kept):
    decide()
    assert "“Span” also means Size" in offer.message.text()
    assert offer.effect.text() == "Changes 1 other report."
    assert isinstance(page.focusWidget(), QLineEdit)
    assert not kept
    offer.keep_offered()
    offer.keep_offered()
    assert kept == [SPAN]
    assert offer.isHidden()


def test_a_dismissed_offer_does_not_return(offer, decide, kept):
    decide()
    offer.dismiss()
    decide()
    assert offer.isHidden()
    assert not kept


def test_a_later_offer_waits_its_turn(offer, decide, kept):
    decide()
    decide("Reach: 5 mm", "depth")
    offer.keep_offered()
    assert kept == [SPAN]
    assert [lesson.words for lesson in offer.offered] == ["Reach"]


def test_an_offer_is_withdrawn_while_it_waits_or_is_worked_out(offer, decide):
    decide()
    decide("Reach: 5 mm", "depth")
    offer.consider(CODEBOOK, Correction("one", "Stretch: 5 mm", "", "depth", Suggestion(), "5"))
    offer.withdraw(lambda correction: correction.field == "depth")
    decide()
    offer.dismiss()
    assert not offer.offered


def test_a_lesson_against_a_decision_is_shown_in_full_first(offer, decide, reports, kept):
    reports[1] = Report("two", "Span: 7 mm", {"": {"size": "8"}})
    decide()
    offer.keep_offered()
    dialog = offer.findChild(ChangesDialog)
    assert not kept
    assert dialog.table.texts() == [["two", "Size", "Empty", "7 mm", "8 mm (differs)", "Span 7 mm"]]
    dialog.accept()
    assert kept == [SPAN]


@pytest.mark.parametrize(("other", "is_offered"), [("Size of mass: 7 mm", True), ("Size: 7 mm", False)])
def test_an_accepted_value_gives_an_offer_only_if_that_helps_elsewhere(offer, decide, reports, other, is_offered):
    reports[:] = [Report("two", other)]
    decide("Size of mass: measures 5 mm", suggested="5")
    assert bool(offer.offered) == is_offered


@pytest.fixture
def fixes():
    return {}


@pytest.fixture
def open_list(page, reports, kept, fixes):
    def keep_fix(wrong, mended):
        if wrong.isdecimal():
            raise AbstractorError
        fixes[wrong] = mended

    shelf = Shelf(lambda: [CODEBOOK], kept.copy, kept.extend, kept.remove, fixes.copy, keep_fix, fixes.pop)
    yield lambda: LessonsDialog(page, shelf, lambda name: reports, Vectors())
    for dialog in page.findChildren(LessonsDialog):
        dialog.reject()


def test_lessons_are_exported_removed_and_imported_after_a_preview(qtbot, open_list, kept, fixes, tmp_path):
    kept.append(SPAN)
    fixes.update({"tumcur": "tumour", "12": "13"})
    dialog = open_list()
    dialog.export_to(tmp_path / "a.json")
    for _ in dialog.table.texts():
        dialog.remove_button.click()
    assert not (kept or fixes)
    assert "No lessons yet" in dialog.status.text()

    dialog.import_from(tmp_path / "a.json")
    preview = dialog.findChild(ChangesDialog)
    qtbot.waitUntil(lambda: preview.summary.text() == "Changes 2 reports.", timeout=PATIENCE_MS)
    assert not kept
    preview.accept()
    assert (kept, fixes) == ([SPAN], {"tumcur": "tumour"})
    assert "“12”" in dialog.status.text()


def test_a_bad_file_is_named_in_place(open_list, tmp_path):
    dialog = open_list()
    dialog.import_from(tmp_path / "none.json")
    assert "none.json cannot be read" in dialog.problem.text()


def test_tuning_proposes_a_threshold(qtbot, open_list, reports, kept):
    reports[:] = [Report(str(number), "Type: chromophobic", {"": {"type": ""}}) for number in range(5)]
    dialog = open_list()
    dialog.tune_button.click()
    qtbot.waitUntil(lambda: bool(dialog.findChild(ChangesDialog)), timeout=PATIENCE_MS)
    dialog.findChild(ChangesDialog).accept()
    assert [(lesson.field, lesson.threshold > 0.7) for lesson in kept] == [("type", True)]
