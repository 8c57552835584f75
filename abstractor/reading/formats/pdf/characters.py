"""The characters that a PDF page says it has, with their places, and the words that they make."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing
from ctypes import addressof, c_double, create_string_buffer
from dataclasses import dataclass, replace
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from abstractor.reading.formats.pdf.parts import UNPAINTED, Edges, Part, Sheet, around
from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.layout.signs import BUTTON_SIGNS, TICK_SIGNS, TICKED
from abstractor.reading.limits import MAX_PAGE_PARTS
from abstractor.reasons import Reason

UNKNOWN = "\ufffd"  # a glyph of which its font does not say what it is
SIGNS = TICK_SIGNS | BUTTON_SIGNS


class Style(NamedTuple):
    font: bytes
    size: float  # pixels
    angle: int  # degrees anticlockwise, from -180
    shade: float


@dataclass(eq=False, slots=True)
class Character:
    text: str
    box: Edges  # as tall as its line
    ink: Edges
    part: Part
    style: Style
    baseline: float
    follows_space: bool
    doubt: Reason | None = None


TypedWord = list[Character]


def read_characters(sheet: Sheet) -> list[Character]:
    """In the order of the file, with the spaces that it draws. There are none if there are too many."""
    with closing(sheet.page.get_textpage()) as text:
        characters: list[Character] = []
        for character in _characters(sheet, text.raw) if text.count_chars() <= MAX_PAGE_PARTS else ():
            if characters and characters[-1].ink == character.ink and characters[-1].text.isalpha():
                characters[-1].text += character.text.strip()  # one glyph, a ligature
            else:
                characters.append(character)
    return characters


def _characters(sheet: Sheet, text: pdfium_c.FPDF_TEXTPAGE) -> Iterator[Character]:
    parts = {addressof(part.raw.contents): part for part in sheet.parts if part.is_text and part.shade < UNPAINTED}
    styles: dict[Part, tuple[Style, float]] = {}
    a, b, c, d, e, f = sheet.to_pixels.get()

    def place(left: float, bottom: float, right: float, top: float) -> Edges:  # faster than PdfMatrix.on_rect
        x0, y0, x1, y1 = (
            a * left + c * top + e,
            b * left + d * top + f,
            a * right + c * bottom + e,
            b * right + d * bottom + f,
        )
        return Edges(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    loose, left, right, bottom, top = pdfium_c.FS_RECTF(), c_double(), c_double(), c_double(), c_double()
    for index in range(pdfium_c.FPDFText_CountChars(text)):
        raw = pdfium_c.FPDFText_GetTextObject(text, index)
        if not raw or not (part := parts.get(addressof(raw.contents))) or pdfium_c.FPDFText_IsGenerated(text, index):
            continue
        if part not in styles:
            pdfium_c.FPDFText_GetCharOrigin(text, index, left, bottom)
            styles[part] = _style(text, index, part, sheet.to_pixels), b * left.value + d * bottom.value + f
        pdfium_c.FPDFText_GetLooseCharBox(text, index, loose)
        pdfium_c.FPDFText_GetCharBox(text, index, left, right, bottom, top)
        box, (style, baseline) = place(loose.left, loose.bottom, loose.right, loose.top), styles[part]
        if box.bottom - box.top < style.size < 4 * part.edges.height and not style.angle:  # the font gives no height
            box = Edges(box.left, baseline - 0.9 * style.size, box.right, baseline + 0.22 * style.size)
        yield Character(
            _text_at(text, index),
            box,
            place(left.value, bottom.value, right.value, top.value),
            part,
            style,
            baseline,
            index > 0 and pdfium_c.FPDFText_GetUnicode(text, index - 1) in (0x20, 0xA0),
        )


def _text_at(text: pdfium_c.FPDF_TEXTPAGE, index: int) -> str:
    character = chr(min(pdfium_c.FPDFText_GetUnicode(text, index), 0x10FFFF))
    if character.isspace() or character in "\u200b\ufeff":
        return " "
    if character == "\xad" or (character < " " and pdfium_c.FPDFText_IsHyphen(text, index)):
        return "-"
    if unicodedata.category(character)[0] == "C" or pdfium_c.FPDFText_HasUnicodeMapError(text, index):
        return UNKNOWN
    return unicodedata.normalize("NFKC", character) if "\ufb00" <= character <= "\ufb06" else character


def _style(text: pdfium_c.FPDF_TEXTPAGE, index: int, part: Part, to_pixels: pdfium.PdfMatrix) -> Style:
    pdfium_c.FPDFText_GetMatrix(text, index, raw := pdfium_c.FS_MATRIX())
    matrix, points = pdfium.PdfMatrix.from_raw(raw).multiply(to_pixels), pdfium_c.FPDFText_GetFontSize(text, index)
    size = abs(points * (matrix.a * matrix.d - matrix.b * matrix.c)) / (math.hypot(matrix.a, matrix.b) or 1)
    angle = round(math.degrees(math.atan2(-matrix.b * points, matrix.a * points)))
    pdfium_c.FPDFText_GetFontInfo(text, index, name := create_string_buffer(128), len(name), None)
    font = name.value.rpartition(b"+")[2]  # without the prefix of a subset
    return Style(font, max(round(size, 1), 1), angle, part.shade)


def join_words(characters: Iterable[Character]) -> list[TypedWord]:
    words: list[TypedWord] = []
    for character in characters:
        if words and _continues(words[-1], character):
            words[-1].append(character)
        else:
            words.append([character])
    return words


def _continues(word: TypedWord, character: Character) -> bool:
    last = word[-1]
    if character.follows_space or last.text in SIGNS or character.text in SIGNS:
        return False
    # A footnote's raised digit must not become part of the number before it.
    level = 0.15 if last.text.isdigit() and character.text.isdigit() else 0.5
    near = word[0].box.left - 1 <= character.box.left < last.box.right + 0.2 * word[0].box.height
    return near and abs(character.box.bottom - last.box.bottom) < level * word[0].box.height


def text_of(word: TypedWord) -> str:
    return "".join(character.text for character in word)


def ink_around(word: TypedWord) -> Edges:
    return around([character.ink for character in word])


def place_word(word: TypedWord) -> PlacedWord:
    first, doubt = word[0].box, next((character.doubt for character in word if character.doubt), None)
    return PlacedWord(text_of(word), first.left, first.top, word[-1].box.right, first.bottom, doubt=doubt)


def with_tick_signs(words: list[PlacedWord]) -> list[PlacedWord]:
    # A ring is a bullet, unless the page has a chosen button too.
    signs = SIGNS if any(BUTTON_SIGNS.get(word.text) == TICKED for word in words) else TICK_SIGNS
    return [replace(word, text=signs[word.text]) if word.text in signs else word for word in words]
