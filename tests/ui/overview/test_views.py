import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.exchange.records import Status
from abstractor.ui.widgets.commands import Command

SIZE = "tumour_size_mm"


@pytest.fixture(autouse=True)
def three_reports(reviewer, report_text):
    reviewer.add(**{name: report_text.replace("22", size) for name, size in {"a": "22", "b": "100", "c": "9"}.items()})


@pytest.fixture
def views(reviewer):
    return reviewer.workspace.views


def choose(box, text):
    box.setCurrentText(text)
    assert box.currentText() == text
    box.activated.emit(box.currentIndex())


def test_one_field_is_reviewed_across_reports(reviewer, views):
    reviewer.go_to(SIZE)
    reviewer.press("F6")
    reviewer.until(lambda: views.field_view.model.lines)
    line = views.field_view.model.lines[1]
    reviewer.until(lambda: reviewer.workspace.excerpts.get((line.report_id, line.row_id, SIZE)))
    assert (
        reviewer.workspace.excerpts.get((line.report_id, line.row_id, SIZE)).quotation.strip() == "Tumour size: 100 mm"
    )
    reviewer.press("Return")
    reviewer.type("10")
    reviewer.press("Return")
    assert (reviewer.review.name, reviewer.state.field.key, views.field_view.count.text()) == (
        "c",
        SIZE,
        "1 of 3 undecided",
    )
    reviewer.press("Ctrl+Z")
    assert (views.field_view.list.currentIndex().row(), views.field_view.count.text()) == (1, "2 of 3 undecided")
    reviewer.press("Up", "Down", "Ctrl+Return", "Ctrl+B", "Esc")
    assert (views.current, reviewer.workspace.list.current.name) == (Command.VIEW_REPORT, "b")
    assert (reviewer.state.field.key, reviewer.state.decision) == (SIZE, None)
    reviewer.press("PgUp")
    assert reviewer.field(SIZE).status is Status.ACCEPTED


def test_an_empty_list_of_crops_decides_nothing(reviewer, views):
    reviewer.press("F6")
    reviewer.until(lambda: views.field_view.model.lines)
    choose(views.field_view.group, "Postponed")
    reviewer.press("Return", "1", "Esc")
    assert not any(report.settled for report in reviewer.workspace.study.summaries())
    reviewer.press("Return")
    assert reviewer.workspace.list.current.settled == 1


def test_the_table_sorts_filters_and_opens_a_cell(reviewer, views):
    table = views.table
    reviewer.press("F7")
    reviewer.until(lambda: table.model.rows)
    assert not reviewer.window.commands[Command.ACCEPT].isEnabled()
    choose(table.fields, "Tumour size")
    table.sort_button.click()
    assert [row.report for row in table.model.rows] == ["c", "a", "b"]
    table.filter.setFocus()
    reviewer.type(">10")
    assert ([row.report for row in table.model.rows], table.count.text()) == (["a", "b"], "2 of 3 rows")
    reviewer.press("Return", "Down", "Return")
    assert (reviewer.review.name, reviewer.state.field.key, reviewer.state.decision) == ("b", SIZE, None)
    reviewer.type("5")
    reviewer.press("Return", "F7")
    reviewer.until(lambda: [row.report for row in table.model.rows] == ["a"])
    table.filters.clicked.emit(0)
    choose(table.group, "Corrected")
    assert [row.report for row in table.model.rows] == ["b"]


def test_search_opens_a_report_at_the_words(reviewer, views):
    reviewer.press("Ctrl+Shift+F")
    reviewer.type("size: 9")
    reviewer.until(lambda: views.search.is_current)
    assert views.search.count.text() == "1 report"
    reviewer.press("Return")
    assert reviewer.review.name == "c"
    assert reviewer.workspace.document.text.textCursor().selectedText() == "size: 9"


def test_progress_tells_what_is_left_and_leads_there(reviewer, views):
    reviewer.press("PgDown")
    reviewer.go_to("side")
    reviewer.press("Space", "PgDown", "F8")
    reviewer.until(views.progress.model.rowCount)
    assert views.progress.heading.text() == "0 of 3 reports done"
    assert "1 field postponed" in views.progress.left.text()
    assert [views.progress.model.item(0, column).text() for column in range(3)] == ["3", "", "1"]
    reviewer.press("Right", "Right", "Return")
    reviewer.until(lambda: views.field_view.model.lines)
    assert [line.report for line in views.field_view.model.lines] == ["b"]
    reviewer.press("Return")
    assert (reviewer.review.name, reviewer.field("side").is_settled) == ("b", True)


def test_every_view_opens_in_an_empty_study(reviewer, tmp_path):
    reviewer.window.open_study(tmp_path / "Empty.abstractor", create=True)
    reviewer.press("F6", "F7", "Return", "F8", "Return", "Ctrl+Shift+F", "Return", "Esc", "Ctrl+F", "Ctrl+D", "Ctrl+]")
    assert reviewer.workspace.notice.isVisible()


def test_the_table_says_when_reports_are_not_yet_up_to_date(reviewer, views):
    study = reviewer.workspace.study
    study.set_codebook(study.reports_of("breast-pathology")[1:], load_codebook("breast-operative"))
    reviewer.press("F7")
    reviewer.until(lambda: views.table.model.rows)
    assert views.table.count.text() == "1 of 1 rows  ·  2 reports not yet up to date"
