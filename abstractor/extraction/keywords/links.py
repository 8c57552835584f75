"""The concept or term that a keyword stands for."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from abstractor.codebook.keywords import KeywordLink, Keywords
from abstractor.codebook.loading import bundled_names, load_codebook
from abstractor.codebook.model import Codebook
from abstractor.codebook.values import text_value
from abstractor.extraction.matching.tokens import fold, is_word, phrase_words
from abstractor.extraction.suggestion import Suggestion
from abstractor.reasons import How, Reason, Why
from abstractor.similarity.linking import Linker
from abstractor.similarity.vectors import Vectors

_CACHED = 20_000
_LIKE_WORD = 0.5
_SHORTEST_MISSPELT = 5  # "CIN" and "VIN", or "II" and "III", are no slips


class _Link(NamedTuple):
    term: str
    rule: Reason
    score: float | None = None


class KeywordLinker:
    def __init__(self, codebook: Codebook, keywords: Keywords, vectors: Vectors) -> None:
        self._codebook, self._links, self._vectors = codebook, keywords.links, vectors
        language = codebook.language
        self._fillers = {fold(word) for word in language.label_fillers} - {"with"}
        cues = (*language.negates_word, *language.negates_next, *language.opposites)
        self._telling = {fold(cue) for cue in cues if cue.isalpha()}
        self._prefixes = language.opposite_prefixes
        self._link = lru_cache(_CACHED)(self._find_link)  # a study's reports repeat their keywords
        self._terms: dict[str, str] = {}
        for term, name in _terms(codebook, keywords):
            self._terms.setdefault(self._plain(name), term)
        self._terms.pop("", None)
        self._linker = Linker(((name, name) for name in self._terms), vectors)

    def linked(self, keywords: Mapping[str, Suggestion], decided: Mapping[str, str]) -> dict[str, Suggestion]:
        """A link follows the keyword that a person gave."""

        def value(key: str) -> str:
            return decided.get(key, keywords.get(key, Suggestion()).value)

        found = {}
        for link in self._links:
            keyword = keywords.get(link.keyword, Suggestion())
            beside = value(link.beside) if link.beside else ""
            hits = list(filter(None, (self._link(part, beside, link) for part in value(link.keyword).split("|"))))
            if not hits:
                found[link.field] = Suggestion(rule=How.NO_TERM() if value(link.keyword) else None)
                continue
            scores = [hit.score for hit in hits if hit.score is not None]
            reasons = [Why.NEAR_TERM()] if scores else []
            if link.keyword not in decided and keyword.reasons_to_check:
                reasons.append(Why.RESTS_ON(self._codebook.field(link.keyword).label))
            terms = "|".join(dict.fromkeys(hit.term for hit in hits))
            evidence = keyword.evidence if keyword.value == value(link.keyword) else ()
            found[link.field] = Suggestion(terms, "", evidence, hits[0].rule, reasons_to_check=tuple(reasons))
        return found

    def _find_link(self, keyword: str, beside: str, link: KeywordLink) -> _Link | None:
        """The fullest wording that a term has, or else one that a term is like."""
        wordings = list(dict.fromkeys(_wordings(keyword, beside, link.by_last_word))) if keyword else []
        for wording in wordings:
            if term := self._terms.get(self._plain(wording)):
                return _Link(term, How.NAME_OF_TERM(wording))
        for wording in wordings:
            near = self._linker.link(plain := self._plain(wording), link.threshold)
            if near and not self._are_opposed(plain, near[0]):
                return _Link(self._terms[near[0]], How.LIKE_TERM(wording, near[1].score), near[1].score)
        return None

    def _plain(self, words: str) -> str:
        """In one order, since "Colon, sigmoid" is the sigmoid colon."""
        own = (word for word in phrase_words(words) if is_word(word))
        return " ".join(sorted(word for word in own if word not in self._fillers or len(word) == 1))

    def _are_opposed(self, words: str, name: str) -> bool:
        """Similarity never settles a denial, side, direction, number or abbreviation, and adds no organ or kind."""
        own, other = set(words.split()), set(name.split())
        if any(all(self._vectors.similarity(a, b) < _LIKE_WORD for b in own - other) for a in other - own):
            return True
        differing = own ^ other
        if any(word in self._telling or len(word) < _SHORTEST_MISSPELT or not word.isalpha() for word in differing):
            return True
        stems = [{word.removeprefix(prefix) for prefix in (*self._prefixes, "a")} | {word} for word in differing]
        pairs = ((one, other) for at, one in enumerate(stems) for other in stems[:at])
        return any(one & other for one, other in pairs)


def _wordings(keyword: str, beside: str, by_last_word: bool) -> Iterator[str]:
    """From the fullest to the barest. A compartment takes the place of the keyword beside it."""
    compartment, _, keyword = (part.strip() for part in keyword.rpartition(":"))
    beside = compartment or beside
    segments = keyword.split(",")
    for name in (",".join(segments[:end]) for end in range(len(segments), 0, -1)):
        yield from (f"{name}, {place}" for place in (beside, beside.partition(",")[0]) if place)
        yield name
    if by_last_word and {"and", "with"}.isdisjoint(words := keyword.casefold().split()):
        yield from (" ".join(keyword.split()[start:]) for start in range(1, len(words)))


def _terms(codebook: Codebook, keywords: Keywords) -> Iterator[tuple[str, str]]:
    """Each term as a field shows it, with one of its names. The user's own come first."""
    for identifier, names in codebook.keyword_vocabulary.items():
        yield from ((_shown(names.partition("|")[0], identifier), name) for name in names.split("|"))
    for name in (name for name in keywords.link_to if name in bundled_names()):
        for choice in (choice for field in load_codebook(name).fields for choice in field.choices if choice.iri):
            # By its label alone: its synonyms hold only in reports on its organ.
            yield _shown(choice.label, re.split("[/#]", choice.iri)[-1]), choice.label


def _shown(name: str, identifier: str) -> str:
    return text_value(name if name == identifier else f"{name} [{identifier}]").replace(";", ",")
