"""The layout's lines as clauses whose words have roles. Specimens and lists that run on in one line are parted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from abstractor.codebook.model import Section
from abstractor.extraction.layout.entry import Entry, sentences_of
from abstractor.extraction.layout.lines import Line
from abstractor.extraction.layout.numbering import BULLETS, LONGEST_NUMBER, without_number
from abstractor.extraction.layout.reading_lines import read_lines
from abstractor.extraction.layout.sections import lines_in_sections
from abstractor.extraction.matching.roles import FINDINGS, Clause, RoleMatcher
from abstractor.extraction.matching.tokens import Token
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.spans import Doubt


@dataclass(slots=True)
class _Item:
    tokens: list[Token]
    section: Section
    line: Line
    number: str
    bulleted: bool


class ClauseReader:
    def __init__(self, vocabulary: Vocabulary, roles: RoleMatcher) -> None:
        self._vocabulary = vocabulary
        self._roles = roles

    def read(self, text: str) -> tuple[list[Clause], list[Doubt]]:
        """The doubts are about line ends that were lost."""
        text, lines, doubts = read_lines(text, self._vocabulary, self._roles)
        return [clause for item in self._items(lines, text) for clause in self._clauses(item, text)], doubts

    def _items(self, lines: Sequence[Line], text: str) -> list[_Item]:
        items: list[_Item] = []
        for line, tokens, section in lines_in_sections(lines, text, self._vocabulary):
            number, tokens = without_number(tokens, text, self._roles)
            bulleted = bool(tokens) and tokens[0].word in BULLETS
            tokens = list(dropwhile(lambda token: token.word in BULLETS, tokens))
            above = items[-1].tokens if items and items[-1].section is section and not number else None
            if above == []:  # a number on a line of its own
                above += tokens
            elif above and line.runs_on and not bulleted:
                above[len(above) - (above[-1].word == "-") :] = tokens  # without the hyphen of a divided word
            elif tokens or number:
                items.append(_Item(tokens, section, line, number, bulleted))
        return items

    def _clauses(self, item: _Item, text: str) -> Iterator[Clause]:
        starts_line = True
        for number, tokens in self._numbered_runs(item, text):
            for sentence in sentences_of(Entry([], tokens, 0), text, self._vocabulary.abbreviations):
                for clause in self._unjoined(self._roles.match(text, sentence, item.section), text):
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
