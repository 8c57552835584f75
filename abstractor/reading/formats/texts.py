"""Plain text files."""

import re

from bs4 import UnicodeDammit

from abstractor.reading.errors import EmptyFileError, OversizedFileError, UnsupportedFileError
from abstractor.reading.limits import MAX_CHARACTERS

_ENCODINGS = ["utf-8", "windows-1252"]  # tried in turn, where no byte order mark says which


def split_text(data: bytes, name: str) -> list[str]:
    """The text of each page; form feeds part them."""
    too_long = OversizedFileError(name, f"{MAX_CHARACTERS:,} characters")
    if len(data) > 4 * MAX_CHARACTERS:
        raise too_long
    decoded = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup
    if decoded is None or "\0" in (text := decoded.rstrip("\0\x1a")):
        raise UnsupportedFileError(name)
    if len(text) > MAX_CHARACTERS:
        raise too_long
    text = re.sub(r"\r{0,3}\n|[\r\v\x85\u2028\u2029]", "\n", text).removeprefix("\ufeff")
    if not text.strip():
        raise EmptyFileError(name)
    return text.removesuffix("\f").split("\f")
