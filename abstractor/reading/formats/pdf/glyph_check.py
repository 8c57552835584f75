"""Whether a digital page's glyphs are the characters that its fonts say they are.

Each distinct glyph is read by the recogniser once, in some word, and is then known for as long as the program runs.
Words with a glyph that reads otherwise are taken from the picture.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace

import cv2
import numpy as np

from abstractor.accents import without_accents
from abstractor.reading.confidence import SURE_FIGURE, differ_in_value
from abstractor.reading.formats.pdf.characters import SIGNS, UNKNOWN, Character, TypedWord, place_word
from abstractor.reading.formats.pdf.parts import Grey, Part
from abstractor.reading.formats.pdf.typed_reading import Reading, read_among_neighbours, read_in_haste
from abstractor.reading.formats.pdf.visibility import UntrustedTextError
from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.spelling.lexicon import is_strange
from abstractor.reasons import Misread

_MOST_DIFFERING = 0.25  # of a page's words; with more, OCR reads all of it
_FEW, _MANY = 8, 80  # words, between which that share applies
_SAMPLE = 6  # words of a font in another script
_GRAIN = 97  # steps in a type's size; a prime, so that a font's round measures lie on no edge of a step
_MOST_KNOWN = 100_000
# What print alone does not tell apart.
_ALIKE = str.maketrans(
    dict.fromkeys("0°", "o")
    | dict.fromkeys("1i|", "l")
    | dict.fromkeys("–—‐‑‒−_", "-")
    | dict.fromkeys('’‘`′“”„"', "'")
    | {"×": "x", "⁄": "/", "⩽": "≤", "⩾": "≥", "μ": "u", "ø": "o", "ł": "l", "đ": "d", "ı": "l", "æ": "ae", "œ": "oe"}
)
_LEGIBLE = re.compile(r"[a-z\d<>≤≥±+=%/.,:;()-]")
_FIGURES = frozenset("0123456789<>≤≥")
_BOXES = "".join(SIGNS)
_ENDINGS = ".,:;…"

Glyph = tuple[str, Hashable]  # its text and its looks

_known: set[Glyph] = set()


def check_words(words: list[TypedWord], prints: Mapping[Part, Grey]) -> list[PlacedWord]:
    """Each word as the page shows it. A symbol that is no character, such as a tick box, is left out.

    Raises `UntrustedTextError` if much of the page differs from its text.
    """
    if len(_known) > _MOST_KNOWN:
        _known.clear()
    for character, *rest in words:
        if character.text == UNKNOWN and not rest and _is_bullet(character, prints[character.part]):
            character.text = "•"
    placed = [place_word(word) for word in words]
    foreign = {index for index, word in enumerate(placed) if _is_in_another_script(word.text)}
    _check_script([words[index] for index in sorted(foreign)], prints)
    glyphs = [
        {_glyph(character, prints[character.part]) for character in word}
        if index not in foreign and abs(word[0].style.angle) < 2 and word[0].text not in SIGNS
        else set()
        for index, word in enumerate(words)
    ]
    chosen = _fewest_with_all(glyphs)
    for index, reading in zip(chosen, read_in_haste([words[index] for index in chosen], prints), strict=True):
        if reading.confidence >= SURE_FIGURE and _agrees(placed[index].text, reading):
            _learn(glyphs[index], placed[index].text, reading)
    differing: dict[int, Reading] = {}
    for index, own in enumerate(glyphs):
        if not own <= _known:
            if _agrees(placed[index].text, reading := read_among_neighbours(words, index, prints)):
                _learn(own, placed[index].text, reading)
            else:
                differing[index] = reading
            if sum(len(words[each]) > 1 for each in differing) > min(max(_MOST_DIFFERING * len(words), _FEW), _MANY):
                raise UntrustedTextError
    for index, reading in differing.items():
        if not glyphs[index] <= _known:
            placed[index] = _as_shown(placed[index], reading)
    return [word for word in placed if word.text]


def _learn(glyphs: set[Glyph], typed: str, reading: Reading) -> None:
    """A word agrees whatever stop ends it, but that stop may be another word's decimal point."""
    is_exact = _plain(typed) == _plain(reading.text)
    _known.update(glyph for glyph in glyphs if is_exact or glyph[0] not in _ENDINGS)


def _is_bullet(character: Character, black: Grey) -> bool:
    """Word processors take them from fonts of symbols. A filled tick box is larger."""
    ink, size = character.ink, character.style.size
    is_dot = 0.2 * size < min(ink.width, ink.height) <= max(ink.width, ink.height) < 0.55 * size
    return is_dot and np.count_nonzero(black[ink.pixels()] < 128) > 0.6 * ink.width * ink.height


