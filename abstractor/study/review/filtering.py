"""Filtering, sorting and counting the rows of a whole study."""

import operator
import re
from collections.abc import Callable, Sequence
from functools import cache, partial

from abstractor.codebook.model import Field
from abstractor.codebook.values import display, split_sign
from abstractor.study.review.field_state import TO_CHECK, UNSETTLED, StatusCode
from abstractor.study.tables.caches.row_values import RowValues

# What a reviewer can ask to see, and the status codes that each takes in.
GROUPS: dict[str, str] = {
    "Undecided": UNSETTLED,
    "To check": TO_CHECK,
    "Postponed": StatusCode.POSTPONED,
    "Accepted": StatusCode.ACCEPTED,
    "Accepted in bulk": StatusCode.BULK_ACCEPTED,
    "Corrected": StatusCode.CORRECTED,
    "Left empty": StatusCode.LEFT_EMPTY,
}
_NUMBER = r"\s*(\d*[.,]?\d+)\s*"
_COMPARISONS = {"": operator.eq, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}


def value_filter(field: Field, typed: str) -> Callable[[str], bool]:
    """`empty`, `filled`, words of a label, or for numbers `12`, `>10` or `10..20`. `not` in front inverts it."""
    typed = " ".join(typed.casefold().split())
    labels = {choice.label.casefold(): choice.key for choice in field.choices}
    if typed in labels:  # or "Involved" would bring "Uninvolved" with it
        return lambda value: labels[typed] in value.split("|")
    if typed.startswith("not "):
        fits = value_filter(field, typed.removeprefix("not "))
        return lambda value: not fits(value)
    if typed in ("empty", "filled"):
        return lambda value: bool(value) == (typed == "filled")
    if field.kind in ("length", "number"):
        if bounds := re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}", typed):
            return lambda value: bool(value) and _amount(bounds[1]) <= _size(value) <= _amount(bounds[2])
        if test := re.fullmatch(rf"([<>]=?)?{_NUMBER}", typed):
            return lambda value: bool(value) and _COMPARISONS[test[1] or ""](_size(value), _amount(test[2]))
    word_start = re.compile(rf"(?<![^\W\d]){re.escape(typed)}")
    return cache(lambda value: bool(value) and word_start.search(display(field, value).casefold()) is not None)


def sorted_by(rows: Sequence[RowValues], field: Field, column: int, descending: bool = False) -> list[RowValues]:
    """Empty values come last either way."""
    filled = [row for row in rows if row.values[column]]
    if field.kind in ("length", "number"):
        filled.sort(key=lambda row: _size(row.values[column]), reverse=descending)
    else:
        shown = cache(partial(display, field))
        filled.sort(key=lambda row: shown(row.values[column]), reverse=descending)
    return filled + [row for row in rows if not row.values[column]]


def group_counts(rows: Sequence[RowValues], fields: int) -> list[dict[str, int]]:
    """For each field, how many of its cells fall in each of `GROUPS`."""
    status_codes = "".join(row.status_codes for row in rows)
    columns = (status_codes[column::fields] for column in range(fields))
    return [{name: sum(map(column.count, group)) for name, group in GROUPS.items()} for column in columns]


def _amount(typed: str) -> float:
    return float(typed.replace(",", "."))


def _size(value: str) -> float:
    """Less than 1 lies just below 1."""
    sign, amount = split_sign(value)
    return amount + {"<": -1e-6, ">": 1e-6}.get(sign, 0)
