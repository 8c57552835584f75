"""The choice most like an answer that no listed wording fits."""

from typing import NamedTuple

from abstractor.codebook.model import SIDE, Codebook, Field
from abstractor.codebook.phrases import Words, parse_phrase
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.tokens import fold, phrase_words
from abstractor.similarity.vectors import Vectors

_CLEAR_LEAD = 0.1
_LONGEST_ANSWER = 12


class Similar(NamedTuple):
    key: str
    score: float


class SimilarChoices:
    """Opposites lie close together as vectors, so similarity never decides polarity, side, direction or number."""

    def __init__(self, codebook: Codebook, vectors: Vectors) -> None:
        self._vectors = vectors
        self._opposites = frozenset(map(fold, codebook.language.opposites))
        self._wordings = {
            field.key: _wordings(field) for field in codebook.fields_and_clues.values() if self._may_decide(field)
        }

    def _may_decide(self, field: Field) -> bool:
        words = [word for choice in field.choices for word in phrase_words(f"{choice.key} {choice.label}")]
        opposed = field.polar("yes") or self._opposites.intersection(words) - {"no"}
        return bool(words) and field.key != SIDE and not opposed and not any(word.isdecimal() for word in words)

    def best_choice(self, field: Field, passage: Passage, start: int) -> Similar | None:
        words = [word for word in passage.words[start:] if word.isalpha()]
        cued = any(cue.start >= start and cue.name not in ("clause_breaks", "false_cues") for cue in passage.cues)
        if field.key not in self._wordings or cued or not 0 < len(words) <= _LONGEST_ANSWER:
            return None
        answer = " ".join(words)
        if answer in (_plain(refused) for refused in field.never_similar):
            return None
        scores = (
            Similar(key, max(self._vectors.similarity(answer, wording) for wording in wordings))
            for key, wordings in self._wordings[field.key].items()
        )
        best, *others = sorted(scores, key=lambda similar: -similar.score)
        leads = not others or best.score - others[0].score >= _CLEAR_LEAD
        return best if best.score >= field.similarity_threshold and leads and best.key != field.polar("no") else None


def _plain(wording: str) -> str:
    return " ".join(filter(str.isalpha, phrase_words(wording)))


def _wordings(field: Field) -> dict[str, list[str]]:
    return {
        choice.key: [
            _plain(wording)
            for wording in (choice.label, *choice.answers, *choice.phrases, *choice.shared_phrases)
            if wording is choice.label or all(isinstance(part, Words) for part in parse_phrase(wording))
        ]
        for choice in field.choices
    }
