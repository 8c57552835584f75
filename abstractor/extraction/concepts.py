"""Mentions to concepts and labels."""

from collections.abc import Iterator, Sequence

from abstractor.extraction.candidate import Candidate
from abstractor.extraction.statement import Statement
from abstractor.extraction.vocabulary import Vocabulary
from abstractor.similarity.vectors import Vectors


class ConceptReader:
    def __init__(self, vocabulary: Vocabulary, vectors: Vectors) -> None:
        pass

    def candidates(self, text: str, statements: Sequence[Statement]) -> Iterator[Candidate]:
        yield from ()
