"""A few lines of YAML can stand for a billion values, or nest deeply enough to crash the parser."""

import yaml

_DEEPEST = 50
_MOST_CHARACTERS = 4_000_000  # with each alias written out


def check_extent(source: str) -> None:
    """Raises a `YAMLError`."""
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
