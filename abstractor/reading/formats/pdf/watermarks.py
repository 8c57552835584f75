"""Watermarks and stamps on a digital page, which must not break into the lines that they lie across."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mode

import cv2
import numpy as np

from abstractor.reading.formats.pdf.characters import Character, Style
from abstractor.reading.formats.pdf.drawings import is_square_cut, outlines_of
from abstractor.reading.formats.pdf.parts import PALE, WHITE, Edges, Grey, Part, around
from abstractor.reasons import Misread

_LARGER, _HUGE = 1.4, 2.5  # than the page's usual print
_PALER = 60  # grey levels
_MOST_TILT = 8  # degrees, of print that can stand in a line
_CELL = 32  # pixels
_LEAST_PRINT = 3000  # pixels of thin strokes in a picture: a few words


def usual_style(characters: Sequence[Character]) -> Style:
    """With the commonest size, angle and shade, each found by itself."""
    _, sizes, angles, shades = zip(*(character.style for character in characters if character.text != " "), strict=True)
    return Style(b"", mode(sizes), mode(angles), mode(shades))


def is_slanted(style: Style, usual: Style) -> bool:
    is_like_the_rest = style.size < _LARGER * usual.size and style.shade < usual.shade + 2 * _PALER
    return abs(style.angle) > (_MOST_TILT if is_like_the_rest else 2)


def is_watermark(style: Style, usual: Style) -> bool:
    """Of print that lies across the lines. Other such print may be a correction."""
    return style.size >= _HUGE * usual.size or style.shade > PALE


def find_overprint(characters: Sequence[Character], usual: Style, stamps: Sequence[Edges]) -> set[Style]:
    """The styles of larger or paler print that lies across the lines. Characters that may be overruled get a doubt."""
    styles = set()
    for pair in _overlaps(characters):
        under, over = sorted(pair, key=lambda each: (each.style.size, each.style.shade, each.part.order))
        if under.style.shade > over.style.shade + _PALER and over.style.size < _LARGER * under.style.size:
            under, over = over, under
        is_stamp = over.part.is_annotation and any(stamp.holds(over.ink) for stamp in stamps)
        stands_out = over.style.size >= _LARGER * under.style.size or over.style.shade > under.style.shade + 2 * _PALER
        if (stands_out or is_stamp) and over.style[1:] != usual[1:]:
            styles.add(over.style)
        if not (over.style in styles and (is_stamp or is_watermark(over.style, usual))):
            under.doubt = over.doubt = Misread.OVERPRINTED()
    return styles


def _overlaps(characters: Sequence[Character]) -> list[tuple[Character, Character]]:
    """Pairs of which one's centre is in the other's ink. An accent or an underscore over a letter is none."""
    letters = [character for character in characters if character.text.isalnum() or character.text in "-–—=/\\#"]
    cells = defaultdict(list)
    for letter in letters:
        x, y = letter.ink.centre
        cells[int(x // _CELL), int(y // _CELL)].append(letter)
    return [
        (letter, other)
        for letter in letters
        for column in range(int(max(letter.ink.left, 0) // _CELL), int(min(letter.ink.right, 4000) // _CELL) + 1)
        for row in range(int(max(letter.ink.top, 0) // _CELL), int(min(letter.ink.bottom, 4000) // _CELL) + 1)
        for other in cells.get((column, row), ())
        if other.part is not letter.part and letter.ink.holds(other.ink)
    ]


def drawn_watermarks(
    paths: Sequence[Part], lettering: Sequence[Character], stamps: Sequence[Edges], usual: Style
) -> set[Part]:
    """Large letters drawn as outlines, and the frames of stamps. `lettering` is the print that was set apart."""
    found = set()
    lettered = [stamp.grown(2) for stamp in stamps if any(stamp.holds(character.ink) for character in lettering)]
    for path in paths:
        inside = [character.ink for character in lettering if path.edges.holds(character.ink)]
        is_frame = len(inside) > 2 and around(inside).grown(3 * usual.size).encloses(path.edges)
        is_in_stamp = path.is_annotation and any(stamp.encloses(path.edges) for stamp in lettered)
        if is_frame or is_in_stamp or _is_large_letter(path, usual):
            found.add(path)
    return found


def _is_large_letter(path: Part, usual: Style) -> bool:
    """A black shape must be taller than a pen's ring, which some programs also draw as a filled outline."""
    is_tall = path.edges.height > _HUGE * usual.size * (1 if path.fill > PALE else 2)
    is_filled = path.fill < WHITE and path.stroke >= path.fill - _PALER
    return is_tall and is_filled and not all(map(is_square_cut, outlines_of(path)))


def holds_print(picture: Grey) -> bool:
    """A watermark is too faint or too broad for that."""
    strokes = cv2.morphologyEx(picture, cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8))
    return np.count_nonzero(strokes > _PALER) > _LEAST_PRINT
