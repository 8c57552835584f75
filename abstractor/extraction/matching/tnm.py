"""TNM codes, fused ("ypT2N1aL0") or apart, with their prefixes and suffixes."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache

from abstractor.extraction.matching.tokens import Token
from abstractor.spans import Span

# The common codes. They are read whether or not a codebook lists them, or a chain would break off at one.
_CATEGORY = (
    r"T(?:[\ _]{0,4}|(?<=pT)-)(?:X|0|is|[1-4](?:\ ?\(?mic?\b\)?|mic?|[a-d])?)"
    r"| N(?:[\ _]{0,4}|(?<=pN)-)(?:X|0|[1-3](?:\ ?\(?mic?\b\)?|mic?|[a-c])?)"
    r"| M[\ _]{0,4}(?:X|0|1[a-c]?) | [LVR][0-2X]"
)
_NOTES = r"(?:\s?\(\s?[^()\n/]{1,14}\)){0,3}"
_CODE = re.compile(r"[A-Z][A-Za-z0-9]+")
_FLAGS = re.VERBOSE | re.IGNORECASE
_CLINICAL = re.compile(r"(?:\b(?i:clinical(?: +(?:TNM|M|AJCC|stage|staging|category))*)|\by?c(?:TNM|[TNM]))\)?[: (]*\Z")
_PATIENT = re.compile(r"(?:P[Tt]|pt) +(?:is|IS|\d) +(?i:[a-z]{2}|a )")  # "PT is anxious", "Pt 2 days after"
_LABEL_REACH = 40
_BETWEEN = re.compile(r"(?: ?\(\d\d? ?/ ?\d\d?\))?[\s,;/_]{0,8}")
_NOTE = re.compile(r"\b(?:sn|[fmyr])\b|\b(?:i|mol)\s?[+-]", re.IGNORECASE)


def stages_by_token(text: str, tokens: Iterable[Token], listed: frozenset[str]) -> dict[int, list[tuple[int, str]]]:
    """For the start of each token in which stage codes begin, their ends and spellings."""
    ends = {token.start: token.end for token in tokens}
    starts = sorted(ends)
    found: dict[int, list[tuple[int, str]]] = {}
    for span, code in stage_codes(text, listed):
        at = bisect_right(starts, span.start)
        if at and ends[starts[at - 1]] > span.start:
            found.setdefault(starts[at - 1], []).append((span.end, code))
    return found


def stage_codes(text: str, listed: frozenset[str] = frozenset()) -> Iterator[tuple[Span, str]]:
    """Each code in its standard spelling ("T1mi", "sn", "y"). A clinical stage is never a pathologic one.

    `listed` has the codebook's own codes, such as Ta or T1b1.
    """
    done, spellings = 0, {code.lower(): code for code in listed if _CODE.fullmatch(code)}
    starts, link = _patterns(listed)
    for start in starts.finditer(text):
        if start.start() < done:
            continue
        chain = _chain(link, text, start.start()) or _chain(link, text, start.end())
        if not chain or not _is_stage(chain, text):
            continue
        done = chain[-1].end()
        clinical = bool(_CLINICAL.search(text, max(chain[0].start() - _LABEL_REACH, 0), chain[0].start()))
        for part in chain:
            prefix = part["prefix"].lower()
            clinical = "p" not in prefix and (clinical or "c" in prefix or "clinical" in part["notes"].lower())
            span = Span(part.start(), part.end())
            if _is_perineural(part, chain):
                yield span, "Pn" + part["code"][1].upper()
            elif clinical and part["code"][0] in "Mm":  # a form's pM is often answered so
                yield span, f"{_standard(part['code'])} clinical"
            elif not clinical:
                yield span, spellings.get((code := _standard(part["code"])).lower(), code)
                notes = _NOTE.findall(f"{part['before'] or ''} {part['notes']} {' '.join(prefix)}")
                yield from ((span, "".join(note.lower().split())) for note in notes)


@cache
def _patterns(listed: frozenset[str]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Where a chain of codes may start, and one of its links. Of the listed codes, the longest is tried first."""
    unusual = (c for c in listed if _CODE.fullmatch(c) and not re.fullmatch(f"p?(?:{_CATEGORY})", c, _FLAGS))
    own = "".join(f"{_pattern(code)}|" for code in sorted(unusual, key=lambda code: (-len(code), code)))
    start = (
        r"(?:(?<![\w(])\(|(?<!\w)|(?<=AJCC))(?=(?:\w{1,2}\)\ ?)?(?:y[\ -]p|yp\ |(?-i:c)\ |[yrmacp]{0,4})"
        rf"(?:{own}[TNMLVR][\ _-]{{0,4}}(?:[0-4X]|is)))"
    )
    link = (
        r"(?P<before>\((?:sn|m|y|r)\)\ ?)?(?P<prefix>y[\ -]p|yp\ |(?-i:c)\ (?=M)|[yrmac]{0,3}p?)"
        rf"(?P<code>{own}{_CATEGORY})(?P<notes>{_NOTES})"
    )
    return re.compile(start, _FLAGS), re.compile(link, _FLAGS)


def _pattern(code: str) -> str:
    axis, rest = code[0], code[1:]
    if rest.isalpha():  # "PTA" is a word, unless another category follows
        return rf"{axis}(?:(?-i:{rest})|{rest}(?=[\s,]*p?[NM][0-3X]))"
    return rf"{axis}[\ _]{{0,4}}{rest}"


def _chain(link: re.Pattern[str], text: str, at: int) -> list[re.Match[str]]:
    parts: list[re.Match[str]] = []
    while part := link.match(text, at):
        parts.append(part)
        at = between.end() if (between := _BETWEEN.match(text, part.end())) else part.end()
    # The last code must end its word: "T2 mass" has no M, and "N2O" no N.
    while parts and re.match(r"[^\W_]|\.\d", text[parts[-1].end() : parts[-1].end() + 2]):
        parts.pop()
    return parts


def _is_perineural(part: re.Match[str], chain: list[re.Match[str]]) -> bool:
    """Pn1 is no pN1, unless it stands between T and M or the report has lost its case. Then a second one is."""
    axes = "".join(own["code"][0].upper() for own in chain)
    at = chain.index(part)
    if not re.fullmatch("pn[01x]", part[0], re.IGNORECASE) or part[0][0] != "P":
        return False
    is_as_printed = part[0][1] == "n" and not chain[0][0].startswith("Pt") and axes[at + 1 : at + 2] != "M"
    return is_as_printed or ("N" in axes[:at] and axes[at - 1] in "LV")


def _is_stage(chain: list[re.Match[str]], text: str) -> bool:
    """Alone and without a prefix, "T1" or "N2" is as likely the label of a tissue block."""
    first = chain[0]
    letters = {part["code"][0].upper() for part in chain}
    if len(chain) == 1 and _PATIENT.match(text, first.start()):
        return False
    if "p" in first["prefix"].lower() or ("T" in letters and len(letters) > 1) or letters == {"N", "M"}:
        return True
    return (
        bool(re.fullmatch(r"[TN]\d(?:[a-d]|mic?)|Tis|[NMRL]0|[NM]X", first["code"])) and text[first.end() :][:1] != "="
    )


def _standard(code: str) -> str:
    rest = re.sub(r"[ _()]", "", code[1:].lower()).replace("mic", "mi").replace("x", "X")
    return code[0].upper() + rest
