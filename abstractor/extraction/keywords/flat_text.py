"""A report that has lost its line ends, and what each of its words shows of where a line began."""

from collections.abc import Iterator
from itertools import pairwise

from abstractor.extraction.keywords.clause import FINDINGS, Clause, Run, is_separator
from abstractor.extraction.matching.tokens import is_word
from abstractor.extraction.matching.vocabulary import Vocabulary

_LONGEST_ASIDE = 40


class FlatText:
    def __init__(self, clause: Clause, text: str, vocabulary: Vocabulary) -> None:
        self.clause, self.text, self.vocabulary = clause, text, vocabulary
        self.whole = clause.whole
        self.tokens, self.words = clause.passage.tokens, clause.passage.words
        self.printed = [text[token.start : token.end] for token in self.tokens]
        self.gaps = [0, *(_width(text[a.end : b.start]) for a, b in pairwise(self.tokens))]
        self.in_phrase = {at for match in clause.matches for at in range(match.start + 1, match.end)}
        self.in_brackets = set(self._bracketed())
        self.has_capitals = not text.islower()

    def run(self, start: int, end: int) -> Run:
        return Run(self.clause, start, end)

    def _bracketed(self) -> Iterator[int]:
        """A bracket that is never closed holds nothing."""
        opened: list[int] = []
        for at, word in enumerate(self.words):
            if word in ("(", "["):
                opened.append(at)
            elif word in (")", "]") and opened and at - (start := opened.pop()) <= _LONGEST_ASIDE:
                yield from range(start + 1, at + 1)

    def separators(self, run: Run) -> list[int]:
        signs = (at for at in run if at > run.start and is_separator(self.tokens, at))
        return [at for at in signs if at not in self.in_brackets and not self.is_broken(at)]

    def is_capital(self, at: int) -> bool:
        """In text without any, every word may have had one."""
        at += self.words[at] == '"' and at + 1 < len(self.words) and not self.gaps[at + 1]
        return self.printed[at][0].isupper() or (not self.has_capitals and self.words[at].isalpha())

    def is_title(self, at: int) -> bool:
        return len(self.printed[at]) > 1 and self.printed[at].istitle()

    def is_code(self, at: int) -> bool:
        """The "B" of "type B2", or the "II" of "level II"."""
        word = self.words[at]
        return word.isalpha() and (len(word) == 1 or not word.strip("ivx")) and at + 1 not in self.in_phrase

    def is_broken(self, at: int) -> bool:
        """Whether it is the hyphen of a word that was divided at the end of a line."""
        if self.words[at] != "-" or self.gaps[at] or not 0 < at < len(self.words) - 1 or not self.gaps[at + 1]:
            return False
        before, after = self.printed[at - 1], self.printed[at + 1]
        is_whole = self.whole.plays(at - 1, "procedures", "sites", "subsites", *FINDINGS) and before[-1] not in "oO"
        return before.isalpha() and (after.islower() or (before + after).isupper()) and not is_whole

    def stands_out(self, at: int) -> bool:
        """Whether its capital sets it off from the word before."""
        if not self.printed[at][0].isupper():
            return False
        before = self.printed[at - 1]
        return before.islower() or (self.is_title(at) and not self.is_title(at - 1))

    def follows_stop(self, at: int) -> bool:
        is_short = at > 1 and self.words[at - 2] in self.vocabulary.abbreviations
        is_type = is_short and len(self.words[at - 2]) == 1 and self.is_title(at)  # "hepatitis C. Liver"
        return (
            self.words[at - 1] == "." and self.gaps[at] > 0 and (is_type or not is_short) and at not in self.in_phrase
        )

    def may_start_line(self, at: int) -> bool:
        """Whether what stands before it could be the end of one."""
        before = self.words[at - 1]
        if not self.gaps[at] or at in self.in_brackets or self.words[at] in ",:;.)]":
            return False
        if before == ".":
            return self.follows_stop(at)
        is_letter = len(before) == 1 and self.printed[at - 1].isupper()  # "type A"
        return (is_word(before) and (is_letter or before not in self.vocabulary.unfinished)) or before in ")]%+\"'>"


def _width(between: str) -> int:
    spaces = "".join(filter(str.isspace, between))
    return len(spaces) + 3 * spaces.count("\t")
