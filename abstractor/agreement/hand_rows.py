"""Which reports a row of a spreadsheet is about. A near match is named, and never taken."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from abstractor.agreement.hand_columns import RECORD_NUMBER, REPORT, STUDY_ID
from abstractor.errors import AbstractorError
from abstractor.exchange.operations import OperationRow


class Unmatched(AbstractorError):
    pass


class Target(NamedTuple):
    report_id: int
    name: str
    codebook: str


class RowFinder:
    def __init__(self, reports: Iterable[Target], operations: Sequence[OperationRow]) -> None:
        self._reports = {_plain(report.name): report for report in reports}
        self._patients: dict[str, dict[str, list[OperationRow]]] = {
            key: defaultdict(list) for key in (STUDY_ID, RECORD_NUMBER)
        }
        for row in operations:
            for key, name in ((STUDY_ID, row.study_id), (RECORD_NUMBER, row.record_number)):
                if name:
                    self._patients[key][_plain(name)].append(row)
        known = (*self._reports, *self._patients[STUDY_ID], *self._patients[RECORD_NUMBER])
        self._without_zeros = {name.lstrip("0"): name for name in known}

    def by_name(self, name: str) -> Target:
        stem = _plain(name).removesuffix(PurePosixPath(_plain(name)).suffix)
        is_file_name = PurePosixPath(name.strip()).suffix[1:].isalpha()
        if report := self._reports.get(_plain(name)) or (self._reports.get(stem) if is_file_name else None):
            return report
        raise self._unknown(REPORT, name)

    def by_operation(self, ids: Mapping[str, str], date: str, side: str) -> list[Target]:
        """One report of each type. `ids` holds a study id, a record number or both."""
        patients = []
        for key, name in ids.items():
            if _plain(name) not in self._patients[key]:
                raise self._unknown(key, name)
            patients.append(self._patients[key][_plain(name)])
        rows = [row for row in patients[0] if row in patients[-1]]
        if not rows:
            raise Unmatched("its study id and record number belong to different patients")
        if date and any(row.date for row in rows):
            dates = ", ".join(dict.fromkeys(row.date or "an unknown date" for row in rows))
            if not (rows := [row for row in rows if row.date == date]):
                raise Unmatched(f"this patient has no operation on {date}, but on {dates}")
        on_side = [row for row in rows if side and row.side in (side, "")] or rows
        if len({(row.study_id, row.operation) for row in on_side}) > 1:
            raise Unmatched("this patient has several operations, and no date says which it is")
        targets = {
            Target(record.report_id, record.report, codebook)
            for row in on_side
            for codebook, record in row.records.items()
        }
        if len(targets) > len({target.codebook for target in targets}):
            raise Unmatched("this operation has a report for each side, and no side says which it is")
        return sorted(targets)

    def _unknown(self, what: str, name: str) -> Unmatched:
        near = self._without_zeros.get(_plain(name).lstrip("0"))
        hint = f" (it has “{near}”: were leading zeros lost?)" if near and near != _plain(name) else ""
        return Unmatched(f"the study has no {what} “{name.strip()}”{hint}")


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
