"""Whether two readings of the same ink disagree in a way that could change a value."""

import re

_TWINS = str.maketrans("OolIi|,≤≥", "001111.<>")
_NEGATION = re.compile(r"\b(?:no|not|non|none|nor|without)\b", re.IGNORECASE)


def differ_in_value(first: str, second: str) -> bool:
    """In a digit, a point, a sign or a negation. O for 0 and l for 1 are no difference: context settles them."""
    if re.search(r"[\d<>≤≥]|\bII", f"{first} {second}"):
        return _figures(first) != _figures(second)
    return len(_NEGATION.findall(first)) != len(_NEGATION.findall(second))


def _figures(text: str) -> list[str]:
    """A space counts only between digits, where it may be all that is left of a point."""
    parts = re.split(r"(?:(?<=\d)|(?<=\d\.)) (?=\d)", text)
    return re.findall(r"[<>+]|\.?\d+", " ".join(part.replace(" ", "") for part in parts).translate(_TWINS))
