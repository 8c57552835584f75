"""A study's values as one column of a registry writes them, and the column's cells as the study would mean them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, lru_cache

from abstractor.codebook.tnm import split_category, stage_meaning
from abstractor.codebook.values import SIGNS, number_value, split_sign
from abstractor.exchange.operations import OperationRow
from abstractor.exchange.records import Cell
from abstractor.exchange.registry.bands import band
from abstractor.exchange.registry.codes import meaning, split
from abstractor.exchange.registry.columns import Column
from abstractor.exchange.registry.dates import Dates
from abstractor.exchange.registry.ids import Ids, formatted
from abstractor.exchange.registry.mapping import Link, empty_key
from abstractor.exchange.registry.sources import Source, least_sure
from abstractor.exchange.registry.stages import Categories, LostMeaning, holds_stage_groups
from abstractor.exchange.registry.workbook.grid import Content, Stored
from abstractor.exchange.sheets.sheet import Value, cell_text

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d*[1-9])?", re.ASCII)
_AMOUNT = re.compile(rf"([{SIGNS}]?)\s*(-?\d*[.,]?\d+)\s*(mm|cm|%|)", re.ASCII)
_MILLIMETRES = {"mm": 1.0, "cm": 10.0}


@dataclass(frozen=True, slots=True)
class Unwritable:
    reason: str


class Coder:
    def __init__(
        self,
        link: Link,
        source: Source,
        column: Column,
        epoch: datetime,
        ids: Collection[str] = (),
        mapped: Collection[str] = (),
    ) -> None:
        """`ids` are all of the study's values, where the source is an identifier. `mapped` are the sheet's sources."""
        self.link, self.source, self.column = link, source, column
        self.dates = Dates(column, link.date_order, epoch) if source.kind == "date" else None
        self._ids = Ids(column, ids) if source.kind == "id" else None
        self._scale = _MILLIMETRES[link.unit] if link.unit else 100.0 if column.is_percentage else 1.0
        like_numbers = sum(count for text, count in column.values.items() if _PLAIN_NUMBER.fullmatch(text))
        self._codes_are_text = column.is_text or (like_numbers > 2 * column.numbers and not column.expects_numbers)
        amounts = [float(text) for text in column.values if _PLAIN_NUMBER.fullmatch(text)]
        is_unscaled = source.kind == "number" and not column.is_percentage
        self._holds_fractions = is_unscaled and any(each % 1 for each in amounts) and max(amounts) <= 1
        self._holds_groups = source.is_stage and holds_stage_groups(column)
        self._categories = Categories(column, source.modifiers, mapped) if source.modifiers else None
        self._codes = {code.casefold() for code in link.codes.values()}
        self._written = cache(self._as_written)
        self.agrees = lru_cache(None, typed=True)(self._agrees)
        self.token_of = lru_cache(None, typed=True)(self._token_of)
        self._as_code = cache(self._code_for)

    def given(self, row: OperationRow) -> tuple[Cell | None, Value | Unwritable]:
        """The study's cell, and what the column would hold for it. None where there is nothing to write."""
        if not (cell := self.source.read(row)):
            return None, None
        written = self._written(cell.value, cell.empty_reason)
        if not (self._categories and cell.value) or isinstance(written, Unwritable):
            return cell, written
        cells, code = self._categories.modifiers_of(row), _content(written).text
        try:
            modified = self._categories.written(
                cell.value, code, [key for each in cells for key in each.value.split("|")]
            )
        except LostMeaning as loss:
            return cell, Unwritable(str(loss))
        return (cell, written) if modified == code else (least_sure(cell.value, [cell, *cells]), modified)

    def among(self, value: Value, entries: Sequence[Content]) -> Value:
        """The one entry of a drop-down that says the same, or the band that holds an amount. None if there is none."""
        own, token = _content(value), self.token_of(value)
        found = [each for each in entries if each.text.casefold() == own.text.casefold()]
        found = found or [each for each in entries if self.agrees(each.value, value)]
        if not found and token and self.source.kind in ("length", "number") and (ours := band(token, 1)):
            scale = 1 if self.column.is_percentage else self._scale
            bands = ((each, band(each.text, scale)) for each in entries if isinstance(each.value, str))
            found = [each for each, theirs in bands if theirs and theirs.holds(ours)]
        if len({each.text.casefold() for each in found}) != 1:
            return None
        entry = found[0]
        is_as_typed = isinstance(value, float | int) and (entry.text == own.text or self.column.is_percentage)
        if isinstance(value, date) or (is_as_typed and self.token(entry) == token):
            return value
        return entry.value

    def token(self, content: Content) -> str | None:
        """The same for cells that mean the same. None for one that cannot be understood."""
        kind, text = self.source.kind, content.text.casefold()
        if not text:
            return ""
        if self.dates:
            return day.isoformat() if (day := self.dates.read(content)) else None
        if self._ids:
            return self._ids.token(content)
        if self._categories and text not in self._codes:
            prefix, bare, suffixes = split_category(text)
            return (code := self._as_code(bare)) and " ".join([prefix + code, *sorted(suffixes)])
        if kind in ("length", "number"):
            return self._amount(text)
        if kind == "several":
            codes = [self._as_code(part) for part in split(text, self.link.separator)]
            return self._as_code(text) or (None if None in codes else "\n".join(sorted(map(str, set(codes)))))
        return self._as_code(text) if self.source.choices else " ".join(text.split())

    def trace_of(self, held: Content | Value) -> str:
        """By which a later merge knows what this one wrote."""
        content = held if isinstance(held, Content) else _content(held)
        return self.token(content) or content.text.casefold()

    def _token_of(self, value: Value) -> str | None:
        return self.token(_content(value))

    def _agrees(self, stored: Stored, value: Value) -> bool:
        content = Content(stored)
        if self.source.kind != "id" and content.text.casefold() == _content(value).text.casefold():
            return True
        if self.source.is_stage and (stage := stage_meaning(content.text)):
            return stage == stage_meaning(_content(value).text)
        return (token := self.token(content)) is not None and token == self.token_of(value)

    def shown(self, held: Content | Value) -> str:
        content = held if isinstance(held, Content) else _content(held)
        if isinstance(content.value, float):
            if self.dates and (day := self.dates.read(content)):
                return day.isoformat()
            if self.source.kind == "id":
                return formatted(content.text, self.column.number_format)
            if self.column.is_percentage:
                return f"{content.value * 100:g}%"
        return content.text

    def _as_written(self, value: str, empty_reason: str) -> Value | Unwritable:
        if not value:
            code = self.link.codes.get(empty_key(empty_reason))
            return self._typed(code) if code else None
        if self.source.choices:
            return self._choices(value)
        try:
            if self.dates:
                return self.dates.written(date.fromisoformat(value))
            if self.source.kind in ("length", "number"):
                return self._number(*split_sign(value))
        except ValueError:
            return Unwritable(f"“{value}” is not a {self.source.kind}")
        if self._holds_groups:
            return Unwritable(f"the column holds stage groups, and “{value}” is none")
        return self._ids.written(value) if self._ids else cell_text(value)

    def _choices(self, value: str) -> Value | Unwritable:
        labels = {choice.key: choice.label for choice in self.source.choices}
        keys = value.split("|")
        if missing := [labels.get(key, key) for key in keys if key not in labels or not self.link.codes.get(key)]:
            return Unwritable(f"no code for {', '.join(missing)}")
        codes = dict.fromkeys(self.link.codes[key] for key in labels if key in keys)
        return self._typed((self.link.separator or "; ").join(codes))

    def _number(self, sign: str, amount: float) -> Value | Unwritable:
        if self.source.kind == "length" and not self.link.unit:
            return Unwritable("the unit is not chosen")
        if self._holds_fractions:
            return Unwritable("the column seems to hold fractions. Format it as a percentage in Excel")
        if not sign and not self.column.is_text:
            return round(amount / self._scale, 10)
        is_percentage = self.column.is_percentage and not self.link.unit
        return f"{sign}{amount:g}%" if is_percentage else f"{sign}{amount / self._scale:.10g}"

    def _typed(self, code: str) -> Value:
        if code in ("TRUE", "FALSE") and not self.column.is_text:
            return code == "TRUE"
        return float(code) if _PLAIN_NUMBER.fullmatch(code) and not self._codes_are_text else code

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
