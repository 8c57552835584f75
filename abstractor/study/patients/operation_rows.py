"""The study's rows, joined by patient, operation and side."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count
from sqlite3 import Connection

from abstractor.codebook.model import SIDE, UNKNOWN_SIDE, Codebook
from abstractor.exchange.operations import OperationRow, Operations
from abstractor.exchange.records import Cell, Record, Status
from abstractor.linking.link import Linking
from abstractor.linking.model import Operation
from abstractor.study.batches import Watcher, bring_up_to_date
from abstractor.study.patients.links import StoredValues, link_study, stored_values
from abstractor.study.review.field_state import STATUSES, StatusCode
from abstractor.study.study import Study
from abstractor.study.tables import patients
from abstractor.study.tables.caches.row_values import RowValues, hidden_decisions
from abstractor.study.tables.history import Verdict

_Decided = Mapping[tuple[int, str], tuple[str, str | None]]  # by row and field: the verdict, and why it is empty
_Joined = tuple[Operation, int, str, dict[str, Record]]
_HIDING = StatusCode.SECOND_LOOK + StatusCode.POSTPONED
_PLAIN = {
    status_code.value: Status[status_code.name]
    for status_code in StatusCode
    if status_code not in _HIDING + StatusCode.LEFT_EMPTY
}


def current_links(study: Study, watcher: Watcher) -> tuple[Linking, StoredValues] | None:
    """With every report up to date. None if it was cancelled."""
    while True:
        bring_up_to_date(study, watcher)
        if watcher.cancel.is_set():
            return None
        values = stored_values(study)
        linking = link_study(study, values)
        if not study.outdated_reports():
            return linking, values


def gather_operations(study: Study, watcher: Watcher) -> Operations | None:
    """From the stored values, without opening a report. None if it was cancelled."""
    if not (current := current_links(study, watcher)):
        return None
    linking, values = current
    decided = dict(study.in_turns(_unusual_decisions))
    records: dict[int, list[Record]] = defaultdict(list)
    for codebook, rows in values.values():
        for row in rows:
            records[row.report_id].append(_record(codebook, row, decided))
    numbers: Counter[str] = Counter()
    joined: list[_Joined] = []
    for operation in linking.operations:
        numbers[operation.patient.study_id] += bool(operation.reports)
        joined += ((operation, numbers[operation.patient.study_id], *each) for each in _by_side(operation, records))
    with study.database.transaction() as db:
        instances = patients.instances(
            db, [(each.patient.study_id, [record.row_id for record in own.values()]) for each, _, _, own in joined]
        )
    return Operations(
        [codebook for codebook, _ in values.values()],
        [
            OperationRow(*operation.patient, operation.when.date, number, side, instance, own)
            for (operation, number, side, own), instance in zip(joined, instances, strict=True)
        ],
        linking.left_out,
        frozenset(linking.made_up),
    )


def _unusual_decisions(db: Connection, report_ids: range) -> Iterator[tuple[tuple[int, str], tuple[str, str | None]]]:
    """Of the reports in which a status code does not say all: it hides a decision, or the reason for an empty value."""
    found = hidden_decisions(db, report_ids, _HIDING, StatusCode.LEFT_EMPTY)
    return (((row_id, key), (verdict, reason)) for row_id, key, verdict, reason in found)


def _record(codebook: Codebook, row: RowValues, decided: _Decided) -> Record:
    cells = {}
    for field, value, status_code in zip(codebook.fields, row.values, row.status_codes, strict=True):
        if status_code in _PLAIN:
            cells[field.key] = _cell(value, _PLAIN[status_code])
        elif decision := decided.get((row.row_id, field.key)):
            cells[field.key] = _cell(value, STATUSES[Verdict(decision[0])], decision[1] or "", status_code in _HIDING)
        else:
            cells[field.key] = _cell(value, Status.MARKED)
    return Record(row.report, cells, row.report_id, row.row_id)


@lru_cache(maxsize=20_000)
def _cell(value: str, status: Status, empty_reason: str = "", needs_second_look: bool = False) -> Cell:
    return Cell(value, status, empty_reason=empty_reason, needs_second_look=needs_second_look)


def _by_side(operation: Operation, records: Mapping[int, list[Record]]) -> Iterator[tuple[str, dict[str, Record]]]:
    """A report that names no side is of the side that the other names, if that is just one."""
    known = operation.sides(True) | operation.sides(False)
    rows: dict[tuple[str, int], dict[str, Record]] = defaultdict(dict)
    for report in operation.reports:
        own = records.get(report.id, [])
        for record in own:
            side = record.cells[SIDE].value if SIDE in record.cells else ""
            if side in ("", UNKNOWN_SIDE) and len(known) == len(own) == 1:
                (side,) = known
            free = next(at for at in count() if report.codebook not in rows[side, at])  # specimens follow each other
            rows[side, free][report.codebook] = record
    return ((side, rows[side, at]) for side, at in sorted(rows))
