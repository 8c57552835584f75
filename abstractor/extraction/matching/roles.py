"""The part that each word can play in a specimen's heading or diagnosis: site, procedure, finding and so on."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from rapidfuzz import process
from rapidfuzz.distance import OSA

from abstractor.codebook.keywords import Keywords
from abstractor.codebook.model import Section
from abstractor.codebook.model import vocabulary as phrases_in
from abstractor.extraction.matching.assertion import Assertion, assertion_on
from abstractor.extraction.matching.matcher import Match, Matcher, longest
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.tokens import Token, is_word, phrase_words
from abstractor.extraction.matching.vocabulary import Vocabulary

FINDINGS = ("findings", "grave_findings", "normal")
PLACES = ("sites", "subsites")
_OPENING, _CLOSING = "([", ")]"
_SHORTEST_STEM = 2
_SHORTEST_MISSPELT = 7


@dataclass(slots=True, eq=False)
class Clause:
    passage: Passage
    roles: list[set[str]]  # for each word, the lists of `KeywordWords` that have it
    matches: list[Match]  # in text order
    section: Section
    number: str = ""  # as printed: "B.", "2)", "Part 1:"
    indent: int = 0
    starts_line: bool = True
    bulleted: bool = False
    after_blank: bool = False

    @property
    def whole(self) -> "Run":
        return Run(self, 0, len(self.roles))


@dataclass(frozen=True, slots=True)
class Run:
    """Neighbouring words of a clause."""

    clause: Clause
    start: int
    end: int

    def __iter__(self) -> Iterator[int]:
        return iter(range(self.start, self.end))

    def __len__(self) -> int:
        return max(self.end - self.start, 0)

    @property
    def tokens(self) -> Sequence[Token]:
        return self.clause.passage.tokens[self.start : self.end]

    @property
    def words(self) -> list[str]:
        return self.clause.passage.words[self.start : self.end]

    @property
    def word_count(self) -> int:
        return sum(map(is_word, self.words))

    def since(self, start: int) -> "Run":
        return Run(self.clause, start, self.end)

    def until(self, end: int) -> "Run":
        return Run(self.clause, self.start, end)

    def matches(self, *roles: str) -> list[Match]:
        matches = self.clause.matches
        first, last = (bisect_left(matches, at, key=attrgetter("start")) for at in (self.start, self.end))
        return [match for match in matches[first:last] if match.name in roles]

    def has(self, *roles: str) -> bool:
        return any(not own.isdisjoint(roles) for own in self.clause.roles[self.start : self.end])

    def plays(self, at: int, *roles: str) -> bool:
        return self.start <= at < self.end and not self.clause.roles[at].isdisjoint(roles)

    def is_all(self, *roles: str) -> bool:
        words = self.clause.passage.words
        return all(self.plays(at, *roles) for at in self if is_word(words[at]))

    def unknown(self) -> list[int]:
        words = self.clause.passage.words
        return [at for at in self if words[at].isalpha() and len(words[at]) > 1 and not self.clause.roles[at]]

    def assertion(self, match: Match) -> Assertion:
        return assertion_on(self.clause.passage, match, self.start, self.end)

    def trimmed(self, *roles: str) -> "Run":
        """Without the signs at either end, and the words there that play only these parts."""
        words, start, end = self.clause.passage.words, self.start, self.end

        def is_spare(at: int) -> bool:
            own = self.clause.roles[at]
            return not is_word(words[at]) or (bool(own) and own <= {*roles})

        while start < end and is_spare(start):
            start += 1
        while start < end and is_spare(end - 1):
            end -= 1
        return Run(self.clause, start, end)

    def separator(self) -> int | None:
        """The first colon, semicolon or dash outside brackets."""
        tokens, depth = self.clause.passage.tokens, 0
        for at in self:
            word = tokens[at].word
            depth = max(depth + (word in _OPENING) - (word in _CLOSING), 0)
            if depth or at == self.start:
                continue
            if is_separator(tokens, at):
                return at
        return None

    def segments(self) -> list["Run"]:
        """Its parts between commas, semicolons and brackets. No listed phrase is cut."""
        found, start, words = [], self.start, self.clause.passage.words
        for at in range(self.start, self.end + 1):
            cuts = at == self.end or words[at] in ",()[]" or is_separator(self.clause.passage.tokens, at)
            if cuts and (at == self.end or not self.clause.roles[at]):
                found.append(Run(self.clause, start, at).trimmed())
                start = at + 1
        return [segment for segment in found if segment]

    @property
    def in_brackets(self) -> bool:
        return self.clause.passage.depth(self.start) > 0


def is_separator(tokens: Sequence[Token], at: int) -> bool:
    """A colon, a semicolon, or a dash that is no hyphen and no range."""
    if tokens[at].word != "-" or at + 1 == len(tokens):
        return tokens[at].word in ":;-"
    following = tokens[at + 1]
    if following.word.isdecimal() and tokens[at - 1].word.isdecimal():
        return False
    return following.word == "-" or following.start > tokens[at].end


class RoleMatcher:
    def __init__(self, vocabulary: Vocabulary, keywords: Keywords) -> None:
        self.vocabulary = vocabulary
        lists = vocabulary.codebook.keyword_words
        self._endings = {role: tuple(filter(str.isalpha, phrase_words(own))) for role, own in keywords.endings.items()}
        self._by_ending = lru_cache(20_000)(self._roles_by_ending)
        self._spelt = lru_cache(20_000)(self._listed_spelling)
        self._listed = {word for phrase in phrases_in(lists) for word in phrase_words(phrase)}
        self._long_words = sorted(word for word in self._listed if len(word) >= _SHORTEST_MISSPELT)
        self._matcher = Matcher()
        for role, phrases in lists:
            self._matcher.add(role, phrases)
        self._part_names = Matcher()
        self._part_names.add("part", lists.part_names)
        self._contrasts = {word for phrase in lists.contrasts for word in phrase_words(phrase)}
        self._taught = Matcher()
        for setting in ("kept", "left_out"):
            for field, phrases in getattr(keywords, setting).items():
                self._taught.add((setting, field), phrases)

    def match(self, text: str, tokens: Sequence[Token], section: Section) -> Clause:
        passage = self.vocabulary.match(text, tokens)
        matches_at: dict[int, list[Match]] = {}
        for match in (match for name, own in passage.matches.items() if isinstance(name, str) for match in own):
            matches_at.setdefault(match.start, []).append(match)
        # A phrase passes over most signs, but "biopsy: scar" is no biopsy scar.
        words = [";" if is_separator(tokens, at) else token.word for at, token in enumerate(tokens)]
        passage.add(self._taught.find(words, matches_at))
        matches = longest(self._matcher.find(list(map(self._spelt, words)), matches_at))
        roles: list[set[str]] = [set() for _ in tokens]
        for match in matches:
            for at in range(match.start, match.end):
                roles[at].add(str(match.name))
        for at, word in enumerate(passage.words):
            if not roles[at] and (guessed := self._by_ending(word)):
                roles[at].update(guessed)
                matches += [Match(role, at, at + 1) for role in guessed]
        return Clause(passage, roles, sorted(matches, key=lambda match: match.start), section)

    def is_part_name(self, word: str) -> bool:
        return bool(self._part_names.find([word]))

    def starts_phrase(self, tokens: Sequence[Token]) -> bool:
        """As the "H." of "H. pylori" does, which numbers nothing."""
        words = [token.word for token in tokens[:3]]
        return words[1:2] == ["."] and any(match.end > 2 for match in self._matcher.find_at(0, words))

    def _listed_spelling(self, word: str) -> str:
        """A slip of one letter leaves a word's part the same. The keyword keeps the slip."""
        if len(word) < _SHORTEST_MISSPELT or word in self._listed or self._by_ending(word):
            return word
        near = process.extractOne(word, self._long_words, scorer=OSA.distance, score_cutoff=1)
        return near[0] if near else word

    def is_contrast(self, word: str) -> bool:
        return word in self._contrasts

    def _roles_by_ending(self, word: str) -> list[str]:
        return [role for role, endings in self._endings.items() if word[_SHORTEST_STEM:].endswith(endings)]
