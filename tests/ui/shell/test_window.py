import getpass
from collections import Counter
from pathlib import PurePath

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPushButton,
    QWidget,
)

from abstractor.exchange.records import ExportOptions
from abstractor.reading.page import Page
from abstractor.study.study import Study
from abstractor.ui.shell import window as window_module
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.theme import DARK, LIGHT

KIDNEY = "Kidney, nephrectomy: clear cell renal cell carcinoma.\nTumour size: 61 mm\n"


def test_reports_that_no_codebook_fits_get_one_together(reviewer):
    reviewer.add(a=KIDNEY, b=KIDNEY + "Second")
    assert reviewer.workspace.fields.untyped.isVisible()
    reviewer.press("Return")
    reviewer.type("Breast path")
    reviewer.press("Alt+A", "Return")
    reviewer.wait()
    assert reviewer.field("tumour_size_mm").value == "61"
    assert all(report.fields for report in reviewer.workspace.list.reports.reports)
    reviewer.press("Return")
    assert reviewer.field("side").decision


def test_a_wrong_type_is_changed_to_a_codebook_from_a_file(reviewer, report_text, tmp_path):
    reviewer.add(a=report_text + "Weight: 41 g\n")
    codebook = tmp_path / "own.yaml"
    reviewer.press("Ctrl+K")
    codebook.write_text("name: weights")
    reviewer.dialog.add_file(codebook)
    assert "own.yaml" in reviewer.dialog.problem.text()
    codebook.write_text(
        "{name: weights, title: Weights, fields: [{key: w, label: W, kind: number, unit: g, signposts: [weight]}]}"
    )
    reviewer.dialog.add_file(codebook)
    reviewer.press("Return")
    assert reviewer.field("w").value == "41"
    assert not reviewer.window.commands[Command.ADD_SIDE].isEnabled()


def test_a_second_drop_of_a_file_says_so(reviewer, report_text):
    for _ in range(2):
        reviewer.add(a=report_text)
    assert "Already in the study: a.txt" in reviewer.workspace.banner.message.text()
    assert len(reviewer.workspace.list.reports.entries) == 1


def test_a_report_added_by_mistake_is_removed_after_a_question(reviewer):
    reviewer.add(a=KIDNEY)
    reviewer.window.commands[Command.REMOVE].trigger()
    reviewer.press("Return")
    assert reviewer.workspace.notice.heading.text() == "Drop reports here"
    assert reviewer.workspace.study.summaries() == []


def test_an_export_replaces_a_file_only_when_told_twice(reviewer, report_text, tmp_path):
    reviewer.add(a=report_text)
    (tmp_path / "out.csv").write_text("earlier work")
    reviewer.press("Ctrl+E")
    reviewer.type("out.csv")
    reviewer.press("Alt+O", "Return")
    assert "exists" in reviewer.dialog.problem.text()
    assert (tmp_path / "out.csv").read_text() == "earlier work"
    reviewer.press("Return")
    reviewer.wait()
    header, row = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert "tumour_size_mm" in header
    assert "22" not in row.split(",")  # nobody reviewed it


def test_the_window_stays_until_an_export_is_written(reviewer, report_text, tmp_path):
    reviewer.add(a=report_text)
    reviewer.workspace.tasks.export(tmp_path / "out.xlsx", ExportOptions())
    assert not reviewer.window.close()
    assert "still being written" in reviewer.messages[0]
    reviewer.wait()
    assert (tmp_path / "out.xlsx").exists()


def test_the_reviewer_is_the_login_until_changed(reviewer, report_text):
    reviewer.add(a=report_text)
    reviewer.go_to("side")
    reviewer.press("Return")
    assert reviewer.field("side").decision.reviewer == getpass.getuser()
    reviewer.window.commands[Command.REVIEWER].trigger()
    reviewer.type("second reader")
    reviewer.press("Return")
    reviewer.restart()
    key = reviewer.state.field.key
    reviewer.press("Return")
    assert reviewer.field(key).decision.reviewer == "second reader"


def test_a_closed_study_is_offered_again_and_its_commands_sleep_meanwhile(reviewer, report_text):
    reviewer.add(a=report_text)
    reviewer.press("Ctrl+W", "Ctrl+Z")
    assert not reviewer.window.commands[Command.EXPORT].isEnabled()
    buttons = reviewer.window.centralWidget().findChildren(QPushButton)
    next(button for button in buttons if button.text().startswith("Study")).click()
    reviewer.press("Return")
    assert reviewer.workspace.list.current.settled == 1


