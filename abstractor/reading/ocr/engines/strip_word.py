"""A word within a strip of print."""

from dataclasses import dataclass

from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.ocr.engines.detection import Strip
from abstractor.reasons import Reason

_PRINT_HEIGHT = 0.75  # of a strip's


@dataclass(frozen=True, slots=True)
class StripWord:
    text: str
    start: float  # in the strip's pixels
    end: float
    confidence: float
    doubt: Reason | None = None

    def placed_in(self, strip: Strip) -> PlacedWord:
        (left, y0), (right, y1) = strip.point(self.start), strip.point(self.end)
        middle, half = (y0 + y1) / 2, _PRINT_HEIGHT * strip.height / 2
        return PlacedWord(self.text, left, middle - half, right, middle + half, self.confidence, self.doubt)
