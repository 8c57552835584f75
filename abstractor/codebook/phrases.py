"""The notation of a codebook's phrases: words, (this|that), [optional], <term>, {value} and `...`."""

import re
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

QUANTITIES = frozenset({"number", "numeral", "length", "percent", "time", "year", "stage"})
MOST_WORDINGS = 2000
DEEPEST = 20  # brackets in brackets, and terms in terms
_PIECE = re.compile(r"\.\.\.|<\w+>|\{\w+\}|[()\[\]|]|(?:(?!\.\.\.|<\w+>)[^()\[\]|{}])+|[{}]")
_CLOSERS = {"(": ")", "[": "]"}


class Words(NamedTuple):
    text: str


class Term(NamedTuple):
    name: str
    captured: bool


class Gap(NamedTuple):
    pass


class Either(NamedTuple):
    options: tuple["Phrase", ...]


Phrase = tuple[Words | Term | Gap | Either, ...]


def parse_phrase(text: str) -> Phrase:
    """Raises ValueError, with the remedy, for a phrase that is not well formed."""
    open_groups: list[tuple[str, list[Phrase], Phrase]] = []
    options: list[Phrase] = []
    current: Phrase = ()
    for piece in _PIECE.findall(text):
        if piece in _CLOSERS:
            if len(open_groups) == DEEPEST:
                raise ValueError(f"a phrase has brackets more than {DEEPEST} deep; split it into several")
            open_groups.append((_CLOSERS[piece], options, current))
            options, current = [], ()
        elif piece == "|" and open_groups:
            options, current = [*options, current], ()
        elif open_groups and piece == open_groups[-1][0]:
            either = Either((*options, current, ()) if piece == "]" else (*options, current))
            _, options, before = open_groups.pop()
            current = (*before, either)
        elif piece in ("|", ")", "]", "{", "}"):
            raise ValueError(f"the phrase '{text}' has a stray '{piece}'; remove it or add its partner")
        elif piece == "...":
            current = (*current, Gap())
        elif re.fullmatch(r"<\w+>|\{\w+\}", piece):
            current = (*current, Term(piece[1:-1], captured=piece[0] == "{"))
        elif piece.strip():
            current = (*current, Words(piece.strip()))
    if open_groups:
        raise ValueError(f"the phrase '{text}' lacks a closing '{open_groups[-1][0]}'")
    return current


def parts(phrase: Phrase) -> Iterator[Words | Term | Gap]:
    for part in phrase:
        if isinstance(part, Either):
            for option in part.options:
                yield from parts(option)
        else:
            yield part


def count_wordings(phrase: Phrase) -> int:
    return prod(sum(map(count_wordings, part.options)) for part in phrase if isinstance(part, Either))


def wordings(phrase: Phrase) -> list[str]:
    """Every way to say a phrase, without its terms and gaps."""
    alternatives = [
        [wording for option in part.options for wording in wordings(option)]
        if isinstance(part, Either)
        else [part.text]
        for part in phrase
        if isinstance(part, Either | Words)
    ]
    return [" ".join(filter(None, words)) for words in product(*alternatives)]
