"""Which of a codebook's fields the reader may speak on."""

from collections.abc import Mapping, Sequence

from abstractor.codebook.loading import load_codebook
from abstractor.codebook.model import Codebook, Field, vocabulary
from abstractor.extraction.layout.document import Document
from abstractor.extraction.matching.matcher import Match, Matcher
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.reader.outputs import Question
from abstractor.extraction.suggestion import Suggestion
from abstractor.reasons import Why

_UNCHOSEN = frozenset((Why.NO_TICK(), Why.NONE_CHOSEN()))
_MEANING = ("label", "kind", "several", "unit", "pick", "sections", "counts_history", "whole_patient")


class KnownFields:
    """Those that still mean what they mean in the bundled codebook of the same name."""

    def __init__(self, codebook: Codebook, questions: Sequence[Question]) -> None:
        bundled = load_codebook(codebook.name)
        self._choices = {question.key: {"", *question.choices} for question in questions}
        usual = {field.key: field for field in bundled.fields if field.key in self._choices}
        self.fields = [f for f in codebook.fields if f.key in usual and _meaning(f) == _meaning(usual[f.key])]
        refused = set(codebook.other_labels) - set(bundled.other_labels)
        added = {f.key: refused | (set(vocabulary(f)) - set(vocabulary(usual[f.key]))) for f in self.fields}
        self._own_words = Matcher() if any(added.values()) else None
        for key, phrases in added.items():
            if self._own_words:
                self._own_words.add(key, sorted(phrases))

    def of(self, document: Document, stated: Mapping[str, Suggestion]) -> list[Field]:
        """Not one whose user's own words appear, whose options are unchosen, or whose choice it never learnt."""
        left = {
            match.name
            for statement in (document.statements if self._own_words else ())
            for match in self._own_words_in(statement.passage)
        }
        chosen = ((f.key, stated[f.key].value) for f in self.fields if f.kind == "choice" and f.key in stated)
        left |= {key for key, value in chosen if not self._choices[key].issuperset(value.split("|"))}
        left |= {key for key, own in stated.items() if not own.value and _UNCHOSEN.intersection(own.reasons_to_check)}
        return [field for field in self.fields if field.key not in left]

    def _own_words_in(self, passage: Passage) -> list[Match]:
        terms: dict[int, list[Match]] = {}
        for match in (match for own in passage.matches.values() for match in own):
            terms.setdefault(match.start, []).append(match)
        return self._own_words.find(passage.words, terms) if self._own_words else []


def _meaning(field: Field) -> list[object]:
    return [*(getattr(field, name) for name in _MEANING), {choice.key: choice.label for choice in field.choices}]
