"""A label with its value, a heading, or a paragraph."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from abstractor.extraction.matching.tokens import Token, words_of

LONGEST_LABEL = 22
_LONGEST_SENTENCE = 150  # text without full stops is cut, which keeps the time linear


@dataclass(slots=True, eq=False)
class Entry:
    label: list[Token]
    value: list[Token]
    indent: int
    number: str = ""  # the "B" of "B. Left breast"
    is_part: bool = False  # "Part B" or "Specimen 2"
    bulleted: bool = False
    after_blank: bool = False
    explicit: bool = False  # a colon, column or tick box shows that the label is one
    in_column: bool = False
    has_options: bool = False
    cuts: set[int] = field(default_factory=set)  # offsets at which the value breaks without punctuation

    @property
    def label_words(self) -> tuple[str, ...]:
        return words_of(self.label)


def sentences_of(entry: Entry, text: str, abbreviations: Collection[str]) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    for index, token in enumerate(entry.value):
        in_next_column = bool(sentence) and token.start in entry.cuts and sentence[-1].word not in ":,"
        ends = token.word == "." and _is_full_stop(entry.value, index, text, abbreviations)
        if sentence and (ends or in_next_column or len(sentence) > _LONGEST_SENTENCE):
            yield sentence
            sentence = []
        if not ends and (sentence or token.word not in ",:"):
            sentence.append(token)
    if sentence:
        yield sentence


def _is_full_stop(tokens: Sequence[Token], at: int, text: str, abbreviations: Collection[str]) -> bool:
    if at in (0, len(tokens) - 1):
        return True
    before, after = tokens[at - 1], tokens[at + 1]
    initial = text[after.start]
    if before.word in abbreviations:  # "No. 2" runs on; "No. The ..." does not
        return before.word == "no" and initial.isupper() and after.word.strip("ivx") != ""
    after_unit = at > 1 and tokens[at - 2].word[-1].isdecimal() and len(before.word) == 2
    return not (initial.islower() and (after_unit or tokens[at].end == after.start))
