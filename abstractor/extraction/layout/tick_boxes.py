"""Lines with tick boxes, cut down to the options that are ticked."""

from collections.abc import Sequence
from itertools import pairwise

from abstractor.extraction.layout.lines import Line, is_gap
from abstractor.extraction.matching.options import EITHER
from abstractor.extraction.matching.tokens import TICKED, UNTICKED, Token, is_word
from abstractor.extraction.matching.vocabulary import Vocabulary

_BLANK_WIDTH = 6


def drop_unticked_options(lines: Sequence[Line], text: str, vocabulary: Vocabulary) -> None:
    _restore_lost_blanks(lines, text)
    for line in lines:
        _keep_ticked_options(line, text, vocabulary)


def _restore_lost_blanks(lines: Sequence[Line], text: str) -> None:
    """On a checklist ticked as "_X_", a scan often loses the empty blanks and leaves their options indented."""
    ticked = [
        at
        for at, line in enumerate(lines)
        if line.words[0] == TICKED and "_" in text[line.tokens[0].start : line.tokens[0].end]
    ]
    for at in ticked:
        margin = lines[at].indent
        for neighbours in (range(at - 1, -1, -1), range(at + 1, len(lines))):
            for line in (lines[index] for index in neighbours):
                first = line.tokens[0]
                lead = text[line.offset : first.start]
                in_line = margin < len(lead) <= margin + _BLANK_WIDTH
                if not (in_line and text[first.start].isupper()) or (":" in line.words[:-1] and "_" not in lead):
                    break
                line.tokens.insert(0, Token(UNTICKED, first.start, first.start))


def _keep_ticked_options(line: Line, text: str, vocabulary: Vocabulary) -> None:
    """A box between two options may be of either, so its line is left as it is."""
    tokens = line.tokens
    boxes = [index for index, token in enumerate(tokens) if token.word in (TICKED, UNTICKED)]
    if not boxes:
        return
    first = _end_of_label(tokens[: boxes[0]], text)
    lead = [token.word for token in tokens[first : boxes[0]]]
    is_labelled = bool(lead) and lead[-1] not in ":?" and any(map(is_word, lead))
    if is_labelled and not _boxes_follow_their_options(tokens, boxes):
        is_in_answer = first > 0 and tokens[first - 1].word in ":?"
        if is_in_answer or lead[-1] in EITHER or (len(boxes) == 1 and vocabulary.is_answer(lead[-1:])):
            return
    if _boxes_follow_their_options(tokens, boxes):
        options = [(box, tokens[before + 1 : box]) for before, box in pairwise([first - 1, *boxes])]
    else:
        first = boxes[0]
        options = [(box, tokens[box + 1 : after]) for box, after in pairwise([*boxes, len(tokens)])]
    ticked = [[tokens[box]._replace(word=","), *option] for box, option in options if tokens[box].word == TICKED]
    line.tokens = tokens[:first] + [token for option in ticked for token in option]
    line.options_from = first


def _boxes_follow_their_options(tokens: Sequence[Token], boxes: Sequence[int]) -> bool:
    return boxes[-1] == len(tokens) - 1 and boxes[0] > 0 and tokens[boxes[0] - 1].word not in ":?"


def _end_of_label(tokens: Sequence[Token], text: str) -> int:
    for index in range(len(tokens) - 1, 0, -1):
        if tokens[index - 1].word in ":?" or is_gap(tokens[index - 1], tokens[index], text):
            return index
    return 0
