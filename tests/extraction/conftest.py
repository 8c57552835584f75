from functools import cache
from textwrap import dedent

import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.extraction.extract import Extractor
from abstractor.reasons import worded
from abstractor.similarity.vectors import Vectors


@cache
def extractor(name):
    return Extractor(load_codebook(name), Vectors())


class Result:
    """One row, read as plain values."""

    def __init__(self, row):
        self.row = row

    def __getitem__(self, key):
        return self.row.suggestions[key].value

    def pick(self, keys):
        return {key: self[key] for key in keys}

    def reasons(self, key):
        return " ".join(worded(self.row.suggestions[key].reasons_to_check))


def reader(name):
    def read(text, side=None, doubts=()):
        rows = extractor(name).extract(dedent(text), doubts)
        [row] = rows if side is None else [row for row in rows if row.key == side]
        return Result(row)

    read.extractor = extractor(name)
    return read


@pytest.fixture(scope="session")
def pathology():
    return reader("breast-pathology")


@pytest.fixture(scope="session")
def operative():
    return reader("breast-operative")


@pytest.fixture(scope="session")
def colorectal():
    return reader("colorectal-pathology")
