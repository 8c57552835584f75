import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from abstractor.exchange.records import Status
from abstractor.study.tables.history import EmptyReason
from abstractor.ui.widgets.status_styles import StatusStyle, style_of

SIZE = "tumour_size_mm"


@pytest.fixture(autouse=True)
def two_reports(reviewer, report_text):
    reviewer.add(a=report_text, b=report_text + "Histologic grade: 3\n")


def test_enter_accepts_and_moves_on(reviewer):
    first, second = reviewer.workspace.navigator.row.in_order[:2]
    reviewer.press("Return")
    assert reviewer.field(first.field.key).status is Status.ACCEPTED
    assert reviewer.state.field == second.field


def test_a_held_digit_decides_only_one_field(reviewer):
    reviewer.go_to("side")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_1, Qt.KeyboardModifier.NoModifier, "1", autorep=True)
    QApplication.sendEvent(reviewer.workspace.fields.list, held)
    assert reviewer.state.decision is None
    assert reviewer.state.field.key == "side"


def test_the_last_enter_of_a_report_does_not_run_into_the_next(reviewer):
    reviewer.enter_until_bulk()
    reviewer.press("Return")
    assert reviewer.review.name == "a"
    assert reviewer.workspace.fields.finished.isVisible()
    reviewer.press("Return")
    assert (reviewer.review.name, reviewer.state.decision) == ("b", None)


def test_digits_gather_several_choices(reviewer):
    reviewer.go_to("dcis_patterns")
    first, _, third = reviewer.state.field.choices[:3]
    reviewer.type("3212")
    reviewer.press("Return")
    assert reviewer.field("dcis_patterns").value == f"{first.key}|{third.key}"


def test_a_click_picks_a_choice_once(reviewer, qtbot):
    reviewer.go_to("histologic_grade")
    chips = reviewer.workspace.fields.card.choices
    qtbot.mouseClick(chips, Qt.MouseButton.LeftButton, pos=chips.places(chips.width())[0].center())
    assert reviewer.field("histologic_grade").value == "1"


def test_a_value_that_cannot_be_read_is_explained_and_kept_for_mending(reviewer):
    card = reviewer.workspace.fields.card
    reviewer.go_to(SIZE)
    reviewer.type("12 kg")
    reviewer.press("Return")
    assert "length" in card.problem.text()
    reviewer.press("Down")
    assert (reviewer.state.field.key, reviewer.state.decision, card.editor.text()) == (SIZE, None, "12 kg")
    reviewer.press("Esc", "Return")
    assert reviewer.field(SIZE).value == "22"


@pytest.mark.parametrize(
    ("key", "reason"), [("Del", EmptyReason.NOT_STATED), *((f"Ctrl+{n}", r) for n, r in enumerate(EmptyReason, 1))]
)
def test_a_key_gives_the_reason_for_an_empty_value(reviewer, key, reason):
    reviewer.go_to(SIZE)
    reviewer.press(key)
    assert (reviewer.field(SIZE).value, reviewer.field(SIZE).decision.empty_reason) == ("", reason)


def test_tab_finds_a_marked_field_with_its_reason_rule_and_rival(reviewer):
    reviewer.press("PgDown")
    for _ in reviewer.workspace.navigator.row.fields:
        if reviewer.state.field.key != "histologic_grade":
            reviewer.press("Tab")
            assert style_of(reviewer.state) is StatusStyle.MARKED
    card, suggestion = reviewer.workspace.fields.card, reviewer.state.suggestion
    assert str(suggestion.reasons_to_check[0]) in card.reasons.text()
    assert str(suggestion.rule) in card.account.text()
    assert card.rivals.isVisible()
    reviewer.press("Alt+1")
    assert {suggestion.value, reviewer.field("histologic_grade").value} == {"2", "3"}


def test_undo_goes_back_to_the_report_and_field(reviewer):
    reviewer.go_to(SIZE)
    reviewer.press("Return", "PgDown", "Ctrl+Z")
    assert (reviewer.review.name, reviewer.workspace.list.current.name) == ("a", "a")
    assert (reviewer.state.field.key, reviewer.state.decision) == (SIZE, None)


def test_a_side_is_added_reached_removed_and_brought_back(reviewer):
    reviewer.press("Ctrl+B", "Return")
    assert [row.side for row in reviewer.review.rows] == ["left", "right"]
    assert reviewer.workspace.fields.tabs.currentIndex() == 1
    reviewer.press("Left", "Ctrl+Shift+B")
    assert [row.side for row in reviewer.review.rows] == ["right"]
    reviewer.press("Ctrl+Z")
    assert reviewer.workspace.fields.tabs.count() == 2


def test_an_empty_side_is_refused_in_place(reviewer):
    reviewer.go_to("side")
    reviewer.press("Del")
    assert "cannot be empty" in reviewer.workspace.fields.card.problem.text()
    assert reviewer.state.decision is None


def test_a_restart_resumes_the_report_in_hand_at_its_first_open_field(reviewer):
    reviewer.press("PgDown", "Return", "Return")
    position = reviewer.workspace.navigator.position
    reviewer.restart()
    assert (reviewer.review.name, reviewer.workspace.navigator.position) == ("b", position)


def test_enter_in_the_text_decides_nothing(reviewer):
    reviewer.press("Ctrl+T", "Return", "Del", "Esc")
    assert not any(state.decision for state in reviewer.workspace.navigator.row.fields.values())


def test_every_state_has_a_shape_of_its_own(reviewer):
    def outline(look):
        return bytes(look.icon(reviewer.theme.colours).pixmap(32).toImage().createAlphaMask().constBits())

    assert len({outline(look) for look in StatusStyle}) == len(StatusStyle)
