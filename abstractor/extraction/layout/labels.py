"""The labels and values on one printed line."""

import re
from collections.abc import Sequence

from abstractor.codebook.model import SIDE
from abstractor.extraction.layout.entry import LONGEST_LABEL, Entry
from abstractor.extraction.layout.lines import Line, is_gap
from abstractor.extraction.matching.tokens import Token, is_word, words_of
from abstractor.extraction.matching.vocabulary import Vocabulary

_LONGEST_UNKNOWN_COLUMN_LABEL = 7
_LONGEST_BARE_NUMBER_ANSWER = 5
_MOST_COLUMNS = 12
_LONGEST_ASIDE = 200  # characters
_CLOSING = (")", "]", ">", ";")  # after a heading
_BULLET = re.compile(
    r"""
      [-–—*•·o:]+\s+ | >\s+(?=[A-Z]) | [-–*•](?=[^\W\d])
    | (?:P[Aa][Rr][Tt]|S(?i:pecimen))\s+\(?(?P<part>[A-Z]|\d\d?)\b[):.]?\s*
    | (?P<first_of_several>[A-L]|\d)\.?(?:\s?(?:[-,&]|and)\s?(?:[A-L]|\d)\.?){1,9}(?:\)|(?<=\.))\s+(?=[A-Z])
    | \(?(?P<item>[A-Z]{1,2}\d?|[a-z]|\d\d?|[IVX]{1,4})(?:[.)](?=\s|[A-Z][A-Za-z])|\s-(?=\s[A-Z]))\s*
    | [Q\#](?P<numbered>\d\d?)[.):]?\s+
    | (?P<row>\d\d|[A-L])\ {2,}(?=[A-Z][A-Za-z])
    | (?P<lettered>[A-L]|\d):\s*(?=[A-Za-z]{2})
    """,
    re.VERBOSE,
)
_FEWEST_WORDS = 2  # "Size" or "Weight" could be that of anything that the paragraph names


