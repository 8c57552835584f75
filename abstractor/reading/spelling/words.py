"""Misread, split and joined words. A real word is never touched, and a word that could be either of two is left."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz.distance import Postfix, Prefix

from abstractor.reading.spelling.lexicon import WORD, Lexicon, are_one_word, is_foreign
from abstractor.reading.spelling.mend import Certainty, Mend
from abstractor.spans import Span

# Letters that worn or faxed print turns into each other.
_LIKENESSES = ("ceo", "aeo", "as", "iltfr", "ij", "nuh", "nm", "nr", "hb", "vy", "uv", "gq", "do", "pr")
_BLENDS = (("cl", "d"), ("li", "h"), ("ri", "n"), ("in", "m"), ("ni", "m"), ("ii", "u"), ("ti", "u"), ("tt", "n"))
_SWAPS = {(a, b) for group in (*_LIKENESSES, *_BLENDS) for a in group for b in group if a != b}
_DECISIVE = re.compile("no[nt]?|none|nor|without|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve")
_SHORT_WORD = re.compile("of|to|is|in|or|at|by|on|as|no|the|and|for|was|are|not|has|with")
_ENGLISH_ALONE = frozenset({"the", "and", "with", "for", "are", "not", "no", "to", "at", "from", "by"})
_BEFORE_NAME = r"(?:Dr|DR|Mr|Mrs|Ms|Prof)\b\.?|(?i:(?:name|patient|surgeon|assistant|pathologist|by) ?:|signed(?: by)?)"
_AFTER_NAME = r"M\.? ?D|D\.O|Ph\.?D|FRC\w+|MBBS"
_NAME = re.compile(
    rf"\b(?:{_BEFORE_NAME}) +(?:[A-Z][\w'.,-]*+ ?){{1,4}}|\b(?:[A-Z][\w'.-]*,? ){{1,3}}(?:{_AFTER_NAME})\b"
)
_LONGEST_WORD = 40
_LEAST_ENGLISH = 0.7  # share of a page's words


class WordMender:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._is_real = lru_cache(100_000)(lambda word: word.isdigit() or lexicon.is_real(word.lower()))
        self._mend_word = lru_cache(100_000)(self._find_mend)

    def mend(self, text: str) -> Iterator[Mend]:
        """Where two overlap, the first is the better."""
        tokens = WORD.findall(text)
        strange = {token for token in set(tokens) if len(token) <= _LONGEST_WORD and not self._is_real(token)}
        if not strange:
            return
        # In another language every word is strange, and many are a letter away from English.
        long = [token for token in tokens if len(token) > 3 and token.isalpha()]
        is_english = len(long) < 10 or sum(token not in strange for token in long) > _LEAST_ENGLISH * len(long)
        is_english = is_english and not _has_foreign_grammar(tokens)
        words = list(WORD.finditer(text))
        mends = []
        for index in (index for index, token in enumerate(tokens) if token in strange):
            if joined := is_english and self._join(text, words, index):
                mends.append(joined)
            elif (found := self._mend_word(tokens[index])) and (is_english or not tokens[index].isalpha()):
                mends.append(Mend(Span(*words[index].span()), *found))
        yield from (mend for mend in mends if not _is_in_name(text, mend.span))

    def _join(self, text: str, words: list[re.Match[str]], strange: int) -> Mend | None:
        for first, last in ((-1, 1), (-2, 0), (0, 2), (-1, 0), (0, 1)):
            if strange + first < 0 or strange + last >= len(words):
                continue
            span = Span(words[strange + first].start(), words[strange + last].end())
            parts = span.of(text).split(" ")
            whole = "".join(parts)
            if len(parts) != last - first + 1 or len(whole) < 4 or whole.lower() not in self._lexicon.targets:
                continue
            # "B RIGHT" and "slide s" are labels.
            is_label = all(len(p) == 1 or self._is_real(p) for p in parts) and (len(parts) == 2 or not whole.islower())
            if not is_label and (whole.isupper() or whole[1:].islower()):
                return Mend(span, whole)
        return None

    def _find_mend(self, word: str) -> tuple[str, Certainty] | None:
        if target := self._look_alike(word):
            is_plain = len(word) > 2 and not _DECISIVE.fullmatch(target)
            return _in_case_of(word, target), Certainty.SURE if is_plain else Certainty.GUESS
        if not (word.isascii() and word.isalpha()):
            return None
        is_long = len(word) > (6 if word.istitle() else 4)  # a short word with a capital may be a name
        slips = [target for target in self._lexicon.near(word, 2) if _is_slip(word.lower(), target)] if is_long else []
        if len(slips) == 1 and all(are_one_word(slips[0], target) for target in self._lexicon.near(word, 1)):
            return _in_case_of(word, slips[0]), Certainty.GUESS
        if not slips and (parts := self._split(word)):
            is_decisive = any(_DECISIVE.fullmatch(part.lower()) for part in parts)
            is_everyday = all(self._lexicon.is_plain(part.lower()) for part in parts) and len(parts[0]) > 3
            may_be_name = word[0].isupper() and (is_everyday or parts[1].istitle())
            return " ".join(parts), Certainty.GUESS if is_decisive or may_be_name else Certainty.SURE
        return None

    def _look_alike(self, word: str) -> str | None:
        targets = self._lexicon.shaped_like(word)
        if len(targets) != 1:
            return None
        digits = sum(map(str.isdigit, word))
        if digits:  # not a code, such as B1 or CD10, nor a word with a footnote
            is_word = len(word) > 2 * digits and (
                not word[-1].isdigit() or (len(word) > (2 if word.islower() else 4) and word[-1] in "01")
            )
            is_short_word = (word.islower() or word[0] == "0") and _SHORT_WORD.fullmatch(targets[0])
            return targets[0] if is_word or is_short_word else None
        has_odd_case = re.search(r"[a-z]I|^I[a-z]{3}|[A-Z]l[A-Z]|[A-Z]{2}l|^l[A-Z]{2}", word)
        least = 2 if not word.isascii() else 3 if has_odd_case else 6 if word.istitle() else 5
        return targets[0] if len(word) >= least else None

    def _split(self, word: str) -> tuple[str, str] | None:
        def stands_alone(part: str) -> bool:
            return bool(_SHORT_WORD.fullmatch(part)) or (len(part) > 3 and part in self._lexicon.targets)

        small = word.lower()
        cuts = [
            at
            for at in range(2, len(word) - 1)
            if stands_alone(small[:at]) and stands_alone(small[at:]) and not self._lexicon.is_prefix(small[:at])
        ]
        if len(cuts) != 1 or (word.istitle() and len(word) < 10):  # "Greenfield" and "Milton" are names
            return None
        # "-or", "-on" and "-is" end many words.
        head, tail = word[: cuts[0]], word[cuts[0] :]
        return None if tail.lower() in ("or", "on", "is", "in", "as", "at") else (head, tail)


def _has_foreign_grammar(tokens: list[str]) -> bool:
    """This tells also where the page is short, or a codebook has made its foreign words real."""
    small = [token.lower() for token in tokens]
    return sum(map(is_foreign, small)) > sum(word in _ENGLISH_ALONE for word in small)


def _is_slip(read: str, meant: str) -> bool:
    """OCR swaps like letters, drops any, and adds doubles and thin strokes. Not at the start, where "a" negates."""
    start = Prefix.similarity(read, meant)
    end = Postfix.similarity(read[start:], meant[start:])
    wrong, right = read[start : len(read) - end], meant[start : len(meant) - end]
    if wrong and right:
        return (wrong, right) in _SWAPS
    return start > 0 and (len(right) == 1 or wrong in (read[start - 1], "i", "l", "r"))


def _is_in_name(text: str, span: Span) -> bool:
    nearby = _NAME.finditer(text, max(span.start - 80, 0), span.end + 60)
    return span.of(text)[0].isupper() and any(Span(*name.span()).overlaps(span) for name in nearby)


def _in_case_of(word: str, target: str) -> str:
    telling = [letter for letter in word if letter.isalpha() and letter not in "lI"]
    if (len(telling) > 1 or word[0].isdigit()) and sum(map(str.isupper, telling)) > len(telling) / 2:
        return target.upper()
    is_misread_l = word[0] == "I" and target[0] == "l"
    return target.capitalize() if (word[0].isupper() and not is_misread_l) or word[0] + target[0] == "li" else target
