"""Texts that stand where a record number or study id belongs and are none. Many patients share each of them."""

import re
from enum import StrEnum
from functools import cache

from abstractor.codebook.settings import read_bundled
from abstractor.tables import plain_heading

# A header's number ends before the plus sign.
_SCIENTIFIC = re.compile(r"\d[.,]\d+ ?E(?:[-+]?\d+)?|\dE[-+]\d+", re.IGNORECASE)
_FILLER = re.compile(r"[a-z]{0,4}(?:0{4,}|9{6,})|0+|9{5,}|x+")
_SIGNED = re.compile(r"-(?:1|\d*9)|\\N|#[^\W\d][\w/]*[!?]|#N/\w+|.*(?:\*\*|XXX).*", re.IGNORECASE)
_EXCEL_DIGITS = 15


class Fault(StrEnum):
    NO_VALUE = "stands for a missing value"
    FILLER = "is a filler for a missing or hidden value"
    ROUNDED = "is a long number that a spreadsheet has rounded"


def unwrapped(cell: str) -> str:
    """Without what keeps Excel from taking it for a number, or shows that a program did."""
    return re.sub(r"""^(?:'|=")|"$|(?<=\d)\.0+$""", "", " ".join(cell.split()))


def fault_of(code: str, is_cell: bool = False) -> Fault | None:
    """A spreadsheet's cell may also have lost its digits beyond those that Excel keeps."""
    if not (code := unwrapped(code)):
        return None
    plain = plain_heading(code)
    is_remark = not re.search(r"\d", code) and re.search(r"\w\w \w|^[\[<({]", code)  # "see chart", "[MRN]"
    if plain in _placeholders() or is_remark or not code.strip("-–—.?/"):
        return Fault.NO_VALUE
    if not plain or _FILLER.fullmatch(plain) or _SIGNED.fullmatch(code):
        return Fault.FILLER
    is_cut = is_cell and code.isdecimal() and len(code) > _EXCEL_DIGITS and not code[_EXCEL_DIGITS:].strip("0")
    is_round = re.fullmatch(r"[1-9]\d{3,}0{6}", re.sub(r"[, ]", "", code))  # as 1.23457E+11 is when written out
    return Fault.ROUNDED if is_cut or is_round or _SCIENTIFIC.fullmatch(code) else None


def cause_of(code: str, is_cell: bool = False) -> str:
    """Half a sentence; empty for a sound identifier."""
    return f"“{code}” {fault}" if (fault := fault_of(code, is_cell)) else ""


def could_round_to(number: str, rounded: str) -> bool:
    kept = re.sub(r"\D", "", re.split("[eE]", rounded)[0]).rstrip("0")
    digits = re.sub(r"\D", "", number).lstrip("0")
    return bool(kept) and len(digits) > len(kept) and int(kept) - int(digits[: len(kept)]) in (0, 1)


@cache
def _placeholders() -> frozenset[str]:
    return frozenset(map(plain_heading, read_bundled("resources", "placeholders")["words"].split(";")))
