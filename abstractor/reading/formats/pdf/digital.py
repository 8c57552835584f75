"""A PDF page's own text, as far as a person sees the same."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from PIL import Image

from abstractor.reading.formats.pdf.characters import (
    Character,
    TypedWord,
    ink_around,
    join_words,
    place_word,
    read_characters,
    with_tick_signs,
)
from abstractor.reading.formats.pdf.covered_text import obscured_places
from abstractor.reading.formats.pdf.drawings import (
    boxes_of,
    has_outlined_letters,
    is_block,
    needs_a_look,
    outlines_of,
    shapes_of,
    touched,
    upright_rules,
)
from abstractor.reading.formats.pdf.drawn_lines import Lines, find_lines
from abstractor.reading.formats.pdf.form_answers import with_answers
from abstractor.reading.formats.pdf.form_fields import Note
from abstractor.reading.formats.pdf.glyph_check import check_words
from abstractor.reading.formats.pdf.parts import PALE, UNPAINTED, WHITE, Edges, Grey, Part, Sheet
from abstractor.reading.formats.pdf.visibility import UntrustedTextError, View, look_at
from abstractor.reading.formats.pdf.watermarks import (
    drawn_watermarks,
    find_overprint,
    holds_print,
    is_slanted,
    is_watermark,
    usual_style,
)
from abstractor.reading.layout.chosen_options import tick_chosen_options
from abstractor.reading.layout.lines import lay_out
from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.layout.signs import OBSCURED, TICKED, UNTICKED
from abstractor.reading.page import Method, Page
from abstractor.reading.scan import SCANNED_SHARE, Extras, Scan
from abstractor.reasons import Misread

_LETTERHEAD = 0.14  # of the page's height, at the top and bottom, where a picture is a logo
_FEW_LETTERS, _MANY_LETTERS = 4, 40  # that show on a picture
_MANY_PICTURES = 12  # on a page; more are pieces of one
_PEN = 4  # pixels, half a broad line's width
_FIELDS = pdfium_c.FPDF_ANNOT_WIDGET, pdfium_c.FPDF_ANNOT_FREETEXT
_BY_PEN = (
    pdfium_c.FPDF_ANNOT_STRIKEOUT,
    pdfium_c.FPDF_ANNOT_UNDERLINE,
    pdfium_c.FPDF_ANNOT_SQUIGGLY,
    pdfium_c.FPDF_ANNOT_LINE,
    pdfium_c.FPDF_ANNOT_INK,
    pdfium_c.FPDF_ANNOT_CIRCLE,
)


def read_or_scan(page: pdfium.PdfPage, scale: float, notes: Sequence[Note]) -> Page | Scan:
    """The finished page if it is all typed text; otherwise what OCR needs to finish it."""
    sheet = Sheet(page, scale, is_flattened=bool(notes))
    characters = read_characters(sheet)
    if not any(character.text != " " for character in characters):
        return _as_scan(sheet, set())
    angle, rotation = usual_style(characters).angle, page.get_rotation()
    if turn := -90 * round(angle / 90) % 360:
        page.set_rotation((rotation - turn) % 360)
        sheet = Sheet(page, scale, is_flattened=bool(notes))
        characters = read_characters(sheet)
    reader = _Reader(sheet, characters, notes)
    try:
        return reader.read(turn)
    except UntrustedTextError:
        page.set_rotation(rotation)
        return _as_scan(sheet, reader.watermarks)


def _as_scan(sheet: Sheet, left_out: set[Part]) -> Scan:
    return Scan(Image.fromarray(sheet.draw([part for part in sheet.parts if part not in left_out])))


class _Reader:
    def __init__(self, sheet: Sheet, characters: list[Character], notes: Sequence[Note]) -> None:
        self._sheet, self._usual = sheet, usual_style(characters)
        self._body = Edges(0, _LETTERHEAD * sheet.size[1], sheet.size[0], (1 - _LETTERHEAD) * sheet.size[1])
        self._notes = [(note, Edges(*sheet.to_pixels.on_rect(*note.rectangle))) for note in notes]
        self._stamps = self._places_of(pdfium_c.FPDF_ANNOT_STAMP)
        self._fields = self._places_of(*_FIELDS)
        styles = {character.style for character in characters}
        self._slanted = {style for style in styles if is_slanted(style, self._usual)}
        across = {style for style in self._slanted if is_watermark(style, self._usual)}
        self._lettering = [character for character in characters if character.style in across]
        self.watermarks = {character.part for character in self._lettering}
        self._characters = [character for character in characters if character.style not in across]

    def read(self, turn: int) -> Page | Scan:
        view = look_at(self._sheet, self._characters, self.watermarks)
        shown, asides = self._set_apart(view)
        pictures = self._pictures_to_read(view, shown)
        typed, answers = with_answers(join_words(shown), self._notes)
        if not typed or _is_scattered(typed):
            raise UntrustedTextError
        covered = [*obscured_places(view, shown, self._stamps, self._fields)]
        (paths, grounds), size = self._sort_paths(view), self._usual.size
        shapes, boxes = shapes_of(paths), boxes_of([*map(place_word, typed), *answers])
        if has_outlined_letters(shapes, boxes, size, self._body):
            raise UntrustedTextError
        rules = upright_rules(shapes, size)
        lines = find_lines(shapes, typed, rules)
        kept = (
            join_words(each for word in typed for each in word if each not in lines.struck) if lines.struck else typed
        )
        checked = check_words(kept, view.prints)
        if not (words := with_tick_signs(checked + answers)):
            raise UntrustedTextError
        words = lines.with_signs(words)
        words += [PlacedWord(OBSCURED, *edges, doubt=Misread.COVERED()) for edges in covered]
        extras = Extras(turn, tuple(_aside_lines(asides)))
        starts = {(word.left, word.top) for word in checked}
        unread = [
            *(word[0].ink for word in kept if word[0].box[:2] not in starts),  # symbols, such as tick boxes
            *(shape.edges for shape in shapes if shape not in lines.shapes and needs_a_look(shape, boxes, size)),
            *(picture.edges for picture in pictures),
        ]
        if not (unread or lines.struck):
            page = lay_out([[word] for word in words], self._sheet.size, Method.DIGITAL, rules)
            page = tick_chosen_options(page, self._sheet.size, lines.rings, lines.underlines)
            return extras.add_to(page, self._sheet.size)
        with self._sheet.painted(grounds, 255):
            ground = self._sheet.draw({*paths, *grounds, *pictures})
        return Scan(
            _picture(ground, lines, _words_near(unread, kept, size / 2), view),
            typed=tuple(words),
            rules=tuple(rules),
            struck=tuple(lines.strikes(typed)),
            underlines=tuple(lines.underlines),
            rings=tuple(lines.rings),
            extras=extras,
        )

    def _places_of(self, *kinds: int) -> list[Edges]:
        return [edges for note, edges in self._notes if note.kind in kinds]

    def _set_apart(self, view: View) -> tuple[list[Character], list[Character]]:
        """The print that stands in lines, and the print across or beside them that is no watermark."""
        level = [character for character in view.shown if character.style not in self._slanted]
        apart = self._slanted | (find_overprint(level, self._usual, self._stamps) if view.layers > 1 else set())
        others = [character for character in view.shown if character.style in apart]
        self._lettering += others
        self.watermarks |= {character.part for character in others if is_watermark(character.style, self._usual)}
        paths = [part for part in view.drawings if part.is_path]
        self.watermarks |= drawn_watermarks(paths, self._lettering, self._stamps, self._usual)
        asides = [character for character in others if character.part not in self.watermarks]
        return [character for character in level if character.style not in apart], asides

    def _pictures_to_read(self, view: View, shown: list[Character]) -> list[Part]:
        """Without logos, watermarks, and the stamps that print shows through."""
        found = [part for part in view.drawings if part.is_picture and self._body.meets(part.edges)]
        if len(found) <= _MANY_PICTURES:
            found = [picture for picture in found if not self._is_laid_on(picture, shown)]
        if sum(map(self._share_of, found)) > SCANNED_SHARE:
            raise UntrustedTextError
        return found

    def _share_of(self, picture: Part) -> float:
        return picture.edges.width * picture.edges.height / math.prod(self._sheet.size)

    def _is_laid_on(self, picture: Part, shown: list[Character]) -> bool:
        letters = [character for character in shown if picture.edges.holds(character.ink)]
        under = [letter for letter in letters if letter.part.order < picture.order]
        if len(letters) >= _MANY_LETTERS and not holds_print(self._sheet.draw([picture])[self._body.pixels()]):
            if not self._doubt_under(picture, under):
                self.watermarks.add(picture)
            return True
        if is_stamp := len(under) >= _FEW_LETTERS and self._share_of(picture) < SCANNED_SHARE:
            self._doubt_under(picture, under)
        return is_stamp

    def _doubt_under(self, picture: Part, letters: list[Character]) -> bool:
        """Dark ink in a picture over the print may be a pen's, which strikes it out or rings it."""
        drawn = self._sheet.draw([picture])
        touched = [letter for letter in letters if drawn[letter.box.pixels()].min(initial=255) < PALE]
        for letter in touched:
            letter.doubt = Misread.STAMPED()
        return bool(touched)

    def _sort_paths(self, view: View) -> tuple[list[Part], list[Part]]:
        """Those that may mean something, and the shading and covers. Watermarks and the looks of fields are neither."""
        looks = [edges.grown(3) for edges in self._places_of(*_FIELDS, pdfium_c.FPDF_ANNOT_HIGHLIGHT)]
        buttons = [edges.grown(8) for note, edges in self._notes if note.answer in (TICKED, UNTICKED)]
        pens = [edges.grown(3) for edges in self._places_of(*_BY_PEN)]
        lefts, tops, rights, bottoms = np.array([character.ink for character in view.printed]).T
        paths, grounds = [], []
        for path in (part for part in view.drawings if part.is_path and part not in self.watermarks):
            left, top, right, bottom = path.edges.grown(2)
            is_ground = (
                path.fill < UNPAINTED
                and path.stroke >= path.fill
                and path.edges.height > 0.7 * self._usual.size
                and ((lefts > left) & (tops > top) & (rights < right) & (bottoms < bottom)).any()
                and all(map(is_block, outlines_of(path)))
            )
            is_in_field, is_by_pen, is_in_button = (
                any(place.encloses(path.edges) for place in places) for places in (looks, pens, buttons)
            )
            if is_ground or path.shade >= WHITE:
                grounds.append(path)
            elif not (is_in_button or (path.is_annotation and is_in_field and not is_by_pen)):
                paths.append(path)
        return paths, grounds


