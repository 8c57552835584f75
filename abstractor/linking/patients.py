"""Whose report each is. Only equal identifiers link; whatever is merely near becomes a question."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from abstractor.ids import plain_code
from abstractor.linking.cohort import Member
from abstractor.linking.headers.comparing import Sameness, are_near, are_other_patients, digits_of, same_person
from abstractor.linking.model import Answer, Decide, Filed, Patient, Question, Topic, describe
from abstractor.linking.patient_index import MOST_COMPARED, PatientIndex


def find_patients(
    reports: Sequence[Filed], cohort: Sequence[Member], named: Mapping[int, str]
) -> tuple[dict[int, Patient], list[Question]]:
    linker = _Linker(cohort, [_as_decided(report) for report in reports])
    rest = linker.link_by_study_id(named)
    linker.propose_by_name(linker.link_by_number(rest))
    return linker.patients, linker.questions


def _as_decided(report: Filed) -> Filed:
    if not report.patient:
        return report
    numbers = tuple(filter(None, [report.patient.record_number]))
    header = replace(report.header, record_numbers=numbers, is_number_unclear=False)
    return replace(report, header=header, study_id=report.patient.study_id)


class _Linker:
    def __init__(self, cohort: Sequence[Member], reports: Sequence[Filed]) -> None:
        self.patients: dict[int, Patient] = {}
        self.questions: list[Question] = []
        self._reports = reports
        self._by_id: dict[str, Patient] = {}
        self._index = PatientIndex()
        for member in sorted(cohort, key=lambda member: not member.record_number):
            patient = self._by_id.setdefault(member.study_id.casefold(), Patient(*member[:2]))
            self._index.add_number(patient, member.record_number)
        self._listed = dict(self._by_id)
        self._lists_numbers = bool(self._index.by_number)

    def link_by_study_id(self, named: Mapping[int, str]) -> list[Filed]:
        """Returns the reports that have none."""
        groups: dict[str, list[Filed]] = defaultdict(list)
        claims: dict[str, list[Filed]] = defaultdict(list)
        rest = []
        for report in self._reports:
            name = "" if report.patient else named.get(report.id, "")
            is_number = plain_code(name) in map(plain_code, report.header.record_numbers)
            if not report.study_id and (name.casefold() in self._listed or not (self._listed or is_number)):
                report = replace(report, study_id=name)
            if report.study_id:
                groups[report.study_id.casefold()].append(report)
                claims[plain_code(report.header.record_number)].append(report)
            else:
                rest.append(report)
        claims.pop("", None)
        contested = {report.id for group in claims.values() for report in _outsiders(group, _have_other_ids)}
        doubted: list[Filed] = []
        for key, group in groups.items():
            if (listed := self._listed.get(key)) and listed.record_number:
                odd = [report for report in group if not report.patient and not self._fits(report, listed)]
            else:
                outsiders = _outsiders(group, _are_other_patients)
                odd = [
                    report
                    for report in group
                    if report in outsiders or report.id in contested or self._is_anothers(report)
                ]
            doubted += odd
            if sound := [report for report in group if report not in odd]:
                number = max(sound, key=lambda r: (bool(r.header.record_number), _weight(r))).header.record_number
                if not (listed and listed.record_number):
                    self._by_id[key] = Patient((listed or sound[0]).study_id, number)
                self._link(sound, self._by_id[key])
        self.questions += map(self._ask_which, doubted)
        return rest

    def link_by_number(self, reports: Sequence[Filed]) -> list[Filed]:
        """Returns the reports that have none."""
        # One report may give only the national number that another gives second.
        firsts = {
            plain_code(other): plain_code(report.header.record_number)
            for report in reports
            for other in report.header.record_numbers[1:]
        }
        groups: dict[str, list[Filed]] = defaultdict(list)
        for report in reports:
            if codes := [plain_code(number) for number in report.header.record_numbers]:
                known = next((code for code in codes if code in self._index.by_number), None)
                groups[known or firsts.get(codes[0], codes[0])].append(report)
        for code in sorted(
            groups, key=lambda code: (code not in self._index.by_number, -sum(map(_weight, groups[code])))
        ):
            patient, group = self._index.by_number.get(code), groups[code]
            odd = _outsiders([*(self._index.reports[patient] if patient else ()), *group], _are_other_people)
            sound = [report for report in group if report not in odd]
            if sound and (patient or not self._ask_if_new(sound)):
                fullest = max(sound, key=lambda report: len(report.header.record_numbers))
                self._link(sound, patient or _own(fullest))
            own = patient or Patient("", group[0].header.record_number)
            self.questions += (self._ask_if_same_person(report, own, group) for report in group if report in odd)
        return [report for report in reports if not report.header.record_numbers]

    def propose_by_name(self, reports: Sequence[Filed]) -> None:
        for report in reports:
            if alike := self._alike([report]):
                self.questions.append(
                    self._ask_if_same([report], alike, "has no record number, but its name is that of")
                )
            else:
                text = f"{describe(report)} has no record number or study id that could be read."
                self.questions.append(Question(Topic.NO_PATIENT, (report.id,), text))

    def _fits(self, report: Filed, listed: Patient) -> bool:
        owners = [self._index.by_number.get(plain_code(number)) for number in report.header.record_numbers]
        if not owners or listed in owners:
            return True
        is_near = any(are_near(listed.record_number, each) for each in report.header.record_numbers)
        return is_near and not any(owners) and not _are_two_in_a_column(report, listed.record_number)

    def _is_anothers(self, report: Filed) -> bool:
        """Whether the cohort list has its record number under another study id."""
        owner = self._index.by_number.get(plain_code(report.header.record_number))
        key = owner.study_id.casefold() if owner else ""
        return not report.patient and key in self._listed and key != report.study_id.casefold()

    def _link(self, reports: Sequence[Filed], patient: Patient) -> None:
        for report in reports:
            self.patients[report.id] = patient
            self._index.add(patient, report)

    def _alike(self, reports: Sequence[Filed]) -> list[Patient]:
        return self._index.alike(reports, self._lists_numbers)

    def _ask_if_new(self, reports: Sequence[Filed]) -> bool:
        if any(report.patient for report in reports):
            return False
        if alike := self._alike(reports):
            self.questions.append(self._ask_if_same(reports, alike, "may belong to"))
        elif self._listed:
            text = f"{describe(reports[0])} matches no one in the cohort list."
            answers = (_answer("Take the patient in, under a new study id", reports, _own(reports[0])),)
            self.questions.append(Question(Topic.NOT_IN_COHORT, _ids(reports), text, answers))
        return bool(alike or self._listed)

    def _ask_if_same(self, reports: Sequence[Filed], alike: Sequence[Patient], verb: str) -> Question:
        own = _own(reports[0])
        answers = [_answer(f"It is {self._index.name(patient)}", reports, patient) for patient in alike]
        answers += [_answer("It is another patient", reports, own)] if own.record_number else []
        lost_zeros = [
            p for p in alike if plain_code(p.record_number).lstrip("0") == plain_code(own.record_number).lstrip("0")
        ]
        return Question(
            Topic.LOST_ZEROS if own.record_number and lost_zeros == alike[:1] else Topic.NEAR_PATIENT,
            _ids(reports),
            f"{describe(reports[0])} {verb} {self._index.name(alike[0])}.",
            tuple(answers),
            _ids(self._index.reports.get(alike[0], [])[:1]),
        )

    def _ask_which(self, report: Filed) -> Question:
        named = self._by_id.get(report.study_id.casefold(), Patient(report.study_id, report.header.record_number))
        owner = self._index.by_number.get(plain_code(report.header.record_number))
        options = dict.fromkeys(filter(None, (owner, named, None if owner else _own(report))))
        return Question(
            Topic.CONFLICT,
            (report.id,),
            f"{describe(report)} has the study id {report.study_id}, but does not fit that patient's number or name.",
            tuple(_answer(f"It is {self._index.name(patient)}", [report], patient) for patient in options),
            _ids([each for patient in options for each in self._index.reports.get(patient, [])[:1]]),
        )

    def _ask_if_same_person(self, report: Filed, patient: Patient, group: Sequence[Filed]) -> Question:
        other = next(each for each in (*self._index.reports[patient], *group) if _are_other_people(report, each))
        options = dict.fromkeys([*self._alike([report]), patient])
        return Question(
            Topic.CONFLICT,
            (report.id,),
            f"{describe(report)} and {describe(other)} share a record number, but seem to be different people.",
            tuple(_answer(f"It is {self._index.name(each)}", [report], each) for each in options),
            (other.id,),
        )


def _outsiders(group: Sequence[Filed], differ: Callable[[Filed, Filed], bool]) -> list[Filed]:
    """Those that are contradicted at least as strongly as they are borne out. A person's word always stands."""
    witnesses = sorted(group, key=_weight, reverse=True)[:MOST_COMPARED]
    return [
        report
        for report in (group if len(group) > 1 else ())
        if not report.patient
        and (against := sum(_weight(other) for other in witnesses if other is not report and differ(report, other)))
        and 2 * against
        >= sum(_weight(other) for other in witnesses if other.header.name or other.header.record_numbers)
    ]


