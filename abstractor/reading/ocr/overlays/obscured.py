"""Shows in the text where a stamp, a watermark or a black bar hides print."""

import re
from functools import partial

import numpy as np

from abstractor.reading.layout.placing import PlacedWord, Run, with_doubt, with_inserted
from abstractor.reading.layout.signs import OBSCURED
from abstractor.reading.ocr.engines.ink import blank_runs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.overlays.covers import Cover, Kind
from abstractor.reading.spelling.lexicon import is_clinical, is_strange, precedes_identity
from abstractor.reasons import Misread

_CLEAR = 0.9
_HEAD = 0.12  # of the page's height, above which a logo begins
_FOOT = 0.95  # of the page's height, below which a scanner leaves black edges
# In heights of a strip of print.
_AROUND = 3.5
_CLOSE = 6
_NEXT_LINE = 1.9
_WORD = re.compile(r"[a-z][a-z0-9]{3,}")
_ANSWERED = re.compile(r": *\S")


def show_covers(runs: list[Run], covers: list[Cover], page: Pixels, height: float) -> list[Run]:
    """Reports are blacked out, stamped and signed at their head and foot, where that hides no finding."""
    if not covers:
        return runs
    words = [word for run in runs for word in run]
    clinical = (word for word in words if any(map(is_clinical, _WORD.findall(word.text.lower()))))
    findings = [word for word in clinical if not word.doubt and 0.55 * height < word.height < height]
    shown: list[PlacedWord] = []
    for cover in sorted(covers, key=lambda cover: (cover.kind, -cover.place.width)):
        place = cover.place
        if place.top > _FOOT * len(page) or _is_logo(_with_pieces(cover, covers, height), words, len(page), height):
            continue
        if any(map(place.overlaps, shown)) or not _is_among(findings, cover.whole, height):
            continue
        line = sorted(filter(place.is_level_with, words), key=lambda word: word.left)
        read = sum(word.shared_width(place) for word in line if word.overlaps(place) and _is_clear(word, height))
        is_read = read > 0.75 * place.width
        is_print = any(_is_clear(word, height) and not word.doubt and len(word.text) > 3 for word in line)
        if (cover.kind is Kind.SLIGHT and (is_read or not is_print)) or _hides_identity(place, line, height):
            continue
        if _is_bar_code(place, page, height) or _is_black_band(line, page):
            continue
        if cover.kind is Kind.SOLID and not _may_hide_finding(place, line, words, height):
            continue
        runs = with_doubt(runs, place.is_level_with, Misread.OVERLAID())
        is_garbled = len(line) > 1 and any(word.overlaps(place) and is_strange(word.text) for word in line)
        if cover.kind is Kind.SOLID or is_garbled or (cover.kind is not Kind.THIN and not is_read):
            shown.append(place)
            runs = _with_gap(
                with_doubt(runs, partial(_is_beside, cover.whole), Misread.OVERLAID()), place, line, height
            )
    return runs


def _is_among(findings: list[PlacedWord], place: PlacedWord, height: float) -> bool:
    """More are close to it than a report's title has, and it does not head them."""
    close = [word for word in findings if place.top - _CLOSE * height < word.middle < place.bottom + _CLOSE * height]
    return len(close) > 2 and any(word.middle < place.bottom for word in close)


def _with_pieces(cover: Cover, covers: list[Cover], reach: float) -> PlacedWord:
    """A white emblem cuts its black ground into pieces."""
    own = cover.whole
    near = [
        each
        for each in (other.whole for other in covers)
        if each.shared_width(own) > -reach and each.top < own.bottom + reach and own.top < each.bottom + reach
    ]
    lefts, tops, rights, bottoms = zip(*((each.left, each.top, each.right, each.bottom) for each in near), strict=True)
    return PlacedWord("", min(lefts), min(tops), max(rights), max(bottoms))


def _is_logo(place: PlacedWord, words: list[PlacedWord], page_height: int, height: float) -> bool:
    """It heads the page, is no bar, and stands clear at one end of the lines beside it, which give no answers."""
    if place.top > _HEAD * page_height or place.width > 2 * place.height:
        return False
    others = [word for word in words if word.middle < place.bottom and len(word.text) > 1]
    if any(word.middle < place.top for word in others) or _ANSWERED.search(" ".join(word.text for word in others)):
        return False
    gap = 0.5 * height
    return all(word.left > place.right + gap for word in others) or all(
        word.right < place.left - gap for word in others
    )


