"""Study ids that may leave the hospital. One taken from a file's name can be anything."""

import hmac
import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from abstractor.accents import without_accents
from abstractor.errors import AbstractorError
from abstractor.exchange.operations import OperationRow, Operations
from abstractor.exchange.sharing import number_in
from abstractor.study.patients.links import link_study
from abstractor.study.storage.settings import keep_setting, setting
from abstractor.study.study import Study
from abstractor.study.tables.documents import every_reading

_SECRET = "secret for shared codes"
_PATIENTS_NAMED = 3
_LONG_NUMBER = 6  # digits; a shorter run can equal a stranger's record number by chance
_SHARED_BY = 5  # ids; a word in so many names a site or the study
_PLAIN_WORDS = {"case", "pat", "patient", "study", "subject", "participant"}
_DATE_FORMS = ("%Y%m%d", "%d%m%Y", "%m%d%Y", "%y%m%d", "%d%m%y", "%m%d%y")
_STUDY_LABEL = re.compile(r"(study|subject|participant|trial|research)\W*\w*\W*$")


class IdentifyingIds(AbstractorError):
    pass


@dataclass
class Patient:
    study_id: str
    record_number: str
    dates: set[str] = field(default_factory=set)
    text: str = ""  # of the reports


def check_study_ids(study: Study, operations: Operations) -> None:
    patients = _patients(study, operations.rows)
    plain = {word for codebook in operations.codebooks for word in _words(codebook.title)}
    if found := list(identifying_ids(patients, link_study(study).identifiers, plain)):
        examples = "; ".join(f"“{study_id}” {why}" for study_id, why in found[:_PATIENTS_NAMED])
        raise IdentifyingIds(
            f"Nothing was written, because {len(found):,} of the study ids could identify a patient: {examples}. "
            "Give those patients other ids, or export with codes in place of the study ids."
        )


def identifying_ids(
    patients: Sequence[Patient], identifiers: Collection[str], plain_words: Collection[str] = ()
) -> Iterator[tuple[str, str]]:
    """Each with the reason. `identifiers` are the record numbers and names of the whole study."""
    numbers = {number_in(each) for each in identifiers if len(number_in(each)) >= _LONG_NUMBER}
    names = {word for each in identifiers if not number_in(each) for word in _words(each)}
    uses = Counter(word for patient in patients for word in set(_words(patient.study_id)))
    are_cut_short = 2 * sum(map(_is_part_of_number, patients)) > len(patients)
    for patient in patients:
        own, number = patient.study_id, number_in(patient.record_number)
        runs = {number_in(run) for run in (own, *re.findall(r"\d+", own))}
        words = [word for word in _words(own) if word not in _PLAIN_WORDS and word not in plain_words]
        if (
            own in identifiers or runs & numbers or (number and number in runs)
            or (len(number) >= _LONG_NUMBER and number in number_in(own))
            or (are_cut_short and _is_part_of_number(patient))
        ):  # fmt: skip
            yield own, "holds a record number" if number_in(own) else "is a name"
        elif not re.search(r"\d", own):
            yield own, "has no digit, and may be a name"
        elif any(_is_name(word, names, patient.text, uses[word], len(patients)) for word in words):
            yield own, "holds a name, or another word of the patient's reports"
        elif any(form in re.sub(r"\D", "", own) for day in patient.dates for form in _written(day)):
            yield own, "holds the date of an operation"
        elif any(_is_printed(part, patient.text) for part in (own, *re.findall(r"\d+", own))):
            yield own, "is printed on a report, as a record or specimen number is"


def with_coded_ids(study: Study, operations: Operations) -> Operations:
    """A patient's code is the same in every export of this study, and says nothing without the study."""
    with study.database.transaction() as db:
        secret = setting(db, _SECRET) or secrets.token_hex(32)
        keep_setting(db, _SECRET, secret)

    def code(row: OperationRow) -> str:
        return f"S{hmac.digest(secret.encode(), row.study_id.encode(), 'sha256').hex()[:12].upper()}"

    rows = [replace(row, study_id=code(row)) for row in operations.rows]
    return replace(operations, rows=sorted(rows, key=lambda row: row.study_id))  # the order would give the ids away


def _patients(study: Study, rows: Sequence[OperationRow]) -> list[Patient]:
    patients: dict[str, Patient] = {}
    reports: dict[str, set[int]] = defaultdict(set)
    for row in rows:
        patients.setdefault(row.study_id, Patient(row.study_id, row.record_number)).dates.add(row.date)
        reports[row.study_id].update(record.report_id for record in row.records.values())
    for study_id, patient in patients.items():
        with study.database.transaction() as db:
            patient.text = "\n".join(text for each in reports[study_id] for text in every_reading(db, each))
    return list(patients.values())


def _is_name(word: str, names: Collection[str], text: str, uses: int, patients: int) -> bool:
    if uses >= _SHARED_BY and 2 * uses > patients:
        return False
    parts = {word[start:end] for start in range(len(word)) for end in range(start + 4, len(word) + 1)}
    return any(part in names for part in (word, *parts)) or (uses < _SHARED_BY and word in _words(text))


def _is_part_of_number(patient: Patient) -> bool:
    return len(digits := number_in(patient.study_id)) >= 3 and digits in number_in(patient.record_number)


def _is_printed(part: str, text: str) -> bool:
    if sum(map(str.isalnum, part)) < _LONG_NUMBER:
        return False
    text, part = text.casefold(), part.casefold()
    pattern = r"[\W_]?".join(re.findall(r"[^\W_]+", part))
    starts = [found.start() for found in re.finditer(rf"(?<!\d){pattern}(?!\d)", text)]
    return bool(starts) and not any(_STUDY_LABEL.search(text[max(start - 30, 0) : start]) for start in starts)


def _written(day: str) -> list[str]:
    return [date.fromisoformat(day).strftime(form) for form in _DATE_FORMS] if day else []


def _words(text: str) -> list[str]:
    plain = without_accents(text.casefold())
    return re.findall(r"[^\W\d_]{3,}", plain)
