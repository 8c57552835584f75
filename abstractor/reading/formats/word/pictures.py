"""Small pictures in a Word file's text: their print takes their place, and the page's image shows them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from PIL import Image, ImageOps, ImageStat

from abstractor.reading.confidence import find_doubts
from abstractor.reading.errors import BadFileError
from abstractor.reading.formats.images import Picture
from abstractor.reading.formats.word.answers import find_unclear_ticks
from abstractor.reading.formats.word.placeholders import PICTURE
from abstractor.reading.page import Box, Method, Page, Word
from abstractor.reading.scan import SCAN_SCALE, Scan
from abstractor.reasons import Misread, PageProblem
from abstractor.spans import Doubt, Span

_UNREAD = "[picture]"
_NO_WORDS = Page(
    _UNREAD,
    (Word(Span(0, len(_UNREAD)), Box(0, 0, 1, 1), 0),),
    doubts=(Doubt(Span(0, len(_UNREAD)), Misread.UNREAD_PICTURE()),),
)
LARGE = 4 * 72**2  # square points; logos and signatures are smaller
_SHEET_WIDTH, _SIDE_MARGIN, _BETWEEN = 612, 54, 12  # points
_END_MARGIN = 0.36  # of the pictures' height; nearer an edge, their print could be taken for a running header
_TALLEST_SHEET = 3000
_LETTER_HEIGHT = 20  # pixels, as in 11-point type on a scan
_MOST_ENLARGED = 6
_LONGEST_SIDE = 2600
_PAPER_AROUND = 60
_FEW_LETTERS = 60  # too few to tell which way up they are
_FEW_CHARACTERS = 20  # a signature has fewer
_LINE_SHAPE = 8  # width to height; a signature is less long
_SURE, _GUESS = 0.9, 0.6  # confidences
_LEAST_SURE = 0.6  # of a picture's characters
_SLIGHT_TILT = 1.0


@dataclass(frozen=True, slots=True)
class Pasted:
    picture: Picture | None  # None if it is only linked, or of a kind that cannot be drawn
    size: tuple[float, float]  # in points, as the document shows it
    turn: int = 0
    in_margin: bool = False

    @property
    def is_large(self) -> bool:
        return self.size[0] * self.size[1] >= LARGE

    def render(self) -> Image.Image | None:
        with suppress(BadFileError):
            if self.picture:
                return self.picture.pixels("").rotate(self.turn, expand=True, fillcolor="white")
        return None


@dataclass(frozen=True, slots=True)
class PicturedText:
    text: str
    pictures: tuple[Pasted, ...]  # one for each placeholder in the text
    is_whole_file: bool = False

    def render(self, name: str, scale: float) -> Image.Image:
        """The pictures, one under another."""
        height, boxes = self._places()
        scale *= min(_TALLEST_SHEET / height, 1)
        sheet = Image.new("RGB", (max(round(_SHEET_WIDTH * scale), 1), round(height * scale)), "white")
        for pasted, box in zip(self.pictures, boxes, strict=True):
            if image := pasted.render():
                size = (box.right - box.left) * sheet.width, (box.bottom - box.top) * sheet.height
                fitted = image.resize((max(round(size[0]), 1), max(round(size[1]), 1)), Image.Resampling.BICUBIC)
                sheet.paste(fitted, (round(box.left * sheet.width), round(box.top * sheet.height)))
        return sheet

    def read(self, read_by_ocr: Callable[[Scan], Page], turn: int | None) -> Page:
        read = cache(lambda pasted: _read_picture(pasted, read_by_ocr, turn))
        text, done, problem, is_drawn = "", 0, None, False
        words: list[Word] = []
        doubts: list[Doubt] = []
        for placeholder, pasted, place in zip(
            PICTURE.finditer(self.text), self.pictures, self._places()[1], strict=True
        ):
            text, done = text + self.text[done : placeholder.start()], placeholder.end()
            page = read(pasted)
            if page.problem and not pasted.in_margin:
                problem = PageProblem.HOLDS_PICTURE(page.problem)
            if page.text and not (page.problem or _has_a_sure_word(page)):  # a logo or signature, unless it answers
                is_answer = not pasted.in_margin and _may_be_an_answer(text, self.text[done:])
                page = page if is_answer else Page("")
            printed, moved = _placed(page.text.rstrip(), text)
            words += [Word(moved(word.span), _within(word.box, place), word.confidence) for word in page.words]
            doubts += [Doubt(moved(span), reason) for span, reason in _doubts_on(page)]
            is_drawn |= bool(page.words) and not pasted.in_margin
            text += _fitted(printed, placeholder, text)
        text += self.text[done:]
        if self.is_whole_file and not text.strip():
            problem, is_drawn = PageProblem.NO_PRINT(), True
        doubts += find_unclear_ticks(text)
        # As on a digital page, nothing is guessed about the typed words.
        method = Method.DIGITAL if is_drawn else Method.TEXT
        return Page(text, tuple(words) if is_drawn else (), method, problem=problem, doubts=tuple(doubts))

    def _places(self) -> tuple[float, list[Box]]:
        """The height of the page's image, and each picture's box on it."""
        sizes = []
        for pasted in self.pictures:
            width, height = (max(side, 1) for side in pasted.size[:: -1 if pasted.turn % 180 == 90 else 1])
            fit = min(max(2 * _BETWEEN / height, 1), (_SHEET_WIDTH - 2 * _SIDE_MARGIN) / max(width, height))
            sizes.append((width * fit, height * fit))
        filled = sum(height + _BETWEEN for _, height in sizes)
        whole, top, boxes = filled * (1 + 2 * _END_MARGIN), filled * _END_MARGIN + _BETWEEN / 2, []
        for width, height in sizes:
            left, right = _SIDE_MARGIN / _SHEET_WIDTH, (_SIDE_MARGIN + width) / _SHEET_WIDTH
            boxes.append(Box(left, top / whole, right, (top + height) / whole))
            top += height + _BETWEEN
        return whole, boxes


@dataclass(frozen=True, slots=True, kw_only=True)
class PicturedScan(Scan):
    """Takes such a page to an OCR worker, which reads each picture by itself and has no use for the image."""

    page: PicturedText


def shows_only_pictures(page: Page) -> bool:
    """Whether it has typed text that its image lacks. After an erasure, that image is all that is left to read."""
    shown = "".join(word.span.of(page.text) for word in page.words)
    return page.method is Method.DIGITAL and sum(map(str.isalpha, shown)) < sum(map(str.isalpha, page.text))


def _read_picture(pasted: Pasted, read_by_ocr: Callable[[Scan], Page], turn: int | None) -> Page:
    """Its boxes are fractions of the picture. Only one that seems to hold print can have a problem."""
    if not (drawn := pasted.render()):
        return replace(_NO_WORDS, problem=PageProblem.BAD_PICTURE() if pasted.is_large else None)
    image = drawn.convert("L")
    darkest, lightest = ImageStat.Stat(image).extrema[0]
    if darkest == lightest:
        return Page("")
    if ImageStat.Stat(image).median[0] < (darkest + lightest) / 2:  # light print on a dark ground
        image = ImageOps.invert(image)
    image = ImageOps.autocontrast(image)
    letters = _letter_heights(image)
    scale = _LETTER_HEIGHT / letters[len(letters) * 2 // 3] if letters else SCAN_SCALE
    scale = min(scale, _MOST_ENLARGED, _LONGEST_SIDE / max(image.size))
    width, height = (max(round(side * scale), 1) for side in image.size)
    paper = int(ImageStat.Stat(image).median[0])
    image = ImageOps.expand(image.resize((width, height), Image.Resampling.LANCZOS), _PAPER_AROUND, paper)
    page = read_by_ocr(Scan(image, turn=turn or (0 if len(letters) < _FEW_LETTERS else None)))
    across, down = _PAPER_AROUND / width, _PAPER_AROUND / height
    with_paper = Box(-across, -down, 1 + across, 1 + down)
    is_level = not page.turn and abs(page.tilt) < _SLIGHT_TILT
    words = (replace(word, box=_within(word.box, with_paper) if is_level else Box(0, 0, 1, 1)) for word in page.words)
    lengths = [(word.span.end - word.span.start, word.confidence) for word in page.words]
    characters, sure = sum(length for length, _ in lengths), sum(length for length, how in lengths if how >= _SURE)
    is_a_line = width > _LINE_SHAPE * height and (characters > 0 or len(letters) > 2)
    is_lost = (is_a_line or characters > _FEW_CHARACTERS) and sure <= _LEAST_SURE * characters
    read = replace(page, words=tuple(words)) if any(how >= _GUESS for _, how in lengths) else _NO_WORDS
    return replace(read, problem=PageProblem.BLURRED_PICTURE() if is_lost else None)


def _has_a_sure_word(page: Page) -> bool:
    return any(word.confidence >= _SURE and re.search(r"\w\w|\d", word.span.of(page.text)) for word in page.words)


def _letter_heights(image: Image.Image) -> list[int]:
    """In rising order."""
    import numpy as np  # only OCR workers pay for these

    from abstractor.reading.ocr.engines.ink import find_blobs

    blobs = find_blobs((np.asarray(image) < 150).astype(np.uint8))
    is_letter = (blobs.height > 3) & (blobs.width < 6 * blobs.height) & (blobs.height < 12 * blobs.width)
    return sorted(blobs.height[is_letter].tolist())


def _may_be_an_answer(before: str, after: str) -> bool:
    beside = before.rpartition("\n")[2] + after.partition("\n")[0]
    return bool(PICTURE.sub("", beside).strip()) or before.rstrip().endswith((":", "?"))


def _placed(printed: str, before: str) -> tuple[str, Callable[[Span], Span]]:
    """With later lines under the first, and what carries a span from the picture's text into the page's."""
    indent = len(before.rpartition("\n")[2])
    space = " " * bool(printed and before[-1:].strip())

    def moved(span: Span) -> Span:
        start, end = (len(before + space) + at + indent * printed.count("\n", 0, at) for at in span)
        return Span(start, end)

    return space + printed.replace("\n", "\n" + " " * indent), moved


def _fitted(printed: str, placeholder: re.Match[str], before: str) -> str:
    """So that the next column stays in line, and the next word apart."""
    following = placeholder.string[placeholder.end() : placeholder.end() + 2]
    if following == "  ":
        return printed.ljust(len(placeholder[0]))
    return printed + " " * bool((printed or before[-1:].strip()) and following[:1].strip())


def _doubts_on(page: Page) -> Iterator[Doubt]:
    yield from find_doubts(page)
    if page.problem:
        yield Doubt(Span(0, len(page.text.rstrip())), Misread.IN_PICTURE(page.problem))


def _within(box: Box, outer: Box) -> Box:
    width, height = outer.right - outer.left, outer.bottom - outer.top
    left, right = (outer.left + width * share for share in (box.left, box.right))
    top, bottom = (outer.top + height * share for share in (box.top, box.bottom))
    return Box(*(min(max(edge, 0), 1) for edge in (left, top, right, bottom)))