def _is_bar_code(place: PlacedWord, page: Pixels, height: float) -> bool:
    rows = slice(max(int(place.middle - 0.2 * height), 0), int(place.middle + 0.2 * height))
    ink = page[rows, max(int(place.left - 2 * height), 0) : int(place.right + 2 * height)] < 128
    stripes = ink.all(axis=0)
    return len(blank_runs(stripes)) > 7 and np.count_nonzero(stripes) > 0.5 * np.count_nonzero(ink.any(axis=0))


def _is_clear(word: PlacedWord, height: float) -> bool:
    """And in the size of the page's print, as a stamp's own words are not."""
    return word.confidence > _CLEAR and word.height < height and not is_strange(word.text)


def _is_beside(whole: PlacedWord, word: PlacedWord) -> bool:
    return whole.top < word.middle < whole.bottom


def _hides_identity(place: PlacedWord, line: list[PlacedWord], height: float) -> bool:
    """It follows "Dr." or "Date:", say, or is as short as initials and follows the line's last sentence."""
    before = " ".join(word.text for word in line if word.centre < place.left).lower()
    is_last = not any(word.centre > place.left for word in line)
    is_initials = is_last and before.endswith((".", '."')) and place.width < 5 * height and ":" not in before
    cues = re.findall(r"[a-z']+", before)[-2 if before.endswith(":") else -1 :]
    return is_initials or "#" in before[-3:] or any(map(precedes_identity, cues))


def _may_hide_finding(bar: PlacedWord, line: list[PlacedWord], words: list[PlacedWord], height: float) -> bool:
    """A bar on a line of its own counts under a heading, or within a paragraph or a list."""
    near = [word for word in words if word.shared_width(bar) > -_AROUND * height and word not in line]
    above = " ".join(word.text for word in near if 0 < bar.top - word.middle < _NEXT_LINE * height).lower()
    below = " ".join(word.text for word in near if 0 < word.middle - bar.bottom < _NEXT_LINE * height).lower()
    own = " ".join(word.text for word in line if word.centre > bar.left).lower()
    if any(word.centre < bar.left for word in line):
        return not any(map(precedes_identity, re.findall(r"[a-z']+", own)[:1]))
    if any(map(precedes_identity, re.findall(r"[a-z']+", own)[:1] or re.findall(r"[a-z']+", above)[-1:])):
        return False
    heading = [word.text for word in near if 0 < bar.top - word.middle < _AROUND * height]
    is_headed = 0 < len(heading) < 4 and any(map(is_clinical, _WORD.findall(" ".join(heading).lower())))
    return bool(own or (above and below) or is_headed or _ANSWERED.search(f"{above}\n{below}"))


def _is_black_band(line: list[PlacedWord], page: Pixels) -> bool:
    """A heading in white print."""
    words = [word for word in line if len(word.text) > 3]
    return bool(words) and all(word.confidence > 0.7 and _is_on_black(word, page) for word in words)


def _is_on_black(word: PlacedWord, page: Pixels) -> bool:
    pixels = page[max(int(word.top), 0) : int(word.bottom), max(int(word.left), 0) : int(word.right)]
    return bool(np.count_nonzero(pixels < 128) > 0.55 * pixels.size)


def _with_gap(runs: list[Run], place: PlacedWord, line: list[PlacedWord], height: float) -> list[Run]:
    """It takes the room that the words on its line leave."""
    before = [word for word in line if word.centre < place.centre]
    left = max([place.left, *(word.right + 1 for word in before)])
    right = max(min([place.right, *(word.left - 1 for word in line if word not in before)]), left + 1)
    y = min(line, key=lambda word: -word.shared_width(place)).middle if line else place.middle
    gap = PlacedWord(OBSCURED, left, y - 0.38 * height, right, y + 0.38 * height, doubt=Misread.HIDDEN())
    return with_inserted(runs, [gap])
