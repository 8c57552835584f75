"""What a registry's codes mean, as far as the workbook itself says.

A bare number means nothing without a legend: the registry's 1 need not be the codebook's 1.
"""

import re
from collections.abc import Iterator, Sequence

from abstractor.codebook.model import Choice
from abstractor.codebook.tnm import is_category, split_category
from abstractor.exchange.registry.columns import Column
from abstractor.exchange.registry.sources import Source

SEPARATORS = ";,|/+"
_POLAR = {"yes": "yes y present positive pos true +", "no": "no n absent negative neg false none -"}
_PAIRS = (("Yes", "No"), ("Y", "N"), ("Positive", "Negative"), ("Pos", "Neg"), ("Present", "Absent"), ("+", "-"))
_UNSURE = "indeterminate equivocal suspicious"
_ROMAN = {"1": "i", "2": "ii", "3": "iii", "4": "iv"}
_SHORT_FORMS = {"left": "l lt", "right": "r rt", "unknown": "u unk"}
_LOWEST_MISSING_CODE = 7  # registries keep 7, 8, 9 and 99 for unknown values
_NUMBERED = re.compile(r"(\d+)(?:\s*[-–=:.)]\s*|\s+)(?![-–/\s]|to\b|or\b)(\D.*)")
_CODE = r"(?<![\w.])(\d+(?= *[=:]| [-–] *[^\d ])|[A-Z]{1,4}(?= *=))"  # but not "1 - 3", or "ER: positive"
_ENTRY = re.compile(rf"{_CODE} *[=:–-] *([^=\n]+?)(?=[,;|\n]|\)?$|[\s/]+(?:\d+|[A-Z]{{1,4}}) *=)", re.M)
_REVERSED_ENTRY = re.compile(r"([^\W\d][^=,;(/\n]*?)\s*=\s*(\d+)\b")


def meaning(text: str, choices: Sequence[Choice]) -> str:
    """The key of the one choice that the words name; empty if they name none, or several."""
    wanted = _plain(text)
    for names in (_own_names, _other_names):
        if keys := [choice.key for choice in choices if wanted in map(_plain, names(choice))]:
            return keys[0] if len(keys) == 1 and wanted else ""
    return ""


def legend(column: Column, choices: Sequence[Choice]) -> dict[str, str]:
    """Codes by key, from words such as "1 = left, 2 = right". A code or a choice that is given twice is left out."""
    entries = _ENTRY.findall(column.legend)
    pairs = {(key, code) for code, words in entries if (key := meaning(words, choices))}
    if not pairs:
        entries = _REVERSED_ENTRY.findall(column.legend)
        pairs = {(key, code) for words, code in entries if (key := meaning(words, choices))}
    return {key: code for key, code in pairs if sum(key == other or code == same for other, same in pairs) == 1}


def propose_codes(column: Column, source: Source) -> dict[str, str]:
    choices, stated = source.choices, legend(column, source.choices)
    in_use = column.drop_down or [value for value, _ in column.values.most_common()]
    if source.kind == "several":
        in_use = [part for value in in_use for part in split(value, propose_separator(column))]
    if source.modifiers:  # ypN0(sn) shows that N0 is written pN0
        in_use = [split_category(value)[1] for value in in_use]
    # With a legend, even a grade of 1 may be written as another number.
    has_legend = any(code.isdecimal() for code, _ in _ENTRY.findall(column.legend))
    codes: dict[str, str] = {}
    for value in in_use:
        numbered = _NUMBERED.fullmatch(value)
        key = meaning(value, choices) or (meaning(numbered[2], choices) if numbered else "")
        if key and not (has_legend and value.isdecimal()):
            codes.setdefault(key, value)
    if stated or has_legend:
        listed = {code.casefold() for code in column.drop_down}
        return codes | {key: code for key, code in stated.items() if not listed or code.casefold() in listed}
    return _completed(codes, set(in_use), source, bool(column.drop_down))


def _completed(codes: dict[str, str], in_use: set[str], source: Source, is_closed: bool) -> dict[str, str]:
    """Choices that the column has not met yet, where all that it holds is written in one known way."""
    choices = source.choices
    own = [choice.key for choice in choices]
    if source.kind == "flag":
        ways = [["1", "0"], *map(list, _PAIRS)]
    elif all(key.isdecimal() for key in own):
        ways = [own]
    else:
        labels = [choice.label for choice in choices]
        ways = [labels, own, [_SHORT_FORMS.get(key, "")[:1].upper() for key in own]]
        ways += [[f"p{key}" for key in own]] if all(map(is_category, own)) else []
        ways += [[{"yes": yes, "no": no}.get(choice.polarity or "", "") for choice in choices] for yes, no in _PAIRS]
    ways += [[case(code) for code in way] for way in ways for case in (str.lower, str.upper)]
    if way := next((way for way in ways if in_use <= set(way)), None):
        return {key: code for key, code in zip(own, way, strict=True) if code and (code in in_use or not is_closed)}
    # Grades 0, 1 and 2 may well be the codebook's 1, 2 and 3.
    is_shifted = any(value.isdecimal() and int(value) < _LOWEST_MISSING_CODE for value in in_use - set(own))
    return {key: code for key, code in codes.items() if not (is_shifted and code.isdecimal())}


def propose_separator(column: Column) -> str:
    for sign in SEPARATORS:
        for value, _ in column.values.most_common():
            if found := re.search(rf"(?<=\S) ?{re.escape(sign)} ?(?=[^\s{re.escape(SEPARATORS)}])", value):
                return found[0]
    return "; "


def split(text: str, separator: str) -> list[str]:
    return [part.strip() for part in text.split(separator.strip() or None) if part.strip()]


def _plain(text: str) -> str:
    """Signs count at the end and among numbers: i+ is not i-, "pos?" is not "pos", "<1" is not 1, nor "1-2" 12."""
    text = text.casefold().replace("<=", "≤").replace(">=", "≥")
    text = re.sub(r"(?<=\d)%?\s*(?:[-–—]|to)\s*(?=\d)", "~", text)
    text = re.sub(r"(?<=\d)\s*[.,/]\s*(?=\d)", "·", text)
    return re.sub(r"[^\w+?<>≤≥~·-]|_|-(?=\s*\w)", "", text).replace("tumor", "tumour")


def _own_names(choice: Choice) -> Iterator[str]:
    yield from (choice.key, choice.label, re.sub(r"\(.*", "", choice.label))


def _other_names(choice: Choice) -> Iterator[str]:
    """Not the codebook's phrases: "apocrine" is read as Other, but must not be written for every Other."""
    yield from (_UNSURE if choice.polarity == "unsure" else _POLAR.get(choice.polarity or "", "")).split()
    yield from _SHORT_FORMS.get(choice.key, "").split()
    if choice.key in _ROMAN:
        yield from (f"{word}{number}" for word in ("", "g", "grade") for number in (choice.key, _ROMAN[choice.key]))
    if is_category(choice.key):
        yield f"p{choice.key}"
    if len(words := re.findall(r"[^\W_]+", choice.label)) > 2:
        yield "".join(word[0] for word in words)
