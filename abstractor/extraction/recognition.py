"""Which codebook a report is for."""

from collections.abc import Sequence
from functools import cache

from abstractor.codebook.model import Codebook, Recognition
from abstractor.extraction.matching.matcher import Matcher
from abstractor.extraction.matching.tokens import tokenize

_READ_CHARACTERS = 30_000
_LEAD = 2
_WORDS_PER_MENTION = 100  # a report that names an organ less often names it in passing


def recognise(text: str, codebooks: Sequence[Codebook]) -> Codebook | None:
    """The codebook that has all it needs in the text, and clearly the most of its typical words; else None."""
    if len(codebooks) == 1 and codebooks[0].keywords and not codebooks[0].recognition.needs:
        return codebooks[0]  # it fits any organ, and has no rival
    words = [token.word for token in tokenize(text[:_READ_CHARACTERS])]
    scores = []
    for codebook in codebooks:
        recognition = codebook.recognition
        matches = _matcher(recognition).find(words)
        found = {match.name for match in matches}
        needs = {("needs", str(index)) for index in range(len(recognition.needs))}
        mentions = sum(match.name in needs for match in matches)
        if codebook.concepts and len(codebooks) > 1 and mentions * _WORDS_PER_MENTION < len(words):
            continue  # such as the cervix of a uterus that was removed for a cancer of the ovary
        if needs and needs <= found:
            scores.append((len(found - needs), codebook))
    # A codebook of concepts fits any report of its organ, so one that was made for the report's type comes first.
    scores = [score for score in scores if not score[1].concepts] or scores
    scores.sort(key=lambda score: -score[0])
    if not scores or not scores[0][0] or (len(scores) > 1 and scores[0][0] - scores[1][0] < min(_LEAD, scores[0][0])):
        return None
    return scores[0][1]


@cache
def _matcher(recognition: Recognition) -> Matcher:
    matcher = Matcher()
    for index, phrases in enumerate(recognition.needs):
        matcher.add(("needs", str(index)), phrases)
    for phrase in recognition.suggests:
        matcher.add(phrase, [phrase])
    return matcher
