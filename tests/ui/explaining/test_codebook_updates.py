import pytest

from abstractor.codebook import loading
from abstractor.codebook.loading import load_codebook
from abstractor.exchange.codebooks.source import add_field, add_words, codebook_of, keyed, settings_of
from abstractor.study.codebook_updates import codebook_updates
from abstractor.ui.explaining.update_offer import UpdateOffer
from abstractor.ui.widgets.commands import Command

NAME = "colorectal-pathology"
REPORT = "Breadth: 31 mm\nGirth: 12 mm\n\nDIAGNOSIS\nSigmoid colon, colectomy: Adenocarcinoma.\nProximal margin: free"


@pytest.fixture
def release(monkeypatch):
    """Makes the program a later one, whose colorectal codebook has been changed."""
    bundled = loading._bundled

    def release(change, stamp="later"):
        change(settings := settings_of(bundled(NAME)))
        later = codebook_of(settings | {"bundled": stamp})
        monkeypatch.setattr(loading, "_bundled", lambda name: later if name == NAME else bundled(name))

    return release


def reads_breadth(settings):
    add_words(keyed(settings["fields"], "tumour_size_mm"), "signposts", "breadth")


def edit(study, change):
    change(settings := settings_of(load_codebook(NAME)))
    study.set_codebook([], codebook_of(settings | {"version": "3"}))


def in_use(study):
    return study.codebook_versions(NAME)[-1]


def restart(reviewer):
    reviewer.restart()
    reviewer.until(lambda: not reviewer.workspace.findChild(UpdateOffer).lane.is_busy)
    return reviewer.workspace.banner


def preview(reviewer, start):
    start()
    reviewer.until(lambda: reviewer.dialog and reviewer.dialog.summary.text())
    return reviewer.dialog


def test_an_update_is_previewed_and_keeps_decisions_and_own_changes(reviewer, release):
    edit(reviewer.workspace.study, lambda settings: add_field(settings, "Girth", "length"))
    reviewer.add(one=REPORT)
    reviewer.go_to("nodes_examined")
    reviewer.type("14")
    reviewer.press("Return")
    assert restart(reviewer).isHidden()

    release(reads_breadth)
    dialog = preview(reviewer, restart(reviewer).button.click)
    assert [(line.fields[0].key, line.values) for line in dialog.table.lines] == [("tumour_size_mm", ("", "31"))]
    assert dialog.changes.toPlainText() == "Tumour size: added “breadth” to the signposts."
    assert dialog.own.toPlainText() == "Added the field Girth."
    reviewer.press("Alt+M")
    assert "Removed the field Girth." in dialog.changes.toPlainText()
    assert dialog.problem.isVisible()
    reviewer.press("Alt+M", "Alt+U")
    assert [reviewer.field(key).value for key in ("tumour_size_mm", "girth", "nodes_examined")] == ["31", "12", "14"]
    assert reviewer.field("nodes_examined").decision
    assert restart(reviewer).isHidden()

    reviewer.workspace.study.undo()
    assert in_use(reviewer.workspace.study).version == 3


def test_declining_is_remembered_until_the_next_version_and_the_menu_still_offers_it(reviewer, release):
    reviewer.add(one=REPORT)
    release(reads_breadth)
    assert preview(reviewer, restart(reviewer).button.click).keep_own.isHidden()
    reviewer.press("Alt+K")
    assert restart(reviewer).isHidden()
    assert preview(reviewer, reviewer.workspace.context.commands[Command.UPDATE_CODEBOOKS].trigger).table.lines
    reviewer.press("Esc")

    release(reads_breadth, "still later")
    restart(reviewer).dismiss_button.click()
    assert restart(reviewer).isHidden()
    assert "breadth" not in in_use(reviewer.workspace.study).source


def test_an_update_with_no_place_for_a_decision_is_refused(reviewer, release):
    reviewer.add(one=REPORT)
    reviewer.go_to("site")
    reviewer.press("Return")
    release(lambda settings: keyed(settings["fields"], "site")["choices"].pop(6))
    dialog = preview(reviewer, restart(reviewer).button.click)
    reviewer.press("Alt+U")
    assert "sigmoid_colon" in dialog.problem.text()
    reviewer.press("Esc")


def test_own_removals_and_settings_outlast_an_update_that_touches_them(reviewer, release):
    def mine(settings):
        keyed(settings["fields"], "tumour_size_mm").update(label="Size", signposts="extent")
        settings["fields"].remove(keyed(settings["fields"], "surgery_date"))

    def theirs(settings):
        reads_breadth(settings)
        keyed(settings["fields"], "tumour_size_mm").update(label="Largest size", maximum="300")
        settings["checks"].append({"message": "No date.", "expect": {"surgery_date": "filled"}})

    edit(study := reviewer.workspace.study, mine)
    release(theirs)
    [update] = codebook_updates(study)
    size = update.with_own_changes.field("tumour_size_mm")
    assert (size.label, size.maximum, set(size.signposts)) == ("Size", 300, {"extent", "breadth"})
    assert "surgery_date" in [clue.key for clue in update.with_own_changes.clues]


def test_an_older_bundled_codebook_is_not_offered(reviewer, release):
    reviewer.add(one=REPORT)
    release(lambda settings: (reads_breadth(settings), settings.update(version="1")))
    assert not codebook_updates(reviewer.workspace.study)
