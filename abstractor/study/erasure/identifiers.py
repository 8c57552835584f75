"""An erased patient's names and numbers, in the ways that people write them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from functools import cache
from itertools import permutations
from sqlite3 import Connection

from abstractor.accents import without_accents
from abstractor.ids import plain_code
from abstractor.linking.headers.comparing import days, name_words
from abstractor.linking.headers.header import Header, read_headers
from abstractor.reading.spelling.lexicon import GENERAL
from abstractor.study.erasure.plan import Plan
from abstractor.study.tables import history
from abstractor.study.tables.erasing.erased_pages import other_texts, readings_of
from abstractor.study.tables.erasing.finders import Finder, Identifiers, code_pattern
from abstractor.study.tables.patients import cohort

_LONG_CODE, _SHORT_CODE = 6, 4  # characters; a shorter one stands in other records by chance
_LONG_WORD = 5  # letters, from which a name is known with an initial joined to it
_LETTER = r"[^\W\d_]"
_CAPITAL_WITHIN = r"(?-i:(?<=[a-z])(?=[A-Z]))"
_START, _END = rf"(?:(?<!{_LETTER})|{_CAPITAL_WITHIN})", rf"(?:(?!{_LETTER})|{_CAPITAL_WITHIN})"
_DATE_FORMS = ("%Y%m%d", "%d%m%Y", "%m%d%Y")


def identifiers_of(db: Connection, plan: Plan, reports: Collection[int], pages: Collection[int]) -> Identifiers:
    """From all that is to be erased, which may show a former name or a second number. Not what another patient has."""
    own, strangers = _headers(db, plan, reports, pages)
    others = _others_codes(db, plan, reports, strangers)
    numbers = plan.numbers | {plain_code(each) for header in own for each in header.record_numbers} - others
    printed = {each for header in own for each in (*header.record_numbers, header.accession)}
    printed = {each for each in printed if plain_code(each) not in others - numbers}
    codes = {*numbers, *map(plain_code, printed), *(re.sub(r"^[A-Z0]*(?=\d{5})", "", each) for each in numbers)}
    codes -= others - numbers
    study_id = "" if plan.person.study_id in plan.linking.made_up else plain_code(plan.person.study_id)
    labels = [study_id] if len(study_id) >= (_LONG_CODE if study_id.isdigit() else _SHORT_CODE) else []

    reviewers = history.reviewers(db)
    names, other_names = _names(header.name for header in own), _names([*(each.name for each in strangers), *reviewers])
    other_words = {without_accents(word) for name in other_names for word in name}
    words = {word for name in names for word in name if without_accents(word) not in other_words}
    pairs = _pairs(names) - _pairs(other_names)
    whole_names = [_pair(*pair) for pair in sorted(pairs) if not GENERAL.targets.issuperset(pair)]

    def finder(*patterns: str) -> Finder:
        return Finder([*whole_names, *patterns], (others - numbers) | other_words)

    long_codes = sorted((each for each in codes | printed if len(each) >= _LONG_CODE), key=len, reverse=True)
    anywhere = finder(*(rf"(?<![\d.])0*{re.escape(each)}(?!\d)" for each in long_codes))
    numbered = code_pattern((each for each in codes if len(each) >= _LONG_CODE - 1), padded=True).pattern
    candidates = {word: _word(word) for word in sorted(words) if len(word) > 2}
    unusual = _unusual(db, candidates | {each: code_pattern([each]).pattern for each in labels}, pages, anywhere)
    distinct = [pattern for word, pattern in unusual.items() if not GENERAL.is_listed(word)]
    births = _births(own) - _births(strangers)
    in_paths = code_pattern((each for each in (*codes, *labels, *births) if len(each) >= _SHORT_CODE), padded=True)
    return Identifiers(
        plan.person.study_id,
        frozenset(numbers),
        frozenset(others - numbers),
        anywhere,
        finder(numbered, *distinct),
        finder(numbered, *distinct, *(f"(?-i:(?=[A-Z])){pattern}" for pattern in unusual.values())),
        finder(in_paths.pattern, *map(_word, sorted(words))),
        plan.identifier_pattern,
    )


def _headers(
    db: Connection, plan: Plan, reports: Collection[int], pages: Collection[int]
) -> tuple[list[Header], list[Header]]:
    """The patient's, and everyone else's."""
    own = [header for text in set(readings_of(db, pages)) for header in read_headers(text)]
    strangers: list[Header] = []
    for report in plan.linking.reports.values():
        if report.id in reports:
            own += (report.header, *report.pages)
        else:
            strangers += (header for header in (report.header, *report.pages) if not plan.is_theirs(header))
    return [*plan.headers, *own], strangers


def _others_codes(db: Connection, plan: Plan, reports: Collection[int], strangers: Iterable[Header]) -> set[str]:
    patients = {patient for report_id, patient in plan.linking.patients.items() if report_id not in reports}
    listed_ones = {*patients, *(member[:2] for member in cohort(db))}
    codes = {each for patient in listed_ones if patient[0] != plan.person.study_id for each in patient}
    codes.update(each for header in strangers for each in (*header.record_numbers, header.accession))
    return {*map(plain_code, codes), ""}


def _unusual(db: Connection, patterns: dict[str, str], pages: Collection[int], mention: Finder) -> dict[str, str]:
    """Those that no codebook has, and no page that is not about the patient: not the Brown of "tan-brown"."""
    left = {word: re.compile(pattern, re.IGNORECASE) for word, pattern in patterns.items()}
    for text in other_texts(db, pages):
        if (found := [word for word, pattern in left.items() if pattern.search(text)]) and not mention.finds(text):
            left = {word: pattern for word, pattern in left.items() if word not in found}
    return {word: patterns[word] for word in left}


def _names(written: Iterable[str]) -> set[frozenset[str]]:
    return {name_words(unicodedata.normalize("NFC", name)) for name in written}


def _pairs(names: Iterable[frozenset[str]]) -> set[tuple[str, ...]]:
    return {pair for name in names for pair in permutations(name, 2)}


def _births(headers: Iterable[Header]) -> set[str]:
    born = {date.fromisoformat(day) for header in headers for day in days(header.birth)}
    return {day.strftime(form) for day in born for form in _DATE_FORMS}


def _pair(one: str, other: str) -> str:
    return rf"{_START}{_spelt(one)}[\W_]{{0,3}}{_spelt(other)}{_END}"


def _word(word: str) -> str:
    initial = f"{_LETTER}??" if len(word) >= _LONG_WORD and not GENERAL.is_listed(word) else ""
    return f"{_START}{initial}{_spelt(word)}{initial}{_END}"


def _spelt(word: str) -> str:
    """With or without accents, however a system stores them, and with ue for ü."""
    return "".join(
        rf"[{letter}{bare}{_accented()[bare]}][\u0300-\u036f]*{'e?' * (letter in 'äöü')}"
        for letter in word.replace("ss", "ß")
        for bare in [without_accents(letter)]
    ).replace(r"[ßß][\u0300-\u036f]*", "(?:ß|ss)")


@cache
def _accented() -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str)
    for letter in map(chr, (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))):
        if letter.islower() and without_accents(letter) != letter:
            forms[without_accents(letter)] += letter
    return forms
