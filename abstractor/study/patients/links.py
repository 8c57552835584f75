"""A study's patients and operations. They are worked out afresh from its headers, cohort list and people's answers."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

from abstractor.codebook.dates import Order, date_readings, orders_shown
from abstractor.codebook.model import SIDE, SURGERY_DATE, UNKNOWN_SIDE, Codebook
from abstractor.ids import plain_code
from abstractor.linking.cohort import Member, read_cohort
from abstractor.linking.date_order import DATE_ORDER
from abstractor.linking.file_names import ID_SOURCE, IdSource
from abstractor.linking.headers.header import whole_header
from abstractor.linking.link import Linking, link
from abstractor.linking.model import Filed, Patient, When
from abstractor.study.review.field_state import UNSETTLED
from abstractor.study.storage.settings import all_settings, keep_setting
from abstractor.study.study import Study
from abstractor.study.tables import patients
from abstractor.study.tables.caches import headers, progress, search
from abstractor.study.tables.caches.row_values import RowValues
from abstractor.study.tables.reports import listed_ids
from abstractor.tables import load_tables

StoredValues = Mapping[str, tuple[Codebook, list[RowValues]]]


def load_cohort(study: Study, path: Path) -> None:
    """In place of any earlier list."""
    keep_cohort(study, read_cohort(load_tables(path), path.name))


def keep_cohort(study: Study, members: list[Member]) -> None:
    study.database.run(patients.replace_cohort, members)


def cohort(study: Study) -> list[Member]:
    return study.database.run(patients.cohort)


def set_date_order(study: Study, order: Order) -> None:
    """For dates that neither their report nor their hospital's other reports settle."""
    study.database.run(keep_setting, DATE_ORDER, order)


def set_id_source(study: Study, source: IdSource) -> None:
    study.database.run(keep_setting, ID_SOURCE, source)


def stored_values(study: Study) -> StoredValues:
    return {codebook.name: (codebook, study.values(codebook)) for codebook in study.codebooks_in_use()}


def link_study(study: Study, values: StoredValues | None = None) -> Linking:
    """Of the reports that have been analysed. Those whose date order it settles become outdated."""

    def text_of(report_id: int) -> str:
        return study.database.run(search.text_of, report_id)

    reports = list(_filed(study, stored_values(study) if values is None else values))
    settings = study.database.run(all_settings)
    linking = link(reports, cohort(study), settings, text_of)
    with study.database.transaction() as db:
        _make_up_ids(db, linking)
        _keep_orders(db, linking)
    linking.operations.sort(key=lambda each: each.patient.study_id.casefold())
    return linking


def _filed(study: Study, values: StoredValues) -> Iterator[Filed]:
    with study.database.transaction() as db:
        given, worked_on = patients.given_identities(db), progress.worked_on(db)
        decided = patients.link_decisions(db)
    choices: dict[int, dict[str, object]] = defaultdict(dict)
    apart: dict[int, set[int]] = defaultdict(set)
    for report_id, about, choice, corrected_since in decided:
        if about == "apart":
            apart[report_id].add(json.loads(choice))
        elif corrected_since and corrected_since != When(*json.loads(choice)).date:
            choices[report_id].pop(about, None)  # a person's later word on the date counts
        else:
            choices[report_id][about] = json.loads(choice)
    sides, dates = _sides_and_dates(values)
    operative = {name for name, (codebook, _) in values.items() if codebook.is_operative}
    for report_id, name, codebook, path, fingerprint, pages in study.in_turns(headers.stored_headers):
        header = whole_header(pages)
        study_id, number, date = given.get(report_id, ("", "", ""))
        suggested, settled = dates.get(report_id, ("", ""))
        if found := date_readings(date):
            # The spreadsheet's way to write a date need not be the report's.
            shown = tuple(orders_shown([found]))
            header = replace(header, date=date, date_orders=shown, letterhead="the spreadsheet")
        elif not header.date:
            header = replace(header, date=suggested)
        if settled:
            header = replace(header, date=settled)
        patient, when = (choices[report_id].get(about) for about in ("patient", "when"))
        yield Filed(
            report_id,
            name,
            header,
            pages,
            "" if report_id in given else path,
            codebook or "",
            codebook in operative or (header.kind == "operative" and "path" not in (codebook or "")),
            frozenset(sides.get(report_id, ())),
            fingerprint,
            "",
            report_id in worked_on,
            Patient(*patient) if isinstance(patient, list) else None,
            When(*when) if isinstance(when, list) else None,
            frozenset(apart.get(report_id, ())),
            Patient(study_id, number),
            date if found and not settled else "",
        )


def _sides_and_dates(values: StoredValues) -> tuple[dict[int, set[str]], dict[int, tuple[str, str]]]:
    """For each report its known sides, and its date as the machine and as a reviewer has it."""
    sides: dict[int, set[str]] = defaultdict(set)
    dates: dict[int, tuple[str, str]] = {}
    for codebook, rows in values.values():
        columns = {
            field.key: at for at, field in enumerate(codebook.fields) if field.kind == "date" or field.key == SIDE
        }
        for row in rows:
            if SIDE in columns and row.values[columns[SIDE]] not in ("", UNKNOWN_SIDE):
                sides[row.report_id].add(row.values[columns[SIDE]])
            if SURGERY_DATE in columns and (day := row.values[columns[SURGERY_DATE]]):
                status_code = row.status_codes[columns[SURGERY_DATE]]
                suggested, settled = dates.get(row.report_id, ("", ""))
                dates[row.report_id] = (day, settled) if status_code in UNSETTLED else (suggested, day)
    return sides, dates


def _make_up_ids(db: Connection, linking: Linking) -> None:
    """P0001 and so on, for patients that have no study id. Each stays with its record number."""
    numbers = patients.made_numbers(db)
    taken = {
        patient.study_id for patient in (*linking.patients.values(), *(each.patient for each in linking.operations))
    }

    def named(patient: Patient) -> Patient:
        if patient.study_id:
            return patient
        code = plain_code(patient.record_number)
        while code not in numbers or f"P{numbers[code]:04}" in taken:
            numbers[code] = patients.make_number(db, code)
        linking.made_up.add(study_id := f"P{numbers[code]:04}")
        return Patient(study_id, patient.record_number)

    linking.patients = {report_id: named(patient) for report_id, patient in sorted(linking.patients.items())}
    for operation in linking.operations:
        operation.patient = named(operation.patient)


def _keep_orders(db: Connection, linking: Linking) -> None:
    """So that the report's own date field is read the same way."""
    stored = patients.date_orders(db)
    for report_id in listed_ids(db) & linking.reports.keys():
        printed = whole_header(linking.reports[report_id].pages)
        needs_it = not printed.date_orders and len(date_readings(printed.date)) > 1 and linking.reports[report_id].path
        order = linking.orders.get(report_id) if needs_it else None
        if order != stored.get(report_id):
            patients.set_date_order(db, report_id, order)
            progress.outdate_counts(db, [report_id])
