"""A page's pixels on their way to OCR."""

from dataclasses import dataclass, replace

from PIL import Image

from abstractor.reading.layout.lines import lay_out
from abstractor.reading.layout.placing import PlacedWord, Rule
from abstractor.reading.page import Method, Page
from abstractor.spans import Doubt, Span

SCAN_SCALE = 200 / 72  # pixels for each point
PAGE_POINTS = 792  # the long side of a page whose file gives no believable size
LARGEST_PAGE = 1300  # points; larger pages are letters whose scanner wrote pixels for points
SCANNED_SHARE = 0.4  # of a page under pictures, from which it is read as a scan


@dataclass(frozen=True, slots=True)
class Extras:
    """What a digital page has besides its lines."""

    turn: int = 0  # by which it was set upright
    asides: tuple[PlacedWord, ...] = ()  # the print of stamps and margins, which follows the lines

    def add_to(self, page: Page, size: tuple[int, int]) -> Page:
        for aside in self.asides:
            own, start = lay_out([[aside]], size, Method.DIGITAL).words[0], len(page.text) + 1
            span = Span(start, start + len(aside.text))
            words = (*page.words, replace(own, span=span))
            doubts = (*page.doubts, Doubt(span, aside.doubt)) if aside.doubt else page.doubts
            page = replace(page, text=f"{page.text}\n{aside.text}\n", words=words, doubts=doubts)
        return replace(page, turn=self.turn)


@dataclass(frozen=True, slots=True)
class Scan:
    image: Image.Image  # grey, at SCAN_SCALE
    typed: tuple[PlacedWord, ...] = ()  # a digital page's own words, where only its pictures and boxes need reading
    turn: int | None = None  # a person's choice, which stops the search for the upright side
    rules: tuple[Rule, ...] = ()  # those that a digital page draws
    struck: tuple[PlacedWord, ...] = ()  # words that it draws a line through, which are in neither `typed` nor `image`
    underlines: tuple[PlacedWord, ...] = ()  # nor are these in `image`
    rings: tuple[PlacedWord, ...] = ()  # nor these
    extras: Extras | None = None


def straighten(image: Image.Image, turn: int, tilt: float) -> Image.Image:
    """The image that a page's boxes refer to."""
    upright = image.rotate(turn, expand=True)
    return upright.rotate(tilt, Image.Resampling.BILINEAR, expand=True, fillcolor="white")
