"""Phrases, and the differences between two versions, put so that no one needs the notation."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from pydantic import BaseModel

from abstractor.codebook.model import Choice, Codebook, Field
from abstractor.codebook.phrases import Either, Gap, Phrase, Term, parse_phrase

_SETTING_NAMES = {"answers": "synonyms", "label": "name", "only_if": "condition"}
_PAIRED = {"sections": attrgetter("key"), "margins": attrgetter("edge"), "node counts": attrgetter("subject")}


def plain_phrase(phrase: str) -> str:
    """With slashes between alternatives, and brackets around words that may be missing."""
    return _plain(parse_phrase(phrase))


def _plain(phrase: Phrase) -> str:
    words = []
    for part in phrase:
        if isinstance(part, Either):
            options = " / ".join(_plain(option) for option in part.options if option)
            words.append(f"({options})" if () in part.options else options.replace(" / ", "/"))
        elif isinstance(part, Term):
            words.append(f"‹{part.name.replace('_', ' ')}›")
        else:
            words.append("…" if isinstance(part, Gap) else part.text)
    return " ".join(words)


def differences(old: Codebook, new: Codebook) -> Iterator[str]:
    earlier = {field.key: field for field in old.fields}
    later = {field.key: field for field in new.fields}
    yield from (f"Removed the field {field.label}." for key, field in earlier.items() if key not in later)
    for key, field in later.items():
        if key not in earlier:
            yield f"Added the field {field.label}."
        else:
            yield from (f"{field.label}: {change}." for change in _field_differences(earlier[key], field))
    if [key for key in earlier if key in later] != [key for key in later if key in earlier]:
        yield "Changed the order of the fields."
    yield from (f"Removed the check “{check.message}”" for check in old.checks if check not in new.checks)
    yield from (f"Added the check “{check.message}”" for check in new.checks if check not in old.checks)
    for clue in (clue for clue in new.clues if clue.key in old.fields_and_clues):
        yield from (f"{clue.label}: {change}." for change in _field_differences(old.field(clue.key), clue))
    yield from (f"Now reads “{c.label}” for its rules." for c in new.clues if c.key not in old.fields_and_clues)
    yield from (f"No longer reads “{c.label}” for its rules." for c in old.clues if c.key not in new.fields_and_clues)
    others = _setting_differences(old, new, "fields", "checks", "source", "format", "version", "bundled", "clues")
    yield from (f"Codebook: {change}." for change in others)


def _field_differences(old: Field, new: Field) -> Iterator[str]:
    yield from _setting_differences(old, new, "choices")
    earlier: dict[str, Choice] = {choice.key: choice for choice in old.choices}
    for choice in new.choices:
        if was := earlier.pop(choice.key, None):
            yield from (f"for {choice.label}, {change}" for change in _setting_differences(was, choice))
        else:
            yield f"added the choice {choice.label}"
    yield from (f"removed the choice {choice.label}" for choice in earlier.values())


def _setting_differences(old: BaseModel, new: BaseModel, *passed_over: str) -> Iterator[str]:
    for setting in type(old).model_fields:
        if setting not in passed_over:
            name = _SETTING_NAMES.get(setting, setting.replace("_", " "))
            yield from _value_differences(name, getattr(old, setting), getattr(new, setting))


def _value_differences(name: str, was: Any, now: Any) -> Iterator[str]:
    if was == now:
        return
    if _is_words(was) and _is_words(now):
        yield from (f"added “{plain_phrase(item)}” to the {name}" for item in now if item not in was)
        yield from (f"removed “{plain_phrase(item)}” from the {name}" for item in was if item not in now)
    elif isinstance(now, dict) and all(map(_is_words, (*was.values(), *now.values()))):
        for key in was | now:
            yield from _value_differences(f"{name} for “{key.replace('_', ' ')}”", was.get(key, ()), now.get(key, ()))
    elif isinstance(now, BaseModel) and isinstance(was, BaseModel):
        yield from (f"in the {name}, {change}" for change in _setting_differences(was, now))
    elif name in _PAIRED and list(map(_PAIRED[name], was)) == list(map(_PAIRED[name], now)):
        for earlier, later in zip(was, now, strict=True):
            yield from _value_differences(getattr(later, "label", name), earlier, later)
    elif isinstance(now, bool):
        yield f"turned “{name}” {'on' if now else 'off'}"
    elif isinstance(now, str | int | float | None):
        before, after = ("" if value is None else value for value in (was, now))
        yield f"changed the {name} from “{before}” to “{after}”"
    else:
        yield f"changed the {name}"


def _is_words(value: object) -> bool:
    return isinstance(value, tuple) and all(isinstance(item, str) for item in value)
