"""One codebook's settings laid over another's: over a part's, or over those of a newer bundled version."""

import re
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from abstractor.codebook.base import Phrases, Signposts
from abstractor.codebook.model import Codebook
from abstractor.codebook.phrases import DEEPEST
from abstractor.codebook.settings import Settings, as_written, items

_NAMED_BY = ("key", "edge", "subject")


def merged(under: Settings, own: Settings, base: Settings | None = None, model: type[BaseModel] = Codebook) -> Settings:
    """Phrases add up, entries with one key merge, and of any other setting `own` has the say.

    With the `base` that both started from, what only one of them changed or removed is changed or removed.

    >>> merged({"terms": {"cut": "incision"}, "rows": "report"}, {"terms": {"cut": "wound"}, "rows": "side"})
    {'terms': {'cut': 'incision; wound'}, 'rows': 'side'}
    """
    settings: Settings = _merged(under, own, base, model)
    if model is Codebook and isinstance(settings.get("terms"), dict):
        settings = settings | {"terms": _in_order_of_use(settings["terms"])}
    return settings


def _merged(under: Any, own: Any, base: Any, hint: Any) -> Any:
    """None is a setting that is not there."""
    if own == base:
        return under
    if under in (base, own):
        return own
    if hint in (Phrases, Signposts) and all(map(_is_phrases, (under, own, base))):
        theirs, mine, former = (dict.fromkeys(items(each or "")) for each in (under, own, base))
        return as_written(phrase for phrase in theirs | mine if phrase not in former or phrase in theirs.keys() & mine)
    if isinstance(under, dict) and isinstance(own, dict):
        base = base if isinstance(base, dict) else {}
        found = {key: _merged(under.get(key), own.get(key), base.get(key), _inner(hint, key)) for key in own | under}
        return {key: value for key, value in found.items() if value is not None}
    if isinstance(under, list) and isinstance(own, list):
        return _merged_entries(under, own, base if isinstance(base, list) else [], _inner(hint, ""))
    return own


def _merged_entries(under: list[Any], own: list[Any], base: list[Any], hint: Any) -> list[Any]:
    theirs, mine, former = (_by_name(each, hint) for each in (under, own, base))
    is_reordered = [name for name in mine if name in former] != [name for name in former if name in mine]
    names = mine | theirs if is_reordered else theirs | mine
    found = (_merged(theirs.get(name), mine.get(name), former.get(name), hint) for name in names)
    return [entry for entry in found if entry is not None]


def _by_name(entries: list[Any], hint: Any) -> dict[tuple[str, int], Any]:
    """A rule has no name but its content. A name that is used twice stays twice, for validation to refuse."""
    named: dict[tuple[str, int], Any] = {}
    uses: dict[str, int] = {}
    for entry in entries:
        keys = [entry[setting] for setting in _NAMED_BY if setting in entry] if isinstance(entry, dict) else []
        name = "" if hint == Phrases else repr(keys[0] if keys else entry)
        uses[name] = uses.get(name, 0) + 1
        named[name, uses[name]] = entry
    return named


def _is_phrases(value: object) -> bool:
    return isinstance(value, str | None) or (isinstance(value, list) and all(isinstance(each, str) for each in value))


def _inner(hint: Any, key: str) -> Any:
    """The type of a model's setting, a dictionary's values or a tuple's items."""
    if get_origin(hint) in (dict, tuple):
        return get_args(hint)[get_origin(hint) is dict]
    if get_origin(hint):  # annotated, or optional
        return _inner(get_args(hint)[0], key)
    return _hints(hint).get(key) if isinstance(hint, type) and issubclass(hint, BaseModel) else None


@cache
def _hints(model: type[BaseModel]) -> dict[str, Any]:
    return get_type_hints(model, include_extras=True)


def _in_order_of_use(terms: Settings) -> Settings:
    """Each term below those that it uses. Terms that use each other come last, for validation to refuse."""
    ordered: Settings = {}
    waiting = {name: terms.keys() & re.findall(r"<(\w+)>", str(phrases)) for name, phrases in terms.items()}
    for _ in range(DEEPEST + 1):
        ordered |= {name: terms[name] for name, used in waiting.items() if used <= ordered.keys()}
    return ordered | terms
