"""Which reports are a patient's, and which only may be."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import permutations

from abstractor.errors import AbstractorError
from abstractor.ids import plain_code
from abstractor.linking.headers.comparing import Sameness, are_near, name_words, same_person
from abstractor.linking.headers.header import Header
from abstractor.linking.headers.splitting import is_another_patient
from abstractor.linking.link import Linking
from abstractor.linking.model import Filed, Patient
from abstractor.study.study import Study
from abstractor.study.tables.caches import search
from abstractor.study.tables.erasing.finders import code_pattern


class SharedReport(AbstractorError):
    pass


@dataclass(frozen=True, slots=True)
class Person:
    study_id: str = ""
    record_number: str = ""
    name: str = ""
    report_ids: tuple[int, ...] = ()  # that are linked to them
    report_name: str = ""  # where nothing else tells who it is

    def __str__(self) -> str:
        return "  ·  ".join(filter(None, (self.study_id, self.name, self.record_number, self.report_name)))


@dataclass(frozen=True, slots=True)
class Plan:
    person: Person
    theirs: dict[int, str]  # the names of reports, by id
    perhaps: dict[int, str]  # not linked to them, but with their name or number somewhere
    headers: tuple[Header, ...]
    numbers: frozenset[str]  # as `plain_code` gives them
    identifiers: frozenset[str]  # their study id, numbers, and the words of their name that no other patient has
    linking: Linking = field(repr=False, compare=False)

    def is_theirs(self, header: Header) -> bool:
        """For pages that linking does not see."""
        sameness = max((same_person(header, own) for own in self.headers), default=Sameness.UNKNOWN)
        if _numbers(header) & self.numbers:
            return sameness is not Sameness.DIFFERENT
        return sameness is Sameness.SAME and (self._has_near_number(header) or not header.record_numbers)

    def are_anothers(self, headers: Iterable[Header], texts: Iterable[str]) -> Iterator[bool]:
        """For pages in their order. One that says nothing of whose it is goes with the one before."""
        is_anothers = False
        for header, text in zip(headers, texts, strict=True):
            has_other_name = any(same_person(header, own) is Sameness.DIFFERENT for own in self.headers)
            if self.is_theirs(header):
                is_anothers = False
            elif header.record_numbers or has_other_name:
                is_anothers = has_other_name or not (self._has_near_number(header) or _numbers(header) & self.numbers)
            elif self.identifier_pattern.search(text):
                is_anothers = False
            yield is_anothers

    @property
    def identifier_pattern(self) -> re.Pattern[str]:
        return code_pattern(self.identifiers)

    @property
    def mention_pattern(self) -> re.Pattern[str]:
        """A number anywhere, or two words of a name side by side."""
        pairs = {pair for header in self.headers for pair in permutations(name_words(header.name), 2)}
        wanted = [rf"\b{re.escape(one)}\W{{1,3}}{re.escape(other)}\b" for one, other in sorted(pairs)]
        return re.compile("|".join([code_pattern(self.numbers).pattern, *wanted]), re.IGNORECASE)

    def _has_near_number(self, header: Header) -> bool:
        return any(are_near(number, own) for number in header.record_numbers for own in self.numbers)


def people(linking: Linking) -> list[Person]:
    """Everyone of whom the study holds something, linked or not."""
    linked: dict[Patient, list[Filed]] = {operation.patient: [] for operation in linking.operations}
    for report_id, patient in linking.patients.items():
        linked.setdefault(patient, []).append(linking.reports[report_id])
    found = [
        Person(*patient, next((each.header.name for each in own if each.header.name), ""), tuple(e.id for e in own))
        for patient, own in linked.items()
    ]
    known = {plain_code(person.record_number) for person in found}
    for report in (each for each in linking.reports.values() if each.id not in linking.patients):
        numbered = [page for page in (report.header, *report.pages) if page.record_number]
        if not numbered:
            found.append(Person("", "", report.header.name, (report.id,), report.name))
        for page in numbered:
            if plain_code(page.record_number) not in known:
                known.add(plain_code(page.record_number))
                found.append(Person("", page.record_number, page.name))
    return sorted(found, key=lambda person: (not person.study_id, str(person).casefold()))


def plan_erasure(study: Study, linking: Linking, person: Person) -> Plan:
    headers = [linking.reports[report_id].header for report_id in person.report_ids]
    headers += [Header(name=person.name)] if not headers else []
    others = [report.header for report in linking.reports.values() if report.id not in person.report_ids]
    taken = {plain_code(each.record_number) for each in linking.patients.values() if each.study_id != person.study_id}
    numbers = frozenset({plain_code(person.record_number)}.union(*map(_numbers, headers)) - taken - {""})
    own_headers = tuple({Header(name=header.name, birth=header.birth) for header in headers})
    plan = Plan(person, {}, {}, own_headers, numbers, frozenset(), linking)
    for report in linking.reports.values():
        own_pages = [
            page for page in (report.header, *report.pages) if _numbers(page) & numbers and plan.is_theirs(page)
        ]
        theirs = own_pages or report.pages[: report.id in person.report_ids]  # who may be known by name alone
        if report.id not in report.kept_apart and any(
            is_another_patient(own, page) for own in theirs for page in report.pages
        ):
            raise SharedReport(
                f"{report.name} holds pages of this patient and of another. "
                "Split it first, under Patients and operations."
            )
        if report.id in person.report_ids or (own_pages and report.id not in linking.patients):
            plan.theirs[report.id] = report.name
    names = {name_words(header.name) for header in headers} - {frozenset()}
    mentioning = study.database.run(search.reports_matching, plan.mention_pattern)
    plan.perhaps.update(each for each in mentioning if each[0] not in plan.theirs)
    common = {word for header in others if not plan.is_theirs(header) for word in name_words(header.name)}
    identifiers = {plain_code(person.study_id), *numbers, *(word for name in names for word in name - common)}
    return replace(plan, identifiers=frozenset(identifiers))


def _numbers(header: Header) -> set[str]:
    return set(map(plain_code, header.record_numbers))
