import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog

from abstractor.codebook.loading import load_codebook, parse_codebook
from abstractor.extraction.concepts.diagram import CONCEPT, LABEL, MENTION, Light
from abstractor.ui.widgets.commands import Command

POLYP = "Sigma, biopsia 🔬: adenoma tubulare con displasia lieve. Non si osserva carcinoma."
MISSPELT = "Colon: mucosa with ulcerated adenocarcinma."


def explain(reviewer):
    reviewer.press("Ctrl+Shift+X")
    reviewer.until(lambda: reviewer.dialog)
    return reviewer.dialog


def decide(reviewer, key, value):
    reviewer.go_to(key)
    reviewer.workspace.navigator.decide(value)


def lit_words(dialog):
    return [selection.cursor.selectedText() for selection in dialog.text.extraSelections()[-len(dialog.text.lit) :]]


def test_arrow_keys_follow_a_mention_to_its_label_and_light_its_words(reviewer):
    reviewer.add(polyp=POLYP)
    dialog = explain(reviewer)
    reviewer.press("Down", "Down", "Right", "Right", "Right")
    assert dialog.flow.current == (LABEL, "low_grade_dysplasia")
    assert lit_words(dialog) == ["displasia", "lieve"]
    denied = dialog.flow.diagram.nodes[MENTION, "carcinoma denied"]
    assert (denied.light, denied.note) == (Light.DROPPED, "Denied")
    assert (LABEL, "cancer") not in dialog.flow.diagram.nodes
    reviewer.press("Alt+R")
    assert dialog.flow.diagram.nodes[LABEL, "cancer"].light is Light.IDLE
    assert dialog.flow.diagram.nodes[LABEL, "low_grade_dysplasia"].light is Light.LIT


def test_a_click_in_the_text_finds_its_mention(reviewer):
    reviewer.add(polyp=POLYP)
    dialog = explain(reviewer)
    cursor = QTextCursor(dialog.text.document())
    cursor.setPosition(POLYP.index("tubulare") + 3)
    point = dialog.text.cursorRect(cursor).center()
    reviewer.qtbot.mouseClick(dialog.text.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert dialog.flow.diagram.nodes[dialog.flow.current].title == "adenoma tubulare"


def test_a_corrected_concept_reaches_the_labels_the_flow_and_the_graph(reviewer):
    reviewer.add(polyp=POLYP)
    decide(reviewer, "diagnoses", "high_grade_dysplasia|tubular_adenoma")
    assert reviewer.field("labels").value == "high_grade_dysplasia"
    dialog = explain(reviewer)
    nodes = dialog.flow.diagram.nodes
    assert nodes[CONCEPT, "mild_dysplasia"].note == "Removed by a reviewer"
    assert nodes[CONCEPT, "high_grade_dysplasia"].note == "Added by a reviewer"
    titles = {node.title for node in dialog.graph.diagram.nodes.values()}
    assert titles == {"polyp", "Sigmoid colon", "Biopsy", "Colon tubular adenoma", "High grade dysplasia"}


def test_a_report_without_concepts_is_not_explained(reviewer, report_text):
    reviewer.add(breast=report_text)
    reviewer.press("Ctrl+Shift+X")
    assert not reviewer.dialog


@pytest.mark.parametrize(("keys", "name"), [((), "out.ttl"), (("Down", "Down"), "out.csv")])
def test_concepts_are_exported_from_the_window(reviewer, monkeypatch, keys, name):
    reviewer.add(polyp=POLYP)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: (str(reviewer.folder / name), ""))
    reviewer.window.commands[Command.EXPORT_CONCEPTS].trigger()
    reviewer.press(*keys, "Return")
    reviewer.wait()
    written = (reviewer.folder / name).read_text("utf-8-sig")
    if keys:
        assert next(csv.DictReader(written.splitlines()))["low_grade_dysplasia"] == "1"
    else:
        assert "obo:NCIT_C4848" in written


def test_a_graph_named_without_a_suffix_gets_the_chosen_one(reviewer, monkeypatch):
    reviewer.add(polyp=POLYP)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: (str(reviewer.folder / "graphs"), ""))
    reviewer.window.commands[Command.EXPORT_CONCEPTS].trigger()
    reviewer.press("Return")
    reviewer.wait()
    assert "obo:NCIT_C4848" in (reviewer.folder / "graphs.ttl").read_text("utf-8")


def compare(reviewer):
    reviewer.press("Alt+C")
    reviewer.until(lambda: reviewer.dialog.summary.text().startswith("The runs"))
    return reviewer.dialog.table.texts()


def test_two_thresholds_are_compared_with_both_flows(reviewer):
    reviewer.add(polyp=POLYP, misspelt=MISSPELT)
    reviewer.window.commands[Command.COMPARE_RUNS].trigger()
    dialog = reviewer.dialog
    dialog.choices[1].threshold.setValue(99)
    assert ["misspelt", "Labels", "Cancer", "Non-informative", ""] in compare(reviewer)
    reviewer.until(lambda: dialog.flows[1].diagram.nodes)
    assert [(LABEL, "cancer") in view.diagram.nodes for view in dialog.flows] == [True, False]
    reviewer.press("Alt+O")
    assert reviewer.review.name == "misspelt"
    assert reviewer.field("labels").value == "cancer"


def test_two_versions_are_scored_against_the_reviewer(reviewer):
    reviewer.add(polyp=POLYP)
    decide(reviewer, "labels", "low_grade_dysplasia")
    source = load_codebook("colon-concepts").source.replace("version: 1", "version: 2").replace("(lieve|", "(")
    reviewer.workspace.study.set_codebook([], parse_codebook(source))
    reviewer.window.commands[Command.COMPARE_RUNS].trigger()
    assert ["polyp", "Labels", "Low grade dysplasia", "Non-informative", "Low grade dysplasia"] in compare(reviewer)
    assert "Of 1 reviewed value, run A gives 1 and run B 0." in reviewer.dialog.summary.text()
