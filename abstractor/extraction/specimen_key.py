"""What tells one specimen's row from the others, whatever number of them an extraction finds."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

_MOST_WORDS = 60
_KEY = re.compile(r"#(\d+)\|([^|]*)\|([^|]*)")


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
