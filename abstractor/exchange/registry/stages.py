"""Stages in a registry's columns: ypT3 is not pT3, and a column of stage groups takes no TNM."""

import re

from abstractor.codebook.tnm import is_stage_group, stage_meaning
from abstractor.exchange.registry.columns import Column

_SAYS_GROUP = re.compile(r"(?i:\bgroup(ing)?\b|\bfigo\b)|\b(I{2,3}|IV)[ABC]?\b")
_NAMED_PREFIX = re.compile(r"(?<![A-Za-z])([yr]*[pc])(?:[TN]|TNM)(?![A-Za-z])|(?i:\b(path|clinical))")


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
