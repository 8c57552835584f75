"""Random studies with misread numbers, missing facts and misfiled reports."""

import random
from dataclasses import replace
from itertools import product

import pytest

from abstractor.linking.cohort import Member
from abstractor.linking.headers.header import Header
from abstractor.linking.link import link
from abstractor.linking.model import Decide, Filed, Patient, When

NAMES = [f"{a}{b}, {b}{a}a" for a, b in product(("Kelm", "Dorv", "Wixt", "Hubb"), ("anson", "erly", "ooth"))]
NAMES = [
    f"{name.split(', ')[0]}, {given}"
    for name, given in zip(
        NAMES, ["Ada", "Bea", "Cora", "Dido", "Eve", "Flo", "Gwen", "Hope", "Ivy", "Joy", "Kit", "Lux"], strict=True
    )
]


def random_study(seed):
    chance = random.Random(seed)
    reports, owners, cohort = [], {}, []
    is_named, is_listed = chance.random() < 0.5, chance.random() < 0.5
    for patient, name in enumerate(chance.sample(NAMES, 8)):
        number = f"00{4400 + patient * chance.choice((1, 13))}{patient}"
        cohort.append(Member(f"S{patient:02}", number))
        for month, is_operative in product(range(1, chance.choice((2, 2, 3))), (True, False)):
            read, filed_as, mishap = number, patient, chance.random()
            if mishap < 0.12:
                at = chance.randrange(len(number))
                read = number[:at] + chance.choice("0123456789") + number[at + 1 :]
            elif mishap < 0.2:
                read = chance.choice(("", number.lstrip("0")))
            elif mishap < 0.24:
                filed_as = chance.randrange(8)
            date = f"2023-{month * 3:02}-{chance.choice((14,) * 9 + (15,))}"
            header = Header(
                (read,) if read else (), name=name, date=date, kind="operative" if is_operative else "pathology"
            )
            report_id = len(reports) + 1
            path = (
                f"S{filed_as:02}-{'op' if is_operative else 'path'}{month}.pdf" if is_named else f"{report_id:04}.pdf"
            )
            reports.append(Filed(report_id, path, header, (header,), path, str(is_operative), is_operative))
            owners[report_id] = patient
    return reports, owners, cohort if is_listed else []


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in range(0, 200, 50)])
def test_two_people_are_never_one_patient_and_every_report_is_placed_or_asked_about(seeds):
    for seed in seeds:
        reports, owners, cohort = random_study(seed)
        linking = link(reports, cohort, {}, str)
        people = {}
        for report_id, patient in linking.patients.items():
            assert people.setdefault(patient, owners[report_id]) == owners[report_id], seed
            assert patient.study_id in ("", f"S{owners[report_id]:02}"), seed
        placed = [report.id for operation in linking.operations for report in operation.reports]
        assert sorted([*placed, *linking.held_back]) == sorted(owners), seed


def test_answering_always_comes_to_an_end():
    for seed in range(60):
        reports, _, cohort = random_study(seed)
        filed, chance = {report.id: report for report in reports}, random.Random(seed)
        for _ in range(3 * len(reports)):
            questions = link(list(filed.values()), cohort, {}, str).questions
            answers = [a for q in questions for a in q.answers if all(isinstance(c, Decide) for c in a.changes)]
            if not answers:
                break
            for report_id, choice in chance.choice(answers).changes:
                report = filed[report_id]
                about = {Patient: "patient", When: "when"}.get(type(choice))
                filed[report_id] = replace(
                    report, **{about: choice} if about else {"kept_apart": report.kept_apart | {choice}}
                )
        else:
            pytest.fail(f"Seed {seed} still asks: {questions[0].text}")
