"""The codebook's cross-checks that a row's values contradict, and the fields that its values rule out."""

from collections.abc import Mapping
from typing import NamedTuple

from abstractor.codebook.model import Codebook
from abstractor.extraction.suggestion import Row
from abstractor.reasons import Reason


class FailedCheck(NamedTuple):
    reason: Reason
    keys: tuple[str, ...]  # the fields that it compares


def failed_checks(codebook: Codebook, row: Row, decided: Mapping[str, str]) -> list[FailedCheck]:
    """`row` has followed `decided`. A check that merely misses a value contradicts nothing, and is left out."""
    values = {key: decided.get(key, suggestion.value) for key, suggestion in row.suggestions.items()}
    raised = {reason for suggestion in row.suggestions.values() for reason in suggestion.reasons_to_check}
    failed = []
    for check in codebook.checks:
        compared = (*check.expect, *check.ascending)
        if check.failure in raised and all(values.get(key) for key in compared):
            failed.append(
                FailedCheck(check.failure, tuple(filter(values.get, dict.fromkeys((*check.when, *compared)))))
            )
    return failed


def is_ruled_out(codebook: Codebook, key: str, values: Mapping[str, str], passed: tuple[str, ...] = ()) -> bool:
    """Whether a stated value says that the field does not apply. An empty one proves nothing: it may be a miss."""
    return any(
        values[gate] or is_ruled_out(codebook, gate, values, (*passed, key))
        for gate, test in codebook.field(key).only_if.items()
        if gate in values and gate not in passed and not test.passes(values[gate])
    )
