"""The words that a reviewer gave a concept or label to, or took one from."""

from collections.abc import Iterator

from abstractor.extraction.extract import Extractor
from abstractor.learning.lesson import Kind
from abstractor.learning.printed_labels import as_words
from abstractor.spans import Span, quoted


def concept_wordings(
    extractor: Extractor, text: str, field: str, suggested: str, decided: str, selection: Span | None
) -> Iterator[tuple[Kind, str, str]]:
    """Each a kind of lesson, its words and its choice. A mention needs no label, so none is learnt."""
    before, after = set(suggested.split("|")), set(decided.split("|"))
    added = sorted(after - before - {""})
    if selection and len(added) == 1:
        yield "phrase", as_words(quoted(text, [selection])), added[0]
    for found in extractor.findings(text):
        if found.near and found.counts and found.field == field:
            near = found.near.match
            words = as_words(quoted(text, found.statement.passage.spans(near.start, near.end)))
            if found.concept not in after:
                yield "refused_answer", words, ""
            elif not found.parts:
                yield "phrase", words, found.concept
