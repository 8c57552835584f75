"""Whether words could stand in any report. Lessons travel between studies, so none may hold a patient's own."""

import re

from abstractor.codebook.model import Codebook, vocabulary
from abstractor.extraction.matching.tokens import fold, phrase_words
from abstractor.learning.lesson import LONGEST_WORDS
from abstractor.reading.spelling.lexicon import GENERAL

_MOST_WORDS = 12
_LONGEST_ABBREVIATION = 5
_LETTERS = re.compile(r"[^\W\d_]+")
_NAMING = re.compile(
    r"""\b(?:
      (?:dr|mr|mrs|ms|miss|prof)\b\.?
    | (?:name|surname|patient|surgeon|assistant|physician|pathologist|consultant|doctor|signed|by|cc|address)\ *:
    )\ *(?P<name>(?:\S\ ?)+)""",
    re.IGNORECASE | re.VERBOSE,
)


class Generality:
    def __init__(self, codebook: Codebook) -> None:
        self._known = frozenset(map(fold, codebook.words()))
        self._months = codebook.language.months
        labels = [field.label for field in codebook.fields]
        self._listed = f" {' '.join(phrase_words(' ; '.join((*vocabulary(codebook), *labels))))} "

    def holds_for(self, words: str, report_text: str) -> bool:
        letters = _LETTERS.findall(words)
        if not 0 < len(letters) <= _MOST_WORDS or len(words) > LONGEST_WORDS:
            return False
        names = {fold(word) for found in _NAMING.finditer(report_text) for word in _LETTERS.findall(found["name"])}
        return self._has_only_listed_numbers(words) and not any(self._is_personal(word, names) for word in letters)

    def _has_only_listed_numbers(self, words: str) -> bool:
        """The 2 of HER2 is part of a word that the codebook knows."""
        codes = re.findall(r"[^\W\d_]*-?\d[\w.,/-]*", words)
        return all(
            re.fullmatch(r"[^\W\d_]{2,}-?\d\d?[.,]?", code) and f" {' '.join(phrase_words(code)[:2])} " in self._listed
            for code in codes
        )

    def _is_personal(self, word: str, names: set[str]) -> bool:
        if word.casefold() in self._months:
            return True
        if fold(word) in self._known:
            return False
        could_be_name = word.istitle() or (word.isupper() and len(word) > _LONGEST_ABBREVIATION)
        return fold(word) in names or (could_be_name and not GENERAL.is_real(word.lower()))
