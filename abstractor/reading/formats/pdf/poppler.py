"""Poppler, where it is installed, for the PDFs that PDFium refuses. It is fed by pipe, so no copy reaches the disk."""

import re
from io import BytesIO
from subprocess import SubprocessError

from PIL import Image

from abstractor.reading.errors import DamagedFileError
from abstractor.reading.programs import run_program
from abstractor.reading.scan import PAGE_POINTS


def count_pages(data: bytes, name: str) -> int:
    counts = re.findall(rb"^Pages: +(\d+)", _run(["pdfinfo"], data, name), re.MULTILINE)
    if not counts:
        raise DamagedFileError(name)
    return int(counts[-1])  # any earlier one is part of the file's title


def render(data: bytes, name: str, index: int, scale: float) -> Image.Image:
    size = round(PAGE_POINTS * scale)  # of the long side: a damaged file may claim any page size
    drawn = _run(["pdftoppm", "-f", str(index + 1), "-l", str(index + 1), "-scale-to", str(size)], data, name)
    image = Image.open(BytesIO(drawn), formats=["PPM"]) if drawn else None
    if not image or max(image.size) < size - 1:  # it draws a single pixel for a page that it cannot find
        raise DamagedFileError(name)
    return image


def _run(command: list[str], data: bytes, name: str) -> bytes:
    try:
        return run_program([*command, "-"], data)
    except (OSError, SubprocessError) as error:
        raise DamagedFileError(name) from error
