"""Where one report ends and the next begins, in a file that holds several."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz.fuzz import token_set_ratio

from abstractor.linking.header import Header, whole_header
from abstractor.linking.likeness import are_near, are_other_patients, days, digits_of
from abstractor.linking.wording import pattern, wording

_ALIKE = 70  # per cent


@dataclass(slots=True)
class Part:
    pages: list[int]  # from 0
    header: Header
    is_stray: bool = False  # a loose page of another patient
    headers: list[Header] = field(default_factory=list)


def propose_parts(pages: Sequence[Header]) -> list[Part]:
    """Every page is in exactly one part."""
    parts: list[Part] = []
    current: Part | None = None
    for index, page in enumerate(pages):
        begins = not current or bool(_why_new(current, page))
        if current and begins and _is_stray(current, page, pages[index + 1 : index + 2]):
            parts.append(Part([index], page, is_stray=True))
            continue
        if begins or not current:
            parts.append(current := Part([], page))
        current.pages.append(index)
        current.headers.append(page)
        current.header = whole_header([current.header, page])
    return parts


def doubt_of_patient(pages: Sequence[Header]) -> str:
    """A reason to check every value, where the pages carry different patients' record numbers."""
    numbered = [(number, page) for number, page in enumerate(pages, 1) if page.record_numbers]
    other = next((number for number, page in numbered if are_other_patients(numbered[0][1], page)), None)
    return f"Page {other} seems to belong to another patient than page {numbered[0][0]}." if other else ""


def _why_new(part: Part, page: Header) -> str:
    so_far = part.header
    if are_other_patients(so_far, page):
        return "Another patient"
    if _goes_on(page) and not _contradicts(page, so_far):
        return ""
    if page.accession and so_far.accession and _differ(page.accession, so_far.accession, page):
        return "Another accession number"
    if page.date and so_far.date and not days(page.date) & days(so_far.date):
        return "Another date of operation"
    if page.kind == "addendum":
        return "An addendum to another report" if so_far.kind == "operative" and page.accession else ""
    if page.kind and so_far.kind and page.kind != so_far.kind and (page.record_numbers or page.name or page.date):
        return "Another kind of report"
    if _is_full(page) and _is_full(so_far) and bool(page.kind) != bool(so_far.kind):
        return "Another kind of header"
    if not (page.record_numbers or page.name) and _have_other_letterheads(so_far, page):
        return "Another hospital"
    has_begun = any(1 in earlier.page_numbers for earlier in part.headers)
    opens = page.kind or _is_full(page)
    if opens and (part.headers[-1].is_last_page or (has_begun and 1 in page.page_numbers)):
        return "The page numbers start again"
    return ""


def _have_other_letterheads(one: Header, other: Header) -> bool:
    names = one.letterhead.casefold(), other.letterhead.casefold()
    is_name = not re.search(r"\b[a-z]{4}", other.letterhead)  # and not a sentence that mentions a clinic
    return is_name and all(map(pattern(wording().institutions).search, names)) and token_set_ratio(*names) < _ALIKE


def _is_full(header: Header) -> bool:
    return bool(header.date and (header.record_numbers or header.name))


def _contradicts(page: Header, so_far: Header) -> bool:
    """By more than a misreading of a repeated header could."""
    if not (_is_full(page) and page.kind and so_far.kind) or page.kind == "addendum":
        return False
    is_other_day = so_far.date and not any(
        are_near(one, other) for one in days(page.date) for other in days(so_far.date)
    )
    return bool(is_other_day) or (page.kind != so_far.kind and so_far.kind != "addendum")


def _goes_on(page: Header) -> bool:
    return bool(page.page_numbers) and min(page.page_numbers) > 1


def _differ(accession: str, other: str, page: Header) -> bool:
    """An addendum adds a suffix. A small running header is often misread."""
    one, two = sorted(map(digits_of, (accession, other)), key=len)
    return not two.startswith(one) and bool(page.kind)


def _is_stray(part: Part, page: Header, following: Sequence[Header]) -> bool:
    if not are_other_patients(part.header, page):
        return False
    if _goes_on(page) or not (page.kind or page.date or 1 in page.page_numbers):
        return True
    # A whole one-page report can also lie between two pages of another.
    return page.is_last_page and any(_goes_on(each) and not _why_new(part, each) for each in following)