class LineSplitter:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._text = text
        self._vocabulary = vocabulary
        self._signposts = vocabulary.signposts
        self._is_lower = text.islower()  # then a small letter does not show that a line goes on

    def entries_of(self, line: Line) -> list[Entry]:
        tokens = line.tokens
        bullet = _BULLET.match(self._text, tokens[0].start) if line.options_from != 0 else None
        skipped = sum(token.end <= bullet.end() for token in tokens) if bullet else 0
        if skipped == len(tokens):
            bullet, skipped = None, 0
        if line.options_from is None:
            entries = self._split(tokens[skipped:], line.indent)
        else:
            label = [token for token in tokens[skipped : line.options_from] if token.word not in ":?"]
            entries = [Entry(label, tokens[line.options_from :], line.indent, explicit=bool(label), has_options=True)]
        first = entries[0]
        first.after_blank = line.after_blank
        if bullet:
            first.bulleted, first.is_part = True, bool(bullet["part"])
            first.number = next(filter(None, bullet.groups()), "")
        return entries

    def _split(self, tokens: list[Token], indent: int) -> list[Entry]:
        """A line may hold several labels; each value ends at the next one."""
        gaps = [at for at in range(1, len(tokens)) if is_gap(tokens[at - 1], tokens[at], self._text)]
        entry, start = self._opening_entry(tokens, gaps, indent)
        if len(gaps) < _MOST_COLUMNS and (second := self._second_pair(entry, tokens, gaps)):
            return self._split(tokens[:second], indent) + self._split(tokens[second:], indent)
        entries = [entry]
        for colon in range(start, len(tokens) if entry.label or self._vocabulary.codebook.keywords else 0):
            if tokens[colon].word != ":":
                continue
            label_start = later_label_start(tokens, start, colon, self._text, self._vocabulary)
            if label_start is not None and (entry.label or self._opens_section(tokens, label_start, colon)):
                entry.value = tokens[start:label_start]
                depth = indent + tokens[start].start - tokens[0].start if label_start == start else entry.indent
                entry = Entry(tokens[label_start:colon], [], depth, explicit=True)
                entries.append(entry)
                start = colon + 1
        entry.value = tokens[start:]
        cuts = {tokens[at].start for at in gaps if not self._vocabulary.quantities.unit_in([tokens[at].word])}
        for each in entries:
            each.cuts = cuts.intersection(token.start for token in each.value)
        return entries

    def _opens_section(self, tokens: list[Token], start: int, colon: int) -> bool:
        """A heading after a full stop in prose, past which keywords must not be read."""
        section = self._vocabulary.section_headed(words_of(tokens[start:colon]))
        return bool(start and tokens[start - 1].word == "." and section and not section.within_forms)

    def _second_pair(self, entry: Entry, tokens: list[Token], gaps: list[int]) -> int | None:
        """Where another label without a colon starts: "A 1   B 2", or "A .... 1   B .... 2"."""
        cell = words_of(tokens[: gaps[0]]) if gaps else ()
        numbered = len(cell) > 1 and cell[-1].isdecimal() and ":" not in cell
        if numbered and self._signposts.exact(cell[:-1]) and not self._signposts.exact(cell):
            return gaps[0]
        if entry.in_column and len(gaps) > 2:
            led = ".." in self._text[tokens[gaps[2] - 1].end : tokens[gaps[2]].start].replace(" ", "")
            if led or self._signposts.exact(words_of(tokens[gaps[1] : gaps[2]])):
                return gaps[1]
        return None

    def _opening_entry(self, tokens: list[Token], gaps: list[int], indent: int) -> tuple[Entry, int]:
        """The line's first label, and where its value starts."""
        words = words_of(tokens)
        colon = self._colon(words)
        gap = gaps[0] if gaps else len(tokens)
        if colon is not None and colon <= gap:
            return Entry(tokens[:colon], [], indent, explicit=True), colon + 1
        if gaps and self._is_column_label(tokens, gap):
            return Entry(tokens[:gap], [], indent, explicit=True, in_column=True), gap + (words[gap] in ":=")
        if words[-1] == "-" and 1 < len(words) <= 2 * LONGEST_LABEL and tokens[-2].end < tokens[-1].start:
            return Entry(tokens[:-1], [], indent, explicit=True), len(tokens)
        goes_on = self._text[tokens[0].start].islower() and tokens[0].end - tokens[0].start > 3
        if not goes_on or self._is_lower or words[1:2] == (")",):
            for end in range(min(len(words), LONGEST_LABEL), 0, -1):
                after = words[end] if end < len(words) else ""
                if self._is_heading(tokens, words, end, after) or self._is_signpost(tokens, words, end, after):
                    start = end + (after in (*"-=,.", *_CLOSING))
                    return Entry(tokens[:end], [], indent, explicit=after in ("-", "=")), start
        return Entry([], [], indent), 0

    def _colon(self, words: tuple[str, ...]) -> int | None:
        for at, word in enumerate(words[:LONGEST_LABEL]):
            if word in ":?":
                return at or None
            if word == "." and at and words[at - 1] not in self._vocabulary.abbreviations and len(words[at - 1]) > 1:
                return None
        return None

    def _is_column_label(self, tokens: list[Token], gap: int) -> bool:
        words = words_of(tokens[:gap])
        if gap <= LONGEST_LABEL and self._signposts.exact(words):
            return True
        abbreviated = words[-1] == "." and gap > 1 and words[-2] in self._vocabulary.abbreviations
        wide = tokens[gap].start - tokens[gap - 1].end > 2
        return (
            wide
            and sum(map(is_word, words)) <= _LONGEST_UNKNOWN_COLUMN_LABEL
            and (abbreviated or words[-1] not in ".,;")
        )

    def _is_heading(self, tokens: list[Token], words: tuple[str, ...], end: int, after: str) -> bool:
        """A section's heading without a colon: it fills its line, or a dash, bracket or semicolon follows."""
        if after not in ("", *".-,(", *_CLOSING) or words[end - 1] in ".,-":
            return False
        section = self._vocabulary.section_headed(words[:end])
        dashed = any(words[at] == "-" and tokens[at - 1].end < tokens[at].start for at in range(1, end))
        if not section or (dashed and not section.synoptic and is_word(words[0])):  # the rest is the section's text
            return False
        written = self._text[tokens[0].start : tokens[end - 1].end]
        in_capitals = written.isupper() and not section.within_forms  # "TISSUE," may be the rest of a wrapped line
        if after in _CLOSING:  # "Note) ...", but not the end of "(see\ncomment)"
            above = self._text[max(tokens[0].start - _LONGEST_ASIDE, 0) : tokens[0].start]
            return (written.istitle() or not section.within_forms) and above.rfind("(") <= above.rfind(")")
        if after == ".":
            return end + 1 == len(words) and (written.istitle() or written.isupper())
        return not after or tokens[end - 1].end < tokens[end].start or (after == "," and in_capitals)

    def _is_signpost(self, tokens: list[Token], words: tuple[str, ...], end: int, after: str) -> bool:
        """A signpost without a colon: it fills its line, or a sign, a comma or a number follows."""
        spaced = not after or tokens[end - 1].end < tokens[end].start
        numbered = spaced and after[-1:].isdecimal() and len(words) <= end + _LONGEST_BARE_NUMBER_ANSWER
        if not (after in ("", "=", ",") or (after == "-" and spaced) or numbered):
            return False
        if not (is_word(words[end - 1]) or (words[end - 1] == ")" and not after)):
            return False
        signpost = self._signposts.exact(words[:end])
        if signpost and after == ",":
            is_list = "," in words[:end]  # as in "ER, PR, and HER2 are"
            return (
                end > 1 and not is_list and bool(signpost.targets) and not self._signposts.is_bare_subject(words[:end])
            )
        return bool(signpost)


def later_label_start(tokens: Sequence[Token], start: int, end: int, text: str, vocabulary: Vocabulary) -> int | None:
    """Where a label that stops at `end` begins, after a value that began at `start`: a known one, or a column."""
    reach = range(max(start, end - LONGEST_LABEL), end)
    cell = max([start, *(at for at in reach[1:] if is_gap(tokens[at - 1], tokens[at], text))])
    for at in range(max(cell, reach.start), end):
        capital = text[tokens[at].start].isupper() and tokens[at - 1].word not in ("for", "by", "of", "to")
        opens = at == cell or tokens[at - 1].word in ",;." or capital
        if opens and is_word(tokens[at].word) and vocabulary.is_label(words_of(tokens[at:end])):
            return at
    return cell if start < cell else None


def run_in_entry(sentence: Sequence[Token], vocabulary: Vocabulary) -> Entry | None:
    """Only before a colon or a number, and for a field that nothing else reads from prose."""
    words = words_of(sentence[:LONGEST_LABEL])
    end = next((at for at, word in enumerate(words) if word == ":" or word[:1].isdecimal()), 0)
    signpost = vocabulary.signposts.exact(words[:end]) if end >= _FEWEST_WORDS else None
    if not signpost or len(signpost.wording.split()) < _FEWEST_WORDS or len(signpost.targets) != 1:
        return None
    [target] = signpost.targets
    field = vocabulary.codebook.field(target.field)
    has_phrases = field.phrases or any(choice.phrases for choice in field.choices)
    if field.key == SIDE or field.about or field.topics or has_phrases:
        return None
    has_colon = words[end] == ":"
    return Entry(list(sentence[:end]), list(sentence[end + has_colon :]), 0, explicit=has_colon)
