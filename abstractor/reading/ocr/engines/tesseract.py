"""Tesseract, in this process, where its English data is installed. No pixel goes to a file or another program."""

import os
import re
from functools import cache
from subprocess import SubprocessError
from typing import TYPE_CHECKING

import numpy as np

from abstractor.reading.ocr.engines.detection import StripWord
from abstractor.reading.ocr.engines.networks import Pixels
from abstractor.reading.programs import run_program

if TYPE_CHECKING:
    from tesserocr import PyTessBaseAPI

_MARGIN = 8  # pixels of paper around the print


def read_words(pixels: Pixels) -> list[StripWord]:
    """One level line. Without Tesseract there are no words."""
    if not (engine := _engine()):
        return []
    from tesserocr import RIL, iterate_level

    framed = np.pad(pixels, _MARGIN, constant_values=255)
    engine.SetImageBytes(framed.tobytes(), framed.shape[1], len(framed), 1, framed.shape[1])
    engine.Recognize()
    return [
        StripWord(word.GetUTF8Text(RIL.WORD), box[0] - _MARGIN, box[2] - _MARGIN, word.Confidence(RIL.WORD) / 100)
        for word in iterate_level(engine.GetIterator(), RIL.WORD)
        if (box := word.BoundingBox(RIL.WORD)) and not word.Empty(RIL.WORD)
    ]


def engine_version() -> str:
    """Empty where it does not start."""
    return str(engine.Version()) if (engine := _engine()) else ""


@cache
def _engine() -> "PyTessBaseAPI | None":
    if not (folder := os.environ.get("TESSDATA_PREFIX") or _installed_data()):
        return None
    os.environ["OMP_THREAD_LIMIT"] = "1"  # there is a process for each core
    try:
        from tesserocr import OEM, PSM, PyTessBaseAPI

        settings = {"tessedit_do_invert": "0", "debug_file": os.devnull}
        return PyTessBaseAPI(folder, "eng", PSM.SINGLE_LINE, oem=OEM.LSTM_ONLY, variables=settings)
    except (ImportError, RuntimeError):
        return None


def _installed_data() -> str:
    """The program names its folder of languages in the first line of their list."""
    try:
        listing = run_program(["tesseract", "--list-langs"])
    except (OSError, SubprocessError):
        return ""
    found = re.search(rb'"(.+)"(?s:.*)^eng\b', listing, re.MULTILINE)
    return os.fsdecode(found[1]) if found else ""