def _glyph(character: Character, black: Grey) -> Glyph:
    """A font may give two glyphs one name. Letters differ in their measures, but < and >, or 6 and 9, need not."""
    ink, box, size = character.ink, character.box, character.style.size
    if character.text in _FIGURES:
        pixels = (black[ink.grown(0.5).pixels()] < 128).view(np.uint8)
        x, y, width, height = cv2.boundingRect(pixels)
        return character.text, (width, pixels[y : y + height, x : x + width].tobytes())
    measures = ink.right - ink.left, ink.bottom - ink.top, ink.left - box.left, box.bottom - ink.bottom
    return character.text, (character.style.font, *[round(measure * _GRAIN / size) for measure in measures])


def _fewest_with_all(glyphs: list[set[Glyph]]) -> list[int]:
    """Words that between them hold every glyph that is not yet known."""
    new = {index: own - _known for index, own in enumerate(glyphs) if not own <= _known}
    chosen, held = [], set[Glyph]()
    for index in sorted(new, key=lambda index: -len(new[index])):
        if not new[index] <= held:
            chosen.append(index)
            held |= new[index]
    return chosen


def _is_in_another_script(text: str) -> bool:
    return not text.isascii() and sum(letter.isalpha() and letter > "\u036f" for letter in text) > len(text) / 2 > 1


def _check_script(words: list[TypedWord], prints: Mapping[Part, Grey]) -> None:
    """The recogniser knows no Greek or Cyrillic. If it finds real words in them, the font is mapped wrongly."""
    by_font = defaultdict(list)
    for word in sorted(words, key=len, reverse=True):
        by_font[word[0].style.font].append(word)
    for own in by_font.values():
        readings = read_in_haste(own[:_SAMPLE], prints)
        if 2 * sum(_is_real_word(reading) or reading.text.isdigit() for reading in readings) >= len(readings):
            raise UntrustedTextError


def _is_real_word(reading: Reading) -> bool:
    return bool(re.search("[A-Za-z]{4}", reading.text)) and not is_strange(reading.text)


def _agrees(typed: str, reading: Reading) -> bool:
    if UNKNOWN in typed:
        return False
    typed, seen = typed.rstrip(_ENDINGS), _plain(reading.text.rstrip(_ENDINGS))
    if _plain(typed) == seen:
        return True
    if not any(map(str.isalnum, typed)) and len(typed) > 3:  # a ruled or dotted line
        return not _is_real_word(reading)
    if sum(not _LEGIBLE.match(sign.lower()) for sign in typed) <= _FEW and re.fullmatch(
        "".join(map(_pattern, typed)), seen
    ):
        return typed.isascii() or not (_is_real_word(reading) and is_strange(typed))
    return typed.isalpha() and len(typed) > 3 and is_strange(reading.text) and not is_strange(typed)


def _pattern(sign: str) -> str:
    """What the recogniser may make of it. It knows few accents and symbols."""
    plain = _plain(sign)
    if sign in "®™©§¶†‡½¼¾":
        return ".{0,5}" if sign.isnumeric() else r"\D{0,2}"
    if sign.isalpha() and not sign.isascii():
        return rf"(?:{re.escape(plain)}|[^\d<>≤≥{_BOXES}]?)"
    return re.escape(plain) if _LEGIBLE.match(plain) else rf"[^\w<>≤≥{_BOXES}]?"


def _plain(text: str) -> str:
    """Without case, accents and the length of a dotted or ruled line."""
    bare = without_accents(text)
    return re.sub(r"(\W)\1+", r"\1", "".join(bare.lower().split()).translate(_ALIKE))


def _as_shown(word: PlacedWord, reading: Reading) -> PlacedWord:
    typed, seen = word.text, "".join(reading.text.split())
    is_sure = bool(seen) and reading.confidence >= SURE_FIGURE
    if len(typed) == 1 and (seen in SIGNS or (typed == UNKNOWN and not (is_sure and _LEGIBLE.match(seen.lower())))):
        return replace(word, text="")
    if UNKNOWN in typed:
        return replace(word, text=seen, doubt=word.doubt if is_sure else Misread.UNCLEAR_ON_PAGE(seen))
    if seen and (differ_in_value(typed, seen) or not is_sure or is_strange(seen)):
        kept, rival = (seen, typed) if is_sure and is_strange(seen) <= is_strange(typed) else (typed, seen)
        return replace(word, text=kept, doubt=Misread.TWO_READINGS(kept, rival))
    return replace(word, text=seen or typed)
