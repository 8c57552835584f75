"""Which of a registry's columns takes what, and in which codes. A study remembers it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import BaseModel

from abstractor.codebook.model import SIDE
from abstractor.exchange.registry.columns import Column, same_heading
from abstractor.exchange.registry.sources import IDS, Source
from abstractor.exchange.registry.stages import holds_stage_groups

Unit = Literal["", "mm", "cm"]
DateOrder = Literal["", "day first", "month first"]


class Link(BaseModel, frozen=True):
    """One column. It is known by its heading, so it may move."""

    heading: str
    source: str = ""  # empty for a column that is left alone
    is_key: bool = False
    codes: dict[str, str] = {}  # the registry's own, by a choice's key or by `empty_key`
    separator: str = ""  # between several values in one cell
    unit: Unit = ""
    date_order: DateOrder = ""  # of dates that are stored as text
    evidence: str = ""  # what the column said of its codes and unit when they were chosen


class ColumnMapping(BaseModel, frozen=True):
    sheet: str
    links: tuple[Link, ...]

    def knows(self, heading: str) -> bool:
        return any(same_heading(link.heading) == same_heading(heading) for link in self.links)


def empty_key(reason: str) -> str:
    """For a registry that has a code such as 99 for a value that is not stated."""
    return f"({reason})"


def is_empty_key(key: str) -> bool:
    return key.startswith("(")


def faults(links: Iterable[Link], sources: Mapping[str, Source]) -> list[str]:
    """What stops a merge."""
    used = [link for link in links if link.source in sources]
    keys = Counter(link.source for link in used if link.is_key)
    found = [f"Only one column can match rows on {sources[key].label.lower()}." for key in keys if keys[key] > 1]
    if keys.keys().isdisjoint(IDS):
        found.append("Choose the column that holds the study id or the record number, and match rows on it.")
    for link in used:
        sides = [link.codes.get(choice.key, "").casefold() for choice in sources[link.source].choices[:2]]
        if link.source == SIDE and link.is_key and len(set(sides) - {""}) < len(sides):
            found.append(f"Give the code that “{link.heading}” has for each side.")
    return found


def gaps(link: Link, source: Source, column: Column) -> str:
    """What is still to be said before all of a column's values can be written."""
    if source.kind == "length" and not link.unit:
        return "Choose mm or cm"
    if column.has_formulas and not link.is_key:
        return "Formulas are never overwritten"
    if source.is_stage and holds_stage_groups(column):
        return "Stage groups take no TNM"
    missing = [choice.label for choice in source.choices if not link.codes.get(choice.key)]
    if missing and len(missing) == len(source.choices):
        return "Give the codes"
    return f"No code for {', '.join(missing)}" if missing else ""


def described(link: Link, source: Source) -> str:
    codes = (f"{choice.label} = {link.codes[choice.key]}" for choice in source.choices if link.codes.get(choice.key))
    return "; ".join(filter(None, [link.unit, link.date_order, *codes]))
