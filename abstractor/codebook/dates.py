"""Dates as people write them. The order of day and month is never guessed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from abstractor.codebook.loading import english

Order = Literal["day first", "month first", "plain"]
_DAY = r"(\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(\d{4}|\d\d)"
_MONTH = r"([^\W\d_]{3,10})\.?"
_DATE = re.compile(
    rf"(?<![\w/.-])(?:(\d{{4}})[-/.](\d\d?)[-/.](\d\d?)"
    rf"|(\d\d?) ?[-/.] ?(\d\d?) ?[-/.] ?{_YEAR}"
    rf"|{_DAY}(?: of)?[-/. ]*{_MONTH}[-/, ]*{_YEAR}"
    rf"|{_MONTH}[-/ ]*{_DAY}[-/,. ]+{_YEAR})(?!\d|:\d)",
    re.IGNORECASE,
)


class Reading(NamedTuple):
    day: date
    order: Order


def all_dates(text: str, months: Mapping[str, int]) -> Iterator[list[Reading]]:
    """For each date in the text, its one or two possible readings."""
    for match in _DATE.finditer(text):
        first, second, third = (group for group in match.groups() if group)
        forms: list[tuple[str, str, str, Order]]
        if match[1]:
            forms = [(first, second, third, "plain")]
        elif match[4]:
            forms = [(third, second, first, "day first"), (third, first, second, "month first")]
            forms = [(third, second, first, "plain")] if int(first) == int(second) else forms
        else:
            month, day = (second, first) if match[7] else (first, second)
            forms = [(third, str(months.get(month.lower(), 0)), day, "plain")]
        days = [(_existing(year, month, day), order) for year, month, day, order in forms]
        if readings := [Reading(day, order) for day, order in days if day]:
            yield readings


def date_readings(text: str, months: Mapping[str, int] | None = None) -> list[Reading]:
    """Of the first date in the text. Without `months`, their names are English."""
    return next(all_dates(text, english().months if months is None else months), [])


def orders_shown(dates: Iterable[Sequence[Reading]]) -> set[Order]:
    """By the dates that can be read only one way, as 27/03/2024 can."""
    return {readings[0].order for readings in dates if len(readings) == 1} - {"plain"}


def only_order(dates: Iterable[Sequence[Reading]]) -> Order | None:
    orders = orders_shown(dates)
    return orders.pop() if len(orders) == 1 else None


def settled_day(readings: Sequence[Reading], order: str | None) -> date | None:
    """None where it is no date, or could be either of two."""
    return next((reading.day for reading in readings if len(readings) == 1 or reading.order == order), None)


def _existing(year: str, month: str, day: str) -> date | None:
    # Two digits follow the POSIX rule, which keeps the result independent of today's date.
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
    try:
        found = date(century + int(year), int(month), int(day))
    except ValueError:
        return None
    return found if 1900 <= found.year < 2100 else None
