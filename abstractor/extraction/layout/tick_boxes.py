"""Lines with tick boxes, cut down to the options that are ticked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from abstractor.extraction.layout.labels import later_label_start
from abstractor.extraction.layout.lines import Line, is_gap
from abstractor.extraction.matching.options import EITHER
from abstractor.extraction.matching.tokens import TICKED, UNTICKED, Token, is_word, words_of
from abstractor.extraction.matching.vocabulary import Vocabulary

_BLANK_WIDTH = 6
_BOXES = (TICKED, UNTICKED)


def without_unticked_options(lines: Sequence[Line], text: str, vocabulary: Vocabulary) -> list[Line]:
    """A line with boxes and several labels becomes a line for each."""
    _restore_lost_blanks(lines, text)
    parted = [part for line in lines for part in _by_label(line, text, vocabulary)]
    for line in parted:
        _keep_ticked_options(line, text, vocabulary)
    return parted


def _by_label(line: Line, text: str, vocabulary: Vocabulary) -> Iterator[Line]:
    tokens, indent = line.tokens, line.indent
    has_boxes = any(token.word in _BOXES for token in tokens)
    starts = [0, *(_later_labels(tokens, text, vocabulary) if has_boxes else ()), len(tokens)]
    ends = [start - (tokens[start - 1].word in ",;/") for start in starts[1:-1]] + [len(tokens)]
    yield replace(line, tokens=tokens[: ends[0]]) if ends[1:] else line
    for start, end in zip(starts[1:-1], ends[1:], strict=True):
        offset = tokens[start].start - indent
        yield Line(tokens[start:end], offset, tokens[end - 1].end - offset, after_blank=False, after_page_break=False)


def _later_labels(tokens: Sequence[Token], text: str, vocabulary: Vocabulary) -> Iterator[int]:
    """The words after a box that leads its option are that option, as in "[ ] Other: ...", and start no label."""
    label = start = 0  # where the current label begins, and the first place for another
    boxes_lead: bool | None = None
    for at, token in enumerate(tokens):
        is_colon, is_box = token.word in ":?", token.word in _BOXES
        is_option = is_box if boxes_lead else vocabulary.is_answer([token.word])
        if 0 < start < at and (is_colon or is_option or is_gap(tokens[at - 1], token, text)):
            found = later_label_start(tokens, start, at, text, vocabulary)
            if found is None and is_colon and boxes_lead is not None and _has_own_boxes(tokens, at, boxes_lead):
                found = next((own for own in range(start, at) if text[tokens[own].start].isupper()), None)
            if found and _is_label(tokens[found - 1 : at], is_colon, text, vocabulary):
                yield (label := found)
                start, boxes_lead = 0, None
        if is_box and boxes_lead is None:
            lead = words_of(tokens[label:at])
            boxes_lead = not lead or lead[-1] in ":?" or vocabulary.is_label(lead)
        if is_box or is_colon:
            start = at + 1 + (is_colon or bool(boxes_lead))


def _is_label(tokens: Sequence[Token], has_colon: bool, text: str, vocabulary: Vocabulary) -> bool:
    """Whether the words after the first are a label, and not the end of an option such as "Not identified"."""
    before, first = tokens[:2]
    is_apart = is_gap(before, first, text) or before.word in (*_BOXES, ";")
    words = words_of(tokens[1:])
    is_known = vocabulary.is_label(words) and not vocabulary.is_answer(words)
    opens = text[first.start].isupper() and (has_colon or vocabulary.is_answer([before.word]))
    return (has_colon or is_known) and (is_apart or opens)


def _has_own_boxes(tokens: Sequence[Token], colon: int, boxes_lead: bool) -> bool:
    return not boxes_lead or any(token.word in _BOXES for token in tokens[colon + 1 : colon + 2])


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
    boxes = [index for index, token in enumerate(tokens) if token.word in _BOXES]
    if not boxes:
        return
    first = _end_of_label(tokens[: boxes[0]], text, vocabulary)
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


def _end_of_label(tokens: Sequence[Token], text: str, vocabulary: Vocabulary) -> int:
    for index in range(len(tokens) - 1, 0, -1):
        if tokens[index - 1].word in ":?" or is_gap(tokens[index - 1], tokens[index], text):
            return index
    words = words_of(tokens)
    return next(
        (
            at
            for at in (len(words) - 1, len(words) - 2)
            if at > 0 and vocabulary.is_label(words[:at]) and vocabulary.is_answer(words[at:])
        ),
        0,
    )
