from pathlib import PurePath

import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.reading.page import Method, Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.study import Study


@pytest.fixture
def pathology():
    return load_codebook("breast-pathology")


@pytest.fixture
def reopen():
    """Closes a study and opens it again, as a restart does."""
    opened = []

    def reopen(study):
        study.close()
        opened.append(Study(study.path, study.reviewer, Vectors()))
        return opened[-1]

    yield reopen
    for study in opened:
        study.close()


@pytest.fixture
def assert_refused_untouched():
    def assert_refused_untouched(path, error, passphrase=None):
        before = path.read_bytes()
        with pytest.raises(error, match=path.name) as refusal:
            Study(path, "reader", Vectors(), passphrase)
        assert refusal.type is error
        assert path.read_bytes() == before
        assert list(path.parent.iterdir()) == [path]

    return assert_refused_untouched


@pytest.fixture
def study(tmp_path):
    study = Study.create(tmp_path / "Étude 1.abstractor", "first reader", Vectors())
    yield study
    study.close()


@pytest.fixture
def add(study, pathology, report_text):
    def add(text=report_text, name="report.txt", codebook=pathology):
        pages = [Page(page, method=Method.SCAN) for page in text.split("\f")]
        return study.add_report(PurePath(name), f"{name}{text}".encode(), pages, codebook)

    return add
