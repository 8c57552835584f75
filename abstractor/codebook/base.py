"""What all of a codebook's models share: strictness, and the ways to write a list."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, StringConstraints

from abstractor.codebook.phrases import MOST_WORDINGS, Words, count_wordings, parse_phrase, parts
from abstractor.codebook.settings import items


class Strict(BaseModel):
    # A misspelt setting must be an error: ignored, it would give wrong values without a word.
    model_config = ConfigDict(frozen=True, extra="forbid")


def _split_on(separator: str) -> BeforeValidator:
    return BeforeValidator(lambda value: items(value, separator) if isinstance(value, str) else value)


def _well_formed(phrase: str) -> str:
    parse_phrase(phrase)
    return phrase


def _plain(signpost: str) -> str:
    phrase = parse_phrase(signpost)
    if not all(isinstance(part, Words) for part in parts(phrase)):
        raise ValueError(f"the signpost '{signpost}' may hold only words, (this|that) and [optional] parts")
    if count_wordings(phrase) > MOST_WORDINGS:
        raise ValueError(f"a signpost has more than {MOST_WORDINGS} wordings; split it into several")
    return signpost


Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][\w+-]*$", max_length=64)]
Names = Annotated[tuple[Name, ...], _split_on(",")]
ShortText = Annotated[str, StringConstraints(max_length=1000)]
Phrases = Annotated[tuple[Annotated[ShortText, AfterValidator(_well_formed)], ...], _split_on(";")]
Signposts = Annotated[tuple[Annotated[ShortText, AfterValidator(_plain)], ...], _split_on(";")]
