"""Record numbers and study ids, in the forms in which they are compared."""

import re


def plain_code(code: str) -> str:
    """A number or id without its case and separators. Leading zeros stay."""
    return re.sub(r"[\W_]", "", code).upper()


def loose_id(code: str) -> str:
    """Without its leading zeros too. "p-007" gives "P7"."""
    return re.sub(r"(?<!\d)0+(?=\d)", "", plain_code(code))


def letters_of(code: str) -> str:
    return re.sub(r"\d", "", plain_code(code))
