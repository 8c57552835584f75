"""A report's words as the numbers that the network reads. Training and reading both come through here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import log2
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from abstractor.codebook.loading import english
from abstractor.codebook.values import split_sign
from abstractor.extraction.matching.quantities import QuantityReader
from abstractor.extraction.matching.tnm import stages_by_token
from abstractor.extraction.matching.tokens import Token, tokenize

WORD, STEM, CASE, GAP, QUANTITY, SIZE, STAGE = COLUMNS = range(7)
UNKNOWN, EDGE = 0, 1  # the first two of any word list: a word that it lacks, and what lies around a report
STEMS, STAGES = 2048, 128
LOWER, TITLE, UPPER, PLURAL = 1, 2, 3, 4
JOINED, SPACE, COLUMN, LINE, INDENT, PARAGRAPH = range(6)
BLOCK = 8  # tokens that the network sums up at once, to carry sections and sides over a whole report
_QUANTITIES = ("number", "numeral", "time", "year", "denominator", "percent", "unitless", "length", "dimensions")
_SIGNS = {"": 0, "<": 1, "≤": 1, ">": 2, "≥": 2}
_STRETCH = 64  # tokens in which quantities are read at once, since that takes quadratic time


@dataclass(frozen=True)
class Inputs:
    tokens: list[Token]
    codes: NDArray[np.int64]  # a row of COLUMNS for each token
    numbers: NDArray[np.float64]  # what each token says as a number, or NaN
    lengths: NDArray[np.float64]  # the millimetres of the length that it is a number of, or NaN
    places: dict[int, tuple[int, int]]  # for a number, the tokens of its whole measure, with sign and unit
    signs: dict[int, str]


def plain_word(word: str) -> str:
    """Larger numbers by their shape alone, so that none is learnt by heart."""
    if not word[-1].isdecimal() or (word.isdecimal() and len(word) <= 2 and int(word) <= 12):
        return word
    return re.sub(r"\d", "9", word)[:6]


class WordList:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._index = {word: at for at, word in enumerate(words)}
        self._by_length: dict[int, list[str]] = {}
        for word in filter(str.isalpha, words):
            for length in range(len(word) - 1, len(word) + 2):
                self._by_length.setdefault(length, []).append(word)
        self.codes = lru_cache(maxsize=50_000)(self._codes)

    def _codes(self, word: str) -> tuple[int, int]:
        """An unknown word is taken for the commonest one that is a slip away."""
        word = plain_word(word)
        if word not in self._index and len(word) > 4:
            alike = self._by_length.get(len(word), ())
            near = process.extractOne(word, alike, scorer=Levenshtein.distance, score_cutoff=1 + (len(word) > 8))
            word = near[0] if near else word
        return self._index.get(word, UNKNOWN), 1 + crc32(word[:5].encode(errors="replace")) % (STEMS - 1)


def inputs_of(text: str, words: WordList) -> Inputs:
    tokens = tokenize(text)
    stages = stages_by_token(text, tokens, frozenset())
    rows, end = [], 0
    for token in tokens:
        written, stage = text[token.start : token.end], stages.get(token.start)
        case = UPPER if written.isupper() else TITLE if written[0].isupper() else LOWER if written.islower() else 0
        code = 1 + crc32(stage[0][1].encode()) % (STAGES - 1) if stage else 0
        rows.append(
            (*words.codes(token.word), case + PLURAL * token.is_plural, _gap(text[end : token.start]), 0, 0, code)
        )
        end = token.end
    codes = np.array(rows, dtype=np.int64).reshape(-1, len(COLUMNS))
    inputs = Inputs(tokens, codes, np.full(len(tokens), np.nan), np.full(len(tokens), np.nan), {}, {})
    _add_quantities(inputs, text)
    return inputs


def framed(codes: NDArray[np.int64]) -> NDArray[np.int64]:
    """With one row before the report, and as many after it as fill the last block."""
    rows = np.zeros(((len(codes) + 1) // BLOCK * BLOCK + BLOCK, len(COLUMNS)), dtype=np.int64)
    rows[:, WORD] = EDGE
    rows[1 : len(codes) + 1] = codes
    return rows


def _gap(between: str) -> int:
    if len(between) < 2 and between != "\n":
        return SPACE if between else JOINED
    breaks = between.count("\n") + between.count("\f")
    return PARAGRAPH if breaks > 1 else COLUMN if not breaks else INDENT if between[-1] == " " else LINE


@cache
def _quantities() -> QuantityReader:
    return QuantityReader(english())


def _add_quantities(inputs: Inputs, text: str) -> None:
    tokens, reader = inputs.tokens, _quantities()
    # A full stop at a line's end is often false, and would part a number from its unit.
    ends_line = np.append(inputs.codes[1:, GAP] >= LINE, True)
    kept = [at for at, token in enumerate(tokens) if not (token.word == "." and ends_line[at] and _runs_on(tokens, at))]
    start = 0
    while start < len(kept):
        end = min(start + _STRETCH, len(kept))
        while end < min(start + 4 * _STRETCH, len(kept)) and any(
            len(tokens[at].word) < 3 or not tokens[at].word.isalpha() for at in kept[end - 2 : end + 1]
        ):
            end += 1
        own = kept[start:end]
        stretch = [tokens[at] for at in own]
        words = [token.word for token in stretch]
        for match in reader.numerals(text, stretch, words):
            at = own[match.start]
            inputs.numbers[at] = float(match.value)
            inputs.codes[at, QUANTITY] = 1 + _QUANTITIES.index(match.name)
        for match in reader.read(text, stretch, words):
            for at in own[match.start : match.end]:
                if np.isnan(inputs.numbers[at]):
                    continue
                if match.value:
                    sign, amount = split_sign(match.value)
                    parts = (match, *match.captures)
                    inputs.places[at] = own[min(m.start for m in parts)], own[max(m.end for m in parts) - 1] + 1
                    inputs.signs[at] = sign or inputs.signs.get(at, "")
                    if match.name == "length":
                        inputs.lengths[at] = amount
                    inputs.codes[at, SIZE] = min(1 + int(3 * log2(1 + amount)), 31)
                if match.name in _QUANTITIES and match.name != "numeral":
                    inputs.codes[at, QUANTITY] = 1 + _QUANTITIES.index(match.name)
        start = end
    for at, sign in inputs.signs.items():
        inputs.codes[at, QUANTITY] += 10 * _SIGNS[sign]


def _runs_on(tokens: Sequence[Token], at: int) -> bool:
    around = [token.word for token in tokens[max(at - 1, 0) : at + 2]]
    return "x" in around or _quantities().unit_in(around[2:]) is not None
