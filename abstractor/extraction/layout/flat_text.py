"""A report on one line, and the signs of where a line began: a title, a number, a bullet or a run of spaces."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from abstractor.extraction.layout.numbering import BULLETS, LONGEST_NUMBER, NUMBER, ranks, series, without_number
from abstractor.extraction.matching.roles import FINDINGS, RoleMatcher, Run, is_separator
from abstractor.extraction.matching.tokens import Token, is_word

_LONGEST_ASIDE = 40
_NUMBERS_AHEAD = 30


class FlatText:
    def __init__(self, tokens: Sequence[Token], text: str, roles: RoleMatcher) -> None:
        self.text, self.roles, self.vocabulary = text, roles, roles.vocabulary
        self.clause = clause = roles.match(text, tokens, self.vocabulary.opening)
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


@dataclass(slots=True)
class Start:
    at: int
    words_at: int  # after its number, bullet or title
    number: str = ""
    is_bullet: bool = False
    is_title: bool = False
    is_unsure: bool = False


def signed_starts(flat: FlatText) -> list[Start]:
    """In order, from the first word."""
    found: list[Start] = []
    numbers = {start.at: start for start in _listed(flat, list(_numbers(flat)))}
    is_bulleted = False
    for at in range(len(flat.words)):
        if found and at < found[-1].words_at:
            continue
        is_first = not found or at == found[-1].words_at
        start = numbers.get(at) or _title(flat, at, is_first) or _bullet(flat, at, is_bulleted, is_first)
        if start and found and is_first and not found[-1].is_title:
            continue  # "1. Diagnosis:" is one line
        if not start and (not found or (found[-1].is_title if is_first else _is_indented(flat, at))):
            start = Start(at, at, is_unsure=not is_first and _may_be_slip(flat, at))
        if start:
            is_bulleted = start.is_bullet or (is_bulleted and not start.is_title)
            found.append(start)
    return found


def _title(flat: FlatText, at: int, is_first: bool) -> Start | None:
    words = flat.words
    is_framed = words[at] in "[<#(" and at + 1 < len(words) and (is_first or flat.gaps[at] > 0)
    first = next((n for n in range(at, min(at + 3, len(words))) if words[n].isalpha()), at) if is_framed else at
    if not flat.is_capital(first) or not (is_first or flat.may_start_line(at) or flat.gaps[at] > 1):
        return None
    section, end = flat.vocabulary.section_from(words, first)
    if not section or end == len(words) or (at in flat.in_phrase and not flat.stands_out(at)):
        return None
    is_apart = is_first or flat.stands_out(first) or flat.follows_stop(at) or flat.gaps[at] > 1
    is_apart = is_apart or (flat.whole.plays(at - 1, *FINDINGS, "types") and not section.within_forms)
    if is_framed:
        return Start(at, end + 1, is_title=True) if words[end] in "]>#" else None
    if words[end] in ":)":  # but "TUMOR SITE:" is a label
        is_label = section.within_forms and not (is_apart or flat.is_title(at))
        return None if is_label else Start(at, end + 1, is_title=True)
    following = flat.printed[end]
    if words[end] == "(" and is_apart and not section.within_forms and end + 1 in flat.in_brackets:  # its date
        end = next((n for n in range(end + 1, len(words)) if n not in flat.in_brackets), len(words))
        return Start(at, end + (words[end : end + 1] == [":"]), is_title=True)
    if not flat.has_capitals:
        is_numbered = bool(NUMBER.match(flat.text, flat.tokens[end].start))
        return Start(at, end, is_title=True) if is_numbered or (is_apart and end - at > 1) else None
    if not (flat.gaps[end] and (following[0].isupper() or following[0].isdecimal() or following in BULLETS)):
        return None
    if flat.printed[at].isupper():
        is_set_off = not following.isupper() or len(following) == 1 or flat.gaps[end] > 1
        is_title = is_set_off or (not section.within_forms and (is_apart or end - at > 1))
    else:
        is_title = flat.is_title(at) and (is_apart or end - at > 1) and not section.within_forms
    return Start(at, end, is_title=True) if is_title else None


def _numbers(flat: FlatText) -> Iterator[Start]:
    """Whatever looks like one."""
    end = 0
    for at in range(len(flat.words)):
        is_apart = at == 0 or flat.gaps[at] or flat.words[at - 1] in ":;"
        if at >= end and is_apart and at not in flat.in_brackets:
            tokens = flat.tokens[at : at + LONGEST_NUMBER]
            number, rest = without_number(tokens, flat.text, flat.roles)
            if number and rest and (not number[-1].isalnum() or flat.printed[at + len(tokens) - len(rest)].istitle()):
                end = at + len(tokens) - len(rest)
                yield Start(at, end, number)


def _listed(flat: FlatText, numbers: Sequence[Start]) -> Iterator[Start]:
    """Those that open or go on with a list, unlike the last word of "grade 2." or "hepatitis B."."""
    expected: Counter[tuple[str, int]] = Counter()  # a list may stand in one that is numbered alike
    places = [{(series(each.number), rank) for rank in ranks(each.number)} for each in numbers]
    for index, (start, own) in enumerate(zip(numbers, places, strict=True)):
        at, ahead = start.at, places[index + 1 : index + _NUMBERS_AHEAD]
        following = {(kind, rank + 1) for kind, rank in own}
        is_set_off = at == 0 or flat.gaps[at] > 1 or flat.follows_stop(at)
        is_first = any(rank == 1 for _, rank in own)
        if is_set_off or (is_first and flat.words[at - 1] in ":;"):
            counts = True
        elif open_lists := max((expected[place] for place in own), default=0):
            rival = next((each for each in ahead if any(kind == other for kind, _ in each for other, _ in own)), None)
            counts = open_lists > 1 or not (rival and rival & own and _may_end_phrase(start))
            start.is_unsure = at in flat.in_phrase and not flat.whole.plays(at - 2, "grades")
        else:
            is_followed = any(each & following for each in ahead)
            is_plain = not _may_end_phrase(start)
            counts = (is_first and is_followed and at not in flat.in_phrase) or (is_plain and (is_first or is_followed))
        if counts:
            expected = expected - Counter(own) + Counter(following)
            yield start


def _may_end_phrase(start: Start) -> bool:
    return start.number[0] in "#([" or start.number[-1] != ")"


def _bullet(flat: FlatText, at: int, is_bulleted: bool, is_first: bool) -> Start | None:
    words = flat.words
    if words[at] not in BULLETS or words[at] in ".>+" or at in flat.in_brackets or not (is_first or flat.gaps[at]):
        return None
    end = next((n for n in range(at, len(words)) if words[n] != words[at]), None)
    if end is None or (words[at - 1].isdecimal() and words[end].isdecimal()):
        return None
    is_set_off = is_first or words[at] != "-" or words[at - 1] in ":;." or flat.gaps[at] > 1
    before = flat.run(max(at - 2, 0), at)
    ends_finding = flat.is_capital(end) and before.has(*FINDINGS, "types", "grades") and not before.has("targets")
    goes_on = is_bulleted and not before.has("procedures")
    return Start(at, end, is_bullet=True) if is_set_off or goes_on or ends_finding else None


def _is_indented(flat: FlatText, at: int) -> bool:
    """A wrapped line is left with the one above."""
    if flat.gaps[at] < 2 or not (flat.may_start_line(at) or flat.words[at - 1] in ":;"):
        return False
    return not flat.printed[at].islower() or flat.is_capital(at) or flat.whole.plays(at, "secondary")


def _may_be_slip(flat: FlatText, at: int) -> bool:
    """Two spaces between words that are written alike."""
    return flat.gaps[at] == 2 and flat.words[at - 1].isalpha() and flat.words[at].isalpha() and not flat.is_title(at)
