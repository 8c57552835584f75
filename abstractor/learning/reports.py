"""A study's reports as learning sees them, and codebooks made ready to read them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from abstractor.codebook.loading import parsed_codebook
from abstractor.codebook.model import Codebook
from abstractor.extraction.extract import Extractor
from abstractor.extraction.suggestion import Row
from abstractor.similarity.vectors import Vectors


class Report(NamedTuple):
    name: str
    text: str
    decided: Mapping[str, Mapping[str, str]] = {}  # by side ("" where a row is a report), then by field


Reports = Callable[[str], Iterable[Report]]  # from a codebook's name, or "" for those with no type


def row_for(side: str, rows: Sequence[Row]) -> Row | None:
    """A lone row speaks for the report, though a person may have corrected its side."""
    return rows[0] if len(rows) == 1 else next((row for row in rows if row.key == side), None)


def extractor_for(codebook: Codebook, vectors: Vectors) -> Extractor:
    return _extractor(codebook.source, vectors)


@lru_cache(maxsize=4)
def _extractor(source: str, vectors: Vectors) -> Extractor:
    return Extractor(parsed_codebook(source), vectors)
