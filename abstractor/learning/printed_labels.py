"""A report's labels and answers, as the words that a lesson would hold."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from abstractor.exchange.codebooks.source import literal
from abstractor.extraction.layout.outline import read_document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.spans import Span, quoted

_ASIDE = re.compile(r"\([^()]*\d[^()]*\)|\(e?s\)", re.IGNORECASE)


class Printed(NamedTuple):
    statement: Statement
    label: str  # empty for prose
    answer: str
    above: str  # the last label before it that has no answer of its own

    def overlaps(self, place: Span) -> bool:
        return any(span.overlaps(place) for span in self.statement.passage.spans(0, self.statement.size))


@lru_cache(maxsize=1)  # asked for again with each field of the report
def printed_labels(text: str, vocabulary: Vocabulary) -> Sequence[Printed]:
    found, above = [], ""
    for statement in read_document(text, vocabulary).stated:
        passage, start = statement.passage, statement.answer_from
        label = as_words(quoted(text, passage.spans(0, start)))
        answer = quoted(text, passage.spans(start, statement.size))
        found.append(Printed(statement, label, answer, above))
        if label and not answer:
            above = label
    return found


def as_words(printed: str) -> str:
    """Without a bracket such as "(>2 mm)" or "(s)", which matching passes over, and the signs at either end."""
    return literal(_ASIDE.sub(" ", printed)).strip(" :?.,=*•·_-–—")
