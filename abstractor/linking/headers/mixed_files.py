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
from abstractor.reasons import Reason, Why


def doubt_of_file(headers: Sequence[Header]) -> Reason | None:
    """A reason to check every value."""
    for header in headers:
        if header.rival_number and not any(are_near(header.rival_number, each) for each in header.record_numbers):
            return Why.SIDE_BY_SIDE(header.region.page + 1)
    parts = propose_parts(headers) if len(headers) > 1 else []
    reports = [part for part in parts if not part.is_other]
    pairs = [*pairwise(reports), *((reports[0], each) for each in reports[2:])]
    for first, second in pairs:
        if is_another_patient(first.header, second.header):
            return _says(first, second, is_patient=True)
    if len(reports) < len(parts):
        return Why.CHART()
    for first, second in pairs:
        one, other = first.header, second.header
        shares_page = first.headers[-1].region.page == second.headers[0].region.page
        is_apart = shares_page or is_another_attachment(first, second.headers[0])
        if is_another_operation(one, other) or (is_apart and _kind(first) == _kind(second)):
            return _says(first, second, is_patient=False)
        if has_another_code(first, second.headers[0]) or (shares_page and not says_whose(one)):
            return _says(first, second, is_patient=True)
    return None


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


def _says(first: Part, second: Part, is_patient: bool) -> Reason:
    own, other = (part.headers[0].region.page + 1 for part in (first, second))
    if second.headers[0].region.spans:
        return (Why.OTHER_PATIENT_BEGINS if is_patient else Why.OTHER_OPERATION_BEGINS)(other)
    return (Why.OTHER_PATIENTS_PAGE if is_patient else Why.OTHER_OPERATIONS_PAGE)(other, own)
