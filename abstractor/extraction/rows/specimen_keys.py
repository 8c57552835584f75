"""What tells one specimen's row from the others, whatever number of them an extraction finds."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple, Self

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio

_MOST_WORDS = 60
_KEY = re.compile(r"#(\d+)\|([^|]*)\|([^|]*)")
_MOST_COMPARED = 200


class SpecimenKey(NamedTuple):
    """It rests on the report's own words and not on values, which a lesson or a model may change."""

    number: int  # from 1, in text order
    heading: str = ""
    findings: str = ""

    @classmethod
    def of_words(cls, number: int, heading: Iterable[str], findings: Iterable[str]) -> Self:
        kept = ([word for word in words if word.isalnum()][:_MOST_WORDS] for words in (heading, findings))
        return cls(number, *map(" ".join, kept))

    @classmethod
    def read(cls, key: str) -> Self | None:
        """None for the key of a side or of a whole report."""
        found = _KEY.fullmatch(key)
        return cls(int(found[1]), found[2], found[3]) if found else None

    @property
    def is_from_text(self) -> bool:
        return bool(self.heading or self.findings)

    def __str__(self) -> str:
        return f"#{self.number}|{self.heading}|{self.findings}"


def row_name(key: str) -> str:
    """A row's key as a person would say it."""
    specimen = SpecimenKey.read(key)
    return f"specimen {specimen.number}" if specimen else key


def pair_specimens(earlier: Mapping[int, SpecimenKey], later: Sequence[SpecimenKey]) -> dict[int, SpecimenKey]:
    """By the earlier ones' ids. Where two fit equally, the first of `earlier` wins, and text order is kept."""
    if len(earlier) == len(later) == 1:
        return dict(zip(earlier, later, strict=True))
    paired = {row: key for row, key in earlier.items() if key in later}
    paired = {row: key for key, row in {key: row for row, key in reversed(paired.items())}.items()}
    rows = [row for row in earlier if row not in paired][:_MOST_COMPARED]
    keys = [key for key in later if key not in paired.values()][:_MOST_COMPARED]
    in_place = len(rows) == len(keys)
    scored = [(_likeness(earlier[row], key, in_place), row, key) for row, key in product(rows, keys)]
    for likeness, row, key in sorted(scored, key=lambda each: -each[0]):
        if likeness and row not in paired and key not in paired.values():
            paired[row] = key
    return paired


def _likeness(old: SpecimenKey, new: SpecimenKey, in_place: bool) -> float:
    """0 for another specimen. `in_place` says that as many were lost as were found."""
    same_place = in_place and old.number == new.number
    findings = ratio(old.findings, new.findings)
    # A findings line may have been split off as a specimen of its own, or joined from one.
    same_start = old.findings.startswith(new.findings) or new.findings.startswith(old.findings)
    if old.heading == new.heading:
        return 200 + findings
    words, others = set(old.heading.split()), set(new.heading.split())
    is_reworded = _all_near(words, others) or _all_near(others, words)
    return 100 + findings if is_reworded and (same_place or same_start) else 0


def _all_near(words: set[str], others: set[str]) -> bool:
    """Words may have been added or a letter mended, but the cecum is not the rectum."""
    return all(any(OSA.distance(word, other, score_cutoff=1) <= 1 for other in others) for word in words - others)
