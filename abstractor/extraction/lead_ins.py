"""Words such as "Negative for:" that govern the answer beside them, or the list below them."""

import re
from collections.abc import Sequence

from abstractor.extraction.fates import Fate
from abstractor.extraction.statement import Statement
from abstractor.extraction.vocabulary import Vocabulary

_FATES: dict[object, Fate] = {
    "negates_next": "denied",
    "negates_previous": "denied",
    "unreal_next": "considered",
    "past_next": "past",
}
_MOST_WORDS_BEFORE = 4
_LONGEST_BARE_ITEM = 5
_ITEM = re.compile(r"\s*[-–—*•·]\s*|\s{2,}|\s*\(?(?:\d\d?|[a-z])[.)]\s+")
_LINE_REACH = 40


def governed(statements: Sequence[Statement], text: str, vocabulary: Vocabulary) -> dict[Statement, Fate]:
    """A list ends at a blank line, a label, or a line that is not set out like its first."""
    fates: dict[Statement, Fate] = {}
    fate: Fate | None = None
    style, end = None, 0
    for statement in (statement for statement in statements if statement.size):
        start = statement.passage.tokens[0].start
        if own := _lead_in(statement, vocabulary):
            fates[statement] = own
            is_open = statement.answer_from == statement.size or "\n" in text[start : statement.passage.tokens[-1].end]
            fate, style = own if is_open else None, None
        elif fate:
            gap, item = text[end:start], _style(statement, text)
            is_item = item != "bare" or statement.size <= _LONGEST_BARE_ITEM
            if is_item and gap.count("\n") == 1 and style in (None, item) and not statement.answer_from:
                fates[statement], style = fate, item
            else:
                fate = None
        end = statement.passage.tokens[-1].end
    return fates


def _lead_in(statement: Statement, vocabulary: Vocabulary) -> Fate | None:
    """Its cue ends the label, and no mention stands in it: "Dysplasia absent:" governs nothing further."""
    passage, end = statement.passage, statement.answer_from - 1
    for cue in passage.cues if end > 0 else ():
        reaches_end = cue.end <= end and set(passage.words[cue.end : end]) <= vocabulary.prepositions
        is_whole = cue.name == "negates_next" or cue.start == 0
        if cue.name in _FATES and reaches_end and is_whole and cue.start <= _MOST_WORDS_BEFORE:
            return _FATES[cue.name]
    return None


def _style(statement: Statement, text: str) -> str:
    start = statement.passage.tokens[0].start
    before = text[max(start - _LINE_REACH, 0) : start].rpartition("\n")[2]
    return re.sub(r"\w+", "1", before) if _ITEM.fullmatch(before) else "bare"
