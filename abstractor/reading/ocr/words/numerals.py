"""Roman numerals, by a count of their strokes. The recogniser loses count, and is sure of "II" or "m" for III."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from abstractor.reading.confidence import SURE_FIGURE
from abstractor.reading.ocr.engines.detection import StripWord
from abstractor.reading.ocr.engines.ink import blank_runs, inked_runs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reasons import Misread

_LIKE_STROKES = re.compile(r"(?!ill)([Il1iHUVWmnu/|]{1,7})([ABC]?[.,:;]?)")
_NUMERAL = re.compile(r"I{2,3}|I{1,3}/I{1,3}")
# In heights of the strip.
_SPACE = 0.22
_CAPITAL = 0.42, 0.68


def with_strokes_counted(word: StripWord, ink: Pixels) -> StripWord:
    if not (read := _LIKE_STROKES.fullmatch(word.text)):
        return word
    own, start = _own_ink(word, ink, trailing=len(read[2]))
    counted = _count(own, start) if len(own) > 0.35 * len(ink) else ""
    if counted and word.text in "Il" and _leans(own) and _has_upright_letters(ink):
        return replace(word, text="/", confidence=1.0)
    spelt = re.sub("[l1i|]", "I", read[1])
    if not (_NUMERAL.fullmatch(counted) and _overrules(counted, read[1], own)):
        is_unproven = "/" in spelt and re.search("[Il]", read[1])
        return replace(word, confidence=min(word.confidence, 0.5)) if is_unproven else word
    doubt = word.doubt if spelt == counted else Misread.TWO_READINGS(counted, read[1])
    return replace(word, text=counted + read[2], confidence=1.0, doubt=doubt)


def with_lone_strokes(words: list[StripWord], ink: Pixels) -> list[StripWord]:
    """The recogniser often passes over an I that has no serifs and stands alone."""
    strokes = []
    for (_, start), (end, _) in pairwise(_spaces(ink, least=0.3 * len(ink))):
        if end - start < 0.17 * len(ink) and not any(word.start < end + 1 and start - 1 < word.end for word in words):
            height = ink[:, start:end].sum(axis=0).max()
            if _CAPITAL[0] < height / len(ink) < _CAPITAL[1]:
                strokes.append(StripWord("I", start, end, SURE_FIGURE, Misread.STRAY_INK("I")))
    return sorted([*words, *strokes], key=lambda word: word.start)


def _has_upright_letters(ink: Pixels) -> bool:
    """In italics, an I leans as a slash does."""
    return bool((ink.sum(axis=0) > _CAPITAL[0] * len(ink)).sum() > 0.1 * len(ink))


def _spaces(ink: Pixels, least: float) -> list[tuple[int, int]]:
    return [(start, end) for start, end in blank_runs(np.asarray(ink.any(axis=0))) if end - start > least]


def _own_ink(word: StripWord, ink: Pixels, trailing: int) -> tuple[Pixels, float]:
    """Without so many blobs at its end, and where in it the word starts: an unread stroke may lie just outside."""
    spaces = _spaces(ink, _SPACE * len(ink))
    left = max(int(word.start - len(ink) / 2), 0, *(end for _, end in spaces if end <= word.start + 1))
    right = min(int(word.end + len(ink) / 2), ink.shape[1], *(start for start, _ in spaces if start >= word.end - 1))
    blobs = inked_runs(ink[:, left:right])
    own = ink[:, left : left + (blobs[-1 - trailing][1] if len(blobs) > trailing else 0)]
    rows = np.flatnonzero(own.any(axis=1))
    return own[rows[0] : rows[-1] + 1] if rows.size else own[:0], word.start - left


def _count(own: Pixels, word_start: float) -> str:
    """An I for each upright stroke, "/" for a slash and "?" for any other blob."""
    middle = own[len(own) // 4 : len(own) * 3 // 4]  # between the serifs
    is_stem = own[len(own) // 12 : -len(own) // 8].mean(axis=0) > 0.93
    found = [(start, "I") for start, _ in blank_runs(~is_stem)]
    is_fringe = np.convolve(np.pad(is_stem, 1), [1, 1, 1], "valid") > 0
    for start, end in blank_runs(~middle.any(axis=0) | is_fringe):
        if end > word_start and middle[:, start:end].sum() > 2:
            found.append((start, "/" if _leans(middle[:, start:end]) else "?"))
    return "".join(sign for _, sign in sorted(found))


def _leans(blob: Pixels) -> bool:
    rows, columns = blob.nonzero()
    return bool(np.ptp(rows) > len(blob) / 2 and np.ptp(columns) > 0 and np.corrcoef(rows, columns)[0, 1] < -0.35)


def _overrules(counted: str, read: str, own: Pixels) -> bool:
    """The recogniser loses strokes, but does not invent them."""
    strokes = len(re.findall("[Il1i|]", read))
    if counted.count("/") < read.count("/") or counted.count("I") < strokes:
        return False
    if read.replace("/", "").isdigit() and counted.count("I") == strokes:  # a 1 has a flag or a foot
        return "/" not in read and all(end - start < 0.22 * len(own) for start, end in inked_runs(own))
    return bool(strokes) or "/" in read or len(inked_runs(own)) >= len(counted)  # an m or a U is one blob
