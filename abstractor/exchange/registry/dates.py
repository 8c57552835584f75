"""A registry column's dates, real or typed as text. The order of day and month is never guessed."""

import re
from datetime import date, datetime, timedelta
from functools import cache

from abstractor.codebook.dates import Reading, date_readings, orders_shown, settled_day
from abstractor.exchange.registry.columns import Column
from abstractor.exchange.registry.mapping import DateOrder
from abstractor.exchange.registry.workbook.grid import Content

_LIKELY_SERIALS = range(3_000, 80_000)  # 1908 to 2119; a smaller number may be a year
_SAMPLE = 50
_PATTERNS = {
    "day first": [f"%d{sign}%m{sign}%{year}" for sign in "/.-" for year in "Yy"],
    "month first": [f"%m{sign}%d{sign}%{year}" for sign in "/.-" for year in "Yy"],
    "": [],
}


class Dates:
    def __init__(self, column: Column, chosen: DateOrder, epoch: datetime) -> None:
        self._epoch = epoch
        self._readings = cache(_readings)
        texts = {text: found for text in column.values if (found := self._readings(text))}
        orders = orders_shown(texts.values()) | {chosen} - {""}
        # Where the column has both orders, nothing can settle a date such as 03/04/2024.
        self.order = orders.pop() if len(orders) == 1 else ""
        self.is_unsettled = not self.order and any(len(found) > 1 for found in texts.values())
        self._pattern = ""
        holds_texts = sum(column.values[text] for text in texts) > column.numbers
        if column.is_text or (holds_texts and column.rule != "date"):
            sample = [(text, reading.day) for text in list(texts)[-_SAMPLE:] for reading in texts[text]]
            patterns = ["%Y-%m-%d", "%Y/%m/%d", *_PATTERNS[self.order]]
            self._pattern = max(patterns, key=lambda each: sum(day.strftime(each) == text for text, day in sample))

    def read(self, content: Content) -> date | None:
        """None where the cell is empty, no date, or could be either of two."""
        if isinstance(content.value, float) and (day := serial_date(int(content.value), self._epoch)):
            return day
        return settled_day(self._readings(content.text), self.order)

    def written(self, day: date) -> date | str:
        """As the column has them."""
        if not self._pattern:
            return day if (day - self._epoch.date()).days in _LIKELY_SERIALS else day.isoformat()
        text = day.strftime(self._pattern)
        return text if self.read(Content(text)) == day else day.isoformat()  # two digits may lose the century


def serial_date(days: int, epoch: datetime) -> date | None:
    return epoch.date() + timedelta(days=days) if days in _LIKELY_SERIALS else None


def _readings(text: str) -> list[Reading]:
    return date_readings(re.sub(r"^((?:19|20)\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", text))
