"""Cosine similarity of phrases, over character n-grams and, where a model has them, word vectors."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from abstractor.accents import without_accents
from abstractor.similarity.entities import EntityFinder

WordVectors = Mapping[str, NDArray[np.float32]]

_WORD = re.compile(r"[^\W_]+")
_FUNCTION_WORDS = frozenset({"a", "an", "and", "are", "is", "of", "the", "was", "were"})
_CACHED = 50_000


class Vectors:
    """Scores phrases from 0 (nothing in common) to 1 (the same words, in any order or case).

    The score is a soft cosine: each pair of words counts for as much as the two are alike. Without a model that is
    exactly the cosine of the phrases' summed n-gram vectors. A model only adds likeness of meaning to likeness of
    spelling, so one threshold serves both, and a misread word that the model lacks still finds its original.
    Opposites are alike by either measure: a score must never settle polarity, side or direction.
    """

    def __init__(
        self,
        name: str = "character n-grams",
        word_vectors: WordVectors = MappingProxyType({}),
        entities: EntityFinder | None = None,
    ) -> None:
        """`word_vectors` maps lower-case words to vectors of length 1. `entities` is of the same model."""
        self.name = name
        self.entities = entities
        self._word_vectors = word_vectors
        self._likeness = lru_cache(_CACHED)(self._word_likeness)
        self._product = lru_cache(_CACHED)(self._phrase_product)

    def similarity(self, text: str, phrase: str) -> float:
        first, second = sorted((_words(text), _words(phrase)))
        if not first:
            return 0.0
        cosine = self._product(first, second) / math.sqrt(self._product(first, first) * self._product(second, second))
        return min(1.0, round(cosine, 6))

    def _phrase_product(self, first: tuple[str, ...], second: tuple[str, ...]) -> float:
        return math.fsum(self._likeness(word, other) for word in first for other in second)

    def _word_likeness(self, word: str, other: str) -> float:
        grams, other_grams = _ngrams(word), _ngrams(other)
        spelling = len(grams & other_grams) / math.sqrt(len(grams) * len(other_grams))
        vector, other_vector = self._word_vectors.get(word), self._word_vectors.get(other)
        if vector is None or other_vector is None:
            return spelling
        # Related words have a fair cosine too; squaring leaves only near synonyms above a threshold.
        return max(spelling, max(0.0, float(vector @ other_vector)) ** 2)


@lru_cache(_CACHED)
def _words(text: str) -> tuple[str, ...]:
    plain = without_accents(text)
    return tuple(sorted(set(_WORD.findall(plain.casefold())) - _FUNCTION_WORDS))


@lru_cache(_CACHED)
def _ngrams(word: str) -> frozenset[str]:
    # Pairs forgive one misread letter in a short word; triples keep apart words that merely share letters.
    padded = f"<{word}>"
    return frozenset(padded[start : start + size] for size in (2, 3) for start in range(len(padded) - size + 1))
