"""The unit of a REDCap number, which a dictionary gives only in words: in the label, the note or its name."""

import re

_LENGTHS = {
    "mm": r"mm|millimet(?:er|re)s?",
    "cm": r"cms?|centimet(?:er|re)s?",
    "µm": r"[uµμ]m|microns?|micromet(?:er|re)s?",
}
_LENGTH = "|".join(_LENGTHS.values())
_BRACKETED = re.compile(
    rf"[(\[]\s*(?:in )?(%|{_LENGTH}|k?g|m[gl]|cc|gy|years|months|days|\w{{1,4}}/\w{{1,3}})\.?\s*[)\]]", re.IGNORECASE
)
# Not the unit of an area, a rate or a threshold: cm2, mm Hg, mm/h, per mm, within 2 mm.
_NAMED = re.compile(
    rf"(?:,\s*)?(?:\b(in) )?(?<![\d/])(?<!\d )(?<!per )(?<!square )(?<!cubic )\b({_LENGTH})\b(?![/^]| ?hg| [23]\b)",
    re.IGNORECASE,
)


def find_unit(label: str, name: str, note: str) -> tuple[str, str]:
    """The unit, and the label without it. The label counts first, and the note last."""
    if found := _unit_in(label):
        return found[0], " ".join(re.sub(r"\(\s*\)|\[\s*\]", "", label.replace(found[1], " ", 1)).split()) or label
    if found := _unit_in(" ".join(name.split("_")[1:][-1:])) or _unit_in(f"({note})"):
        return found[0], label
    return "", label


def _unit_in(text: str) -> tuple[str, str] | None:
    """The unit and the words that give it. In "convert mm to cm" and "in cm, not mm", that is the one asked for."""
    if found := _BRACKETED.search(text):
        return _standard(found[1]), found[0]
    named = list(_NAMED.finditer(text))
    asked = [each for each in named if each[1] or text[: each.start()].endswith(" to ")]
    return next(((_standard(each[2]), each[0]) for each in (*asked, *named)), None)


def _standard(unit: str) -> str:
    return next((short for short, forms in _LENGTHS.items() if re.fullmatch(forms, unit, re.IGNORECASE)), unit)
