"""Finding an erased patient's names and numbers in stored text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

ERASED = "erased"
_SHORTEST_CODE = 3


class Finder:
    def __init__(self, patterns: Iterable[str], others: Iterable[str] = ()) -> None:
        """`others` are spared: Daniela, where Daniel is erased."""
        wanted = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)
        spared = code_pattern(filter(wanted.search, others)).pattern
        self._pattern = re.compile(f"(?P<spared>{spared})|{wanted.pattern}", re.IGNORECASE)

    def finds(self, text: str) -> bool:
        return any(not found["spared"] for found in self._pattern.finditer(text))

    def cleared(self, text: str) -> str:
        return self._pattern.sub(lambda found: found["spared"] or ERASED, text)


@dataclass(frozen=True, slots=True)
class Identifiers:
    """A name can be a word too. The more harm a chance match would do, the less is looked for."""

    study_id: str
    numbers: frozenset[str]  # record numbers, as `plain_code` gives them
    others: frozenset[str]  # other patients' numbers and study ids, likewise
    anywhere: Finder  # long numbers, and two words of the name side by side
    in_values: Finder  # also a word of the name that is no word of English, a codebook or another report
    in_notes: Finder  # also a word of English, with a capital
    in_paths: Finder  # also any word of the name, and the date of birth
    in_shared: re.Pattern[str]  # in what shared pages with theirs, even a short study id


def code_pattern(codes: Iterable[str], padded: bool = False) -> re.Pattern[str]:
    """Each with any separators, and not as part of a longer word or number. If `padded`, after any zeros."""
    spelt = (
        rf"(?<!{_kind(code[0])}){'0*' * padded}{'[ ._/-]?'.join(map(re.escape, code))}(?!{_kind(code[-1])})"
        for code in sorted(codes, key=len, reverse=True)
        if len(code) >= _SHORTEST_CODE
    )
    return re.compile("|".join(spelt) or "(?!)", re.IGNORECASE)


def _kind(character: str) -> str:
    return r"\d" if character.isdigit() else r"[^\W\d_]"
