"""What scripts are told when they open or make a study: upgrades, passphrases and synchronised folders."""

import io
import shutil
import sys
from pathlib import Path

import openpyxl
import pytest

from abstractor.api import AbstractorError, Study
from abstractor.cli import main
from abstractor.commands.common import PASSPHRASE_VARIABLE
from abstractor.study.storage.backups import automatic_backups

FORMATS = Path(__file__).parent / "study/formats"
PASSPHRASE = "a fictitious passphrase"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, report_text):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(report_text, encoding="utf-8")


def older(name):
    return Path(shutil.copy(FORMATS / f"{name}.abstractor", Path.cwd()))


def is_untouched(path):
    return path.read_bytes() == (FORMATS / path.name).read_bytes() and list(path.parent.glob("*abstractor*")) == [path]


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_reading_leaves_an_older_study_as_it_is(name):
    path = older(name)
    assert main(["export", str(path), "-o", "out.xlsx"]) == main(["compare", str(path), "reviewed"]) == 0
    with Study(path) as study:
        row = next(row for row in study.rows() if "er" in row.empty_reasons)
        assert study.history(row, "er")
        assert study.export("api.csv").paths
        study.operations()
    assert is_untouched(path)


def test_a_merge_preview_does_too_and_an_export_that_saves_says_that_it_upgrades(monkeypatch, capsys):
    path, book = older("format-2-cohort"), openpyxl.Workbook()
    monkeypatch.setenv(PASSPHRASE_VARIABLE, PASSPHRASE)
    book.active.append(["Study ID", "Surgery date", "Side", "Tumour size (mm)"])
    book.active.append(["001", "2023-04-03", "Left"])
    book.save("registry.xlsx")
    assert main(["merge", str(path), "registry.xlsx", "--preview", "--accept-mapping"]) == 0
    assert is_untouched(path)
    assert main(["export", str(path), "--as", "redcap", "-o", "out.csv"]) == 0
    assert str(automatic_backups(path)[0]) in capsys.readouterr().err


def test_the_first_call_that_changes_an_older_study_upgrades_it_with_a_warning():
    with Study(path := older("format-1")) as study:
        with pytest.warns(UserWarning, match="has been upgraded") as told:
            assert study.add("a.txt").added == 1
        assert str(automatic_backups(path)[0]) in str(told[0].message)
    with Study(path, read_only=True) as study:
        assert "a" in {row.report for row in study.rows()}


def test_no_report_goes_into_a_plain_study_while_a_passphrase_is_given(monkeypatch, capsys):
    path = older("format-2")
    monkeypatch.setenv(PASSPHRASE_VARIABLE, PASSPHRASE)
    assert main(["import", str(path), "a.txt"]) == 1
    assert f"{PASSPHRASE_VARIABLE} is set" in capsys.readouterr().err
    for options in ({"create": True}, {"read_only": True}):
        with pytest.raises(AbstractorError, match="not encrypted"):
            Study(path, passphrase=PASSPHRASE, **options)
    assert is_untouched(path)


def test_a_script_is_told_of_a_synchronised_folder_only_when_it_makes_the_study(capsys):
    Path("Dropbox").mkdir()
    for is_new in (True, False):
        assert main(["import", "Dropbox/s.abstractor", "a.txt"]) == 0
        assert ("Dropbox synchronises" in capsys.readouterr().err) == is_new
    with pytest.warns(UserWarning, match="Dropbox synchronises"):
        Study("Dropbox/t.abstractor", create=True).close()


@pytest.mark.parametrize(("answer", "is_made"), [("\n", False), ("Yes\n", True)])
def test_a_person_at_a_terminal_is_asked(monkeypatch, answer, is_made):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    Path("OneDrive").mkdir()
    monkeypatch.setattr(sys, "stdin", Terminal(answer))
    monkeypatch.setattr(sys, "stderr", Terminal())
    assert main(["import", "OneDrive/s.abstractor", "a.txt"]) == int(not is_made)
    assert Path("OneDrive/s.abstractor").exists() == is_made
