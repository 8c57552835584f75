"""The lines at which a header begins further down a page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

from abstractor.linking.labels import ACCESSION, RECORD_NUMBER, Line, codes, first_date
from abstractor.linking.likeness import plain_code
from abstractor.linking.lines import lines_of
from abstractor.linking.names import banner, patient_name
from abstractor.linking.titles import has_title, is_prose, page_numbers
from abstractor.linking.wording import first_words, pattern, wording

_MOST_BETWEEN = 4  # lines of one header that say nothing known
_LETTERHEAD_LINES = 6
_WHOSE = frozenset({"number", "name"})
_Facts = dict[str, str]  # by what they are: title, number, name, birth, accession, date


@dataclass(slots=True)
class _Block:
    first: int  # lines
    last: int
    facts: _Facts = field(default_factory=dict)
    last_whose: int = -1  # the last line that says whose it is


def header_starts(page: str) -> list[int]:
    """Offsets, each with findings or another header before it. A repeated or quoted header is among them."""
    lines = lines_of(page)
    starts, floor, seen = [], 0, set()
    for block in _blocks(lines):
        first = _with_letterhead(page, lines, block.first, floor)
        is_below = floor or any(_is_finding(line.text) for line in lines[:first])
        if first and is_below and _is_header(block, seen) and not _is_quoted(lines, block, first):
            starts.append(lines[first].start)
        seen.update(block.facts)
        floor = block.last + 1 if floor or block.facts.keys() != {"title"} else 0
    return starts


def _blocks(lines: Sequence[Line]) -> list[_Block]:
    blocks: list[_Block] = []
    for at in range(len(lines)):
        if not (facts := _facts(lines[at : at + 2])):
            continue
        block = blocks[-1] if blocks else None
        between = lines[block.last + 1 : at] if block else ()
        if not block or len(between) > _MOST_BETWEEN or any(_ends_header(line.text) for line in between):
            blocks.append(block := _Block(at, at))
        elif any(block.facts.get(fact, facts[fact]) != facts[fact] for fact in facts.keys() - {"title", "date"}) or (
            any(_is_finding(line.text) for line in between) and facts.keys() & block.facts.keys()
        ):
            # The lines after a footer that names the last patient are this one's.
            first = block.last_whose + 1 if block.last_whose >= block.first and not between else at
            taken = {fact: value for line in lines[first:at] for fact, value in _facts([line]).items()}
            block.last = min(block.last, first - 1)
            blocks.append(block := _Block(first, at, taken))
        block.facts, block.last = facts | block.facts, at
        block.last_whose = at if facts.keys() & _WHOSE else block.last_whose
    return blocks


@cache
def _openers() -> frozenset[str]:
    words = wording()
    labels = (*words.record_numbers, words.names, words.births, words.accessions, *words.operation_dates)
    return first_words(tuple(chain(*labels, *words.titles.values())))


def _facts(lines: Sequence[Line]) -> _Facts:
    """Of the first line. The second may hold the values under its labels."""
    words, line = wording(), lines[0]
    capitalised = {word.casefold() for word in re.findall(r"\b[A-Z][A-Za-z]*|\b[a-z]+(?=:)", line.text)}
    if _openers().isdisjoint(capitalised) and not banner([line]):
        return {}
    own = lines if len(lines) > 1 and not re.search(r"\d|: *\w", line.text) and ":" not in lines[1].text else [line]
    facts = {
        "title": "title" if has_title([line]) else "",
        "number": _record_number(own),
        "name": patient_name(own),
        "birth": first_date(own, words.births),
        "accession": next((code for code, _ in codes(own, words.accessions, ACCESSION, starts_cell=True)), ""),
        "date": first_date(own, *words.operation_dates, starts_cell=True),
    }
    if own is lines and len(lines) > 1 and _facts(lines[1:]).items() & facts.items():  # they are the next line's own
        return _facts([line])
    return {fact: plain_code(value) for fact, value in facts.items() if value}


def _record_number(lines: Sequence[Line]) -> str:
    """One in a sentence is a relative's or a donor's."""
    labels = wording().record_numbers[0]
    label = pattern(labels).search(lines[0].text)
    if label and not re.search(r"(?<![\w'’-])[a-z]{3,}\W*$", lines[0].text[: label.start()]):
        return next((code for code, _ in codes(lines, labels, RECORD_NUMBER)), "")
    return found[2] if (found := banner(lines[:1])) else ""


def _is_header(block: _Block, seen: set[str]) -> bool:
    """A title is taken too: the header under it may have labels that are not known."""
    return len(block.facts) > 1 or "title" in block.facts or bool(block.facts.keys() & seen - {"birth"})


def _is_quoted(lines: Sequence[Line], block: _Block, first: int) -> bool:
    """Under "Previous specimens", or in a list of them. A quotation does not repeat whose it is."""
    lead_in = " ".join(line.text for line in lines[max(first - 1, 0) : block.first + 1] if not line.text.endswith("."))
    return not block.facts.keys() & _WHOSE and bool(pattern(wording().quoting).search(lead_in))


def _with_letterhead(page: str, lines: Sequence[Line], first: int, floor: int) -> int:
    """Goes up to the hospital's name, or else to the blank line above the header."""
    top = first
    while top > max(floor, first - _LETTERHEAD_LINES) and not _is_last_reports(lines[top - 1].text):
        top -= 1
    names = (*wording().institutions, *chain(*wording().departments.values()))
    named = (
        at
        for at in range(top, first)
        if pattern(names).search(lines[at].text) or plain_code(lines[at].text) == plain_code(lines[0].text)
    )
    first = next(named, first)
    for at in range(first, top - 1, -1):
        if not at or page.count("\n", lines[at - 1].start, lines[at].start) > 1:
            return at
    return first


def _is_last_reports(text: str) -> bool:
    is_footer = pattern(wording().endings).search(text) or any(number == total for number, total in page_numbers(text))
    return bool(is_footer) or _is_finding(text)


def _ends_header(text: str) -> bool:
    headings = tuple(chain(*wording().headings.values(), wording().endings))
    return (is_prose(text) and len(text.split()) > 4) or bool(pattern(headings).match(text.lstrip()))


def _is_finding(text: str) -> bool:
    """Anything but a line of a letterhead."""
    if pattern(wording().header_words).search(text.partition(":")[0]) and not is_prose(text):
        return False
    return is_prose(text) or bool(re.search(r"[^\W\d] ?: *\w|\w{4}\.$", text)) or _ends_header(text)
