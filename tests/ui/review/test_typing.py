"""Nothing but Esc drops what was typed."""

import pytest
from PySide6.QtCore import Qt

from abstractor.ui.navigation.field_order import Step
from abstractor.ui.widgets.commands import Command

SIZE = "tumour_size_mm"


@pytest.fixture
def fields(reviewer, report_text):
    reviewer.add(a=report_text, b=report_text + "Histologic grade: 3\n")
    return reviewer.workspace.fields


@pytest.fixture
def bulk(reviewer, fields):
    """With "31" typed in the bulk list."""
    reviewer.press("Ctrl+Return")
    reviewer.type("31")
    return fields.bulk


def decisions(reviewer):
    return {key: state.value for key, state in reviewer.workspace.navigator.row.fields.items() if state.decision}


def test_typing_in_the_bulk_list_waits_for_its_field(reviewer, bulk):
    reviewer.press("Return", "Ctrl+Return", "PgDown", "Tab", "Ctrl+J", "Ctrl+1")
    assert (bulk.editor.text(), reviewer.review.name, decisions(reviewer)) == ("31", "a", {})
    for _ in bulk.states:
        reviewer.press("Down")
        if bulk.aimed_at.field.kind == "length":
            break
    key = bulk.aimed_at.field.key
    reviewer.press("Return")
    assert (reviewer.state.field.key, decisions(reviewer)) == (key, {})
    reviewer.press("Return")
    assert decisions(reviewer) == {key: "31"}
    assert not reviewer.workspace.fields.unsaved_typing()


def test_a_click_takes_it_to_that_field_and_escape_drops_it(reviewer, fields, bulk):
    line = bulk.list.model().index(1)
    key = bulk.list.model().lines[1].field.key
    reviewer.qtbot.mouseClick(bulk.list.viewport(), Qt.MouseButton.LeftButton, pos=bulk.list.visualRect(line).center())
    assert (reviewer.state.field.key, fields.card.editor.text()) == (key, "31")
    reviewer.press("Esc", "Ctrl+Return")
    reviewer.type("x")
    reviewer.press("Esc")
    assert not fields.unsaved_typing()
    assert bulk.button.isVisible()


def test_it_outlasts_other_views_another_report_and_a_refresh(reviewer, bulk):
    workspace = reviewer.workspace
    reviewer.press("F7", "Esc", "Ctrl+T", "Esc")
    workspace.navigator.study_changed.emit()
    assert bulk.editor.text() == "31"
    workspace.list.step(1)
    assert (reviewer.review.name, bulk.editor.text()) == ("b", "")
    workspace.list.step(-1)
    reviewer.window.commands[Command.ACCEPT_IN_BULK].trigger()
    assert (workspace.navigator.at, bulk.editor.text(), decisions(reviewer)) == (Step.BULK, "31", {})


def test_closing_shows_it_first(reviewer, bulk):
    reviewer.workspace.list.step(1)
    assert not reviewer.window.close()
    assert "“31”, typed in the bulk list of a" in reviewer.messages[0]
    assert (reviewer.review.name, bulk.editor.text(), bulk.editor.isVisible()) == ("a", "31", True)
    assert reviewer.window.close()


@pytest.mark.parametrize("command", [Command.REMOVE_PATIENT, Command.PASSPHRASE, Command.RESTORE])
def test_a_command_that_makes_the_views_anew_shows_it_first(reviewer, bulk, command):
    reviewer.window.commands[command].trigger()
    assert "“31”, typed in the bulk list of a" in reviewer.messages[0]
    reviewer.press("Return")
    assert (reviewer.dialog, bulk.editor.text()) == (None, "31")


def test_a_field_with_typing_is_not_accepted_in_bulk(reviewer, fields):
    key = next(state.field.key for state in reviewer.workspace.navigator.row.bulk() if state.field.kind == "length")
    reviewer.go_to(key)
    reviewer.type("7")
    fields.list.chosen.emit("side")
    reviewer.press("Ctrl+Return", "Return")
    assert (reviewer.state.field.key, fields.card.editor.text(), decisions(reviewer)) == (key, "7", {})


def test_a_value_that_was_only_put_in_the_box_is_no_typing(reviewer, fields):
    reviewer.go_to(SIZE)
    reviewer.press("F2")
    fields.list.chosen.emit("side")
    assert not fields.unsaved_typing()


def test_reading_a_page_again_asks_before_it_drops_edits(reviewer, scan):
    reviewer.drop(scan("a.pdf"))
    lane, again = reviewer.workspace.document.rereading.lane, reviewer.window.commands[Command.READ_AGAIN].trigger
    again()
    assert not reviewer.dialog
    reviewer.workspace.navigator.edit_text(reviewer.review.text.text + "Typed meanwhile")
    reviewer.until(lambda: reviewer.dialog)
    reviewer.press("Return", "Ctrl+]")
    assert reviewer.dialog
    reviewer.press("Esc")
    assert reviewer.review.text.edits
    again()
    reviewer.press("Alt+D")
    reviewer.until(lambda: not lane.is_busy)
    assert not (reviewer.dialog or reviewer.review.text.edits)
