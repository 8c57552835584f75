"""Which specimen of a new extraction is which of an earlier one."""

from collections.abc import Mapping, Sequence
from itertools import product

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio

from abstractor.extraction.specimen_key import SpecimenKey

_MOST_COMPARED = 200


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
