import csv
import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

REPORT = """SURGICAL PATHOLOGY REPORT
FINAL DIAGNOSIS
Left breast, lumpectomy: invasive ductal carcinoma.

SYNOPTIC REPORT
Tumour size: 22 mm
Histologic grade: 2
Lymphovascular invasion: Present
Number of lymph nodes examined: 3
Number of lymph nodes with metastases: 1
"""


@pytest.fixture(scope="session", autouse=True)
def no_installed_model(tmp_path_factory):
    """The tests expect n-grams, whatever model this user has."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ABSTRACTOR_MODELS", str(tmp_path_factory.mktemp("models")))
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture
def report_text():
    return REPORT


@pytest.fixture
def read_csv():
    def read_csv(path):
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return read_csv


@pytest.fixture
def headed():
    """Writes a short operative or pathology report under a header."""

    def headed(
        kind, name="NOBODY, Ann", number="0001234", date="14 March 2023", side="Left", more="", hospital="NORTH"
    ):
        top = f"{hospital} FICTITIOUS HOSPITAL\n{kind.upper()} REPORT\n"
        top += "    ".join(f"{label}: {fact}" for label, fact in (("Patient", name), ("MRN", number)) if fact)
        top += f"\nDate of surgery: {date}\n{more}\n" if date else f"\n{more}\n"
        if kind == "operative":
            return f"{top}PROCEDURE: {side} breast lumpectomy.\nAnesthesia: general. The incision was closed.\n"
        return (
            f"{top}FINAL DIAGNOSIS\n{side} breast, lumpectomy: invasive ductal carcinoma.\nSYNOPTIC REPORT\n"
            "Tumour size: 22 mm\nHistologic grade: 2\nHER2: Equivocal\n"
        )

    return headed


@pytest.fixture
def new_version(monkeypatch):
    """Makes the program a later one, which reads some words as others of the same length."""
    from abstractor.study.review import analysis

    extract, versions = analysis.Extractor.extract, []

    def new_version(misreadings, open_study=None):
        def misread(extractor, text, *rest):
            for words, taken_for in misreadings.items():
                text = text.replace(words, taken_for)
            return extract(extractor, text, *rest)

        versions.append(misreadings)
        monkeypatch.setattr(analysis.Extractor, "extract", misread)
        monkeypatch.setattr(analysis, "code_fingerprint", lambda: f"later {len(versions)}")
        if open_study:
            open_study.analyst = analysis.Analyst(open_study.vectors)

    return new_version
