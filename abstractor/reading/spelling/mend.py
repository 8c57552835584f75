"""What the rules of correction propose."""

from enum import IntEnum
from typing import NamedTuple

from abstractor.spans import Span


class Certainty(IntEnum):
    SURE = 0
    NUMBER = 1  # plain enough for any text, but a value may rest on it, so it carries a doubt
    GUESS = 2  # only for scans, and it carries a doubt


class Mend(NamedTuple):
    span: Span
    text: str
    certainty: Certainty = Certainty.SURE
