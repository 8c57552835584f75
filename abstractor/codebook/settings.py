"""A codebook's YAML as plain dictionaries, lists and texts, before it is validated."""

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any, ClassVar

import yaml

Settings = dict[str, Any]

_DEEPEST = 50
_MOST_CHARACTERS = 4_000_000  # with each alias written out


class _Dumper(yaml.CSafeDumper):
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]  # all is text, so `1` needs no quotes

    def ignore_aliases(self, data: object) -> bool:
        return True


def read_yaml(source: str) -> Any:
    # The base loader builds no objects, and keeps `no`, `1:30` and `007` as the text that they are.
    # Through JSON, so that two fields which shared a list by an alias each get their own.
    return json.loads(json.dumps(yaml.load(source, yaml.CBaseLoader)))


def read_bundled(package: str, name: str) -> Settings:
    settings: Settings = read_yaml(files(f"abstractor.{package}").joinpath(f"{name}.yaml").read_text("utf-8"))
    return settings


def bundled_files(folder: str = "") -> list[str]:
    """The names of the bundled codebooks, or of the files in a folder beside them."""
    found = files("abstractor.bundled_codebooks").joinpath(folder).iterdir()
    return sorted(each.name.removesuffix(".yaml") for each in found if each.name.endswith(".yaml"))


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


def check_extent(source: str) -> None:
    """A few lines can stand for a billion values, or nest deeply enough to crash the parser. Raises a `YAMLError`."""
    size = 0
    named: dict[str | None, int] = {}
    unclosed: list[tuple[str | None, int]] = []
    for event in yaml.parse(source, yaml.CBaseLoader):
        if isinstance(event, yaml.ScalarEvent):
            named[event.anchor] = len(event.value) + 1
            size += named[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += named.get(event.anchor, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, size))
            named[event.anchor] = _MOST_CHARACTERS + 1  # an alias to it from inside it has no end
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = unclosed.pop()
            named[anchor] = size - start
        if len(unclosed) > _DEEPEST:
            raise yaml.YAMLError(f"it is nested more than {_DEEPEST} deep.")
        if size > _MOST_CHARACTERS:
            raise yaml.YAMLError("its aliases repeat too much of it.")
