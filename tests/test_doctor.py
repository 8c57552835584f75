import os
import subprocess
import sys

import pytest

from abstractor import checkup
from abstractor.checkup import State
from abstractor.cli import main
from abstractor.system.extras import lacking


@pytest.fixture
def only(monkeypatch):
    def only(*parts):
        monkeypatch.setattr(checkup, "_CHECKS", {part: checkup._CHECKS[part] for part in parts})

    return only


def test_a_sound_installation_reads_a_trial_scan(capsys):
    assert main(["doctor"]) == 0
    said = capsys.readouterr().out
    assert "A trial scan was read rightly" in said
    assert "breast-pathology" in said
    assert "Broken" not in said


def test_a_missing_model_is_named_and_the_other_checks_go_on(only, monkeypatch, tmp_path, capsys):
    only("Reading scans", "Studies")
    monkeypatch.setattr("abstractor.reading.ocr.engines.networks.model_path", lambda job: tmp_path / f"{job}.onnx")
    assert main(["doctor"]) == 1
    said = capsys.readouterr().out
    assert "Missing: det.onnx, rec.onnx" in said
    assert "pip install --force-reinstall" in said
    assert "Works   Studies" in said


def test_a_library_that_does_not_load_gets_the_remedy_of_its_build(only, monkeypatch):
    only("Excel, Word, RDF")
    monkeypatch.setitem(sys.modules, "rdflib", None)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    ((_, finding),) = checkup.check_installation()
    assert finding.state is State.BROKEN
    assert "rdflib" in finding.detail
    assert "Unpack the whole folder again" in finding.remedy


def test_damaged_vectors_are_named(only, monkeypatch, tmp_path):
    only("Word vectors")
    monkeypatch.setenv("ABSTRACTOR_MODELS", str(tmp_path))
    (tmp_path / "torn.vectors").write_bytes(b"half")
    ((_, finding),) = checkup.check_installation()
    assert finding.state is State.BROKEN
    assert "torn.vectors" in finding.remedy


def test_what_is_optional_has_a_remedy_and_is_no_failure(only, monkeypatch, tmp_path, capsys):
    only("Second OCR engine", "Damaged PDFs", "Word vectors", "Training")
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("tesserocr", "spacy", "torch"):
        monkeypatch.setitem(sys.modules, name, None)
    assert main(["doctor"]) == 0
    said = capsys.readouterr().out
    assert said.count("Absent") == 4
    assert all(remedy in said for remedy in ("[tesseract]", "pdftoppm", "[scispacy]", "[train]"))


def test_the_desktop_build_says_what_it_lacks(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert lacking("Training", "PyTorch", "train").startswith("Training is not in this build.")


def test_output_is_utf8_whatever_the_code_page(tmp_path):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "abstractor", str(tmp_path / "Μελέτη.abstractor")]
    assert "Μελέτη" in subprocess.run(command, env=environment, capture_output=True).stderr.decode()
