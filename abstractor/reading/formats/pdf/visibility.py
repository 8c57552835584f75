"""Which of a digital page's characters a person sees. The page is drawn with and without them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, zip_longest

import numpy as np

from abstractor.reading.formats.pdf.characters import UNKNOWN, Character, ink_around, join_words, text_of
from abstractor.reading.formats.pdf.parts import PALE, UNPAINTED, Grey, Part, Sheet
from abstractor.reasons import Misread

INK = 160  # the lightest grey of black print
_LEAST_CONTRAST = 24  # grey levels
_HIDDEN, _WHOLE = 0.3, 0.6  # of a character's ink that shows
_STEP = 4  # pixels to a cell of the maps of what overlaps
_MOST_LAYERS = 6
_SPECK = 8  # pixels
_ECHO, _ECHO_REACH = 4, 12  # pixels, and texts in the order of the file


class UntrustedTextError(Exception):
    """The page's text does not tell what the page shows, and OCR must."""


@dataclass
class View:
    """Texts that lie over each other are drawn apart, in layers, so that each glyph can be seen alone."""

    sheet: Sheet
    printed: list[Character] = field(default_factory=list)  # each of them is shown or hidden
    shown: list[Character] = field(default_factory=list)
    hidden: list[Character] = field(default_factory=list)  # under something, or in the colour of their ground
    prints: dict[Part, Grey] = field(default_factory=dict)  # each text's layer, in black on white
    layers: int = 0

    @cached_property
    def drawings(self) -> list[Part]:
        return [part for part in self.sheet.parts if not part.is_text]

    @cached_property
    def ground(self) -> Grey:
        """The page without its text."""
        return self.sheet.draw(self.drawings)


def look_at(sheet: Sheet, characters: list[Character], passed_over: Collection[Part]) -> View:
    """`passed_over` are the texts whose characters were not given."""
    view = View(sheet)
    texts = [part for part in sheet.parts if part.is_text and part.shade < UNPAINTED and part not in passed_over]
    echoes = _echoes(texts, characters)
    texts = [part for part in texts if part not in echoes]
    at_risk = _at_risk(sheet)
    shares: dict[Character, float] = {}
    for layer in _layers(sheet, texts):
        view.layers += 1
        with sheet.painted([part for part in layer if part.shade > 0], 0):
            black = sheet.draw(layer)
        view.prints |= dict.fromkeys(layer, black)
        printed = _printed([character for character in characters if character.part in layer], black)
        shares |= dict.fromkeys(printed, 1.0)
        if risky := at_risk & layer:
            drawn = sheet.draw([*view.drawings, *risky, *(echo for echo in echoes if echoes[echo] in risky)])
            shows = np.maximum(drawn, view.ground) - np.minimum(drawn, view.ground) > _LEAST_CONTRAST
            for character in printed:
                if character.part in risky:
                    own = black[place := character.ink.pixels()]
                    shares[character] = float(shows[place][own <= int(own.min()) + 60].mean())
    view.printed = [character for character in characters if character in shares]
    hidden = {character for character, share in shares.items() if share < _HIDDEN}
    hidden -= _under_strokes(view, hidden) if hidden else set()
    for character in view.printed:
        (view.hidden if character in hidden else view.shown).append(character)
        if shares[character] < _WHOLE and character.text.isalnum():
            character.doubt = Misread.PARTLY_COVERED()
    return view


def _under_strokes(view: View, hidden: set[Character]) -> set[Character]:
    """A letter or two within a word, as a stamp's or a watermark's strokes hide, are read all the same."""
    found = set()
    for word in join_words(view.printed):
        for is_hidden, letters in groupby(word, hidden.__contains__):
            run = list(letters)
            is_few = is_hidden and len(run) <= 2 < len(word) - len(run) and text_of(run).isalpha()
            if is_few and view.ground[ink_around(run).pixels()].mean() < INK:
                found.update(run)
    return found


def _echoes(texts: list[Part], characters: list[Character]) -> dict[Part, Part]:
    """Texts that repeat an earlier one, for boldness or as its shadow. PDFium gives some of them no characters."""
    wording: dict[Part, str] = defaultdict(str)
    for character in characters:
        wording[character.part] += character.text.strip()
    found = {}
    for index, part in enumerate(texts):
        for earlier in texts[max(index - _ECHO_REACH, 0) : index]:
            if abs(part.edges.left - earlier.edges.left) < _ECHO and wording[earlier] and earlier not in found:
                is_there = all(abs(one - other) < _ECHO for one, other in zip(part.edges, earlier.edges, strict=True))
                if is_there and wording[part] in ("", wording[earlier]):
                    found[part] = earlier
    return found


def _printed(characters: list[Character], black: Grey) -> list[Character]:
    """Without those that are off the page, clipped away or switched off. All ink must be some character's."""
    unclaimed = black < INK
    printed = []
    for character in characters:
        if character.text != " " and black[character.ink.pixels()].min(initial=255) < 255 - _LEAST_CONTRAST:
            printed.append(character)
            unclaimed[character.ink.grown(2).pixels()] = False
    if np.count_nonzero(unclaimed) > _SPECK:
        for character, following in zip_longest(characters, characters[1:]):
            if character.text == " " and np.count_nonzero(unclaimed[character.ink.pixels()]) > _SPECK / 2:
                character.text = UNKNOWN
                printed.append(character)
                unclaimed[character.ink.grown(2).pixels()] = False
                if following:
                    following.follows_space = False
    if np.count_nonzero(unclaimed) > _SPECK:
        raise UntrustedTextError
    return printed


def _layers(sheet: Sheet, texts: list[Part]) -> list[set[Part]]:
    layers: list[tuple[set[Part], Grey]] = []
    for part in texts:
        place = part.edges.grown(-min(_STEP, part.edges.width / 2, part.edges.height / 2)).pixels(_STEP)
        layer = next((layer for layer in layers if not layer[1][place].any()), None)
        if layer is None:
            if len(layers) == _MOST_LAYERS:
                raise UntrustedTextError
            layers.append(layer := (set(), _blank_map(sheet)))
        layer[0].add(part)
        layer[1][place] = 1
    return [parts for parts, _ in layers]


def _at_risk(sheet: Sheet) -> set[Part]:
    """Texts that are pale, that lie on something dark, or that something is drawn over. The others need no test."""
    found = set()
    for is_over in (False, True):
        taken = _blank_map(sheet)
        for part in reversed(sheet.parts) if is_over else sheet.parts:
            if part.is_text:
                if part.shade > PALE or taken[part.edges.pixels(_STEP)].any():
                    found.add(part)
            elif min(part.edges.width, part.edges.height) > 2 * _STEP and (is_over or part.fill < PALE + 50):
                taken[part.edges.pixels(_STEP)] = 1
    return found


def _blank_map(sheet: Sheet) -> Grey:
    return np.zeros((sheet.size[1] // _STEP + 1, sheet.size[0] // _STEP + 1), np.uint8)
