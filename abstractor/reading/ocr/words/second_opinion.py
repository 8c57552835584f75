"""Tesseract's view of what the built-in engine is not certain of.

It misreads figures far more often, so it only raises or clears a doubt on them. It may mend a word, which it knows.
"""

import re
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from abstractor.reading.confidence import SURE_FIGURE, bears_a_value, differ_in_value
from abstractor.reading.ocr.engines import tesseract
from abstractor.reading.ocr.engines.detection import StripWord
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.spelling.lexicon import is_strange, shape_of
from abstractor.reasons import Misread

_CERTAIN = 0.99  # above this, every dispute that was measured was Tesseract's error
# Tesseract's own confidence.
_AGREES = 0.8
_DISPUTES = 0.85
_WORTH_SHOWING = 0.5  # beside a reading that is in doubt anyway
_SLIPS = (("/", "1"), ("/", "i"), ("5", "s"))


def with_second_opinion(words: list[StripWord], pixels: Pixels) -> list[StripWord]:
    checked = list(words)
    for index, word in enumerate(words):
        if word.confidence >= _CERTAIN or word.doubt:
            continue
        judge = _weigh if bears_a_value(word.text) else _respell if is_strange(word.text) else None
        if judge and (second := _read_again(words, index, pixels)):
            checked[index] = judge(word, " ".join(own.text for own in second), min(own.confidence for own in second))
    return checked


def _read_again(words: list[StripWord], index: int, pixels: Pixels) -> list[StripWord]:
    """Nothing, if Tesseract runs the word into its neighbours."""
    word = words[index]
    # Alone, a short word gives it no height of print to go by.
    company = words[max(index - 1, 0) : index + 2] if len(word.text) < 4 else [word]
    left = max(round(company[0].start) - 4, 0)
    start, end, slack = word.start - left, word.end - left, 0.2 * len(pixels)
    read = tesseract.read_words(pixels[:, left : round(company[-1].end) + 4])
    own = [other for other in read if start < other.end and other.start < end]
    return own if own and start - slack < own[0].start and own[-1].end < end + slack else []


def _respell(word: StripWord, rival: str, confidence: float) -> StripWord:
    is_near = Levenshtein.distance(_bare(word.text), _bare(rival)) <= max(len(word.text) // 3, 1)
    if (
        confidence < _WORTH_SHOWING
        or not is_near
        or is_strange(rival)
        or not re.fullmatch(r"[A-Za-z -]{3,}[.,:;]?", rival)
    ):
        return word
    text = rival.rstrip(".,:;") + word.text[len(_bare(word.text)) :]
    is_look_alike = shape_of(text) == shape_of(word.text)
    return replace(word, text=text, doubt=None if is_look_alike else Misread.TWO_READINGS(text, word.text))


def _weigh(word: StripWord, rival: str, confidence: float) -> StripWord:
    if not differ_in_value(word.text, rival):
        # To the letter: 1 for l is no dispute, but no agreement either.
        agrees = confidence >= _AGREES and _bare(rival) == _bare(word.text)
        return replace(word, confidence=max(word.confidence, SURE_FIGURE)) if agrees else word
    if word.confidence < SURE_FIGURE:
        is_heard = confidence >= _WORTH_SHOWING
    else:
        is_heard = confidence >= _DISPUTES and not _is_its_usual_slip(word.text, rival)
    return replace(word, doubt=Misread.TWO_READINGS(word.text, rival)) if is_heard else word


def _is_its_usual_slip(read: str, rival: str) -> bool:
    return _bare(rival) in {_bare(read.replace(*slip)) for slip in _SLIPS}


def _bare(text: str) -> str:
    return text.lower().rstrip(".,:;")
