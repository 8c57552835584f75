"""Phrases, and the differences between two versions, put so that no one needs the notation."""

from collections.abc import Iterator

from pydantic import BaseModel

from abstractor.codebook.model import Choice, Codebook, Field
from abstractor.codebook.phrases import Either, Gap, Phrase, Term, parse_phrase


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
    others = _setting_differences(old, new, "fields", "checks", "source", "format", "version", "clues")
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
        was, now = getattr(old, setting), getattr(new, setting)
        name = {"answers": "synonyms", "label": "name", "only_if": "condition"}.get(setting, setting.replace("_", " "))
        if setting in passed_over or was == now:
            continue
        if isinstance(now, tuple) and all(isinstance(item, str) for item in (*was, *now)):
            yield from (f"added “{plain_phrase(item)}” to the {name}" for item in now if item not in was)
            yield from (f"removed “{plain_phrase(item)}” from the {name}" for item in was if item not in now)
        elif isinstance(now, bool):
            yield f"turned “{name}” {'on' if now else 'off'}"
        elif isinstance(now, str | int | float | None):
            before, after = ("" if value is None else value for value in (was, now))
            yield f"changed the {name} from “{before}” to “{after}”"
        else:
            yield f"changed the {name}"
