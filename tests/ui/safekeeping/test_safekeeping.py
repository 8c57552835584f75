import errno
import shutil
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from PySide6.QtWidgets import QFileDialog

from abstractor.similarity.vectors import Vectors
from abstractor.study.storage.backups import automatic_backups, keep_automatic_backup
from abstractor.study.storage.database import Access
from abstractor.study.study import Study
from abstractor.ui.safekeeping.dialogs import NewPassphraseDialog, Waiting
from abstractor.ui.widgets.commands import Command

PASSPHRASE = "four unrelated words here"


@pytest.fixture
def choose(monkeypatch):
    def choose(to_save=None, to_open=None):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(to_save), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(to_open), ""))

    return choose


@pytest.fixture
def colleague(reviewer, report_text):
    """Has the study, which the reviewer has just tried to open."""
    reviewer.add(a=report_text)
    path = reviewer.workspace.study.path
    reviewer.press("Ctrl+W")
    with closing(Study(path, "Dr Okafor", Vectors())) as study:
        reviewer.press("Return")
        yield study


def settle(reviewer):
    reviewer.until(lambda: not isinstance(reviewer.dialog, Waiting))


def give(reviewer, command):
    reviewer.window.commands[command].trigger()
    settle(reviewer)


def test_a_new_study_takes_a_passphrase_and_asks_for_it_until_it_is_right(reviewer, choose, tmp_path, report_text):
    choose(to_save=tmp_path / "Secret")
    reviewer.press("Ctrl+N")
    reviewer.type(PASSPHRASE)
    reviewer.press("Return", "Tab")  # not until it has been typed again
    reviewer.type(PASSPHRASE)
    reviewer.press("Return")
    reviewer.add(a=report_text)
    reviewer.restart()
    reviewer.type("a guess")
    reviewer.press("Return")
    assert "not the passphrase" in reviewer.dialog.problem.text()
    reviewer.type(PASSPHRASE)
    reviewer.press("Return")
    assert reviewer.review.name == "a"
    assert b"lumpectomy" not in (tmp_path / "Secret.abstractor").read_bytes()


def test_a_passphrase_is_added_and_then_changed_by_someone_who_knows_it(reviewer, report_text):
    def fill(*typed):
        give(reviewer, Command.PASSPHRASE)
        for each in typed:
            reviewer.type(each)
            reviewer.press("Tab")
        reviewer.press("Shift+Tab", "Return")
        settle(reviewer)
        reviewer.press("Esc")
        return reviewer.workspace.study.database.passphrase

    reviewer.add(a=report_text)
    other = "another four words now"
    assert fill(PASSPHRASE, PASSPHRASE) == PASSPHRASE
    assert b"lumpectomy" not in reviewer.workspace.study.path.read_bytes()
    assert fill("a guess", other, other) == PASSPHRASE
    assert fill(PASSPHRASE, other, other) == other
    reviewer.press("Return")
    reviewer.restart()
    reviewer.type(other)
    reviewer.press("Return")
    assert [report.settled for report in reviewer.workspace.study.summaries()] == [1]


def test_a_synchronised_folder_is_pointed_out_before_a_study_is_made_in_it(reviewer, choose, tmp_path):
    (folder := tmp_path / "OneDrive - Lakeside").mkdir()
    choose(to_save=folder / "New")
    reviewer.press("Ctrl+N", "Return")  # chooses again, and the same
    assert (reviewer.dialog.windowTitle(), list(folder.iterdir())) == ("This folder is synchronised", [])
    reviewer.press("Alt+U")
    reviewer.until(lambda: isinstance(reviewer.dialog, NewPassphraseDialog))
    reviewer.press("Return")
    assert reviewer.workspace.study.path == folder / "New.abstractor"


def test_an_upgrade_is_announced_with_its_backup(reviewer, tmp_path):
    old = Path(shutil.copy(Path(__file__).parents[2] / "study/formats/format-1.abstractor", tmp_path))
    reviewer.window.open_study(old)
    assert str(automatic_backups(old)[0]) in reviewer.dialog.text()


