"""Look-alike characters in stage codes, numbers, units and labels, which context settles."""

import re
from collections.abc import Iterator

from abstractor.reading.spelling.mend import Certainty, Mend
from abstractor.spans import Span

_DIGITS = str.maketrans("OoØelIiSZB", "0000111528")  # never "|", which is a table's rule far more often than a 1
_START, _END = r"(?<![^\W_])", r"(?![^\W_])"


def mend_figures(text: str) -> Iterator[Mend]:
    """Where two overlap, the first is the better."""
    for rule in (_stages, _units, _roman_numerals, _list_letters, _numbers, _labels):
        yield from (mend for mend in rule(text) if mend.text != mend.span.of(text))


_PART = r"(?:T[i1lI]s|(?:[TNM][0-4xXOoØlIi]|(?<=[pPc])[TNM]e)(?:m[i1l]c?|[a-dA-D])?)"
_STAGE_PART = re.compile(r"([TNM])(?:(?<=T)[i1lI]s|(.)(m[i1l])?)")
_NOTE = r"(?: ?\((?:sn|m|f|[i1lI] ?[+-]|mol ?[+-])\))"
_PREFIX = r"(?:[yYr]?[pc]|y|YP|P(?=N[Oe]|[TN][l0-4])|C(?=T[1-4])|(?<=T[1-4] )C(?=NO))"
_STAGE = re.compile(
    rf"{_START}{_PREFIX}?{_PART}(?:{_NOTE}*[ ,;/]{{0,3}}{_PREFIX}?{_PART}){{0,3}}(?:[LVRG][0-3xXO])*{_END}{_NOTE}*"
)
_WORD_FOLLOWS = re.compile(r" +(?!(?:[LVRG][0-3X]|stage|STAGE|Stage|AJCC)\b)[A-Za-z]{2}")


def _stages(text: str) -> Iterator[Mend]:
    for match in _STAGE.finditer(text):
        code = match[0]
        # "NO" and "To" are words, unless they have a stage's prefix or stand beside one of its other parts.
        if _WORD_FOLLOWS.match(text, match.end()):
            code = re.sub(r"[ ,;/]+[TNM][Oo]$", "", code)
        has_company = len(_STAGE_PART.findall(code)) > 1 and re.search(r"\d|Tis|[a-zO][NM]", code)
        if not (has_company or re.match(r"[yYpcrPC]|T[1l]s", code)):
            continue
        mended = _STAGE_PART.sub(_mend_stage_part, code)
        mended = re.sub(r"(?<=\()[1lI](?= ?[+-])", "i", re.sub(r"(?<=[LVRG])O", "0", mended))
        for word in re.finditer(r"[^ ,;/]+", code):
            # A bare I or i may be the start of something else: "pNI" is also perineural invasion.
            certainty = Certainty.NUMBER if re.search(r"[TNM][Iie](?![a-dms])", word[0]) else Certainty.SURE
            span = Span(*word.span()).shifted(match.start())
            yield Mend(span, mended[word.start() : word.end()], certainty)


def _mend_stage_part(part: re.Match[str]) -> str:
    return part[1] + (part[2].translate(_DIGITS) + ("mi" if part[3] else "") if part[2] else "is")


_UNITS = dict.fromkeys(("em", "crn", "ern"), "cm") | dict.fromkeys(("rnm", "mrn", "rnrn"), "mm")
_GUESSED_UNITS = dict.fromkeys(("cin", "cn", "cnt", "cni", "cra", "om", "crm"), "cm") | dict.fromkeys(
    ("mn", "nun", "inm", "mim", "mni", "nmm"), "mm"
)
_ALL_UNITS = _UNITS | _GUESSED_UNITS
_UNIT = re.compile(rf"(?<=[\dOl]) ?({'|'.join(_ALL_UNITS)}|(?<=\.\d )EM){_END}")


def _units(text: str) -> Iterator[Mend]:
    for match in re.finditer(r"\b0(?=['’](?i:clock))", text):
        yield Mend(Span(*match.span()), "o")
    for match in _UNIT.finditer(text):
        if re.search(r"\d[.,]?[Ol]?$", text[max(match.start() - 3, 0) : match.start()]):
            unit = match[1].lower()
            mended = _ALL_UNITS[unit]
            certainty = Certainty.SURE if unit in _UNITS else Certainty.GUESS
            yield Mend(Span(*match.span(1)), mended.upper() if match[1].isupper() else mended, certainty)


_NUMERAL = r"[Il1]{1,3}V?"
_RANKED = re.compile(
    rf"\b(?i:grade|stage|level|type|class)s?:? +{_NUMERAL}[ABC]?(?:(?:[-/]|,? and |, | to | of ){_NUMERAL})*{_END}"
)


