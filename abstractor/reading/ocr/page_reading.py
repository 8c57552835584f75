"""A scanned page to text. Only OCR workers import this, for the libraries behind it are slow to load."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from abstractor.reading.layout.chosen_options import tick_chosen_options
from abstractor.reading.layout.lines import lay_out
from abstractor.reading.layout.placing import PlacedWord, Rule, Run
from abstractor.reading.ocr.engines.detection import Strip, find_strips
from abstractor.reading.ocr.engines.ink import Blobs, clean, find_blobs, ink_of
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.ocr.forms.leaders import erase_leaders
from abstractor.reading.ocr.forms.option_buttons import find_option_buttons
from abstractor.reading.ocr.forms.rules import cut_at_rules, take_out_bars, take_out_rules
from abstractor.reading.ocr.forms.tick_boxes import find_drawn_boxes, find_typed_boxes, mend_read_boxes
from abstractor.reading.ocr.legibility import find_problem
from abstractor.reading.ocr.overlays.amendments import amend, close_up
from abstractor.reading.ocr.overlays.obscured import show_covers
from abstractor.reading.ocr.overlays.print_lines import Letters
from abstractor.reading.ocr.overlays.search import Overlays, take_out_overlays
from abstractor.reading.ocr.overlays.strikes import Evidence, Strike
from abstractor.reading.ocr.overlays.tints import lift_tints
from abstractor.reading.ocr.overlays.unread import unread_print
from abstractor.reading.ocr.uprighting import set_upright
from abstractor.reading.ocr.words.strip_reading import read_strips
from abstractor.reading.ocr.words.strips import mend_strips, usual_height
from abstractor.reading.page import Method, Page, unread_page
from abstractor.reading.scan import Scan
from abstractor.reasons import PageProblem

cv2.setNumThreads(1)  # there is a process for each core

_LEAST_SIDE = 32  # pixels
_STRIP_TO_TYPE = 1.15  # a strip's height, in heights of a digital page's words


def read_by_ocr(scan: Scan) -> Page:
    if min(scan.image.size) < _LEAST_SIDE:
        return unread_page(PageProblem.TOO_SMALL())
    pixels = np.asarray(scan.image)
    return _complete_digital(pixels.copy(), scan) if scan.typed else _read_scanned(pixels, scan.turn)


def _read_scanned(scanned: Pixels, turn: int | None) -> Page:
    upright = set_upright(lift_tints(clean(scanned)), turn)
    page, blobs = upright.page, find_blobs(ink_of(upright.page))
    if not upright.strips:
        return Page("", (), Method.SCAN, upright.turn, upright.tilt, find_problem(scanned, blobs, []))
    height = usual_height(upright.strips)
    boxes = _find_boxes(page, blobs, height) + find_typed_boxes(page, blobs, height)
    _erase(page, boxes)
    letters = Letters(blobs, height)
    overlays = take_out_overlays(page, blobs, letters, boxes)
    erase_leaders(page, blobs, height)
    rules = take_out_rules(page, upright.strips, height) + take_out_bars(page, blobs, height)
    runs = [[box] for box in boxes] + list(_read_runs(page, mend_strips(upright.strips, page, blobs), rules, height))
    words = [word for run in runs for word in run]
    problem = find_problem(scanned, blobs, words)
    covers = [*overlays.covers, *unread_print(page, blobs, letters, words)]
    runs = show_covers(amend(runs, overlays.strikes, page, blobs, height), covers, page, height)
    laid_out = _lay_out(runs, page, Method.SCAN, rules, overlays)
    return replace(laid_out, turn=upright.turn, tilt=upright.tilt, problem=problem)


def _complete_digital(page: Pixels, scan: Scan) -> Page:
    """The typed words stay exact. Only what is drawn on the page and the print in pictures are read."""
    typed, rules = scan.typed, list(scan.rules)
    height = _STRIP_TO_TYPE * float(np.median([word.height for word in typed]))
    page = lift_tints(page)
    blobs = find_blobs(ink_of(page))
    boxes = [box for box in _find_boxes(page, blobs, height) if not any(_is_letter(box, word) for word in typed)]
    # A scan's strips hug the letters more closely.
    overlays = take_out_overlays(page, blobs, Letters(blobs, height / _STRIP_TO_TYPE), boxes)
    words = [word for word in typed if not any(_lies_in(word, box) for box in boxes)]
    # What a strike spares of a word is left on the page, to be read from there.
    words = [word for word in words if not any(strike.removes(word) for strike in overlays.strikes)] + boxes
    overlays.strikes += [Strike(place, Evidence.SURE, is_by_hand=False) for place in scan.struck]
    overlays.underlines += scan.underlines
    overlays.rings += scan.rings
    _erase(page, words)
    strips = find_strips(page)
    rules += take_out_rules(page, strips, height)
    read = list(_read_runs(page, mend_strips(strips, page, find_blobs(ink_of(page))), rules, height)) if strips else []
    runs = amend([[word] for word in words] + read, overlays.strikes, page, blobs, height)
    runs = show_covers(runs, overlays.covers, page, height)
    return _lay_out(runs, page, Method.SCAN if read else Method.DIGITAL, rules, overlays)


def _find_boxes(page: Pixels, blobs: Blobs, height: float) -> list[PlacedWord]:
    return find_drawn_boxes(page, blobs, height) + find_option_buttons(blobs, height)


def _lay_out(runs: list[Run], page: Pixels, method: Method, rules: list[Rule], overlays: Overlays) -> Page:
    size = page.shape[1], page.shape[0]
    return tick_chosen_options(close_up(lay_out(runs, size, method, rules)), size, overlays.rings, overlays.underlines)


def _is_letter(box: PlacedWord, word: PlacedWord) -> bool:
    """A lone letter may be a box in a font of symbols."""
    is_inside = word.left - 2 <= box.left and box.right <= word.right + 2 and word.top < box.middle < word.bottom
    return is_inside and sum(map(str.isalnum, word.text)) > 1 and word.text[0].isalnum()


def _lies_in(word: PlacedWord, box: PlacedWord) -> bool:
    return len(word.text) <= 3 and box.left < word.centre < box.right and box.top < word.middle < box.bottom


def _erase(page: Pixels, words: Iterable[PlacedWord]) -> None:
    for word in words:
        page[max(int(word.top) - 2, 0) : int(word.bottom) + 2, max(int(word.left) - 2, 0) : int(word.right) + 2] = 255


def _read_runs(page: Pixels, strips: list[Strip], rules: list[Rule], height: float) -> Iterator[Run]:
    """Runs end at wide gaps, which leaves room for the tick boxes that were erased there."""
    for read in read_strips(page, sorted(cut_at_rules(strips, rules), key=lambda strip: strip.y), height):
        words = mend_read_boxes(read)
        run = words[:1]
        for word, following in pairwise(words):
            if following.left - word.right > 0.7 * word.height:
                yield run
                run = []
            run.append(following)
        if run:
            yield run
