"""The entities and abbreviations that a scispaCy model finds. Importing spaCy takes seconds, so it waits until then."""

import threading
import warnings
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from abstractor.errors import AbstractorError
from abstractor.similarity.without_torch import without_torch
from abstractor.spans import Span

_NOT_NEEDED = ("tagger", "parser", "senter", "attribute_ruler", "lemmatizer")
_MOST_CHARACTERS = 100_000


class UnfitModelError(AbstractorError):
    pass


class Entities(NamedTuple):
    spans: tuple[Span, ...] = ()
    abbreviations: tuple[tuple[Span, Span], ...] = ()  # each use of one, and the words that it stands for


def has_scispacy() -> bool:
    return find_spec("scispacy") is not None


class EntityFinder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._one_at_a_time = threading.Lock()  # the abbreviation detector changes its own matcher as it works

    @cached_property
    def _pipeline(self) -> Any:
        with without_torch():
            import spacy

            import_module("scispacy.abbreviation")  # which registers the detector
        warnings.filterwarnings("ignore", r"\[W036\]")  # its complaint of each text without an abbreviation
        try:
            pipeline = spacy.load(self._folder, exclude=_NOT_NEEDED)
        except (OSError, ValueError, LookupError) as error:
            raise UnfitModelError(
                f"The entity model in {self._folder} does not load with spaCy {spacy.__version__}. "
                "Run `abstractor models install` again, or delete that folder."
            ) from error
        pipeline.add_pipe("abbreviation_detector")
        return pipeline

    def find(self, text: str) -> Entities:
        with self._one_at_a_time:
            document = self._pipeline(text[:_MOST_CHARACTERS])
        uses = ((_span(short), _span(short._.long_form)) for short in document._.abbreviations)
        return Entities(tuple(map(_span, document.ents)), tuple(sorted(uses)))


def _span(words: Any) -> Span:
    return Span(words.start_char, words.end_char)
