"""Whether a page was read well enough that what it lacks can count as not stated."""

import cv2
import numpy as np

from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.ocr.engines.ink import Blobs
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.overlays.unread import outside_words
from abstractor.reasons import Misread, PageProblem, Reason

_BY_HAND = Misread.HANDWRITTEN, Misread.HANDWRITTEN_CORRECTION
_UNSURE = 0.9
# Of a page's words. Good scans have under 4%; at 15%, about one word in fifteen is wrong.
_MOST_UNSURE = 0.15
_FEW_WORDS = 25
_MOST_UNREAD = 0.5  # of the blobs of a letter's size; stamps, bar codes and shading make up to a third
_BLACK = 50  # mean grey level
_MOST_GREY = 0.15  # of the page


def find_problem(scanned: Pixels, blobs: Blobs, words: list[PlacedWord]) -> Reason | None:
    """A blank page has no problem."""
    # A note in the margin carries its own doubt, and casts none on a page of print.
    printed = [word for word in words if not (word.doubt and word.doubt.code in _BY_HAND)]
    is_mostly_print = len(printed) > max(_FEW_WORDS, 0.7 * len(words))
    confidences = [word.confidence for word in (printed if is_mostly_print else words) if len(word.text) > 1]
    unsure = sum(confidence < _UNSURE for confidence in confidences)
    if unsure > max(_MOST_UNSURE * len(confidences), 2):
        return PageProblem.BLURRED()
    if len(words) - len(printed) > max(len(printed), 2):
        return PageProblem.MOSTLY_HANDWRITTEN()
    if len(confidences) < _FEW_WORDS and _grey_share(scanned) > _MOST_GREY:
        return PageProblem.PHOTOGRAPH()
    if not words and scanned.mean() < _BLACK:
        return PageProblem.BLACK()
    if _is_mostly_unread(blobs, words):
        return PageProblem.PARTLY_READ()
    return None


def _grey_share(scanned: Pixels) -> float:
    """Seen from afar, print is nearly as light as its paper and a redaction bar is black."""
    small = np.asarray(cv2.resize(scanned, (40, 40), interpolation=cv2.INTER_AREA))
    paper = np.percentile(small, 95)
    return float(((small > 0.1 * paper) & (small < 0.65 * paper)).mean())


def _is_mostly_unread(blobs: Blobs, words: list[PlacedWord]) -> bool:
    is_letter = (blobs.height > 10) & (blobs.height < 120) & (blobs.width > 5) & (blobs.width < 400)
    unread = np.count_nonzero(is_letter & outside_words(blobs, words))
    return bool(unread > max(_MOST_UNREAD * np.count_nonzero(is_letter), _FEW_WORDS))
