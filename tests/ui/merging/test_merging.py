from datetime import datetime

import openpyxl
import pytest
from PySide6.QtWidgets import QFileDialog

from abstractor.cli import main
from abstractor.linking.cohort import Member
from abstractor.study.patients.links import keep_cohort
from abstractor.study.tables.history import EmptyReason
from abstractor.ui.merging.mapping_dialog import MappingDialog
from abstractor.ui.merging.preview_dialog import PreviewDialog

HEADINGS = ["Study ID", "Side", "Tumor size", "LVI", "Remarks"]
PATIENTS = {"S001": "0048213", "S002": "7790564"}
HEADER = "MRN: {}\nDate of surgery: 25 March 2024\n"


@pytest.fixture
def registry(reviewer, report_text, monkeypatch):
    """Two reports, reviewed in full. The first is in the registry, whose 1 means right."""
    reviewer.add(**{name: HEADER.format(mrn) + report_text for name, mrn in PATIENTS.items()})
    study = reviewer.workspace.study
    keep_cohort(study, [Member(name, mrn, ()) for name, mrn in PATIENTS.items()])
    for summary in study.summaries():
        review = study.review(summary.id)
        for key, state in review.rows[0].fields.items():
            if state.value:
                review = study.decide(review, review.rows[0].id, key, state.value)
    path = reviewer.folder / "registry.xlsx"
    save(path, HEADINGS, ["S000", 1, 0.8, "No"], ["S001", 2, 2.5, None, datetime(2020, 1, 1)])
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    return path


def save(path, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def rows_of(path):
    return [list(row[:4]) for row in openpyxl.load_workbook(path).active.values][2:]


def opens(reviewer, kind):
    reviewer.until(lambda: isinstance(reviewer.dialog, kind))
    return reviewer.dialog


def map_columns(reviewer):
    reviewer.press("Ctrl+Shift+E")
    dialog = opens(reviewer, MappingDialog)
    reviewer.press("Return")
    assert dialog.problem.text() == "Give the code that “Side” has for each side."
    reviewer.press("Tab", "Tab", "Tab", "2", "Tab", "1")
    assert dialog.links[1].codes == {"left": "2", "right": "1"}
    dialog.table.setFocus()
    reviewer.press("Down", "Alt+N", "Down", "Down", "Return")
    return opens(reviewer, PreviewDialog)


def write_as(reviewer, name):
    reviewer.press("Alt+S", "Ctrl+A")
    reviewer.type(name)
    reviewer.press("Return")
    reviewer.wait()
    return reviewer.folder / f"{name}.xlsx"


def test_a_registry_is_mapped_once_and_merged_from_the_keyboard(reviewer, registry, capsys):
    original = registry.read_bytes()
    dialog = map_columns(reviewer)
    assert "New rows: 1. Empty cells filled: 1. Conflicts kept: 1." in dialog.summary.text()
    write_as(reviewer, "registry")
    assert "never changed" in dialog.problem.text()
    assert rows_of(write_as(reviewer, "kept")) == [["S001", 2, 2.5, "Yes"], ["S002", 2, 2.2, "Yes"]]
    assert "1 new row and 1 changed cell" in reviewer.workspace.context.banner.message.text()

    reviewer.restart()
    reviewer.press("Ctrl+Shift+E")
    opens(reviewer, PreviewDialog)
    reviewer.press("Ctrl+A", "Alt+U")
    assert rows_of(write_as(reviewer, "replaced"))[0] == ["S001", 2, 2.2, "Yes"]
    assert registry.read_bytes() == original

    study = str(reviewer.workspace.study.path)  # which the window still has
    assert main(["merge", study, str(reviewer.folder / "kept.xlsx"), "--preview"]) == 0
    printed = capsys.readouterr().out
    assert "New rows: 0. Empty cells filled: 0." in printed
    assert "Tumor size\t2.5\t2.2\tKept" in printed


def test_a_row_in_doubt_is_settled_in_the_preview(reviewer, registry):
    save(registry, HEADINGS, ["S000", 1, 0.8, "No"], ["S-1", 2])
    dialog = map_columns(reviewer)
    assert "Rows in doubt, left out: 1." in dialog.summary.text()
    reviewer.press("Alt+I", "Down")
    reviewer.wait()
    assert rows_of(write_as(reviewer, "copy")) == [["S-1", 2, 2.2, "Yes"], ["S002", 2, 2.2, "Yes"]]


def test_a_renamed_column_is_asked_about(reviewer, registry):
    map_columns(reviewer)
    reviewer.press("Esc")
    save(registry, [*HEADINGS[:3], "Vessels", "Remarks"])
    reviewer.press("Ctrl+Shift+E")
    assert opens(reviewer, MappingDialog).questions.text() == "The column “LVI” is gone. Is “Vessels” the same?"


def test_the_command_uses_a_proposed_mapping_only_when_told_to(reviewer, registry, capsys):
    save(registry, HEADINGS, ["S000", "R", 0.8, "No"])
    copy = reviewer.folder / "copy.xlsx"
    command = ["merge", str(reviewer.workspace.study.path), str(registry), "-o", str(copy)]
    reviewer.quit()
    assert main(command) == 1
    assert "B Side: Side. key. Left = L; Right = R" in capsys.readouterr().err
    assert not copy.exists()
    assert main([*command, "--accept-mapping"]) == 0
    assert "Tumor size\tThe unit is not chosen." in capsys.readouterr().out
    assert rows_of(copy) == [["S001", "L", None, "Yes"], ["S002", "L", None, "Yes"]]
    assert main(command) == 1
    assert "copy.xlsx exists" in capsys.readouterr().err
    assert main([*command, "--overwrite"]) == 0


def test_a_column_that_could_take_several_fields_offers_each_with_a_key(reviewer, registry):
    save(registry, ["Study ID", "Grade"], ["S000", 2])
    reviewer.press("Ctrl+Shift+E")
    dialog = opens(reviewer, MappingDialog)
    dialog.table.selectRow(1)
    assert not dialog.links[1].source
    reviewer.press("Alt+1")
    reviewer.until(lambda: dialog.links[1].source)
    assert dialog.editor.source.currentText().startswith("Histologic grade")


def test_a_withdrawn_value_is_cleared_from_the_keyboard(reviewer, registry):
    map_columns(reviewer)
    write_as(reviewer, "first").replace(registry)
    study = reviewer.workspace.study
    for summary in study.summaries():
        review = study.review(summary.id)
        study.decide(review, review.rows[0].id, "lymphovascular_invasion", "", EmptyReason.NOT_STATED)
    reviewer.press("Ctrl+Shift+E")
    dialog = opens(reviewer, PreviewDialog)
    reviewer.press("Ctrl+Tab", "Ctrl+Tab")
    reviewer.press("Alt+L")
    assert "Withdrawn values kept: 1. Withdrawn values cleared: 1." in dialog.summary.text()
    assert [row[3] for row in rows_of(write_as(reviewer, "cleared"))] == [None, "Yes"]
    assert "still holds 1 withdrawn value" in reviewer.workspace.context.banner.message.text()


def test_group_headings_are_shown(reviewer, registry):
    save(registry, [None, "Core biopsy", "Excision"], ["Study ID", "Histologic grade", "Histologic grade"])
    reviewer.press("Ctrl+Shift+E")
    dialog = opens(reviewer, MappingDialog)
    reviewer.press("Down")
    assert dialog.table.model().index(1, 0).data() == "B: Core biopsy ▸ Histologic grade"
    assert [bool(link.source) for link in dialog.links] == [True, False, True]
