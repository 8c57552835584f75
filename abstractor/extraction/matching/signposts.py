"""Which fields a printed label points to: exactly, by nearest spelling, or in part."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from abstractor.codebook.model import Codebook
from abstractor.codebook.phrases import parse_phrase, wordings
from abstractor.extraction.matching.matcher import Matcher, longest
from abstractor.extraction.matching.tokens import fold, is_word, phrase_words, without_asides

_LETTERS_PER_EDIT = 6
_MOST_EDITS = 3
_LEAD = 2
_LONGEST_PARTIAL = 10
Fit = Literal["exact", "near", "partial"]


class Target(NamedTuple):
    field: str
    shared: bool  # counts only under the field's subject


class Signpost(NamedTuple):
    """Without targets, it is a known label that no field reads."""

    targets: frozenset[Target]
    wording: str
    fit: Fit = "exact"
    is_subordinate: bool = False  # it needed the label above it


class SignpostIndex:
    """A label is a set of words: their order, fillers, synonyms and bracketed asides make no difference."""

    def __init__(self, codebook: Codebook) -> None:
        language = codebook.language
        self._synonyms = Matcher()
        for word, phrases in codebook.same_in_labels.items():
            self._synonyms.add(fold(word), [word, *phrases])
        self._synonyms.add("", language.label_fillers)
        self._prefixes = language.opposite_prefixes
        self._subjects = frozenset(map(fold, codebook.subjects))
        self._exact: dict[frozenset[str], Signpost] = {}
        self._spellings: dict[str, frozenset[str]] = {}
        for field in codebook.fields_and_clues.values():
            self._add(field.signposts, {Target(field.key, shared=False)})
            self._add(field.shared_signposts, {Target(field.key, shared=True)})
        self._add(codebook.other_labels, set())
        self._known_words = frozenset(map(fold, codebook.words()))
        self._spelling_list = list(self._spellings)
        self.exact = lru_cache(maxsize=10_000)(self._find_exact)
        self.closest = lru_cache(maxsize=10_000)(self._find_closest)

    def is_bare_subject(self, words: Sequence[str]) -> bool:
        key = frozenset(self._canonical(without_asides(words)))
        return len(key) == 1 and key <= self._subjects

    def is_filler(self, words: Sequence[str]) -> bool:
        return not self._canonical(words)

    def _add(self, signposts: Iterable[str], targets: set[Target]) -> None:
        for wording in (wording for signpost in signposts for wording in wordings(parse_phrase(signpost))):
            words = phrase_words(wording)
            canonical = self._canonical(words)
            if key := frozenset(canonical):
                known = self._exact.get(key, Signpost(frozenset(), wording))
                self._exact[key] = known._replace(targets=known.targets | targets)
                self._spellings["".join(canonical)] = self._spellings["".join(filter(is_word, words))] = key

    def _canonical(self, words: Sequence[str]) -> list[str]:
        result: list[str] = []
        at = 0
        for synonym in longest(self._synonyms.find(words)):
            if synonym.start >= at:
                result += [*words[at : synonym.start], str(synonym.name)]
                at = synonym.end
        return [word for word in (*result, *words[at:]) if word and is_word(word)]

    def _find_exact(self, words: tuple[str, ...]) -> Signpost | None:
        plain = without_asides(words)
        found = self._exact.get(frozenset(self._canonical(words)))
        if not found and len(plain) < len(words):
            found = self._exact.get(frozenset(self._canonical(plain)))
        return found or self._compound(plain)

    def _compound(self, words: Sequence[str]) -> Signpost | None:
        """Two labels in one, as in "Procedure and side"."""
        joins = [at for at, word in enumerate(words) if word in (",", "/", "and")]
        halves = (words[: joins[0]], words[joins[0] + 1 :]) if len(joins) == 1 else ()
        found = [self._exact.get(frozenset(self._canonical(half))) for half in halves]
        if not found or not all(signpost and signpost.targets for signpost in found):
            return None
        return Signpost(frozenset(t for signpost in found if signpost for t in signpost.targets), " ".join(words))

    def _find_closest(self, words: tuple[str, ...]) -> Signpost | None:
        return self.exact(words) or self._near(without_asides(words)) or self._partial(without_asides(words))

    def _near(self, words: Sequence[str]) -> Signpost | None:
        canonical = self._canonical(words)
        distances: dict[frozenset[str], int] = {}
        allowed = min(len("".join(canonical)) // _LETTERS_PER_EDIT, _MOST_EDITS)
        for spelling in {"".join(canonical), "".join(filter(is_word, words))}:
            for found, distance, _ in process.extract(
                spelling, self._spelling_list, scorer=Levenshtein.distance, score_cutoff=allowed + _LEAD, limit=None
            ):
                key = self._spellings[found]
                distances[key] = min(int(distance), distances.get(key, _MOST_EDITS + _LEAD))
        if not distances:
            return None
        key = min(distances, key=distances.__getitem__)
        best = self._exact[key]
        rivals = (distance for other, distance in distances.items() if self._exact[other].targets != best.targets)
        if distances[key] > allowed or min(rivals, default=99) < distances[key] + _LEAD:
            return None
        return None if distances[key] and self._says_otherwise(canonical, key) else best._replace(fit="near")

    def _says_otherwise(self, words: Sequence[str], key: frozenset[str]) -> bool:
        """Whether the label differs by a real word or by a prefix such as macro-, and not by a misreading."""
        strange, missing = set(words) - key, key - set(words)
        stems = {word.removeprefix(prefix) for word in missing for prefix in ("", *self._prefixes)}
        return strange <= self._known_words or any(
            word.removeprefix(prefix) in stems for word in strange for prefix in ("", *self._prefixes)
        )

    def _partial(self, words: Sequence[str]) -> Signpost | None:
        label = frozenset(self._canonical(words))
        if len(label) > _LONGEST_PARTIAL:
            return None
        inside = [key for key in self._exact if key < label and (len(key) > 1 or not self._exact[key].targets)]
        most = max(map(len, inside), default=0)
        best = [key for key in inside if len(key) == most]
        if len({self._exact[key].targets for key in best}) != 1 or (label - best[0]) & self._subjects:
            return None
        if len(label) > 2 * most or (label - best[0]).intersection(self._prefixes):
            return None
        return self._exact[best[0]]._replace(fit="partial")
