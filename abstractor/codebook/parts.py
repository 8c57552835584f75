"""The parts that codebooks share, and a codebook with its parts written out. docs/codebooks.md explains the rules."""

from collections.abc import Iterable
from copy import copy
from functools import cache, reduce
from typing import Any

from abstractor.codebook.faults import Fault, Place, unknown, within
from abstractor.codebook.merging import merged
from abstractor.codebook.model import Choice, Field
from abstractor.codebook.renaming import Renaming
from abstractor.codebook.settings import Settings, bundled_files, entries, items, read_bundled

_HOLDERS = ("fields", "clues")
_RULES = ("margins", "node_counts", "derivations", "checks", "joined")


class ExpansionError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.wording)
        self.fault = fault


def part_names() -> list[str]:
    return bundled_files("parts")


@cache
def read_part(name: str) -> Settings:
    """Shared by all who ask, so never to be changed."""
    return read_bundled("bundled_codebooks", f"parts/{name}")


def sections_part(report_kind: object) -> str:
    return "operative-sections" if report_kind == "operative" else "sections"


def expanded(written: Settings) -> Settings:
    """The codebook whole in itself. One that names no sections gets those of its kind of report.

    >>> total = {"key": "nodes_found", "like": "nodes_examined"}
    >>> expanded({"fields": [total]})["node_counts"][0]["examined"]
    'nodes_found'
    """
    own = {name: value for name, value in written.items() if name not in ("parts", "without")}
    own |= {holder: _spelt_out(own[holder]) for holder in _HOLDERS if holder in own}
    listed, without = _names(written.get("parts", "")), _names(written.get("without", ""))
    _require("part", listed, part_names())
    used = _with_needs([*listed, *_parts_liked(own)])
    if "sections" not in own and not any("sections" in read_part(name) for name in used):
        own.setdefault("signposts_first", "true")
        used = _with_needs([sections_part(own.get("report_kind")), *used])
    offered = {field["key"]: field for name in used for field in entries(read_part(name), *_HOLDERS)}
    _require("field of its parts", without, offered)
    if not used:
        return own
    _add_unnamed(own, used, listed, without)
    pairs = [(field, offered.get(str(field.get("like", field.get("key"))))) for field in entries(own, *_HOLDERS)]
    renaming = _renaming([(field, model) for field, model in pairs if model])
    shared = reduce(merged, (_shared(name, renaming, name in listed) for name in used))
    whole = merged(shared, own)
    if isinstance(own.get("checks"), list):  # what is particular to the organ is said first
        whole["checks"] = merged({"checks": own["checks"]}, {"checks": shared.get("checks", [])})["checks"]
    for field, model in pairs:
        if model:
            field.update(_taking_after(renaming.of_field(_fitted(model, whole)), field))
            field.pop("like", None)
    return whole


def _names(value: object) -> list[str]:
    return [str(name) for name in items(value, ",")]


def _spelt_out(listed: Any) -> Any:
    """A key alone stands for the part's field or choice as it is."""
    if not isinstance(listed, str | list):
        return listed
    found: list[Any] = items(listed, ",")
    return [{"key": each} if isinstance(each, str) else copy(each) for each in found]


def _require(what: str, names: Iterable[str], known: Iterable[str], place: Place = ()) -> None:
    for fault in within(place, unknown(what, names, list(known))):
        raise ExpansionError(fault)


def _parts_liked(own: Settings) -> Iterable[str]:
    for holder in _HOLDERS:
        for at, field in enumerate(entries(own, holder)):
            if "like" in field:
                homes = {model["key"]: name for name in part_names() for model in entries(read_part(name), *_HOLDERS)}
                _require("field of a part", [str(field["like"])], homes, (holder, at))
                yield homes[field["like"]]


def _with_needs(names: Iterable[str]) -> list[str]:
    needed = ((*_with_needs(_names(read_part(name).get("needs", ""))), name) for name in names)
    return list(dict.fromkeys(name for own in needed for name in own))


def _add_unnamed(own: Settings, used: list[str], listed: list[str], without: list[str]) -> None:
    """The fields of a listed part follow the codebook's own. Any other part's are only read, for its rules."""
    named = {str(field.get(setting)) for field in entries(own, *_HOLDERS) for setting in ("key", "like")}
    for name in used:
        for holder in _HOLDERS:
            for model in entries(read_part(name), holder):
                if not (model["key"] in named or model["key"] in without or "optional" in model):
                    home = own.setdefault(holder if name in listed else "clues", [])
                    if isinstance(home, list):
                        home.append({"key": model["key"]})


def _renaming(pairs: list[tuple[Settings, Settings]]) -> Renaming:
    """Of several fields that are like one, the first takes its place in the rules."""
    fields: dict[str, str] = {}
    choices = {}
    for field, model in reversed(pairs):
        fields[model["key"]] = str(field.get("key"))
        taken = {like["key"]: str(choice.get("key")) for choice, like in _choice_pairs(field, model) if like}
        choices[model["key"]] = {choice["key"]: taken.get(choice["key"]) for choice in entries(model, "choices")}
    return Renaming(fields, choices)


def _choice_pairs(field: Settings, model: Settings) -> list[tuple[Settings, Settings]]:
    """Each of the field's choices with the part's that it is like, or that has its key, label or polarity."""
    theirs = entries(model, "choices")
    usual = [choice["key"] for choice in theirs if "optional" not in choice]
    known = {c[name].casefold(): c for name in ("polarity", "label", "key") for c in theirs if name in c}
    pairs = []
    for choice in entries({"choices": _spelt_out(field.get("choices", usual))}, "choices"):
        names = [str(choice[name]).casefold() for name in ("like", "key", "label", "polarity") if name in choice]
        _require(f"choice of '{model['key']}'", names[: "like" in choice], known)
        choice.pop("like", None)
        pairs.append((choice, next((known[name] for name in names if name in known), {})))
    return pairs


def _taking_after(model: Settings, field: Settings) -> Settings:
    choices = [_over(like, choice, Choice) for choice, like in _choice_pairs(field, model)]
    return _over(model, field, Field) | ({"choices": choices} if choices else {})


def _over(model: Settings, own: Settings, kind: type[Field | Choice]) -> Settings:
    return merged(
        {name: value for name, value in model.items() if name not in ("optional", "choices")}, own, None, kind
    )


def _fitted(model: Settings, whole: Settings) -> Settings:
    """Without the sections and kinds of specimen that the codebook lacks."""
    sections = [section.get("key") for section in entries(whole, "sections")]
    kinds = whole["specimens"].get("kinds", ()) if isinstance(whole.get("specimens"), dict) else ()
    known = {"sections": sections, "weak_sections": sections, "not_in_specimens": kinds}
    return model | {
        name: ", ".join(key for key in _names(model[name]) if key in known[name]) for name in known if name in model
    }


def _shared(name: str, renaming: Renaming, is_listed: bool) -> Settings:
    """All of a part but its fields. Only a listed part adds a column to exports."""
    rules = {
        setting: own for setting, own in renaming.of_rules(read_part(name)).items() if is_listed or setting != "joined"
    }
    passed_over = ("needs", "examples", *_HOLDERS, *_RULES)
    return {setting: value for setting, value in read_part(name).items() if setting not in passed_over} | rules