def _roman_numerals(text: str) -> Iterator[Mend]:
    for phrase in _RANKED.finditer(text):
        for match in re.finditer(rf"{_START}{_NUMERAL}(?=[ABC]?{_END})", phrase[0]):
            if not match[0].isdigit():
                span = Span(*match.span()).shifted(phrase.start())
                certainty = Certainty.NUMBER if "1" in match[0] or match[0] in ("l", "ll") else Certainty.SURE
                yield Mend(span, re.sub("[l1]", "I", match[0]), certainty)


_FIGURE = r"[\dOolI]"
_DECIMAL = rf"(?:{_FIGURE}{{1,3}}|[SZB])[.,](?:{_FIGURE}{{1,3}}|[SZB])"
_WHOLE = rf"{_FIGURE}{{0,3}}\d{_FIGURE}{{0,3}}|[lO]{{1,3}}"
_SLASHED_ZERO = r"\d{1,3}\.?e|e\.\d{1,3}|e(?! ?x)"
_MEASURE = rf"(?: ?(?:%|(?:[cm]m|CM|MM|cc|m[lL]|{'|'.join(_UNITS)}){_END})| ?[x×] ?{_FIGURE}{{0,3}}[.,]?\d)"
_NUMBER = re.compile(
    rf"(?:{_START}|(?<=\d[x×]))(?<![^\W\d][-/.])(?:"
    rf"(?:{_DECIMAL}|{_WHOLE}|{_SLASHED_ZERO})(?={_MEASURE})"  # l.5 cm, 1O%
    rf"|(?:\d++[OolI]++\d++|\d++O++|\d++\.\d*+[Ol]|[Ol]\.\d++){_END}"  # 2O15, 2.O
    rf"|(?=[Ol/]{{0,4}}\d)[\dOl]{{1,3}}/[\dOl]{{1,3}}{_END}"  # O/3
    r"|(?<=[ (])l(?=\+)|(?<=[: ] )e(?=\n)"
    r")"
)
_SPLIT_DECIMAL = re.compile(rf"(?:(?<=[a-z:] )|(?<=[(<>]))\d{{1,2}}(?: \.|\. | \. )\d(?={_MEASURE})")
_RUN_ON_COUNT = re.compile(rf"{_START}(\d++) ?(of|OF) ?(\d++){_END}")


def _numbers(text: str) -> Iterator[Mend]:
    for match in _SPLIT_DECIMAL.finditer(text):
        yield Mend(Span(*match.span()), match[0].replace(" ", ""), Certainty.GUESS)
    for match in _RUN_ON_COUNT.finditer(text):
        yield Mend(Span(*match.span()), " ".join(match.groups()))
    blocks = {f"{number}O" for number in re.findall(r"\b(\d\d?)[A-NP-W]\b", text)}  # 2O follows 2N
    for match in _NUMBER.finditer(text):
        if match[0] not in blocks or re.compile(_MEASURE).match(text, match.end()):
            yield Mend(Span(*match.span()), match[0].translate(_DIGITS), Certainty.NUMBER)


_ITEM = re.compile(r"^ *(([A-Z\d])(\d{0,2}))[.:)] ", re.MULTILINE)


def _list_letters(text: str) -> Iterator[Mend]:
    """In a lettered list, the 1 between H and J is an I, and the 0 between N and P an O."""
    items = list(_ITEM.finditer(text))
    initials = "".join(item[2] for item in items)
    for letter, pattern in (("I", r"(?<=H)1+(?=J)|(?<=HI)1+(?=J)"), ("O", r"(?<=[NO])0+(?=[OP])")):
        for run in re.finditer(pattern, initials):
            for item in items[run.start() : run.end()]:
                yield Mend(Span(*item.span(1)), letter + item[3], Certainty.GUESS)


_LABEL = re.compile(rf"{_START}([A-Z]{{1,3}})(l\d?|\d[lO]|I(?=-\1?\d)){_END}")
_CHLORIDES = ("HCl", "KCl")


def _labels(text: str) -> Iterator[Mend]:
    """Of blocks and slides. "Al" is a name unless the page has an "A2"."""
    series = set(re.findall(r"\b([A-Z]{1,3})\d\d?\b", text))
    for match in _LABEL.finditer(text):
        letters, figures = match.groups()
        has_sibling = letters in series
        is_no_word = len(letters) > 1 and figures == "l" and match[0] not in _CHLORIDES and letters[-1] not in "IL"
        if has_sibling or is_no_word:
            certainty = Certainty.SURE if has_sibling else Certainty.GUESS
            yield Mend(Span(*match.span()), letters + figures.translate(_DIGITS), certainty)
