"""The patients found so far, and which of them a report is near to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from abstractor.ids import plain_code
from abstractor.linking.headers.comparing import Sameness, are_near, digits_of, name_words, same_person
from abstractor.linking.headers.header import Header
from abstractor.linking.model import Filed, Patient

MOST_COMPARED = 30
_MOST_PROPOSED = 3


class PatientIndex:
    def __init__(self) -> None:
        self.by_number: dict[str, Patient] = {}  # by its plain code
        self.reports: dict[Patient, list[Filed]] = defaultdict(list)
        self._neighbours: dict[object, dict[Patient, None]] = defaultdict(dict)

    def add(self, patient: Patient, report: Filed) -> None:
        self.reports[patient].append(report)
        for number in () if report.header.is_number_unclear and patient.study_id else report.header.record_numbers:
            self.add_number(patient, number)
        self.add_number(patient, patient.record_number)
        for key in _name_keys(report.header):
            self._neighbours[key][patient] = None

    def add_number(self, patient: Patient, number: str) -> None:
        if number and plain_code(number) not in self.by_number:
            self.by_number[plain_code(number)] = patient
            for key in _number_keys(number):
                self._neighbours[key][patient] = None

    def alike(self, reports: Sequence[Filed], has_list: bool) -> list[Patient]:
        """The known patients that these reports may belong to, the likeliest first."""
        header = max(reports, key=lambda report: len(report.header.name)).header
        keys = (*_number_keys(header.record_number), *_name_keys(header))
        ranked = []
        for patient in {each: None for key in keys for each in islice(self._neighbours.get(key, ()), MOST_COMPARED)}:
            others = self.reports.get(patient, [])[:MOST_COMPARED]
            if header.record_number and others and all(other.patient for other in others):
                continue  # a person has set this patient apart
            sameness = max((same_person(header, other.header) for other in others), default=Sameness.UNKNOWN)
            numbers = header.record_number, patient.record_number
            is_near = all(numbers) and are_near(*numbers)
            is_exact = is_near and digits_of(numbers[0]) == digits_of(numbers[1])
            # Numbers are issued in order, so a near one alone means little.
            is_supported = is_exact or header.is_number_unclear or has_list or _complete(reports, others)
            if sameness is Sameness.SAME or (is_near and sameness is Sameness.UNKNOWN and is_supported):
                ranked.append((-is_exact, -sameness, -is_near, patient))
        return [patient for *_, patient in sorted(ranked)[:_MOST_PROPOSED]]

    def name(self, patient: Patient) -> str:
        name = next((report.header.name for report in self.reports.get(patient, ()) if report.header.name), "")
        number = f"record {patient.record_number}" if patient.record_number else ""
        return ", ".join(filter(None, (patient.study_id, name, number)))


def _complete(reports: Sequence[Filed], others: Sequence[Filed]) -> bool:
    """Whether they look like the two halves of one operation."""
    dates = {(report.header.date, not report.is_operative) for report in reports if report.header.date}
    return any((other.header.date, other.is_operative) in dates for other in others)


def _number_keys(number: str) -> Iterator[str]:
    """Two numbers that are one slip apart share one of these."""
    if digits := digits_of(number):
        yield digits
        yield from (digits[:at] + digits[at + 1 :] for at in range(len(digits)))


def _name_keys(header: Header) -> Iterator[tuple[str, str]]:
    words = sorted(name_words(header.name))[:4]
    yield from ((one, other) for at, one in enumerate(words) for other in words[at + 1 :])
