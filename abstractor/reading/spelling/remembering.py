"""Fixes that a person asked to have applied to every report."""

import re
from collections.abc import Iterator, Mapping

from rapidfuzz.distance import Levenshtein

from abstractor.reading.spelling.lexicon import WORD, Lexicon, are_one_word, shape_of
from abstractor.spans import Span

_FIGURES = re.compile(r"[<>≤≥+]|(?<![^\W\d])[-.,/]?\d+(?![^\W\d]{3})")
_LONGEST = 60


class RememberedFixes:
    def __init__(self, fixes: Mapping[str, str]) -> None:
        self._fixes = {wrong: right for wrong, right in fixes.items() if wrong.strip() and "\f" not in right}
        choices = "|".join(map(re.escape, sorted(self._fixes, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<!\w)(?<!\d[.,])(?:{choices})(?!\w|(?<=\d)[.,]\d)")

    def find(self, text: str) -> Iterator[tuple[Span, str]]:
        """Whole words only, in the case in which they were fixed."""
        for match in self._pattern.finditer(text) if self._fixes else ():
            yield Span(*match.span()), self._fixes[match[0]]


def is_safe_to_remember(wrong: str, right: str, lexicon: Lexicon) -> bool:
    """It is when `wrong` could stand in no report as it is, and `right` is the one thing that it can have been."""
    if (
        not (wrong.strip() and right.strip())
        or max(len(wrong), len(right)) > _LONGEST
        or not (wrong + right).isprintable()
    ):
        return False
    if _FIGURES.findall(wrong) != _FIGURES.findall(right):
        return False
    before, after = WORD.findall(wrong.lower()), WORD.findall(right.lower())
    gone, come = [word for word in before if word not in after], [word for word in after if word not in before]
    if not come or all(map(lexicon.is_real, gone)):
        return False
    old, new = "".join(gone), "".join(come)
    if old == new:  # split or joined
        return True
    if any(lexicon.is_real(word) for word in gone):
        return False
    if re.search(r"\d", new):  # a code: only letters may become the digits that they look like
        return shape_of(old) == shape_of(new) and sum(map(str.isdigit, new)) > sum(map(str.isdigit, old))
    if re.search(r"\d", old) and (sum(map(str.isalpha, old)) < 3 or re.match(r"[yr]?[pc][tnm]\d", old)):
        return False
    distance = Levenshtein.distance(shape_of(old), shape_of(new))
    return distance <= len(new) / 2 and all(are_one_word(new, word) for word in lexicon.near(old, distance))
