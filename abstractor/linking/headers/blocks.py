"""The lines at which a header begins further down a page."""

import re
from collections import ChainMap
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise

from abstractor.ids import plain_code
from abstractor.linking.headers.labels import ACCESSION, RECORD_NUMBER, Line, codes, first_date
from abstractor.linking.headers.lines import lines_of
from abstractor.linking.headers.names import banner, patient_name
from abstractor.linking.headers.titles import has_title, is_diagnosis_heading, is_opening, is_prose, page_numbers
from abstractor.linking.headers.wording import first_words, pattern, wording

_MOST_BETWEEN = 4  # lines of one header that say nothing known
_LETTERHEAD_LINES = 6
_MOST_UNNAMED = 3  # lines of a letterhead that has no known word
_LONGEST_HEADER = 16  # lines, down to a report's first heading
_NUMBERED = re.compile(r"\W*([^\W\d][^\d]{0,20})(\d[\w-]*)\W*")  # "Subject 12"
_WHOSE = frozenset({"number", "name"})
_Facts = dict[str, str]  # by what they are: title, number, name, birth, accession, date
_Block = dict[int, _Facts]  # by line


def header_starts(page: str) -> list[int]:
    """Offsets, each with findings or another header before it. A repeated header is among them."""
    lines = lines_of(page)
    starts: list[int] = []
    labels: set[str] = set()
    floor, blocks = 0, _blocks(lines)
    for block in blocks:
        top, facts = min(block), _all_facts(block)
        first = _with_letterhead(page, lines, top, floor)
        is_below = floor or any(_is_finding(line.text) for line in lines[:first])
        # A title is enough, since the header under it may have labels that are not known.
        is_header = len(facts) > 1 or "title" in facts or ("birth" not in facts and _label(lines[top]) in labels)
        if first and is_below and is_header and not _is_quoted(lines[max(first - 1, 0) : top + 1], facts):
            starts.append(first)
        labels.update(_label(lines[at]) for at in block)
        floor = max(block) + 1 if floor or facts.keys() != {"title"} else 0
    openings = [at for at, line in enumerate(lines) if is_opening(line)]
    for earlier, at in pairwise(openings):  # dictated notes may have no header at all
        if not any(earlier < start <= at and at - start < _LONGEST_HEADER for start in starts):
            starts.append(at)
    return [lines[at].start for at in sorted(starts or _without_headers(lines))]


def _without_headers(lines: Sequence[Line]) -> Iterator[int]:
    """One report may repeat its diagnosis heading. Another has its own number above it, or answers the labels anew."""
    headings = [at for at, line in enumerate(lines) if is_diagnosis_heading(line)]
    for earlier, at, end in zip(headings, headings[1:], [*headings[2:], len(lines)], strict=False):
        one, other = (_NUMBERED.fullmatch(lines[each - 1].text) if each else None for each in (earlier, at))
        first, second = _answers(lines[earlier:at]), _answers(lines[at:end])
        shared = first.keys() & second.keys()
        if has_title(lines[earlier:at], "addendum"):
            continue
        if one and other and one[1] == other[1] and one[2] != other[2] and not any(page_numbers(other[0])):
            yield at - 1
        elif len(shared) >= max(len(second) / 2, 2) and any(first[label] != second[label] for label in shared):
            yield at


def _answers(lines: Sequence[Line]) -> dict[str, str]:
    """Of findings. A list of the patient's earlier specimens repeats only labels such as "Status"."""
    words = wording()
    others = pattern((*words.header_words, *words.endings, *chain(*words.later_dates)))
    parted = (line.text.partition(":") for line in lines if not others.search(line.text))
    return {plain_code(label): plain_code(answer) for label, _, answer in parted if plain_code(answer)}


