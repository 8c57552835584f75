"""A part's rules under the keys that a codebook gives its fields and choices. A rule that lacks one is left out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from abstractor.codebook.settings import Settings, items

_RULES = ("node_counts", "derivations", "checks", "joined")
_NAMING_FIELDS = ("field", "same_as", "sum", "ascending", "status", "distance", "direction", "examined", "positive")


class _Lacking(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Renaming:
    fields: Mapping[str, str]  # from a part's key to the codebook's
    choices: Mapping[str, Mapping[str, str | None]]  # likewise, by the part's key of the field; None if left out

    def of_field(self, field: Settings) -> Settings:
        tests = self._kept([{key: test} for key, test in field.get("only_if", {}).items()], "only_if")
        renamed = {
            "follows": self.fields.get(field.get("follows", "")),
            "only_if": {key: test for own in tests for key, test in own.items()},
        }
        return {name: value for name, value in (field | renamed).items() if value or name not in renamed}

    def of_rules(self, part: Settings) -> Settings:
        """The part's settings that name fields."""
        rules = {name: self._kept(part[name], name) for name in _RULES if name in part}
        margins = [margin | {"targets": self._kept(margin["targets"], "targets")} for margin in part.get("margins", ())]
        return {name: own for name, own in (rules | {"margins": margins}).items() if own}

    def _kept(self, rules: list[Settings], kind: str) -> list[Settings]:
        kept = []
        for rule in rules:
            try:
                kept.append(self._condition(rule) if kind == "only_if" else {s: self._setting(rule, s) for s in rule})
            except _Lacking:
                continue
        return kept

    def _setting(self, rule: Settings, name: str) -> object:
        value = rule[name]
        if name in _NAMING_FIELDS:
            return ", ".join(map(self._key, items(value, ",")))
        match name:
            case "marks":
                return _any_of([self.fields.get(key) for key in items(value, ",")])
            case "when" | "expect":
                return self._condition(value)
            case "value":
                return self._options(rule["field"], value)
            case "subsets" | "kinds_of_positive":
                return {self.fields[key]: phrases for key, phrases in value.items() if key in self.fields}
            case "template":
                pieces = self._kept([{"piece": piece} for piece in re.findall(r"\[[^\]]*\]", value)], name)
                return "".join(each["piece"] for each in pieces)
            case "piece":
                return re.sub(r"(?<=\{)\w+", lambda key: self._key(key[0]), value)
        return value

    def _key(self, key: str) -> str:
        return _any_of([self.fields.get(key)])

    def _condition(self, condition: Settings) -> Settings:
        renamed = {}
        for key, test in condition.items():
            options = test.removeprefix("not ").removeprefix("only ")
            renamed[self._key(key)] = test.removesuffix(options) + self._options(key, options)
        return renamed

    def _options(self, key: str, options: str) -> str:
        return _any_of([self.choices.get(key, {}).get(option, option) for option in items(options, ",")])


def _any_of(names: list[str | None]) -> str:
    if not any(names):
        raise _Lacking
    return ", ".join(filter(None, names))