def test_a_drop_with_no_study_open_asks_where_to_make_one(reviewer, report_text, tmp_path, monkeypatch):
    reviewer.press("Ctrl+W")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "Trial 1.2"), ""))
    (tmp_path / "a.txt").write_text(report_text)
    reviewer.drop(tmp_path / "a.txt", wait=False)
    reviewer.press("Return")  # no passphrase
    reviewer.wait()
    assert (reviewer.workspace.study.path.name, reviewer.review.name) == ("Trial 1.2.abstractor", "a")


def test_a_study_that_will_not_open_leaves_the_open_one_open(reviewer, tmp_path):
    (tmp_path / "other.abstractor").write_text("something else")
    reviewer.drop(tmp_path / "other.abstractor")
    assert "other.abstractor is not an Abstractor study" in reviewer.messages[0]
    assert reviewer.workspace.study.summaries() == []


def test_the_demo_resumes(reviewer, report_text, tmp_path, monkeypatch):
    (tmp_path / "demo.txt").write_text(report_text)
    monkeypatch.setattr(window_module, "demo_reports", lambda: [tmp_path / "demo.txt"])
    for settled in (1, 2):
        reviewer.start()
        reviewer.window.open_demo()
        reviewer.wait()
        reviewer.press("Return")
        assert [report.settled for report in reviewer.workspace.list.reports.reports] == [settled]


def test_a_fault_is_told_without_the_reports_words_and_decides_nothing(
    reviewer, report_text, errors_are_shown, monkeypatch
):
    def fail(*_):
        raise KeyError(report_text)

    reviewer.add(a=report_text)
    errors_are_shown()
    monkeypatch.setattr(Study, "_assemble", fail)
    reviewer.press("Return")
    (message,) = reviewer.messages
    assert "KeyError" in message
    assert "breast" not in message
    monkeypatch.undo()
    reviewer.restart()
    assert reviewer.field("side").decision is None


def test_names_and_report_text_are_never_markup(reviewer, report_text):
    pages = [Page(report_text.replace("Present", "<b>perhaps</b>"))]
    study = reviewer.workspace.study
    study.add_report(PurePath("<img src=x>&amp;.txt"), b"x", pages, study.codebooks()[-1])
    reviewer.restart()
    labels = reviewer.window.findChildren(QLabel)
    assert "<img src=x>&amp;" in [label.text() for label in labels]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    tip = QTextDocument()
    tip.setHtml(reviewer.workspace.list.currentIndex().data(Qt.ItemDataRole.ToolTipRole))
    assert tip.toPlainText().startswith("<img src=x>&amp;")


def test_settings_hold_nothing_of_a_report(reviewer, report_text, tmp_path):
    reviewer.add(zebulon=report_text)
    reviewer.press("Return")
    reviewer.restart()
    QSettings(str(tmp_path / "settings" / "window.ini"), QSettings.Format.IniFormat).sync()
    settings = (tmp_path / "settings" / "window.ini").read_text().lower()
    assert "study.abstractor" in settings
    assert "zebulon" not in settings


def test_the_window_fits_a_small_laptop_and_names_its_vectors(reviewer, report_text):
    reviewer.add(a=report_text)
    assert reviewer.window.minimumSizeHint().width() <= 1093  # 1366 x 768 at Windows' 125%
    assert reviewer.window.minimumSizeHint().height() <= 540
    assert "character n-grams" in reviewer.window.vectors_label.text()


def test_help_lists_every_key_and_no_key_has_two_meanings(reviewer):
    reviewer.press("F1")
    shown = " ".join(label.text() for label in reviewer.dialog.findChildren(QLabel))
    keys = Counter(key for command in Command for key in command.keys)
    assert all(key in shown and count == 1 for key, count in keys.items())


def test_no_key_on_macos_hides_the_window_or_has_two_meanings(qapp, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "darwin")
        keys = [key.toString() for command in Command for key in command.shortcuts]
    assert len(set(keys)) == len(keys) == sum(len(command.value.keys) for command in Command)
    assert not {"Ctrl+H", "Ctrl+M"} & set(keys)


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_text_is_readable_on_every_ground(colours):
    def luminance(name):
        channels = QColor(getattr(colours, name)).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    for ink in ("text", "muted", "accent", "accepted", "corrected", "marked", "failed"):
        for ground in ("window", "surface", "selected", "marked_ground"):
            darker, lighter = sorted((luminance(ink), luminance(ground)))
            assert lighter / darker >= 4.5, (ink, ground)  # WCAG's level AA


