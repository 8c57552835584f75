"""Numbers, lengths, percentages and clock times among a statement's words."""

import re
from collections.abc import Iterator, Sequence

from abstractor.codebook.language import Language
from abstractor.codebook.values import number_value
from abstractor.extraction.matching.matcher import Match, Matcher, longest
from abstractor.extraction.matching.tokens import Token, fold

_ROMAN = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10}
_MOST_DIGITS = 12


class QuantityReader:
    """Matches `number`, `numeral` (also Roman, or fused to a word), `length` in mm, `percent` and `time`.

    `dimensions` and `range` say how a length was written; `denominator` is the 3 of "2 of 3".
    """

    def __init__(self, language: Language) -> None:
        self._number_words = {fold(word): number for word, number in language.numbers.items()}
        self._millimetres = {fold(unit): size for unit, size in language.millimetres.items()}
        self._times = frozenset(map(fold, language.times))
        self._percent = frozenset(map(fold, language.percent))
        self._joins = frozenset({",", *map(fold, language.conjunctions)}) - {"/"}
        self._signs = Matcher()
        for place, signs in (("before", language.signs_before), ("after", language.signs_after)):
            for sign, phrases in signs.items():
                self._signs.add((place, sign), phrases)

    def unit_in(self, words: Sequence[str]) -> float | None:
        return next((self._millimetres[word] for word in words if word in self._millimetres), None)

    def read(self, text: str, tokens: Sequence[Token], words: Sequence[str]) -> list[Match]:
        numerals = list(self.numerals(text, tokens, words))
        if not numerals:
            return []
        signs = longest(self._signs.find(words))
        plain = {match.start: match for match in numerals if match.name == "number"}
        matches: list[Match] = []
        consumed = 0
        for numeral in numerals:
            if numeral.start < consumed:
                continue
            measures = self._measures(numeral, plain, words) if numeral.name == "number" else []
            if measures:
                matches += [_signed(measure, signs, words) for measure in measures]
                if numeral.start - 2 in plain and words[numeral.start - 1] == "/":  # "5/16 cm", or "12/15 mm"
                    matches.append(measures[0]._replace(name="range"))
                consumed = max(measure.end for measure in measures)
                continue
            if numeral.name == "number" and _is_fused(numeral.start, tokens):
                numeral = numeral._replace(name="numeral")
            matches.append(numeral)
            if numeral.name == "number":
                matches += [numeral._replace(name="numeral"), _signed(numeral._replace(name="amount"), signs, words)]
            if numeral.name == "number" and re.fullmatch(r"(19|20)\d\d", numeral.value):
                matches.append(numeral._replace(name="year"))
            if _is_denominator(numeral, numerals, words):
                matches.append(numeral._replace(name="denominator"))
        return matches

    def numerals(self, text: str, tokens: Sequence[Token], words: Sequence[str]) -> Iterator[Match]:
        end = 0
        for at, word in enumerate(words):
            if at < end:
                continue
            end = at + 1
            if word[-1].isdecimal() and len(word) <= _MOST_DIGITS:
                hour, colon, minutes = word.partition(":")
                if not colon or (minutes in ("00", "30") and hour[0] != "0"):  # other times are of the day
                    yield Match("time" if colon else "number", at, end, number_value(float(hour)))
            elif word in self._number_words:
                number, end = self._spelt_number(at, words)
                yield Match("number", at, end, str(number))
            elif word[0] in "ivx" and _ROMAN.fullmatch(written := text[tokens[at].start : tokens[at].end]):
                yield Match("numeral", at, end, str(_roman(written)))

    def _spelt_number(self, at: int, words: Sequence[str]) -> tuple[int, int]:
        number, end = self._number_words[words[at]], at + 1
        after = end + (words[end : end + 1] == ["-"])
        if number >= 20 and after < len(words) and 0 < self._number_words.get(words[after], 0) < 10:
            number, end = number + self._number_words[words[after]], after + 1
        return number, end + 3 * (words[end : end + 3] == ["(", str(number), ")"])

    def _measures(self, first: Match, numbers: dict[int, Match], words: Sequence[str]) -> list[Match]:
        """The lengths or percentage that start here. "4, 10 and 12 mm" shares its unit; "2 x 3 cm" is one length."""
        groups, shapes = [[first]], [""]
        units: dict[Match, float] = {}
        at = first.end
        while at < len(words) and len(groups) < 10:
            number = groups[-1][-1]
            unit_at = at + (words[at] == "-" and at + 1 < len(words))
            if words[at] in self._percent:
                return self._percentage(groups, numbers, words, at)
            if words[unit_at] in self._millimetres:
                units[number] = self._millimetres[words[unit_at]]
                at = unit_at + 1
                if number == first and (rest := self._rest_in_smaller_unit(first, at, numbers, words)):
                    return [
                        Match("length", first.start, at + 2, number_value(float(first.value) * units[first] + rest))
                    ]
                if not (at + 1 in numbers and words[at] in self._times):
                    return list(_lengths(groups, shapes, units, at))
            after = at + 1 + (words[at] == "," and at + 1 < len(words) and words[at + 1] in self._joins)
            if after not in numbers:
                break
            if words[at] in self._times or words[at] in ("-", "to"):
                groups[-1].append(numbers[after])
                shapes[-1] = "dimensions" if words[at] in self._times else "range"
            elif words[at] in self._joins and _may_be_listed(first, words):
                groups.append([numbers[after]])
                shapes.append("")
            else:
                break
            at = numbers[after].end
        if units and len(groups) == 1:
            return list(_lengths(groups, shapes, units, at))
        if shapes == ["dimensions"]:
            return [Match("unitless", first.start, at, number_value(max(float(n.value) for n in groups[0])))]
        return []

    def _rest_in_smaller_unit(self, first: Match, at: int, numbers: dict[int, Match], words: Sequence[str]) -> float:
        """The 5 of "1 cm 5 mm"."""
        is_pair = first.value.isdecimal() and at in numbers and words[at - 1 : at + 2 : 2] == ["cm", "mm"]
        is_distance = words[at + 2 : at + 3] == ["from"]
        return int(words[at]) if is_pair and len(words[at]) == 1 and not is_distance else 0

    def _percentage(
        self, groups: list[list[Match]], numbers: dict[int, Match], words: Sequence[str], at: int
    ) -> list[Match]:
        """A band, such as "81-90%" or "81% to 90%", has the value of its upper end."""
        first, last = groups[0][0], groups[-1][-1]
        if len(groups) > 1 and words[first.start - 1 : first.start] != ["between"]:
            return []
        upper = numbers.get(at + 2) if words[at + 1 : at + 2] in (["-"], ["to"]) else None
        if upper and float(upper.value) > float(last.value) and self._percent.intersection(words[upper.end :][:1]):
            last, at = upper, upper.end
        return [Match(name, first.start, at + 1, last.value) for name in ("percent", "range")[: 1 + (last != first)]]


