"""The entities and abbreviations that a scispaCy model finds. Importing spaCy takes seconds, so it waits until then."""

import re
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple

from abstractor.errors import AbstractorError
from abstractor.spans import Span

_NOT_NEEDED = ("tagger", "parser", "senter", "attribute_ruler", "lemmatizer")
_MOST_CHARACTERS = 100_000
_LONGEST_CAUSE = 300
_TRIAL = "A polyp with high grade dysplasia (HGD)."
# AI2's configs have `include_static_vectors = "True"`, which spaCy 3.7 took for a boolean and 3.8 refuses.
_QUOTED_BOOLEAN = re.compile(r'(?<== )"(true|false)"$', re.IGNORECASE | re.MULTILINE)


class UnfitModelError(AbstractorError):
    def __init__(self, folder: Path, failure: str) -> None:
        super().__init__(
            f"The entity model in {folder} {failure}. Run `abstractor models install` again, or delete that folder."
        )
        self.failure = failure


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
        written = (self._folder / "config.cfg").read_text(encoding="utf-8")
        config = spacy.util.load_config_from_str(_QUOTED_BOOLEAN.sub(lambda found: found[1].lower(), written))
        pipeline = spacy.util.load_model_from_config(config, exclude=_NOT_NEEDED)
        pipeline.from_disk(self._folder, exclude=_NOT_NEEDED)
        pipeline.add_pipe("abbreviation_detector")
        pipeline(_TRIAL)  # weights that do not fit the vectors fail only when they are used
        return pipeline

    def load(self) -> Any:
        try:
            return self._pipeline
        except Exception as error:  # whatever spaCy and its libraries raise; no report is involved, so it is quoted
            cause = shorten(f"{type(error).__name__}: {error}", _LONGEST_CAUSE)
            raise UnfitModelError(self._folder, f"does not work with spaCy {version('spacy')} ({cause})") from error

    def find(self, text: str) -> Entities:
        with self._one_at_a_time:
            document = self.load()(text[:_MOST_CHARACTERS])
        uses = ((_span(short), _span(short._.long_form)) for short in document._.abbreviations)
        return Entities(tuple(map(_span, document.ents)), tuple(sorted(uses)))


def _span(words: Any) -> Span:
    return Span(words.start_char, words.end_char)


@contextmanager
def without_torch() -> Iterator[None]:
    """spaCy loads PyTorch wherever that is installed, and uses none of it here. Meanwhile, it seems to be missing."""
    sys.modules.setdefault("torch", None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if sys.modules.get("torch") is None:
            sys.modules.pop("torch", None)
