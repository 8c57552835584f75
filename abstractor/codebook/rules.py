"""How fields depend on each other: conditions, derivations and cross-checks."""

import json
import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Annotated

from pydantic import BeforeValidator

from abstractor.codebook.base import Name, Names, Strict
from abstractor.reasons import Reason, Why

_STATES = ("filled", "empty", "several")
RANGE = re.compile(r"(\d+(?:\.\d+)?)?\.\.(\d+(?:\.\d+)?)?")
_NUMBER = re.compile(r"([<>≤≥]?)(\d+(?:\.\d+)?)")


class Test(Strict):
    """What a value must be: `a, b` (any of), `not a, b`, `only a`, `a|b` (both), `10..20`, or a `_STATES` word."""

    options: tuple[str, ...]
    inverted: bool = False
    only: bool = False

    def choice_keys(self) -> list[str]:
        names = (name for option in self.options for name in option.split("|"))
        return [name for name in names if name not in _STATES and not RANGE.fullmatch(name)]

    def passes(self, value: str) -> bool:
        hits = [any(_fits(option, part) for option in self.options) for part in value.split("|")]
        same_set = any(set(option.split("|")) == set(value.split("|")) for option in self.options)
        several = "several" in self.options and "|" in value
        return (same_set or several or (all(hits) if self.only else any(hits))) != self.inverted


@lru_cache(maxsize=10_000)
def _fits(option: str, value: str) -> bool:
    if option in ("filled", "empty"):
        return bool(value) == (option == "filled")
    if (bounds := RANGE.fullmatch(option)) and (number := _NUMBER.fullmatch(value)):
        amount = float(number[2]) + {"<": -0.01, ">": 0.01}.get(number[1], 0)
        return float(bounds[1] or 0) <= amount <= float(bounds[2] or "inf")
    return option == value


def _read_test(text: object) -> object:
    if not isinstance(text, str):
        return text
    options = text.removeprefix("not ").removeprefix("only ").split(",")
    return {"options": [o.strip() for o in options], "inverted": text[:4] == "not ", "only": text[:5] == "only "}


Condition = dict[Name, Annotated[Test, BeforeValidator(_read_test)]]


def holds(condition: Condition, values: Mapping[str, str]) -> bool:
    return all(test.passes(values[key]) for key, test in condition.items())


class Derivation(Strict):
    """Fills `field` with a value, a sum or another field. A stated value that differs is marked, or overruled."""

    field: Name
    when: Condition = {}
    value: str = ""
    sum: Names = ()
    same_as: Name | None = None
    adds: bool = False  # the value joins those that the field already has
    overrules: bool = False
    only_if_empty: bool = False
    check: str = ""

    @property
    def warnings(self) -> list[Reason]:
        return [Why.CODEBOOK_WARNS(self.check)] if self.check else []


class Check(Strict):
    """Marks the fields concerned where `when` holds and `expect` or `ascending` does not."""

    message: str
    when: Condition = {}
    expect: Condition = {}
    ascending: Names = ()
    marks: Names = ()

    @cached_property
    def failure(self) -> Reason:
        """A check is known by what it tests, so that rewording its message leaves its overrides in force."""
        tests = [
            sorted((key, sorted(test.options), test.inverted, test.only) for key, test in condition.items())
            for condition in (self.when, self.expect)
        ]
        digest = sha256(json.dumps([*tests, self.ascending]).encode()).hexdigest()[:16]
        return Reason(Why.CHECK, (digest,), self.message)
