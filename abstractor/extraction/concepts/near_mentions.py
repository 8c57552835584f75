"""Mentions that no phrase lists: misspelt words, and the entities and abbreviations that a language model finds."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from abstractor.codebook.model import Codebook
from abstractor.codebook.phrases import MOST_WORDINGS, Words, count_wordings, parse_phrase, parts, wordings
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.matcher import Match, Name
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.tokens import fold, phrase_words
from abstractor.similarity.entities import Entities
from abstractor.similarity.linking import Likeness, Linker
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Span, quoted

_SHORTEST_WORD = 6
_SHORTEST_START = 4
_LONGEST_WINDOW = 3
_LONGEST_WORD = 80
_LEAST_ALIKE = 0.55


class Near(NamedTuple):
    match: Match
    likeness: Likeness


class NearMentions:
    def __init__(
        self, codebook: Codebook, field_keys: Sequence[str], heads: Set[str], others: Set[str], vectors: Vectors
    ) -> None:
        """`heads` and `others` are the terms that mentions are made of, which belong to the first of the fields."""
        self._fields = {key: codebook.field(key) for key in field_keys}
        self._first = self._fields[field_keys[0]]
        self._lowest = min(field.similarity_threshold for field in self._fields.values())
        self._known = frozenset(map(fold, codebook.words()))
        self._opposites = frozenset(map(fold, codebook.language.opposites))
        self._prefixes = tuple(codebook.language.opposite_prefixes)
        self._refused = {_plain(words) for field in self._fields.values() for words in field.never_similar}
        entries: list[tuple[Name, str]] = [
            (term, wording)
            for term in (*sorted(heads), *sorted(others))
            for wording in _plain_wordings(codebook.terms[term])
        ]
        entries += [
            (("concept", field.key, "phrases", choice.key), wording)
            for field in self._fields.values()
            for choice in field.choices
            for wording in (*_plain_wordings(choice.phrases), choice.label)
        ]
        self._names: dict[str, list[Name]] = {}  # one word may be both a head and a part
        self._written = {_plain(wording): wording for _, wording in reversed(entries)}
        entries = [(name, _plain(wording)) for name, wording in entries]
        for name, wording in dict.fromkeys(entries):
            self._names.setdefault(wording, []).append(name)
        self._vectors = vectors
        self._linker = Linker(((wording, wording) for wording in self._names), vectors)
        self._heads = {wording for name, wording in entries if name in heads}
        self._denials = (*codebook.language.negates_word, *codebook.language.negates_next)

    def find(self, passage: Passage, entities: Sequence[Span]) -> list[Near]:
        """Each stretch of words gets its best link, if that reaches its field's threshold."""
        windows = dict.fromkeys(self._around_unknown_words(passage.words), False)
        windows |= {(own.start, own.stop): True for span in entities if (own := _tokens_within(span, passage))}
        tried = [self._link(passage, start, end, is_entity) for (start, end), is_entity in windows.items()]
        tried += [self._compound(word, at) for at, word in enumerate(passage.words)]
        kept: list[Near] = []
        for near in sorted(
            filter(None, tried), key=lambda near: (near.match.start - near.match.end, -near.likeness.score)
        ):
            if not any(near.match.overlaps(other.match) for other in kept):
                kept.append(near)
        return [
            Near(match._replace(name=name), likeness._replace(wording=self._written[str(match.name)]))
            for match, likeness in kept
            for name in self._names[str(match.name)]
        ]

    def _link(self, passage: Passage, start: int, end: int, is_entity: bool) -> Near | None:
        """An entity is known to be one whole name, so it may have more or fewer words than a wording."""
        words = passage.words[start:end]
        mention = " ".join(words)
        found = None if self._refused.intersection((mention, *words)) else self._linker.link(mention, self._lowest)
        if not found:
            return None
        name, likeness = self._names[found[0]][0], found[1]
        field = self._fields[name[1]] if isinstance(name, tuple) else self._first
        wording = likeness.wording.split()
        is_alike = likeness.score >= field.similarity_threshold and (is_entity or len(words) == len(wording))
        if not is_alike or self._may_be_opposed(words, wording):
            return None
        return Near(Match(found[0], start, end), likeness)

    def _compound(self, word: str, at: int) -> Near | None:
        """Dutch writes "restadenoom" as one word. Its end is linked, if its start is no prefix that could deny."""
        is_word_sized = _SHORTEST_WORD + _SHORTEST_START <= len(word) <= _LONGEST_WORD
        if not is_word_sized or word in self._known or word in self._refused:
            return None
        for cut in range(_SHORTEST_START, len(word) - _SHORTEST_WORD + 1):
            if word[cut:] in self._heads and word[:cut] not in (*self._prefixes, *self._denials):
                likeness = Likeness(word[cut:], 2 * (len(word) - cut) / (2 * len(word) - cut), 1)
                near = Near(Match(word[cut:], at, at + 1), likeness)
                return near if likeness.score >= self._first.similarity_threshold else None
        return None

    def _may_be_opposed(self, words: Sequence[str], wording: Sequence[str]) -> bool:
        """Similarity never settles a grade, a number or a "non", nor takes one listed word for another."""
        own, other = set(words) - set(wording), set(wording) - set(words)
        if not own or any(word.isdecimal() or word in self._opposites or len(word) < 4 for word in own | other):
            return True
        if not own.isdisjoint(self._known):
            return True
        if self._vectors.similarity(" ".join(own), " ".join(other)) < _LEAST_ALIKE:
            return True  # the words that the two share made up the score
        prefixes = [{p for word in side for p in self._prefixes if word.startswith(p)} for side in (own, other)]
        return prefixes[0] != prefixes[1] or any(word[1:] in other for word in own if word[0] == "a")

    def _around_unknown_words(self, words: Sequence[str]) -> Iterator[tuple[int, int]]:
        for at, word in enumerate(words):
            if len(word) >= _SHORTEST_WORD and word not in self._known and word.isalpha():
                for size in range(1, _LONGEST_WINDOW + 1):
                    for start in range(max(at - size + 1, 0), min(at, len(words) - size) + 1):
                        if all(map(str.isalnum, words[start : start + size])):
                            yield start, start + size


def abbreviated(document: Document, entities: Entities) -> dict[Statement, list[Near]]:
    """Each later use of an abbreviation gets the matches of the words that it was defined by."""
    found: dict[Statement, list[Near]] = {}
    for short, long in entities.abbreviations:
        use, meaning = document.locate(short), document.locate(long)
        if use and meaning and document.text[long.end : short.start].strip() != "(":
            likeness = Likeness(quoted(document.text, [long]), 1, 1)
            for name, matches in meaning.statement.passage.matches.items():
                if any(map(meaning.place.covers, matches)):
                    found.setdefault(use.statement, []).append(Near(use.place._replace(name=name), likeness))
    return found


def _tokens_within(span: Span, passage: Passage) -> range:
    tokens = passage.tokens
    if not (tokens and span.start < tokens[-1].end and tokens[0].start < span.end):
        return range(0)
    inside = [at for at, token in enumerate(tokens) if span.start <= token.start < token.end <= span.end]
    return range(inside[0], inside[-1] + 1) if inside else range(0)


def _plain(words: str) -> str:
    return " ".join(filter(str.isalnum, phrase_words(words)))


def _plain_wordings(phrases: Sequence[str]) -> Iterator[str]:
    for phrase in map(parse_phrase, phrases):
        if all(isinstance(part, Words) for part in parts(phrase)) and count_wordings(phrase) <= MOST_WORDINGS:
            yield from wordings(phrase)
