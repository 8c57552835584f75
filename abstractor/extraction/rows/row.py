"""A row of the registry, before it is judged."""

from collections.abc import Mapping
from typing import NamedTuple

from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.suggestion import Suggestion


class RowCandidates(NamedTuple):
    key: str
    candidates: list[Candidate]
    given: Mapping[str, Suggestion] = {}  # what was found along with the row: its side, or its keywords
