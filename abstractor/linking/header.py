"""What a page says of whose report it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from abstractor.codebook.dates import Order, all_dates, date_readings
from abstractor.codebook.loading import english
from abstractor.linking.wording import Kind, pattern, spelt_out, wording
from abstractor.spans import Doubt, Span

_TITLE_LINES, _HEADER_LINES, _FOOTER_LINES = 12, 24, 4
_LONGEST_LINE = 400  # characters looked at; a text without line ends is one line
_LETTER = re.compile(r"[^\W_]")
_CELL = re.compile(r"[^\s|]+(?: [^\s|]+)*")
# A label may go on in brackets, or after a slash in a second language.
_AFTER_LABEL = re.compile(
    r"(?: ?\([^()]{0,14}\)|\.? ?/ ?[^\W\d]+(?:[ '’][^\W\d]+){0,3}(?= ?:|\s\s| \d|$))?[\s.:#;=_|-]*"
)
_NUMBER = re.compile(
    r"(?:[A-Z]{1,4}[-/]?|[A-Z] )?(?:\d{2,4}(?: \d{2,4})+(?![\w/.:-])|\d[\dA-Z]*(?:[-/.][\dA-Z]+)*)(?![a-z])"
)
_ANY_LABEL = re.compile(r"(?<![\w.])([A-Za-z][A-Za-z.]{0,15}(?: [A-Za-z.]{1,15}){0,2}(?: ?#)?)(?:(?<=#)| *:)[\s:-]*")
_ACCESSION = re.compile(r"(?:[A-Z]{1,4}[-/: ]?)?\d[\dA-Z]*(?:[-/.:,][\dA-Z]+)*(?![a-z])")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[.'’-]|, *| (?! )|(?<= )0(?=\.))*")  # the initial O is often read as 0
_TITLED_NAME = re.compile(r"\s*(?:Mrs?|Ms|Miss)\.? (?=[A-Z])")
_SURNAME_FIRST = re.compile(
    r"\W*([A-Z][A-Z'’-]+(?: [A-Z]+){0,2}, ?[A-Z][A-Za-z]{2,}(?: [A-Z]\.?)?)(?=\s\s|\W*$| ?[(\d])"
)
_BANNER = re.compile(r"(?<!\S)([A-Z][A-Z'’-]+, [A-Z][A-Z '’-]*?) - (\d[\d-]{5,})\s*$")
_DATE_START = re.compile(r"(?i:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?=\d|[A-Za-z]{3,9}\.? ?\d)")
_LONGEST_DATE = len("30th of September, 2024")
_PAGE_NUMBER = re.compile(r"\b(?:page|pg|p)[.:]? ?(\d{1,2})(?: ?(?:of|/) ?(\d{1,2}))?\b(?![.,]\d)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Header:
    """Dates are as written, since the page alone may not settle the order of day and month."""

    record_numbers: tuple[str, ...] = ()  # the hospital's own first
    is_number_unclear: bool = False
    name: str = ""
    birth: str = ""
    accession: str = ""
    date: str = ""  # of the operation
    later_date: str = ""  # of receipt or of the report
    kind: Kind | None = None
    letterhead: str = ""
    page_numbers: tuple[int, ...] = ()
    is_last_page: bool = False
    date_orders: tuple[Order, ...] = ()  # that its dates show
    other_codes: tuple[tuple[str, str], ...] = ()  # labels and numbers, where none is known as the record number

    @property
    def record_number(self) -> str:
        return self.record_numbers[0] if self.record_numbers else ""


class _Line(NamedTuple):
    start: int
    text: str
    gap: str = ""  # what parts a value from its label


def read_headers(text: str, doubts: Sequence[Doubt] = ()) -> tuple[Header, ...]:
    """One for each page; form feeds part them."""
    headers, start = [], 0
    for page in text.split("\f"):
        lines = [
            _Line(start + line.start(), line[0][:_LONGEST_LINE])
            for line in re.finditer(r".+", page)
            if _LETTER.search(line[0])
        ]
        headers.append(_header(page, lines, doubts))
        start += len(page) + 1
    return tuple(headers)


def whole_header(pages: Sequence[Header]) -> Header:
    """Of a report: each fact from the first page that has it."""
    numbered = next((page for page in pages if page.record_numbers), Header())
    others = {
        fact: next((value for page in pages if (value := getattr(page, fact))), "")
        for fact in ("name", "birth", "accession", "date", "later_date", "letterhead")
    }
    return Header(
        numbered.record_numbers,
        numbered.is_number_unclear,
        kind=pages[0].kind if pages else None,
        date_orders=tuple(sorted({order for page in pages for order in page.date_orders})),
        page_numbers=pages[0].page_numbers if pages else (),
        **others,  # type: ignore[arg-type]
    )


def _header(page: str, lines: list[_Line], doubts: Sequence[Doubt]) -> Header:
    words, top = wording(), lines[:_HEADER_LINES]
    edges = top + lines[_HEADER_LINES:][-_FOOTER_LINES:]
    numbers = [found for labels in words.record_numbers for found in islice(_codes(edges, labels, _NUMBER), 1)]
    banner = next(filter(None, (_BANNER.search(line.text) for line in top[:2])), None)
    numbers = numbers or ([(banner[2], Span(top[0].start, top[0].start))] if banner else [])
    kind = _kind(lines[:_TITLE_LINES])
    date, later_date = _first_date(top, *words.operation_dates), _first_date(top, *words.later_dates)
    plain_date = _first_date(top[:_TITLE_LINES], words.plain_dates, starts_cell=True)
    pages = [found for line in lines for found in _page_numbers(line.text)]
    orders = {each[0].order for each in all_dates(page, english().months) if len(each) == 1} - {"plain"}
    return Header(
        tuple(dict.fromkeys(number for number, _ in numbers)),
        any(doubt.span.overlaps(span) for _, span in numbers[:1] for doubt in doubts),
        " ".join(filter(None, (_name(top, words.names), _name(top, words.given_names))))
        or (banner[1] if banner else _unlabelled_name(top)),
        _first_date(top, words.births),
        "" if kind == "operative" else next(_codes(top[:_TITLE_LINES], words.accessions, _ACCESSION, True), [""])[0],
        date or (plain_date if kind == "operative" else ""),
        later_date or plain_date,
        kind,
        next((cell for line in lines[:1] for cell in re.split(r"\s\s+| - ", line.text.strip())), ""),
        tuple(number for number, _ in pages),
        any(number == total for number, total in pages),
        tuple(sorted(orders)),
        () if numbers else tuple(dict.fromkeys(_labelled_codes(top[:_TITLE_LINES]))),
    )


def _values(lines: Sequence[_Line], labels: tuple[str, ...], starts_cell: bool) -> Iterator[_Line]:
    """For each label, the text after it and then the text under it."""
    for index, line in enumerate(lines):
        for label in pattern(labels).finditer(line.text):
            before = line.text[: label.start()]
            gap = _AFTER_LABEL.match(line.text, label.end())
            opens_cell = not before.strip() or before.endswith(("  ", "\t", "| ", "|"))
            if not gap or (starts_cell and not opens_cell and not (":" in gap[0] and re.search(r"\d\W*$", before))):
                continue
            # In prose, "the patient" or "taken" is no label.
            if (label[0][0].isupper() or ":" in gap[0]) and not pattern(wording().earlier).search(before[-12:]):
                yield _Line(line.start + gap.end(), line.text[gap.end() :], gap[0])
                is_whole_cell = opens_cell and (gap.end() == len(line.text) or re.search(r"\s\s|[\t|]", gap[0]))
                if is_whole_cell and index + 1 < len(lines):
                    yield from _under(line, label.start(), lines[index + 1])


def _under(line: _Line, column: int, below: _Line) -> Iterator[_Line]:
    labels, cells = list(_CELL.finditer(line.text)), list(_CELL.finditer(below.text))
    if len(labels) == len(cells) and not re.search(r"\d", line.text):
        cells = [cell for label, cell in zip(labels, cells, strict=True) if label.start() == column]
    else:
        cells = [cell for cell in cells if abs(cell.start() - column) <= 3]
    yield from (_Line(below.start + cell.start(), cell[0]) for cell in cells)


def _codes(
    lines: Sequence[_Line], labels: tuple[str, ...], shape: re.Pattern[str], starts_cell: bool = False
) -> Iterator[tuple[str, Span]]:
    for value in _values(lines, labels, starts_cell):
        code = shape.match(value.text)
        if code and _is_code(code[0]):
            yield code[0], Span(value.start, value.start + code.end())


def _labelled_codes(lines: Sequence[_Line]) -> Iterator[tuple[str, str]]:
    for line in lines:
        for label in _ANY_LABEL.finditer(line.text):
            code = _NUMBER.match(line.text, label.end())
            if code and _is_code(code[0]) and not _readings(line.text[label.end() :][:_LONGEST_DATE].split("  ")[0]):
                yield label[1].strip(), code[0]


def _is_code(text: str) -> bool:
    return sum(map(str.isdigit, text)) >= 4 and not _is_date(text)


def _is_date(code: str) -> bool:
    """12-03-45 is as likely a record number."""
    return bool(re.fullmatch(r"\d\d?/\d\d?/\d+|\d\d?[-.]\d\d?[-.]\d{4}|\d{4}-\d\d-\d\d", code) and _readings(code))


def _first_date(lines: Sequence[_Line], *ranked: tuple[str, ...], starts_cell: bool = False) -> str:
    for labels in ranked:
        for value in _values(lines, labels, starts_cell):
            if start := _DATE_START.match(value.text):
                rest = value.text[start.end() : start.end() + _LONGEST_DATE]
                ends = (word.end() for word in re.finditer(r"\d+", rest))
                if written := next((rest[:end] for end in ends if _readings(rest[:end])), ""):
                    return written
    return ""


def _readings(written: str) -> bool:
    return bool(date_readings(written, english().months))


def _name(lines: Sequence[_Line], labels: tuple[str, ...]) -> str:
    words = wording()
    other_labels = pattern((*words.record_numbers[0], *words.births, *words.names, *words.given_names, "age", "sex"))
    for value in _values(lines[:_TITLE_LINES], labels, starts_cell=True):
        if (name := _NAME.match(value.text)) and name[0][0].isupper():
            text = other_labels.split(name[0])[0]
            if text == name[0] and value.text[name.end() :].lstrip(" ").startswith((":", "#")):
                text = text.rpartition(" ")[0] if text.count(" ") > 1 else ""  # or it is all the next label
            is_heading = " " not in text.strip() and "," not in text and ":" not in value.gap
            if not is_heading and set(text.casefold().split()) - spelt_out(words.not_names):
                return text.strip(" ,")
    return ""


def _unlabelled_name(lines: Sequence[_Line]) -> str:
    """As on a patient's sticker. Mr or Miss may also be the surgeon, unless a record number stands beside it."""
    numbered = [at for at, line in enumerate(lines) if pattern(wording().record_numbers[0]).search(line.text)]
    for at in numbered[:1]:
        if (title := _TITLED_NAME.match(lines[at].text)) and (name := _NAME.match(lines[at].text, title.end())):
            return name[0].strip(" ,")
        names = (
            _SURNAME_FIRST.match(cell) for line in lines[max(at - 1, 1) : at + 2] for cell in line.text.split("  ")
        )
        return next((name[1] for name in names if name), "")
    return ""


