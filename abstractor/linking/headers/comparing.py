"""Whether two record numbers, names or texts are the same, near, or different."""

import re
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA, Indel

from abstractor.codebook.dates import date_readings
from abstractor.ids import plain_code
from abstractor.linking.headers.header import Header
from abstractor.linking.headers.wording import wording

_LOOKALIKES = str.maketrans("OQDILSBZ", "00011582")
_WORDS_COMPARED = 20_000


class Sameness(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1
    SAME = 2


def digits_of(code: str) -> str:
    """What is left of a number that a spreadsheet or a poor scan has been at."""
    return plain_code(code).translate(_LOOKALIKES).lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ0")


def are_near(one: str, other: str) -> bool:
    """Equal, but for leading zeros and letters, look-alike characters, and one slip."""
    return OSA.distance(digits_of(one), digits_of(other), score_cutoff=1) <= 1


@lru_cache(maxsize=100_000)
def name_words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]{2,}", name.casefold())).difference(wording().name_titles)


@lru_cache(maxsize=100_000)
def days(written: str) -> frozenset[str]:
    """That a date can mean, in ISO."""
    return frozenset(reading.day.isoformat() for reading in date_readings(written))


def same_person(one: Header, other: Header) -> Sameness:
    """By name and date of birth alone. A shared surname proves nothing, and a changed one disproves nothing."""
    words, other_words = name_words(one.name), name_words(other.name)
    shared = sum(any(OSA.distance(word, each) <= len(word) // 5 for each in other_words) for word in words)
    # The century of a two-digit year is a guess.
    births, other_births = ({day[2:] for day in days(each.birth)} for each in (one, other))
    same_birth = bool(births & other_births)
    if births and other_births and not same_birth:
        return Sameness.UNKNOWN if shared >= 2 else Sameness.DIFFERENT
    if shared >= 2 or (shared and same_birth):
        return Sameness.SAME
    has_names = len(words) >= 2 and len(other_words) >= 2
    return Sameness.DIFFERENT if has_names and not shared and not same_birth else Sameness.UNKNOWN


def are_other_patients(one: Header, other: Header) -> bool:
    if not (one.record_numbers and other.record_numbers):
        return bool(one.kind and other.kind) and not same_person(one, other)
    if {*map(plain_code, one.record_numbers)} & {*map(plain_code, other.record_numbers)}:
        return False
    sameness = same_person(one, other)
    if any(are_near(number, each) for number in one.record_numbers for each in other.record_numbers):
        is_misread = one.is_number_unclear or other.is_number_unclear
        return sameness is Sameness.DIFFERENT or (sameness is Sameness.UNKNOWN and not is_misread)
    return sameness is not Sameness.SAME


def shares_held(one: str, other: str) -> tuple[float, float]:
    """How much of each text's words the other has too, in order."""
    words, other_words = (re.findall(r"\w+", text.casefold())[:_WORDS_COMPARED] for text in (one, other))
    common = Indel.similarity(words, other_words) / 2
    return common / max(len(words), 1), common / max(len(other_words), 1)