def _may_be_listed(first: Match, words: Sequence[str]) -> bool:
    """In "grade 2, 15 mm" the 2 is no length: a list of whole numbers has a conjunction before its last item."""
    rest = words[first.end : first.end + 20]
    items = next((i for i, word in enumerate(rest) if word.isalpha()), 0)
    return "." in words[first.start] or (bool(rest) and rest[items] == "and" and (items == 0 or items > 1))


def _lengths(groups: list[list[Match]], shapes: list[str], units: dict[Match, float], end: int) -> Iterator[Match]:
    last_unit = list(units.values())[-1]
    for group, shape in zip(groups, shapes, strict=True):
        size = max(float(number.value) * units.get(number, last_unit) for number in group)
        stop = end if group is groups[-1] else group[-1].end
        yield Match("length", group[0].start, stop, number_value(size))
        if shape:
            yield Match(shape, group[0].start, stop)


def _signed(measure: Match, signs: Sequence[Match], words: Sequence[str]) -> Match:
    """The sign joins the value; its words stay outside the match, so that "within <length>" can match."""
    start = measure.start
    while start and words[start - 1] in (":", "(", ")", "approximately", "about"):
        start -= 3 if words[start - 3 : start : 2] == ["(", ")"] else 1  # past "(mm)"
    for sign in signs:
        place, symbol = sign.name[0], sign.name[1]
        if measure.value and (sign.end == start if place == "before" else sign.start == measure.end):
            return measure._replace(value=symbol + measure.value, captures=(sign,))
    return measure


def _is_fused(at: int, tokens: Sequence[Token]) -> bool:
    """The 2 of "HER2", "HER-2" or "B2" is part of a name."""
    before = at - 1 - (at > 1 and tokens[at - 1].word == "-" and tokens[at - 1].end == tokens[at].start)
    if before < 0 or not tokens[before].word.isalpha() or tokens[before].end != tokens[before + 1].start:
        return False
    return len(tokens[before].word) <= 3 and tokens[before].word != "x"


def _is_denominator(numeral: Match, numerals: Sequence[Match], words: Sequence[str]) -> bool:
    at = numeral.start - 1
    if at < 1 or words[at] not in ("/", "of"):
        return False
    at -= words[at - 1] == "out"
    return words[at - 1] == "(" or any(other.end == at for other in numerals)


def _roman(written: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in written]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
