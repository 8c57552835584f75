"""TNM notation: where the descriptors and suffixes of a stage stand, and what is a stage group instead."""

import re
from collections.abc import Iterable

from abstractor.codebook.model import Field

PREFIXES = "ry"  # in the order in which they are written
CATEGORY = r"[TNM](?:X|a|is|\d(?:mi|[a-d]\d?)?)"
_LEADING = re.compile(r"^((?:\([yrm]\) ?)+|[yr]+ ?)(?=p?[TNM])")
_SAMPLING = re.compile(r"((?:\((?:sn|f)\))+)((?:\((?:i|mol)[+-]\))+)")
_GROUP = re.compile(r"(?i)(?:stage|st\.?)? ?[yr]*[pc]? ?(?:0(?:a|is)?|(?:IV|I{1,3}|[1-4]) ?(?:[ABC][1-3]?)?)")
_WITH_DESCRIPTORS = re.compile(rf"(?i)([yr]*)(p?{CATEGORY})((?: ?\([^()]*\))*)")
_TOKEN = re.compile(rf"(?i)([yr]*[pc]?)({CATEGORY})|\(([^()]*)\)|[\s,;/]+")


def is_category(key: str) -> bool:
    return re.fullmatch(CATEGORY, key) is not None


def is_stage_group(text: str) -> bool:
    """Such as I, IIA, 2b or Stage IIIB."""
    return _GROUP.fullmatch(text.strip()) is not None


def holds(field: Field, key: str) -> bool:
    """Whether it is the field for a descriptor such as y, or a suffix such as sn."""
    return any(choice.key == key and key in choice.stages for choice in field.choices)


def split_category(text: str) -> tuple[str, str, list[str]]:
    """ypN0(i+)(sn) is y, pN0, and i+ and sn. Any other text is all middle."""
    if not (found := _WITH_DESCRIPTORS.fullmatch(text)):
        return "", text, []
    return prefix_of(found[1].lower()), found[2], re.findall(r"[^\s(),]+", found[3].lower())


def prefix_of(descriptors: Iterable[str]) -> str:
    given = set(descriptors)
    return "".join(letter for letter in PREFIXES if letter in given)


def in_notation(stage: str) -> str:
    """(y)(m) pT2 pN0(sn)(i+) becomes ypT2(m) ypN0(i+)(sn). Any other text stays as it is."""
    if leading := _LEADING.match(stage):
        stage = stage[leading.end() :]
        if "m" in leading[1]:
            stage, placed = re.subn(rf"(?=T){CATEGORY}", r"\g<0>(m)", stage, count=1)
            stage += "" if placed else " (m)"
        stage = re.sub(rf"^|(?<=\s)(?=p(?=[TN]){CATEGORY})", prefix_of(leading[1]), stage)
    return _SAMPLING.sub(r"\2\1", stage)


def stage_meaning(text: str) -> str | None:
    """The same for ypT3N0(sn) and ypT3 ypN0 (sn), but not for pT3N0(sn). None for what is no stage."""
    parts: list[list[str]] = []
    prefix, at = "", 0
    text = in_notation(text.strip())
    while token := _TOKEN.match(text, at):
        at = token.end()
        if token[2]:
            own = token[1].lower()
            if own:  # a y in front holds for all that follows
                prefix = prefix_of(own + prefix) + own.lstrip(PREFIXES)
            parts.append([(prefix.lstrip(PREFIXES) if token[2][0] in "Mm" else prefix) + token[2].lower()])
        elif token[3] is not None:
            if not parts:
                return None
            parts[-1] += re.findall(r"[^\s,;]+", token[3].lower())
    if not parts or at < len(text):
        return None
    return " ".join(code + "".join(f"({each})" for each in sorted(notes)) for code, *notes in parts)
