"""A page as it was read. It is stored, and never changed."""

from dataclasses import dataclass
from enum import StrEnum

from abstractor.reasons import Reason
from abstractor.spans import Doubt, Span

PAGE_BREAK = "\f"
COMMENT = "[comment] "  # before words that someone has attached to the print


@dataclass(frozen=True, slots=True)
class Box:
    """Fractions, 0 to 1, of the upright, straightened page, from its top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    def union(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


@dataclass(frozen=True, slots=True)
class Word:
    span: Span  # in the page's text
    box: Box
    confidence: float = 1.0  # 0 to 1, of its least sure character


class Method(StrEnum):
    SCAN = "scan"
    DIGITAL = "digital"
    TEXT = "text"  # from a text file: no image and no words


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    words: tuple[Word, ...] = ()  # in the order of the text
    method: Method = Method.TEXT
    turn: int = 0  # 0, 90, 180 or 270 degrees anticlockwise, applied to make the page upright
    tilt: float = 0.0  # degrees anticlockwise, applied after the turn to straighten it
    problem: Reason | None = None  # why it could not be read, or was read badly
    doubts: tuple[Doubt, ...] = ()  # the reader's own, beyond low confidence, in the page's text
    attachment: int = 0  # from 1, where it is a page of a file that is attached to a PDF


def unread_page(problem: Reason) -> Page:
    return Page("", method=Method.SCAN, problem=problem)
