import pytest

from abstractor.exchange.records import Status
from abstractor.ui.navigation.field_order import Step
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.status_styles import StatusStyle, style_of

SIZE = "tumour_size_mm"


@pytest.fixture(autouse=True)
def two_reports(reviewer, report_text):
    reviewer.add(a=report_text + "Histologic grade: 3\n", b=report_text)


def test_enter_goes_through_marked_then_critical_fields_then_the_rest_then_the_next_report(reviewer):
    before = reviewer.workspace.navigator.row
    met = reviewer.enter_until_bulk()
    assert met[0] == "histologic_grade"
    assert [before.fields[key].priority for key in met] == sorted(before.fields[key].priority for key in met)
    assert {"side", "nodes_positive", "er", "her2"} < set(met)
    glance = reviewer.workspace.fields.bulk
    assert f"{len(before.fields) - len(met)} fields" in glance.title.text()
    assert "Focality" in glance.empty.text()
    assert "22 mm" in "".join(span.of(reviewer.review.text.text) for span in reviewer.workspace.document.text.evidence)
    reviewer.press("Return")
    assert (reviewer.field("er").status, reviewer.field(SIZE).status) == (Status.ACCEPTED, Status.BULK_ACCEPTED)
    reviewer.press("Return")
    assert (reviewer.review.name, reviewer.workspace.reports.count.text()) == ("b", "1 of 2 done")


def test_each_side_has_its_own_bulk_step(reviewer):
    reviewer.press("PgDown", "Ctrl+B", "Return", "Left", "Home")
    reviewer.enter_until_bulk()
    reviewer.press("Return")
    assert (reviewer.review.name, reviewer.workspace.navigator.row.side) == ("b", "right")
    assert not any(state.decision for state in reviewer.workspace.navigator.row.fields.values())


def test_a_value_caught_in_the_glance_is_corrected_and_the_glance_comes_back(reviewer):
    reviewer.enter_until_bulk()
    reviewer.type("1")
    reviewer.press("Esc", "Del")
    assert reviewer.state.decision is None  # no single field is in hand
    reviewer.go_to(SIZE)
    reviewer.type("25")
    reviewer.press("Return", "Return")
    assert reviewer.workspace.navigator.is_finished
    assert reviewer.field(SIZE).status is Status.CORRECTED
    reviewer.press("Ctrl+Z")
    assert (reviewer.workspace.navigator.at, reviewer.field("nodes_examined").decision) == (Step.BULK, None)
    reviewer.press("Ctrl+Y")
    assert reviewer.field("nodes_examined").status is Status.BULK_ACCEPTED


def test_the_rest_can_be_taken_one_by_one(reviewer):
    reviewer.enter_until_bulk()
    first, second, *_ = reviewer.workspace.navigator.row.bulk()
    reviewer.press("Down", "Return")
    assert (reviewer.field(first.field.key).status, reviewer.state.field) == (Status.ACCEPTED, second.field)
    assert reviewer.workspace.navigator.at is Step.FIELD


def test_critical_fields_join_the_bulk_step_only_when_asked_each_time(reviewer):
    box = reviewer.workspace.fields.bulk.with_critical
    reviewer.press("Ctrl+Return", "Alt+C")
    reviewer.until(box.isChecked)
    reviewer.press("Return")
    assert reviewer.field("er").status is Status.BULK_ACCEPTED
    assert (reviewer.state.field.key, reviewer.state.decision) == ("histologic_grade", None)
    reviewer.press("PgDown", "Ctrl+Return", "Return")
    assert (reviewer.field("er").decision, reviewer.field(SIZE).status) == (None, Status.BULK_ACCEPTED)


def test_a_postponed_field_is_passed_over_and_offered_at_the_end(reviewer):
    reviewer.press("Space")
    assert style_of(reviewer.field("histologic_grade")) is StatusStyle.POSTPONED
    for _ in "ab":
        reviewer.enter_until_bulk()
        reviewer.press("Return", "Return")
    assert reviewer.workspace.reports.count.text() == "1 of 2 done"
    reviewer.workspace.banner.button.click()
    assert (reviewer.review.name, reviewer.state.field.key) == ("a", "histologic_grade")
    reviewer.type("3")
    assert reviewer.workspace.reports.count.text() == "2 of 2 done"


def test_a_note_is_kept_shown_and_undone(reviewer):
    reviewer.press("Ctrl+M")
    reviewer.type("Ask <b>Dr</b> 2")
    reviewer.press("Return")
    reviewer.restart()
    assert reviewer.workspace.fields.card.note.text() == "Note: Ask <b>Dr</b> 2"
    reviewer.press("Ctrl+Z")
    assert reviewer.state.note == ""


def test_a_failed_cross_check_shows_while_typing_and_takes_a_reason(reviewer):
    conflicts = reviewer.workspace.fields.card.conflicts
    reviewer.go_to("nodes_positive")
    reviewer.type("1")
    assert not conflicts.isVisible()
    reviewer.type("2")
    assert "More nodes are positive" in conflicts.text()
    reviewer.press("Return", "Return", "Esc")  # a second Enter is no reason
    assert (reviewer.state.decision, reviewer.workspace.fields.card.editor.text()) == (None, "12")
    reviewer.press("Return")
    reviewer.type("As printed")
    reviewer.press("Return")
    state = reviewer.field("nodes_positive")
    assert (state.value, state.is_settled, state.decision.override.reason) == ("12", True, "As printed")


def test_a_failed_cross_check_can_lead_to_the_other_field(reviewer):
    reviewer.go_to("nodes_positive")
    reviewer.type("12")
    reviewer.press("Return", "Alt+1")
    assert (reviewer.state.field.key, style_of(reviewer.field("nodes_positive"))) == (
        "nodes_examined",
        StatusStyle.SECOND_LOOK,
    )
    reviewer.type("30")
    reviewer.press("Return")
    assert reviewer.field("nodes_positive").is_settled
    assert reviewer.field("nodes_positive").decision.override is None


def test_undo_takes_back_a_change_of_type(reviewer):
    reviewer.press("Ctrl+K")
    reviewer.type("None")
    reviewer.press("Return")
    assert not reviewer.window.commands[Command.POSTPONE].isEnabled()
    reviewer.press("Ctrl+Z")
    assert reviewer.field(SIZE).value == "22"


def test_values_that_do_not_fit_the_glance_are_shown_before_they_are_accepted(reviewer):
    glance = reviewer.workspace.fields.bulk
    glance.list.setFixedHeight(4 * glance.fontMetrics().height())
    reviewer.enter_until_bulk()
    shown = set()
    while reviewer.workspace.navigator.at is Step.BULK:
        last = glance.list.rowAt(glance.list.viewport().height() - 1)
        shown.update(range(glance.list.rowAt(0), last + 1 or glance.list.model().rowCount()))
        reviewer.press("Return")
    assert len(shown) == glance.list.model().rowCount() > 4
