import pytest
from openpyxl import load_workbook
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit

from abstractor.ui.second_reader.adjudication_dialog import AdjudicationDialog
from abstractor.ui.second_reader.audit_dialogs import AuditDialog, AuditDrawDialog
from abstractor.ui.widgets.commands import Command

SIZE = "tumour_size_mm"


@pytest.fixture
def reviewed(reviewer, report_text):
    reviewer.add(one=report_text)
    reviewer.enter_until_bulk()
    reviewer.press("Return")
    return reviewer


def run(reviewer, command):
    reviewer.window.commands[command].trigger()


def choose_file(monkeypatch, path):
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))


def test_a_blind_reading_goes_out_comes_back_and_is_adjudicated(reviewed, monkeypatch):
    reviewer, home = reviewed, reviewed.workspace.study.path
    run(reviewer, Command.SEND_SAMPLE)
    reviewer.press("Return")
    assert "name" in reviewer.dialog.problem.text()
    reviewer.type("Bo")
    reviewer.press("Return")
    reviewer.until(lambda: "1 report for Bo" in reviewer.workspace.banner.message.text())

    sample = home.with_name("Study sample 1.abstractor")
    reviewer.window.open_study(sample)
    assert not any(state.value for state in reviewer.workspace.navigator.row.fields.values())
    usable = {command for command in Command if reviewer.window.commands[command].isEnabled()}
    assert {Command.ACCEPT, Command.FIND, Command.CLOSE_STUDY} <= usable
    assert all(command.value.while_blind for command in usable)
    assert not usable & {Command.EDIT_CODEBOOK, Command.LESSONS, Command.EXPLAIN, Command.MERGE, Command.COMPARE_RUNS}
    assert not type(Command.FIND.value)("&View", "A new command").while_blind
    assert not reviewer.workspace.views._buttons[Command.VIEW_PATIENTS].isEnabled()
    for key, typed in {"side": "left", "invasive_carcinoma": "present", SIZE: "25", "histologic_grade": "3"}.items():
        reviewer.go_to(key)
        reviewer.type(typed)
        reviewer.press("Return")

    reviewer.window.open_study(home)
    assert reviewer.window.commands[Command.EDIT_CODEBOOK].isEnabled()
    choose_file(monkeypatch, sample)
    run(reviewer, Command.TAKE_READING)
    reviewer.until(lambda: "finished 0 of 1 report, and begun 1" in reviewer.workspace.banner.message.text())
    run(reviewer, Command.ADJUDICATE)
    reviewer.until(lambda: isinstance(reviewer.dialog, AdjudicationDialog))
    dialog = reviewer.dialog
    assert [card.value.text() for card in dialog.evidence.cards] == ["Grade 2", "Grade 3"]
    reviewer.press("Return")
    assert "1, 2 or 3" in dialog.problem.text()
    reviewer.press("2", "Return")
    assert "reason" in dialog.problem.text()
    reviewer.type("Addendum")
    reviewer.press("Return", "3")
    reviewer.type("2.4 cm")
    reviewer.press("Tab")
    reviewer.type("Measured again")
    reviewer.press("Return")
    assert dialog.state.text().startswith("2 of 2 differences settled")
    reviewer.press("Esc")
    assert (reviewer.field("histologic_grade").value, reviewer.field(SIZE).value) == ("3", "24")


def test_a_comparison_named_without_a_suffix_replaces_no_workbook_unasked(reviewed, monkeypatch, tmp_path):
    (kept := tmp_path / "registry.xlsx").write_bytes(b"years of work")
    run(reviewed, Command.COMPARE)
    reviewed.until(lambda: reviewed.dialog.comparison)
    choose_file(monkeypatch, tmp_path / "registry")
    reviewed.dialog.save.click()
    reviewed.wait()
    assert kept.read_bytes() == b"years of work"
    assert reviewed.messages == ["registry.xlsx exists already. Give another name."]


def test_a_difference_from_a_spreadsheet_opens_its_evidence(reviewed, monkeypatch, tmp_path):
    reviewer = reviewed
    (sheet := tmp_path / "by hand.csv").write_text(f"Report;{SIZE};histologic_grade\none;23;2\nnine;1;1\n")
    run(reviewer, Command.COMPARE)
    dialog = reviewer.dialog
    reviewer.until(lambda: dialog.comparison)
    assert not dialog.scores.lines[0].differences
    reviewer.press("Return")
    assert dialog.isVisible()
    assert dialog.tabs.currentIndex() == 2
    dialog.use_spreadsheet(dialog.reference, sheet)
    reviewer.until(lambda: dialog.comparison)
    assert "no report “nine”" in dialog.notes.toPlainText()
    choose_file(monkeypatch, tmp_path / "out.xlsx")
    reviewer.press("Alt+S")
    reviewer.wait()
    assert load_workbook(tmp_path / "out.xlsx")["scores"]["E2"].value == 0.5
    reviewer.press("Alt+D")
    assert [card.value.text() for card in dialog.evidence.cards] == ["23 mm", "22 mm"]
    assert "22 mm" in "".join(mark.cursor.selectedText() for mark in dialog.evidence.text.extraSelections())
    reviewer.press("Return")
    assert reviewer.state.field.key == SIZE


def test_the_unit_of_a_spreadsheets_lengths_is_asked(reviewed, tmp_path):
    (sheet := tmp_path / "by hand.csv").write_text("Report;Tumour size;DCIS extent;histologic_grade\none;2.2;1;2\n")
    run(reviewed, Command.COMPARE)
    dialog = reviewed.dialog
    dialog.use_spreadsheet(dialog.reference, sheet)
    reviewed.until(lambda: dialog.comparison)
    assert dialog.scores.lines[0].cells == 1
    dialog.order.setFocus()
    reviewed.press("Tab", "c")
    reviewed.until(lambda: dialog.comparison)
    assert (dialog.scores.lines[0].cells, dialog.scores.lines[0].differences) == (2, 0)


def test_an_audit_is_done_from_the_keyboard_and_counted(reviewed):
    reviewer = reviewed
    run(reviewer, Command.AUDIT)
    reviewer.until(lambda: isinstance(reviewer.dialog, AuditDrawDialog))
    reviewer.press("Ctrl+A", "2", "Alt+E", "Return")
    reviewer.until(lambda: isinstance(reviewer.dialog, AuditDialog))
    reviewer.press("Return", "Ctrl+1")
    assert "Error rate: 50.0%" in reviewer.dialog.state.text()
    reviewer.press("Esc")
    run(reviewer, Command.METHODS)
    reviewer.until(lambda: reviewer.dialog and reviewer.dialog.findChild(QPlainTextEdit))
    assert "Checked: 2; wrong: 1" in reviewer.dialog.findChild(QPlainTextEdit).toPlainText()
