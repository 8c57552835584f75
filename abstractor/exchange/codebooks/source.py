"""A codebook's settings as plain dictionaries, lists and texts: changed here, then written as a new source.

Working on these, and not on the model, keeps every setting that a change does not touch.
"""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy

from abstractor.accents import without_accents
from abstractor.codebook.codes import fill_codes
from abstractor.codebook.loading import english, parse_codebook, whole_source
from abstractor.codebook.migration import FORMAT
from abstractor.codebook.model import SIDE, Codebook
from abstractor.codebook.parts import read_part, sections_part
from abstractor.codebook.settings import Settings, as_written, items, write_yaml
from abstractor.exchange.sheets.sheet import unused_name

_NOTATION = re.compile(r"[()\[\]{}|;…]|\.{3,}")
_SIGN_WORDS = {"<": " under ", ">": " over ", "≤": " at most ", "≥": " at least ", "+": " plus ", "#": " number "}
_LONGEST_KEY = 48
_LONGEST_SIGNPOST = 200


def settings_of(codebook: Codebook) -> Settings:
    return {"format": ""} | whole_source(codebook.source)  # first in the file


def naming_settings(title: str, taken: Iterable[str] = ()) -> Settings:
    name = new_key(title, taken, "codebook").replace("_", "-")
    return {"format": str(FORMAT), "name": name, "title": title, "version": "1"}


def blank_settings(title: str, taken: Iterable[str] = ()) -> Settings:
    """With no fields, and the sections of a pathology report."""
    general = {"fields": [], "signposts_first": "true", "sections": usual_sections("pathology")}
    return naming_settings(title, taken) | general


def usual_sections(report_kind: str) -> list[Settings]:
    sections: list[Settings] = deepcopy(read_part(sections_part(report_kind))["sections"])
    return sections


def codebook_of(settings: Settings, file_name: str = "The codebook") -> Codebook:
    return parse_codebook(write_yaml(settings), file_name)


def mean_the_same(one: Codebook, other: Codebook) -> bool:
    return one.model_dump(exclude={"source", "format"}) == other.model_dump(exclude={"source", "format"})


def literal(words: str) -> str:
    """A person's words as a phrase that means just those words. Matching passes over the brackets that go."""
    printable = "".join(sign if sign.isprintable() else " " for sign in words)
    return " ".join(re.sub(r"<(?=\w+>)", "< ", _NOTATION.sub(" ", printable)).split())


def listed(part: Settings, setting: str, separator: str = ";") -> list[str]:
    """A list that may be written as one text."""
    return items(part.get(setting, []), separator)


def set_listed(part: Settings, setting: str, phrases: Sequence[str]) -> None:
    if not phrases:
        part.pop(setting, None)
    else:
        part[setting] = as_written(phrases)


def add_words(part: Settings, setting: str, *words: str) -> None:
    known = listed(part, setting)
    taken, new = set(map(str.casefold, known)), dict[str, str]()
    for phrase in map(literal, words):
        if any(map(str.isalnum, phrase)) and phrase.casefold() not in taken:
            new.setdefault(phrase.casefold(), phrase)
    if new:
        set_listed(part, setting, [*known, *new.values()])


def keyed(parts: Iterable[Settings], key: str) -> Settings | None:
    return next((part for part in parts if part.get("key") == key), None)


def new_key(label: str, taken: Iterable[str], fallback: str) -> str:
    """Signs are spelt out, for "<5" and ">5" must not both become 5."""
    spelt = without_accents(label.translate(str.maketrans(_SIGN_WORDS))).casefold()
    key = "_".join(re.findall(r"[a-z0-9]+", spelt.encode("ascii", "ignore").decode()))
    return unused_name(key or fallback, {name.casefold().replace("-", "_") for name in taken}, _LONGEST_KEY)


def add_field(settings: Settings, label: str, kind: str = "choice", name: str = "") -> Settings:
    """Its label is its first signpost. Its key comes from `name`, or else from the label."""
    taken = [SIDE, *(field["key"] for field in (*settings["fields"], *settings.get("clues", [])))]
    field: Settings = {"key": new_key(name or label, taken, "field"), "label": label}
    set_kind(field, kind)
    if len(label) <= _LONGEST_SIGNPOST:
        add_words(field, "signposts", label)
    settings["fields"].append(field)
    return field


def set_kind(field: Settings, kind: str) -> None:
    if field.get("kind") == "length":
        for setting in ("unit", "export_unit", "signed"):
            field.pop(setting, None)
    field["kind"] = kind
    if kind == "length":
        field.update(unit="mm", signed="true")
    if kind == "text":
        for setting in ("unit", "signed", "minimum", "maximum", "biomarker", "answers", "phrases", "shared_phrases"):
            field.pop(setting, None)
    if kind != "choice":
        for setting in ("choices", "several", "pick"):
            field.pop(setting, None)


def add_choice(field: Settings, label: str, code: int | str | None = None) -> Settings:
    choices = field.setdefault("choices", [])
    choice = {"key": new_key(label, (choice["key"] for choice in choices), "choice"), "label": label}
    if code is not None:
        choice["code"] = str(code)
    if "<" in label or ">" in label:  # a label is matched without these signs, which would make "<5" and ">5" alike
        add_words(choice, "answers", label[:_LONGEST_SIGNPOST])
    choices.append(choice)
    if code is None:
        fill_codes(choices)
    return choice


def find_yes_and_no(field: Settings) -> None:
    """Where one choice is a plain yes and one a plain no, "Not identified" and the like will code too."""
    yes, no = (
        [choice for choice in field.get("choices", []) if choice["label"].casefold() in words]
        for words in (english().affirmative, (*english().negative, "not identified", "not present", "not seen"))
    )
    if len(yes) == len(no) == 1 and not any("polarity" in choice for choice in field["choices"]):
        yes[0]["polarity"], no[0]["polarity"] = "yes", "no"
