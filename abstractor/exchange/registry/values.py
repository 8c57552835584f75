"""A study's values as one column of a registry writes them, and the column's cells as the study would mean them."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, lru_cache

from abstractor.codebook.values import SIGNS, number_value, split_sign
from abstractor.exchange.registry.codes import meaning, split
from abstractor.exchange.registry.columns import Column
from abstractor.exchange.registry.dates import Dates
from abstractor.exchange.registry.grid import Content, Stored
from abstractor.exchange.registry.mapping import Link, empty_key
from abstractor.exchange.registry.sources import Source
from abstractor.exchange.sheet import Value, cell_text

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d*[1-9])?", re.ASCII)
_AMOUNT = re.compile(rf"([{SIGNS}]?)\s*(-?\d*[.,]?\d+)\s*(mm|cm|%|)", re.ASCII)
_MILLIMETRES = {"mm": 1.0, "cm": 10.0}
_LIMITS: dict[str, Callable[..., bool]] = {
    "between": lambda amount, low, high: low <= amount <= high,
    "notBetween": lambda amount, low, high: not low <= amount <= high,
    "equal": operator.eq,
    "notEqual": operator.ne,
    "greaterThan": operator.gt,
    "greaterThanOrEqual": operator.ge,
    "lessThan": operator.lt,
    "lessThanOrEqual": operator.le,
}


@dataclass(frozen=True, slots=True)
class Unwritable:
    reason: str


class Coder:
    def __init__(self, link: Link, source: Source, column: Column, epoch: datetime, ids: Collection[str] = ()) -> None:
        """`ids` are all of the study's values, where the source is an identifier."""
        self.link, self.source, self.column = link, source, column
        self.dates = Dates(column, link.date_order, epoch) if source.kind == "date" else None
        self._ids = {each.casefold() for each in ids}
        counts = Counter(each.lstrip("0") for each in self._ids)
        self._by_number = {each.lstrip("0"): each for each in self._ids if counts[each.lstrip("0")] == 1}
        self._scale = _MILLIMETRES[link.unit] if link.unit else 100.0 if column.is_percentage else 1.0
        like_numbers = sum(count for text, count in column.values.items() if _PLAIN_NUMBER.fullmatch(text))
        self._codes_are_text = column.is_text or like_numbers > 2 * column.numbers
        amounts = [float(text) for text in column.values if _PLAIN_NUMBER.fullmatch(text)]
        is_unscaled = source.kind == "number" and not column.is_percentage
        self._holds_fractions = is_unscaled and any(each % 1 for each in amounts) and max(amounts) <= 1
        self._listed = {option.casefold() for option in column.drop_down}
        self._codes = {code.casefold() for code in link.codes.values()}
        self.written = cache(self._written)
        self.agrees = lru_cache(None, typed=True)(self._agrees)
        self.token_of = lru_cache(None, typed=True)(self._token_of)
        self._as_code = cache(self._code_for)

    def token(self, content: Content) -> str | None:
        """The same for cells that mean the same. None for one that cannot be understood."""
        kind, text = self.source.kind, content.text.casefold()
        if not text:
            return ""
        if self.dates:
            return day.isoformat() if (day := self.dates.read(content)) else None
        if kind == "id":
            return self._id(content)
        if kind in ("length", "number"):
            return self._amount(text)
        if kind == "several":
            codes = [self._as_code(part) for part in split(text, self.link.separator)]
            return self._as_code(text) or (None if None in codes else "\n".join(sorted(map(str, set(codes)))))
        return self._as_code(text) if self.source.choices else " ".join(text.split())

    def _token_of(self, value: Value) -> str | None:
        return self.token(_content(value))

    def _agrees(self, stored: Stored, value: Value) -> bool:
        content = Content(stored)
        if self.source.kind != "id" and content.text.casefold() == _content(value).text.casefold():
            return True
        return (token := self.token(content)) is not None and token == self.token_of(value)

    def shown(self, held: Content | Value) -> str:
        content = held if isinstance(held, Content) else _content(held)
        if isinstance(content.value, float):
            if self.dates and (day := self.dates.read(content)):
                return day.isoformat()
            if self.source.kind == "id":
                return _formatted(content.text, self.column.number_format)
            if self.column.is_percentage:
                return f"{content.value * 100:g}%"
        return content.text

    def _written(self, value: str, empty_reason: str = "") -> Value | Unwritable:
        """None where there is nothing to write."""
        if not value:
            code = self.link.codes.get(empty_key(empty_reason))
            return self._allowed(self._typed(code)) if code else None
        if self.source.choices:
            return self._choices(value)
        try:
            if self.dates:
                return self.dates.written(date.fromisoformat(value))
            if self.source.kind in ("length", "number"):
                return self._number(*split_sign(value))
        except ValueError:
            return Unwritable(f"“{value}” is not a {self.source.kind}")
        return self._identifier(value) if self.source.kind == "id" else self._allowed(cell_text(value))

    def _choices(self, value: str) -> Value | Unwritable:
        labels = {choice.key: choice.label for choice in self.source.choices}
        keys = value.split("|")
        if missing := [labels.get(key, key) for key in keys if key not in labels or not self.link.codes.get(key)]:
            return Unwritable(f"no code for {', '.join(missing)}")
        codes = dict.fromkeys(self.link.codes[key] for key in labels if key in keys)
        return self._allowed(self._typed((self.link.separator or "; ").join(codes)))

    def _number(self, sign: str, amount: float) -> Value | Unwritable:
        if self.source.kind == "length" and not self.link.unit:
            return Unwritable("the unit is not chosen")
        if self._holds_fractions:
            return Unwritable("the column seems to hold fractions. Format it as a percentage in Excel")
        if not sign and not self.column.is_text:
            return self._allowed(round(amount / self._scale, 10))
        is_percentage = self.column.is_percentage and not self.link.unit
        return self._allowed(f"{sign}{amount:g}%" if is_percentage else f"{sign}{amount / self._scale:.10g}")

    def _identifier(self, value: str) -> Value:
        """A number only where the column holds numbers, and would show this one whole."""
        digits = value.lstrip("0")
        is_number = _PLAIN_NUMBER.fullmatch(digits) and digits.isdecimal() and digits in self._by_number
        holds_numbers = self.column.numbers * 2 > self.column.values.total() and not self.column.is_text
        shows_whole = _formatted(digits, self.column.number_format) == value and len(digits) < 12
        return int(digits) if is_number and holds_numbers and shows_whole else cell_text(value)

    def _typed(self, code: str) -> Value:
        if code in ("TRUE", "FALSE") and not self.column.is_text:
            return code == "TRUE"
        return float(code) if _PLAIN_NUMBER.fullmatch(code) and not self._codes_are_text else code

    def _allowed(self, value: Value) -> Value | Unwritable:
        """Excel checks only what is typed, so a merge must keep the column's rule itself."""
        text, rule = _content(value).text, self.column.validation
        if self._listed and text.casefold() not in self._listed:
            return Unwritable(f"“{text}” is not in the drop-down")
        if rule and rule.kind in ("whole", "decimal"):
            limits = [float(each) for each in rule.formulas if re.fullmatch(r"-?\d+(\.\d+)?", each)]
            needed = 2 if rule.operator in ("between", "notBetween") else 1
            amount = float(text) if _PLAIN_NUMBER.fullmatch(text) else None
            if (
                amount is None
                or (rule.kind == "whole" and not amount.is_integer())
                or (
                    len(limits) == len(rule.formulas) >= needed and not _LIMITS[rule.operator](amount, *limits[:needed])
                )
            ):
                return Unwritable(f"the column's validation refuses “{text}”")
        return value

    def _id(self, content: Content) -> str:
        """A number has lost its leading zeros, so it stands for the study's one id with those digits."""
        if not isinstance(content.value, float):
            return content.text.casefold()
        shown = _formatted(content.text, self.column.number_format).casefold()
        if shown in self._ids and shown != content.text:
            return shown
        return self._by_number.get(content.text, f"#{shown}")

    def _amount(self, text: str) -> str | None:
        if not (found := _AMOUNT.fullmatch(text.replace("<=", "≤").replace(">=", "≥"))):
            return None
        scale = _MILLIMETRES.get(found[3], 1.0) if found[3] else self._scale
        return number_value(float(found[2].replace(",", ".")) * scale, found[1])

    def _code_for(self, text: str) -> str | None:
        """A column of L and R may hold an odd "Left". A number is only ever itself."""
        if text in self._codes:
            return text
        key = "" if text.isdecimal() else meaning(text, self.source.choices)
        return self.link.codes.get(key, "").casefold() or None


def _content(value: Value) -> Content:
    if isinstance(value, date):
        return Content(value.isoformat())
    return Content(float(value) if type(value) is int else value)


def _formatted(digits: str, number_format: str) -> str:
    """As a format such as 00000, "P"000 or 000-00-00 shows a whole number."""
    pieces = re.findall(r'"[^"]*"|\\.|.', number_format)
    places = pieces.count("0")
    if not places or not digits.isdecimal() or not set(pieces).isdisjoint(".#,;%E_*["):
        return digits
    padded = digits.zfill(places)
    fill = iter([padded[: len(padded) - places + 1], *padded[len(padded) - places + 1 :]])
    return "".join(next(fill) if piece == "0" else piece.strip('"').removeprefix("\\") for piece in pieces)
