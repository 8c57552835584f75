"""A run of words with everything that the codebook's vocabulary found in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from abstractor.extraction.matching.matcher import Match, Name
from abstractor.extraction.matching.tokens import Token, is_word
from abstractor.spans import Span


@dataclass(slots=True, eq=False)
class Passage:
    tokens: Sequence[Token]
    words: list[str]
    matches: dict[Name, list[Match]] = field(default_factory=dict)
    subjects: list[Match] = field(default_factory=list)
    cues: list[Match] = field(default_factory=list)
    translated: list[str] | None = None
    of_fields: dict[str, list[Name]] = field(default_factory=dict)  # the names of each field's matches

    @property
    def grammar(self) -> list[str]:
        """The words, with another language's "and", "or" and the like in English."""
        return self.translated or self.words

    def add(self, matches: Iterable[Match]) -> None:
        for match in matches:
            if match.name[0] == "field" and match.name not in self.matches:
                self.of_fields.setdefault(match.name[1], []).append(match.name)
            self.matches.setdefault(match.name, []).append(match)

    def named(self, name: Name, start: int = 0, end: int | None = None) -> list[Match]:
        matches = self.matches.get(name, [])
        if not matches or (start == 0 and end is None):
            return matches
        return [match for match in matches if match.start >= start and (end is None or match.end <= end)]

    def span(self, start: int, end: int) -> Span:
        return Span(self.tokens[start].start, self.tokens[end - 1].end)

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        """One span, or several where a wrapped column or a page header lies between the words."""
        spans: list[Span] = []
        for token in self.tokens[start:end]:
            if spans and 0 <= token.start - spans[-1].end <= 4:
                spans[-1] = Span(spans[-1].start, token.end)
            elif token.end > token.start:
                spans.append(Span(token.start, token.end))
        return tuple(spans)

    def word_count(self, start: int, end: int) -> int:
        return sum(map(is_word, self.words[start:end]))

    def depth(self, at: int) -> int:
        """How many brackets are open at a word."""
        before = self.words[:at]
        return max(before.count("(") + before.count("[") - before.count(")") - before.count("]"), 0)
