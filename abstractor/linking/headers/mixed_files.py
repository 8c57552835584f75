"""Why the values of a file that has not been split cannot be trusted, and which of its pages are worth reading."""

from collections.abc import Sequence
from itertools import pairwise

from abstractor.linking.headers.comparing import are_near
from abstractor.linking.headers.header import Header
from abstractor.linking.headers.splitting import (
    Part,
    has_another_code,
    is_another_attachment,
    is_another_operation,
    is_another_patient,
    propose_parts,
    says_whose,
)


def doubt_of_file(headers: Sequence[Header]) -> str:
    """A reason to check every value."""
    for header in headers:
        if header.rival_number and not any(are_near(header.rival_number, each) for each in header.record_numbers):
            return f"Page {header.region.page + 1} seems to hold two patients' reports, side by side."
    parts = propose_parts(headers) if len(headers) > 1 else []
    reports = [part for part in parts if not part.is_other]
    pairs = [*pairwise(reports), *((reports[0], each) for each in reports[2:])]
    for first, second in pairs:
        if is_another_patient(first.header, second.header):
            return _says(first, second, "patient")
    if len(reports) < len(parts):
        return "The file seems to be a chart, with notes or letters that are no operative or pathology report."
    for first, second in pairs:
        one, other = first.header, second.header
        shares_page = first.headers[-1].region.page == second.headers[0].region.page
        is_apart = shares_page or is_another_attachment(first, second.headers[0])
        if is_another_operation(one, other) or (is_apart and _kind(first) == _kind(second)):
            return _says(first, second, "operation")
        if has_another_code(first, second.headers[0]) or (shares_page and not says_whose(one)):
            return _says(first, second, "patient")
    return ""


def unwanted(headers: Sequence[Header], is_operative: bool) -> list[Header]:
    """Of a chart that has reports of the wanted kind, all but those."""
    parts = propose_parts(headers) if len(headers) > 1 else []
    wanted = [part for part in parts if not part.is_other and (_kind(part) == "operative") == is_operative]
    if not wanted or not any(part.is_other for part in parts):
        return []
    kept = {index for part in wanted for index in part.pages}
    return [header for index, header in enumerate(headers) if index not in kept]


def _kind(part: Part) -> str | None:
    return part.header.kind or part.header.seems


def _says(first: Part, second: Part, what: str) -> str:
    own, other = (part.headers[0].region.page + 1 for part in (first, second))
    if second.headers[0].region.spans:
        return f"Another {what}'s report seems to begin on page {other}."
    return f"Page {other} seems to belong to another {what} than page {own}."