def _weight(report: Filed) -> int:
    return 1000 if report.patient else 1 if report.header.is_number_unclear else 2


def _have_other_ids(one: Filed, other: Filed) -> bool:
    return one.study_id.casefold() != other.study_id.casefold()


def _are_other_people(one: Filed, other: Filed) -> bool:
    # A person who moved a report here has seen that its name differs.
    return not other.patient and same_person(one.header, other.header) is Sameness.DIFFERENT


def _are_other_patients(one: Filed, other: Filed) -> bool:
    """Under one study id, a near number is a misreading."""
    if _are_two_in_a_column(one, other.header.record_number) and other.given.record_number:
        return True
    return are_other_patients(replace(one.header, is_number_unclear=True), other.header)


def _are_two_in_a_column(report: Filed, number: str) -> bool:
    """A spreadsheet's number was not misread, though it may have lost its zeros."""
    own = report.header.record_number
    return bool(report.given.record_number and own and number) and digits_of(own) != digits_of(number)


def _own(report: Filed) -> Patient:
    return Patient("", report.header.record_number)


def _answer(label: str, reports: Sequence[Filed], patient: Patient) -> Answer:
    return Answer(label, tuple(Decide(report.id, patient) for report in reports))


def _ids(reports: Sequence[Filed]) -> tuple[int, ...]:
    return tuple(report.id for report in reports)
