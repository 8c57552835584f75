"""Where one report ends and the next begins, in a file that holds several."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz.fuzz import token_set_ratio

from abstractor.linking.headers import charts
from abstractor.linking.headers.comparing import Sameness, are_near, are_other_patients, days, digits_of, same_person
from abstractor.linking.headers.header import Header, whole_header
from abstractor.linking.headers.wording import pattern, wording
from abstractor.reading.spelling.lexicon import GENERAL

_ALIKE = 70  # per cent


@dataclass(slots=True)
class Part:
    pages: list[int]  # places among the headers, from 0
    header: Header
    is_stray: bool = False  # a loose page of another patient
    is_other: bool = False  # a note, letter or form of a chart
    headers: list[Header] = field(default_factory=list)


def propose_parts(pages: Sequence[Header]) -> list[Part]:
    """Every page, or part of a page, is in exactly one."""
    is_chart = charts.is_chart(pages)
    pages = charts.without_running_numbers(pages) if is_chart else pages
    parts: list[Part] = []
    current: Part | None = None
    for index, page in enumerate(pages):
        is_other = is_chart and _is_other(page, current, parts)
        begins = not current or is_other != current.is_other or _begins(current, page)
        if current and begins and not is_other and _is_stray(current, page, pages[index + 1 : index + 2]):
            parts.append(Part([index], page, is_stray=True, headers=[page]))
            continue
        if begins or not current:
            parts.append(current := Part([], page, is_other=is_other))
        current.pages.append(index)
        current.headers.append(page)
        current.header = whole_header([current.header, page])
    if len(parts) == 1:  # one letter or radiology report is no chart, and may be what the study is about
        parts[0].is_other = False
    return parts


def is_another_patient(one: Header, other: Header) -> bool:
    """Without record numbers to compare, a name counts where it stands in a header."""
    if one.record_numbers and other.record_numbers:
        return are_other_patients(one, other)
    return _have_other_names(one, other)


def is_another_operation(one: Header, other: Header) -> bool:
    if other.kind == "addendum":
        return False
    if one.accession and other.accession and _differ(other.accession, one.accession):
        return True
    return bool(one.date and other.date) and not days(one.date) & days(other.date)


def is_another_attachment(part: Part, page: Header) -> bool:
    """A portfolio's cover sheet stays with its first file."""
    return part.headers[-1].attachment not in (0, page.attachment)


def _is_other(page: Header, current: Part | None, parts: Sequence[Part]) -> bool:
    """Notes have addenda too. One that has a report's accession number is that report's."""
    if page.kind == "addendum" and any(_share_accession(page, part.header) for part in parts if not part.is_other):
        return False
    return charts.is_other(page, current.headers, current.is_other) if current else charts.opens_with_other(page)


def _begins(part: Part, page: Header) -> bool:
    so_far = part.header
    if part.is_other:
        first = part.headers[0]
        is_repeated = (page.title, page.date, page.later_date) == (first.title, first.date, first.later_date)
        return part.headers[-1].is_last_page or (page.kind == "other" and not (page.goes_on or is_repeated))
    if is_another_patient(so_far, page):
        return True
    if page.goes_on and not _contradicts(page, so_far):
        return False
    if is_another_attachment(part, page) and page.kind != "addendum":
        return True
    if page.opens_operation and any(each.opens_operation for each in part.headers):
        return True
    if page.region.page == part.headers[-1].region.page:
        return _begins_further_down(part, page)
    # A small running header is often misread.
    if page.kind and page.accession and so_far.accession and _differ(page.accession, so_far.accession):
        return True
    if page.date and so_far.date and not days(page.date) & days(so_far.date):
        return True
    if page.kind == "addendum":
        return so_far.kind == "operative" and bool(page.accession)
    if _is_another_kind(so_far, page) or (_is_full(page) and _is_full(so_far) and bool(page.kind) != bool(so_far.kind)):
        return True
    if not (page.record_numbers or page.name) and _have_other_letterheads(so_far, page):
        return True
    return _numbers_start_again(part, page) or has_another_code(part, page)


def _begins_further_down(part: Part, page: Header) -> bool:
    """Reports quote the numbers and dates of others, so these count only in a header that has findings under it."""
    so_far = part.header
    if page.kind == "addendum":
        return False
    if page.opens_with_diagnosis and not (says_whose(page) or says_whose(so_far) or page.kind or page.page_numbers):
        return True
    if page.kind and says_whose(page) and page.seems and part.headers[0].seems and not says_whose(so_far):
        return True
    if is_another_operation(so_far, page):
        is_near = are_near(so_far.accession, page.accession) and days(so_far.date) >= days(page.date)
        is_misread = is_near and not page.kind
        return not is_misread and bool(says_whose(page) or page.kind or page.seems or not part.headers[0].kind)
    is_numbered_anew = says_whose(page) and _numbers_start_again(part, page)
    return is_numbered_anew or _is_another_kind(so_far, page) or has_another_code(part, page)


def _is_another_kind(so_far: Header, page: Header) -> bool:
    is_headed = page.record_numbers or page.name or page.date
    kind = so_far.kind or so_far.seems
    return bool(page.kind and kind and is_headed) and page.kind not in (kind, "other")


def _numbers_start_again(part: Part, page: Header) -> bool:
    has_begun = any(1 in earlier.page_numbers for earlier in part.headers)
    opens = page.kind or _is_full(page)
    return bool(opens) and (part.headers[-1].is_last_page or (has_begun and 1 in page.page_numbers))


def has_another_code(part: Part, page: Header) -> bool:
    """Two titled headers with different numbers under a label that is not known."""
    earlier = dict(part.headers[0].other_codes)
    differ = any(label in earlier and not are_near(code, earlier[label]) for label, code in page.other_codes)
    return bool(page.kind and part.header.kind) and differ


def _have_other_names(one: Header, other: Header) -> bool:
    return same_person(one, other) is Sameness.DIFFERENT and all(_could_be_name(each.name) for each in (one, other))


def _could_be_name(name: str) -> bool:
    """A label with a blacked-out name is followed by the report's own words."""
    words = re.findall(r"[^\W\d_]+", name)
    is_clinical = any(len(word) > 6 and word.lower() in GENERAL.targets for word in words)
    is_prose = any((len(word) > 3 and word.islower()) or word.lower() in wording().not_names for word in words)
    return not (is_clinical or is_prose)


def says_whose(header: Header) -> bool:
    return bool(header.record_numbers or (header.name and _could_be_name(header.name)))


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


def _differ(accession: str, other: str) -> bool:
    """An addendum adds a suffix."""
    one, two = sorted(map(digits_of, (accession, other)), key=len)
    return not two.startswith(one)


def _share_accession(one: Header, other: Header) -> bool:
    return bool(one.accession and other.accession) and not _differ(one.accession, other.accession)


def _is_stray(part: Part, page: Header, following: Sequence[Header]) -> bool:
    if part.is_other or page.region.spans or not is_another_patient(part.header, page):
        return False
    if page.goes_on or not (page.kind or page.date or 1 in page.page_numbers):
        return True
    # A whole one-page report can also lie between two pages of another.
    return page.is_last_page and any(each.goes_on and not _begins(part, each) for each in following)
