"""What linking is given, what it finds, and what it asks."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from abstractor.linking.headers.header import Header
from abstractor.reading.page_parts import Region


class Patient(NamedTuple):
    study_id: str = ""  # empty where the study is to make one up
    record_number: str = ""


class When(NamedTuple):
    date: str = ""  # ISO
    apart: int = 0  # tells operations of one date, or of none, apart


@dataclass(frozen=True, slots=True)
class Filed:
    """A report as linking sees it."""

    id: int
    name: str
    header: Header
    pages: tuple[Header, ...] = ()  # a page that several reports share has one for each
    path: str = ""
    codebook: str = ""
    is_operative: bool = False
    sides: frozenset[str] = frozenset()  # the known ones
    fingerprint: str = ""  # equal for two scans of one report
    study_id: str = ""  # the given one, once it has been checked
    has_work: bool = False
    patient: Patient | None = None  # these three are a person's word
    when: When | None = None
    kept_apart: frozenset[int] = frozenset()  # the reports that it is no copy or part of; its own id keeps it whole
    given: Patient = Patient()  # noqa: RUF009  (a spreadsheet's cells, as they stand)
    given_date: str = ""  # likewise, unless a reviewer has settled the date


class Decide(NamedTuple):
    report_id: int
    choice: Patient | When | int  # a number goes into `kept_apart`


class Split(NamedTuple):
    report_id: int
    parts: tuple[tuple[int, ...], ...]  # places in `regions`; the first part stays with the report
    regions: tuple[Region, ...] = ()  # if none, the report's pages
    aside: tuple[int, ...] = ()


class Join(NamedTuple):
    report_id: int
    into: int
    replaces: bool = False  # its pages take the place of the other's


class SetAside(NamedTuple):
    report_id: int


class Setting(NamedTuple):
    name: str
    value: str


Change = Decide | Split | Join | SetAside | Setting


class Answer(NamedTuple):
    label: str
    changes: tuple[Change, ...]


class Topic(StrEnum):
    """In the order in which they are best answered."""

    SEVERAL_REPORTS = "Several reports in one file"
    CHART = "A whole chart"
    STRAY_PAGE = "Another patient's page"
    STUDY_IDS = "Study ids"
    DATE_ORDER = "Day or month first"
    CONFLICT = "Identifiers disagree"
    FALSE_NUMBER = "Not a real record number or id"
    LOST_ZEROS = "Leading zeros differ"
    NEAR_PATIENT = "Perhaps the same patient"
    NOT_IN_COHORT = "Not in the cohort list"
    NO_PATIENT = "No patient found"
    DUPLICATE = "Duplicate"
    ADDENDUM = "Addendum"
    NEW_VERSION = "Newer version"
    SECOND_REPORT = "Two reports of one operation"
    DATE_CONFLICT = "Dates disagree"
    NEAR_OPERATION = "Perhaps the same operation"
    NO_DATE = "No date of operation"


SPLIT_TOPICS = Topic.SEVERAL_REPORTS, Topic.CHART, Topic.STRAY_PAGE


@dataclass(frozen=True, slots=True)
class Question:
    topic: Topic
    reports: tuple[int, ...]  # that it keeps out of the registry's rows until it is answered
    text: str
    answers: tuple[Answer, ...] = ()  # the first is the one proposed
    shown: tuple[int, ...] = ()  # other reports to look at
    is_sure: bool = False  # by exact identifiers, so that an import applies the first answer


@dataclass(slots=True)
class Operation:
    patient: Patient
    when: When
    reports: list[Filed] = field(default_factory=list)

    def sides(self, operative: bool) -> frozenset[str]:
        return frozenset(side for report in self.reports if report.is_operative == operative for side in report.sides)

    @property
    def sides_disagree(self) -> bool:
        return bool(self.sides(True) and self.sides(False)) and self.sides(True) != self.sides(False)


def describe(report: Filed) -> str:
    facts = ", ".join(filter(None, (report.header.name, report.header.record_number)))
    return f"{report.name} ({facts})" if facts else report.name
