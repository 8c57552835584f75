"""Study ids in the names of files and folders. A scanner's serial numbers look just like them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Literal, NamedTuple

from abstractor.ids import plain_code
from abstractor.linking.cohort import Member
from abstractor.linking.headers.comparing import are_near, are_other_patients
from abstractor.linking.headers.wording import pattern, wording
from abstractor.linking.identifiers import fault_of
from abstractor.linking.model import Answer, Filed, Question, Setting, Topic

IdSource = Literal["file", "folder", "none"]
ID_SOURCE = "study ids from"
_DATE = re.compile(r"(?<!\d)(?:(?:19|20)\d\d[-._]?[01]\d[-._]?[0-3]\d|\d\d[-.]\d\d[-.](?:19|20)\d\d)(?!\d)")
_ROUNDED = re.compile(r"\d[.,]\d+E[-+]\d+", re.IGNORECASE)
_COPY = re.compile(r"(?<=\S) ?\(\d\)$")  # added to a name that was taken
_BORNE_OUT = 3  # times as often as it is contradicted


class _Named(NamedTuple):
    report: Filed
    study_id: str


@dataclass(frozen=True, slots=True)
class _Verdict:
    borne_out: int
    contradicted: int


def id_in(name: str, known: Mapping[str, str]) -> str:
    """`known` gives the cohort's ids by their plain form."""
    name = _ROUNDED.sub(" ", _DATE.sub(" ", _COPY.sub("", name)))
    words = re.findall(r"[^\W_]+", name)
    runs = ("".join(words[start:end]) for end in range(len(words), 0, -1) for start in range(max(end - 4, 0), end))
    if len(listed := {known[code] for code in map(plain_code, runs) if code in known}) == 1:
        return listed.pop()
    name = re.sub(
        rf"(?:{pattern(wording().file_words + wording().report_words).pattern})(?:\d(?!\d))?",
        " ",
        name,
        flags=re.IGNORECASE,
    )
    found = next((part for part in re.split(r"[^\w-]|_", name) if any(map(str.isdigit, part))), "")
    found = re.sub(r"(?:-[^\W\d]{3,})+$", "", found.strip("-"))
    return known.get(plain_code(found), "" if fault_of(found) else found)


def named_ids(reports: Sequence[Filed], cohort: Sequence[Member], source: str) -> tuple[dict[int, str], list[Question]]:
    """Unless a person has named the source, only names that the record numbers bear out are believed."""
    known = {plain_code(member.study_id): member.study_id for member in cohort}
    numbers: dict[str, list[str]] = defaultdict(list)
    for member in cohort:
        numbers[member.study_id] += filter(None, [member.record_number])
    ids: dict[int, str] = {}
    undecided: dict[str, list[_Named]] = {}
    for place in ("folder", "file") if not source else {source} - {"none"}:
        for alike in _by_shape(reports, place, known):
            verdict = _weigh(alike, numbers)
            # One patient's reports share every folder above them, whatever its name.
            fewest = 2 if place == "folder" and plain_code(alike[0].study_id) not in known else 1
            is_believed = verdict.borne_out >= fewest and verdict.borne_out >= _BORNE_OUT * verdict.contradicted
            if is_believed or (source and verdict.contradicted <= max(verdict.borne_out, len(alike) // 4)):
                ids |= {each.report.id: each.study_id for each in alike}
            elif not verdict.contradicted and not source:
                undecided.setdefault(place, []).extend(alike)
    return ids, _ask(undecided, ids, any(numbers.values()))


def _by_shape(reports: Sequence[Filed], place: str, known: Mapping[str, str]) -> Iterable[list[_Named]]:
    """Names made the same way stand or fall together."""
    by_file: dict[str, list[Filed]] = defaultdict(list)
    for report in reports:
        by_file[report.path].append(report)
    shapes: dict[tuple[str, str], list[_Named]] = defaultdict(list)
    for path, parts in by_file.items():
        if any(are_other_patients(parts[0].header, part.header) for part in parts[1:]):
            continue
        file = PureWindowsPath(path)  # which takes either slash
        for name in [file.stem] if place == "file" else file.parts[-2:-4:-1]:
            if study_id := id_in(name, known):
                before = pattern(wording().report_words).sub(
                    "", name.partition(study_id)[0] if study_id in name else ""
                )
                shape = plain_code(before), re.sub(r"\w", "9", study_id)
                shapes[shape] += (_Named(part, study_id) for part in parts)
                break
    return shapes.values()


def _weigh(alike: Sequence[_Named], cohort_numbers: Mapping[str, list[str]]) -> _Verdict:
    by_id: dict[str, list[Filed]] = defaultdict(list)
    ids_of: dict[str, set[str]] = defaultdict(set)
    for report, study_id in alike:
        by_id[study_id].append(report)
        if report.header.record_number:
            ids_of[plain_code(report.header.record_number)].add(study_id)
    borne_out, contradicted = 0, sum(len(ids) > 1 for ids in ids_of.values())
    for study_id, reports in by_id.items():
        seen = list({report.path: report.header.record_number for report in reports}.values())
        first, *others = [*cohort_numbers.get(study_id, [])[:1], *filter(None, seen)] or [""]
        if others:
            borne_out += all(plain_code(first) == plain_code(other) for other in others)
            contradicted += not all(are_near(first, other) for other in others)
        elif study_id in cohort_numbers:
            borne_out += 1
    return _Verdict(borne_out, contradicted)


def _ask(undecided: Mapping[str, list[_Named]], ids: Mapping[int, str], has_numbers: bool) -> list[Question]:
    answers, shown = [], []
    for place in ("file", "folder"):
        named = [
            each
            for each in undecided.get(place, ())
            if each.report.id not in ids
            and not (each.report.study_id or each.report.patient or (has_numbers and each.report.header.record_number))
        ]
        examples = list(dict.fromkeys(each.study_id for each in named))
        if len(examples) > (place == "folder"):
            answers.append(
                Answer(f"Yes, in the {place} names: {', '.join(examples[:3])}", (Setting(ID_SOURCE, place),))
            )
            shown.append(named[0].report.id)
    if not answers or ids:
        return []
    text = "Do the names of the files or their folders hold your study ids? The reports themselves do not show it."
    return [Question(Topic.STUDY_IDS, (), text, (*answers, Answer("No", (Setting(ID_SOURCE, "none"),))), (shown[0],))]
