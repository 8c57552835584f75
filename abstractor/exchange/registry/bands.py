"""A list's entries such as "81-90%", "<1%" or "over 5 cm", each of which stands for a range of amounts."""

import re
from math import inf
from typing import NamedTuple

_AMOUNT = r"(\d+(?:[.,]\d+)?) ?(mm|cm|%|)"
_BOUNDS = {"less than": "<", "under": "<", "up to": "≤", "<=": "≤", "more than": ">", "over": ">", ">=": "≥"}
_BAND = re.compile(rf"([<>≤≥]?) ?{_AMOUNT}(?: ?(?:-|–|—|to) ?([<≤]?) ?{_AMOUNT}| ?(\+))?")


class Band(NamedTuple):
    """Each end is an amount, and 0 if that belongs to the band; else 1 at the low end, and -1 at the high one."""

    low: tuple[float, int]
    high: tuple[float, int]

    def holds(self, other: "Band") -> bool:
        return self.low <= other.low and other.high <= self.high


def band(text: str, scale: float) -> Band | None:
    """In millimetres or per cent. `scale` is for an amount that names no unit."""
    text = " ".join(text.casefold().split())
    for words, sign in _BOUNDS.items():
        text = text.replace(words, sign)
    if not (found := _BAND.fullmatch(text)):
        return None
    sign, first, first_unit, last_sign, last, last_unit, plus = found.groups()

    def amount(digits: str, unit: str) -> float:
        return round(float(digits.replace(",", ".")) * {"cm": 10, "mm": 1, "%": 1, "": scale}[unit], 6)

    start = amount(first, first_unit or last_unit or "")
    if sign in ("<", "≤"):
        return None if last or plus else Band((-inf, 0), (start, -(sign == "<")))
    end = amount(last, last_unit or first_unit) if last else inf if sign or plus else start
    return Band((start, int(sign == ">")), (end, -(last_sign == "<")))