def _kind(lines: Sequence[_Line]) -> Kind | None:
    cells = [cell for line in lines for cell in re.split(r"\s\s+|\t|\|| - ", _closed_up(line.text))]
    titles = [cell for cell in cells if not re.search(r"\b[a-z]{4,} [a-z]+ [a-z]|[a-z]\.$", cell)]
    found = [
        (kind != "addendum", index, kind)
        for kind, labels in wording().titles.items()
        for index, title in enumerate(titles)
        if (match := pattern(labels).search(title)) and not match[0].islower() and ":" not in title[: match.start()]
    ]
    return min(found)[2] if found else None


def _closed_up(line: str) -> str:
    """A title can be s p a c e d   o u t."""
    is_spaced = re.fullmatch(r"(?:\s*\S(?!\S)){8,}\s*", line)
    return " ".join(word.replace(" ", "") for word in line.split("  ") if word.strip()) if is_spaced else line.strip()


def _page_numbers(line: str) -> Iterator[tuple[int, int]]:
    if bare := re.fullmatch(r"\s*- ?(\d\d?) ?-\s*", line):
        yield int(bare[1]), 0
    for match in _PAGE_NUMBER.finditer(line):
        ends_cell = not re.match(r" ?\w", line[match.end() :])
        if match[2] or (
            match[0].lower().startswith("page") and ends_cell and not re.search(r"[a-z] $", line[: match.start()])
        ):
            yield int(match[1]), int(match[2] or 0)
