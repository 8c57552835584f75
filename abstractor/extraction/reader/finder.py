"""The reader as a finder: a candidate, with its odds, wherever the network points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from abstractor.codebook.model import Codebook, Field
from abstractor.codebook.values import number_value
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.layout.document import Document, Location
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.coding import can_hold
from abstractor.extraction.matching.tokens import TICKED, UNTICKED, Token
from abstractor.extraction.reader.inputs import Inputs, inputs_of
from abstractor.extraction.reader.model import NODE_TAGS, Floats, Model
from abstractor.extraction.reader.outputs import (
    EXAMINED,
    NODES_EXAMINED,
    NODES_POSITIVE,
    POSITIVE,
    SENTINEL_NODES,
    UNREADABLE,
    Question,
    amounts,
)
from abstractor.reasons import How
from abstractor.spans import Span

LONGEST_READ = 200_000  # characters: seven times the longest real report. The network takes 2 KB of memory for each.
_LEAST_ODDS = 2e-3
_ALWAYS_KEPT = 0.05  # odds that count even beside far better ones, which may be the other side's
_LEAST_NODE_CHANCE = 0.01
_MOST_PLACES = 8  # for one output
_WORDS_AROUND = 6


class ReaderFinder:
    def __init__(self, model: Model, codebook: Codebook, fields: Sequence[Field]) -> None:
        self._model, self._name, self._fields = model, codebook.name, {field.key: field for field in fields}

    def find(self, document: Document) -> Iterator[Candidate]:
        if len(document.text) > LONGEST_READ:
            return
        inputs = inputs_of(document.text, self._model.words)
        if boxes := [token for token in inputs.tokens if token.word in (TICKED, UNTICKED)]:
            inputs = inputs_of(_without_unticked(document, boxes), self._model.words)
        if not inputs.tokens:
            return
        features = self._model.features(inputs)
        odds, first = self._model.layers[self._name].odds(features), 0
        for question in self._model.questions[self._name]:
            if question.key in self._fields:
                yield from self._answers(question, odds[:, first : first + question.size], inputs, document)
            first += question.size
        yield from self._node_mentions(self._model.layers[NODE_TAGS].odds(features), inputs, document)

    def _answers(self, question: Question, odds: Floats, inputs: Inputs, document: Document) -> Iterator[Candidate]:
        field, choices = self._fields[question.key], question.choices
        pointed = amounts(inputs) if question.pointers else {}
        for column, (unit, _) in enumerate(question.pointers, len(choices)):
            odds[np.isnan(pointed[unit]), column] = 0
        best = odds.max(axis=0)
        least = np.clip(_LEAST_ODDS * best.max(), _LEAST_ODDS, _ALWAYS_KEPT)
        found: dict[tuple[Statement, str], Candidate] = {}  # one for each statement, with the odds of all its words
        for column in np.flatnonzero(best > least):
            places = np.flatnonzero(odds[:, column] > least)
            for at in places[np.argsort(-odds[places, column], kind="stable")][:_MOST_PLACES].tolist():
                if column < len(choices):
                    value, where = choices[column], _words_around(at, inputs, document)
                else:
                    unit, sign = question.pointers[column - len(choices)]
                    value = number_value(pointed[unit][at], _sign(sign, inputs.signs.get(at, "")) * field.signed)
                    where = _measure(at, inputs, document)
                if where:
                    value = value if value != UNREADABLE and can_hold(field, value) else ""
                    own = Candidate(field.key, value, *where, How.READER(), odds=float(odds[at, column]))
                    if other := found.get((where.statement, value)):
                        own = replace(max(own, other, key=lambda each: each.odds), odds=own.odds + other.odds)
                    found[where.statement, value] = own
        yield from found.values()

    def _node_mentions(self, odds: Floats, inputs: Inputs, document: Document) -> Iterator[Candidate]:
        """Each specimen's count, for the judge to add up. One that was not counted has no value."""
        for tags, own in ((EXAMINED, odds[:, : len(EXAMINED)]), (POSITIVE, odds[:, len(EXAMINED) :])):
            own[np.ix_(np.isnan(inputs.numbers), np.char.endswith(tags, "number"))] = 0
            chances = own / (1 + own.sum(axis=1, keepdims=True))
            for at in np.flatnonzero(chances.sum(axis=1) > _LEAST_NODE_CHANCE):
                way = tags[chances[at].argmax()].removeprefix("sentinel ")
                value = {"number": number_value(inputs.numbers[at]), "one": "1"}.get(way, "")
                where = (_measure if way == "number" else _words_around)(at, inputs, document)
                shares = {NODES_POSITIVE if tags is POSITIVE else NODES_EXAMINED: chances[at].sum()}
                shares[SENTINEL_NODES] = chances[at, [tag.startswith("sentinel") for tag in tags]].sum()
                for key, share in shares.items():
                    if where and key in self._fields and share > _LEAST_NODE_CHANCE:
                        counted = value if can_hold(self._fields[key], value) else ""
                        odds_of = float(share) / max(1 - float(share), 1e-6)
                        yield Candidate(key, counted, *where, How.READER(), odds=odds_of, is_addend=True)


def _sign(read: str, written: str) -> str:
    """The network does not tell "under" from "at most", which the words do."""
    return written if read + written in ("<≤", ">≥") else read


def _measure(at: int, inputs: Inputs, document: Document) -> Location | None:
    start, end = inputs.places.get(at, (at, at + 1))
    where = document.locate(Span(inputs.tokens[start].start, inputs.tokens[end - 1].end))
    own = document.locate(Span(inputs.tokens[at].start, inputs.tokens[at].end))
    return where if where and own and where.statement is own.statement else own


def _words_around(at: int, inputs: Inputs, document: Document) -> Location | None:
    """The network points at one word, often the last, of a phrase that a person needs to see whole."""
    if not (where := document.locate(Span(inputs.tokens[at].start, inputs.tokens[at].end))):
        return None
    statement, place = where
    start, end = max(place.start - _WORDS_AROUND, 0), min(place.end + _WORDS_AROUND, statement.size)
    return Location(statement, place._replace(start=start, end=end))


def _without_unticked(document: Document, boxes: Sequence[Token]) -> str:
    """A form's text with spaces for its boxes and for the options that are not ticked."""
    unused = (own.passage for own in document.statements if own.is_furniture)
    dropped = (token for own in unused if not document.vocabulary.section_headed(own.words) for token in own.tokens)
    characters = list(document.text)
    for token in (*boxes, *dropped):
        characters[token.start : token.end] = " " * (token.end - token.start)
    return "".join(characters)
