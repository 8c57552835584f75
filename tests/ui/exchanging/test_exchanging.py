import csv

import openpyxl
import pytest

from abstractor.ui.exchanging.spreadsheet_dialog import SpreadsheetDialog
from abstractor.ui.widgets.commands import Command


@pytest.fixture
def report(reviewer, report_text):
    reviewer.add(a=report_text.replace("\n", "\nMRN: 00418273\nDate of surgery: 14 March 2023\n\n", 1))


def history(reviewer, *columns):
    return [tuple(texts[column] for column in columns) for texts in reviewer.dialog.table.texts()]


def test_a_dropped_spreadsheet_asks_for_its_columns(reviewer, report_text, tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["Case", "Study ID", "Report"], ["first", "007", report_text], ["second", "008", report_text]):
        workbook.active.append(row)
    workbook.save(tmp_path / "rows.xlsx")
    for _ in range(2):
        reviewer.drop(tmp_path / "rows.xlsx")
        reviewer.until(lambda: isinstance(reviewer.dialog, SpreadsheetDialog))
        assert reviewer.dialog.preview.toPlainText() == report_text
        reviewer.press("Tab", "Down")
        assert reviewer.dialog.columns == {"text": 2, "name": 0, "study id": 1}
        reviewer.press("Return")
        reviewer.wait()
        assert [report.name for report in reviewer.workspace.study.summaries()] == ["first", "second"]
    assert "Added 0 reports" in reviewer.workspace.banner.message.text()


def test_a_list_of_patients_is_not_taken_for_reports(reviewer, tmp_path):
    (tmp_path / "cohort.csv").write_text("study id,mrn\n1,00418273\n")
    reviewer.drop(tmp_path / "cohort.csv")
    reviewer.until(lambda: reviewer.dialog)
    reviewer.press("Return")
    assert "Cohort list" in reviewer.dialog.problem.text()


def test_a_changed_value_takes_a_reason_afterwards(reviewer, report):
    for typed in ("22", "25"):
        reviewer.go_to("tumour_size_mm")
        reviewer.type(typed)
        reviewer.press("Return")
        assert not reviewer.dialog
    reviewer.press("Alt+Y")
    reviewer.type("See the addendum")
    reviewer.press("Return")
    reviewer.go_to("tumour_size_mm")
    reviewer.press("Ctrl+H")
    assert history(reviewer, 2, 3, 4)[2:] == [("Corrected", "22 mm", "25 mm"), ("Reason given", "", "")]
    assert history(reviewer, 6)[-1] == ("See the addendum",)
    reviewer.press("Esc", "Ctrl+Z")
    assert reviewer.field("tumour_size_mm").value == "25"


def test_history_opens_from_the_field_and_table_views(reviewer, report):
    reviewer.go_to("tumour_size_mm")
    reviewer.press("F6")
    reviewer.until(lambda: reviewer.workspace.views.field_view.rows.rows)
    reviewer.press("Ctrl+H")
    assert history(reviewer, 4) == [("22 mm",)]
    reviewer.press("Esc", "F7")
    reviewer.until(lambda: reviewer.workspace.views.table.model.rows)
    reviewer.press("Right", "Ctrl+H")
    assert history(reviewer, 4) == [("2023-03-14",)]


@pytest.mark.parametrize(
    ("command", "keys", "column", "value"),
    [
        (Command.EXPORT, ["Alt+P"], "unreviewed_pathology_tumour_size_mm", "22"),
        (Command.EXPORT_REDCAP, [], "path_tumour_size_mm", ""),
        (Command.EXPORT_REDCAP, ["Alt+I"], "path_tumour_size_mm", "22"),
        (Command.EXPORT_SHARING, [], "year", "2023"),
    ],
)
def test_the_exports_of_operations(reviewer, report, tmp_path, command, keys, column, value):
    reviewer.add(stray="A letter about parking.")
    reviewer.workspace.context.commands[command].trigger()
    reviewer.type("out.csv")
    reviewer.press(*keys, "Return")
    reviewer.wait()
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.DictReader(file))[-1][column] == value
    assert "Left out: stray" in reviewer.workspace.banner.message.text()


def test_a_study_open_for_reading_offers_no_box_for_a_reason(reviewer, report, monkeypatch):
    reviewer.press("Return", "Up", "Ctrl+H")
    assert reviewer.dialog.reason.isVisible()
    reviewer.press("Esc")
    monkeypatch.setattr(reviewer.workspace.study.database, "is_read_only", True)
    reviewer.press("Ctrl+H")
    assert not reviewer.dialog.reason.isVisible()
