"""A study's reports to patients and operations, with a question wherever that would take a guess."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from abstractor.codebook.dates import Order
from abstractor.errors import AbstractorError
from abstractor.ids import plain_code
from abstractor.linking.cohort import Member
from abstractor.linking.date_order import settle_orders
from abstractor.linking.duplicates import TextOf, find_addenda, find_copies, find_second_reports
from abstractor.linking.file_names import ID_SOURCE, named_ids
from abstractor.linking.headers.comparing import Sameness, same_person
from abstractor.linking.headers.header import whole_header
from abstractor.linking.identifiers import cause_of
from abstractor.linking.model import Filed, Operation, Patient, Question, Topic, When, describe
from abstractor.linking.operations import find_operations
from abstractor.linking.other_labels import RECORD_LABELS, offer_labels, with_other_labels
from abstractor.linking.patients import find_patients
from abstractor.linking.split_questions import split_questions
from abstractor.linking.validation import column_questions, date_questions, sound_members, with_causes, with_sound_ids

_TOPICS = list(Topic)


class UnclearPatient(AbstractorError):
    pass


@dataclass(slots=True)
class Linking:
    reports: dict[int, Filed]
    patients: dict[int, Patient] = field(default_factory=dict)  # by report
    orders: dict[int, Order] = field(default_factory=dict)  # by report
    operations: list[Operation] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    held_back: dict[int, Question] = field(default_factory=dict)
    kinds_in_use: set[bool] = field(default_factory=set)  # of `Filed.is_operative`
    made_up: set[str] = field(default_factory=set)  # the study ids that the study gave

    @property
    def left_out(self) -> list[tuple[str, str]]:
        """Each report that is in no operation, and why."""
        return sorted(
            (report.name, self.held_back[report.id].topic.value if report.id in self.held_back else "No report type")
            for report in self.reports.values()
            if report.id in self.held_back or not report.codebook
        )

    @property
    def identifiers(self) -> set[str]:
        """The record numbers and names that were seen."""
        seen = {
            each
            for report in self.reports.values()
            for page in (report.header, *report.pages)
            for each in (*page.record_numbers, page.name)
        }
        return (seen | {operation.patient.record_number for operation in self.operations}) - {""}

    def patients_by_id(self) -> dict[str, Patient]:
        """By their study ids in folded case."""
        return {each.patient.study_id.casefold(): each.patient for each in self.operations}

    def patient_meant(self, study_id: str, record_number: str) -> Patient:
        """What to store for a typed study id and record number. A made-up id follows its record number."""
        study_id, record_number = study_id.strip(), record_number.strip()
        for what, code in (("study id", study_id), ("record number", record_number)):
            if cause := cause_of(code):
                raise UnclearPatient(f"{cause}, and is no {what}. Type the real one, or clear it.")
        known = self.patients_by_id()
        patient = known.get(study_id.casefold(), Patient(study_id, record_number))
        if not (study_id or plain_code(record_number)):
            raise UnclearPatient("Enter a study id or a record number.")
        if patient.study_id in self.made_up:
            return Patient("", record_number or patient.record_number)
        owners = (each for each in known.values() if plain_code(each.record_number) == plain_code(record_number))
        owner = next(owners, None) if record_number else None
        if study_id and owner and owner != patient and owner.study_id not in self.made_up:
            raise UnclearPatient(f"That record number is patient {owner.study_id}'s. Change it, or clear it.")
        return Patient(patient.study_id, record_number)

    def contradiction(self, study_id: str, record_number: str, report_ids: Sequence[int]) -> str:
        """What speaks against a typed patient for these reports, in their headers or the patient's."""
        known, typed = self.patients_by_id(), plain_code(record_number)
        owners = (each for each in known.values() if typed and plain_code(each.record_number) == typed)
        patient = known.get(study_id.strip().casefold()) or next(owners, None)
        number = record_number.strip() or (patient.record_number if patient else "")
        others = [
            self.reports[each] for each, own in self.patients.items() if own == patient and each not in report_ids
        ]
        for report in (self.reports[each] for each in report_ids):
            was = self.patients.get(report.id)
            if was and plain_code(was.record_number) == plain_code(number) and patient in (was, None):
                continue  # only the date or the study id changes
            numbers = (*report.header.record_numbers, *whole_header(report.pages).record_numbers)
            if number and numbers and plain_code(number) not in map(plain_code, numbers):
                return f"{report.name} has the record number {numbers[0]}, not {number}."
            for other in others:
                if same_person(report.header, other.header) is Sameness.DIFFERENT:
                    return f"{describe(report)} seems to be of another person than {describe(other)}."
        if patient and patient.record_number and plain_code(patient.record_number) != plain_code(number):
            return f"Patient {patient.study_id} has the record number {patient.record_number}, not {number}."
        return ""

    def lacks(self, operation: Operation) -> list[str]:
        """A study of one kind of report lacks none of the other."""
        kinds = {"operative": True, "pathology": False}
        present = {report.is_operative for report in operation.reports}
        return [name for name, kind in kinds.items() if kind in self.kinds_in_use and kind not in present]

    def ask(self, questions: Iterable[Question]) -> None:
        for question in questions:
            self.questions.append(question)
            self.held_back |= dict.fromkeys(question.reports, question)

    def free(self, reports: Iterable[Filed]) -> list[Filed]:
        return [report for report in reports if report.id not in self.held_back]


