import pytest
from PySide6.QtWidgets import QFileDialog

from abstractor.codebook.loading import load_codebook
from abstractor.exchange.codebooks.source import codebook_of, settings_of
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors
from abstractor.ui.editing.draft import Draft, InUse
from abstractor.ui.widgets.commands import Command

TEXT = "Skin, ear, excision;\n  Keloid\n\nTonsil, left, biopsy;\n  Papilloma with erosion\n\nLip, biopsy;\n  Mucocele\n"


@pytest.fixture
def reviewer(reviewer):
    reviewer.add(report=TEXT)
    reviewer.workspace.study.set_codebook([reviewer.review.report_id], load_codebook("specimen-keywords"))
    reviewer.workspace.context.follow_study()
    reviewer.wait()
    return reviewer


def sites(reviewer):
    return [row.fields["specimen"].value for row in reviewer.review.rows]


def test_arrows_move_between_specimens(reviewer):
    met = []
    for key in ("Right", "Right", "Left", "Left", "Left"):
        reviewer.press(key)
        met.append(reviewer.field("specimen").value)
    assert met == ["Tonsil, left", "Lip", "Tonsil, left", "Skin, ear", "Lip"]


def test_a_keyword_is_typed_edited_or_selected(reviewer):
    reviewer.go_to("pathology")
    reviewer.type("Keloid; 2 scars")
    reviewer.press("Return")
    reviewer.go_to("procedure")
    reviewer.press("F2", "Home")
    reviewer.type("wide ")
    reviewer.press("Return")
    assert reviewer.review.rows[0].decided == {"pathology": "Keloid|2 scars", "procedure": "wide excision"}
    reviewer.press("Right")
    reviewer.go_to("pathology")
    reviewer.press("Ctrl+T", "Ctrl+Home")
    assert reviewer.workspace.document.text.find("Papilloma with erosion")
    reviewer.press("Ctrl+D", "Return")
    assert reviewer.review.rows[1].decided == {"pathology": "Papilloma with erosion"}


def test_a_long_text_is_on_show_whole_before_it_is_accepted(reviewer):
    reviewer.retype("excision", "wide local excision with sentinel sampling and flap reconstruction")
    reviewer.go_to("procedure")
    assert reviewer.workspace.fields.card.words.text() == reviewer.state.value
    reviewer.press("Ctrl+Return")
    glance = reviewer.workspace.fields.bulk.list
    assert glance.rowHeight(1) > 2 * glance.fontMetrics().height() > glance.rowHeight(0)


def test_a_specimen_is_added_and_removed(reviewer):
    reviewer.press("Ctrl+B")
    reviewer.type("Nose")
    reviewer.press("Return")
    assert sites(reviewer) == ["Skin, ear", "Nose", "Tonsil, left", "Lip"]
    reviewer.press("Right", "Ctrl+Shift+B")
    assert sites(reviewer) == ["Skin, ear", "Nose", "Lip"]
    reviewer.press("Ctrl+Z")
    assert sites(reviewer) == ["Skin, ear", "Nose", "Tonsil, left", "Lip"]


def test_the_editor_drops_a_concept_field_but_no_keyword(qapp):
    draft = Draft(qapp)
    draft.replace(settings_of(load_codebook("specimen-keywords")))
    draft.remove_field(3)
    with pytest.raises(InUse, match="three keywords"):
        draft.remove_field(0)
    assert not draft.problems
    (row, *_) = Extractor(codebook_of(draft.settings), Vectors()).extract(TEXT)
    assert "specimen_concept" not in row.suggestions


def test_a_vocabulary_is_loaded_and_undone(reviewer, tmp_path, monkeypatch):
    (tmp_path / "terms.csv").write_text("Code,Term\nL91,Keloid\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "terms.csv"), ""))
    reviewer.window.commands[Command.VOCABULARY].trigger()
    reviewer.until(lambda: reviewer.field("pathology_concept").value == "Keloid [L91]")
    reviewer.wait()
    reviewer.press("Ctrl+Z")
    reviewer.until(lambda: not reviewer.field("pathology_concept").value)


def test_a_key_press_rewrites_only_the_tabs_that_change(reviewer, monkeypatch):
    tabs, rewritten = reviewer.workspace.fields.tabs, set()
    rewrite = tabs.setTabText
    monkeypatch.setattr(tabs, "setTabText", lambda index, text: (rewritten.add(index), rewrite(index, text)))
    reviewer.press("Right")
    assert (rewritten, tabs.currentIndex(), tabs.isVisible()) == ({0, 1}, 1, True)
