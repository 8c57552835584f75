"""What a page says of whose report it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from abstractor.codebook.dates import Order, all_dates, orders_shown
from abstractor.codebook.loading import english
from abstractor.linking.headers.labels import (
    ACCESSION,
    RECORD_NUMBER,
    Line,
    codes,
    first_date,
    labelled_codes,
    second_code,
    values_of,
)
from abstractor.linking.headers.lines import lines_of
from abstractor.linking.headers.names import banner, patient_name
from abstractor.linking.headers.titles import (
    has_title,
    heading_kind,
    is_diagnosis_heading,
    is_opening,
    page_numbers,
    page_title,
)
from abstractor.linking.headers.wording import Kind, wording
from abstractor.linking.identifiers import fault_of
from abstractor.reading.page_parts import Region
from abstractor.spans import Doubt, Span

_TITLE_LINES, _HEADER_LINES, _FOOTER_LINES = 12, 24, 4


@dataclass(frozen=True, slots=True)
class Header:
    """Dates are as written, since the page alone may not settle the order of day and month."""

    record_numbers: tuple[str, ...] = ()  # the hospital's own first
    is_number_unclear: bool = False
    rival_number: str = ""  # beside the first, under the same label
    name: str = ""
    birth: str = ""
    accession: str = ""
    date: str = ""  # of the operation
    later_date: str = ""  # of receipt or of the report
    kind: Kind | None = None  # by its title
    title: str = ""
    seems: Kind | None = None  # by its headings
    opens_operation: bool = False  # it has the heading that an operative report begins with
    opens_with_diagnosis: bool = False  # at most a line stands above that heading
    letterhead: str = ""
    page_numbers: tuple[int, ...] = ()
    is_last_page: bool = False
    date_orders: tuple[Order, ...] = ()  # that its dates show
    other_codes: tuple[tuple[str, str], ...] = ()  # labels and numbers, where none is known as the record number
    false_number: str = ""  # such as NULL, where it has no record number
    attachment: int = 0  # as its page has it
    region: Region = Region(0)  # noqa: RUF009

    @property
    def record_number(self) -> str:
        return self.record_numbers[0] if self.record_numbers else ""

    @property
    def goes_on(self) -> bool:
        return bool(self.page_numbers) and min(self.page_numbers) > 1


def read_headers(text: str, doubts: Sequence[Doubt] = ()) -> tuple[Header, ...]:
    """One for each page; form feeds part them."""
    headers, start = [], 0
    for number, page in enumerate(text.split("\f")):
        headers.append(replace(read_header(page, start, doubts), region=Region(number)))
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
        seems=pages[0].seems if pages else None,
        date_orders=tuple(sorted({order for page in pages for order in page.date_orders})),
        page_numbers=pages[0].page_numbers if pages else (),
        **others,  # type: ignore[arg-type]
    )


def read_header(page: str, start: int = 0, doubts: Sequence[Doubt] = ()) -> Header:
    """`start` is the page's offset in the text that the doubts refer to."""
    lines = lines_of(page, start)
    words, title, top = wording(), lines[:_TITLE_LINES], lines[:_HEADER_LINES]
    edges = top + lines[_HEADER_LINES:][-_FOOTER_LINES:]
    numbers = [found for labels in words.record_numbers for found in islice(codes(edges, labels, RECORD_NUMBER), 1)]
    if not numbers and (unlabelled := banner(top)):
        numbers = [(unlabelled[2], Span(top[0].start, top[:2][-1].start + len(top[:2][-1].text)))]
    numbers = [found for found in numbers if not fault_of(found[0])]
    kind, called = page_title(title)
    seems = "pathology" if kind == "addendum" and has_title(title, "pathology") else heading_kind(lines)
    plain_date = first_date(title, words.plain_dates, starts_cell=True)
    accession = next((code for code, _ in codes(title, words.accessions, ACCESSION, starts_cell=True)), "")
    pages = [found for line in lines for found in page_numbers(line.text)]
    orders = orders_shown(all_dates(page, english().months))
    return Header(
        record_numbers=tuple(dict.fromkeys(number for number, _ in numbers)),
        is_number_unclear=any(doubt.span.overlaps(span) for _, span in numbers[:1] for doubt in doubts),
        rival_number=second_code(top, words.record_numbers[0], RECORD_NUMBER),
        name=patient_name(title),
        birth=first_date(top, words.births),
        accession="" if kind == "operative" else accession,
        date=first_date(top, *words.operation_dates) or (plain_date if kind == "operative" else ""),
        later_date=first_date(top, *words.later_dates) or plain_date,
        kind=kind,
        title=called,
        seems=seems,
        opens_operation=(kind or seems) == "operative" and any(map(is_opening, lines)),
        opens_with_diagnosis=any(map(is_diagnosis_heading, lines[:2])),
        letterhead=re.split(r"\s\s+| - ", lines[0].text.strip())[0] if lines else "",
        page_numbers=tuple(number for number, _ in pages),
        is_last_page=any(number == total for number, total in pages),
        date_orders=tuple(sorted(orders)),
        other_codes=()
        if numbers
        else tuple(dict.fromkeys(each for each in labelled_codes(title) if not fault_of(each[1]))),
        false_number="" if numbers else _false_number(edges),
    )


def _false_number(lines: Sequence[Line]) -> str:
    values = values_of(lines, wording().record_numbers[0], starts_cell=True)
    return next((word for value in values for word in value.text.split()[:1] if fault_of(word)), "")