def link(reports: Sequence[Filed], cohort: Sequence[Member], settings: Mapping[str, str], text_of: TextOf) -> Linking:
    """Gives each report its patient and operation, or holds it back with a question.

    Two reports with record number 4471203 are one patient's. A third with 4471230 is asked about, not linked.
    """
    cohort = sound_members(cohort)
    taught, numbers = settings.get(RECORD_LABELS, ""), {plain_code(member.record_number) for member in cohort}
    reports = [with_sound_ids(with_other_labels(report, taught, numbers)) for report in reports]
    linking = Linking({report.id: report for report in reports})
    linking.kinds_in_use = {report.is_operative for report in reports if report.codebook}
    linking.ask(split_questions(reports))
    wanted = [report for report in reports if report.codebook or report.patient or report.header.kind == "addendum"]
    linking.ask(find_copies(linking.free(wanted), text_of))
    linking.ask(column_questions(linking.free(wanted)))
    named, questions = named_ids(linking.free(wanted), cohort, settings.get(ID_SOURCE, ""))
    linking.ask(questions)
    linking.patients, questions = find_patients(linking.free(wanted), cohort, named)
    linking.ask(with_causes(offer_labels(questions, linking.reports, taught), linking.reports))

    by_patient: dict[Patient, list[Filed]] = defaultdict(list)
    for report_id, patient in linking.patients.items():
        by_patient[patient].append(linking.reports[report_id])
    for own in by_patient.values():
        linking.ask(find_addenda(own, text_of) if len(own) > 1 else ())

    linking.ask(date_questions(linking.free(wanted)))
    listed: dict[str, set[str]] = defaultdict(set)
    for member in cohort:
        listed[member.study_id].update(member.days if len(member.days) == 1 else ())
    days = {report_id: listed.get(patient.study_id, set()) for report_id, patient in linking.patients.items()}
    linking.orders, questions = settle_orders(linking.free(wanted), days, settings)
    linking.ask(questions)

    met = {patient.study_id for patient in by_patient}
    for member in cohort:
        if member.study_id not in met:
            met.add(member.study_id)
            by_patient[Patient(member.study_id, member.record_number)] = []
    for patient, own in by_patient.items():
        _add_operations(linking, patient, own, listed.get(patient.study_id, set()), text_of)
    linking.questions.sort(key=lambda question: _TOPICS.index(question.topic))
    return linking


def _add_operations(linking: Linking, patient: Patient, own: list[Filed], listed: set[str], text_of: TextOf) -> None:
    typed = [report for report in linking.free(own) if report.codebook]
    operations, questions = find_operations(patient, typed, listed, linking.orders)
    linking.ask(questions)
    whens = [each.when for each in operations]
    for operation in operations:
        linking.ask(find_second_reports(operation, whens, text_of))
        operation.reports = linking.free(operation.reports)
    linking.operations += operations or ([] if own else [Operation(patient, When())])