def _blocks(lines: Sequence[Line]) -> list[_Block]:
    blocks: list[_Block] = []
    for at in range(len(lines)):
        if not (facts := _facts(lines[at : at + 2])):
            continue
        block = blocks[-1] if blocks else {}
        known, between = _all_facts(block), [line.text for line in lines[max(block, default=0) + 1 : at]]
        repeated = facts.keys() & known.keys()
        is_over = len(between) > _MOST_BETWEEN or any(map(_is_finding if repeated else _ends_header, between))
        if repeated == known.keys() == {"title"}:  # the first may be the last report's closing line
            is_over |= any(map(pattern(wording().institutions).search, between))
        if not block or is_over or len(block) > _LONGEST_HEADER or _is_footer(lines, block):
            blocks.append({})
        elif any(known[fact] != facts[fact] for fact in repeated - {"title", "date"}) or (
            repeated & _WHOSE and "title" in known
        ):
            # The lines after a footer that names the last patient are this one's.
            footer = max((line for line, own in block.items() if own.keys() & _WHOSE), default=at)
            blocks.append({line: block.pop(line) for line in sorted(block) if line > footer})
        blocks[-1][at] = facts
    return blocks


def _all_facts(block: _Block) -> _Facts:
    return dict(ChainMap(*block.values()))


def _is_footer(lines: Sequence[Line], block: _Block) -> bool:
    is_numbered = any(number == total for number, total in page_numbers(lines[max(block)].text))
    return is_numbered and min(block) > _LETTERHEAD_LINES // 2 and "title" not in _all_facts(block)


def _label(line: Line) -> str:
    return plain_code(re.split(r"[:#\d]", line.text)[0])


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
        "title": line.text if has_title([line]) else "",
        "number": _record_number(own),
        "name": patient_name(own),
        "birth": first_date(own, words.births),
        "accession": next((code for code, _ in codes(own, words.accessions, ACCESSION, starts_cell=True)), ""),
        "date": first_date(own, *words.operation_dates, starts_cell=True),
    }
    facts = {fact: plain_code(value) for fact, value in facts.items() if value}
    is_next_lines = len(own) > 1 and facts.items() & _facts(own[1:]).items()
    return _facts([line]) if is_next_lines else facts


def _record_number(lines: Sequence[Line]) -> str:
    """One in a sentence is a relative's or a donor's."""
    labels = wording().record_numbers[0]
    label = pattern(labels).search(lines[0].text)
    if label and not re.search(r"(?<![\w'’-])[a-z]{3,}\W*$", lines[0].text[: label.start()]):
        return next((code for code, _ in codes(lines, labels, RECORD_NUMBER)), "")
    return found[2] if (found := banner(lines[:1])) else ""


def _is_quoted(lead_in: Sequence[Line], facts: _Facts) -> bool:
    """Under "Previous specimens" or the like. A quotation does not repeat whose it is."""
    words = " ".join(line.text for line in lead_in if not line.text.endswith("."))
    return not facts.keys() & _WHOSE and bool(pattern(wording().quoting).search(words))


def _with_letterhead(page: str, lines: Sequence[Line], first: int, floor: int) -> int:
    """Goes up to the hospital's name, or else to the blank line above the header."""
    top = first
    while top > max(floor, first - _LETTERHEAD_LINES) and not _is_last_reports(lines[top - 1].text):
        top -= 1
    for at in range(top, first):
        if pattern(wording().institutions).search(lines[at].text) or lines[at].text.split() == lines[0].text.split():
            return at
    departments = pattern(tuple(chain(*wording().departments.values())))
    first = next((at for at in range(top, first) if departments.search(lines[at].text)), first)
    for at in range(first, max(top, first - _MOST_UNNAMED) - 1, -1):
        if not at or page.count("\n", lines[at - 1].start, lines[at].start) > 1:
            return first if any(pattern(wording().signers).search(line.text) for line in lines[at:first]) else at
    return first


def _is_last_reports(text: str) -> bool:
    is_footer = pattern(wording().endings).search(text) or any(number == total for number, total in page_numbers(text))
    return bool(is_footer) or _is_finding(text)


def _ends_header(text: str) -> bool:
    headings = tuple(chain(*wording().headings.values(), wording().endings))
    return (is_prose(text) and len(text.split()) > 4) or bool(pattern(headings).match(text.lstrip()))


def _is_finding(text: str) -> bool:
    """Anything but a line of a letterhead."""
    if pattern(wording().header_words).search(text.partition(":")[0]) and not (is_prose(text) or _ends_header(text)):
        return False
    return is_prose(text) or bool(re.search(r"[^\W\d]\w* ?: *\w|\w{4}\.$", text)) or _ends_header(text)