def test_every_control_has_a_name_for_a_screen_reader(reviewer, report_text):
    reviewer.add(a=report_text)
    for widget in reviewer.window.findChildren(QWidget):
        is_part = isinstance(widget, QHeaderView) or widget.window() is not reviewer.window
        takes_keys = widget.focusPolicy() != Qt.FocusPolicy.NoFocus
        if isinstance(widget, QLineEdit | QComboBox | QAbstractScrollArea) and takes_keys and not is_part:
            assert widget.accessibleName(), widget
        elif isinstance(widget, QAbstractButton) and widget.isVisible():
            assert widget.accessibleName() or widget.text(), widget


def test_the_layout_is_remembered_even_from_another_view(reviewer, report_text):
    reviewer.add(a=report_text)
    panes = reviewer.workspace.views.splitters["panes"]
    panes.moveSplitter(330, 1)
    reviewer.press("F6")
    reviewer.restart()
    reviewer.until(lambda: abs(reviewer.workspace.reports.width() - 330) < 3)


def test_enter_twice_gives_no_report_an_arbitrary_type(reviewer):
    reviewer.add(a=KIDNEY)
    reviewer.press("Return", "Return")
    assert (reviewer.dialog, reviewer.review.codebook, reviewer.workspace.study.undo()) == (None, None, None)


def test_the_lines_of_the_types_do_not_overlap(reviewer):
    reviewer.add(a=KIDNEY)
    reviewer.press("Ctrl+K")
    types = reviewer.dialog.types
    assert {types.visualItemRect(types.item(at)).height() for at in range(types.count())} == {types.sizeHintForRow(0)}


def test_a_type_comes_from_a_redcap_dictionary_with_many_long_names(reviewer, tmp_path):
    rows = [f"q{n},yesno,Question {n} {'that goes on and on ' * 8}" for n in range(90)]
    (dictionary := tmp_path / "survey.csv").write_text(
        "\n".join(["Variable / Field Name,Field Type,Field Label", "id,text,Record", *rows])
    )
    reviewer.add(a=KIDNEY)
    reviewer.press("Ctrl+K")
    reviewer.dialog.add_file(dictionary)
    assert "id names the records" in reviewer.dialog.text.toPlainText()
    reviewer.dialog.accept()
    reviewer.press("Return")
    empty = reviewer.workspace.fields.bulk.empty
    assert empty.text().endswith("more")
    assert empty.heightForWidth(empty.width()) <= empty.height()


def test_keys_for_fields_are_shown_only_where_there_are_fields(reviewer, report_text):
    def shown():
        return {chip.text for chip in reviewer.workspace.keys.chips}

    assert shown() == {"Add files", "Undo", "All keys"}
    reviewer.add(a=KIDNEY)
    assert shown() == {"Add files", "Report type", "Undo", "All keys"}
    reviewer.add(b=report_text)
    reviewer.press("PgDown")
    assert "Accept" in shown()


def test_enter_at_the_welcome_opens_the_last_study(reviewer):
    reviewer.press("Ctrl+W")
    assert reviewer.window.focusWidget().text().startswith("Study")
    reviewer.press("Return")
    assert reviewer.workspace.study.path.stem == "Study"


def test_going_to_the_next_unfinished_report_does_not_drop_typing(reviewer, report_text):
    reviewer.add(a=report_text, b=report_text + "Second")
    reviewer.go_to("tumour_size_mm")
    reviewer.type("23")
    reviewer.press("Ctrl+J", "Return")
    assert (reviewer.review.name, reviewer.field("tumour_size_mm").value) == ("a", "23")


def test_a_study_opens_with_its_current_report_in_sight(reviewer, report_text):
    reviewer.add(**{f"r{number:02}": f"{report_text}\n{number}" for number in range(25)})
    study = reviewer.workspace.study
    last = study.review(max(study.summaries(), key=lambda each: each.name).id)
    study.decide(last, last.rows[0].id, "side", "left")
    reviewer.restart()
    listed = reviewer.workspace.list
    assert reviewer.review.name == "r24"
    assert listed.viewport().rect().contains(listed.visualRect(listed.currentIndex()).center())
