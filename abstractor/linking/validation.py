"""The identifiers and dates that a report comes with, checked before they link it to anyone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from abstractor.ids import plain_code
from abstractor.linking.cohort import Member
from abstractor.linking.headers.comparing import days, digits_of
from abstractor.linking.headers.header import whole_header
from abstractor.linking.identifiers import Fault, cause_of, could_round_to, fault_of, unwrapped
from abstractor.linking.model import Answer, Decide, Filed, Patient, Question, Topic, When
from abstractor.linking.operations import spelt

_FEWEST_FOR_ALL = 5  # so many rows that differ show that the column follows another rule
_REMEDY = "Enter the patient, or mend the spreadsheet and import it again."


def sound_members(cohort: Iterable[Member]) -> list[Member]:
    """Of a list that was stored before such cells were refused."""
    return [
        member._replace(record_number=_sound(member.record_number))
        for member in cohort
        if not fault_of(member.study_id)
    ]


def with_sound_ids(report: Filed) -> Filed:
    """Without false identifiers, and with the spreadsheet's record number in place of the header's."""
    header = report.header
    number = _sound(unwrapped(report.given.record_number), is_cell=True)
    if any(map(str.isdigit, number)):  # unlike a study id, no record number is a word
        header = replace(header, record_numbers=(number,), is_number_unclear=False)
    patient = Patient(*map(_sound, report.patient or ()))
    study_id = _sound(unwrapped(report.given.study_id), is_cell=True)
    return replace(report, header=header, study_id=study_id, patient=patient if any(patient) else None)


def _sound(code: str, is_cell: bool = False) -> str:
    return "" if fault_of(code, is_cell) else code


def column_questions(reports: Sequence[Filed]) -> Iterator[Question]:
    """Where a spreadsheet's identifiers contradict the header in the text beside them, or have been spoilt."""
    given = [report for report in reports if any(report.given) and not report.patient]
    at_odds = [report for report in given if _contradicts_header(report)]
    for_all = _answer_for_all(at_odds)
    for report in at_odds:
        printed, own = whole_header(report.pages).record_number, _by_columns(report)
        answers = [Answer(f"The report is right: record {printed}", (Decide(report.id, Patient("", printed)),))]
        if own.record_number:
            answers += [Answer(f"The spreadsheet is right: record {own.record_number}", (Decide(report.id, own),))]
        text = (
            f"{report.name} has the record number {report.given.record_number} in the spreadsheet's column, "
            f"but {printed} in its own header."
        )
        yield Question(Topic.CONFLICT, (report.id,), text, (*answers, *for_all))
    asked = {report.id for report in at_odds}
    for report in given:
        number = report.header.record_number
        if number and report.id not in asked and fault_of(report.given.study_id, is_cell=True) is Fault.ROUNDED:
            by_number = Answer(f"Link it by its record number, {number}", (Decide(report.id, Patient("", number)),))
            yield Question(Topic.FALSE_NUMBER, (report.id,), f"{_causes(report)} {_REMEDY}", (by_number,))


def _contradicts_header(report: Filed) -> bool:
    """Leading zeros or letters that one of the two lacks are no contradiction."""
    printed, number = whole_header(report.pages).record_numbers, unwrapped(report.given.record_number)
    if not (printed and number):
        return False
    if fault := fault_of(number, is_cell=True):
        return fault is Fault.ROUNDED and not any(could_round_to(each, number) for each in printed)
    return not any(_is_form_of(number, each) or _is_form_of(each, number) for each in printed)


def _is_form_of(short: str, full: str) -> bool:
    return digits_of(short) == digits_of(full) and plain_code(full).endswith(plain_code(short).lstrip("0"))


def _by_columns(report: Filed) -> Patient:
    return Patient(report.study_id, _sound(unwrapped(report.given.record_number), is_cell=True))


def _answer_for_all(reports: Sequence[Filed]) -> list[Answer]:
    """Only where it cannot join two patients: each number in the column goes with one in the headers."""
    pairs = {(_by_columns(each).record_number, whole_header(each.pages).record_number) for each in reports}
    columns, printed = ({pair[at] for pair in pairs} - {""} for at in (0, 1))
    if not len(columns) == len(printed) == len(pairs) >= _FEWEST_FOR_ALL:
        return []
    return _for_all(tuple(Decide(report.id, _by_columns(report)) for report in reports))


def _for_all(changes: tuple[Decide, ...]) -> list[Answer]:
    return [Answer(f"The spreadsheet is right in all {len(changes):,} such rows", changes)]


def with_causes(questions: Iterable[Question], reports: Mapping[int, Filed]) -> Iterator[Question]:
    """Says why a report has no patient although something stands in the place of its identifier."""
    for question in questions:
        report = reports[question.reports[0]]
        if question.topic is Topic.NO_PATIENT and (causes := _causes(report)):
            remedy = _REMEDY if any(report.given) else "Enter the patient."
            question = replace(question, topic=Topic.FALSE_NUMBER, text=f"{causes} {remedy}")
        elif question.topic is Topic.NEAR_PATIENT and not report.header.record_numbers:
            question = replace(question, text=f"{question.text} {_causes(report)}".strip())
        yield question


def _causes(report: Filed) -> str:
    printed = next((page.false_number for page in report.pages if page.false_number), "")
    causes = {
        "study id": cause_of(report.given.study_id, is_cell=True),
        "record number": cause_of(report.given.record_number, is_cell=True) or cause_of(printed),
    }
    return " ".join(f"{report.name} has no {what}: {cause}." for what, cause in causes.items() if cause)


def date_questions(reports: Iterable[Filed]) -> Iterator[Question]:
    """Where a spreadsheet's date of operation is not the one in the header beside it."""
    at_odds = [
        (report, printed)
        for report in reports
        if report.given_date
        and not report.when
        and days(printed := whole_header(report.pages).date)
        and days(report.given_date).isdisjoint(days(printed))
    ]
    plain = tuple(
        Decide(each.id, When(min(days(each.given_date)))) for each, _ in at_odds if len(days(each.given_date)) == 1
    )
    for_all = _for_all(plain) if len(plain) == len(at_odds) >= _FEWEST_FOR_ALL else []
    for report, printed in at_odds:
        answers = (
            Answer(f"The {source} is right: {spelt(day)}", (Decide(report.id, When(day)),))
            for source, written in (("report", printed), ("spreadsheet", report.given_date))
            for day in sorted(days(written))
        )
        text = f"{report.name} is dated {report.given_date} in the spreadsheet's column, but {printed} in its header."
        yield Question(Topic.DATE_CONFLICT, (report.id,), text, (*answers, *for_all))
