"""Words that a spreadsheet would run and Qt would draw, put wherever someone else's words can come in."""

import csv
import re
from contextlib import closing
from pathlib import PurePath
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QFileDialog, QLabel, QTabBar, QWidget

from abstractor.agreement.workbook import write_comparison
from abstractor.codebook.loading import load_codebook
from abstractor.exchange.codebooks.files import export_codebook
from abstractor.exchange.codebooks.source import codebook_of, settings_of
from abstractor.learning.lesson import Lesson
from abstractor.linking.cohort import Member
from abstractor.reading.page import Page
from abstractor.study.batches import Watcher
from abstractor.study.exporting.export import export_as
from abstractor.study.exporting.merging import merge_study
from abstractor.study.patients.links import keep_cohort
from abstractor.study.second_reader.comparing import compare
from abstractor.study.second_reader.samples import Draw, send_sample
from abstractor.study.second_reader.second_readings import merge_reading
from abstractor.study.second_reader.sources import Kind, Source
from abstractor.study.study import Study
from abstractor.ui.merging.preview_dialog import PreviewDialog
from abstractor.ui.second_reader.adjudication_dialog import AdjudicationDialog
from abstractor.ui.widgets.commands import Command

ODD = "=zq(1);=zq(2) <img src=zq> A&zq"
MARKUP, SHORTCUT = re.compile("<img src"), re.compile("A&zq")
SHOWN = ("title", "label", "help", "group", "unit", "message", "check", "credit", "iri", "relation")
WANT_OTHER_FILES = {"NEW_STUDY", "OPEN_STUDY", "RESTORE", "TAKE_READING", "VOCABULARY", "TRAIN"}


def odd_codebook(name):
    def spoil(part):
        for key, value in list(part.items() if isinstance(part, dict) else enumerate(part)):
            if not isinstance(value, str):
                spoil(value)
            elif key in SHOWN:
                part[key] = f"{ODD} {value}"

    settings = settings_of(load_codebook(name))
    spoil(settings)
    settings["fields"].append({"key": "remark", "label": ODD, "help": ODD, "kind": "text", "signposts": "Remark"})
    return codebook_of(settings)


@pytest.fixture
def study(reviewer, headed, tmp_path):
    study = reviewer.workspace.study
    study.reviewer = reviewer.window._preferences.reviewer = ODD
    breast, colon = odd_codebook("breast-pathology"), odd_codebook("colon-concepts")
    more = f"Remark: {ODD}\n{ODD}"
    texts = {
        "1": (breast, headed("pathology", more=more, hospital=ODD) + f"Lymphovascular invasion: Present {ODD}\n"),
        "2": (colon, headed("pathology", number="7654321", more=more) + f"Colon {ODD} polyp: tubular adenoma.\n"),
        "3": (breast, headed("pathology", name="OTHER, Bea", number="", more=more)),
    }
    first, *_ = (
        study.add_report(PurePath(f"{ODD} {name}.txt"), text.encode(), [Page(text)], codebook)
        for name, (codebook, text) in texts.items()
    )
    keep_cohort(study, [Member("=zq(1);=zq(2) <img src=zq>", "0001234"), Member("@zq(3)", "7654321")])
    row = first.rows[0].id
    first = study.decide(study.leave_note(first, row, "side", ODD), row, "remark", ODD, why=ODD)
    first = study.accept_in_bulk(first, row, with_critical=True)
    study.keep_lessons([Lesson(kind="signpost", codebook=breast.name, field="remark", words=ODD)])
    study.note_failure(PurePath(f"{ODD}.pdf"), ODD)
    send_sample(study, tmp_path / "sample.abstractor", Draw([first.report_id], 1), ODD, False, Watcher())
    with closing(Study(tmp_path / "sample.abstractor", ODD, study.vectors)) as theirs:
        review = theirs.review(1)
        theirs.decide(review, review.rows[0].id, "remark", f"{ODD} too")
    merge_reading(study, tmp_path / "sample.abstractor", Watcher())
    book = Workbook()
    book.active.title = "<img src=zq> A&zq"
    for cells in (["Study ID", "Remark", f" {ODD}"], ["S9", f" {ODD}", f" {ODD} is long enough for a report"]):
        book.active.append(cells)
    book.save(tmp_path / "A&zq.xlsx")
    return study


