"""Stages in a registry's columns: ypT3 is not pT3, and a column of stage groups takes no TNM."""

import re
from collections.abc import Collection, Sequence

from abstractor.codebook.tnm import PREFIXES, in_notation, is_stage_group, prefix_of, split_category, stage_meaning
from abstractor.exchange.operations import OperationRow
from abstractor.exchange.records import Cell
from abstractor.exchange.registry.columns import Column
from abstractor.exchange.registry.sources import Source

_SAYS_GROUP = re.compile(r"(?i:\bgroup(ing)?\b|\bfigo\b)|\b(I{2,3}|IV)[ABC]?\b")
_NAMED_PREFIX = re.compile(r"(?<![A-Za-z])([yr]*[pc])(?:[TN]|TNM)(?![A-Za-z])|(?i:\b(path|clinical))")


class LostMeaning(Exception):
    pass


def holds_stage_groups(column: Column) -> bool:
    texts = column.drop_down or list(column.values)
    groups, stages = sum(map(is_stage_group, texts)), sum(stage_meaning(text) is not None for text in texts)
    if groups or stages:
        return groups >= stages
    return bool(_SAYS_GROUP.search(column.legend))


def stated_prefix(column: Column, code: str) -> str:
    """That a cell with this code is read with: the yp of the heading "ypT", or the p of "pT3". Else empty."""
    named = {found[1] or found[2][0].lower() for found in _NAMED_PREFIX.finditer(column.heading)}
    in_heading = named.pop() if len(named) == 1 else ""
    own = re.match(r"(?i)([yr]*[pc])[TN](?=[\dX]|is)", code)
    return own[1].lower() if own and (own[1] != "p" or not in_heading) else in_heading


class Categories:
    """A column of pT or pN. The study keeps a category's prefix and suffixes in other fields."""

    def __init__(self, column: Column, modifiers: Sequence[Source], mapped: Collection[str]) -> None:
        """`modifiers` are those fields, and `mapped` the sources that have a column of their own."""
        self._column, self._modifiers = column, modifiers
        self._elsewhere = {
            choice.key
            for source in modifiers
            for choice in source.choices
            if source.name in mapped or f"{source.name}/{choice.key}" in mapped
        }
        self._in_use = {note for text in column.drop_down or column.values for note in split_category(text)[2]}

    def modifiers_of(self, row: OperationRow) -> list[Cell]:
        return [cell for source in self._modifiers if (cell := source.read(row)) and cell.value]

    def written(self, key: str, code: str, modifiers: Collection[str]) -> str:
        """The code with what it needs to mean the same. Raises `LostMeaning` where it cannot."""
        prefix, stated = prefix_of(modifiers), stated_prefix(self._column, code)
        is_spelt_out = stage_meaning(code) is not None
        if stated == f"{prefix}p":
            code = prefix + code if code.startswith("p") else code
        elif stated not in ("", "p"):
            raise LostMeaning(f"it is {prefix}p{key}, and the column holds {stated}{key[0]}")
        elif stated and not self._elsewhere.issuperset(prefix):
            if not is_spelt_out:
                raise LostMeaning(f"no code for {prefix}p{key}. Map a column to {self._modifiers[0].label}")
            code = f"{prefix}p{key}"
        return in_notation(code + self._suffixes(key, modifiers)) if is_spelt_out and "(" not in code else code

    def _suffixes(self, key: str, modifiers: Collection[str]) -> str:
        """Only for a column that has such, and in a drop-down only those that it tells apart."""
        own = [
            modifier for modifier in modifiers if modifier not in PREFIXES and (modifier == "m") == key.startswith("T")
        ]
        wanted = self._in_use if self._column.drop_down or not self._in_use else own
        return "".join(f"({modifier})" for modifier in own if modifier in wanted)
