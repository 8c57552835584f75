"""Text to words that keep their place in it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from abstractor.accents import without_accents

TICKED, UNTICKED = "☒", "☐"
_TOKEN = re.compile(
    r"""
    (?P<ticked>\[\s*[xX✓✔√*]\s*\]|\(\s*[xX✓✔*•]\s*\)|\(Y\)(?=\ \ |\ *$)|_+\s?[xX]\s?_+|^\ *X_+|[☒☑■◉])
  | (?P<unticked>\[[\s_]{0,3}\]|\(\s\)|\(N\)(?=\ \ |\ *$)|[☐□○]|(?<![^\n ])_{3}(?=\ [^\W_]))
  | (?P<arrow>(?<=\ )(?:>>|--?>|→)(?=\ ))
  | (?P<filler>(?:[.…·]\ ?){3,}|(?<=\ )\.\.(?=\ )|…|\+?[-=*~]{3,}\+?|==|(?<=[^\W\d])\(-?[eE]?[sS]\)|[|_\u2500-\u257f]+)
  | (?P<negative>[-–−]\ ?(?:ve|VE)\b|\(\ ?[-–−]\ ?\)|\[[-–−]\]|(?:(?<=[A-Z]{2})|(?<=[A-Z]{2}\ ))[-–−](?=[,;]))
  | (?P<positive>\+\ ?(?:ve|VE)\b|\(\ ?\+\ ?\)|\[\+\]|(?<=:\ )\+(?=\ *$))
  | \d\d?:\d\d(?!\d)
  | \d+[.·∙⋅]\d+ | (?<![\w.)])\.\d+
  | \d+[,'’•]\d\d?(?=\s*(?:[cm]m\b|[x×%]))
  | (?<![\w/])(?:(?:\d\d?(?:\ and\ |[\ -])?)?[¼½¾⅓⅔]|(?:\d\d?(?:\ and\ |[\ -]))?(?:1[/⁄][234]|3[/⁄]4)
    |\d\d?\ [1357]/8|·\d)(?=\ ?(?:[cm]m\b|centim|millim|(?:[x×]|by)\ ?\d))
  | (?<=m\):\ )\d\d?(?:\ ?[¼½¾]|\ 1/[24]|\ 3/4)(?!\d)
  | \d+
  | [^\W\d_]+
  | \S
    """,
    re.VERBOSE | re.MULTILINE,
)
_SIGNS = str.maketrans("–—−‐‑‘’`´“”", "-----''''\"\"")
_MARKS = {"ticked": TICKED, "unticked": UNTICKED, "arrow": ":", "negative": "negative", "positive": "positive"}
_DECIMAL = re.compile(r"(\d*)[,·∙⋅'’•](\d+)")
_FRACTION = re.compile(r"(\d*?)(?: and |[ -])?(\d)[/⁄]([1-9])")
_SPELLINGS = (("our", "or"), ("oe", "e"), ("ae", "e"), ("isation", "ization"), ("ise", "ize"), ("ising", "izing"))
_PLURALS = (("sses", "ss"), ("ses", "sis"), ("ies", "y"), ("ss", "ss"), ("is", "is"), ("us", "us"), ("s", ""))


class Token(NamedTuple):
    word: str
    start: int
    end: int
    is_plural: bool = False


def tokenize(text: str) -> list[Token]:
    return [
        Token(_MARKS[match.lastgroup], *match.span())
        if match.lastgroup
        else Token(fold(match[0]), *match.span(), _is_plural(match[0]))
        for match in _TOKEN.finditer(text)
        if match.lastgroup != "filler"
    ]


@lru_cache(maxsize=50_000)
def fold(word: str) -> str:
    """One form for case, accents, plurals, and US and British spelling. Codebooks are folded alike."""
    if fraction := _FRACTION.fullmatch(unicodedata.normalize("NFKC", word)):
        return f"{int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3]):.2f}"
    if not word.isalpha():
        return _DECIMAL.sub(r"\1.\2", word).translate(_SIGNS)
    word = without_accents(word.casefold())
    if len(word) > 4:
        for british, american in _SPELLINGS:
            word = word.replace(british, american)
    if len(word) > 3:
        for plural, singular in _PLURALS:
            if word.endswith(plural):
                return word.removesuffix(plural) + singular
    return word


def _is_plural(word: str) -> bool:
    return word[-1] in "sS" and word[-2:].lower() not in ("ss", "is", "us")


def phrase_words(text: str) -> list[str]:
    """A codebook's words. A hyphen inside a word is optional in reports, so it is left out."""
    return [token.word for token in tokenize(re.sub(r"(?<=\w)-(?=\w)", " ", text))]


def is_word(word: str) -> bool:
    return word[-1].isalnum()


def words_of(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple([token.word for token in tokens])


def without_asides(words: Sequence[str]) -> list[str]:
    kept, depth = [], 0
    for word in words:
        depth += word == "("
        if not depth:
            kept.append(word)
        depth -= word == ")" and depth > 0
    return kept