def test_no_output_holds_a_formula(study, tmp_path):
    (folder := tmp_path / "out").mkdir()
    for kind, suffixes in {"reports": "xc", "operations": "xc", "redcap": "c", "sharing": "xc", "labels": "c"}.items():
        for suffix in suffixes:
            path = folder / f"{kind}.{'xlsx' if suffix == 'x' else 'csv'}"
            assert export_as(kind, study, path, Watcher(), False, True, kind == "sharing").paths
    write_comparison(compare(study, Source(Kind.FIRST), Source(Kind.SECOND, ODD), Watcher()), folder / "compared.xlsx")
    export_codebook(study.codebooks_in_use()[0], folder / "codebook.xlsx")
    merge_study(study, tmp_path / "A&zq.xlsx", folder / "merged.xlsx", accept_mapping=True, unreviewed=True)

    for path in folder.glob("*.xlsx"):
        with ZipFile(path) as book:
            markup = "".join(book.read(name).decode() for name in book.namelist() if name.endswith(".xml"))
        assert "=zq(1)" in markup, path.name
        assert not re.search(r"<(?:\w+:)?(?:f|formula\d?|definedName)\b[^>]*>[^<]*zq\(", markup), path.name
    for path in folder.glob("*.csv"):
        for separator in ",;":  # which one Excel takes depends on the country
            with path.open(encoding="utf-8-sig", newline="") as file:
                cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
            assert not [cell for cell in cells if re.match(r"[=+@-]zq", cell)], path.name


def misread_texts(window):
    """Each text that Qt would take for markup or for a shortcut key."""
    for widget in window.findChildren(QWidget):
        name = f"{type(widget.parent()).__name__} > {type(widget).__name__}"
        marked, captions = [widget.toolTip()], []
        if isinstance(widget, QLabel):
            marked += [widget.text()] * (widget.textFormat() != Qt.TextFormat.PlainText)
            captions += [widget.text()] * bool(widget.buddy())
        elif isinstance(widget, QAbstractButton):
            captions.append(widget.text())
        elif isinstance(widget, QTabBar):
            captions += map(widget.tabText, range(widget.count()))
            marked += map(widget.tabToolTip, range(widget.count()))
        elif isinstance(widget, QAbstractItemView) and (model := widget.model()):
            cells = (model.index(row, column) for row in range(12) for column in range(8))
            marked += [cell.data(Qt.ItemDataRole.ToolTipRole) or "" for cell in cells if cell.isValid()]
            marked += [model.headerData(0, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole) or ""]
        captions += [action.text() for action in widget.actions() if isinstance(action, QAction)]
        yield from ((name, text) for text in marked if MARKUP.search(text))
        yield from ((name, text) for text in captions if SHORTCUT.search(text))


def test_no_part_of_the_window_takes_them_for_markup(study, reviewer, tmp_path, monkeypatch):
    reviewer.restart()
    reviewer.wait()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "A&zq.xlsx"), ""))
    for name, nothing in {
        "getOpenFileNames": ([], ""),
        "getSaveFileName": ("", ""),
        "getExistingDirectory": "",
    }.items():
        monkeypatch.setattr(QFileDialog, name, lambda *_, nothing=nothing: nothing)
    found, met, commands = set(), set(), reviewer.window.commands
    opening = [each for each in Command if each.value.text.endswith("…") or each.name.startswith("VIEW_")]
    for report_id, tried in ((1, opening), (2, [Command.EXPLAIN, Command.EDIT_CODEBOOK])):
        for command in (each for each in tried if each.name not in WANT_OTHER_FILES):
            commands[Command.VIEW_REPORT].trigger()
            reviewer.workspace.navigator.open(report_id)
            reviewer.wait()
            commands[command].trigger()
            reviewer.qtbot.wait(30)
            reviewer.wait()
            found.update(misread_texts(reviewer.window))
            if command is Command.MERGE:
                reviewer.press("Return")
                reviewer.until(lambda: isinstance(reviewer.dialog, PreviewDialog))
                found.update(misread_texts(reviewer.window))
            while dialog := reviewer.dialog or QApplication.activePopupWidget():
                met.add(type(dialog))
                dialog.hide()
                dialog.close()
    assert AdjudicationDialog in met
    assert len(met) > 20
    assert not found
    QLabel(ODD, reviewer.window)
    assert list(misread_texts(reviewer.window)) == [("Window > QLabel", ODD)]
