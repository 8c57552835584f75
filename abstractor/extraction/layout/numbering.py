"""The numbers and bullets that open the lines of a list."""

import re
from collections.abc import Sequence

from abstractor.extraction.matching.roles import RoleMatcher
from abstractor.extraction.matching.tokens import Token

_NUMERAL = r"(?:\d{1,2}(?:-\d{1,2})?|[A-Za-z]\d?(?:[-,&] ?[A-Z])?|[IVX]{2,4}|[ivx]{2,3})"
_OTHERS = r"(?:(?:[A-Z][.)]?|\d{1,2}[.)]) ?(?:,? (?:and|AND) |[-,&+/] ?)){0,9}"  # "C., D. and " before "E."
NUMBER = re.compile(
    rf"{_OTHERS}(?:#\s?{_NUMERAL}[.):]?|[(\[]#?{_NUMERAL}[)\]][.:]?"
    rf"|{_NUMERAL}(?:\)\.?|\.\)|[.:](?!\d)|(?<=[A-Z\d]) -(?= )|(?<=[A-Z]) :))"
    r"(?=\s|$|[A-Z][a-z])"
    r"|\d{1,2}[.)](?=[A-Za-z]{2})|[①-⑳]"
)
NAMED_NUMBER = re.compile(rf"#?\s?{_NUMERAL}\b[.):]?")
LONGEST_NUMBER = 16  # words and signs
BULLETS = frozenset("-*•·●▪>+.◦■")
_ROMAN = ("i", "ii", "iii", "iv")


def series(number: str) -> str:
    """The same for "A." and "B.", but not for "1." or "a)"."""
    number = re.sub(rf"^{_OTHERS}(?=\w)", "", number)
    return re.sub(r"\d+", "1", re.sub(r"\b[A-Z]{1,4}(?![A-Za-z])", "A", re.sub(r"\b[a-z]{1,3}\b", "a", number)))


def ranks(number: str) -> set[int]:
    """Its place in a list: 2 for "b)" or "Part 2:". "I." has two, and so has "C., D."."""
    return {rank for numeral in re.findall(r"\w+", number.casefold()) for rank in _ranks_of(numeral)}


def _ranks_of(numeral: str) -> set[int]:
    if numeral.isdigit():
        return {int(numeral) if numeral.isdecimal() else ord(numeral) - ord("①") + 1}
    by_letter = {ord(numeral) - ord("a") + 1} if len(numeral) == 1 else set()
    return by_letter | {at for at, roman in enumerate(_ROMAN, 1) if roman == numeral}


def without_number(tokens: Sequence[Token], text: str, roles: RoleMatcher) -> tuple[str, list[Token]]:
    """The number that opens the words, as printed, and the rest of them."""
    found = NUMBER.match(text, tokens[0].start)
    if not found and len(tokens) > 1 and roles.is_part_name(tokens[0].word):
        found = NAMED_NUMBER.match(text, tokens[1].start)
        if found and re.match(r" +[a-z]", text[found.end() : found.end() + 3]) and found[0].islower():
            found = None
    if not found or roles.starts_phrase(tokens):
        return "", list(tokens)
    return text[tokens[0].start : found.end()], [token for token in tokens if token.start >= found.end()]
