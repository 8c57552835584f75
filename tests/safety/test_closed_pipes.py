"""A reader that stops early, as `head` does, is no fault."""

import json
import os
import subprocess
import sys

import pytest

from abstractor.cli import main


@pytest.fixture
def run(tmp_path, report_text):
    (tmp_path / "a.txt").write_text(report_text)

    def run(command, closed, python_options=()):
        reader, writer = os.pipe()
        os.close(reader)
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | dict.fromkeys(closed, writer)
        arguments = [sys.executable, *python_options, "-m", "abstractor", *command.split()]
        done = subprocess.run(arguments, cwd=tmp_path, env=os.environ | {"PYTHONUNBUFFERED": ""}, **streams)
        os.close(writer)
        return done

    return run


@pytest.mark.parametrize("python_options", [(), ("-u",)])
def test_help_ends_quietly(run, python_options):
    done = run("--help", ["stdout"], python_options)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_study_is_still_made_whole(run, tmp_path):
    done = run("import S.abstractor a.txt", ["stdout"], ["-u"])
    assert done.returncode == 0
    assert b"Error" not in done.stderr
    assert main(["export", str(tmp_path / "S.abstractor"), "--unreviewed", "-o", str(tmp_path / "out.jsonl")]) == 0
    assert json.loads((tmp_path / "out.jsonl").read_text())["report"] == "a"


def test_the_files_after_a_lost_message_are_still_written(run, tmp_path):
    (tmp_path / "0.pdf").write_bytes(b"")
    done = run("read 0.pdf a.txt -o texts", ["stderr"])
    assert (done.returncode, done.stdout) == (1, b"")
    assert "lumpectomy" in (tmp_path / "texts" / "a.txt").read_text()
