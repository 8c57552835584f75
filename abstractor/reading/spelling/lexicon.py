"""Which words are real, and which of them a misread word may be mended to."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from spellchecker import SpellChecker

from abstractor.accents import without_accents

WORD = re.compile(r"[^\W_]+")

_LISTS = ("plain", "pathology", "surgery")
_ENDINGS = ("s", "es", "ed", "ly", "al", "ally", "ing")
_COMMON = 5_000  # uses in the English list's corpus, where nearly any two or three letters occur
_SHAPES = str.maketrans("01i58", "ollsb")


def shape_of(word: str) -> str:
    """The same for words that differ only in characters that print nearly alike."""
    plain = without_accents(word.lower()).encode("ascii", "ignore").decode()
    return plain.replace("rn", "m").replace("vv", "w").translate(_SHAPES)


def are_one_word(first: str, second: str) -> bool:
    """The same but for a plural's ending."""
    return first == second or _plural(first) == second or _plural(second) == first


class Lexicon:
    """Any English word is real, but only the words of reports are targets. All lookups take small letters."""

    def __init__(self, extra_words: Iterable[str] = ()) -> None:
        self._own = frozenset(word for phrase in extra_words for word in WORD.findall(phrase.lower()))

    @cached_property
    def targets(self) -> frozenset[str]:
        """Loaded at first use, by when the OCR workers have started."""
        return _report_words() | {word for word in self._own if word.isalpha() and len(word) > 2}

    @cached_property
    def _by_shape(self) -> dict[str, list[str]]:
        by_shape = defaultdict(list)
        for word in self.targets:
            by_shape[shape_of(word)].append(word)
        return dict(by_shape)

    @cached_property
    def _shapes(self) -> list[str]:
        return list(self._by_shape)

    def is_listed(self, word: str) -> bool:
        return word in self.targets or word in self._own or _english().get(word, 0) > (_COMMON if len(word) < 4 else 0)

    def is_real(self, word: str) -> bool:
        """Listed, or built from a listed word: no list holds every "peri-" and "non-"."""
        if self.is_listed(word) or (len(word) > 4 and self.is_prefix(word)):
            return True
        stems = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
        stems += [word[length:] for length in range(1, 9) if self.is_prefix(word[:length])]
        return any(len(stem) > 3 and stem in self.targets for stem in stems)

    def is_plain(self, word: str) -> bool:
        """Everyday English, of which names are made."""
        return word in _read_list("plain")

    def is_prefix(self, word: str) -> bool:
        return word in _read_list("prefixes")

    def near(self, word: str, edits: int) -> list[str]:
        """The targets within so many edits of a word's shape."""
        found = process.extract(
            shape_of(word), self._shapes, scorer=Levenshtein.distance, score_cutoff=edits, limit=None
        )
        return [target for shape, _, _ in found for target in self._by_shape[shape]]

    def shaped_like(self, word: str) -> list[str]:
        return self._by_shape.get(shape_of(word), [])


GENERAL = Lexicon()


def is_strange(text: str) -> bool:
    """Some word of it, of three letters or more, is not real."""
    return not all(map(GENERAL.is_real, re.findall(r"[^\W\d_]{3,}", text.lower())))


def is_foreign(word: str) -> bool:
    return word in _read_list("foreign")


def is_clinical(word: str) -> bool:
    return word in _read_list("pathology") or word in _read_list("surgery")


def precedes_identity(word: str) -> bool:
    return word in _read_list("identity")


@cache
def _english() -> dict[str, int]:
    return dict(SpellChecker().word_frequency.dictionary)


@cache
def _report_words() -> frozenset[str]:
    words = frozenset().union(*map(_read_list, _LISTS))
    plurals = {_plural(word) for word in words if len(word) > 3}
    return words | {word for word in plurals if word in _english() or word.endswith(("omas", "ions", "ules", "ytes"))}


def _plural(word: str) -> str:
    if word.endswith(("s", "x", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if word[-1] == "y" and word[-2] not in "aeiou" else word + "s"


@cache
def _read_list(name: str) -> frozenset[str]:
    text = files("abstractor.resources").joinpath(f"lexicon/{name}.txt").read_text(encoding="utf-8")
    return frozenset(re.sub(r"#.*", "", text).lower().split())
