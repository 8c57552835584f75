"""Reads a page's strips: all of them with the skimmer, then the unclear figures and words again, with care."""

import re
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

import numpy as np

from abstractor.reading.confidence import differ_in_value
from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.layout.signs import ILLEGIBLE
from abstractor.reading.ocr.engines.detection import Strip, StripWord
from abstractor.reading.ocr.engines.ink import blank_runs, find_blobs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.engines.recognition import Character, recognise
from abstractor.reading.ocr.words.handwriting import doubt_handwriting
from abstractor.reading.ocr.words.numerals import with_lone_strokes
from abstractor.reading.ocr.words.second_opinion import with_second_opinion
from abstractor.reading.ocr.words.spacing import print_of, split_words
from abstractor.reading.spelling.lexicon import is_strange
from abstractor.reasons import Misread

# The width that a character is stretched or squeezed to. The recogniser puts out one character each 8 pixels at
# most, and loses letters below about 12.
_QUICK_PIXELS = 14
_CAREFUL_PIXELS = 20
_SHORTEST_SKIMMED = 2.5  # in strip heights; the skimmer learnt from no lone character, and is sure of "°" for 0
_GUESS = 0.3
_CLEAR = 0.9
_CERTAIN = 0.995  # above this, every dispute over a plain figure that was measured was the second reading's error
_PAPER = 200  # the darkest grey that is not print
# Figures, and the scraps that a hasty reading makes of them: "e" for 0, "u" for III, "m" for mm.
_WEIGHTY = re.compile(r"[\d<>≤≥]|^\W*(?![ax]$)(?:[^\W_]|[IileoOu]{2,3})\W*$")
# A number, or a cassette's label without the I and O that may be digits.
_PLAIN_FIGURE = re.compile(r"[(#]?\d+(?:[./]\d+)*%?\)?[.,:;]?|(?:[A-HJ-NP-Z]\d+[-.,:;)]?)+|\(?[A-HJ-NP-Z][.:)]")
_SIGN = re.compile(r"\d%(?!\d)|\d[/.](?=\d)")
_OUTWEIGHED = 0.2  # a reading less sure than its rival by this much raises no doubt


def read_strips(page: Pixels, strips: list[Strip], usual_height: float) -> Iterator[list[PlacedWord]]:
    widths = [0.36]  # of the characters read so far, in strip heights
    for strip in strips:
        pixels = strip.cut(page)
        if pixels.mean() < 110 and (pixels.mean(axis=0) > 200).mean() < 0.1:  # white on black, not a redaction bar
            pixels = ~pixels
        ink = print_of(pixels)
        if not ink.any():
            continue
        expected = median(widths[-5:]) * strip.height
        is_skimmed = strip.width > _SHORTEST_SKIMMED * min(strip.height, usual_height)
        words = _read(pixels, ink, _QUICK_PIXELS / expected, in_haste=is_skimmed)
        width = _character_width(words, strip.height) or expected
        if width < 0.85 * expected:
            words = _read(pixels, ink, _QUICK_PIXELS / width, in_haste=is_skimmed)
        if not strip.is_stray and _leaves_print_out(words, ink):
            words = max(words, _read(pixels, ink, _CAREFUL_PIXELS / width), key=_length)
        if len(words) > 2:
            widths.append(width / strip.height)
        if strip.is_stray:
            words = [
                replace(word, doubt=Misread.STRAY_INK(word.text)) if word.text in "1lI7" else word
                for word in words
                if word.confidence > _CLEAR and any(map(str.isalnum, word.text))
            ]
        for first, last in reversed(_worth_a_second_look(words)):
            own_width = max(_character_width(words[first:last], strip.height) or width, width)
            # The skimmer knows only print, and makes letters of a smudge in which the second look finds none.
            kept = [word for word in words[first:last] if word.confidence >= _CERTAIN or not is_skimmed]
            words[first:last] = _look_again(words[first:last], pixels, ink, _CAREFUL_PIXELS / own_width) or kept
        words = with_second_opinion(doubt_handwriting(with_lone_strokes(words, ink), ink, usual_height), pixels)
        if not words and not strip.is_stray and _looks_like_print(ink):
            words = [StripWord(ILLEGIBLE, 0, strip.width, 0.0, Misread.ILLEGIBLE())]
        yield [word.placed_in(strip) for word in words]


