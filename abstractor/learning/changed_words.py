"""The words that a reviewer gave a concept to or took one from, and those taken into a keyword or out of it."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from abstractor.extraction.extract import Extractor
from abstractor.extraction.matching.tokens import is_word, tokenize
from abstractor.learning.lesson import Kind
from abstractor.learning.printed_labels import as_words
from abstractor.spans import Span, quoted

_MOST_CHANGES = 2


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


def changed_words(suggested: str, decided: str) -> list[tuple[Kind, str]]:
    """Nothing where one diagnosis was put for another, which says nothing of other reports."""
    changes = list(_changes(suggested, decided))
    dropped = {words.casefold() for kind, words in changes if kind == "not_keyword"}
    loses_a_whole_one = any(part.casefold() in words for part in suggested.split("|") for words in dropped)
    return [] if loses_a_whole_one or len(changes) > _MOST_CHANGES else changes


def _changes(suggested: str, decided: str) -> Iterator[tuple[Kind, str]]:
    old, new = ([token for token in tokenize(value) if is_word(token.word)] for value in (suggested, decided))
    matcher = SequenceMatcher(None, [token.word for token in old], [token.word for token in new], autojunk=False)
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if change in ("delete", "replace"):
            yield "not_keyword", suggested[old[old_start].start : old[old_end - 1].end].replace("|", " ")
        if change in ("insert", "replace"):
            yield "keyword", decided[new[new_start].start : new[new_end - 1].end]
