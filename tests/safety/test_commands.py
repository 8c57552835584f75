"""Passphrases, locks and faults on the command line."""

from contextlib import closing

import pytest

from abstractor import cli
from abstractor.commands import common
from abstractor.commands.common import PASSPHRASE_VARIABLE
from abstractor.similarity.vectors import Vectors
from abstractor.study.study import Study


@pytest.fixture
def run(tmp_path, monkeypatch, report_text):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(f"MRN: 7001111\nDate of surgery: 2024-03-14\n{report_text}")
    return lambda command: cli.main(command.split())


def test_a_passphrase_comes_from_the_environment_or_a_terminal(run, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv(PASSPHRASE_VARIABLE, "a long passphrase")
    assert run("import S.abstractor a.txt") == 0
    assert b"lumpectomy" not in (tmp_path / "S.abstractor").read_bytes()
    monkeypatch.delenv(PASSPHRASE_VARIABLE)
    assert run("export S.abstractor -o out.csv") == 1
    assert PASSPHRASE_VARIABLE in capsys.readouterr().err
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr(common, "getpass", lambda prompt: "a long passphrase")
    assert run("export S.abstractor -o out.csv") == 0


@pytest.mark.parametrize("kind", ["reports", "operations", "sharing"])
def test_a_study_in_use_can_be_exported_but_not_added_to(run, tmp_path, capsys, kind):
    assert run("import S.abstractor a.txt") == 0
    with closing(Study(tmp_path / "S.abstractor", "Dr Okafor", Vectors())):
        assert run("import S.abstractor a.txt") == 1
        assert "in use by Dr Okafor" in capsys.readouterr().err
        assert run(f"export S.abstractor --as {kind} --unreviewed -o out.csv") == 0
    assert list(tmp_path.glob("out*.csv"))


def test_a_fault_is_told_without_the_reports_words(run, monkeypatch, capsys, report_text):
    def fail(*_):
        raise KeyError(report_text)

    assert run("import S.abstractor a.txt") == 0
    monkeypatch.setattr(Study, "_assemble", fail)
    assert run("export S.abstractor -o out.csv") == 70
    told = capsys.readouterr().err
    assert "KeyError in" in told
    assert "lumpectomy" not in told
