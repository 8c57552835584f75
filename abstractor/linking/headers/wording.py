"""The words of `resources/headers.yaml`, as patterns."""

import re
from functools import cache
from typing import Literal

from abstractor.codebook.base import Signposts, Strict
from abstractor.codebook.phrases import parse_phrase, wordings
from abstractor.codebook.settings import read_bundled

Kind = Literal["addendum", "pathology", "operative", "other"]


class Wording(Strict):
    record_numbers: tuple[Signposts, ...]
    accessions: Signposts
    names: Signposts
    given_names: Signposts
    births: Signposts
    operation_dates: tuple[Signposts, ...]
    later_dates: tuple[Signposts, ...]
    plain_dates: Signposts
    earlier: Signposts
    quoting: Signposts
    header_words: Signposts
    endings: Signposts
    signers: Signposts
    openings: Signposts
    diagnoses: Signposts
    greetings: Signposts
    titles: dict[Kind, Signposts]
    departments: dict[Kind, Signposts]
    headings: dict[Kind, Signposts]
    institutions: Signposts
    not_names: Signposts
    name_titles: Signposts
    study_ids: tuple[Signposts, ...]
    file_words: Signposts
    report_words: Signposts


@cache
def wording() -> Wording:
    return Wording.model_validate(read_bundled("resources", "headers"))


@cache
def spelt_out(signposts: tuple[str, ...]) -> frozenset[str]:
    return frozenset(each for signpost in signposts for each in wordings(parse_phrase(signpost)))


@cache
def pattern(signposts: tuple[str, ...]) -> re.Pattern[str]:
    """Any of them as whole words, whatever their case and the points or dashes between their words."""
    longest_first = sorted(spelt_out(signposts), key=lambda each: (-len(each), each))
    options = "|".join(r"[ ./'_-]{0,2}".join(map(re.escape, each.split())) for each in longest_first)
    return re.compile(rf"(?<![^\W\d])(?:{options})(?![^\W\d])", re.IGNORECASE)


@cache
def first_words(signposts: tuple[str, ...]) -> frozenset[str]:
    """A line without any of them need not be searched."""
    return frozenset(each.split()[0] for each in spelt_out(signposts))
