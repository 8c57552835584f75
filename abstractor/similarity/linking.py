"""The entry of a vocabulary that a mention is most like, by spelling and by vectors together."""

from collections.abc import Hashable, Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import fuzz, process, utils

from abstractor.similarity.vectors import Vectors

Key = TypeVar("Key", bound=Hashable)

_SHORTLIST = 12
_CACHED = 50_000


class Likeness(NamedTuple):
    wording: str
    spelling: float
    meaning: float

    @property
    def score(self) -> float:
        """CombSUM, halved so that it runs from 0 to 1 like every other similarity."""
        return (self.spelling + self.meaning) / 2


class Linker(Generic[Key]):
    """Both measures already run from 0 to 1, and are added as they are.

    Min-max scaling for each mention would give its best entry the full score, however unlike the two are.
    """

    def __init__(self, entries: Iterable[tuple[Key, str]], vectors: Vectors) -> None:
        """An entry is a key and one of its wordings. Of keys that share a wording, the first has it."""
        self._vectors = vectors
        self._keys: dict[str, Key] = {}
        for key, wording in entries:
            self._keys.setdefault(_plain(wording), key)
        self._wordings = list(self._keys)
        self._best = lru_cache(_CACHED)(self._search)

    def link(self, mention: str, threshold: float) -> tuple[Key, Likeness] | None:
        """The best entry, if its score reaches the threshold."""
        likeness = self._best(_plain(mention), threshold)
        return (self._keys[likeness.wording], likeness) if likeness else None

    def _search(self, mention: str, threshold: float) -> Likeness | None:
        # The quick ratio is never below Gestalt's, so the cut-off loses nothing that could reach the threshold.
        cutoff = max(0.0, 100 * (2 * threshold - 1) - 1e-6)
        shortlist = process.extract(mention, self._wordings, scorer=fuzz.ratio, limit=_SHORTLIST, score_cutoff=cutoff)
        scored = (
            Likeness(
                wording,
                SequenceMatcher(None, mention, wording, autojunk=False).ratio(),
                self._vectors.similarity(mention, wording),
            )
            for wording, _, _ in shortlist
        )
        best = max(scored, key=lambda likeness: likeness.score, default=None)
        return best if mention and best and best.score >= threshold else None


def _plain(words: str) -> str:
    return " ".join(utils.default_process(words).split())
