"""The lines that a digital page draws through, under and around its words. Unlike a scan's, their places are exact."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from abstractor.reading.formats.pdf.characters import Character, TypedWord, ink_around, place_word, text_of
from abstractor.reading.formats.pdf.drawings import Boxes, Shape, boxes_of, frames_words, touched
from abstractor.reading.formats.pdf.parts import Edges, around
from abstractor.reading.layout.placing import PlacedWord, Rule
from abstractor.reading.layout.signs import TICKS
from abstractor.reasons import Misread

_OVERTYPE = frozenset("xX-–—=/#")
_OR_EQUAL = {"<": "≤", ">": "≥"}
# In sizes of the type. Heights are above the baseline.
_TALLEST, _TALLEST_RING = 1.5, 2.6
_UNDER, _THROUGH, _OVER = -0.4, 0.1, 0.62
_EXACT = 0.08  # from a character's edge, where a word processor ends a line
_DASH_GAP = 0.4
_OVERRUN = 1.5  # beyond the words; a longer underline is a rule
_LONG_OVERRUN = 5  # and a longer strike may be one


@dataclass
class Lines:
    struck: set[Character] = field(default_factory=set)
    underlines: list[PlacedWord] = field(default_factory=list)
    rings: list[PlacedWord] = field(default_factory=list)
    shapes: set[Shape] = field(default_factory=set)  # that need no further look

    def strikes(self, words: Sequence[TypedWord]) -> Iterator[PlacedWord]:
        runs = (run for word in words for is_struck, run in groupby(word, self.struck.__contains__) if is_struck)
        return (place_word(list(run)) for run in runs)

    def with_signs(self, words: list[PlacedWord]) -> list[PlacedWord]:
        """Typists write ≥ as an underlined >."""
        return [
            replace(word, text=_OR_EQUAL[word.text[0]] + word.text[1:])
            if word.text[0] in _OR_EQUAL and any(_is_under_first(line, word) for line in self.underlines)
            else word
            for word in words
        ]


def _is_under_first(line: PlacedWord, word: PlacedWord) -> bool:
    return line.width < 0.7 * word.height and math.dist((line.left, line.bottom), (word.left, word.bottom)) < 2


def find_lines(shapes: Sequence[Shape], words: Sequence[TypedWord], rules: Sequence[Rule]) -> Lines:
    """Characters that may be struck out get a doubt."""
    found, boxes = Lines(), boxes_of([place_word(word) for word in words])
    through: dict[int, list[Edges]] = defaultdict(list)
    for shape in shapes:
        edges = shape.edges
        near = touched(edges.grown(6)._replace(left=edges.left + 1, right=edges.right - 1), boxes)
        if not near or edges.width < 0.35 * edges.height:
            continue
        size = max(words[index][0].style.size for index in near)
        if (ringed := _ringed(shape, [words[index] for index in near], size)) and not _is_cell(shape, shapes):
            found.rings.append(PlacedWord("", *around([character.box for character in ringed])))
            found.shapes.add(shape)
            continue
        if edges.height > _TALLEST * size:
            _doubt_crossed(shape, [words[index] for index in near], size)
            continue
        if edges.height > 0.4 * size and not _crosses_own_centre(shape):  # a ring or a box
            continue
        heights = {index: (words[index][0].baseline - edges.centre[1]) / size for index in near}
        crossed = [index for index, height in heights.items() if _THROUGH < height < _OVER]
        above = [index for index, height in heights.items() if _UNDER < height <= _THROUGH]
        if crossed and _overrun(edges, boxes[crossed]) > _LONG_OVERRUN * size:
            _doubt([character for index in crossed for character in words[index]])
        elif crossed:
            for index in crossed:
                through[index].append(edges)
        elif above and edges.height < 0.4 * size and _overrun(edges, boxes[above]) < _OVERRUN * size:
            if not _is_cell_border(edges, boxes, rules, size):
                found.underlines += _underline(edges, [words[index] for index in above])
        else:
            continue
        found.shapes.add(shape)
    for index, lines in through.items():
        found.struck.update(_struck(words[index], lines))
    found.struck.update(_typed_over(words, boxes))
    return found


def _typed_over(words: Sequence[TypedWord], boxes: Boxes) -> Iterator[Character]:
    """A row of x or of dashes on top of other words, and the letters beneath it."""
    for row in (word for word in words if len(word) > 1 and all(each.text in _OVERTYPE for each in word)):
        span = around([each.box for each in row])
        others = (each for index in touched(span, boxes) if words[index] is not row for each in words[index])
        if beneath := [each for each in others if span.holds(each.ink)]:
            yield from (*row, *beneath)


def _course(shape: Shape) -> Iterator[tuple[float, float]]:
    """Points along it, from its centre, in its own width and height."""
    (x, y), width, height = shape.edges.centre, max(shape.edges.width, 1), max(shape.edges.height, 1)
    for (x0, y0), (x1, y1) in pairwise(shape.points):
        for step in range(8):
            yield (x0 + (x1 - x0) * step / 8 - x) / width, (y0 + (y1 - y0) * step / 8 - y) / height


def _crosses_own_centre(shape: Shape) -> bool:
    return any(abs(x) < 0.25 and abs(y) < 0.2 for x, y in _course(shape))


def _ringed(shape: Shape, words: list[TypedWord], size: float) -> TypedWord:
    """The characters of one line that it goes closely around. A cross in a box is a tick."""
    edges = shape.edges
    if not 0.8 * size < edges.height < _TALLEST_RING * size:
        return []
    level = [word for word in words if abs(word[0].box.centre[1] - edges.centre[1]) < 0.3 * edges.height]
    inside = [character for word in level for character in _along(word, edges.grown(-0.1 * size))]
    if text_of(inside) in TICKS or not any(map(_is_letter, inside)):
        return []
    ink = ink_around(inside)
    if ink.height > 1.3 * size or edges.width > ink.width + 2 * _OVERRUN * size or _crosses_own_centre(shape):
        return []
    eighths = {math.floor(4 * math.atan2(y, x) / math.pi) % 8 for x, y in _course(shape)}
    return inside if len(eighths) == 8 else []


def _is_letter(character: Character) -> bool:
    """Or a figure. A font of symbols calls its tick a 4 or an ü."""
    return character.text.isalnum() and not re.search(rb"(?i)ding|symbol", character.style.font)


def _is_cell(shape: Shape, shapes: Sequence[Shape]) -> bool:
    """It is a rectangle that shares a corner with another, or with a rule."""
    near = shape.edges.grown(2)
    return shape.is_square_cut and any(
        math.dist(corner, point) < 3
        for other in shapes
        if other.is_square_cut and other is not shape and other.edges.meets(near)
        for corner in shape.points
        for point in other.points
    )


def _doubt_crossed(shape: Shape, words: list[TypedWord], size: float) -> None:
    """A stroke across a paragraph may cancel all of it."""
    if shape.is_stroked and not shape.is_square_cut and shape.edges.width > 3 * size and _crosses_own_centre(shape):
        _doubt([character for word in words for character in word])


def _doubt(characters: TypedWord) -> None:
    for character in characters:
        character.doubt = Misread.MAY_BE_STRUCK()


def _overrun(line: Edges, boxes: Boxes) -> float:
    return float(max(boxes[:, 0].min() - line.left, line.right - boxes[:, 2].max()))


def _is_cell_border(line: Edges, boxes: Boxes, rules: Sequence[Rule], size: float) -> bool:
    """It runs from one upright rule to another, and is not the foot of a lone box around words."""
    y = line.centre[1]
    ends = {rule.x for rule in rules if rule.top - 4 < y < rule.bottom + 4}
    is_between = all(any(abs(x - end) < 4 for x in ends) for end in (line.left, line.right))
    return is_between and not (len(ends) == 2 and frames_words(line._replace(top=y - size, bottom=y), boxes))


def _along(word: TypedWord, line: Edges) -> TypedWord:
    return [character for character in word if line.left < character.ink.centre[0] < line.right]


def _underline(line: Edges, words: list[TypedWord]) -> Iterator[PlacedWord]:
    characters = [character for word in words for character in _along(word, line)]
    if characters:
        left, _, right, bottom = around([character.box for character in characters])
        yield PlacedWord("", left, bottom, right, bottom)


def _struck(word: TypedWord, pieces: list[Edges]) -> TypedWord:
    """A word processor can strike out part of a word. A hand is not that exact."""
    size, lines = word[0].style.size, list[Edges]()
    for piece in sorted(pieces):
        is_dash = lines and piece.left < lines[-1].right + _DASH_GAP * size
        lines.append(around([lines.pop(), piece]) if is_dash else piece)
    hit = [character for line in lines for character in _along(word, line)]
    if not hit:
        return []
    starts = hit[0] is word[0] or abs(lines[0].left - hit[0].box.left) < _EXACT * size
    ends = hit[-1] is word[-1] or abs(lines[-1].right - hit[-1].box.right) < _EXACT * size
    if starts and ends and all(line.height < 0.25 * size for line in lines):
        return hit
    spared = [character for character in word if character not in hit and character.text.isalnum()]
    if len(spared) <= len(word) // 4 and not any(character.text.isdigit() for character in spared):
        return word
    if len(hit) > 1 or hit[0].text.isdigit():
        _doubt(word)
    return []
