"""The examples in the engine's docstrings, in which `breast` is the extractor for breast pathology."""

import doctest
import importlib
import pkgutil

from abstractor import extraction
from abstractor.extraction.layout.outline import read_document
from abstractor.extraction.matching.tokens import tokenize
from abstractor.spans import Span


def test_the_examples_are_true(pathology):
    names = {"breast": pathology.extractor, "read_document": read_document, "tokenize": tokenize, "Span": Span}
    modules = pkgutil.walk_packages(extraction.__path__, f"{extraction.__name__}.")
    results = [doctest.testmod(importlib.import_module(module.name), extraglobs=names) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
