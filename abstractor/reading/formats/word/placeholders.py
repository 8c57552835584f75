"""Characters that carry a Word file's underlining and pictures through its layout. None is left in a page."""

import re

CHOSEN, END_CHOSEN = "\x02", "\x03"  # around underlined, boxed or highlighted words; they take no room
ROOM = "\x04"  # after a picture's character, for the rest of its width
_FIRST_PICTURE = 0xF0000
PICTURE = re.compile(f"([\U000f0000-\U000fffff]){ROOM}*")


def picture_placeholder(number: int, width: int) -> str:
    return chr(_FIRST_PICTURE + number).ljust(width, ROOM)


def picture_number(found: re.Match[str]) -> int:
    return ord(found[1]) - _FIRST_PICTURE


def width_of(text: str) -> int:
    return len(text) - text.count(CHOSEN) - text.count(END_CHOSEN)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))
