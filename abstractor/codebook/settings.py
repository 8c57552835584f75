"""A codebook's YAML as plain dictionaries, lists and texts, before it is validated."""

import json
from collections.abc import Iterable
from typing import Any, ClassVar

import yaml

Settings = dict[str, Any]


class _Dumper(yaml.CSafeDumper):
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]  # all is text, so `1` needs no quotes

    def ignore_aliases(self, data: object) -> bool:
        return True


def read_yaml(source: str) -> Any:
    # The base loader builds no objects, and keeps `no`, `1:30` and `007` as the text that they are.
    # Through JSON, so that two fields which shared a list by an alias each get their own.
    return json.loads(json.dumps(yaml.load(source, yaml.CBaseLoader)))


def write_yaml(settings: Settings) -> str:
    return yaml.dump(settings, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)


def entries(holder: Settings, *settings: str) -> list[Settings]:
    """The entries of these lists. What is malformed is passed over, and left for validation to name."""
    lists = (holder[setting] for setting in settings if isinstance(holder.get(setting), list))
    return [entry for own in lists for entry in own if isinstance(entry, dict)]


def items(value: Any, separator: str = ";") -> list[str]:
    """A list that may be written as one text."""
    if isinstance(value, str):
        return [" ".join(item.split()) for item in value.split(separator) if item.strip()]
    return list(value)


def as_written(phrases: Iterable[str]) -> str | list[str]:
    phrases = list(phrases)
    return phrases if any(";" in phrase for phrase in phrases) else "; ".join(phrases)