def test_a_second_opener_reads_and_nothing_seems_saved(reviewer, colleague, tmp_path):
    assert "in use by Dr Okafor" in reviewer.dialog.cause.text()
    reviewer.press("Return")
    settle(reviewer)
    before, key, text = colleague.path.read_bytes(), reviewer.state.field.key, reviewer.review.text.text
    reviewer.press("Return", "Space", "Ctrl+1", "Ctrl+M", "Ctrl+T", "x", "Esc")
    assert (reviewer.state.field.key, reviewer.state.decision, reviewer.dialog) == (key, None, None)
    assert reviewer.workspace.document.text.toPlainText() == text
    assert "reading only" in reviewer.window.windowTitle()
    for view in ("F6", "F7", "F8", "F9", "F5"):
        reviewer.press(view)
    assert colleague.path.read_bytes() == before

    colleague.close()
    reviewer.window.open_study(colleague.path)
    reviewer.press("Return")
    assert reviewer.field(key).decision
    assert reviewer.window.commands[Command.ADD_FILES].isEnabled()


def test_taking_over_needs_a_deliberate_yes(reviewer, colleague):
    reviewer.press("Alt+T", "Return")
    assert reviewer.workspace is None
    reviewer.press("Alt+T", "Alt+T")
    reviewer.press("Return")
    assert reviewer.workspace.list.current.settled == 1


def test_a_backup_is_made_and_restored_and_the_present_is_kept(reviewer, choose, tmp_path, report_text):
    reviewer.add(a=report_text)
    choose(to_save=tmp_path / "Monday", to_open=tmp_path / "Monday.abstractor-backup")
    give(reviewer, Command.BACK_UP)
    assert "Backed up to Monday.abstractor-backup" in reviewer.workspace.banner.message.text()
    reviewer.press("Return")
    for settled in (0, 1):
        give(reviewer, Command.RESTORE)
        reviewer.press("Return")
        settle(reviewer)
        assert "before restoring" in reviewer.messages[0]
        reviewer.press("Return")
        assert reviewer.workspace.list.current.settled == settled
        choose(to_open=automatic_backups(reviewer.workspace.study.path)[0])


def test_a_lost_study_is_restored_with_none_open(reviewer, choose, tmp_path, report_text):
    reviewer.add(a=report_text)
    reviewer.press("Ctrl+W")
    backup = shutil.move(tmp_path / "Study.abstractor", tmp_path / "Monday.abstractor-backup")
    choose(to_save=tmp_path / "Again", to_open=backup)
    give(reviewer, Command.RESTORE)
    settle(reviewer)
    assert (reviewer.workspace.study.path.name, reviewer.review.name) == ("Again.abstractor", "a")


@pytest.mark.parametrize("is_disk_full", [False, True])
def test_a_patient_is_erased_from_the_keyboard_with_the_automatic_backups(
    reviewer, report_text, monkeypatch, is_disk_full
):
    if is_disk_full:
        monkeypatch.setattr("abstractor.study.storage.database.compacted", Mock(side_effect=OSError(errno.ENOSPC, "")))
    headers = {"hers": "Quillfeather, Zenobia\nMRN: 7001111", "his": "Oakhollow, Bram\nMRN: 8552364"}
    reviewer.add(**{name: f"Patient: {header}\n{report_text}" for name, header in headers.items()})
    path = reviewer.workspace.study.path
    keep_automatic_backup(path, "before upgrading")
    (preferences := reviewer.window._preferences).note_opened(Path("Quillfeather alone.abstractor"))
    give(reviewer, Command.REMOVE_PATIENT)
    reviewer.type("zeno")
    reviewer.press("Return")
    settle(reviewer)
    reviewer.press("Return")  # nothing, until it is confirmed
    reviewer.type("erase")
    reviewer.press("Return")
    settle(reviewer)
    assert "Every earlier export" in reviewer.dialog.text.toPlainText()
    assert ("scraps of them may stay" in reviewer.dialog.text.toPlainText()) == is_disk_full
    reviewer.press("Esc", "Return")
    assert [(report.name, report.settled) for report in reviewer.workspace.list.reports.reports] == [("his", 1)]
    assert (automatic_backups(path), preferences.recent_studies) == ([], [path])
    assert is_disk_full or b"Quillfeather" not in path.read_bytes()


def test_an_edit_that_cannot_be_saved_is_not_dropped_in_silence(reviewer, report_text, errors_are_shown):
    reviewer.add(a=report_text)
    errors_are_shown()
    reviewer.press("Ctrl+T", "x")
    with closing(Study(reviewer.workspace.study.path, "Dr Okafor", Vectors(), access=Access.TAKE_OVER)):
        assert not reviewer.window.close()
        assert "taken over by Dr Okafor" in reviewer.messages[0]
        assert "could not be saved" in reviewer.messages[1]
        assert reviewer.window.close()
