"""A choice's code in exports: as it is written, or else made from the choice's label."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import PlainValidator

from abstractor.codebook.settings import Settings, entries

CODE = re.compile(r"[A-Za-z0-9_.+-]{1,100}")
_WHOLE = re.compile(r"0|-?[1-9]\d{0,14}")
_NUMBERED = re.compile(r"(?:[^\W\d]+ )*(-?\d{1,9})\+?(?: *[-–:=,.(]+ *[^\W\d].*)?")  # 3, 3+, Grade 3, 3 (high)
_BOUND = re.compile(r"\b(?:than|over|under|above|below|to|least|most)\b", re.IGNORECASE)


def _code(written: object) -> int | str:
    if not CODE.fullmatch(text := str(written)):
        raise ValueError(f"write a number or letters without spaces, such as 3 or 1a, not “{text}”")
    return int(text) if _WHOLE.fullmatch(text) else text


Code = Annotated[int | str, PlainValidator(_code)]  # 01 stays text, for REDCap tells it from 1


def fill_codes(choices: Sequence[Settings]) -> None:
    """A choice without a code gets the number in its label, so that 3, 4, 5 are never 1, 2, 3; else the next free."""
    numbers = [_number_in(str(choice.get("label", ""))) for choice in choices]
    uses = Counter(numbers)
    taken = {str(choice["code"]) for choice in choices if "code" in choice}
    for choice, number in zip(choices, numbers, strict=True):
        if "code" not in choice and number and uses[number] == 1 and number not in taken:
            choice["code"] = number
            taken.add(number)
    highest = max([0, *(int(code) for code in taken if code.isdecimal())])
    for code, choice in enumerate([choice for choice in choices if "code" not in choice], highest + 1):
        choice["code"] = str(code)


def _number_in(label: str) -> str:
    found = _NUMBERED.fullmatch(" ".join(label.split()))
    return str(int(found[1])) if found and not _BOUND.search(label[: found.start(1)]) else ""


def settle_codes(content: Settings) -> None:
    """Writes every code of a codebook out as format 2 reads it. The content has not been validated yet."""
    for field in entries(content, "fields", "clues"):
        choices = entries(field, "choices")
        for choice in choices if content.get("format", "1") == "1" else ():
            # Format 1 held numbers only, so its 01 is 1.
            if whole := re.fullmatch(r"\s*([-+]?\d{1,100}(?:_\d{1,3}){0,9})(?:\.0+)?\s*", str(choice.get("code"))):
                choice["code"] = str(int(whole[1]))
        fill_codes(choices)