def _is_scattered(words: list[TypedWord]) -> bool:
    """Text that does not run left to right falls apart into single characters."""
    return sum(len(word) == 1 and word[0].text.isalnum() for word in words) > 0.8 * len(words)


def _words_near(places: list[Edges], words: list[TypedWord], reach: float) -> list[TypedWord]:
    boxes = boxes_of([*map(place_word, words)]).reshape(-1, 4)
    return [words[index] for index in {index for place in places for index in touched(place.grown(reach), boxes)}]


def _picture(ground: Grey, lines: Lines, words: list[TypedWord], view: View) -> Image.Image:
    """What is left for OCR to look at, with the words near it in black. It could only misjudge the others."""
    for shape in lines.shapes:
        ground[shape.edges.grown(_PEN).pixels()] = 255
    for character in (character for word in words for character in word):
        place = character.ink.grown(1).pixels()
        ground[place] = np.minimum(ground[place], view.prints[character.part][place])
    return Image.fromarray(ground)


def _aside_lines(characters: list[Character]) -> Iterator[PlacedWord]:
    lines: list[list[Character]] = []
    for character in characters:
        last = lines[-1][-1] if lines else None
        if last and last.style == character.style and last.ink.grown(last.style.size).meets(character.ink):
            lines[-1].append(character)
        else:
            lines.append([character])
    for line in lines:
        text = "".join(" " * character.follows_space + character.text for character in line).strip()
        yield PlacedWord(text, *ink_around(line), doubt=Misread.ACROSS_LINES())
