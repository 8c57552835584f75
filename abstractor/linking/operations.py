"""One patient's reports, by operation."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import islice

from rapidfuzz.distance import OSA

from abstractor.codebook.dates import Order
from abstractor.linking.date_order import day_of
from abstractor.linking.model import Answer, Decide, Filed, Operation, Patient, Question, Topic, When

_NEAR_DAYS = 7  # a specimen can be booked in after a long weekend
_MOST_COMPARED = 200  # a patient has more only where another number was taken for the record number


def find_operations(
    patient: Patient, reports: Sequence[Filed], listed: set[str], orders: Mapping[int, Order]
) -> tuple[list[Operation], list[Question]]:
    """`listed` holds the days that the cohort list gives this patient."""
    operations = {When(day): Operation(patient, When(day)) for day in listed}
    questions = []
    days = {report.id: day_of(report.header.date, orders.get(report.id)) for report in reports}

    def place(report: Filed, when: When) -> None:
        operations.setdefault(when, Operation(patient, when)).reports.append(report)

    def turn(report: Filed) -> tuple[bool, bool, bool]:
        """The surest go first, since the others are held against them."""
        return not (report.when or days[report.id] in listed), not days[report.id], not report.is_operative

    waiting = sorted(reports, key=turn)
    while waiting:
        # Exact matches come before any proposal, which they may make needless.
        next_ones = waiting[:_MOST_COMPARED]
        report = next((each for each in next_ones if each.when or When(days[each.id]) in operations), waiting[0])
        waiting.remove(report)
        day, later = days[report.id], day_of(report.header.later_date, orders.get(report.id))
        compared = dict(islice(operations.items(), _MOST_COMPARED))
        lacking = [each.when for each in compared.values() if _lacks(each, report)]
        if report.when or (day and When(day) in operations):
            place(report, report.when or When(day))
        elif day and (near := [when for when in lacking if when.date and _are_near(when.date, day)]):
            is_only_listed = not any(operations[when].reports for when in near)
            alike = [each for each in next_ones if is_only_listed and each is not report and days[each.id] == day]
            for each in alike:
                waiting.remove(each)
            questions.append(_ask_if_near([report, *alike], day, [operations[when] for when in near]))
        elif day or not any(when.date for when in operations):
            place(report, When(day))
        elif When(later) in lacking and later:
            place(report, When(later))
        else:
            questions.append(_ask_when(report, later, compared))
    return sorted(operations.values(), key=lambda operation: (not operation.when.date, operation.when)), questions


def spelt(day: str) -> str:
    return f"{int(day[8:])} {date.fromisoformat(day):%b %Y}" if day else "no date"


def another(whens: Sequence[When], day: str) -> When:
    return When(day, max((when.apart + 1 for when in whens if when.date == day), default=0))


def _lacks(operation: Operation, report: Filed) -> bool:
    return all(other.is_operative != report.is_operative for other in operation.reports)


def _are_near(day: str, other: str) -> bool:
    is_swapped = day.split("-") == [other[:4], other[8:], other[5:7]]
    gap = abs((date.fromisoformat(day) - date.fromisoformat(other)).days)
    return gap <= _NEAR_DAYS or is_swapped or OSA.distance(day, other) == 1


def _ask_if_near(reports: Sequence[Filed], day: str, near: Sequence[Operation]) -> Question:
    """The reports are all of one `day`."""
    dated = (
        f"{' and '.join(report.name for report in reports)} {'is' if len(reports) == 1 else 'are'} dated {spelt(day)}"
    )
    nearest = spelt(near[0].when.date)
    if near[0].reports:
        text = f"{dated}, and the operation of {nearest} lacks such a report."
    else:
        text = f"{dated}, but the cohort list has the operation on {nearest}."
    belongs = "It belongs" if len(reports) == 1 else "They belong"
    labels = {each.when: f"{belongs} to the operation of {spelt(each.when.date)}" for each in near}
    labels[When(day)] = f"Another operation, on {spelt(day)}"
    answers = (Answer(label, tuple(Decide(each.id, when) for each in reports)) for when, label in labels.items())
    return Question(Topic.NEAR_OPERATION, tuple(each.id for each in reports), text, tuple(answers), _shown(near[0]))


def _ask_when(report: Filed, later: str, operations: Mapping[When, Operation]) -> Question:
    def unlikeliness(when: When) -> tuple[bool, bool]:
        return bool(later) and when.date > later, not _lacks(operations[when], report)

    whens = sorted(sorted(operations, reverse=True), key=unlikeliness)
    is_likely = later and not any(unlikeliness(whens[0]))
    hint = f" It was received or reported on {spelt(later)}." if later else ""
    return Question(
        Topic.NEAR_OPERATION if is_likely else Topic.NO_DATE,
        (report.id,),
        f"{report.name} gives no date of operation.{hint}",
        (*(_to(report, when) for when in whens[:5]), _to(report, another(whens, ""), "Another operation")),
        _shown(operations[whens[0]]),
    )


def _to(report: Filed, when: When, label: str = "") -> Answer:
    return Answer(label or f"It belongs to the operation of {spelt(when.date)}", (Decide(report.id, when),))


def _shown(operation: Operation) -> tuple[int, ...]:
    return tuple(report.id for report in operation.reports[:1])
