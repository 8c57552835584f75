"""Labels that govern the list below them, as "Sections are negative for:" does."""

import re
from collections.abc import Sequence

from abstractor.codebook.loading import cue_scope
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.vocabulary import Vocabulary

_CUES = ("negates_next", "negates_previous", "unreal_next", "past_next")
_LONGEST_BARE_ITEM = 5
_ITEM = re.compile(r"\s*[-–—*•·]\s*|\s{2,}|\s*\(?(?:\d\d?|[a-z])[.)]\s+")
_LINE_REACH = 40


def link_lead_ins(statements: Sequence[Statement], text: str, vocabulary: Vocabulary) -> None:
    """A list ends at a blank line, a label, or a line that is not set out like its first."""
    cue: Match | None = None
    style, end = None, 0
    for statement in (statement for statement in statements if statement.size):
        start = statement.passage.tokens[0].start
        if own := _lead_in(statement, vocabulary):
            statement.lead_in = own
            is_open = statement.answer_from == statement.size or "\n" in text[start : statement.passage.tokens[-1].end]
            cue, style = own if is_open else None, None
        elif cue:
            gap, item = text[end:start], _style(statement, text)
            is_item = item != "bare" or statement.size <= _LONGEST_BARE_ITEM
            is_labelled = statement.explicit or 0 < statement.answer_from < statement.size  # an item may be a signpost
            if is_item and gap.count("\n") == 1 and style in (None, item) and not is_labelled:
                statement.lead_in, style = cue, item
            else:
                cue = None
        end = statement.passage.tokens[-1].end


def _lead_in(statement: Statement, vocabulary: Vocabulary) -> Match | None:
    """Its cue ends the label, and no mention stands in it: "Dysplasia absent:" governs nothing further."""
    passage, end = statement.passage, statement.answer_from - 1
    is_numbered = any(word[0].isdecimal() for word in passage.words[end + 1 : end + 2])  # "Specimen No: 2"
    for cue in passage.cues if end > 0 and not (is_numbered and passage.words[end - 1] == "no") else ():
        reaches_end = cue.end <= end and set(passage.words[cue.end : end]) <= vocabulary.prepositions
        is_whole = cue.name == "negates_next" or cue.start == 0
        if cue.name in _CUES and reaches_end and is_whole and cue.start <= cue_scope().lead_in_within:
            return cue
    return None


def _style(statement: Statement, text: str) -> str:
    start = statement.passage.tokens[0].start
    before = text[max(start - _LINE_REACH, 0) : start].rpartition("\n")[2]
    return re.sub(r"\w+", "1", before) if _ITEM.fullmatch(before) else "bare"
