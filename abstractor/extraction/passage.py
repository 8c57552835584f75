"""A run of words with everything that the codebook's vocabulary found in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from abstractor.extraction.matcher import Mark, Name
from abstractor.extraction.tokens import Token, is_word
from abstractor.spans import Span


@dataclass(slots=True, eq=False)
class Passage:
    tokens: Sequence[Token]
    words: list[str]
    marks: dict[Name, list[Mark]] = field(default_factory=dict)
    subjects: list[Mark] = field(default_factory=list)
    cues: list[Mark] = field(default_factory=list)
    translated: list[str] | None = None

    @property
    def grammar(self) -> list[str]:
        """The words, with another language's "and", "or" and the like in English."""
        return self.translated or self.words

    def add(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            self.marks.setdefault(mark.name, []).append(mark)

    def named(self, name: Name, start: int = 0, end: int | None = None) -> list[Mark]:
        marks = self.marks.get(name, [])
        if not marks or (start == 0 and end is None):
            return marks
        return [mark for mark in marks if mark.start >= start and (end is None or mark.end <= end)]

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
