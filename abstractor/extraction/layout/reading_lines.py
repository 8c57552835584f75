"""Text to the lines that all later steps read, whether it kept its line ends or not."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from abstractor.extraction.layout.flat_text import FlatText
from abstractor.extraction.layout.lines import Line, split_lines
from abstractor.extraction.layout.lost_lines import restore_lines
from abstractor.extraction.layout.tick_boxes import without_unticked_options
from abstractor.extraction.matching.roles import RoleMatcher
from abstractor.extraction.matching.tokens import fold
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.spans import Doubt

_SHORTEST_FLAT_LINE = 600
_FULL_PIECE = 0.8
_FLAT_SHARE = 0.8
_PIECE = re.compile(r"((?:\w\w?\. )?.*?)(?:[.] |$)")
# Some exports put a full stop for each line end, even after a comma or in mid-sentence.
_STOP_FOR_LINE_END = re.compile(r"[-:,;]\. |[A-Za-z]{4}\. [a-z]{2}")
_FEWEST_ODD_STOPS = 2


def read_lines(text: str, vocabulary: Vocabulary, roles: RoleMatcher | None) -> tuple[str, list[Line], list[Doubt]]:
    """The text with line ends in it, its lines without unticked options, and the doubts about lost line ends.

    Lost line ends are put back at full stops, or more finely where the codebook gives the `roles` of its words.
    """
    if not roles or (not text.islower() and len(_STOP_FOR_LINE_END.findall(text)) >= _FEWEST_ODD_STOPS):
        text = unflattened(text, vocabulary.unfinished)
    lines, doubts = split_lines(text, vocabulary.page_furniture), list[Doubt]()
    if roles and (flat := _flat_part(lines)):
        lines[flat], doubts = restore_lines(FlatText([t for line in lines[flat] for t in line.tokens], text, roles))
    return text, without_unticked_options(lines, text, vocabulary), doubts


def _flat_part(lines: Sequence[Line]) -> slice | None:
    """The line that holds nearly all of the report, or its pages if each is one line."""
    if lines and all(line.after_page_break for line in lines[1:]):
        return slice(len(lines))
    size = sum(len(line.tokens) for line in lines)
    return next((slice(at, at + 1) for at, line in enumerate(lines) if len(line.tokens) >= _FLAT_SHARE * size), None)


def unflattened(text: str, unfinished: Collection[str]) -> str:
    """Text of the same length. Such exports also put a full stop where a printed line ended in mid-sentence."""
    longest = max(text.splitlines(), key=len, default="")
    if len(longest) < max(_SHORTEST_FLAT_LINE, _FLAT_SHARE * len(text)):
        return text
    pieces = [match[1] for match in _PIECE.finditer(longest)][:-1]
    width = sorted(map(len, pieces))[len(pieces) * 9 // 10]
    parts = []
    for piece, following in pairwise(pieces):
        last_word = fold(piece.rpartition(" ")[2])
        full = (
            piece.isupper() and len(piece) >= _FULL_PIECE * width and not re.match(r"\w\w?[.:] |- |[^.]*:", following)
        )
        runs_on = following[:1].islower() or last_word in unfinished or piece.endswith(",") or full
        parts.append(piece + ("_ " if runs_on else ".\n"))  # an underscore is no word and no gap
    return text.replace(longest, "".join(parts) + longest[sum(map(len, parts)) :], 1)