def _read(pixels: Pixels, ink: Pixels, stretch: float, *, in_haste: bool = False) -> list[StripWord]:
    """Wide gaps are closed first: the recogniser carries a word's last letter across them, and they cost time."""
    height, kept = len(pixels), np.ones(pixels.shape[1], bool)
    margin = round(0.4 * height)
    for start, end in blank_runs(pixels[height // 4 : height - height // 4].min(axis=0) < _PAPER):
        kept[start + margin : max(end - margin, 0)] = False
    columns = np.flatnonzero(kept).tolist()
    characters = recognise(np.ascontiguousarray(pixels[:, kept]), stretch, in_haste=in_haste)
    return split_words([Character(text, columns[int(x)], confidence) for text, x, confidence in characters], ink)


def _leaves_print_out(words: list[StripWord], ink: Pixels) -> bool:
    unread = ink.sum(axis=0) > 0.25 * len(ink)
    for word in words:
        unread[int(word.start) : int(word.end) + 1] = False
    return bool(unread.sum() > 0.2 * len(ink))


def _length(words: list[StripWord]) -> int:
    return sum(len(word.text) for word in words)


def _looks_like_print(ink: Pixels) -> bool:
    """Most of its ink is in blobs of a letter's height, which that of shading is not."""
    blobs = find_blobs(ink)
    is_letter = blobs.height > 0.3 * len(ink)
    return bool(is_letter.sum() > 4 and blobs.area[is_letter].sum() > 0.8 * blobs.area.sum())


def _character_width(words: list[StripWord], height: float) -> float | None:
    """Bounded, because a reading that lost characters makes the rest look wide."""
    count = _length(words)
    if count < 6:
        return None
    return min(max(sum(word.end - word.start for word in words) / count, 0.22 * height), 0.46 * height)


def _worth_a_second_look(words: list[StripWord]) -> list[tuple[int, int]]:
    """Ranges of words. A short word takes the next one along, since alone a 1 is as good as an l."""
    ranges: list[tuple[int, int]] = []
    for index, word in enumerate(words):
        if _is_in_question(word):
            end = min(index + (2 if len(word.text) < 4 else 1), len(words))
            start = max(min(index, end - 2), 0) if len(word.text) < 4 else index
            ranges.append((ranges.pop()[0] if ranges and ranges[-1][1] >= start else start, end))
    return ranges


def _is_in_question(word: StripWord) -> bool:
    if word.confidence >= _CERTAIN and not word.doubt and _PLAIN_FIGURE.fullmatch(word.text):
        return False
    is_odd = is_strange(word.text) or (len(word.text) == 1 and word.text not in "ax-–/&:=•")
    return word.confidence < _CLEAR or bool(_WEIGHTY.search(word.text)) or is_odd


def _look_again(words: list[StripWord], pixels: Pixels, ink: Pixels, stretch: float) -> list[StripWord]:
    margin = 0.15 * len(pixels)
    left, right = max(round(words[0].start - margin), 0), round(words[-1].end + margin)
    if left >= pixels.shape[1]:
        return words
    again = _read(pixels[:, left:right], ink[:, left:right], stretch)
    if not again:
        return []
    again = [replace(word, start=word.start + left, end=word.end + left) for word in again]
    return [word for first, second in _pair_up(words, again) for word in _choose(first, second)]


def _pair_up(first: list[StripWord], second: list[StripWord]) -> list[tuple[list[StripWord], list[StripWord]]]:
    """The two readings of each stretch of ink, which they may have split into words differently."""
    pairs: list[tuple[list[StripWord], list[StripWord]]] = []
    end = -1.0
    for word, side in sorted([(w, 0) for w in first] + [(w, 1) for w in second], key=lambda entry: entry[0].start):
        if word.start >= end - 1:
            pairs.append(([], []))
        pairs[-1][side].append(word)
        end = max(end, word.end)
    return pairs


def _choose(quick: list[StripWord], careful: list[StripWord]) -> list[StripWord]:
    if not quick or not careful:
        return quick
    winner, loser = (quick, careful) if _merit(quick, bonus=0) > _merit(careful, bonus=0.1) else (careful, quick)
    if doubt := next((word.doubt for word in quick if word.doubt), None):
        winner = [replace(word, doubt=doubt) for word in winner]
    kept, rival = (" ".join(word.text for word in words) for words in (winner, loser))
    if differ_in_value(kept, rival) and _confidence(loser) > _confidence(winner) - _OUTWEIGHED:
        return [replace(word, doubt=Misread.TWO_READINGS(kept, rival)) for word in winner]
    return winner


def _merit(words: list[StripWord], bonus: float) -> tuple[int, int, float]:
    """The recogniser makes "96" of "%" and "1" of "/", and loses characters, far more often than the reverse."""
    signs = sum(len(_SIGN.findall(word.text)) for word in words if word.confidence > _GUESS)
    return signs, -sum(is_strange(word.text) for word in words), _confidence(words) + bonus + 0.05 * _length(words)


def _confidence(words: list[StripWord]) -> float:
    return min(word.confidence for word in words)
