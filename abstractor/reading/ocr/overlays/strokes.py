"""A line, typed or drawn with a pen, that runs along a blob from end to end: through its letters or under them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from abstractor.reading.ocr.engines.ink import blank_runs
from abstractor.reading.ocr.engines.patch import Patch

_COURSES = 12, 3, 1  # the columns in which a straight, a slanted and a wavy line rise or fall by one pixel at most
_ROUGH = 0.45  # pixels off a ruler; a way through letters that merely touch strays further


@dataclass(frozen=True, slots=True)
class Stroke:
    is_level: bool
    is_straight: bool
    thickness: int
    row: float  # on the page, halfway along
    tails: tuple[int, int]  # the pixels that it runs on before the first letter and after the last
    longest_bare: int  # the most columns on end that hold the line alone
    bare: float  # their share of all columns
    # Shares of the other columns, by where their letters' ink lies.
    above: float
    below: float
    crossed: float


def trace_stroke(patch: Patch, height: float) -> Stroke | None:
    """`height` is that of a strip of print."""
    ink, slack = patch.ink, max(int(min(0.3 * height, 0.06 * patch.width)), 2)  # a pen may start within a letter
    columns = _as_bits(ink[:, slack:-slack])
    if not _reach(columns, _COURSES[-1]):
        return None
    # Of two lines, the one that keeps to the middle tells more.
    midway = (1 << round(0.72 * patch.height)) - (1 << round(0.25 * patch.height))
    tries = ((course, _reach(columns, course, rows)) for course in _COURSES for rows in (midway, -1))
    course, reached = next((course, reached) for course, reached in tries if reached)
    way, x, y = np.pad(_walk_back(reached), slack, "edge"), np.arange(patch.width), np.arange(patch.height)[:, None]
    starts = np.where((ink == 0) & (y < way), y, -1).max(axis=0) + 1
    ends = np.where((ink == 0) & (y > way), y, patch.height).min(axis=0)
    thickness = np.sort(ends - starts)[patch.width // 8]
    is_thin = ends - starts <= thickness + 1
    middles = (starts + ends - 1)[is_thin] / 2
    rows = np.interp(x, x[is_thin], middles)
    tops, bottoms = ink.argmax(axis=0), patch.height - 1 - ink[::-1].argmax(axis=0)
    amounts = ink.sum(axis=0)
    is_double = all(len(blank_runs(ink[:, end] == 0)) == 2 and amounts[end] <= 2 * thickness + 2 for end in (2, -3))
    is_bare = amounts <= (2 * thickness + 2 if is_double else thickness + 1)
    reach, lettered = thickness / 2 + 0.07 * height, max(np.count_nonzero(~is_bare), 1)
    above, below = rows - tops >= reach, bottoms - rows >= reach
    ruler = np.polyval(np.polyfit(x[is_thin], middles, 1), x[is_thin])
    return Stroke(
        is_level=course == _COURSES[0],
        is_straight=bool(np.std(middles - ruler) < _ROUGH),
        thickness=int(thickness),
        row=patch.top + float(rows.mean()),
        tails=(int(is_bare.argmin()), int(is_bare[::-1].argmin())),
        longest_bare=max((end - start for start, end in blank_runs(~is_bare)), default=0),
        bare=float(is_bare.mean()),
        above=np.count_nonzero(above) / lettered,
        below=np.count_nonzero(below) / lettered,
        crossed=np.count_nonzero(above & below) / lettered,
    )


def _as_bits(ink: NDArray[np.uint8]) -> list[int]:
    """Each column as a number, in which all rows are followed at once."""
    packed = np.packbits(ink.T, axis=1, bitorder="little")
    data, size = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


def _reach(columns: list[int], course: int, allowed: int = -1) -> list[int]:
    """The rows of each column that a line from the left end can come to. Empty if none gets to the right end."""
    reached, rows = [], -1
    for number, column in enumerate(columns):
        rows = column & allowed & (rows if number % course else rows | rows << 1 | rows >> 1)
        if not rows:
            return []
        reached.append(rows)
    return reached


def _walk_back(reached: list[int]) -> NDArray[np.int_]:
    """The rows of one such line, which turns only where it must."""
    row, rows = reached[-1].bit_length() - 1, []
    for choices in reversed(reached):
        if not choices >> row & 1:
            row += 1 if choices >> row & 2 else -1
        rows.append(row)
    return np.array(rows[::-1])
