"""Lines to clauses, each in its section: wrapped lines are joined, and run-on lists are parted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from abstractor.codebook.model import Section
from abstractor.extraction.layout.entry import Entry, sentences_of
from abstractor.extraction.layout.lines import Line
from abstractor.extraction.layout.numbering import BULLETS, LONGEST_NUMBER, without_number
from abstractor.extraction.layout.reading_lines import read_lines
from abstractor.extraction.matching.roles import FINDINGS, Clause, RoleMatcher
from abstractor.extraction.matching.tokens import Token, is_word
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.spans import Doubt

_LONGEST_TITLE = 10
_NARROWEST_HANGING = 55


@dataclass(slots=True)
class _Item:
    tokens: list[Token]
    section: Section
    line: Line
    number: str
    bulleted: bool


def _is_open(tokens: Sequence[Token]) -> bool:
    words = [token.word for token in tokens]
    return words.count("(") > words.count(")")


class ClauseReader:
    def __init__(self, vocabulary: Vocabulary, roles: RoleMatcher) -> None:
        self._vocabulary = vocabulary
        self._roles = roles
        self._opening = vocabulary.opening

    def read(self, text: str) -> tuple[list[Clause], list[Doubt]]:
        """The doubts are about line ends that were lost."""
        text, lines, doubts = read_lines(text, self._vocabulary, self._roles)
        return [clause for item in self._items(lines, text) for clause in self._clauses(item, text)], doubts

    def _items(self, lines: Sequence[Line], text: str) -> list[_Item]:
        items: list[_Item] = []
        section, above = self._opening, None
        for line in (line for line in lines if line.tokens):
            number, tokens = without_number(line.tokens, text, self._roles)
            opened, rest = self._section_opened(tokens)
            is_listed = bool(number and rest) or (bool(items and rest) and line.indent > items[-1].line.indent)
            is_answer = bool(opened and opened.within_forms and (section.synoptic or is_listed))
            if opened and not is_answer and not (is_listed and opened.trust == "full" and section.trust == "full"):
                section, tokens, above = opened, rest, None
                if rest and not number:
                    number, tokens = without_number(rest, text, self._roles)
            bulleted = bool(tokens) and tokens[0].word in BULLETS
            tokens = list(dropwhile(lambda token: token.word in BULLETS, tokens))
            if items and not items[-1].tokens and not number and items[-1].section is section:
                items[-1].tokens = tokens  # a number on a line of its own
            elif above and tokens and not (number or bulleted) and self._runs_on(items[-1], above, line, text):
                is_broken = above.tokens[-1].word == "-" and text[above.tokens[-1].start - 1].isalpha()
                items[-1].tokens[len(items[-1].tokens) - is_broken :] = tokens
            elif tokens or number:
                items.append(_Item(tokens, section, line, number, bulleted))
            above = line if tokens else None
        return items

    def _section_opened(self, tokens: Sequence[Token]) -> tuple[Section | None, list[Token]]:
        words = [token.word for token in tokens[: _LONGEST_TITLE + 1]]
        first = next((at for at, word in enumerate(words) if is_word(word)), len(words))
        end = next((at for at in range(first, len(words)) if words[at] in ":;)]>"), len(tokens))
        if "(" in words[first:end] and ")" in words[end : end + 1]:
            end = words.index(":", end) if ":" in words[end:] else end + 1
        section = self._vocabulary.section_headed(words[first:end]) if first < end <= _LONGEST_TITLE else None
        rest = list(tokens[end + 1 :])
        return section, rest[1:] if rest and rest[0].word in ":-" else rest

    def _runs_on(self, item: _Item, above: Line, line: Line, text: str) -> bool:
        last, first = above.tokens[-1], line.tokens[0]
        if line.is_restored or line.after_blank or (last.word in ":;" and not _is_open(item.tokens)):
            return False
        if first.word in ":;" or last.word == "," or (last.word in self._vocabulary.unfinished and last.word != "a"):
            return True
        if last.word == "-" and text[last.start - 1].isalpha() and text[first.start].islower():
            return True
        if last.word == ".":
            return False
        if text[first.start].islower() and text[first.start : first.end].islower():
            return line.follows_full_line or not text[item.tokens[0].start].islower()
        is_title = text[first.start : first.end].istitle()
        hangs = (item.bulleted or bool(item.number)) and above.width >= _NARROWEST_HANGING and ":" not in line.words
        return (
            (line.follows_full_line or hangs) and not is_title and line.indent >= item.line.indent and last.word != "-"
        )

    def _clauses(self, item: _Item, text: str) -> Iterator[Clause]:
        starts_line = True
        for number, tokens in self._numbered_runs(item, text):
            for sentence in sentences_of(Entry([], tokens, 0), text, self._vocabulary.abbreviations):
                section = item.section
                if not starts_line:
                    opened, rest = self._section_opened(sentence)
                    if (
                        opened
                        and rest
                        and not (opened.within_forms and section.key != self._opening.key and section.trust == "full")
                    ):
                        item.section, section, sentence = opened, opened, rest
                for clause in self._unjoined(self._roles.match(text, sentence, section), text):
                    clause.number, clause.indent, clause.starts_line = number, item.line.indent, starts_line
                    clause.bulleted, clause.after_blank = item.bulleted, starts_line and item.line.after_blank
                    number, starts_line = "", False
                    yield clause

    def _unjoined(self, clause: Clause, text: str) -> Iterator[Clause]:
        """Where line breaks were lost, only a capital shows a heading after the diagnosis before it."""
        tokens, cuts, rest = clause.passage.tokens, [0], clause.whole
        while (first := rest.separator()) is not None and (second := (rest := rest.since(first + 1)).separator()):
            between = rest.until(second)
            findings, procedures = between.matches(*FINDINGS), between.matches("procedures")
            if findings and procedures:
                sites = between.since(findings[0].end).until(procedures[-1].start).matches("sites")
                cuts += [site.start for site in sites if text[tokens[site.start].start].isupper()][:1]
        if len(cuts) == 1:
            yield clause
        else:
            yield from (self._roles.match(text, tokens[a:b], clause.section) for a, b in pairwise([*cuts, len(tokens)]))

    def _numbered_runs(self, item: _Item, text: str) -> Iterator[tuple[str, list[Token]]]:
        """A line may hold a whole list: "1) … 2) …"."""
        number, start, tokens = item.number, 0, item.tokens
        for at in range(1, len(tokens) - 1):
            before = tokens[at - 1]
            if at > start and self._roles.is_contrast(tokens[at].word):
                yield number, tokens[start:at]
                number, start = "", at + 1
            elif at > start and before.word in ".;:" and before.end < tokens[at].start:
                found, rest = without_number(tokens[at : at + LONGEST_NUMBER], text, self._roles)
                if found and rest and rest[0].word.isalpha():
                    yield number, tokens[start:at]
                    number, start = found, tokens.index(rest[0], at)
        yield number, tokens[start:]
