"""Which pages of a whole chart are notes, letters and forms, and no operative or pathology report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from abstractor.linking.headers.comparing import days
from abstractor.linking.headers.header import Header, whole_header

_REPORTS = "pathology", "operative"
_FEWEST_NUMBERED = 5


def is_chart(pages: Sequence[Header]) -> bool:
    """A research specimen's report may come with one form that says nothing of whose it is."""
    others = [page for page in pages if (page.kind or page.seems) == "other" and not _is_heading(page)]
    return len(pages) > 1 and (len(others) > 1 or any(_has_header(page) or page.seems == "other" for page in others))


def without_running_numbers(pages: Sequence[Header]) -> Sequence[Header]:
    """Numbers that run through the whole chart say nothing of where its documents begin."""
    shifts = Counter(number - page.region.page for page in pages for number in set(page.page_numbers))
    shift, count = next(iter(shifts.most_common(1)), (0, 0))
    kinds = {page.kind for page in pages if shift + page.region.page in page.page_numbers}
    if count < _FEWEST_NUMBERED or "other" not in kinds:
        return pages
    renumbered = []
    for page in pages:
        own = list(page.page_numbers)
        if shift + page.region.page in own:
            own.remove(shift + page.region.page)
        renumbered.append(replace(page, page_numbers=tuple(own), is_last_page=page.is_last_page and bool(own)))
    return renumbered


def opens_with_other(page: Header) -> bool:
    return (page.kind or page.seems) == "other" or not (page.kind or page.accession or page.seems in _REPORTS)


def is_other(page: Header, document: Sequence[Header], is_in_other: bool) -> bool:
    """`document` holds the pages so far of the one before it."""
    last = document[-1]
    if page.goes_on and not last.is_last_page and (min(page.page_numbers) - 1 in last.page_numbers or not page.kind):
        return is_in_other
    if page.region.page == last.region.page and not (_has_header(page) and (page.kind or page.record_numbers)):
        return is_in_other
    if is_in_other:
        return not _opens_report(page, document)
    return _opens_other(page, document)


def _opens_report(page: Header, document: Sequence[Header]) -> bool:
    """A letter quotes the pathology under its title, but not with a header of its own."""
    last = document[-1]
    is_fresh = last.is_last_page or 1 in page.page_numbers
    if page.kind == "addendum":
        return page.seems in _REPORTS
    if page.kind == "other" or (page.seems == "other" and not (page.kind and (page.date or page.accession))):
        return False
    if page.region.page == last.region.page:
        names_patient = bool(page.record_numbers or page.name)
        return bool(page.kind) and (names_patient or not (document[0].record_numbers or document[0].name))
    if page.kind:
        return True
    is_second_page = last.page_numbers or page.record_numbers or page.name  # of a discharge summary, say
    return page.seems in _REPORTS and (is_fresh or bool(page.accession or page.date) or not is_second_page)


def _opens_other(page: Header, document: Sequence[Header]) -> bool:
    if page.kind == "other":
        return not _is_heading(page) or document[-1].is_last_page
    if page.kind:
        is_quoted = page.seems == "other" and page.kind != "addendum" and not (page.date or page.accession)
        return is_quoted and _is_new(page, document)
    if page.seems or page.accession or page.date:
        return page.seems == "other" and (not page.date or _is_new(page, document))
    return _is_new(page, document)


def _is_new(page: Header, document: Sequence[Header]) -> bool:
    whole = whole_header(document)
    own_days = days(whole.date) | days(whole.later_date)
    is_other_day = bool(page.later_date and (page.record_numbers or page.name)) and not days(page.later_date) & own_days
    return document[-1].is_last_page or 1 in page.page_numbers or is_other_day


def _is_heading(page: Header) -> bool:
    """Such as "Laboratory results", at the top of a report's second page."""
    return page.seems in _REPORTS and not _has_header(page)


def _has_header(page: Header) -> bool:
    return bool(page.record_numbers or page.name or page.accession or page.date or page.later_date)
