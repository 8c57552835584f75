"""Excel's operators, and its functions of single values, as validations use them."""

import math
import operator
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from fnmatch import translate

from abstractor.exchange.registry.workbook.formula_syntax import Unknown
from abstractor.exchange.registry.workbook.grid import Content, Stored

COMPARISONS: dict[str, Callable[..., bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)\s*", re.ASCII)
_LONGEST_TEXT = 32_767


class ExcelError(Exception):
    """Excel would show #VALUE!, #REF! or their like."""


def as_number(value: Stored) -> float:
    if isinstance(value, str) and not _NUMBER.fullmatch(value):
        raise ExcelError
    return float(value or 0)


def as_text(value: Stored) -> str:
    return value if isinstance(value, str) else Content(value).text


def as_truth(value: Stored) -> bool:
    if isinstance(value, str):
        raise ExcelError
    return bool(value)


def rank(value: Stored, beside: Stored = None) -> tuple[int, str | float]:
    """Excel puts numbers before texts, and those before truths. An empty cell is of the kind beside it."""
    value = (0.0 if beside is None else type(beside)()) if value is None else value
    return (1, value.casefold()) if isinstance(value, str) else (2 * isinstance(value, bool), float(value))


def counted_as(value: Stored) -> tuple[int, str | float]:
    """COUNTIF takes 1 and "1" for the same."""
    return rank(float(value) if isinstance(value, str) and _NUMBER.fullmatch(value) else value, "")


def criterion(wanted: Stored) -> Callable[[Stored], bool]:
    """As COUNTIF reads ">5", "<>x" or "a*"."""
    text = wanted if isinstance(wanted, str) else ""
    sign = next(filter(text.startswith, COMPARISONS), "")
    kind, limit = counted_as(text.removeprefix(sign) if sign else wanted)
    if sign not in ("", "=", "<>"):
        return lambda value: value is not None and rank(value)[0] == kind and COMPARISONS[sign](rank(value)[1], limit)
    if isinstance(limit, str):
        if "~" in limit:
            raise Unknown
        pattern = re.compile(translate(limit.replace("[", "[[]")), re.IGNORECASE)
        return lambda value: (isinstance(value or "", str) and bool(pattern.match(as_text(value)))) != (sign == "<>")
    return lambda value: (counted_as(value) == (kind, limit)) != (sign == "<>")


def _count(value: Stored, least: int = 0) -> int:
    if (count := int(as_number(value))) < least:
        raise ExcelError
    return count


def _joined(*values: Stored) -> str:
    if len(text := "".join(map(as_text, values))) > _LONGEST_TEXT:
        raise ExcelError
    return text


def _find(wanted: Stored, within: Stored, start: Stored = 1.0) -> float:
    if (at := as_text(within).find(as_text(wanted), _count(start, 1) - 1)) < 0:
        raise ExcelError
    return at + 1.0


def _search(wanted: Stored, within: Stored, start: Stored = 1.0) -> float:
    if re.search(r"[*?~]", as_text(wanted)):
        raise Unknown
    return _find(as_text(wanted).lower(), as_text(within).lower(), start)


def _substitute(text: Stored, old: Stored, new: Stored) -> str:
    if len(as_text(text)) * len(as_text(new)) > _LONGEST_TEXT**1.5:
        raise Unknown
    return _joined(as_text(text).replace(as_text(old), as_text(new))) if as_text(old) else as_text(text)


def _round(value: Stored, places: Stored) -> float:
    step = Decimal(1).scaleb(-int(as_number(places)))
    return float(Decimal(f"{as_number(value):.15g}").quantize(step, ROUND_HALF_UP))


def _arithmetic(work: Callable[..., float]) -> Callable[..., float]:
    return lambda *values: float(f"{work(*map(as_number, values)):.15g}")  # Excel keeps 15 digits


def _comparison(holds: Callable[..., bool]) -> Callable[[Stored, Stored], bool]:
    return lambda one, other: holds(rank(one, other), rank(other, one))


OF_VALUES: dict[str, Callable[..., Stored]] = {
    **{sign: _comparison(holds) for sign, holds in COMPARISONS.items()},
    "+": _arithmetic(operator.add),
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": _arithmetic(operator.truediv),
    "^": _arithmetic(math.pow),
    "&": _joined,
    "ABS": _arithmetic(abs),
    "INT": _arithmetic(math.floor),
    "TRUNC": _arithmetic(math.trunc),
    "MOD": _arithmetic(operator.mod),
    "ROUND": _round,
    "VALUE": as_number,
    "TRUE": lambda: True,
    "FALSE": lambda: False,
    "NOT": lambda value: not as_truth(value),
    "ISBLANK": lambda value: value is None,
    "ISNUMBER": lambda value: isinstance(value, float),
    "ISTEXT": lambda value: isinstance(value, str),
    "ISNONTEXT": lambda value: not isinstance(value, str),
    "CONCATENATE": _joined,
    "CONCAT": _joined,
    "EXACT": lambda one, other: as_text(one) == as_text(other),
    "LEN": lambda text: float(len(as_text(text))),
    "LEFT": lambda text, count=1.0: as_text(text)[: _count(count)],
    "RIGHT": lambda text, count=1.0: as_text(text)[-_count(count) :] if _count(count) else "",
    "MID": lambda text, start, count: as_text(text)[_count(start, 1) - 1 :][: _count(count)],
    "LOWER": lambda text: as_text(text).lower(),
    "UPPER": lambda text: as_text(text).upper(),
    "PROPER": lambda text: as_text(text).title(),
    "TRIM": lambda text: re.sub(" +", " ", as_text(text)).strip(" "),
    "SUBSTITUTE": _substitute,
    "FIND": _find,
    "SEARCH": _search,
}
