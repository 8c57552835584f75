"""A report as the finders see it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from abstractor.codebook.dates import Order, all_dates, only_order
from abstractor.codebook.model import Field
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.options import Options, field_options, opposed_options
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.tnm import stages_by_token
from abstractor.extraction.matching.tokens import Token, tokenize
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.spans import Doubt, DoubtIndex, Span

_LONGEST_OPTION = 8
_MOST_OPTIONS = 12


class Location(NamedTuple):
    """The statement has the section, the specimen and the sides."""

    statement: Statement
    place: Match  # the words, counted within the statement


class Document:
    """`stated` has the statements about this case, in reading order. `statements` has every word of the text."""

    def __init__(
        self,
        text: str,
        vocabulary: Vocabulary,
        statements: Sequence[Statement],
        doubts: Sequence[Doubt] = (),
        date_order: Order | None = None,
    ) -> None:
        self.text, self.vocabulary, self.codebook = text, vocabulary, vocabulary.codebook
        self.stated = [statement for statement in statements if not statement.is_aside]
        self.boilerplate = [statement for statement in statements if statement.is_boilerplate]
        self.doubts, self.misread = doubts, DoubtIndex(doubts)
        self._read, self._date_order = statements, date_order
        self._opposed: dict[tuple[Statement, ...], tuple[Passage, list[Span]]] = {}

    @cached_property
    def date_order(self) -> Order | None:
        """As the report's own dates settle it, or else as given."""
        return only_order(all_dates(self.text, self.codebook.language.months)) or self._date_order

    @cached_property
    def statements(self) -> list[Statement]:
        """In text order. What the layout used up is furniture, in the section of the words after it."""
        owners = {token.start: own for own in self._read for token in own.passage.tokens if token.end > token.start}
        found: dict[Statement, None] = {}
        section = self._read[-1].section if self._read else self.vocabulary.opening
        stages = stages_by_token(self.text, tokens := tokenize(self.text), self.vocabulary.stages)
        for owner, run in groupby(reversed(tokens), lambda token: owners.get(token.start)):
            owner = owner or Statement(Passage([*run][::-1], []), section, is_furniture=True)
            if owner.is_aside:  # matched only now, since the rules pass them by
                owner.passage = self.vocabulary.match(self.text, owner.passage.tokens, stages)
            found[owner], section = None, owner.section
        return [*found][::-1]

    @cached_property
    def asides(self) -> list[Statement]:
        """Those of sections that are not trusted, such as a frozen section."""
        own = (statement for statement in self._read if statement.section.trust == "none")
        return [replace(s, passage=self.vocabulary.match(self.text, s.passage.tokens)) for s in own]

    @cached_property
    def _words(self) -> list[tuple[Token, int, Statement]]:
        words = ((token, at, own) for own in self.statements for at, token in enumerate(own.passage.tokens))
        return sorted((word for word in words if word[0].end > word[0].start), key=lambda word: word[0].end)

    def locate(self, span: Span) -> Location | None:
        """Where the first word that these characters touch stands; None if they touch none."""
        first = bisect_right(self._words, span.start, key=lambda word: word[0].end)
        if first == len(self._words) or self._words[first][0].start >= span.end:
            return None
        _, start, statement = self._words[first]
        inside = list(takewhile(lambda token: token.start < span.end, statement.passage.tokens[start:]))
        return Location(statement, Match("span", start, start + len(inside)))

    def options(self, field: Field, statement: Statement) -> Iterator[Options]:
        """Those that are printed here with none chosen, on the label's line or in a list below it."""
        for own in filter(None, (self._lists.get(statement), (statement,))):
            if own not in self._opposed:
                passage = self._joined(own) if own[1:] else statement.passage
                self._opposed[own] = passage, opposed_options(passage, own[0].answer_from)
            passage, opposed = self._opposed[own]
            for options in (*map(Options, opposed), *field_options(field, passage, own[0].answer_from)):
                if len(own) == 1 or options.span.start == passage.tokens[0].start:
                    yield options

    @cached_property
    def _lists(self) -> dict[Statement, tuple[Statement, ...]]:
        """Each label that has short statements below it, together with those."""
        lists: dict[Statement, tuple[Statement, ...]] = {}
        for at, first in enumerate(self.stated):
            if first not in lists and first.answer_from and first.size - first.answer_from <= _LONGEST_OPTION:
                own = (first, *takewhile(_is_bare, self.stated[at + 1 : at + _MOST_OPTIONS]))
                lists |= dict.fromkeys(own, own) if own[1:] else {}
        return lists

    def _joined(self, statements: Sequence[Statement]) -> Passage:
        tokens = [*statements[0].passage.tokens]
        for below in statements[1:]:
            tokens.append(Token(",", tokens[-1].end, tokens[-1].end))
            tokens += (token for token in below.passage.tokens if token.end > token.start)
        passages = (statement.passage for statement in statements)
        codes = ((own.span(code.start, code.end), code.value) for own in passages for code in own.named("stage")[::-1])
        return self.vocabulary.match(self.text, tokens, {span.start: [(span.end, code)] for span, code in codes})


def _is_bare(statement: Statement) -> bool:
    is_short = 0 < statement.size <= _LONGEST_OPTION
    return is_short and not statement.is_heading and statement.answer_from in (0, statement.size)
