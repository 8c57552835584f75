"""A PDF page's own text, where it can be trusted."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from PIL import Image

from abstractor.reading.layout import lay_out
from abstractor.reading.limits import MAX_PAGE_PARTS
from abstractor.reading.page import Method, Page
from abstractor.reading.placing import PlacedWord, Rule
from abstractor.reading.scan import Scan
from abstractor.reading.tick_marks import BUTTON_SIGNS, TICK_SIGNS, TICKED

Rectangle = tuple[float, float, float, float]

_SCANNED_SHARE = 0.4  # of the page under pictures
_LETTERHEAD = 0.14  # of the page's height, at the top and bottom, where a picture is a logo
_SIGNS = TICK_SIGNS | BUTTON_SIGNS
_THICKEST_RULE = 9  # pixels
_LEAST_CONTRAST = 24  # grey levels


def read_or_scan(page: pdfium.PdfPage, image: Image.Image) -> Page | Scan:
    """The finished page if it is all typed text; otherwise what OCR needs to finish it."""
    to_pixels = _converter(page, image.size)
    pictures, drawings, rules = [], [], []
    for thing in page.get_objects([pdfium_c.FPDF_PAGEOBJ_IMAGE, pdfium_c.FPDF_PAGEOBJ_PATH]):
        edges = to_pixels(_bounds(thing))
        if thing.type == pdfium_c.FPDF_PAGEOBJ_IMAGE:
            pictures.append(edges)
        elif edges[2] - edges[0] < _THICKEST_RULE < edges[3] - edges[1]:
            rules.append(Rule((edges[0] + edges[2]) / 2, edges[1], edges[3]))
        if _LETTERHEAD * image.height < edges[3] and edges[1] < (1 - _LETTERHEAD) * image.height:
            drawings.append(thing.type == pdfium_c.FPDF_PAGEOBJ_IMAGE)
        drawings.append(thing.type == pdfium_c.FPDF_PAGEOBJ_PATH and _may_be_writing(thing, edges))
    covered = sum((right - left) * (bottom - top) for left, top, right, bottom in pictures)
    if covered > _SCANNED_SHARE * image.width * image.height:
        return Scan(image)
    with closing(page.get_textpage()) as text:
        if text.count_chars() > MAX_PAGE_PARTS:
            return Scan(image)
        characters = list(_visible_characters(text, to_pixels, image))
    legible = [character for character in characters if character.text]
    words = _join(legible)
    if not words or _is_sideways(words) or len(legible) < 0.8 * len(characters):
        return Scan(image)
    if any(drawings) or len(legible) < len(characters):
        return Scan(image, typed=tuple(words), rules=tuple(rules))
    return lay_out([[word] for word in words], image.size, Method.DIGITAL, rules)


def _converter(page: pdfium.PdfPage, size: tuple[int, int]) -> Callable[[Rectangle], Rectangle]:
    """From PDF's left, bottom, right, top to the image's left, top, right, bottom."""
    x0, y0, x1, y1 = page.get_bbox()
    quarters = page.get_rotation() // 90

    def to_pixels(edges: Rectangle) -> Rectangle:
        left, right = (edges[0] - x0) / (x1 - x0), (edges[2] - x0) / (x1 - x0)
        top, bottom = (y1 - edges[3]) / (y1 - y0), (y1 - edges[1]) / (y1 - y0)
        for _ in range(quarters):
            left, top, right, bottom = 1 - bottom, left, 1 - top, right
        return left * size[0], top * size[1], right * size[0], bottom * size[1]

    return to_pixels


def _bounds(thing: pdfium.PdfObject) -> Rectangle:
    edges: Rectangle = thing.get_bounds()
    while thing := thing.container:  # PDFium gives the bounds within the containing form
        edges = thing.get_matrix().on_rect(*edges)
    return edges


def _may_be_writing(path: pdfium.PdfObject, edges: Rectangle) -> bool:
    """A tick box, a tick or letters drawn as outlines, and not a rule or a table's cell."""
    narrow, wide = sorted((edges[2] - edges[0], edges[3] - edges[1]))
    return narrow > 9 and (wide < 60 or pdfium_c.FPDFPath_CountSegments(path) > 20)


def _visible_characters(
    text: pdfium.PdfTextPage, to_pixels: Callable[[Rectangle], Rectangle], image: Image.Image
) -> Iterator[PlacedWord]:
    """Those that show on the page. One whose font does not say what it is has no text."""
    for index in range(text.count_chars()):
        character = chr(pdfium_c.FPDFText_GetUnicode(text, index))
        if character.isspace() or character in "\u200b\ufeff":
            continue
        thing = text.get_textobj(index)
        if thing is None or pdfium_c.FPDFTextObj_GetTextRenderMode(thing) == pdfium_c.FPDF_TEXTRENDERMODE_INVISIBLE:
            continue
        placed = PlacedWord(character, *to_pixels(text.get_charbox(index, loose=True)))
        if not _shows(placed, to_pixels(text.get_charbox(index)), image):
            continue
        if pdfium_c.FPDFText_IsHyphen(text, index) or character == "\xad":
            character = "-"
        elif pdfium_c.FPDFText_HasUnicodeMapError(text, index) or unicodedata.category(character)[0] == "C":
            character = ""
        elif "\ufb00" <= character <= "\ufb06":
            character = unicodedata.normalize("NFKC", character)
        after_space = index and chr(pdfium_c.FPDFText_GetUnicode(text, index - 1)) == " "
        yield replace(placed, text=f" {character}" if character and after_space else character)


def _shows(character: PlacedWord, ink: Rectangle, image: Image.Image) -> bool:
    """Under a redaction box, or white on white, the character's place is all one shade."""
    x, y = (character.left + character.right) / 2, (ink[1] + ink[3]) / 2
    across, down = max(0.42 * character.width, 2), max(0.4 * (ink[3] - ink[1]), 0.12 * character.height, 2)
    if not (0 <= x < image.width and 0 <= y < image.height):
        return False
    shades = image.crop((x - across, y - down, x + across, y + down)).tobytes()
    return max(shades) - min(shades) > _LEAST_CONTRAST


def _join(characters: list[PlacedWord]) -> list[PlacedWord]:
    words: list[PlacedWord] = []
    for character in characters:
        if words and _continues(words[-1], character):
            words[-1] = replace(words[-1], text=words[-1].text + character.text, right=character.right)
        else:
            words.append(replace(character, text=character.text.lstrip()))
    # A ring is a bullet, unless the page has a chosen button too.
    signs = _SIGNS if any(BUTTON_SIGNS.get(word.text) == TICKED for word in words) else TICK_SIGNS
    return [replace(word, text=signs.get(word.text, word.text)) for word in words]


def _continues(word: PlacedWord, character: PlacedWord) -> bool:
    if character.text[0] == " " or word.text in _SIGNS or character.text in _SIGNS:
        return False
    # A footnote's raised digit must not become part of the number before it.
    level = 0.15 if word.text[-1].isdigit() and character.text.isdigit() else 0.5
    near = word.left <= character.left < word.right + 0.2 * word.height
    return near and abs(character.bottom - word.bottom) < level * word.height


def _is_sideways(words: list[PlacedWord]) -> bool:
    """Text that does not run left to right falls apart into single characters."""
    return sum(len(word.text) == 1 for word in words) > 0.8 * len(words)
